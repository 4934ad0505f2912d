//! What can be read from a story's tree of objects, whichever machine it is for. Objects are
//! numbered from 1, and 0 is none.

use std::iter::successors;

/// What the libraries call the player's own object.
const PLAYERS: [&str; 8] = [
    "yourself",
    "(self object)",
    "(selfobj)",
    "you",
    "cretin",
    "adventurer",
    "player",
    "protagonist",
];
/// No player is inside more things than this, and a broken tree may have a loop.
const DEEPEST_PLAYER: usize = 8;
const DEEPEST: usize = 16;

#[derive(Clone, Copy)]
pub enum Relative {
    Parent,
    Sibling,
    Child,
}

pub trait World {
    fn object_count(&self) -> u16;

    fn relative(&self, object: u16, which: Relative) -> u16;

    fn name(&self, object: u16) -> String;

    /// The attributes that are set on the object.
    fn attributes(&self, object: u16) -> Vec<u16>;

    /// Whether a global variable has this value. `None` if there is no such variable.
    fn global_is(&self, index: u16, value: i32) -> Option<bool>;
}

/// Computes [`Location::candidates`](crate::Location) from the object that each global variable
/// holds. First each global gives its object if another global's object is in it, as the player is
/// in a room. Then, for stories with no such player, each gives its object anyway.
pub fn room_candidates(globals: &[u16], count: u16, parent: &dyn Fn(u16) -> u16) -> Vec<u16> {
    let mut is_holder = vec![false; usize::from(count) + 1];
    for &object in globals {
        for holder in holders(object, parent).take(DEEPEST_PLAYER) {
            is_holder.get_mut(usize::from(holder)).into_iter().for_each(|it| *it = true);
        }
    }
    let holder = |object: u16| is_holder.get(usize::from(object));
    let likely = globals.iter().map(|&it| if holder(it) == Some(&true) { it } else { 0 });
    likely.chain(globals.iter().map(|&it| holder(it).map_or(0, |_| it))).collect()
}

fn holders(object: u16, parent: &dyn Fn(u16) -> u16) -> impl Iterator<Item = u16> {
    successors(Some(object), move |&it| Some(parent(it)).filter(|&it| it != 0)).skip(1)
}

/// Implements [`Facts::holds`](crate::Facts). The names are in `docs/embedding.md`.
pub fn holds(world: &dyn World, kind: &str, subject: &str) -> Option<bool> {
    let (first, second) = subject.split_once([':', '=']).unwrap_or((subject, ""));
    match kind {
        "carrying" => is_inside(world, subject, &PLAYERS),
        "in" => is_inside(world, first, &[second]),
        "attribute" => {
            let attribute = second.trim().parse().ok()?;
            let has = |&it| world.attributes(it).contains(&attribute);
            Some(objects_called(world, &[first])?.iter().any(has))
        }
        "global" => {
            // The listing calls the eleventh `g0a`.
            let (digits, radix) =
                first.trim().strip_prefix('g').map_or((first.trim(), 10), |it| (it, 16));
            let index = u16::from_str_radix(digits, radix).ok()?;
            match second {
                "" => world.global_is(index, 0).map(|is_zero| !is_zero),
                _ => world.global_is(index, second.trim().parse().ok()?),
            }
        }
        _ => None,
    }
}

/// Implements [`Dictionary::carried`](crate::Dictionary). A story may have several objects that are
/// called as the player is, and holds things in only one.
pub fn carried(world: &dyn World) -> Option<Vec<String>> {
    const MOST: usize = 100;
    let players = objects_called(world, &PLAYERS)?;
    let held = |player| {
        successors(Some(world.relative(player, Relative::Child)), |&it| {
            Some(world.relative(it, Relative::Sibling))
        })
        .take_while(|&it| it != 0)
    };
    Some(players.into_iter().flat_map(held).take(MOST).map(|it| world.name(it)).collect())
}

fn is_inside(world: &dyn World, inner: &str, outers: &[&str]) -> Option<bool> {
    let outers = objects_called(world, outers)?;
    let parent = |it| world.relative(it, Relative::Parent);
    let is_inside = |object| holders(object, &parent).take(DEEPEST).any(|it| outers.contains(&it));
    Some(objects_called(world, &[inner])?.into_iter().any(is_inside))
}

/// Each name is in lower case, or is an object's number.
fn objects_called(world: &dyn World, names: &[&str]) -> Option<Vec<u16>> {
    let is_called = |&object: &u16| {
        let own = protocol::command::simplified(&world.name(object));
        let mut names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        names.any(|name| name == own || name.parse() == Ok(object))
    };
    let found: Vec<_> = (1..=world.object_count()).filter(is_called).collect();
    (!found.is_empty()).then_some(found)
}

/// The inspector's rows: each object once, even if the tree is broken.
pub fn outline(world: &dyn World) -> Vec<String> {
    let count = world.object_count();
    let roots = (1..=count).rev().filter(|&it| world.relative(it, Relative::Parent) == 0);
    let mut pending: Vec<(u16, usize)> = roots.map(|it| (it, 0)).collect();
    let (mut rows, mut is_new) = (Vec::new(), vec![true; usize::from(count)]);
    while let Some((object, depth)) = pending.pop() {
        if !is_new.get_mut(usize::from(object).wrapping_sub(1)).is_some_and(std::mem::take) {
            continue;
        }
        let (indent, name) = ("  ".repeat(depth.min(20)), world.name(object));
        rows.push(format!("{indent}{object} “{name:.80}” {:?}", world.attributes(object)));
        pending.extend((depth > 0).then(|| (world.relative(object, Relative::Sibling), depth)));
        pending.push((world.relative(object, Relative::Child), depth + 1));
    }
    rows
}
