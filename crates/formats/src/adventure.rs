//! Finds adventures: a source, or the DAT files of one folder. Those have no signature, so they
//! alone are known by their names.

use std::collections::HashMap;

use protocol::{Direction, Error, File};

use crate::keywords::is_french_for;
use crate::names::{file_name, lacking, stem};
use crate::survey::Likeness;
use crate::text;

pub const FILE_NAMES: [&str; 6] =
    ["MSG.DAT", "MSGGEN.DAT", "CONDSAL.DAT", "CONDGALE.DAT", "CONDULTI.DAT", "INIT.DAT"];
pub const LABELS: &str = "LABELS.JSON";

/// The DAT files that lie in one folder.
#[derive(Clone, Default)]
pub struct Folder<'a> {
    /// With no slash at its end; empty for files that came loose.
    pub path: &'a str,
    /// In the order of `FILE_NAMES`, then the labels.
    files: [Option<&'a File>; 7],
}

/// The folders that hold at least one of an adventure's files.
pub(crate) fn folders(files: &[File]) -> Vec<Folder<'_>> {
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

    pub fn name(&self) -> Option<&'a str> {
        Some(file_name(self.path)).filter(|name| !name.is_empty())
    }

    /// How a sentence about it starts.
    pub fn subject(&self) -> String {
        self.name().map_or("This adventure".into(), |name| format!("The adventure “{name}”"))
    }

    pub fn labels(&self) -> Option<&'a File> {
        self.files[FILE_NAMES.len()]
    }

    /// In the order of [`FILE_NAMES`]. The error names those that are missing.
    pub fn dat_files(&self) -> Result<[&'a [u8]; 6], Error> {
        let [dats @ .., _] = self.files;
        let missing: Vec<String> = (FILE_NAMES.iter().zip(dats))
            .filter(|(_, file)| file.is_none())
            .map(|(name, _)| self.in_own_case(name))
            .collect();
        match missing.is_empty() {
            true => Ok(dats.map(|file| file.map_or(&[][..], |file| &file.bytes))),
            false => Err(lacking(missing).about(&self.subject())),
        }
    }

    /// A web server tells `msg.dat` from `MSG.DAT`.
    fn in_own_case(&self, name: &str) -> String {
        let is_lower = self.files().all(|file| !file_name(&file.name).contains(char::is_uppercase));
        if is_lower { name.to_ascii_lowercase() } else { name.to_owned() }
    }
}

/// A file surely is a source if it is named as one, or has a room and a title or an exit. `source`
/// is the file, [skimmed](text::skim).
pub(crate) fn likeness(File { name, bytes }: &File, source: &str) -> Likeness {
    if name.to_ascii_lowercase().ends_with(".adv") && !bytes.is_empty() {
        return Likeness::Sure;
    }
    let first_word =
        |text| str::split(text, |it: char| !it.is_alphanumeric()).next().unwrap_or_default();
    let means =
        |word: &str, keyword| word.eq_ignore_ascii_case(keyword) || is_french_for(word, keyword);
    let after = |keyword: &'static str| {
        text::lines(source)
            .map(str::trim_start)
            .filter(|&line| means(first_word(line), keyword))
            .map(|line| line[first_word(line).len()..].trim_start())
    };
    let is_exit = |rest| {
        str::contains(rest, ':') && Direction::NAMED.iter().any(|it| means(first_word(rest), it.0))
    };
    let is_begun =
        after("adventure").any(|rest| rest.starts_with(':')) || after("exit").any(is_exit);
    let has_text = text::lines(source).any(|line| line.trim_start().starts_with('>'));
    if is_begun && after("room").next().is_some() {
        Likeness::Sure
    } else if has_text && (is_begun || after("room").any(|rest| rest.contains(':'))) {
        Likeness::Near
    } else {
        Likeness::None
    }
}
