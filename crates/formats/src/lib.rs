//! Recognises files, and finds the game among them. Content decides what a file is. Its name is
//! only for messages and, failing anything better, the title. An adventure's DAT files are the
//! exception.
//!
//! This crate knows no machine. A machine implements [`Load`], and is given the [`Program`] that
//! was found.

pub mod adventure;
pub mod blorb;
mod descriptor;
mod foreign;
pub mod iff;
mod ifiction;
pub mod json;
pub mod limits;
pub mod names;
mod paths;
pub mod picture;
pub mod png;
mod survey;
pub mod text;
pub mod zcode;
pub mod zip;

use protocol::{Error, ErrorCode, File, Info, Kind, Machine, Options};

use blorb::Blorb;
use names::{is_named_alike, stem};
use paths::Paths;
use survey::{Candidate, Form, Survey, choose};

/// What a machine is to run.
pub enum Program<'a> {
    Story { code: &'a [u8], blorb: Option<Blorb<'a>> },
    AdventureSource(&'a File),
    AdventureFiles(adventure::Folder<'a>),
    Picture(picture::Picture<'a>),
}

/// A machine that can be made from files.
pub trait Load: Machine + Sized {
    /// The title is left empty if the game states none.
    ///
    /// # Errors
    /// The program has a mistake in it, or is [for another machine](Program::refuse).
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error>;
}

impl Program<'_> {
    /// The error of a machine that does not run this kind.
    pub fn refuse(&self) -> Error {
        let kind = match self {
            Self::Story { .. } => Kind::Story,
            Self::AdventureSource(_) | Self::AdventureFiles(_) => Kind::Adventure,
            Self::Picture(_) => Kind::Picture,
        };
        let error = Error::new(ErrorCode::Unsupported, "That game is for another machine.");
        error.with(|it| it.machine = Some(kind))
    }
}

/// Finds the game among `files`, and readies it for its first step.
///
/// # Errors
/// The files hold no game that this machine plays, hold several, or are past a limit.
pub fn load<M: Load>(files: Vec<File>, options: &Options) -> Result<(M, Info), Error> {
    let zip_stem = if let [only] = &files[..] { stem(&only.name).to_owned() } else { "".into() };
    let files = zip::flatten(files, options.compose)?;
    let Found { program, stem, illustration } = find(&files, options)?;
    let (machine, mut info) = M::load(program, options)?;
    info.illustration = illustration;
    info.file_stem = stem.map_or(zip_stem, str::to_owned);
    info.has_own_title = !info.title.is_empty();
    if !info.has_own_title {
        info.title = info.file_stem.clone();
    }
    Ok((machine, info))
}

struct Found<'a> {
    program: Program<'a>,
    /// `None` for an adventure's files that are in no folder.
    stem: Option<&'a str>,
    illustration: Option<String>,
}

fn find<'a>(files: &'a [File], options: &Options) -> Result<Found<'a>, Error> {
    let paths = Paths::new(files, options.compose);
    let survey = Survey::of(files, &paths);
    if survey.candidates.is_empty() {
        let first = survey.refusals.into_iter().next();
        return Err(first.map_or_else(|| foreign::no_game_in(files), |(_, refusal)| refusal));
    }
    let is_picture = |it: &Candidate| matches!(it.form, Form::Descriptor(_) | Form::Script);
    let (mut pictures, mut others): (Vec<_>, Vec<_>) =
        survey.candidates.into_iter().partition(is_picture);
    // One picture beside something to play is its illustration, unless it is asked for itself.
    let illustration = match &pictures[..] {
        [only] if !others.is_empty() => Some(only.file.name.clone()),
        _ => None,
    };
    let illustration = illustration.filter(|name| Some(name) != options.pick.as_ref());
    if illustration.is_none() {
        others.append(&mut pictures);
    }
    let Candidate { file, form } = choose(others, options.pick.as_deref())?;
    let stem =
        if let Form::Folder(folder) = &form { folder.name() } else { Some(stem(&file.name)) };
    let program = match form {
        Form::Story(code, wrapper) => {
            let blorb = wrapper.or_else(|| companion(&file.name, survey.resources));
            let is_its_blorb =
                |it: &File| Blorb::recognise(&it.bytes) && is_named_alike(&it.name, &file.name);
            match survey.refusals.into_iter().find(|(it, _)| is_its_blorb(it)) {
                Some((_, refusal)) if blorb.is_none() => return Err(refusal),
                _ => Program::Story { code, blorb },
            }
        }
        Form::Descriptor(descriptor) => {
            Program::Picture(picture::described(files, &paths, &file.name, descriptor)?)
        }
        Form::Script => Program::Picture(picture::bare(files, file)?),
        Form::Source => Program::AdventureSource(file),
        Form::Folder(folder) => Program::AdventureFiles(folder),
    };
    Ok(Found { program, stem, illustration })
}

/// The adventure's source among `files`, which have no zips among them.
pub fn find_source<'a>(files: &'a [File], pick: Option<&str>) -> Result<&'a File, Error> {
    // A lone text is taken at its word, so that it is told why it is no source.
    let is_source = |file: &&File| {
        adventure::is_source(file) || files.len() == 1 && text::decode(&file.bytes).is_ok()
    };
    let sources: Vec<_> =
        files.iter().filter(is_source).map(|file| Candidate { file, form: Form::Source }).collect();
    if sources.is_empty() {
        let message = "There is no adventure’s source here, as UTF-8 text.";
        return Err(Error::new(ErrorCode::Unrecognised, message));
    }
    Ok(choose(sources, pick)?.file)
}

/// The Blorb that goes with a bare story: the only one, or the one named like it.
fn companion<'a>(story_name: &str, resources: Vec<(&str, Blorb<'a>)>) -> Option<Blorb<'a>> {
    let is_alone = resources.len() == 1;
    resources
        .into_iter()
        .find(|(name, _)| is_alone || is_named_alike(name, story_name))
        .map(|(_, blorb)| blorb)
}
