//! Chooses the game among some files, and gathers what goes with it.

use protocol::{Error, ErrorCode, File, Options};

use crate::blorb::Blorb;
use crate::names::{file_name, lacking, stem, subject, summary};
use crate::paths::Paths;
use crate::picture::{self, Picture};
use crate::resource_map::Gathered;
use crate::survey::{Candidate, Form, Survey, choose};
use crate::zip::Unpacked;
use crate::{Program, companion, foreign, text};

/// More files that were passed over are only named.
const MAX_EXPLAINED: usize = 3;
const MAX_WARNINGS: usize = 10;

pub struct Found<'a> {
    pub program: Program<'a>,
    /// `None` for an adventure's files that are in no folder.
    pub stem: Option<&'a str>,
    pub illustration: Option<&'a str>,
    pub used: Vec<&'a File>,
    pub warnings: Vec<String>,
}

pub fn find<'a>(
    unpacked: &'a Unpacked,
    maps: &'a [Gathered],
    options: &Options,
) -> Result<Found<'a>, Error> {
    let Unpacked { files, guessed_names, .. } = unpacked;
    let paths = Paths::new(files, options.compose);
    let mut survey = Survey::of(files, &paths);
    if survey.candidates.is_empty() {
        let first = refusals(unpacked, &survey).first().map(|it| it.1.clone());
        return Err(first.unwrap_or_else(|| foreign::no_game_in(files)));
    }
    let is_picture = |it: &Candidate| matches!(it.form, Form::Picture(_));
    let (mut pictures, mut others): (Vec<_>, Vec<_>) =
        survey.candidates.drain(..).partition(is_picture);
    let is_only_game = others.len() == 1;
    // One picture beside something to play is its illustration, unless it is asked for itself.
    let is_beside = pictures.len() == 1 && !others.is_empty();
    let illustration =
        pictures.pop_if(|it| is_beside && Some(&it.file.name) != options.pick.as_ref());
    others.append(&mut pictures);
    let Candidate { file, form } = choose(others, options.pick.as_deref())?;
    let stem =
        if let Form::Folder(folder) = &form { folder.name() } else { Some(stem(&file.name)) };
    let (mut used, mut warnings) = (vec![file], Vec::new());
    let program = match form {
        Form::Story(code, None) => {
            let blorb = companion::take(&mut survey, (&file.name, code), is_only_game)?;
            used.extend(blorb.as_ref().map(|it| it.0));
            let mut blorb = blorb.map(|it| it.1);
            if let (None, Some(map)) = (&blorb, map_for(file, maps, files, is_only_game)) {
                used.extend(map.sources.iter().map(|&it| &files[it]));
                let about = subject(&files[map.sources[0]].name);
                let missing = Some(map.missing.clone()).filter(|it| !it.is_empty());
                warnings.extend(missing.map(|it| lacking(it).about(&about).message.clone()));
                blorb = Some(Blorb::parse(&map.blorb)?);
            }
            Program::Story { code, blorb }
        }
        Form::Story(code, blorb) => Program::Story { code, blorb },
        Form::Picture(descriptor) => {
            let own = descriptor.iter().flat_map(|it| &it.warnings).take(MAX_WARNINGS);
            warnings.extend(own.map(|it| format!("{} {it}", subject(&file.name))));
            let picture =
                picture::assemble(files, &paths, file, descriptor, options.fetches_images)
                    .map_err(|error| blame_names(error, guessed_names))?;
            warnings.extend(misspelt_images(&picture, guessed_names));
            used.extend(picture.sources());
            Program::Picture(Box::new(picture))
        }
        Form::Source => Program::AdventureSource(file, files),
        Form::Folder(folder) => {
            used.extend(folder.files());
            Program::AdventureFiles(folder, files)
        }
    };
    let name = illustration.as_ref().map(|it| &*it.file.name);
    if let Some(Candidate { file, form: Form::Picture(descriptor) }) = illustration {
        used.push(file);
        match picture::assemble(files, &paths, file, descriptor, false) {
            Ok(picture) => used.extend(picture.sources()),
            Err(error) => {
                let is_by_names = error.code == ErrorCode::MissingFiles;
                warnings.extend(about_names(guessed_names).filter(|_| is_by_names));
                // The picture's author is about to add what it lacks, so its files count as used.
                used.extend(files.iter().filter(|it| picture::is_script_or_image(it)));
            }
        }
    }
    warnings.extend(passed_over(&refusals(unpacked, &survey)));
    Ok(Found { program, stem, illustration: name, used, warnings })
}

/// The resource map that is named after the story, or else any if there is no other game. A release
/// may have one map in two forms.
fn map_for<'a>(
    story: &File,
    maps: &'a [Gathered],
    files: &[File],
    is_only_game: bool,
) -> Option<&'a Gathered> {
    let start = format!("{}.", stem(&story.name).to_lowercase());
    let is_named =
        |it: &&Gathered| file_name(&files[it.sources[0]].name).to_lowercase().starts_with(&start);
    maps.iter().find(is_named).or(maps.first().filter(|_| is_only_game))
}

/// The names of the files that cannot be played, each with the reason.
fn refusals<'a>(unpacked: &'a Unpacked, survey: &'a Survey) -> Vec<(&'a str, &'a Error)> {
    let zips = unpacked.refusals.iter().map(|(name, error)| (&**name, error));
    zips.chain(survey.refusals.iter().map(|(file, error)| (&*file.name, error))).collect()
}

fn passed_over(refusals: &[(&str, &Error)]) -> Vec<String> {
    let (first, rest) = refusals.split_at(refusals.len().min(MAX_EXPLAINED));
    let names: Vec<_> = rest.iter().map(|it| it.0.to_owned()).collect();
    let more = (!names.is_empty()).then(|| format!("Also passed over: {}.", summary(&names)));
    first.iter().map(|(_, error)| format!("Passed over: {error}")).chain(more).collect()
}

fn about_names(guessed: &[String]) -> Option<String> {
    let advice = "Unpack the zip first, or name its files with the letters A to Z.";
    (!guessed.is_empty()).then(|| {
        format!("The zip does not say which alphabet its names are in, and they were read as {}. {advice}", summary(guessed))
    })
}

fn blame_names(error: Error, guessed: &[String]) -> Error {
    match about_names(guessed).filter(|_| error.code == ErrorCode::MissingFiles) {
        Some(cause) => error.with(|it| it.message += &format!(" {cause}")),
        None => error,
    }
}

/// A warning about misspelt names, for a script whose images go by their files' names.
fn misspelt_images(picture: &Picture, guessed: &[String]) -> Option<String> {
    let script = text::skim(&picture.script.bytes).to_lowercase();
    let is_unknown = |name: &&String| !script.contains(&stem(name).to_lowercase());
    let unknown: Vec<_> = guessed.iter().take(100).filter(is_unknown).cloned().collect();
    about_names(&unknown).filter(|_| picture.ignores_case)
}
