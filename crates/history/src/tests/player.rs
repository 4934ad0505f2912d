//! Our own games, and someone who plays them at random.

use crate::Playthrough;
use protocol::{Error, File, Input, Options, Seed, Step, Update, Wait};
use protocol::SplitMix;

pub struct Game {
    pub path: &'static str,
    /// With commas between.
    commands: &'static str,
}

pub const GAMES: [Game; 7] = [
    Game {
        path: "samples/third-panel.z5",
        commands: "w,e,n,s,take pear,i,undo,undo,save,restore,look",
    },
    Game {
        path: "tests/stories/screen/story.z5",
        commands: "styles,colours,dark,grid,wide,quote,form,size,key,timer,nested,undo,lines,mouse,edit,script,record",
    },
    Game { path: "tests/stories/saves/story.z3", commands: "n,n,s,r" },
    Game {
        path: "tests/stories/canvas/story.z6",
        commands: "header,sizes,draw,unpaint,adapt,sample,panel,clip,scroll,overlay,lines,long,unbroken,clear,free,confine,menu,unmenu,key,edit,script,save,restore",
    },
    Game { path: "samples/lighthouse/en.adv", commands: "Ada" },
    Game { path: "samples/lighthouse/fr.adv", commands: "Zoé" },
    Game { path: "tests/formats/adventure-1/source.adv", commands: "Ada" },
];

fn options(seed: u32) -> Options {
    let seed = if seed.is_multiple_of(2) { Seed::Own(seed) } else { Seed::Frotz(seed) };
    Options { seed, ..Options::default() }
}

pub fn load(game: &Game, seed: u32) -> crate::Game {
    let file = File { name: game.path.into(), bytes: std::fs::read(game.path).unwrap() };
    crate::load(vec![file], &options(seed)).unwrap()
}

pub fn open(game: &Game, seed: u32) -> Playthrough {
    Playthrough::new(load(game, seed), || 0).unwrap()
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub updates: Vec<Update>,
    pub wait: Wait,
}

pub fn settle(mut step: impl FnMut() -> Result<Step, Error>) -> Reply {
    let mut reply = Reply { updates: Vec::new(), wait: Wait::Busy };
    while reply.wait == Wait::Busy {
        let Step { updates, wait } = step().unwrap();
        reply.updates.extend(updates);
        reply.wait = wait;
    }
    reply
}

pub struct Player {
    commands: Vec<&'static str>,
    random: SplitMix,
    saved: Option<Vec<u8>>,
}

impl Player {
    pub fn new(game: &Game, seed: u32) -> Self {
        Self {
            commands: game.commands.split(',').collect(),
            random: SplitMix(seed.into()),
            saved: None,
        }
    }

    pub fn answer(&mut self, wait: &Wait) -> Option<Input> {
        let roll = self.random.next() as usize;
        let command = self.commands[roll % self.commands.len()];
        Some(match wait {
            Wait::Key { timeout: Some(_), .. } if !roll.is_multiple_of(3) => Input::Tick,
            Wait::Key { .. } => Input::Key { key: command[..1].into() },
            Wait::Line { .. } => Input::Line { text: command.into(), terminator: None },
            Wait::Choice { choices } => {
                Input::Choice { id: choices.get(roll % choices.len().max(1))?.id }
            }
            Wait::Save { bytes, .. } => {
                self.saved = Some(bytes.clone());
                Input::Saved
            }
            Wait::Restore { .. } => {
                self.saved.clone().map_or(Input::Cancel, |bytes| Input::File { bytes })
            }
            _ => return None,
        })
    }
}
