//! Says what a file is when it is not something we play. Messages have no subject yet.

use crate::blorb::Blorb;
use crate::iff::{self, Id};
use crate::names::{file_name, subject, summary};
use crate::text::{self, is_text};
use crate::zip::is_zip;
use protocol::{Error, ErrorCode, File};

/// Other story formats: how a bare file starts, its chunk id in a Blorb, and its name.
const SYSTEMS: &[(Option<&[u8]>, &Id, &str)] = &[
    (Some(b"TADS2 bin"), b"TAD2", "a TADS 2"),
    (Some(b"T3-image"), b"TAD3", "a TADS 3"),
    (Some(b"ALAN"), b"ALAN", "an Alan"),
    (Some(b"MaSc"), b"MAGS", "a Magnetic Scrolls"),
    (Some(b"\x3c\x42\x3f\xc9\x6a\x87\xc2\xcf"), b"ADRI", "an ADRIFT"),
    (None, b"HUGO", "a Hugo"),
    (None, b"SAAI", "a Scott Adams"),
];

const EVERYDAY_FILES: &[(&[u8], &str)] = &[
    (b"%PDF", "is a PDF document, not a story."),
    (b"\x89PNG", "is a PNG image, with no script to go with it."),
    (b"\xff\xd8\xff", "is a JPEG image, with no script to go with it."),
    (b"GIF8", "is a GIF image, not a story."),
    (b"MZ", "is a DOS or Windows program, not a story."),
];

const ARCHIVES: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", "is compressed with gzip. Unpack it first."),
    (b"Rar!", "is a RAR archive. Unpack it first."),
    (b"7z\xbc\xaf", "is a 7-Zip archive. Unpack it first."),
];

/// The refusal for an archive that is left once the zips have been unpacked, if this is one.
pub fn archive(file: &[u8]) -> Option<Error> {
    let other = ARCHIVES.iter().find(|(magic, _)| file.starts_with(magic)).map(|it| it.1);
    let zip = is_zip(file).then_some("is a zip inside a zip. Unpack it first.");
    zip.or(other).map(|message| Error::new(ErrorCode::Unsupported, message))
}

/// The refusal for a story of another system, if this is one.
pub fn other_system(file: &[u8]) -> Option<Error> {
    system_of(file).map(not_played)
}

/// The name of the system that a bare story is for, with its article.
pub fn system_of(file: &[u8]) -> Option<&'static str> {
    if iff::form_type(file) == Some(*b"AAVM") {
        return Some("an Å-machine");
    }
    let starts_file = |magic: Option<&[u8]>| magic.is_some_and(|magic| file.starts_with(magic));
    let system = SYSTEMS.iter().find(|(magic, ..)| starts_file(*magic));
    system.filter(|_| !is_text(file)).map(|it| it.2)
}

pub fn blorb_executable(chunk: &Id) -> Error {
    not_played(system_of_chunk(chunk).unwrap_or("another system’s"))
}

/// As [`system_of`], by the id of a Blorb's executable chunk.
pub fn system_of_chunk(chunk: &Id) -> Option<&'static str> {
    SYSTEMS.iter().find(|(_, id, _)| *id == chunk).map(|it| it.2)
}

fn not_played(system: &str) -> Error {
    let message = format!("is {system} story. Triptych plays Z-machine and Glulx stories only.");
    Error::new(ErrorCode::Unsupported, message)
}

/// The refusal for files among which there is nothing to play. Its message has a subject.
pub fn no_game_in(files: &[File]) -> Error {
    match files {
        [] => Error::new(ErrorCode::Empty, "There are no files here."),
        [file] => describe(&file.bytes).about(&subject(&file.name)),
        _ if is_document(files) => {
            let message = "This is a word processor’s document. If it holds an adventure, save it as plain text (UTF-8).";
            Error::new(ErrorCode::Unrecognised, message)
        }
        _ => {
            let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
            let message = format!(
                "None of these {} files is a story, an adventure or a picture’s script: {}.",
                names.len(),
                summary(&names)
            );
            Error::new(ErrorCode::Unrecognised, message)
        }
    }
}

/// Whether these are the files inside a word processor's document.
pub fn is_document(files: &[File]) -> bool {
    files.iter().any(|it| matches!(file_name(&it.name), "document.xml" | "content.xml"))
}

/// The refusal for a file that is no story at all.
fn describe(file: &[u8]) -> Error {
    use ErrorCode::{Empty, NoStory, Truncated, Unrecognised, Unsupported};
    if let Err(error) = text::check_plain(file) {
        return error.with(|it| it.code = Unsupported);
    }
    let everyday = EVERYDAY_FILES.iter().find(|(magic, _)| file.starts_with(magic));
    let (code, message) = match (file, everyday) {
        ([], _) => (Empty, "is empty."),
        (_, Some(&(_, message))) => (Unsupported, message),
        _ if Blorb::recognise(file) => {
            (NoStory, "holds a story’s pictures or sounds, but not the story. Open that too.")
        }
        _ if crate::is_saved_position(file) => {
            (Unsupported, "is a saved position. Open its story first, then this.")
        }
        _ if is_web_page(file) => (
            Unsupported,
            "is a web page, not a story. Open it in a browser: the story may be in it, or linked from it.",
        ),
        _ if text::skim(file).trim_start().starts_with('{') => {
            (Unsupported, "is JSON with no “script”, which a picture’s descriptor must have.")
        }
        _ if is_text(file) => (
            Unsupported,
            "is a text file, not a compiled story, an adventure’s source or a picture’s script.",
        ),
        ([1..=8, ..], _) if file.len() < 64 => {
            (Truncated, "starts like a Z-machine story, but has been cut off inside its header.")
        }
        _ => (Unrecognised, "is not a story, or any other kind of file that Triptych knows."),
    };
    Error::new(code, message)
}

pub fn is_web_page(file: &[u8]) -> bool {
    let opening = text::skim(&file[..file.len().min(1024)]).to_ascii_lowercase();
    ["<!doctype html", "<html", "<head", "<body"].iter().any(|it| opening.contains(it))
}
