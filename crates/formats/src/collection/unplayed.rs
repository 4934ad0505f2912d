//! Finds the entries that Triptych does not play, each with the folder that it fills.
//!
//! No file says where an entry begins. A web game may have pages in several folders, and a
//! competition has a page of its own above all its entries. So the folders are read from the top
//! down, and the largest that looks like one entry is taken.

use std::collections::{BTreeMap, BTreeSet};

use super::sniff::{Item, Role};
use super::{folder_of, folders_of};
use crate::names::{file_name, has_extension, stem};

/// A page this large is a whole game, as Twine's are.
const WHOLE_GAME: u64 = 100_000;
/// One entry may come in so many forms, such as a story, a web version and a download.
const MOST_FORMS: usize = 3;
/// A folder with so many games in it is a list of entries, whatever it is called.
const CROWD: usize = 5;

pub struct Unplayed<'a> {
    /// A folder with its last slash, or one file.
    pub place: &'a str,
    /// The role of the file that tells most about the entry.
    pub role: Role,
}

#[derive(Default)]
struct Folder<'a> {
    /// The files directly in it that are games we do not play.
    own: Vec<&'a Item>,
    /// The folders directly in it that have a game of any kind.
    children: BTreeSet<&'a str>,
    has_playable: bool,
}

struct Tree<'a>(BTreeMap<&'a str, Folder<'a>>);

/// `playable` has the path of each copy of each game that we do play.
pub fn find<'a>(items: &'a [Item], playable: &[&'a str]) -> Vec<Unplayed<'a>> {
    let mut tree = Tree(BTreeMap::from([("", Folder::default())]));
    for &path in playable {
        tree.add(path);
        folders_of(path).for_each(|it| tree.0.entry(it).or_default().has_playable = true);
    }
    let homes: BTreeSet<_> = playable.iter().map(|it| folder_of(it)).collect();
    let scripts = items.iter().filter(|it| has_extension(&it.path, "js mjs wasm"));
    // Scripts lie beside their page, or in a folder beside it.
    let scripted: BTreeSet<_> = scripts.flat_map(|it| folders_of(&it.path).take(2)).collect();
    let is_game = |it: &&Item| match it.role {
        Role::Foreign(_) | Role::Unread => true,
        Role::Page { has_script } => {
            let is_near_story = folders_of(&it.path).any(|it| homes.contains(it));
            let folder = folder_of(&it.path);
            has_script
                || scripted.contains(folder)
                    && !tree.0.get(folder).is_some_and(|it| it.has_playable)
                || !is_near_story && (is_front_page(it) || it.size > WHOLE_GAME)
        }
        _ => false,
    };
    for item in items.iter().filter(is_game).collect::<Vec<_>>() {
        tree.add(&item.path).own.push(item);
    }
    tree.entries()
}

/// Whether it is the page that a site opens at, or on which Inform's release plays its story.
pub fn is_front_page(item: &Item) -> bool {
    let is_named = |it: &&str| stem(&item.path).eq_ignore_ascii_case(it);
    matches!(item.role, Role::Page { .. }) && ["index", "play"].iter().any(is_named)
}

fn is_named_as_list(folder: &str) -> bool {
    let name = stem(file_name(folder.trim_end_matches('/')));
    ["games", "entries"].iter().any(|it| name.eq_ignore_ascii_case(it))
}

impl<'a> Tree<'a> {
    /// Adds the folders above a file, and gives the nearest.
    fn add(&mut self, path: &'a str) -> &mut Folder<'a> {
        for (child, parent) in folders_of(path).zip(folders_of(path).skip(1)) {
            self.0.entry(parent).or_default().children.insert(child);
        }
        self.0.entry(folder_of(path)).or_default()
    }

    fn entries(&self) -> Vec<Unplayed<'a>> {
        let (mut found, mut pending) = (Vec::new(), vec![("", false)]);
        while let Some((path, is_listed)) = pending.pop() {
            let folder = &self.0[path];
            if !path.is_empty() && !folder.has_playable && self.is_one_entry(path, is_listed) {
                found.push(Unplayed { place: path, role: self.role_of(path) });
                continue;
            }
            // A front page above other games is the competition's, or a story's own website.
            let is_above = folder.has_playable || folder.children.len() > 1;
            let alone = folder.own.iter().filter(|it| !(is_above && is_front_page(it)));
            found.extend(alone.map(|it| Unplayed { place: &it.path, role: it.role }));
            let is_list = is_named_as_list(path) || folder.children.len() >= CROWD;
            pending.extend(folder.children.iter().map(|&it| (it, is_list)));
        }
        found
    }

    /// `is_listed` says that the folder is in a list of entries.
    fn is_one_entry(&self, mut path: &'a str, is_listed: bool) -> bool {
        loop {
            let Folder { own, children, .. } = &self.0[path];
            let (pages, stories): (Vec<&Item>, Vec<_>) =
                own.iter().partition(|it| matches!(it.role, Role::Page { .. }));
            let has_front_page = pages.iter().any(|it| is_front_page(it));
            let sites = match pages.iter().filter(|it| it.size > WHOLE_GAME).count() {
                _ if has_front_page => 1,
                whole => whole.max(pages.len().min(1)),
            };
            let forms = stories.len() + sites + children.len();
            match children.first() {
                _ if is_named_as_list(path) => return false,
                Some(only) if forms == 1 => path = only,
                _ if is_listed => return has_front_page || forms <= MOST_FORMS,
                _ => {
                    let is_apart =
                        |it: &&str| is_named_as_list(it) || it.to_lowercase().ends_with(".zip/");
                    return forms == 1
                        || has_front_page && forms <= MOST_FORMS && !children.iter().any(is_apart);
                }
            }
        }
    }

    /// A story says more than the page that plays it.
    fn role_of(&self, path: &'a str) -> Role {
        let within = self.0.range(path..).take_while(|it| it.0.starts_with(path));
        let roles = within.flat_map(|it| &it.1.own).map(|it| it.role);
        let rank = |role: &Role| match role {
            Role::Foreign(_) => 0,
            Role::Page { .. } => 1,
            _ => 2,
        };
        roles.min_by_key(rank).unwrap_or(Role::Unread)
    }
}
