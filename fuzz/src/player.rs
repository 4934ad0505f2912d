//! Someone who does all that the page can do with a game, the same way each time.

use assist::Aids;
use assist::map::LiveMap;
use bitmap::BitmapMachine;
use fastrand::Rng;
use formats::Load;
use glulx::Glulx;
use history::log::Log;
use history::played::Wording;
use history::{Failure, Playable, Playthrough, parse_id};
use protocol::{Error, File, Input, Inspect, Machine, Options, Paint, Request, State, Update};
use rooms::RoomMachine;
use zmachine::ZMachine;

/// Small, since a mutated program often loops.
const BUDGET: u32 = 20_000;
const MOST_BUSY_STEPS: usize = 4;

/// Commands for our stories, which go by their first letters.
const COMMANDS: &str = "w,e,n,s,r,take pear,i,undo,save,restore,styles,colours,grid,wide,quote,\
    form,key,timer,nested,lines,mouse,edit,script,record,draw,draw,unpaint,adapt,sample,panel,clip,\
    scroll,overlay,long,clear,confine,menu,play,loop,Zoë,panels,shut,reopen,pictures,links,fade,score,\
    mark,back";

pub fn open(files: Vec<File>) -> Result<Playthrough, Error> {
    open_with_log(files, Log::new(0))
}

type Loaded = Result<(Box<dyn Playable>, protocol::Info), Error>;

pub fn load(files: Vec<File>, options: &Options) -> Loaded {
    fn load_as<M: Load + Playable + 'static>(files: Vec<File>, options: &Options) -> Loaded {
        let (machine, info) = formats::load::<M>(files, options)?;
        Ok((Box::new(machine), info))
    }
    match load_as::<ZMachine>(files.clone(), options) {
        Err(error) if error.machine == Some("adventure") => load_as::<RoomMachine>(files, options),
        Err(error) if error.machine == Some("glulx") => load_as::<Glulx>(files, options),
        loaded => loaded,
    }
}

pub fn open_with_log(files: Vec<File>, log: Log) -> Result<Playthrough, Error> {
    let (machine, info) = load(files, &Options::default())?;
    Ok(Playthrough::new(machine, info, Options::default().start(), log, || 0))
}

/// Makes a call for a host that has already lent all that it has.
pub fn with_no_more_blocks<T>(
    game: &mut Playthrough,
    call: impl Fn(&mut Playthrough) -> Result<T, Failure>,
) -> Result<T, Error> {
    loop {
        match call(game) {
            Ok(value) => return Ok(value),
            Err(Failure::Error(error)) => return Err(error),
            Err(Failure::NotLoaded(ids)) => ids.into_iter().for_each(|id| game.log().mark_lost(id)),
        }
    }
}

pub struct Player {
    random: Rng,
    aids: Aids,
    pub saved: Option<Vec<u8>>,
}

