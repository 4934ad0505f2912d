//! Someone who does all that the page can do with a game, the same way each time.

use fastrand::Rng;
use triptych::playthrough::Playthrough;
use triptych::{Color, Error, File, Game, Input, Options, Paint, Step, Update, Wait, load};

/// Small, since a mutated program often loops.
const BUDGET: u32 = 20_000;
const MOST_BUSY_STEPS: usize = 4;

/// Our stories go by the first letters of these.
const COMMANDS: &str = "w,e,n,s,r,take pear,i,undo,save,restore,styles,colours,grid,wide,quote,\
    form,key,timer,nested,lines,mouse,edit,script,record,draw,draw,unpaint,adapt,sample,panel,clip,\
    scroll,overlay,long,clear,confine,menu,play,loop,Zoë";

pub fn open(files: Vec<File>) -> Result<Playthrough, Error> {
    Playthrough::new(load(files, &Options::default())?, || 0)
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
        game.input(Input::Resize { columns: 31, rows: 9 }).ok();
        game.undo().ok();
        self.play(game, 3);
        game.redo().ok();
        self.play(game, 1);
        _ = (game.standing(), game.transcript(), game.ways(), game.shortcuts(), game.link());
        _ = (game.map(100), game.inspect(None), game.holds("carrying:pear"), game.holds("room:1"));
    }

    /// Stops early at a fault, an ending or a loop.
    pub fn play(&mut self, game: &mut Playthrough, moves: usize) -> Option<()> {
        let mut wait = settle(game)?;
        for _ in 0..moves {
            if game.input(self.answer(wait)?).is_err() {
                game.input(Input::Cancel).ok()?;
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
    pub fn draw(&mut self, game: &mut Game) -> Result<(), Error> {
        for _ in 0..2 {
            let mut ids = Vec::new();
            for _ in 0..MOST_BUSY_STEPS {
                for update in game.step(Some(BUDGET))?.updates {
                    if let Update::Settings { statuses, .. } = update {
                        ids.extend(statuses.into_iter().map(|it| it.id));
                    }
                }
            }
            _ = (game.inspect(None), game.bitmap(0));
            for id in ids {
                game.input(Input::Status { id, on: self.random.bool() })?;
            }
            game.input(Input::Color { color: Some(Color([0x1e, 0x66, 0xd0])) })?;
        }
        Ok(())
    }
}

fn settle(game: &mut Playthrough) -> Option<Wait> {
    for _ in 0..MOST_BUSY_STEPS {
        let Step { updates, wait } = game.step(Some(BUDGET)).ok()?;
        for name in updates.iter().flat_map(resources_in).take(8) {
            game.resource(name);
        }
        if wait != Wait::Busy {
            return Some(wait);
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
