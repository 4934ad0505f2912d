//! What helps a reader: the map, typing aids, menus and narration. A machine may implement the traits here.
//! With their default methods it plays, and goes without that aid.

mod aids;
pub mod banner;
mod bearing;
pub mod map;
pub mod menu;
pub mod narration;
mod phrasebook;
pub mod status;
mod stems;
pub mod typing;
pub mod world;

use protocol::{Direction, Part};

pub use aids::Aids;

/// Tells the map where the player is.
pub trait Locator {
    /// What the parts of a snapshot say about where the player is.
    fn locate(&self, _parts: &[Part]) -> Option<Location> {
        None
    }
}

/// Where the player may be.
#[derive(Clone, Debug, Default)]
pub struct Location {
    /// One of these is the room's number, and always the same one. 0 is no room.
    pub candidates: Vec<u16>,
    /// The first so many are likelier than the rest.
    pub likely: usize,
    /// The choices that lead out of it, by id.
    pub exits: Vec<(u32, Direction)>,
    /// At any other request the screen may be a menu or a title.
    pub awaits_command: bool,
}

/// Tells the typing aids which words a game knows.
pub trait Dictionary {
    /// Whether a word, in lower case, is in the game's dictionary.
    fn knows(&self, _word: &str) -> bool {
        false
    }

    /// The names of the things that the player holds, if those can be told.
    fn carried(&self) -> Option<Vec<String>> {
        None
    }
}

/// Facts about the game's state, for an illustration that follows the game.
pub trait Facts {
    /// What a reader is shown at the end: each figure's label, its value, and a name for it that
    /// outlasts a correction of the label.
    fn results(&self) -> Vec<(String, u16, String)> {
        Vec::new()
    }

    /// Whether something is so now. Both arguments are [simplified](protocol::command::simplified). `None` if there is no such
    /// kind of fact, or no such subject.
    fn holds(&self, _kind: &str, _subject: &str) -> Option<bool> {
        None
    }
}

/// In tests, a dictionary is its words with spaces between.
#[cfg(test)]
impl Dictionary for &str {
    fn knows(&self, word: &str) -> bool {
        self.split_whitespace().any(|it| it == word)
    }
}
