//! Plays a story from one request to the next.

use std::fs;
use std::path::{Path, PathBuf};

use protocol::{Error, File, Input, Machine, Options, Seed, State, Update, text_of};
use zmachine::ZMachine;

pub const SCREEN: &str = "tests/stories/screen/story.z5";
pub const CANVAS: &str = "tests/stories/canvas/story.z6";
pub const SAVES: &str = "tests/stories/saves/story.z3";
pub const SOUND: &str = "tests/stories/sound/story.z5";
pub const INTERRUPTS: &str = "tests/formats/snapshots-1/interrupts.z6";

pub fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(from_root)
}

pub fn line(text: &str) -> Input {
    Input::Line { text: text.into(), terminator: None }
}

pub fn key(key: &str) -> Input {
    Input::Key { key: key.into() }
}

/// A story, with any pictures or sounds that it needs. It has not been stepped.
pub fn load(story: &str, seed: Seed) -> ZMachine {
    let blorb = match story {
        CANVAS => Some(fs::read(path("tests/formats/release-1/canvas.blb")).unwrap()),
        SOUND | INTERRUPTS => Some(sounds()),
        _ => None,
    };
    let files = [fs::read(path(story)).unwrap()].into_iter().chain(blorb);
    let files = files.map(|bytes| File { name: String::new(), bytes }).collect();
    formats::load(files, &Options { seed, ..Options::default() }).unwrap().0
}

/// A Blorb in which sound 3 is an effect, and 4 and 5 are music. Nothing decodes them.
fn sounds() -> Vec<u8> {
    let mut index = 3_u32.to_be_bytes().to_vec();
    // The form's header and the index take 60 bytes, and the first sound 12.
    for (number, offset) in [(3_u32, 60_u32), (4, 72), (5, 72)] {
        index.extend([*b"Snd ", number.to_be_bytes(), offset.to_be_bytes()].as_flattened());
    }
    formats::iff::write(b"IFRS", &[(b"RIdx", &index), (b"FORM", b"AIFF"), (b"OGGV", b"OggS")])
}

/// All that a story put out on its way to a request or its end.
#[derive(Debug, PartialEq)]
pub struct Reply {
    pub updates: Vec<Update>,
    pub state: State,
}

impl Reply {
    pub fn text(&self) -> String {
        let text = |update: &Update| match update {
            Update::Text { runs } => text_of(runs),
            _ => String::new(),
        };
        self.updates.iter().map(text).collect()
    }
}

pub fn advance(machine: &mut ZMachine) -> Result<Reply, Error> {
    let mut reply = Reply { updates: Vec::new(), state: State::Busy };
    while reply.state == State::Busy {
        let output = machine.step(100_000)?;
        reply.updates.extend(output.updates.into_iter().map(|it| it.update));
        reply.state = output.state;
    }
    Ok(reply)
}

pub fn send(machine: &mut ZMachine, input: Input) -> Reply {
    machine.input(None, input).unwrap();
    advance(machine).unwrap()
}

/// The story as it is after these inputs.
pub fn play(story: &str, seed: Seed, inputs: &[Input]) -> ZMachine {
    let mut machine = load(story, seed);
    advance(&mut machine).unwrap();
    for input in inputs {
        send(&mut machine, input.clone());
    }
    machine
}
