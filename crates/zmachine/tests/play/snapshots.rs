//! Snapshots stay as the first release wrote them: autosaves are made of them.

use std::fs;
use std::rc::Rc;

use protocol::{Input, Part, Seed, Snapshots, State};
use zmachine::ZMachine;

use crate::game::{self, CANVAS, INTERRUPTS, SAVES, SCREEN, SOUND, key, line, send};

/// A state that has a fixture.
pub struct Case {
    pub name: &'static str,
    pub story: &'static str,
    seed: Seed,
    inputs: Vec<Input>,
    /// How play goes on from there, and some of what the story's source then prints.
    pub next: Vec<Input>,
    prints: &'static str,
}

impl Case {
    pub fn fixture(&self) -> Vec<Part> {
        let path = game::path(&format!("tests/formats/snapshots-1/{}.parts", self.name));
        let parts: Vec<Vec<u8>> = borsh::from_slice(&fs::read(path).unwrap()).unwrap();
        parts.into_iter().map(Part::from).collect()
    }

    fn play(&self) -> ZMachine {
        game::play(self.story, self.seed, &self.inputs)
    }
}

fn lines(commands: &str) -> Vec<Input> {
    commands.split(' ').map(line).collect()
}

pub fn cases() -> Vec<Case> {
    let case = |name, story, inputs: &[&[Input]], next: &[Input], prints| Case {
        name,
        story,
        seed: Seed::Own(1),
        inputs: inputs.concat(),
        next: next.to_vec(),
        prints,
    };
    let click = |x, y| Input::Click { x, y, buttons: Some(2), double: None, text: None };
    let menu = || Input::Menu { id: 3, item: 1, text: None };
    let resize = Input::Resize { columns: 40, rows: 20 };
    let interrupts = || {
        let ended = [Input::SoundEnded { id: 1 }];
        case("interrupts", INTERRUPTS, &[&ended], &[key("a"), key("b")], "Inner 97 after 4. ")
    };
    vec![
        case(
            "grid",
            SCREEN,
            &[&lines("dark record mouse"), &[click(3, 1), resize], &lines("lines grid form")],
            &[line("Ada")],
            "Thank you.",
        ),
        case("undo", SCREEN, &[&lines("undo size undo edit")], &[line("gone")], "Length 4."),
        case(
            "timed",
            SCREEN,
            &[&[line("timer"), Input::Tick]],
            &[Input::Tick, Input::Tick],
            "Key 0 after 3 ticks.",
        ),
        case("nested", SCREEN, &[&[line("nested"), Input::Tick]], &[key("q")], "Inner 113. Key 0."),
        case(
            "canvas",
            CANVAS,
            &[&lines("menu"), &[menu()], &lines("adapt sample lines confine draw overlay")],
            &[menu()],
            "menu 3:1.",
        ),
        case("sound", SOUND, &[&lines("twice music")], &[Input::SoundEnded { id: 2 }], "Ended."),
        Case {
            seed: Seed::Frotz(5),
            ..case("saves", SAVES, &[&lines("n n s"), &[Input::Saved]], &[line("n")], "Count 3,")
        },
        case("ended", SAVES, &[&lines("n q")], &[], ""),
        interrupts(),
        // Frotz counts up from 1 after a small seed.
        Case {
            name: "interrupts-frotz",
            seed: Seed::Frotz(5),
            prints: "Outer 98, roll 2.",
            ..interrupts()
        },
    ]
}

#[test]
fn snapshots_are_what_the_first_release_wrote() {
    for case in cases() {
        assert!(case.play().snapshot() == case.fixture(), "{}", case.name);
    }
}

#[test]
fn the_first_releases_snapshots_play_on() {
    for case in cases() {
        let (mut straight, mut restored) = (case.play(), game::load(case.story, Seed::Own(99)));
        restored.restore(&case.fixture()).expect(case.name);
        assert!(restored.snapshot() == case.fixture(), "{}", case.name);
        let reply = game::advance(&mut restored).unwrap();
        assert_eq!(reply, game::advance(&mut straight).unwrap(), "{}", case.name);
        assert_eq!(reply.state == State::Ended, case.next.is_empty(), "{}", case.name);
        let mut text = String::new();
        for input in case.next {
            let reply = send(&mut restored, input.clone());
            assert_eq!(reply, send(&mut straight, input), "{}", case.name);
            text += &reply.text();
        }
        assert!(text.contains(case.prints), "{}: {text}", case.name);
    }
}

#[test]
fn the_original_is_dynamic_memory_backwards() {
    let mut memory = fs::read(game::path(SCREEN)).unwrap();
    memory.truncate(u16::from_be_bytes([memory[0x0e], memory[0x0f]]).into());
    memory.reverse();
    assert_eq!(game::play(SCREEN, Seed::Own(1), &lines("undo")).original(), [memory.into()]);
}

#[test]
fn undo_levels_are_shared_between_snapshots() {
    let mut machine = game::play(SCREEN, Seed::Own(1), &lines("undo undo"));
    let first = machine.snapshot();
    assert_eq!(first.len(), 4 + 2 * 2);
    let shares = |parts: Vec<Part>| (4..8).all(|at| Rc::ptr_eq(&first[at], &parts[at]));
    send(&mut machine, line("undo"));
    assert!(shares(machine.snapshot()));
    machine.restore(&first).unwrap();
    assert!(shares(machine.snapshot()));
}
