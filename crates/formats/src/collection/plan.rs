//! Decides which files of a download are to be read for each game, and what to say of the rest.

use std::collections::{BTreeMap, HashSet};

use super::copies::{self, Playable};
use super::folder_of;
use super::owners::{Owner, Owners};
use super::sniff::{Item, Role, Story};
use super::unplayed::{self, Unplayed, is_front_page};
use crate::limits::{Allowance, MAX_BYTES};
use crate::names::has_extension;

/// Each number is a place among the items.
#[derive(Default)]
pub struct Plan {
    pub games: Vec<Game>,
    /// The files that go with no entry.
    pub strays: Vec<usize>,
    /// The entries that we do not play, by their names.
    pub unplayed: Vec<Line>,
    pub passed: Vec<Line>,
}

/// Together, its files are within the limits.
#[derive(Default)]
pub struct Game {
    /// The files that its machine is given. The game's own is first.
    pub parts: Vec<usize>,
    /// The game's documents and data files.
    pub extras: Vec<usize>,
}

/// A line of the report.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub name: String,
    pub reason: Reason,
    /// How many files the line is about.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    WebGame,
    System(&'static str),
    TooLarge,
    /// Files of the named game that would take it past the limit.
    LeftOut,
    SavedPosition,
    Archive,
    Stray,
    /// Files in the named folder that go with no game.
    Strays,
    Unusable,
    /// Files of the named game that cannot be shown.
    UnusableExtras,
}

pub fn plan(items: &[Item]) -> Plan {
    let playable = copies::find(items);
    let places =
        playable.iter().enumerate().flat_map(|(game, it)| it.all().map(move |it| (it, game)));
    let places: BTreeMap<_, _> = places.collect();
    let paths: Vec<_> = places.keys().map(|&it| &*items[it].path).collect();
    let unplayed = unplayed::find(items, &paths);
    let games = places.iter().map(|(&it, &game)| (&*items[it].path, Owner::Game(game)));
    let owners = Owners::new(games.chain(unplayed.iter().map(|it| (it.place, Owner::Unplayed))));
    let told: HashSet<_> = unplayed.iter().map(|it| it.place).collect();

    let mut plan =
        Plan { unplayed: unplayed.iter().filter_map(line_for).collect(), ..Plan::default() };
    let mut owned = vec![Vec::new(); playable.len()];
    for (index, item) in items.iter().enumerate() {
        let is_silent = matches!(item.role, Role::Clutter | Role::Zip | Role::Unread);
        if is_silent || places.contains_key(&index) || told.contains(&*item.path) {
            continue;
        }
        match (owners.of(&item.path), item.role) {
            (Some(Owner::Unplayed), _) => {}
            (_, Role::SavedPosition) => plan.pass(&item.path, Reason::SavedPosition, 1),
            (_, Role::Archive) => plan.pass(&item.path, Reason::Archive, 1),
            (Some(Owner::Game(game)), _) => owned[game].push(index),
            (None, _) => plan.strays.push(index),
        }
    }
    for (game, owned) in playable.iter().zip(owned) {
        plan.add_game(items, game, owned);
    }
    plan.pass_strays(items, &owners);
    plan.unplayed.sort_by_cached_key(|it| it.name.to_lowercase());
    plan
}

fn line_for(&Unplayed { place, role }: &Unplayed) -> Option<Line> {
    let reason = match role {
        Role::Foreign(system) => Reason::System(system),
        Role::Page { .. } => Reason::WebGame,
        _ => return None,
    };
    Some(Line { name: place.trim_end_matches('/').to_owned(), reason, count: 1 })
}

impl Plan {
    fn pass(&mut self, path: &str, reason: Reason, count: usize) {
        self.passed.push(Line { name: path.trim_end_matches('/').to_owned(), reason, count });
    }

