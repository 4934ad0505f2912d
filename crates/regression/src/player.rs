//! Does one action to a game, a step of the machine at a time.

use std::mem::take;

use history::replay::{self, DryRun, Event, Move, Next};
use history::{Playable, Turn};
use protocol::{Error, Input, Request, Start, State, command};
use serde::Serialize;
use tsify::Tsify;

use crate::case::Action;
use crate::client::{Client, Seen};
use crate::transcribed::Follower;

/// A turn that takes more steps, about a thousand million instructions, is taken for endless.
const MAX_STEPS: u32 = 1000;

/// Why the moves after one cannot be played.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "type", content = "message", rename_all = "kebab-case")]
pub enum Stop {
    /// The game asks for something else, or has ended.
    Unfit,
    /// The game has stopped on a fault, or has not answered.
    Fault(String),
}

/// What came of an action.
#[derive(Default)]
pub struct Outcome {
    /// What the game said while a new pause was passed, which is the end of the reply before.
    pub lead: String,
    pub reply: String,
    /// A transcript may have anything here, such as its interpreter's question for a file's name.
    pub is_open: bool,
    pub stop: Option<Stop>,
    pub place: String,
    /// The story's own count of moves.
    pub count: Option<u16>,
    /// All that the game was given. These events make the move again in a history.
    pub given: Vec<Event>,
}

pub struct Player {
    run: DryRun,
    /// Present if the game is played by RegTest scripts.
    client: Option<Client>,
    outcome: Outcome,
    progress: Progress,
}

/// How far the action under way has got.
#[derive(Default)]
struct Progress {
    steps: u32,
    has_begun: bool,
    has_played: bool,
    has_passed: bool,
    follower: Follower,
}

pub struct Bookmark(replay::Bookmark, Option<Client>);

/// A written command. A walkthrough's empty line is only for a key, but this one is typed.
pub fn line_of(command: &str) -> Move {
    let empty = Event::Input(None, Input::Line { text: String::new(), terminator: None });
    if command.is_empty() {
        Move { events: vec![empty], ..Move::default() }
    } else {
        Move::written(command)
    }
}

impl Player {
    pub fn new(machine: Box<dyn Playable>) -> Self {
        let (client, outcome, progress) = Default::default();
        Self { run: DryRun::new(machine), client, outcome, progress }
    }

    pub fn restart(&mut self, start: Start, is_scripted: bool) {
        self.run.restart(start);
        self.client = is_scripted.then(|| Client::new(start.columns, start.rows));
    }

    /// `None` in the middle of a turn.
    pub fn bookmark(&mut self) -> Option<Bookmark> {
        Some(Bookmark(self.run.bookmark()?, self.client.clone()))
    }

    pub fn go_to(&mut self, Bookmark(bookmark, client): &Bookmark) -> Result<(), Error> {
        self.client = client.clone();
        self.run.go_to(bookmark)
    }

    /// Gives the outcome once there is one. The next call then begins another action.
    pub fn advance(&mut self, action: &Action) -> Option<Outcome> {
        let stop = match self.step().and_then(|is_busy| Ok(is_busy || self.give_next(action)?)) {
            Ok(true) => return None,
            other => other.err(),
        };
        self.collect(action);
        self.progress = Progress::default();
        Some(Outcome { stop, ..take(&mut self.outcome) })
    }

    /// What a script sees of the action that has just ended.
    pub fn take_seen(&mut self, action: &Action, wants_status: bool) -> Option<Seen> {
        let Action::Scripted(scripted) = action else { return None };
        Some(self.client.as_mut()?.take_seen(scripted, &self.run, wants_status))
    }

    /// Says whether the game is still busy.
    fn step(&mut self) -> Result<bool, Stop> {
        if *self.run.state() == State::Busy {
            let output = self.run.step().map_err(|it| Stop::Fault(it.message.clone()))?;
            self.client.iter_mut().for_each(|it| it.show(&output, &self.run));
        }
        // A story that asks for the time or for its files without end has not answered either.
        self.progress.steps += u32::from(!self.run.state().is_between_turns());
        if self.progress.steps > MAX_STEPS {
            return Err(Stop::Fault("The story runs on without answering.".into()));
        }
        Ok(*self.run.state() == State::Busy)
    }

