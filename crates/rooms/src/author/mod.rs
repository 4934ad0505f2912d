//! What the editor tells an author about a source: its mistakes, its map, and whether it can be won.

mod search;
#[cfg(test)]
mod tests;

use assist::map::{Planner, RoomMap};
use formats::{Paths, picture};
use protocol::{File, Options, Seed};
use serde::Serialize;

use crate::RoomMachine;
use crate::adventure::Adventure;
use crate::limits::FILE_BYTES;
use crate::source::{self, Compiled, Mistake, Plan, say};
pub use crate::source::{identity_in, split_identity};
use search::Search;
pub use search::Verdict;

/// The most positions that are looked at. That takes some seconds.
const MAX_POSITIONS: usize = 100_000;

#[derive(Default, Serialize)]
pub struct Review {
    title: Option<String>,
    /// With any, it cannot be played.
    mistakes: Vec<Mistake>,
    warnings: Vec<Mistake>,
    /// The files that it uses.
    pictures: Vec<String>,
    /// What each `picture:` line says of its picture.
    descriptions: Vec<String>,
    /// Each one's name, by which a reader's place is kept, and its title.
    rooms: Vec<(String, String)>,
    classroom: bool,
}

#[derive(Default)]
pub struct Checker {
    /// `plan` and `search` belong to the last source that had no mistake.
    plan: Option<Plan>,
    search: Option<Search>,
    planner: Planner,
}

impl Checker {
    /// `beside` are the other files. The start of each will do.
    pub fn check(&mut self, source: &File, beside: &[File], options: &Options) -> Review {
        let refuse = |mistakes| Review { mistakes, ..Review::default() };
        if source.bytes.len() > FILE_BYTES {
            return refuse(source::too_long().into());
        }
        let text = (options.compose)(&String::from_utf8_lossy(&source.bytes));
        let Compiled { files, labels, warnings, pictures, plan, ceilings, .. } =
            match source::compile(&text) {
                Ok(compiled) => compiled,
                Err(mistakes) => return refuse(mistakes),
            };
        let names = labels.symbols.rooms.iter().map(|it| it.0.clone());
        let mut review = Review {
            title: labels.title.clone(),
            warnings,
            descriptions: labels.pictures.iter().map(|it| it.description.clone()).collect(),
            rooms: names.zip(plan.titles.iter().cloned()).collect(),
            classroom: labels.classroom,
            ..Review::default()
        };
        let paths = Paths::new(beside, options.compose);
        for name in pictures {
            let file = paths.find_loose(&source.name, &name.text).map(|it| &beside[it]);
            match file.filter(|it| picture::media_type(&it.bytes).is_some()) {
                Some(file) => review.pictures.push(file.name.clone()),
                None => review.mistakes.push(name.mistake(say!(
                    "is not among this adventure’s pictures. Add it, or correct its name"
                ))),
            }
        }
        let adventure = Adventure::new(files.each_ref().map(Vec::as_slice), labels).ok();
        let machine = adventure.map(|it| RoomMachine::new(it, Seed::Own(0), Vec::new()));
        (self.plan, self.search) =
            (Some(plan), machine.map(|it| Search::new(it, ceilings, MAX_POSITIONS)));
        review
    }

    /// With the line that each room starts on. `None` while there is more to do.
    pub fn map(&mut self) -> Option<(RoomMap, Vec<u32>)> {
        let Some(plan) = &self.plan else { return Some(Default::default()) };
        let (map, order) = self.planner.draw(&plan.titles, &plan.ways)?;
        Some((map, order.into_iter().map(|it| plan.lines[it]).collect()))
    }

    /// Does a little of the search. `None` while there is more to do.
    pub fn verdict(&mut self) -> Option<Verdict> {
        self.search.as_mut().map_or(Some(Verdict::default()), Search::go_on)
    }
}
