//! Steps a machine, and records a moment after each turn.

use std::mem::{replace, take};
use std::rc::Rc;

use protocol::{
    Debugger, Error, Info, Input, Output, Part, Seed, Start, State, Update, WindowId, WindowUpdate,
    command,
};

use crate::history::History;
use crate::import::Import;
use crate::log::Log;
use crate::replay::Replay;
use crate::schema::{self, Record};
use crate::screen::Screen;
use crate::snapshot::Snapshot;
use crate::tree::{Cursor, Index, child_id};
use crate::turn::{self, Event, OpenTurn, Turn};
use crate::{Playable, Time};

/// How far the machine has got since it was started or taken to a moment.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// No step has been taken, so the size to start with may still change.
    Unstarted(Seed),
    Playing,
    /// A step has failed.
    Faulted,
}

pub struct Playthrough {
    pub(crate) machine: Box<dyn Playable>,
    pub(crate) info: Info,
    pub(crate) clock: fn() -> Time,
    pub(crate) history: History,
    /// What a whole snapshot differs from: an empty screen, then the machine's original parts.
    pub(crate) original: Vec<Part>,
    /// The last moment, and the turn that led to it. `None` before the first.
    pub(crate) here: Option<(Cursor, Turn)>,
    /// The last snapshot that was written or gone to. The next is written as differences from it.
    pub(crate) snapshot: Option<Rc<Snapshot>>,
    pub(crate) screen: Screen,
    /// The place as the status line had it at the last moment, which may have cut it short.
    pub(crate) shown_place: String,
    pub(crate) turn: OpenTurn,
    /// The state of the last step, or `Busy` once it has been answered. A fault leaves this `Busy`,
    /// because the turn has not ended.
    pub(crate) state: State,
    progress: Progress,
    /// The first step, if the machine has taken it already to show its banner.
    opening: Option<Output>,
    /// The real screen's columns and rows.
    pub(crate) size: (u32, u32),
    /// What has come in the middle of a turn. A replay could not put it in the same place.
    pub(crate) postponed: Vec<Input>,
    /// What the next step starts with, after a jump to another moment.
    pub(crate) redraw: Vec<WindowUpdate>,
    /// The resume point has been set since the host last took what is unsaved.
    pub(crate) new_resume_point: Option<crate::transcript::Summary>,
    pub(crate) replay: Option<Replay>,
    /// The positions that the last replay saved, each with the digest of the one that it stands for.
    pub(crate) remade_saves: Vec<(Option<u64>, Vec<u8>)>,
    pub(crate) import: Option<Import>,
    pub debugger: Debugger,
}

impl Playthrough {
    /// `machine` has just been loaded with `start`.
    pub fn new(
        machine: Box<dyn Playable>,
        info: Info,
        start: Start,
        log: Log,
        clock: fn() -> Time,
    ) -> Self {
        let original = [Part::default()].into_iter().chain(machine.original()).collect();
        let mut playthrough = Self {
            machine,
            info,
            clock,
            history: History::new(log),
            original,
            here: None,
            snapshot: None,
            screen: Screen::default(),
            shown_place: String::new(),
            turn: OpenTurn::default(),
            state: State::Busy,
            progress: Progress::Playing,
            opening: None,
            size: (start.columns, start.rows),
            postponed: Vec::new(),
            redraw: Vec::new(),
            new_resume_point: None,
            replay: None,
            remade_saves: Vec::new(),
            import: None,
            debugger: Debugger::default(),
        };
        playthrough.begin(start);
        playthrough
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    /// As [`assist::banner::read`], if no step has been taken. A resize or a jump that follows
    /// wastes the opening, so a host does those first.
    pub fn read_banner(&mut self) {
        if let (Progress::Unstarted(seed), None) = (self.progress, &self.opening) {
            let start = Start { seed, columns: self.screen.size.0, rows: self.screen.size.1 };
            self.opening = assist::banner::read(&mut *self.machine, &mut self.info, start);
        }
    }

    /// Uses a banner that an earlier visit has read.
    pub fn set_banner(&mut self, title: String, author: Option<String>) {
        self.info.set_banner(title, author);
    }

    pub fn machine(&self) -> &(dyn Playable + 'static) {
        &*self.machine
    }

    /// The real screen's columns and rows.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// What the history is kept under. The key tells this build from all others.
    pub fn key(&self) -> String {
        self.info.key()
    }

    /// As [`protocol::Machine::step`]. After a jump, it starts with all that a blank screen needs.
    pub fn step(&mut self, budget: u32) -> Result<Output, Error> {
        let before = self.cursor();
        self.progress = Progress::Playing;
        let stepped = self.opening.take().map(Ok);
        let mut output =
            match stepped.unwrap_or_else(|| self.debugger.step(&mut *self.machine, budget)) {
                Ok(output) => self.absorb(output),
                Err(fault) if self.redraw.is_empty() => {
                    self.progress = Progress::Faulted;
                    return Err(fault);
                }
                Err(_) => Output::BUSY,
            };
        if self.cursor() != before {
            self.set_resume_point();
        }
        output.updates.splice(..0, take(&mut self.redraw));
        if self.awaits_player() {
            for input in take(&mut self.postponed) {
                // To be refused now is no fault of the game's, and must not cost its reply.
                self.input(None, input).ok();
            }
            output.state = self.state.clone();
        }
        Ok(output)
    }

    /// As [`protocol::Machine::input`]. A resize before the first step sets the size that the game
    /// starts with.
    pub fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        if let Input::Resize { columns, rows } = input {
            self.size = (columns, rows);
            self.postponed.retain(|it| !matches!(it, Input::Resize { .. }));
            if let (Progress::Unstarted(seed), None) = (self.progress, &self.replay) {
                if self.size != self.screen.size {
                    self.start_over(seed);
                }
                return Ok(());
            }
        }
        match input {
            Input::Resize { .. } | Input::SoundEnded { .. } if !self.awaits_player() => {
                self.postponed.push(input);
                Ok(())
            }
            _ if self.state == State::Busy => Err(input.does_not_fit(self.state())),
            Input::Resize { .. } if self.size == self.screen.size => Ok(()),
            Input::Tick => self.apply(Event::Ticks(1)),
            Input::Saved => self.apply(Event::Saved(None)),
            Input::Typing { .. } => {
                let state = self.state.clone();
                self.apply(Event::Input(window, input)).map(|()| self.state = state)
            }
            input => self.apply(Event::Input(window, input)),
        }
    }