    /// Says whether there was anything left to give.
    fn give_next(&mut self, action: &Action) -> Result<bool, Stop> {
        let is_first = !std::mem::replace(&mut self.progress.has_begun, true);
        if let (Action::Scripted(scripted), Some(client)) = (action, &mut self.client) {
            let state = self.run.state();
            let event = is_first.then(|| client.event_for(scripted, state)).flatten();
            let no_time = || (state.requests() == [Request::Clock]).then_some(NO_TIME);
            let event = event.or_else(|| client.transfer(state)).or_else(no_time);
            return event.map_or(Ok(false), |it| self.give(it));
        }
        if is_first {
            match action {
                Action::Recorded(recorded) => self.run.begin(recorded),
                Action::Transcribed { command: Some(it), .. } => self.run.begin(&line_of(it)),
                Action::Knot(Some(it)) => self.run.begin(&knot_for(it, self.run.state())),
                _ => self.run.begin(&Move::default()),
            }
        }
        let is_unnamed = |it: &Request| {
            matches!(it, Request::Save { name: None, .. } | Request::Restore { name: None, .. })
        };
        self.outcome.is_open |= self.run.state().requests().iter().any(is_unnamed);
        match self.run.propose() {
            Next::News(event) => self.give(event).or(Ok(true)),
            Next::Time => self.give(NO_TIME),
            Next::Pass(event) => {
                self.progress.has_passed = true;
                self.give(event)
            }
            Next::Play(event) => {
                let Progress { has_played, has_passed, .. } = &mut self.progress;
                if self.run.state().is_between_turns()
                    && !std::mem::replace(has_played, true)
                    && *has_passed
                {
                    self.collect(action);
                    self.outcome.lead = take(&mut self.outcome.reply);
                }
                self.give(event)
            }
            Next::Stop => Err(Stop::Unfit),
            Next::Done => self.follow_transcript(action),
        }
    }

    /// A turn of a transcript lasts until the story's next `>`.
    fn follow_transcript(&mut self, action: &Action) -> Result<bool, Stop> {
        let Action::Transcribed { reply, .. } = action else { return Ok(false) };
        if let Some(event) = self.progress.follower.onward(self.run.state()) {
            return self.give(event);
        }
        self.collect(action);
        self.outcome.is_open |= self.progress.follower.has_left_menu();
        let is_asking = self.run.state().asks_for_line();
        let answer =
            self.progress.follower.answer(&self.outcome.reply, reply).filter(|_| is_asking);
        if let Some(answer) = answer {
            self.outcome.reply.extend([answer, "\n"]);
            self.run.begin(&line_of(answer));
        }
        Ok(answer.is_some())
    }

    fn give(&mut self, event: Event) -> Result<bool, Stop> {
        self.run.give(event).map(|()| true).map_err(|_| Stop::Unfit)
    }

    fn collect(&mut self, action: &Action) {
        let turn = self.run.take_turn();
        let is_foreign = matches!(action, Action::Transcribed { .. } | Action::Knot(_));
        self.outcome.reply += &if is_foreign { Turn::transcribed } else { Turn::reply }(&turn);
        (self.outcome.place, self.outcome.count) = (turn.place, turn.count);
        self.outcome.given.extend(turn.events);
    }
}

/// The story then goes by a fixed time, so that two runs are alike.
const NO_TIME: Event = Event::Input(None, Input::Cancel);

/// A skein writes a key as its character.
fn knot_for(written: &str, state: &State) -> Move {
    match command::interpret(written, state.requests()) {
        Some((_, key @ Input::Key { .. })) if written.chars().count() < 2 => {
            Move { events: vec![Event::Input(None, key)], ..Move::default() }
        }
        _ => line_of(written),
    }
}