impl Default for Player {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Player {
    pub fn seeded(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), aids: Aids::default(), saved: None }
    }

    pub fn explore(&mut self, game: &mut Playthrough) {
        self.play(game, 12);
        game.input(None, Input::Resize { columns: 31, rows: 9 }).ok();
        with_no_more_blocks(game, Playthrough::undo).ok();
        self.play(game, 3);
        with_no_more_blocks(game, Playthrough::redo).ok();
        self.play(game, 1);
        for branch in with_no_more_blocks(game, |it| it.branches()).unwrap_or_default() {
            game.name_branch(parse_id(&branch.tip.id), "Name".into());
        }
        _ = with_no_more_blocks(game, |it| it.resume_point());
        _ = with_no_more_blocks(game, |it| it.transcript_text());
        _ = with_no_more_blocks(game, |it| it.played(&[], &Wording::default()));
        _ = with_no_more_blocks(game, |it| it.route());
        _ = with_no_more_blocks(game, |it| it.link(None));
        _ = with_no_more_blocks(game, |it| LiveMap::default().update(it, 100).map(drop));
        _ = (game.current(), game.holds("carrying:pear"), game.holds("room:1"));
        _ = (game.machine().inspect(None), assist::typing::shortcuts(game.machine()));
        let wanted = assist::typing::Wanted { shortcuts: true, suggestions: true };
        _ = ["", "take p"].map(|line| self.aids.vocabulary.strip(game.machine(), line, wanted));
    }

    /// Stops early at a fault, an ending or a loop.
    pub fn play(&mut self, game: &mut Playthrough, moves: usize) -> Option<()> {
        self.settle(game)?;
        for _ in 0..moves {
            if game.input(None, self.answer(game.state())?).is_err() {
                game.input(None, Input::Cancel).ok()?;
            }
            self.settle(game)?;
        }
        Some(())
    }

    fn settle(&mut self, game: &mut Playthrough) -> Option<()> {
        for _ in 0..MOST_BUSY_STEPS {
            let output = game.step(BUDGET).ok()?;
            self.aids.read(&output, game.machine().layout());
            for name in output.updates.iter().flat_map(|it| resources_in(&it.update)).take(8) {
                game.machine().resource(name);
            }
            if output.state.requests() == [Request::Clock] {
                game.tell_time(60).ok()?;
            } else if output.state != State::Busy {
                return Some(());
            }
        }
        None
    }

    /// Answers the first request, unless the roll of a die picks another that is pending.
    fn answer(&mut self, state: &State) -> Option<Input> {
        let command = self.random.choice(COMMANDS.split(',').collect::<Vec<_>>())?.to_owned();
        let (x, y, roll) = (self.random.i32(0..4), self.random.i32(0..4), self.random.u8(0..8));
        let other = state.requests().iter().find_map(|request| match (request, roll) {
            (Request::Timer { .. }, 0..=3) => Some(Input::Tick),
            (Request::Click { .. }, 4) => {
                Some(Input::Click { x, y, buttons: None, double: None, text: None })
            }
            (Request::Menu { menus }, 5) => {
                Some(Input::Menu { id: menus.first()?.id, item: 0, text: None })
            }
            (Request::Line { .. } | Request::Key { .. }, 6) if x == 0 => {
                Some(Input::SoundEnded { id: 1 })
            }
            (Request::Link { .. }, 7) => Some(Input::Link { id: 7 + x as u32, label: None }),
            _ => None,
        });
        if other.is_some() {
            return other;
        }
        Some(match state.requests().first()? {
            Request::Line { .. } => Input::Line { text: command, terminator: None },
            Request::Key { .. } => Input::Key { key: command[..1].into() },
            Request::Choice { choices, .. } => {
                Input::Choice { id: self.random.choice(choices)?.id }
            }
            Request::Save { bytes, .. } => {
                self.saved = Some(bytes.clone());
                Input::Saved
            }
            Request::Restore { .. } => {
                self.saved.clone().map_or(Input::Cancel, |bytes| Input::File { bytes })
            }
            _ => return None,
        })
    }

    /// Runs a picture as it comes, and then with its statuses and its colour changed.
    pub fn draw(&mut self, game: &mut BitmapMachine) -> Result<(), Error> {
        for _ in 0..2 {
            let mut ids = Vec::new();
            for _ in 0..MOST_BUSY_STEPS {
                for it in game.step(BUDGET)?.updates {
                    if let Update::Settings { statuses, .. } = it.update {
                        ids.extend(statuses.into_iter().map(|it| it.id));
                    }
                }
            }
            _ = (game.inspect(None), game.bitmap(0));
            for id in ids {
                game.input(None, Input::Status { id, on: self.random.bool() })?;
            }
            game.input(None, Input::Color { color: Some("#1e66d0".into()), id: None })?;
        }
        Ok(())
    }
}

fn resources_in(update: &Update) -> Vec<&str> {
    match update {
        Update::Sound { resource, .. } => vec![resource],
        Update::Canvas { marks, .. } => (marks.iter())
            .filter_map(
                |it| if let Paint::Picture(name) = &it.paint { Some(&**name) } else { None },
            )
            .collect(),
        _ => Vec::new(),
    }
}
