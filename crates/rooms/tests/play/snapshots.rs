//! Snapshots stay as the first release wrote them: autosaves are made of them.

use std::fs;

use protocol::{Part, Snapshots};
use rooms::RoomMachine;

use crate::game::{self, TOWER, play};

/// A state of `tower.adv` that has a fixture.
pub struct Case {
    name: &'static str,
    answers: &'static [&'static str],
    /// How play goes on from there, and some of the text that the source then shows.
    next: &'static [&'static str],
    shows: &'static str,
}

pub const CASES: [Case; 7] = [
    Case { name: "first-name", answers: &[], next: &["Zoé", "Roy"], shows: "Hello, Zoé Roy." },
    Case { name: "surname", answers: &["Ada"], next: &["Roy"], shows: "Hello, Ada Roy." },
    Case { name: "yard", answers: &["Ada", "Roy", "pot"], next: &["Up"], shows: "A bell" },
    Case {
        name: "paused",
        answers: &["Ada", "Roy", "pot", "Save", "North", "Ring"],
        next: &["Ok"],
        shows: "A window opens.",
    },
    Case {
        name: "paused-in-when",
        answers: &["Ada", "Roy", "pot", "North", "Throw the rope", "Save", "Ring", "Ok"],
        next: &["Ok"],
        shows: "A bell",
    },
    Case {
        name: "lost",
        answers: &["Ada", "Roy", "Save", "North", "Ring", "Ok", "Ok", "Ring", "Ok"],
        next: &["Back to the save point"],
        shows: "There is a pot.",
    },
    Case {
        name: "won",
        answers: &["Ada", "Roy", "pot", "North", "Try the key"],
        next: &[],
        shows: "",
    },
];

impl Case {
    pub fn fixture(&self) -> Vec<Part> {
        let path = game::path(&format!("tests/formats/snapshots-1/tower-{}.parts", self.name));
        let parts: Vec<Vec<u8>> = borsh::from_slice(&fs::read(path).unwrap()).unwrap();
        parts.into_iter().map(Part::from).collect()
    }

    fn play(&self) -> RoomMachine {
        let mut machine = game::load(vec![game::file(TOWER)], 1);
        play(&mut machine, self.answers);
        machine
    }
}

#[test]
fn snapshots_are_what_the_first_release_wrote() {
    for case in CASES {
        assert!(case.play().snapshot() == case.fixture(), "{}", case.name);
    }
}

#[test]
fn the_first_releases_snapshots_play_on() {
    for case in CASES {
        let (mut straight, mut restored) = (case.play(), game::load(vec![game::file(TOWER)], 99));
        restored.restore(&case.fixture()).expect(case.name);
        assert!(restored.snapshot() == case.fixture(), "{}", case.name);
        assert_eq!(play(&mut restored, &[]), play(&mut straight, &[]), "{}", case.name);
        let reply = play(&mut restored, case.next);
        assert_eq!(reply, play(&mut straight, case.next), "{}", case.name);
        assert!(reply.text().contains(case.shows), "{}: {}", case.name, reply.text());
    }
}

/// 256 counters of two bytes, 256 flags, 256 objects, the room in eight bytes, and three `None`s.
#[test]
fn the_original_is_a_world_of_zeros() {
    assert_eq!(CASES[3].play().original(), [vec![0; 512 + 256 + 256 + 8 + 3].into()]);
}
