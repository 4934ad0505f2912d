//! Holds the fast interpreter to the plain one. What stories can see is tested from outside, in
//! the crate's `tests/play/`.

mod generator;

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::{Resources, Story, ZMachine};
use protocol::{Error, Input, Machine, Options, Request, Seed, State, Update};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// All that a machine did on its way to a wait, and the state it is then in.
#[derive(Debug, PartialEq)]
struct Turn {
    end: Result<State, Error>,
    text: String,
    pc: u32,
    memory: Vec<u8>,
    frames: String,
}

fn turn(machine: &mut ZMachine, is_fast: bool, budget: u32) -> Turn {
    let mut text = String::new();
    let end = loop {
        let step = match is_fast {
            true => machine.step(budget),
            false => machine.step_with(budget, ZMachine::advance_plainly),
        };
        for it in step.iter().flat_map(|step| &step.updates) {
            match &it.update {
                Update::Text { runs } => text.extend(runs.iter().map(|run| &*run.text)),
                Update::Warning { message, .. } => text.push_str(message),
                _ => {}
            }
        }
        match step.map(|step| step.state) {
            Ok(State::Busy) => {}
            end => break end,
        }
    };
    let frames = format!("{:?}", machine.stack.frames());
    Turn { end, text, pc: machine.pc, memory: machine.memory.image().bytes().collect(), frames }
}

/// Plays both interpreters side by side, and returns the last turn.
fn compare(name: &str, file: &[u8], commands: &str, budget: u32) -> Turn {
    let options = Options { seed: Seed::Frotz(1), ..Options::default() };
    let [mut fast, mut plain] =
        [(); 2].map(|()| ZMachine::new(Story::new(file).unwrap(), Resources::default(), &options));
    let mut commands = commands.lines();
    loop {
        let expected = turn(&mut plain, false, budget);
        assert!(
            turn(&mut fast, true, budget) == expected,
            "{name} differs after {:?}",
            expected.text
        );
        let request = expected.end.as_ref().ok().and_then(|it| it.requests().first());
        let input = match (request, commands.next()) {
            (Some(Request::Line { .. }), Some(text)) => {
                Input::Line { text: text.into(), terminator: None }
            }
            (Some(Request::Key { .. }), Some(_)) => Input::Key { key: "Enter".into() },
            _ => return expected,
        };
        fast.input(None, input.clone()).unwrap();
        plain.input(None, input).unwrap();
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn is_story(path: &Path) -> bool {
    path.extension().is_some_and(|it| ["z3", "z4", "z5", "z7", "z8"].iter().any(|z| it == *z))
}

#[test]
fn interpreters_agree_on_generated_programs() {
    const PROGRAMS: u64 = 3000;
    let mut finished = 0;
    for seed in 0..PROGRAMS {
        let budget = [1, 5, 100_000][seed as usize % 3];
        let last = compare(&format!("program {seed}"), &generator::program(seed), "", budget);
        finished += u64::from(last.end.is_ok());
    }
    // A generator whose programs all failed early, or never did, would show little.
    assert!((PROGRAMS / 5..PROGRAMS * 4 / 5).contains(&finished), "{finished} finished");
}

#[test]
fn interpreters_agree_on_our_stories() {
    let mut compared = 0;
    for case in files_in(&Path::new(ROOT).join("tests/stories")).filter(|path| path.is_dir()) {
        let commands = fs::read_to_string(case.join("input.txt")).unwrap_or_default();
        for story in files_in(&case).filter(|path| is_story(path)) {
            compare(&story.to_string_lossy(), &fs::read(&story).unwrap(), &commands, 1000);
            compared += 1;
        }
    }
    assert!(compared > 0);
}

#[test]
#[ignore = "needs third-party stories: see CONTRIBUTING.md"]
fn interpreters_agree_on_third_party_walkthroughs() {
    let folder = Path::new(ROOT).join(env::var("STORIES").unwrap_or("../shared/stories".into()));
    let mut compared = 0;
    for story in files_in(&folder.join("games")).filter(|path| is_story(path)) {
        let walkthrough = folder.join("walkthroughs").join(story.file_name().unwrap());
        if let Ok(commands) = fs::read_to_string(walkthrough.with_extension("txt")) {
            compare(&story.to_string_lossy(), &fs::read(&story).unwrap(), &commands, 100_000);
            compared += 1;
        }
    }
    assert!(compared > 0);
}