    fn awaits_player(&self) -> bool {
        self.state.is_between_turns() && self.state != State::Ended
    }

    /// Answers a machine that asks for the time. `offset` is as in [`Input::Clock`].
    pub fn tell_time(&mut self, offset: i32) -> Result<(), Error> {
        self.apply(Event::Input(None, Input::Clock { time: (self.clock)() as i64, offset }))
    }

    /// What the game is waiting for. It is `Busy` before the first step, after an input and after
    /// a jump, and `Ended` once a step has failed.
    pub fn state(&self) -> &State {
        if self.progress == Progress::Faulted { &State::Ended } else { &self.state }
    }

    /// Whether the next step starts with all that a blank screen needs, as after a jump.
    pub fn will_redraw(&self) -> bool {
        !self.redraw.is_empty()
    }

    /// Whether the next step has anything to do.
    pub fn is_busy(&self) -> bool {
        *self.state() == State::Busy
    }

    /// The input that a typed line, a key's name or a choice's label stands for now.
    pub fn interpret(&self, text: &str) -> Option<(WindowId, Input)> {
        command::interpret(text, self.state.requests())
    }

    /// Goes to a saved position as a move, whatever the game is waiting for.
    pub fn load_save(&mut self, file: Vec<u8>) -> Result<(), Error> {
        if self.is_busy() {
            return Err(Input::File { bytes: file }.does_not_fit(&State::Busy));
        }
        if self.progress == Progress::Faulted {
            self.machine.check_save(&file)?;
            // A replay would stop at the move that faulted.
            self.turn.forget_inputs();
            self.progress = Progress::Playing;
        }
        self.apply(Event::LoadSave(file))
    }

    /// Starts a new line. All the others stay.
    pub fn start_over(&mut self, seed: Seed) {
        self.replay = None;
        self.restart(Start { seed, columns: self.size.0, rows: self.size.1 });
    }

    pub(crate) fn restart(&mut self, start: Start) {
        self.machine.restart(start);
        self.abandon_turn();
        (self.here, self.snapshot) = (None, None);
        self.begin(start);
    }

    fn begin(&mut self, start: Start) {
        self.screen = Screen::new((start.columns, start.rows));
        self.turn.add(Event::Start(start), &State::Busy);
        self.progress = Progress::Unstarted(start.seed);
    }

    /// Drops whatever has happened since the last moment.
    pub(crate) fn abandon_turn(&mut self) {
        (self.turn, self.postponed, self.redraw, self.screen.main, self.opening) =
            Default::default();
        (self.state, self.progress) = (State::Busy, Progress::Playing);
        self.debugger.forget_pause();
    }

    pub(crate) fn cursor(&self) -> Option<Cursor> {
        self.here.as_ref().map(|(cursor, _)| *cursor)
    }

    /// Does an event to the machine, and notes it. `Ticks` must be of one.
    pub(crate) fn apply(&mut self, mut event: Event) -> Result<(), Error> {
        event.give(&mut *self.machine, &self.state, &mut self.screen)?;
        self.turn.add(event, &replace(&mut self.state, State::Busy));
        Ok(())
    }