    fn pass_file(&mut self, item: &Item, reason: Reason) {
        self.pass(&item.path, if item.size > MAX_BYTES { Reason::TooLarge } else { reason }, 1);
    }

    fn add_game(&mut self, items: &[Item], playable: &Playable, mut owned: Vec<usize>) {
        let name = &items[playable.own[0]].path;
        let mut allowance = Allowance::default();
        if playable.own.iter().any(|&it| allowance.admit(items[it].size).is_err()) {
            return self.pass(name, Reason::TooLarge, 1);
        }
        // The website around a story is of no use without its scripts.
        let interpreters: Vec<_> = playable.interpreters(items).collect();
        let is_website = |it: &Item| {
            matches!(it.role, Role::Code | Role::ResourceMap)
                || interpreters.iter().any(|folder| it.path.starts_with(folder))
                || is_front_page(it)
                    && (it.role == Role::Page { has_script: true }
                        || interpreters
                            .iter()
                            .any(|folder| folder.starts_with(folder_of(&it.path))))
        };
        // The map itself is not read here, so any picture or sound may be in it.
        let has_map = owned.iter().any(|&it| items[it].role == Role::ResourceMap)
            && matches!(items[playable.own[0]].role, Role::Story(Story { is_blorb: false, .. }));
        let is_mapped = |it: &Item| {
            has_map
                && (matches!(it.role, Role::ResourceMap | Role::Image)
                    || has_extension(&it.path, "ogg oga aif aiff mp3"))
        };
        owned.retain(|&it| is_mapped(&items[it]) || !is_website(&items[it]));
        let has_picture = owned.iter().any(|&it| items[it].role == Role::Picture);
        let uses_images = has_picture || !matches!(items[playable.own[0]].role, Role::Story(_));
        let is_part = |it: &Item| match it.role {
            _ if is_mapped(it) => true,
            Role::Resources | Role::Picture => true,
            Role::Image => uses_images,
            _ => has_picture && has_extension(&it.path, "json"),
        };
        // What the game needs is let in first, and then as many of its documents as fit.
        owned.sort_by_key(|&it| {
            (!is_part(&items[it]), items[it].role != Role::Data, items[it].size)
        });
        let mut game = Game { parts: playable.own.clone(), extras: Vec::new() };
        let (mut unusable, mut left_out) = (Vec::new(), 0);
        for index in owned {
            let (item, mut with_it) = (&items[index], allowance.clone());
            if item.role == Role::Unknown && !is_part(item) {
                unusable.push(item);
            } else if with_it.admit(item.size).is_err() {
                left_out += 1;
            } else {
                allowance = with_it;
                if is_part(item) { &mut game.parts } else { &mut game.extras }.push(index);
            }
        }
        game.extras.sort_unstable();
        self.games.push(game);
        match unusable[..] {
            [] => {}
            [only] => self.pass_file(only, Reason::Unusable),
            _ => self.pass(name, Reason::UnusableExtras, unusable.len()),
        }
        if left_out > 0 {
            self.pass(name, Reason::LeftOut, left_out);
        }
    }

    /// A folder with no game that we know gets one line, however many files it has.
    fn pass_strays(&mut self, items: &[Item], owners: &Owners) {
        const MOST_NAMED: usize = 5;
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for item in self.strays.iter().map(|&it| &items[it]).filter(|it| it.role != Role::Data) {
            folders.entry(owners.empty_folder_of(&item.path)).or_default().push(item);
        }
        for (folder, files) in folders {
            let is_beside_games = owners.has_entry_in(folder);
            let most = if is_beside_games { MOST_NAMED } else { 1 };
            if files.len() > most && !folder.is_empty() {
                self.pass(folder, Reason::Strays, files.len());
                continue;
            }
            for item in files {
                let can_be_shown =
                    matches!(item.role, Role::Document | Role::Image | Role::Page { .. });
                self.pass_file(item, if can_be_shown { Reason::Stray } else { Reason::Unusable });
            }
        }
    }
}
