//! A game with its history. It takes `step` and `input` as a game does, and notes a *moment* each
//! time that a move has been answered: the inputs, the text, and a snapshot.
//!
//! Going to a moment uses its snapshot alone, so a history outlives a correction to a machine.
//! The inputs are for [`links`], which must be short.

mod delta;
mod links;
mod log;
pub mod map;
pub mod outline;
mod phrasebook;
mod scene;
#[cfg(test)]
mod tests;
mod travel;
mod tree;
mod turn;

use std::collections::VecDeque;
use std::mem::take;

pub use log::{Id, Time};

use crate::game::{self, Game};
use protocol::{
    Error, ErrorCode, Info, Input, Inspection, Media, Rewindable, Seed, Start, Step, Update, Wait,
    Watch,
};
use protocol::stored::{self, Part};
use log::{Cause, Heading, Record};
use scene::Scene;
use tree::{Index, Tree};
use turn::Turn;

/// One snapshot in so many is whole, which bounds the work of going to any moment.
const LONGEST_CHAIN: u32 = 100;

pub struct Playthrough {
    machine: Box<dyn Rewindable>,
    info: Info,
    key: String,
    clock: fn() -> Time,
    tree: Tree,
    /// How much of the log the host has been given to keep.
    saved: usize,
    /// The last moment, and the end of the line that redoing follows. `None` before the first.
    here: Option<(Index, Index)>,
    /// The last moment's snapshot: the scene, then the machine's parts.
    snapshot: Vec<Part>,
    scene: Scene,
    turn: Turn,
    /// That of the last step, or `Busy` once it has been answered.
    wait: Wait,
    /// The real screen's columns and rows.
    size: (u32, u32),
    /// What has come while the machine was busy. A replay could not put it in the same place.
    postponed: Vec<Input>,
    /// For the next step.
    recap: Vec<Update>,
    /// What is left of a link.
    script: VecDeque<Cause>,
    survey: map::Survey,
    pub watch: Watch,
}

impl Playthrough {
    /// `game` has just been loaded. A picture is refused.
    pub fn new(game: Game, clock: fn() -> Time) -> Result<Self, Error> {
        let (machine, start) = (game.machine.into_rewindable(), game.start);
        let machine =
            machine.ok_or_else(|| Error::new(ErrorCode::BadArgument, "A picture has no turns."))?;
        let mut playthrough = Self {
            key: format!("{}-{:08x}", game.info.id, machine.fingerprint()),
            machine,
            info: game.info,
            clock,
            tree: Tree::default(),
            saved: 0,
            here: None,
            snapshot: Vec::new(),
            scene: Scene::default(),
            turn: Turn::default(),
            wait: Wait::Busy,
            size: (start.columns, start.rows),
            postponed: Vec::new(),
            recap: Vec::new(),
            script: VecDeque::new(),
            survey: map::Survey::default(),
            watch: game.watch,
        };
        playthrough.note_start(start);
        Ok(playthrough)
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// What its history is kept under.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn resource(&self, name: &str) -> Option<Media> {
        self.machine.resource(name)
    }

    pub fn inspect(&self, around: Option<u32>) -> Inspection {
        self.machine.inspect(around)
    }

    /// As [`Game::step`]. After going to a moment, it starts with all that a blank screen needs.
    pub fn step(&mut self, budget: Option<u32>) -> Result<Step, Error> {
        let here = self.here;
        let Step { updates, wait } = self.advance(budget)?;
        if self.here != here {
            self.note_place();
        }
        let mut step = Step { updates: take(&mut self.recap), wait };
        step.updates.extend(updates);
        if self.wait != Wait::Busy {
            take(&mut self.postponed).into_iter().try_for_each(|input| self.input(input))?;
            step.wait = self.wait.clone();
        }
        Ok(step)
    }

    /// As [`Game::input`].
    pub fn input(&mut self, input: Input) -> Result<(), Error> {
        if let Input::Resize { columns, rows } = input {
            self.size = (columns, rows);
        }
        match input {
            Input::Resize { .. } | Input::SoundEnded { .. } if self.wait == Wait::Busy => {
                self.postponed.push(input);
                Ok(())
            }
            _ if self.wait == Wait::Busy => Err(input.does_not_fit(&Wait::Busy)),
            Input::Resize { .. } if self.size == self.scene.size => Ok(()),
            Input::Tick => self.give(Cause::Ticks(1)),
            input => self.give(Cause::Input(input)),
        }
    }

    /// Goes to a saved position as a move, whatever the game is waiting for.
    pub fn restore(&mut self, file: Vec<u8>) -> Result<(), Error> {
        match self.wait {
            Wait::Busy => Err(Input::File { bytes: file }.does_not_fit(&Wait::Busy)),
            _ => self.give(Cause::Position(file)),
        }
    }

