//! Recognises files, and finds the game among them. Content decides what a file is. Its name is
//! only for messages and, failing anything better, the title. An adventure's DAT files are the
//! exception.
//!
//! This crate knows each machine's kinds of file, and the name of the machine that each is for. It
//! runs none of them: a machine implements [`Load`], and is given the [`Program`] that was found.

pub mod adventure;
mod aiff;
pub mod blorb;
pub mod collection;
pub mod companion;
pub mod descriptor;
pub mod document;
mod editing;
mod find;
mod foreign;
pub mod glulx;
pub mod iff;
mod ifiction;
pub mod json;
pub mod keywords;
pub mod layers;
pub mod limits;
pub mod names;
mod paths;
pub mod photo;
pub mod picture;
pub mod png;
mod published;
pub mod quetzal;
mod resource_map;
pub mod revision;
mod survey;
pub mod text;
mod web_release;
pub mod written;
pub mod zcode;
pub mod zip;

use std::collections::HashSet;
use std::ptr;

use protocol::{Error, ErrorCode, File, Info, Kind, Machine, Options};

pub use editing::{for_editing, images_alone};
pub use ifiction::ifid_in;
pub use paths::Paths;

use blorb::Blorb;
use find::{Found, find};
use names::stem;
use survey::{Candidate, Form, Likeness, choose};

/// What a machine is to run.
pub enum Program<'a> {
    /// Z-code or Glulx.
    Story {
        code: &'a [u8],
        blorb: Option<Blorb<'a>>,
    },
    /// With all the files that came, among which are its pictures.
    AdventureSource(&'a File, &'a [File]),
    AdventureFiles(adventure::Folder<'a>, &'a [File]),
    Picture(Box<picture::Picture<'a>>),
}

/// A machine that can be made from files.
pub trait Load: Machine + Sized {
    /// The machine has a use for [`Options::runtime`].
    const COMPILES: bool = false;

    /// The title is left empty if the game states none.
    ///
    /// # Errors
    /// The program has a mistake in it, or is [for another machine](Program::refuse).
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error>;
}

impl Program<'_> {
    /// The error of a machine that does not run this kind. It names a module in `api/machines.js`.
    pub fn refuse(&self) -> Error {
        let machine = match self {
            Self::Story { code, .. } if glulx::recognise(code) => "glulx",
            Self::Story { code: [6, ..], .. } => "version6",
            Self::Story { .. } => "story",
            Self::AdventureSource(..) | Self::AdventureFiles(..) => "adventure",
            Self::Picture(_) => "picture",
        };
        let error = Error::new(ErrorCode::Unsupported, "That game is for another machine.");
        error.with(|it| it.machine = Some(machine))
    }
}

/// A game that is ready for its first step.
pub struct Opened<M> {
    pub machine: M,
    pub info: Info,
    /// Empty without the option `keeps_files`.
    pub files: Sorted,
}

/// The files that came, without their zips.
#[derive(Default)]
pub struct Sorted {
    /// All that the game is made of. Given alone, they open it again. Whatever is published or
    /// exported is made of these, so the images are [cleaned](photo).
    pub used: Vec<File>,
    pub saved_positions: Vec<File>,
    /// Files that a story may ask for by their names.
    pub data_files: Vec<File>,
}

/// Finds the game among `files`, and readies it for its first step.
///
/// # Errors
/// The files hold no game that this machine plays, hold several, or are past a limit.
pub fn open<M: Load>(files: Vec<File>, options: &Options) -> Result<Opened<M>, Error> {
    let zip_stem = if let [only] = &files[..] { stem(&only.name).to_owned() } else { "".into() };
    let unpacked = unpack(files, options.compose)?;
    let maps = resource_map::gather(&unpacked.files, options.compose);
    let Found { program, stem, illustration, used, warnings } = find(&unpacked, &maps, options)?;
    let (machine, mut info) = M::load(program, options)?;
    // DAT files from the top of a zip go into a folder named like it, so that they keep their title.
    let is_in_folder = stem.is_some() || zip_stem.is_empty();
    let folder = if is_in_folder { String::new() } else { format!("{zip_stem}/") };
    (info.illustration, info.warnings) = (illustration.map(str::to_owned), warnings);
    let is_vorple = |it: &File| {
        names::file_name(&it.name).to_lowercase().starts_with("vorple.")
            && names::has_extension(&it.name, "js")
    };
    info.vorple = info.kind == Kind::Story && unpacked.files.iter().any(is_vorple);
    info.file_stem = stem.map_or(zip_stem, str::to_owned);
    info.has_own_title = !info.title.is_empty();
    if !info.has_own_title {
        info.title = info.file_stem.clone();
    }
    let used: HashSet<_> = used.into_iter().map(ptr::from_ref).collect();
    let is_used: Vec<_> = unpacked
        .files
        .iter()
        .map(|it| used.contains(&ptr::from_ref(it)) || info.pictures.contains(&it.name))
        .collect();
    let mut sorted = Sorted::default();
    for (file, is_used) in unpacked.files.into_iter().zip(is_used).filter(|_| options.keeps_files) {
        if is_used {
            let name = format!("{folder}{}", file.name);
            sorted.used.push(photo::cleaned(File { name, ..file }));
        } else if document::is_data_file(&file.name) {
            sorted.data_files.push(file);
        } else if is_saved_position(&file.bytes) {
            sorted.saved_positions.push(file);
        }
    }
    Ok(Opened { machine, info, files: sorted })
}

/// As [`open`], for a host that keeps no files.
pub fn load<M: Load>(files: Vec<File>, options: &Options) -> Result<(M, Info), Error> {
    open(files, options).map(|it| (it.machine, it.info))
}

/// Whether it says that it is a Quetzal file.
pub fn is_saved_position(file: &[u8]) -> bool {
    iff::form_type(file) == Some(*quetzal::FORM)
}

/// With zips, scripts and our own pages replaced by what they hold.
fn unpack(files: Vec<File>, compose: fn(&str) -> String) -> Result<zip::Unpacked, Error> {
    let mut unpacked = zip::unpack(files, compose)?;
    if let Some(inside) = published::files_in(&unpacked.files) {
        unpacked = zip::unpack(inside, compose)?;
    }
    unpacked.files.iter_mut().for_each(web_release::unwrap);
    Ok(unpacked)
}

/// The adventure's source among `files`, which have no zips among them.
pub fn find_source<'a>(files: &'a [File], pick: Option<&str>) -> Result<&'a File, Error> {
    // A lone text is taken at its word, so that it is told why it is no source.
    let is_source = |file: &&File| {
        adventure::likeness(file, &text::skim(&file.bytes)) == Likeness::Sure
            || files.len() == 1 && text::decode(&file.bytes).is_ok()
    };
    let sources: Vec<_> =
        files.iter().filter(is_source).map(|file| Candidate { file, form: Form::Source }).collect();
    if sources.is_empty() {
        let message = "There is no adventure’s source here, as UTF-8 text.";
        return Err(Error::new(ErrorCode::Unrecognised, message));
    }
    Ok(choose(sources, pick)?.file)
}
