//! The rooms of a source, and the ways between them, whatever their conditions.

use assist::map::Way;

use super::mistakes::Mistake;
use super::names::Names;
use super::syntax::{EVERYWHERE, Trigger};

pub struct Plan {
    pub titles: Vec<String>,
    /// Where each room starts.
    pub lines: Vec<u32>,
    pub ways: Vec<Way>,
}

impl Plan {
    pub(super) fn of(names: &Names) -> Result<Self, Mistake> {
        let (rooms, mut ways) = (&names.source.sections[EVERYWHERE + 1..], Vec::new());
        for (from, room) in rooms.iter().enumerate() {
            for rule in &room.rules {
                let (bearing, command) = match &rule.trigger {
                    Trigger::Direction(direction) => (Some((*direction).into()), String::new()),
                    Trigger::Label(label) | Trigger::Action(label, _) => (None, label.text.clone()),
                    _ => continue,
                };
                ways.extend(names.destination(rule)?.map(|it| Way {
                    from,
                    to: it - 1,
                    bearing,
                    command,
                }));
            }
        }
        let (titles, lines) = rooms.iter().map(|it| (it.title.clone(), it.name.place.line)).unzip();
        Ok(Self { titles, lines, ways })
    }
}
