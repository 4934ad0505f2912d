//! Turns dropped files into one game. Content decides what a file is; its name is only for
//! messages and, failing anything better, the title. An adventure's DAT files are the exception.

mod adventure;
mod blorb;
mod descriptor;
mod foreign;
mod ifiction;
pub mod limits;
mod paths;
mod picture;
mod unpack;

use std::collections::{HashMap, HashSet};

use crate::bitmap::BitmapMachine;
use crate::protocol::{Error, ErrorCode, File, Info, Options, Update};
use crate::rooms::Adventure;
use crate::zmachine::{Resources, Story};
use adventure::Folder;
use blorb::Blorb;
use descriptor::Descriptor;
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

/// A game found among the files.
struct Candidate<'a> {
    file: &'a File,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Story(Story, Option<Blorb<'a>>),
    Descriptor(Descriptor),
    Script,
    Source,
    Folder(Folder<'a>),
}

/// What the files turned out to be.
#[derive(Default)]
struct Findings<'a> {
    candidates: Vec<Candidate<'a>>,
    /// Blorbs with no story in them.
    resources: Vec<(&'a str, Blorb<'a>)>,
    /// Why each file that was meant as a game cannot be played.
    refusals: Vec<(&'a File, Error)>,
    has_bad_descriptor: bool,
}

pub fn open(files: Vec<File>, options: &Options) -> Result<Bundle, Error> {
    let zip_title =
        if let [only] = &files[..] { stem(&only.name).to_owned() } else { String::new() };
    let files = unpack::flatten(files, options.compose)?;
    let mut findings = Findings::of(&files);
    let paths = Paths::new(&files, options.compose);
    findings.drop_described_scripts(&files, &paths);
    if findings.candidates.is_empty() {
        let first = findings.refusals.into_iter().next();
        return Err(first.map_or_else(|| no_game_in(&files), |(_, refusal)| refusal));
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

impl<'a> Findings<'a> {
    fn of(files: &'a [File]) -> Self {
        let mut findings = Self::default();
        let (folders, strays): (Vec<_>, Vec<_>) =
            adventure::folders(files).into_iter().partition(Folder::is_plainly_an_adventure);
        // An `INIT.DAT` could pass for a story.
        let claimed: HashSet<_> =
            folders.iter().flat_map(Folder::files).map(std::ptr::from_ref).collect();
        for file in files.iter().filter(|&file| !claimed.contains(&std::ptr::from_ref(file))) {
            if let Err(refusal) = findings.examine(file) {
                findings.refusals.push((file, refusal.about(&subject(&file.name))));
            }
        }
        // With nothing else to go on, a stray file is told what it lacks.
        let is_last_resort =
            findings.candidates.is_empty() && findings.refusals.is_empty() && folders.is_empty();
        for folder in folders.into_iter().chain(strays.into_iter().take(is_last_resort.into())) {
            let file = folder.files().next();
            findings
                .candidates
                .extend(file.map(|file| Candidate { file, kind: Kind::Folder(folder) }));
        }
        findings
    }

    fn examine(&mut self, file @ File { name, bytes }: &'a File) -> Result<(), Error> {
        if Blorb::recognise(bytes) {
            let blorb = Blorb::parse(bytes)?;
            match blorb.story()? {
                Some(story) => self.add_story(file, story, Some(blorb)),
                None => self.resources.push((name, blorb)),
            }
        } else if Story::recognise(bytes) {
            self.add_story(file, Story::new(bytes)?, None);
        } else if adventure::is_source(file) {
            self.candidates.push(Candidate { file, kind: Kind::Source });
        } else if Descriptor::recognise(file) {
            let descriptor =
                Descriptor::parse(bytes).inspect_err(|_| self.has_bad_descriptor = true)?;
            self.candidates.push(Candidate { file, kind: Kind::Descriptor(descriptor) });
        } else if picture::is_script(file) {
            self.candidates.push(Candidate { file, kind: Kind::Script });
        } else if let Some(refusal) = foreign::other_system(bytes) {
            return Err(refusal);
        }
        Ok(())
    }

    /// A story that comes both bare and in a Blorb is one game, and the Blorb says more.
    fn add_story(&mut self, file: &'a File, story: Story, wrapper: Option<Blorb<'a>>) {
        let is_same =
            |it: &&mut Candidate| matches!(&it.kind, Kind::Story(known, _) if *known == story);
        let known = self.candidates.iter_mut().find(is_same);
        let new = Candidate { file, kind: Kind::Story(story, wrapper) };
        match known {
            Some(known) if matches!(known.kind, Kind::Story(_, None)) => *known = new,
            Some(_) => {}
            None => self.candidates.push(new),
        }
    }

    /// A script that has a descriptor is no game of its own: alone it would give another picture.
    fn drop_described_scripts(&mut self, files: &[File], paths: &Paths) {
        let script_of = |Candidate { file, kind }: &Candidate| match kind {
            Kind::Descriptor(descriptor) => paths.find_loose(&file.name, &descriptor.script),
            _ => None,
        };
        let described: Vec<usize> = self.candidates.iter().filter_map(script_of).collect();
        self.candidates.retain(|it| {
            let is_described = described.iter().any(|&index| std::ptr::eq(it.file, &files[index]));
            !(matches!(it.kind, Kind::Script) && (is_described || self.has_bad_descriptor))
        });
    }
}

fn choose<'a>(mut all: Vec<Candidate<'a>>, pick: Option<&str>) -> Result<Candidate<'a>, Error> {
    // Files dropped from different folders can have the same name.
    let mut seen = HashMap::new();
    let label = |Candidate { file, kind }: &Candidate<'a>| {
        let name = match kind {
            Kind::Folder(folder) if !folder.path.is_empty() => folder.path,
            _ => &file.name,
        };
        match seen.entry(name).and_modify(|count| *count += 1).or_insert(1) {
            1 => name.to_owned(),
            count => format!("{name} ({count})"),
        }
    };
    let games: Vec<String> = all.iter().map(label).collect();
    let chosen = games.iter().position(|game| games.len() == 1 || Some(&**game) == pick);
    if let Some(index) = chosen {
        return Ok(all.swap_remove(index));
    }
    let message = format!("There are {} to choose from: {}.", games.len(), summary(&games));
    Err(Error { games, ..Error::new(ErrorCode::SeveralGames, message) })
}

