//! Plays an adventure by the labels of its choices.

use std::fs;
use std::path::{Path, PathBuf};

use protocol::{
    Choice, Error, File, Input, Machine, Options, Request, Seed, State, Update, text_of,
};
use rooms::RoomMachine;

pub const TOWER: &str = "tests/formats/snapshots-1/tower.adv";

pub fn path(from_root: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(from_root)
}

pub fn file(from_root: &str) -> File {
    File { name: from_root.into(), bytes: fs::read(path(from_root)).unwrap() }
}

pub fn load(files: Vec<File>, seed: u32) -> RoomMachine {
    formats::load(files, &Options { seed: Seed::Own(seed), ..Options::default() }).unwrap().0
}

/// All that an adventure put out on its way to a request or its end.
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

    pub fn choices(&self) -> &[Choice] {
        if let [Request::Choice { choices, .. }] = self.state.requests() { choices } else { &[] }
    }
}

pub fn advance(machine: &mut RoomMachine) -> Result<Reply, Error> {
    let mut reply = Reply { updates: Vec::new(), state: State::Busy };
    while reply.state == State::Busy {
        let output = machine.step(100_000)?;
        reply.updates.extend(output.updates.into_iter().map(|it| it.update));
        reply.state = output.state;
    }
    Ok(reply)
}

/// Types a name or presses a label, and does not step.
pub fn answer(machine: &mut RoomMachine, text: &str) {
    let input = match advance(machine).unwrap().choices() {
        [] => Input::Line { text: text.into(), terminator: None },
        choices => match choices.iter().find(|it| it.label == text) {
            Some(choice) => Input::Choice { id: choice.id },
            None => panic!("“{text}” is not among {choices:?}"),
        },
    };
    machine.input(None, input).unwrap();
}

/// Gives each answer in turn, and returns the last reply.
pub fn play(machine: &mut RoomMachine, answers: &[&str]) -> Reply {
    answers.iter().for_each(|text| answer(machine, text));
    advance(machine).unwrap()
}
