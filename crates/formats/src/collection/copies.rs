//! Finds the games that we play. One may come several times: bare, in a Blorb and in a script.

use std::collections::HashMap;
use std::ptr;

use protocol::File;

use super::sniff::{Item, Role, Story};
use super::{folder_of, folders_of};
use crate::adventure::{self, Folder};
use crate::names::file_name;

/// Each number is a place among the items.
pub struct Playable {
    /// The best copy, or an adventure's DAT files.
    pub own: Vec<usize>,
    /// The other copies, which are not read.
    pub copies: Vec<usize>,
}

pub fn find(items: &[Item]) -> Vec<Playable> {
    let mut games = dat_folders(items);
    // An `INIT.DAT` could pass for a story.
    let mut is_claimed = vec![false; items.len()];
    games.iter().flat_map(|it| &it.own).for_each(|&it| is_claimed[it] = true);
    let mut stories = Vec::new();
    for (index, item) in items.iter().enumerate().filter(|it| !is_claimed[it.0]) {
        match item.role {
            Role::Story(story) => stories.push((index, story)),
            Role::Source => games.push(Playable { own: vec![index], copies: Vec::new() }),
            _ => {}
        }
    }
    // A Blorb says more than a bare story, a script takes longer to read, and a short copy is cut off.
    stories.sort_by_key(|&(at, it)| (!it.is_blorb, it.is_script, u64::MAX - items[at].size));
    let (mut by_header, mut by_path) = (HashMap::new(), HashMap::new());
    for (index, Story { header, is_script, .. }) in stories {
        let path = items[index].path.to_lowercase();
        let original = || {
            let name = file_name(&path).strip_suffix(".js").filter(|_| is_script)?;
            folders_of(&path).take(2).find_map(|it| by_path.get(&format!("{it}{name}")))
        };
        let game = *header.map_or_else(original, |it| by_header.get(&it)).unwrap_or(&games.len());
        match games.get_mut(game) {
            Some(known) => known.copies.push(index),
            None => games.push(Playable { own: vec![index], copies: Vec::new() }),
        }
        by_header.extend(header.map(|it| (it, game)));
        by_path.insert(path, game);
    }
    games.sort_by_key(|it| it.own[0]);
    games
}

impl Playable {
    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.own.iter().chain(&self.copies).copied()
    }

    /// The folders in which Inform's web releases of it have their interpreter.
    pub fn interpreters<'a>(&self, items: &'a [Item]) -> impl Iterator<Item = &'a str> {
        let scripts = self.all().map(|it| &items[it]);
        let scripts = scripts.filter(|it| matches!(it.role, Role::Story(it) if it.is_script));
        scripts
            .map(|it| folder_of(&it.path))
            .filter(|it| it.to_lowercase().ends_with("interpreter/"))
    }
}

fn dat_folders(items: &[Item]) -> Vec<Playable> {
    let name = |it: &Item| if it.role == Role::Clutter { String::new() } else { it.path.clone() };
    let files: Vec<_> = items.iter().map(|it| File { name: name(it), bytes: Vec::new() }).collect();
    let places: HashMap<_, _> = files.iter().map(ptr::from_ref).zip(0..).collect();
    let playable = |folder: Folder| Playable {
        own: folder.files().map(|it| places[&ptr::from_ref(it)]).collect(),
        copies: Vec::new(),
    };
    let folders = adventure::folders(&files).into_iter();
    folders.filter(Folder::is_plainly_an_adventure).map(playable).collect()
}
