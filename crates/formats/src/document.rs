//! What comes with a game to be read: its maps, letters, manuals and walkthroughs.

use protocol::File;

use crate::names::{file_name, has_extension};
use crate::{picture, text};

/// A file that is named as a game and is not one is a failed download, whatever it holds.
const GAMES: &str = "z1 z2 z3 z4 z5 z6 z7 z8 zblorb zlb ulx gblorb glb blb blorb zip triptych adv bvm dat json js css";
/// In lower case.
const SPOILERS: &str = "walk solution solve soluce spoiler hint clue lösung прохожд";

/// `None` if it cannot be shown.
pub fn media_type(File { name, bytes }: &File) -> Option<&'static str> {
    if bytes.is_empty() || has_extension(name, GAMES) || is_data_file(name) {
        return None;
    }
    let start = text::skim(&bytes[..bytes.len().min(1024)]).trim_start().to_ascii_lowercase();
    picture::media_type(bytes).or(match () {
        _ if bytes.starts_with(b"%PDF-") => Some("application/pdf"),
        _ if bytes.starts_with(b"GIF8") => Some("image/gif"),
        _ if !text::is_text(bytes) || text::check_plain(bytes).is_err() => None,
        _ if has_extension(name, "htm html xhtml shtml")
            || ["<!doctype html", "<html", "<svg"].iter().any(|it| start.contains(it)) =>
        {
            Some("text/html")
        }
        _ => Some("text/plain"),
    })
}

/// Whether a story reads or writes the file. Its contents may be anything, so only its name tells.
pub fn is_data_file(name: &str) -> bool {
    has_extension(name, "glkdata aux")
}

/// By its name or its first line, or since it is a list of commands.
pub fn is_walkthrough(File { name, bytes }: &File) -> bool {
    const SAMPLE: usize = 4096;
    let start = text::skim(&bytes[..bytes.len().min(SAMPLE)]);
    let lines: Vec<_> = text::lines(&start).map(str::trim).filter(|it| !it.is_empty()).collect();
    let clues = format!("{} {:.100}", file_name(name), lines.first().unwrap_or(&"")).to_lowercase();
    let is_command = |it: &&&str| {
        it.starts_with('>')
            || it.split_whitespace().count() <= 4 && it.starts_with(char::is_alphabetic)
    };
    name.to_ascii_lowercase().ends_with(".sol")
        || SPOILERS.split(' ').any(|it| clues.contains(it))
        || lines.len() >= 5 && 4 * lines.iter().filter(is_command).count() >= 3 * lines.len()
}
