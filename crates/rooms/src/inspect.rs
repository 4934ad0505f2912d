//! The machine's insides, for an author.

use super::listing::{listing, rows};
use super::source::Kind;
use super::{Phase, RoomMachine};
use protocol::{Error, Inspect, Inspection};

impl Inspect for RoomMachine {
    fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        listing(&self.adventure, at)
    }

    fn next_instruction(&self) -> Option<u32> {
        let Phase::Running(pass) = &self.phase else { return None };
        pass.position(&self.adventure)
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        let Self { adventure, world, actions_run, .. } = self;
        let pass = match &self.phase {
            Phase::Running(pass) | Phase::Faulted(_, Some(pass)) => Some(pass.clone()),
            Phase::Choosing(_, Some(pass)) => Some(pass.at_wait()),
            _ => None,
        };
        let at = pass.as_ref().and_then(|pass| pass.position(adventure));
        let rows = rows(adventure);
        let mut matched = Vec::new();
        let (mut heading, mut line) = ("", "");
        for row in &rows {
            match row.at {
                Some(it) if actions_run.contains(&it) => matched.push(format!(
                    "{heading}, {line}: {}",
                    row.text.split_whitespace().collect::<Vec<_>>().join(" ")
                )),
                Some(_) => {}
                None if row.text.starts_with(' ') => line = row.text.trim(),
                None => heading = &row.text,
            }
        }
        // With no source to name the things, only those in use are listed.
        let describe = |kind: Kind, number: u8, value: u16| match (
            kind.keyword(),
            adventure.labels.symbols.name_of(kind, number),
        ) {
            (kind, Some(name)) => Some(format!("{kind} {name} ({number}) = {value}")),
            (kind, None) => (value != 0).then(|| format!("{kind} {number} = {value}")),
        };
        let flag = |it: u8| describe(Kind::Flag, it, world.flags[usize::from(it)].into());
        let counter = |it: u8| describe(Kind::Counter, it, world.counters[usize::from(it)]);
        let places = pass.map(|pass| pass.places(adventure)).unwrap_or_default();
        Inspection::new(at, around.or(at).or(actions_run.first().copied()), rows)
            .with("matched", &mut matched.into_iter())
            .with("stack", &mut places.into_iter())
            .with(
                "variables",
                &mut (0..=u8::MAX).filter_map(flag).chain((0..=u8::MAX).filter_map(counter)),
            )
            .with(
                "carried",
                &mut world.inventory().map(|it| format!("{it} “{}”", adventure.object_name(it))),
            )
    }
}
