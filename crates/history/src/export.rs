//! Reads a whole playthrough from one file: a zip of the game, its log and its saves.
//! `docs/reference/stored-formats.md` has both versions. The shell zips one from its storage.

use protocol::{Error, ErrorCode, File, Options};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::remark::Remark;
use crate::{StoredLog, damaged};

const MANIFEST: &str = "triptych-playthrough.json";
/// Where a zip has the name of its first entry.
const FIRST_NAME: usize = 30;
/// The latest time that JavaScript can show.
const END_OF_TIME: u64 = 8_640_000_000_000_000;

/// **A stored format**: a field may be added if it is optional.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Manifest {
    pub version: u8,
    #[tsify(optional)]
    pub key: Option<String>,
    #[tsify(optional)]
    pub pick: Option<String>,
    /// Where the game was fetched from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub address: Option<String>,
    /// Where the player was.
    #[tsify(optional)]
    pub moment: Option<String>,
    /// The length of each block in the entry `history`. Version 1 has one log there.
    #[tsify(optional)]
    pub blocks: Option<Vec<usize>>,
    /// The names of the entries `game/N`.
    pub files: Vec<String>,
    /// What the entries `saves/N` are.
    pub saves: Vec<SaveEntry>,
    /// The game's title, which tells an export of another build from one of another game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub title: Option<String>,
    #[serde(default)]
    pub remarks: Vec<Remark>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SaveEntry {
    #[tsify(type = "FileKind | 'notes'")]
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub place: Option<String>,
    pub saved_at: u64,
}

pub struct Export {
    pub manifest: Manifest,
    pub files: Vec<File>,
    pub saves: Vec<Vec<u8>>,
    pub history: Vec<u8>,
}

/// The manifest comes first, so even an export that has been cut off is known for one.
pub fn recognise(file: &[u8]) -> bool {
    file.get(FIRST_NAME..).is_some_and(|rest| rest.starts_with(MANIFEST.as_bytes()))
}

/// If one of `files` is an export, puts its game in the place of them all, and gives the rest of it.
pub fn unpack(files: &mut Vec<File>, options: &mut Options) -> Result<Option<Export>, Error> {
    let Some(place) = files.iter().position(|it| recognise(&it.bytes)) else { return Ok(None) };
    let mut export = read(files.swap_remove(place))?;
    (*files, options.pick) = (std::mem::take(&mut export.files), export.manifest.pick.clone());
    Ok(Some(export))
}

/// # Errors
/// The export is damaged, of a later version, or past the limits.
pub fn read(zip: File) -> Result<Export, Error> {
    match formats::zip::flatten(vec![zip], str::to_owned) {
        Err(error) if error.code == ErrorCode::TooLarge => Err(error),
        entries => entries.ok().and_then(from_entries).ok_or_else(|| damaged("That playthrough")),
    }
}

fn from_entries(mut entries: Vec<File>) -> Option<Export> {
    let mut take = |name: &str| {
        let place = entries.iter().position(|it| it.name == name)?;
        Some(entries.swap_remove(place).bytes)
    };
    let manifest = Manifest::parse(&take(MANIFEST)?).ok()?;
    let (mut files, mut saves) = (Vec::new(), Vec::new());
    for (index, name) in manifest.files.iter().enumerate() {
        files.push(File { name: name.clone(), bytes: take(&format!("game/{index}"))? });
    }
    for index in 0..manifest.saves.len() {
        saves.push(take(&format!("saves/{index}"))?);
    }
    Some(Export { history: take("history")?, manifest, files, saves })
}

impl Manifest {
    pub fn parse(json: &[u8]) -> Result<Self, Error> {
        // A save with a bad kind or time would be stored, and be in the way ever after.
        let is_save = |it: &SaveEntry| {
            ["position", "data", "notes"].contains(&&*it.kind) && it.saved_at <= END_OF_TIME
        };
        let is_valid = |it: &Self| {
            (1..=2).contains(&it.version)
                && it.saves.iter().all(is_save)
                && it.remarks.iter().all(|it| it.time <= END_OF_TIME)
        };
        serde_json::from_slice(json)
            .ok()
            .filter(is_valid)
            .ok_or_else(|| damaged("That playthrough"))
    }

    /// The log in the entry `history`, for the game with this key.
    pub fn log(&self, key: &str, mut history: &[u8]) -> Result<StoredLog, Error> {
        let log = match &self.blocks {
            Some(lengths) => {
                let blocks: Option<Vec<_>> =
                    lengths.iter().map(|&it| history.split_off(..it)).collect();
                blocks.map(|it| StoredLog::version_2(&it))
            }
            None => Some(StoredLog::version_1(&[history])),
        };
        let is_for_game = self.key.as_ref().is_none_or(|it| it == key);
        log.filter(|_| is_for_game).ok_or_else(|| damaged("That playthrough"))
    }
}
