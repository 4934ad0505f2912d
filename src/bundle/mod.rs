//! Turns dropped files into one game. Content decides what a file is; its name is only for
//! messages and, failing anything better, the title. An adventure's DAT files are the exception.

mod adventure;
mod blorb;
mod contents;
mod descriptor;
mod findings;
mod foreign;
mod ifiction;
pub mod limits;
mod names;
mod paths;
mod picture;
mod unpack;

#[cfg(target_arch = "wasm32")]
pub use unpack::flatten;

use crate::bitmap::BitmapMachine;
use crate::protocol::{Error, ErrorCode, File, Info, Options, Update};
use crate::rooms::Adventure;
use crate::zmachine::{Resources, Story};
use blorb::Blorb;
use contents::text_of;
use findings::{Candidate, Findings, Kind, choose};
use names::{is_named_alike, stem};
use paths::Paths;

/// Something that one of the machines can run.
pub enum Program {
    Story(Story, Resources),
    /// With the warnings about its source.
    Adventure(Box<Adventure>, Vec<Update>),
    Picture(Box<BitmapMachine>),
}

pub struct Bundle {
    pub program: Program,
    pub info: Info,
}

pub fn open(files: Vec<File>, options: &Options) -> Result<Bundle, Error> {
    let zip_title =
        if let [only] = &files[..] { stem(&only.name).to_owned() } else { String::new() };
    let files = unpack::flatten(files, options.compose)?;
    let paths = Paths::new(&files, options.compose);
    let findings = Findings::of(&files, &paths);
    if findings.candidates.is_empty() {
        let first = findings.refusals.into_iter().next();
        return Err(first.map_or_else(|| foreign::no_game_in(&files), |(_, refusal)| refusal));
    }
    let is_picture = |it: &Candidate| matches!(it.kind, Kind::Descriptor(_) | Kind::Script);
    let (mut pictures, mut others): (Vec<_>, Vec<_>) =
        findings.candidates.into_iter().partition(is_picture);
    // One picture beside something to play is its illustration, unless it is asked for itself.
    let illustration = match &pictures[..] {
        [only] if !others.is_empty() => Some(only.file.name.clone()),
        _ => None,
    };
    let illustration = illustration.filter(|name| Some(name) != options.pick.as_ref());
    if illustration.is_none() {
        others.append(&mut pictures);
    }
    let Candidate { file, kind } = choose(others, options.pick.as_deref())?;
    let mut bundle = match kind {
        Kind::Story(story, wrapper) => {
            let blorb = wrapper.or_else(|| companion(&file.name, findings.resources));
            let is_its_blorb =
                |it: &File| Blorb::recognise(&it.bytes) && is_named_alike(&it.name, &file.name);
            match findings.refusals.into_iter().find(|(it, _)| is_its_blorb(it)) {
                Some((_, refusal)) if blorb.is_none() => Err(refusal),
                _ => Ok(story_bundle(&file.name, story, blorb)),
            }
        }
        Kind::Descriptor(descriptor) => picture::described(&files, &paths, &file.name, descriptor),
        Kind::Script => picture::bare(&files, file),
        Kind::Source => adventure::open_source(file, options),
        Kind::Folder(folder) => folder.open(&zip_title),
    }?;
    bundle.info.illustration = illustration;
    Ok(bundle)
}

/// Compiles the adventure's source among `files`.
pub fn pack(files: Vec<File>, options: &Options) -> Result<(Vec<File>, Vec<Update>), Error> {
    let files = unpack::flatten(files, options.compose)?;
    // A lone text is taken at its word, so that it is told why it is no source.
    let is_source = |file: &&File| {
        adventure::is_source(file) || files.len() == 1 && text_of(&file.bytes).is_ok()
    };
    let sources: Vec<_> =
        files.iter().filter(is_source).map(|file| Candidate { file, kind: Kind::Source }).collect();
    if sources.is_empty() {
        return Err(Error::new(
            ErrorCode::Unrecognised,
            "There is no adventure’s source here, as UTF-8 text.",
        ));
    }
    adventure::pack(choose(sources, options.pick.as_deref())?.file, options)
}

fn story_bundle(name: &str, story: Story, blorb: Option<Blorb>) -> Bundle {
    let (mut info, resources) =
        blorb.map(|blorb| (blorb.info(), blorb.resources(story.version))).unwrap_or_default();
    info.id = story.id();
    if info.title.is_empty() {
        info.title = stem(name).to_owned();
    }
    Bundle { program: Program::Story(story, resources), info }
}

/// The Blorb that goes with a bare story: the only one, or the one named like it.
fn companion<'a>(story_name: &str, resources: Vec<(&str, Blorb<'a>)>) -> Option<Blorb<'a>> {
    let is_alone = resources.len() == 1;
    resources
        .into_iter()
        .find(|(name, _)| is_alone || is_named_alike(name, story_name))
        .map(|(_, blorb)| blorb)
}
