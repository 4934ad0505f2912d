//! RemGlk's conversation: events come as a stream of JSON, and each is answered by one *stanza*,
//! which is an update or an error.
//!
//! An event that is refused changes nothing, and so the autosave stays as it was.

mod autosave;
pub mod files;
mod game;
mod reader;

use protocol::{Error, Info, Machine, Options};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::items;
use crate::metrics::Metrics;
use game::{Game, Setup};
use reader::Reader;

/// All that a session asks of the world.
pub trait Host: files::Folder {
    /// Readies the story, in a machine that has [snapshots](Machine::snapshots).
    fn load(&self, options: Options) -> Result<(Box<dyn Machine>, Info), Error>;
    fn append(&self, name: &str, text: &str);
    /// # Errors
    /// The cause, as a sentence. The last autosave is still whole.
    fn keep_autosave(&self, autosave: &str) -> Result<(), String>;
    /// The time and the offset, as in [`protocol::Input::Clock`].
    fn time(&self) -> (i64, i32);
    fn warn(&self, message: &str);
    fn send(&self, stanza: &Value);
}

/// What the command line asks for. The names are RemGlk's and Glulxe's.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub singleturn: bool,
    pub autosave: bool,
    pub autometrics: bool,
    pub onlyfiledir: bool,
    /// The columns and rows. With these, no `init` event is awaited.
    pub fixmetrics: Option<[u32; 2]>,
    pub support: Vec<String>,
    pub rngseed: u32,
}

/// Why a session is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Done,
    Failed,
}

/// Why an event was answered with an error.
enum Failure {
    /// The game is as it was, and can take another event.
    Refused(String),
    Fatal(String),
}

pub struct Session<H> {
    host: H,
    settings: Settings,
    reader: Reader,
    game: Option<Game>,
    awaits_init: bool,
    pub ending: Option<Ending>,
}

impl<H: Host> Session<H> {
    /// With fixed metrics and no autosave, the first update is sent at once.
    pub fn start(host: H, settings: Settings, autosave: Option<&[u8]>) -> Self {
        let awaits_init = settings.fixmetrics.is_none() && !settings.autometrics;
        let reader = Reader::default();
        let mut session = Self { host, settings, reader, game: None, awaits_init, ending: None };
        let started = match (autosave, session.settings.fixmetrics) {
            (Some(autosave), _) => autosave::read(autosave, &session.host)
                .map(|game| session.game.replace(game).and(None))
                .map_err(Failure::Fatal),
            (None, Some([columns, rows])) => {
                session.begin(Metrics::of_terminal(columns, rows), &[]).map(Some)
            }
            (None, None) => Ok(None),
        };
        session.conclude(started);
        session
    }

    /// Takes more of the input, and answers each event that is then whole.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.reader.add(bytes);
        while let Some(event) = self.ending.is_none().then(|| self.reader.next()).flatten() {
            let answer = event.map_err(Failure::Refused).and_then(|it| self.answer(&it));
            self.conclude(answer);
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) -> Ending {
        let is_due = self.settings.singleturn || !self.reader.is_empty();
        if self.ending.is_none() && is_due {
            self.conclude(Err(Failure::Fatal("The input has ended before a whole event.".into())));
        }
        self.ending.unwrap_or(Ending::Done)
    }

    fn answer(&mut self, event: &Value) -> Result<Option<Value>, Failure> {
        let is_init = event["type"] == "init";
        let metrics = || Metrics::read(&event["metrics"]).map_err(Failure::Refused);
        match &mut self.game {
            None if is_init => self.begin(metrics()?, items(&event["support"])).map(Some),
            None if self.settings.autometrics => Err(Failure::Refused(
                "There is no autosave to go on from, so the first event must be “init”.".into(),
            )),
            None => Err(Failure::Refused("The first event must be “init”.".into())),
            // As in RemGlk, a game that has been restored says nothing until its next event.
            Some(_) if is_init && std::mem::take(&mut self.awaits_init) => metrics().map(|_| None),
            Some(game) if is_init || event["type"] == "refresh" => Ok(Some(game.refresh())),
            Some(game) => {
                let update = game.answer(event, &self.host, self.settings.onlyfiledir)?;
                self.keep(update).map(Some)
            }
        }
    }

    fn begin(&mut self, metrics: Metrics, support: &[Value]) -> Result<Value, Failure> {
        let given = support.iter().filter_map(Value::as_str).map(Into::into);
        let support = given.chain(self.settings.support.iter().cloned()).collect();
        let setup = Setup { seed: self.settings.rngseed, metrics, support };
        let mut game = Game::load(setup, &self.host).map_err(Failure::Fatal)?;
        let update = game.run(&self.host)?;
        (self.game, self.awaits_init) = (Some(game), false);
        self.keep(update)
    }

    /// The autosave is written first, so that a client never has an update that it is behind.
    fn keep(&mut self, update: Value) -> Result<Value, Failure> {
        if let Some(game) = self.game.as_mut().filter(|_| self.settings.autosave) {
            autosave::write(game)
                .and_then(|it| self.host.keep_autosave(&it))
                .map_err(Failure::Fatal)?;
        }
        Ok(update)
    }

    fn conclude(&mut self, answer: Result<Option<Value>, Failure>) {
        let is_last = self.settings.singleturn;
        match answer {
            Ok(None) => {}
            Ok(Some(update)) => {
                self.host.send(&update);
                self.ending = (is_last || update["exit"] == true).then_some(Ending::Done);
            }
            Err(failure) => {
                let (Failure::Refused(message) | Failure::Fatal(message)) = &failure;
                self.host.send(&json!({ "type": "error", "message": message }));
                let is_fatal = matches!(failure, Failure::Fatal(_));
                self.ending = (is_last || is_fatal).then_some(Ending::Failed);
            }
        }
    }
}