    /// Notes what a step has put out, and records a moment if that ends the turn.
    pub(crate) fn absorb(&mut self, mut output: Output) -> Output {
        self.screen.absorb(&output, self.machine.layout(), &mut self.turn);
        (self.state, self.progress) = (output.state.clone(), Progress::Playing);
        if self.turn.ends_at(&output.state) && self.record_moment().is_none() {
            let message = "The game’s state is too large to keep in its history.".into();
            let update = Update::Warning { message, line: None };
            output.updates.push(WindowUpdate { window: WindowId::NONE, update });
        }
        output
    }

    /// Where the player is at the end of a turn. A narrow status line cuts a name short, so the rest
    /// is taken from the room's heading, or from the last turn if the status line has not changed.
    fn place_after(&mut self, turn: &Turn) -> String {
        let shown = self.screen.place();
        let is_unchanged = replace(&mut self.shown_place, shown.clone()) == shown;
        let last = self.here.as_ref().filter(|_| is_unchanged).map(|it| it.1.place.clone());
        assist::status::heading_for(&shown, &turn.reply()).or(last).unwrap_or(shown)
    }

    /// `None` if the snapshot is past the limits. The turn then stays open.
    pub(crate) fn record_moment(&mut self) -> Option<()> {
        self.screen.forget_closed_windows(self.machine.layout());
        let cursor = self.cursor();
        let parent = cursor.map(|it| it.moment);
        let digest = turn::digest_of(&self.turn.events);
        // The same moves again lead along the branch that they made before.
        let known = self.history.tree.find_child(parent, digest);
        let is_wanted = known.is_none_or(|it| self.history.tree.is_lost(it));
        let snapshot = if is_wanted { Some(self.write_snapshot()?) } else { None };
        let has_move = self.turn.label.is_some();
        // A menu takes the status line's place.
        let count = self.screen.move_count().or_else(|| self.here.as_ref()?.1.count);
        let mut turn = take(&mut self.turn).close(count);
        turn.place = self.place_after(&turn);
        if let Some(snapshot) = snapshot {
            let record = match known {
                Some(index) => self.same_moment(index),
                None => self.new_moment(parent, digest, has_move),
            };
            let turn = self.history.write_turn(&turn);
            self.history.write(Record::Moment(schema::Moment { turn, snapshot, ..record }));
        }
        let tree = &self.history.tree;
        let moment = tree.find_child(parent, digest)?;
        self.here = Some((tree.cursor(moment, cursor.map(|it| it.tip)), turn));
        Some(())
    }

    fn new_moment(&mut self, parent: Option<Index>, digest: u64, has_move: bool) -> schema::Moment {
        let tree = &self.history.tree;
        let before = parent.map(|it| tree.moments[it].record);
        // What a replay adds to the reader's own line is a branch of its own.
        let starts_branch = self.replay.as_mut().is_some_and(Replay::take_first_new_moment);
        schema::Moment {
            id: child_id(before.map(|it| it.id), digest),
            parent: before.map(|it| it.id),
            digest,
            moves: before.map_or(0, |it| it.moves).saturating_add(has_move.into()),
            time: self.time_after(before.map(|it| it.time)),
            starts_branch,
            keeps_name: !starts_branch && parent.is_some_and(|it| tree.name(it).is_some()),
            turn: schema::Pointer::default(),
            snapshot: schema::Pointer::default(),
        }
    }

    /// A record that is to take the place of this moment's.
    pub(crate) fn same_moment(&self, index: Index) -> schema::Moment {
        let old = self.history.tree.moments[index].record;
        schema::Moment { time: self.time_after(Some(old.time)), ..old }
    }

    pub(crate) fn write_snapshot(&mut self) -> Option<schema::Pointer> {
        let parts = [self.screen.to_part()].into_iter().chain(self.machine.snapshot()).collect();
        let (log, last) = (&mut self.history.log, self.snapshot.as_ref());
        let snapshot = Snapshot::write(log, &self.original, last, parts)?;
        Some(self.snapshot.insert(snapshot).pointer)
    }

    /// The present time, unless the clock has been put back.
    pub(crate) fn time_after(&self, earlier: Option<Time>) -> Time {
        (self.clock)().max(earlier.map_or(0, |it| it.saturating_add(1)))
    }

    /// Makes this the moment that the game opens at.
    pub(crate) fn set_resume_point(&mut self) {
        let Some(Cursor { moment, tip }) = self.cursor() else { return };
        let tree = &self.history.tree;
        let time = self.time_after(tree.resume_point.map(|(_, time)| time));
        self.history.write(Record::ResumePoint {
            moment: tree.id(moment),
            tip: tree.id(tip),
            time,
        });
        self.new_resume_point = self.current().map(|it| it.moment);
    }
}
