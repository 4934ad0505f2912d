//! What saves typing: buttons for common commands, suggested words, answers and keys.

mod keys;
mod shortcuts;
mod strip;
mod vocabulary;
mod words;

pub use crate::stems::knows;
pub use keys::Keys;
pub use shortcuts::{Shortcut, Shortcuts, shortcuts};
pub use strip::{Chip, Wanted};
pub use vocabulary::Vocabulary;
