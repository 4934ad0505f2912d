//! Sorts a download into games, each with the files that go with it.
//!
//! A competition's download is too large to hold, so the sorting needs only a list of [`Item`]s,
//! each made from a file's first bytes. The [`Plan`] then says which files are worth reading whole.

mod copies;
mod owners;
mod plan;
mod sniff;
mod unplayed;

use protocol::{Error, File, Options};

pub use plan::{Game, Line, Plan, Reason, plan};
pub use sniff::{HEAD_SIZE, Item, Role, worth_sniffing};

use crate::limits::Allowance;
use crate::names::file_name;
use crate::paths::tidy;
use crate::zip;

/// How many zips deep a file may lie. A zip of zips is usual, and one that holds itself never ends.
pub const MAX_DEPTH: usize = 4;

pub struct Collection {
    /// Each starts with the game's own file.
    pub games: Vec<Vec<File>>,
    /// The files that go with no game, and that the game in play may have.
    pub strays: Vec<File>,
}

/// Sorts files that have been read already, such as those that came with the game in play.
///
/// # Errors
/// The files are past a limit.
pub fn sort(files: Vec<File>, options: &Options) -> Result<Collection, Error> {
    let files = unpack(files, options)?;
    let item = |it: &File| Item::new(&it.name, it.bytes.len() as u64, Some(&it.bytes));
    let items: Vec<_> = files.iter().map(item).collect();
    let Plan { games, mut strays, unplayed, .. } = plan(&items);
    if games.is_empty() {
        // A page that is dropped loose is meant as a document, even if it has a script.
        strays.extend((0..items.len()).filter(|&it| !items[it].path.contains('/')));
        strays.sort_unstable();
        strays.dedup();
    } else if !unplayed.is_empty() {
        strays.clear();
    }
    let mut files: Vec<_> = files.into_iter().map(Some).collect();
    let mut take = |places: &[usize]| places.iter().filter_map(|&it| files[it].take()).collect();
    let games = games.into_iter().map(|it| take(&[it.parts, it.extras].concat())).collect();
    Ok(Collection { games, strays: take(&strays) })
}

/// A zip becomes a folder of its name. An export or a backup has no documents, and is left out.
fn unpack(files: Vec<File>, options: &Options) -> Result<Vec<File>, Error> {
    let (mut pending, mut all): (Vec<_>, _) =
        (files.into_iter().rev().map(|it| (it, 1)).collect(), Vec::new());
    let mut allowance = Allowance::default();
    while let Some((file, depth)) = pending.pop() {
        let (name, is_zip) = (tidy(&file.name), zip::is_zip(&file.bytes));
        let unpacked = zip::unpack(vec![file], options.compose)?;
        if unpacked.files.first().is_some_and(|it| it.name.starts_with("triptych-")) && is_zip {
            continue;
        }
        for mut file in unpacked.files {
            allowance.admit(file.bytes.len() as u64)?;
            file.name =
                if is_zip { format!("{name}/{}", tidy(&file.name)) } else { tidy(&file.name) };
            if zip::is_zip(&file.bytes) && depth < MAX_DEPTH {
                pending.push((file, depth + 1));
            } else {
                all.push(file);
            }
        }
    }
    Ok(all)
}

/// With its last slash. Empty for a file that came loose.
fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The folders above a file, from the nearest to the empty one.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""])
}