    /// Starts a new line. All the others stay.
    pub fn start_over(&mut self, seed: Seed) {
        let (columns, rows) = self.size;
        self.restart(Start { seed, columns, rows });
    }

    /// Takes in a log that has been kept. Says whether it was all readable.
    pub fn read(&mut self, log: &[u8]) -> bool {
        let is_whole = self.tree.read(log);
        self.saved = self.tree.log().len();
        is_whole
    }

    pub fn log(&self) -> &[u8] {
        self.tree.log()
    }

    /// What has been added to the log since the last call. A game that was only looked at has none.
    pub fn take_unsaved(&mut self) -> &[u8] {
        let from = self.saved;
        if self.tree.moments.len() > self.tree.branches.len() {
            self.saved = self.tree.log().len();
        }
        &self.tree.log()[from..self.saved]
    }

    fn restart(&mut self, start: Start) {
        self.machine.start_over(start);
        self.leave();
        self.here = None;
        self.note_start(start);
    }

    fn note_start(&mut self, start: Start) {
        self.scene = Scene { size: (start.columns, start.rows), updates: Vec::new() };
        self.turn.add(Cause::Start(start), &Wait::Busy);
    }

    /// Drops whatever has happened since the last moment.
    fn leave(&mut self) {
        (self.turn, self.postponed, self.recap, self.script) = Default::default();
        (self.wait, self.watch.is_held) = (Wait::Busy, false);
    }

    /// A `Ticks` must be of one.
    fn give(&mut self, cause: Cause) -> Result<(), Error> {
        match &cause {
            Cause::Start(_) => return Err(travel::damaged("That link")),
            Cause::Input(input) => self.machine.input(input.clone())?,
            Cause::Ticks(_) => self.machine.input(Input::Tick)?,
            Cause::Position(file) => self.machine.restore(file)?,
        }
        let wait = match cause {
            Cause::Input(Input::Resize { columns, rows }) => {
                self.scene.size = (columns, rows);
                self.wait.clone()
            }
            Cause::Input(Input::SoundEnded { id }) => {
                self.scene.end_sound(id);
                // Only a read can be interrupted.
                let is_read = matches!(self.wait, Wait::Line { .. } | Wait::Key { .. });
                if is_read { Wait::Busy } else { self.wait.clone() }
            }
            _ => Wait::Busy,
        };
        self.turn.add(cause, &std::mem::replace(&mut self.wait, wait));
        Ok(())
    }

    fn advance(&mut self, budget: Option<u32>) -> Result<Step, Error> {
        let step = self.watch.step(&mut *self.machine, game::budget_or_default(budget))?;
        for update in &step.updates {
            self.scene.take_in(update);
            self.turn.show(update);
        }
        self.wait = step.wait.clone();
        if self.turn.ends_at(&step.wait) {
            self.note_moment();
        }
        Ok(step)
    }

    fn note_moment(&mut self) {
        let turn = take(&mut self.turn);
        let parent = self.here.map(|(index, _)| &self.tree.moments[index]);
        let parent_id = parent.map(|it| it.heading.id);
        let id = log::id_after(parent_id, turn.causes());
        // The same moves again lead along the branch that they made before.
        if let Some(index) = self.tree.find(id) {
            self.snapshot = self.snapshot_after(&self.snapshot, index).unwrap_or_default();
            self.here = Some((index, self.tip_for(index)));
            return;
        }
        let heading = Heading {
            id,
            parent: parent_id,
            moves: parent.map_or(0, |it| it.heading.moves).saturating_add(turn.has_move().into()),
            time: (self.clock)(),
            is_whole: self.snapshot.is_empty()
                || parent.is_none_or(|it| it.depth + 1 >= LONGEST_CHAIN),
        };
        let mut snapshot = vec![stored::part(&self.scene)];
        snapshot.extend(self.machine.freeze());
        let pieces = match heading.is_whole {
            true => delta::between(&[self.machine.original()], &snapshot),
            false => delta::between(&self.snapshot, &snapshot),
        };
        self.tree.write(&(Record::Moment(heading), turn.into_account(self.scene.place()), pieces));
        self.snapshot = snapshot;
        self.here = self.tree.find(id).map(|index| (index, index));
    }

    /// Makes this the moment that the game comes back to.
    fn note_place(&mut self) {
        let Some((moment, tip)) = self.here else { return };
        let [moment, tip] = [moment, tip].map(|index| self.tree.moments[index].heading.id);
        // The clock may have been put back.
        self.tree.write(&Record::Here { moment, tip, time: (self.clock)().max(self.tree.time) });
    }
}
