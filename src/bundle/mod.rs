//! Turns dropped files into one game. Content decides what a file is; its name is only for
//! messages and, failing anything better, the title.

mod blorb;
mod foreign;
mod ifiction;
pub mod limits;
mod unpack;

use crate::protocol::{Error, ErrorCode, File, Info};
use crate::zmachine::Story;
use blorb::Blorb;

/// Something that one of the machines can run.
pub enum Program {
    Story(Story),
}

pub struct Bundle {
    pub program: Program,
    pub info: Info,
}

/// A story found among the files.
struct Candidate<'a> {
    name: &'a str,
    story: Story,
    wrapper: Option<Blorb<'a>>,
}

/// What the files turned out to be.
#[derive(Default)]
struct Findings<'a> {
    candidates: Vec<Candidate<'a>>,
    /// Blorbs with no story in them.
    resources: Vec<(&'a str, Blorb<'a>)>,
    /// Why each file that was meant as a game cannot be played.
    refusals: Vec<Error>,
}

pub fn open(files: Vec<File>, pick: Option<&str>) -> Result<Bundle, Error> {
    let files = unpack::flatten(files)?;
    let mut findings = Findings::default();
    for file in &files {
        if let Err(refusal) = findings.examine(file) {
            findings.refusals.push(refusal.about(&subject(&file.name)));
        }
    }
    if findings.candidates.is_empty() {
        return Err(findings.refusals.into_iter().next().unwrap_or_else(|| no_game_in(&files)));
    }
    let Candidate { name, story, wrapper } = choose(findings.candidates, pick)?;
    let blorb = wrapper.or_else(|| companion(name, findings.resources));
    let mut info = blorb.map(|blorb| blorb.info()).unwrap_or_default();
    info.id = story.id();
    if info.title.is_empty() {
        info.title = stem(name).to_owned();
    }
    Ok(Bundle { program: Program::Story(story), info })
}

impl<'a> Findings<'a> {
    fn examine(&mut self, File { name, bytes }: &'a File) -> Result<(), Error> {
        if Blorb::recognise(bytes) {
            let blorb = Blorb::parse(bytes)?;
            match blorb.story()? {
                Some(story) => self.add(Candidate { name, story, wrapper: Some(blorb) }),
                None => self.resources.push((name, blorb)),
            }
        } else if Story::recognise(bytes) {
            self.add(Candidate { name, story: Story::new(bytes)?, wrapper: None });
        } else if let Some(refusal) = foreign::other_system(bytes) {
            return Err(refusal);
        }
        Ok(())
    }

    /// A story that comes both bare and in a Blorb is one game, and the Blorb says more.
    fn add(&mut self, new: Candidate<'a>) {
        match self.candidates.iter_mut().find(|known| known.story == new.story) {
            Some(known) if known.wrapper.is_none() => *known = new,
            Some(_) => {}
            None => self.candidates.push(new),
        }
    }
}

fn choose<'a>(mut all: Vec<Candidate<'a>>, pick: Option<&str>) -> Result<Candidate<'a>, Error> {
    let chosen = match all.len() {
        1 => Some(0),
        _ => all.iter().position(|candidate| Some(candidate.name) == pick),
    };
    if let Some(index) = chosen {
        return Ok(all.swap_remove(index));
    }
    let games: Vec<String> = all.iter().map(|candidate| candidate.name.to_owned()).collect();
    let message = format!("There are {} stories here: {}.", games.len(), summary(&games));
    Err(Error { games, ..Error::new(ErrorCode::SeveralGames, message) })
}

/// The Blorb that goes with a bare story: the only one, or the one named like it.
fn companion<'a>(story_name: &str, resources: Vec<(&str, Blorb<'a>)>) -> Option<Blorb<'a>> {
    let is_alone = resources.len() == 1;
    resources
        .into_iter()
        .find(|(name, _)| is_alone || stem(name).eq_ignore_ascii_case(stem(story_name)))
        .map(|(_, blorb)| blorb)
}

fn no_game_in(files: &[File]) -> Error {
    match files {
        [] => Error::new(ErrorCode::Empty, "There are no files here."),
        [file] => foreign::describe(&file.bytes).about(&subject(&file.name)),
        _ => {
            let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
            let message =
                format!("None of these {} files is a story: {}.", names.len(), summary(&names));
            Error::new(ErrorCode::Unrecognised, message)
        }
    }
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
