//! What an illustration may ask about an adventure. The names are in `docs/embedding.md`.

use protocol::command::simplified;

use super::RoomMachine;
use super::labels::{ResultLabel, RoomLabels};
use super::source::Kind;

impl assist::Dictionary for RoomMachine {}

impl assist::Facts for RoomMachine {
    fn results(&self) -> Vec<(String, u16, String)> {
        let labels = &self.adventure.labels;
        let result = |ResultLabel { counter, label }: &ResultLabel| {
            let name = labels.symbols.name_of(Kind::Counter, *counter).unwrap_or(label);
            (label.clone(), self.world.counters[usize::from(*counter)], name.into())
        };
        labels.results.iter().map(result).collect()
    }

    /// `None` if there is no such kind of fact, or no such object.
    fn holds(&self, kind: &str, subject: &str) -> Option<bool> {
        let Self { world, adventure, .. } = self;
        let symbols = &adventure.labels.symbols;
        let number = |text: &str| {
            let thing = |kind| symbols.thing(kind, text).map(|it| it.number.into());
            let named = match kind {
                "room" => symbols.room(text).map(|it| it + 1),
                "carrying" => thing(Kind::Object),
                "flag" => thing(Kind::Flag),
                _ => thing(Kind::Counter),
            };
            named.or(text.trim().parse::<u8>().ok().map(usize::from))
        };
        match (kind, subject.split_once('=')) {
            ("room", _) => {
                let is_titled = |room: &RoomLabels| simplified(&room.title) == subject;
                let rooms = &adventure.labels.rooms;
                let by_title = (rooms.iter().any(is_titled))
                    .then(|| rooms.get(world.room).is_some_and(is_titled));
                by_title.or_else(|| Some(number(subject)? == adventure.room_number(world.room)))
            }
            ("carrying", _) => {
                let mut names = adventure.labels.objects.iter();
                let named = names.position(|name| simplified(name) == subject).map(|it| it + 1);
                world.carried.get(named.or(number(subject))?).copied()
            }
            ("flag", _) => Some(world.flags[number(subject)?] != 0),
            ("counter", None) => Some(world.counters[number(subject)?] != 0),
            ("counter", Some((counter, value))) => {
                Some(world.counters[number(counter)?] == value.trim().parse::<u16>().ok()?)
            }
            _ => None,
        }
    }
}
