//! Our own games, and someone who plays them at random.

use formats::Load;
use history::Playable;
use protocol::{File, Info, Input, Options, Request, SplitMix, State, WindowId};
use rooms::RoomMachine;
use test_machine::TestMachine;
use zmachine::ZMachine;

pub const SAVES: &str = "tests/stories/saves/story.z3";
pub const SCREEN: &str = "tests/stories/screen/story.z5";
pub const CANVAS: &str = "tests/stories/canvas/story.z6";
pub const LIGHTHOUSE: &str = "samples/lighthouse/en.adv";

pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[derive(Clone)]
pub struct Game {
    pub files: Vec<File>,
    is_workshop: bool,
}

impl Game {
    pub fn new(files: Vec<File>) -> Self {
        Self { files, is_workshop: false }
    }

    pub fn at(path: &str) -> Self {
        Self::new(vec![File { name: path.into(), bytes: read(path) }])
    }

    /// The test machine.
    pub fn workshop() -> Self {
        Self { is_workshop: true, ..Self::at(SAVES) }
    }

    /// The same story with another release number, which refuses this one's saved positions.
    pub fn release(mut self, number: u8) -> Self {
        self.files[0].bytes[3] = number;
        self
    }

    pub fn load(&self, options: &Options) -> (Box<dyn Playable>, Info) {
        type Loaded = Result<(Box<dyn Playable>, Info), protocol::Error>;
        fn load<M: Load + Playable + 'static>(game: &Game, options: &Options) -> Loaded {
            let (machine, info) = formats::load::<M>(game.files.clone(), options)?;
            Ok((Box::new(machine), info))
        }
        let load_story = if self.is_workshop { load::<TestMachine> } else { load::<ZMachine> };
        match load_story(self, options) {
            Err(it) if it.machine == Some("adventure") => load::<RoomMachine>(self, options),
            loaded => loaded,
        }
        .unwrap()
    }
}

/// Each with a name for messages, and the commands that are worth typing.
pub fn all() -> Vec<(&'static str, Game, &'static str)> {
    let games = [
        ("samples/third-panel.z5", "w,e,n,s,take pear,i,undo,undo,save,restore,look"),
        (
            SCREEN,
            "styles,colours,dark,grid,wide,quote,form,size,key,timer,nested,undo,lines,mouse,edit,\
             script,record",
        ),
        (SAVES, "n,n,s,r"),
        (
            CANVAS,
            "header,sizes,draw,unpaint,adapt,sample,panel,clip,scroll,overlay,lines,long,unbroken,\
             clear,free,confine,menu,unmenu,key,edit,script,save,restore",
        ),
        (LIGHTHOUSE, "Ada"),
        ("tests/formats/adventure-1/source.adv", "Zoé"),
    ];
    let workshop = ("workshop", Game::workshop(), "fill 2,poke 9,poke 1,clock,side,ask,look");
    games
        .map(|(path, commands)| (path, Game::at(path), commands))
        .into_iter()
        .chain([workshop])
        .collect()
}

pub fn line(text: &str) -> Input {
    Input::Line { text: text.into(), terminator: None }
}

pub fn click(x: i32, y: i32) -> Input {
    Input::Click { x, y, buttons: None, double: None, text: None }
}

pub struct Player {
    commands: Vec<&'static str>,
    random: SplitMix,
    saved: Option<Vec<u8>>,
}

impl Player {
    pub fn new(commands: &'static str, seed: u32) -> Self {
        Self { commands: commands.split(',').collect(), random: SplitMix(seed.into()), saved: None }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.next_u64() as usize % limit.max(1)
    }

    /// Answers one of the requests, most often the first.
    pub fn answer(&mut self, state: &State) -> Option<(Option<WindowId>, Input)> {
        let (requests, roll) = (state.requests(), self.below(usize::MAX));
        let command = self.commands[roll % self.commands.len()];
        let place = if self.below(3) == 0 { 0 } else { self.below(requests.len()) };
        Some(match requests.get(place)? {
            Request::Line { window, .. } => (Some(*window), line(command)),
            Request::Key { window, .. } => (Some(*window), Input::Key { key: command[..1].into() }),
            Request::Click { window, area } => (Some(*window), click(area.x, area.y)),
            Request::Menu { menus } => (None, Input::Menu { id: menus[0].id, item: 0, text: None }),
            Request::Choice { window, choices } => {
                (Some(*window), Input::Choice { id: choices.get(roll % choices.len().max(1))?.id })
            }
            Request::Timer { .. } => (None, Input::Tick),
            Request::Save { bytes, .. } => {
                self.saved = Some(bytes.clone());
                (None, Input::Saved)
            }
            Request::Restore { .. } => {
                (None, self.saved.clone().map_or(Input::Cancel, |bytes| Input::File { bytes }))
            }
            _ => return None,
        })
    }
}
