//! Someone who does all that the page can do with a game, the same way each time.

use bitmap::BitmapMachine;
use fastrand::Rng;
use formats::Load;
use glulx::Glulx;
use history::log::Log;
use history::{Failure, Playable, Playthrough, parse_id};
use protocol::{Error, File, Input, Inspect, Machine, Options, Paint, Step, Update, Wait};
use rooms::RoomMachine;
use zmachine::ZMachine;

/// Small, since a mutated program often loops.
const BUDGET: u32 = 20_000;
const MOST_BUSY_STEPS: usize = 4;

/// Our stories go by the first letters of these.
const COMMANDS: &str = "w,e,n,s,r,take pear,i,undo,save,restore,styles,colours,grid,wide,quote,\
    form,key,timer,nested,lines,mouse,edit,script,record,draw,draw,unpaint,adapt,sample,panel,clip,\
    scroll,overlay,long,clear,confine,menu,play,loop,Zoë,panels,shut,reopen,pictures,links,fade,score,\
    mark,back";

pub fn open(files: Vec<File>) -> Result<Playthrough, Error> {
    open_with_log(files, Log::new(0))
}

pub fn open_with_log(files: Vec<File>, log: Log) -> Result<Playthrough, Error> {
    type Loaded = Result<(Box<dyn Playable>, protocol::Info), Error>;
    fn load<M: Load + Playable + 'static>(files: Vec<File>) -> Loaded {
        let (machine, info) = formats::load::<M>(files, &Options::default())?;
        Ok((Box::new(machine), info))
    }
    let (machine, info) = match load::<ZMachine>(files.clone()) {
        Err(error) if error.machine == Some("adventure") => load::<RoomMachine>(files),
        Err(error) if error.machine == Some("glulx") => load::<Glulx>(files),
        loaded => loaded,
    }?;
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
    pub saved: Option<Vec<u8>>,
}

impl Default for Player {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Player {
    pub fn seeded(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), saved: None }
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
        _ = with_no_more_blocks(game, |it| it.route());
        _ = with_no_more_blocks(game, |it| it.link());
        _ = with_no_more_blocks(game, |it| it.map(100));
        _ = (game.current(), game.holds("carrying:pear"), game.holds("room:1"));
        _ = (game.machine().inspect(None), assist::typing::shortcuts(game.machine()));
        let (vocabulary, dictionary) = game.vocabulary();
        let wanted = assist::typing::Wanted { shortcuts: true, suggestions: true };
        _ = ["", "take p"].map(|line| vocabulary.strip(dictionary, line, wanted));
    }

    /// Stops early at a fault, an ending or a loop.
    pub fn play(&mut self, game: &mut Playthrough, moves: usize) -> Option<()> {
        let mut wait = settle(game)?;
        for _ in 0..moves {
            if game.input(None, self.answer(wait)?).is_err() {
                game.input(None, Input::Cancel).ok()?;
            }
            wait = settle(game)?;
        }
        Some(())
    }

    fn answer(&mut self, wait: Wait) -> Option<Input> {
        let command = self.random.choice(COMMANDS.split(',').collect::<Vec<_>>())?.to_owned();
        let (x, y) = (self.random.i32(0..4), self.random.i32(0..4));
        Some(match (wait, self.random.u8(0..8)) {
            (Wait::Line { timeout: Some(_), .. } | Wait::Key { timeout: Some(_), .. }, 0..=3) => {
                Input::Tick
            }
            (Wait::Line { mouse: Some(_), .. } | Wait::Key { mouse: Some(_), .. }, 4) => {
                Input::Click { x, y, buttons: None, double: None, text: None }
            }
            (Wait::Line { menus, .. } | Wait::Key { menus, .. }, 5) if !menus.is_empty() => {
                Input::Menu { id: menus[0].id, item: 0, text: None }
            }
            (Wait::Line { .. } | Wait::Key { .. }, 6) if x == 0 => Input::SoundEnded { id: 1 },
            (Wait::Line { links: true, .. }, 7) => Input::Link { id: 7 + x as u32, label: None },
            (Wait::Line { .. }, _) => Input::Line { text: command, terminator: None },
            (Wait::Key { .. }, _) => Input::Key { key: command[..1].into() },
            (Wait::Choice { choices }, _) => Input::Choice { id: self.random.choice(choices)?.id },
            (Wait::Save { bytes, .. }, _) => {
                self.saved = Some(bytes);
                Input::Saved
            }
            (Wait::Restore { .. }, _) => {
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
                for update in Step::from(game.step(BUDGET)?).updates {
                    if let Update::Settings { statuses, .. } = update {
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

fn settle(game: &mut Playthrough) -> Option<Wait> {
    for _ in 0..MOST_BUSY_STEPS {
        let Step { updates, wait } = game.step(BUDGET).ok()?.into();
        for name in updates.iter().flat_map(resources_in).take(8) {
            game.machine().resource(name);
        }
        if wait != Wait::Busy {
            return Some(wait);
        }
        if !game.is_busy() {
            game.tell_time(60).ok()?;
        }
    }
    None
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
