//! Sorts files into the games among them, and chooses one.

use std::collections::{HashMap, HashSet};
use std::ptr;

use xxhash_rust::xxh64::xxh64;

use crate::adventure::{self, Folder};
use crate::blorb::Blorb;
use crate::descriptor::Descriptor;
use crate::names::{stem, subject, summary};
use crate::paths::Paths;
use crate::{foreign, glulx, picture, text, zcode};
use protocol::{Error, ErrorCode, File};

/// A game found among the files.
pub struct Candidate<'a> {
    pub file: &'a File,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    Story(&'a [u8], Option<Blorb<'a>>),
    /// A descriptor, or a script that has none.
    Picture(Option<Box<Descriptor>>),
    Source,
    Folder(Folder<'a>),
}

/// How like a source or a script some text is.
#[derive(PartialEq)]
pub enum Likeness {
    None,
    /// The text may be a source or a script with a mistake in it, or notes about one.
    Near,
    Sure,
}

/// What the files turned out to be.
#[derive(Default)]
pub struct Survey<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// Blorbs with no story in them.
    pub resources: Vec<(&'a File, Blorb<'a>)>,
    /// Why each file that was meant as a game cannot be played.
    pub refusals: Vec<(&'a File, Error)>,
    /// The place in `candidates` of the story with each hash.
    stories: HashMap<u64, usize>,
    /// Texts that are taken for games only if there is no other.
    doubtful: Vec<Candidate<'a>>,
    /// The names of the files that are called scripts, in lower case and without their extension.
    script_stems: HashSet<String>,
    has_bad_descriptor: bool,
}

impl<'a> Survey<'a> {
    pub fn of(files: &'a [File], paths: &Paths) -> Self {
        let names = files.iter().map(|it| it.name.to_lowercase());
        let script_stems = names.filter(|it| it.ends_with(".bvm")).map(|it| stem(&it).into());
        let mut survey = Self { script_stems: script_stems.collect(), ..Self::default() };
        let (folders, strays): (Vec<_>, Vec<_>) =
            adventure::folders(files).into_iter().partition(Folder::is_plainly_an_adventure);
        // An `INIT.DAT` could pass for a story.
        let claimed: HashSet<_> =
            folders.iter().flat_map(Folder::files).map(ptr::from_ref).collect();
        for file in files.iter().filter(|&file| !claimed.contains(&ptr::from_ref(file))) {
            if let Err(refusal) = survey.examine(file) {
                survey.refusals.push((file, refusal.about(&subject(&file.name))));
            }
        }
        // With nothing else to go on, a stray file is told what it lacks.
        let is_last_resort =
            survey.candidates.is_empty() && survey.refusals.is_empty() && folders.is_empty();
        for folder in folders.into_iter().chain(strays.into_iter().take(is_last_resort.into())) {
            let file = folder.files().next();
            survey
                .candidates
                .extend(file.map(|file| Candidate { file, form: Form::Folder(folder) }));
        }
        survey.drop_described_scripts(files, paths);
        if survey.candidates.is_empty() && survey.refusals.is_empty() {
            survey.candidates.append(&mut survey.doubtful);
        }
        survey
    }

    fn examine(&mut self, file @ File { bytes, .. }: &'a File) -> Result<(), Error> {
        if Blorb::recognise(bytes) {
            let blorb = Blorb::parse(bytes)?;
            match blorb.story()? {
                Some(story) => self.add_story(file, story, Some(blorb)),
                None => self.resources.push((file, blorb)),
            }
        } else if glulx::recognise(bytes) {
            self.add_story(file, glulx::check(bytes)?, None);
        } else if zcode::recognise(bytes) {
            self.add_story(file, zcode::check(bytes)?, None);
        } else if let Some(refusal) = foreign::other_system(bytes).or(foreign::archive(bytes)) {
            return Err(refusal);
        } else {
            self.examine_text(file)?;
        }
        Ok(())
    }

    fn examine_text(&mut self, file @ File { name, bytes }: &'a File) -> Result<(), Error> {
        let text = text::skim(bytes);
        let has_namesake = self.script_stems.contains(&stem(name).to_lowercase());
        let (list, form) = match (adventure::likeness(file, &text), picture::likeness(file, &text))
        {
            (Likeness::Sure, _) => (&mut self.candidates, Form::Source),
            _ if Descriptor::recognise(file, &text, has_namesake) => {
                let descriptor =
                    Descriptor::parse(bytes).inspect_err(|_| self.has_bad_descriptor = true)?;
                (&mut self.candidates, Form::Picture(Some(descriptor.into())))
            }
            (_, Likeness::Sure) => (&mut self.candidates, Form::Picture(None)),
            (_, Likeness::Near) => (&mut self.doubtful, Form::Picture(None)),
            (Likeness::Near, _) => (&mut self.doubtful, Form::Source),
            _ => return Ok(()),
        };
        list.push(Candidate { file, form });
        Ok(())
    }

    /// A story that comes both bare and in a Blorb is one game, and the Blorb says more.
    fn add_story(&mut self, file: &'a File, story: &'a [u8], wrapper: Option<Blorb<'a>>) {
        let place = *self.stories.entry(xxh64(story, 0)).or_insert(self.candidates.len());
        let new = Candidate { file, form: Form::Story(story, wrapper) };
        match self.candidates.get_mut(place) {
            Some(known @ Candidate { form: Form::Story(_, None), .. }) => *known = new,
            Some(_) => {}
            None => self.candidates.push(new),
        }
    }

    /// A script that has a descriptor is no game of its own: alone it would give another picture.
    fn drop_described_scripts(&mut self, files: &[File], paths: &Paths) {
        let script_of = |Candidate { file, form }: &Candidate| match form {
            Form::Picture(Some(descriptor)) => {
                paths.find_loose(&file.name, descriptor.script.as_ref()?)
            }
            _ => None,
        };
        let scripts = self.candidates.iter().filter_map(script_of);
        let described: HashSet<_> = scripts.map(|index| ptr::from_ref(&files[index])).collect();
        self.candidates.retain(|it| {
            let is_described = described.contains(&ptr::from_ref(it.file));
            !(matches!(it.form, Form::Picture(None)) && (is_described || self.has_bad_descriptor))
        });
    }
}

pub fn choose<'a>(mut all: Vec<Candidate<'a>>, pick: Option<&str>) -> Result<Candidate<'a>, Error> {
    // Files dropped from different folders can have the same name.
    let mut seen = HashMap::new();
    let label = |Candidate { file, form }: &Candidate<'a>| {
        let name = match form {
            Form::Folder(folder) if !folder.path.is_empty() => folder.path,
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
    Err(Error::new(ErrorCode::SeveralGames, message).with(|it| it.games = games))
}