/// The Blorb that goes with a bare story: the only one, or the one named like it.
fn companion<'a>(story_name: &str, resources: Vec<(&str, Blorb<'a>)>) -> Option<Blorb<'a>> {
    let is_alone = resources.len() == 1;
    resources
        .into_iter()
        .find(|(name, _)| is_alone || is_named_alike(name, story_name))
        .map(|(_, blorb)| blorb)
}

fn is_named_alike(name: &str, other: &str) -> bool {
    stem(name).eq_ignore_ascii_case(stem(other))
}

fn no_game_in(files: &[File]) -> Error {
    match files {
        [] => Error::new(ErrorCode::Empty, "There are no files here."),
        [file] => foreign::describe(&file.bytes).about(&subject(&file.name)),
        _ if files
            .iter()
            .any(|it| matches!(file_name(&it.name), "document.xml" | "content.xml")) =>
        {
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

/// The error's message has no subject.
fn text_of(file: &[u8]) -> Result<&str, Error> {
    let text = str::from_utf8(file).map_err(|error| {
        let line = 1 + file[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::new(
            ErrorCode::Syntax,
            format!("is not UTF-8 text, from line {line}. Save it as UTF-8."),
        )
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut crc = flate2::Crc::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.sum()
}

/// How a sentence about this file starts.
fn subject(name: &str) -> String {
    if name.is_empty() { "This file".to_owned() } else { format!("“{name}”") }
}

fn summary(names: &[String]) -> String {
    const MOST: usize = 8;
    let listed = names[..names.len().min(MOST)].join(", ");
    if names.len() > MOST { listed + " and more" } else { listed }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
