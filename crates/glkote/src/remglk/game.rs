//! A story that is played by events.

use history::state::Given;
use protocol::{
    DEFAULT_BUDGET, Error, Info, Input, Machine, Options, Request, Seed, State, Support, Update,
    WindowId,
};
use serde_json::Value;

use super::files::{self, Chosen};
use super::{Failure, Host};
use crate::metrics::Metrics;
use crate::{Display, events, requests, whole_number};

/// A story does not ask where these go. Its machine gives their text as it is written.
const TRANSCRIPT: &str = "transcript.txt";
const RECORDING: &str = "commands.txt";

/// What a game was started with.
pub struct Setup {
    pub seed: u32,
    pub metrics: Metrics,
    pub support: Vec<String>,
}

pub struct Game {
    pub setup: Setup,
    pub machine: Box<dyn Machine>,
    pub info: Info,
    pub state: State,
    pub display: Display,
    pub chosen: Chosen,
    /// The snapshot in the last autosave, if the game has been between turns.
    pub snapshot: Option<Vec<u8>>,
    /// All that the machine has taken since it was last between turns, or since its start.
    pub inputs: Vec<Given>,
}

impl Game {
    pub fn load(setup: Setup, host: &impl Host) -> Result<Self, String> {
        let has = |name| setup.support.iter().any(|it| it == name);
        let [columns, rows] = setup.metrics.characters();
        let options = Options {
            seed: Seed::Frotz(setup.seed),
            columns,
            rows,
            cell: Some(setup.metrics.cell()),
            support: Support {
                pictures: has("graphics"),
                scaling: has("graphicsext"),
                graphics_windows: has("graphicswin"),
                sound: false,
                timers: has("timer"),
                links: has("hyperlinks"),
            },
            reads_banner: false,
            ..Options::default()
        };
        let (machine, info) = host.load(options).map_err(|it| it.to_string())?;
        let display = Display::new(setup.metrics.clone());
        let (chosen, snapshot, inputs) = Default::default();
        Ok(Self { setup, machine, info, state: State::Busy, display, chosen, snapshot, inputs })
    }

    pub fn refresh(&mut self) -> Value {
        self.display.refresh(self.machine.layout(), &self.state)
    }

    /// `is_confined` keeps the files that the player names in their folder.
    pub fn answer(
        &mut self,
        event: &Value,
        host: &impl Host,
        is_confined: bool,
    ) -> Result<Value, Failure> {
        let made = events::to_input(event).map_err(Failure::Refused)?;
        let generation = self.display.generation;
        if whole_number(&event["gen"]) != Some(generation) {
            let message =
                format!("The event’s “gen” must be that of the last update, {generation}.");
            return Err(Failure::Refused(message));
        }
        match (made, event["type"].as_str()) {
            (Some((window, input)), _) => self.take_move(window, input, event),
            (_, Some("specialresponse")) => self.take_file_name(&event["value"], host, is_confined),
            (_, Some("arrange")) => {
                self.display.metrics =
                    Metrics::read(&event["metrics"]).map_err(Failure::Refused)?;
                let [columns, rows] = self.display.metrics.characters();
                self.take_typing(event);
                self.give(None, Input::Resize { columns, rows }).map_err(|it| it.to_string())
            }
            (_, Some("timer")) if self.state.timer().is_some() => {
                self.take_typing(event);
                self.give(None, Input::Tick).map_err(|it| it.to_string())
            }
            // A tick may cross the update that stops its timer. Any other event is of no use here.
            _ => Ok(()),
        }
        .map_err(Failure::Refused)?;
        self.run(host)
    }

    fn take_move(&mut self, window: WindowId, input: Input, event: &Value) -> Result<(), String> {
        if events::asking(&self.state, Some(window), &input).is_none() {
            let (kind, state) = (&event["type"], self.state.describe());
            return Err(format!("Window {} asks for no {kind} event: the game {state}.", window.0));
        }
        let is_typed = matches!(input, Input::Line { .. } | Input::Key { .. });
        self.take_typing(event);
        self.give(Some(window), input).map_err(|it| it.to_string())?;
        if is_typed {
            self.display.note_typing();
        }
        Ok(())
    }

    /// Tells each window that wants to know what has been typed in it so far.
    fn take_typing(&mut self, event: &Value) {
        for request in self.state.requests().to_vec() {
            if let Request::Typing { window } = request
                && let Some(text) = event["partial"][window.0.to_string()].as_str()
            {
                self.give(Some(window), Input::Typing { text: text.into() }).ok();
            }
        }
    }

    fn take_file_name(
        &mut self,
        value: &Value,
        host: &impl Host,
        is_confined: bool,
    ) -> Result<(), String> {
        let (Some(_), [request]) = (requests::file_prompt(&self.state), self.state.requests())
        else {
            return Err(format!("No file has been asked for: the game {}.", self.state.describe()));
        };
        let typed = value.as_str().or(value["filename"].as_str()).unwrap_or_default();
        let answer = files::transfer_typed(request, typed, is_confined, &mut self.chosen, host);
        self.give_or_cancel(answer, host).map_err(|it| it.to_string())
    }

    /// A file that the machine refuses is the player's mistake, and the story says so in its own way.
    fn give_or_cancel(&mut self, input: Input, host: &impl Host) -> Result<(), Error> {
        self.give(None, input).or_else(|error| {
            host.warn(&error.message);
            self.give(None, Input::Cancel)
        })
    }

    fn give(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        self.machine.input(window, input.clone())?;
        self.inputs.push((window, input));
        Ok(())
    }

    /// Plays until the client is needed, and gives the update.
    pub fn run(&mut self, host: &impl Host) -> Result<Value, Failure> {
        while self.step(host).map_err(|it| Failure::Fatal(it.to_string()))? {}
        if self.state.is_between_turns() {
            self.inputs.clear();
        }
        Ok(self.display.update(self.machine.layout(), &self.state))
    }

    /// Says whether there is more to do.
    fn step(&mut self, host: &impl Host) -> Result<bool, Error> {
        let output = self.machine.step(DEFAULT_BUDGET)?;
        for it in &output.updates {
            match &it.update {
                Update::Transcript { text } => host.append(TRANSCRIPT, text),
                Update::Recording { text } => host.append(RECORDING, text),
                Update::Warning { message, .. } => host.warn(message),
                _ => self.display.apply(it, self.machine.layout()),
            }
        }
        self.state = output.state;
        let answer = match self.state.requests() {
            [Request::Clock] => {
                Some(host.time()).map(|(time, offset)| Input::Clock { time, offset })
            }
            [request] => files::transfer_unasked(request, &self.chosen, host),
            _ => None,
        };
        match answer {
            Some(answer) => self.give_or_cancel(answer, host).map(|()| true),
            None => Ok(self.state == State::Busy),
        }
    }
}
