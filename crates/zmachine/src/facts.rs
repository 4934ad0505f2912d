//! What an illustration may ask about a story. The names are in `docs/embedding.md`.

use super::ZMachine;
use super::objects::{ObjectId, Relative};

/// What the libraries call the player's own object.
const PLAYERS: [&str; 7] =
    ["yourself", "(self object)", "you", "cretin", "adventurer", "player", "protagonist"];
/// A broken tree may have a loop.
const DEEPEST: usize = 16;

impl assist::Facts for ZMachine {
    fn holds(&self, kind: &str, subject: &str) -> Option<bool> {
        let (first, second) = subject.split_once([':', '=']).unwrap_or((subject, ""));
        match kind {
            "carrying" => self.is_inside(subject, &PLAYERS),
            "in" => self.is_inside(first, &[second]),
            "attribute" => {
                let attribute = second.trim().parse().ok()?;
                let has = |&it| self.objects.has_attribute(&self.memory, it, attribute) == Ok(true);
                Some(self.objects_called(&[first])?.iter().any(has))
            }
            "global" => {
                // The listing calls the eleventh `g0a`.
                let (digits, radix) =
                    first.trim().strip_prefix('g').map_or((first.trim(), 10), |it| (it, 16));
                let index = u8::from_str_radix(digits, radix).ok().filter(|&it| it < 240)?;
                let value = self.memory.word(self.memory.global(index));
                let is_equal = || Some(value == second.trim().parse::<i32>().ok()? as u16);
                if second.is_empty() { Some(value != 0) } else { is_equal() }
            }
            _ => None,
        }
    }
}

impl ZMachine {
    fn is_inside(&self, inner: &str, outers: &[&str]) -> Option<bool> {
        let outers = self.objects_called(outers)?;
        let parent =
            |&it: &ObjectId| self.objects.relative(&self.memory, it, Relative::Parent).ok();
        let is_inside = |object| {
            let holders = std::iter::successors(Some(object), parent);
            holders.skip(1).take(DEEPEST).any(|it| outers.contains(&it))
        };
        Some(self.objects_called(&[inner])?.into_iter().any(is_inside))
    }

    /// Each name is in lower case, or is an object's number.
    fn objects_called(&self, names: &[&str]) -> Option<Vec<ObjectId>> {
        let is_called = |&object: &ObjectId| {
            let own = self.name_of(object).to_lowercase();
            let mut names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
            names.any(|name| name == own || name.parse() == Ok(object.0))
        };
        let found: Vec<_> = (1..=self.objects.count()).map(ObjectId).filter(is_called).collect();
        (!found.is_empty()).then_some(found)
    }
}
