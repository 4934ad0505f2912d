//! Finds adventures: a source, or the DAT files of one folder. Those have no signature, so they
//! alone are known by their names.

use std::collections::HashMap;

use super::contents::{checksum, text_of};
use super::foreign::is_text;
use super::names::{self, file_name, lacking, stem, subject};
use super::{Bundle, Program};
use crate::protocol::{Error, ErrorCode, File, Info, Kind, Options, Update};
use crate::rooms::source::{self, Compiled};
use crate::rooms::{Adventure, FILE_BYTES, FILE_NAMES, Labels};

const LABELS: &str = "LABELS.JSON";

/// The DAT files that lie in one folder.
#[derive(Clone, Default)]
pub struct Folder<'a> {
    /// With no slash at its end; empty for files that came loose.
    pub path: &'a str,
    /// In the order of `FILE_NAMES`, then the labels.
    files: [Option<&'a File>; 7],
}

/// Those with at least one file of an adventure's.
pub fn folders(files: &[File]) -> Vec<Folder<'_>> {
    let (mut folders, mut latest) = (Vec::<Folder>::new(), HashMap::new());
    for file in files {
        let name = file_name(&file.name);
        let is_like = |wanted: &&str| {
            name.split(['.', ' ']).next().is_some_and(|it| it.eq_ignore_ascii_case(stem(wanted)))
        };
        let Some((slot, wanted)) =
            FILE_NAMES.into_iter().chain([LABELS]).enumerate().find(|(_, it)| is_like(it))
        else {
            continue;
        };
        let is_exact = |file: &File| file_name(&file.name).eq_ignore_ascii_case(wanted);
        if wanted == LABELS && !name.to_ascii_lowercase().contains(".json") {
            continue;
        }
        let path = file.name[..file.name.len() - name.len()].trim_end_matches(['/', '\\']);
        let index = latest.entry(path.to_owned()).or_insert(usize::MAX);
        match folders.get(*index).map(|folder| folder.files[slot]) {
            Some(Some(_)) if !is_exact(file) => continue,
            Some(other) if !other.is_some_and(is_exact) => {}
            // Two zips can each hold an adventure at their top.
            _ => {
                *index = folders.len();
                folders.push(Folder { path, ..Folder::default() });
            }
        }
        folders[*index].files[slot] = Some(file);
    }
    folders
}

impl<'a> Folder<'a> {
    pub fn files(&self) -> impl Iterator<Item = &'a File> {
        self.files.into_iter().flatten()
    }

    /// One such name, or a few with other extensions, may well be something else.
    pub fn is_plainly_an_adventure(&self) -> bool {
        let is_dat = |file: &&File| file.name.to_ascii_lowercase().ends_with(".dat");
        self.files().filter(is_dat).count() >= 2 || self.files().count() >= FILE_NAMES.len()
    }

    /// `title` is for files that have neither labels nor a folder.
    pub fn open(&self, title: &str) -> Result<Bundle, Error> {
        let name = Some(file_name(self.path)).filter(|name| !name.is_empty());
        let subject =
            name.map_or("This adventure".into(), |name| format!("The adventure “{name}”"));
        let [dats @ .., labels] = self.files;
        let missing: Vec<String> = (FILE_NAMES.iter().zip(dats))
            .filter(|(_, file)| file.is_none())
            .map(|(name, _)| self.in_own_case(name))
            .collect();
        if !missing.is_empty() {
            return Err(lacking(missing).about(&subject));
        }
        self.files().try_for_each(check_size)?;
        let labels = labels.map(|file| {
            text_of(&file.bytes)
                .and_then(Labels::parse)
                .map_err(|error| error.about(&names::subject(&file.name)))
        });
        let dats = dats.map(|file| file.map_or(&[][..], |file| &file.bytes));
        let (adventure, info) =
            read(dats, labels.transpose()?.unwrap_or_default(), name.unwrap_or(title))
                .map_err(|error| error.about(&format!("{subject} cannot be played.")))?;
        Ok(Bundle { program: Program::Adventure(adventure, Vec::new()), info })
    }

    /// A web server tells `msg.dat` from `MSG.DAT`.
    fn in_own_case(&self, name: &str) -> String {
        let is_lower = self.files().all(|file| !file_name(&file.name).contains(char::is_uppercase));
        if is_lower { name.to_ascii_lowercase() } else { name.to_owned() }
    }
}

/// A source with a mistake in it is still meant as one if it is named as one.
pub fn is_source(File { name, bytes }: &File) -> bool {
    name.to_ascii_lowercase().ends_with(".adv") && !bytes.is_empty()
        || is_text(bytes)
            && source::looks_like_source(
                String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'),
            )
}

pub fn open_source(file: &File, options: &Options) -> Result<Bundle, Error> {
    let Compiled { files, labels, warnings, rules, .. } = compile(file, options)?;
    let (mut adventure, info) =
        read(files.each_ref().map(Vec::as_slice), labels, stem(&file.name))?;
    adventure.trace_to(&rules);
    Ok(Bundle { program: Program::Adventure(adventure, warnings), info })
}

/// A source's seven files, and the warnings for its author.
pub fn pack(file: &File, options: &Options) -> Result<(Vec<File>, Vec<Update>), Error> {
    let Compiled { files, labels, mut warnings, mut spelling_warnings, .. } =
        compile(file, options)?;
    warnings.append(&mut spelling_warnings);
    let files = FILE_NAMES.into_iter().zip(files).chain([(LABELS, labels.to_file())]);
    let files: Vec<_> = files.map(|(name, bytes)| File { name: name.into(), bytes }).collect();
    files.iter().try_for_each(check_size)?;
    Ok((files, warnings))
}

fn compile(file: &File, options: &Options) -> Result<Compiled, Error> {
    let subject = subject(&file.name);
    let text = text_of(&file.bytes).map_err(|error| error.about(&subject))?;
    source::compile(&(options.compose)(text)).map_err(|error| match error.message.contains('\n') {
        true => error.with(|it| it.message = format!("{subject} has mistakes.\n{}", it.message)),
        false => error.about(&format!("{subject} has a mistake.")),
    })
}

fn check_size(file: &File) -> Result<(), Error> {
    let refusal =
        Error::new(ErrorCode::TooLarge, "is over 4 MiB, the limit for a file of an adventure.");
    if file.bytes.len() > FILE_BYTES { Err(refusal.about(&subject(&file.name))) } else { Ok(()) }
}

fn read(files: [&[u8]; 6], labels: Labels, title: &str) -> Result<(Box<Adventure>, Info), Error> {
    // A history holds the labels that were on show, so other labels make another release.
    let sum = checksum(&[&checksum(&files).to_le_bytes(), &labels.to_file()]);
    let info = Info {
        kind: Kind::Adventure,
        id: format!("adventure-{sum:08x}"),
        title: labels.title.clone().unwrap_or_else(|| title.to_owned()),
        author: labels.author.clone(),
        language: Some(labels.language.clone().unwrap_or_else(|| "fr".into())),
        ..Info::default()
    };
    Ok((Box::new(Adventure::new(files, labels)?), info))
}
