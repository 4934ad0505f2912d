//! Which entry a file goes with.
//!
//! A file goes with the entry in its folder or zip. Where there are several, it goes with the one
//! that it is named like. Where there is none, the folder above is tried.

use super::{folder_of, folders_of};
use crate::names::{file_name, stem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    /// The game with this place in the plan.
    Game(usize),
    Unplayed,
}

struct Landmark {
    /// In lower case, as is the stem.
    path: String,
    stem: String,
    owner: Owner,
}

/// The landmarks are sorted by their paths, so those in one folder are neighbours.
pub struct Owners(Vec<Landmark>);

impl Owners {
    /// A game has a place for each of its copies.
    pub fn new<'a>(places: impl Iterator<Item = (&'a str, Owner)>) -> Self {
        let landmark = |(place, owner): (&str, Owner)| {
            let path = place.to_lowercase();
            Landmark { stem: stem(path.trim_end_matches('/')).to_owned(), path, owner }
        };
        let mut all: Vec<_> = places.map(landmark).collect();
        all.sort_by(|a, b| a.path.cmp(&b.path));
        Self(all)
    }

    pub fn of(&self, path: &str) -> Option<Owner> {
        let path = &path.to_lowercase();
        let (folder, near) =
            folders_of(path).map(|it| (it, self.within(it))).find(|it| !it.1.is_empty())?;
        if near[0].path == folder {
            return Some(Owner::Unplayed);
        }
        if let Owner::Game(_) = near[0].owner
            && near.iter().all(|it| it.owner == near[0].owner)
        {
            return Some(near[0].owner);
        }
        // Either the file's own name or that of its zip or folder may be like the entry's.
        let names = [file_name(path), &path[folder.len()..]];
        let alike = near.iter().filter(|it| names.iter().any(|name| name.starts_with(&it.stem)));
        let best = alike.max_by_key(|it| (it.stem.len(), it.owner != Owner::Unplayed));
        best.map(|it| it.owner).or_else(|| only_game_at_top(folder, near))
    }

    /// The largest folder above a file that has no entry in it, or else the file's own.
    pub fn empty_folder_of<'a>(&self, path: &'a str) -> &'a str {
        let empty = folders_of(path).take_while(|it| !self.has_entry_in(it));
        empty.filter(|it| !it.is_empty()).last().unwrap_or(folder_of(path))
    }

    pub fn has_entry_in(&self, folder: &str) -> bool {
        !self.within(&folder.to_lowercase()).is_empty()
    }

    fn within(&self, folder: &str) -> &[Landmark] {
        let rest = &self.0[self.0.partition_point(|it| *it.path < *folder)..];
        &rest[..rest.partition_point(|it| it.path.starts_with(folder))]
    }
}

/// A game keeps its folder's files even if versions that we do not play lie beside it.
fn only_game_at_top(folder: &str, near: &[Landmark]) -> Option<Owner> {
    let games = || near.iter().filter(|it| it.owner != Owner::Unplayed);
    let top = games().find(|it| folder_of(&it.path) == folder)?;
    games().all(|it| it.owner == top.owner).then_some(top.owner)
}

#[test]
fn a_file_goes_with_the_game_in_its_folder_or_the_one_named_like_it() {
    let games = ["pile/zork.z3", "pile/zork2.z3", "pile/a.zip/game/story.z5"];
    let owners = Owners::new(games.into_iter().zip((0..).map(Owner::Game)));
    for (path, expected) in [
        ("pile/a.zip/extras/map.pdf", Some(2)),
        ("pile/Zork2-map.pdf", Some(1)),
        ("pile/zork.txt", Some(0)),
        ("pile/maps/zork.png", Some(0)),
        ("pile/zork2 feelies.zip/letter.pdf", Some(1)),
        ("pile/readme.txt", None),
    ] {
        assert_eq!(owners.of(path), expected.map(Owner::Game), "{path}");
    }
}
