//! A machine that is restored goes on as the one that it came from.

use std::rc::Rc;

use assist::{Dictionary, Facts};
use protocol::{Machine, Options, SaveFiles, Snapshots, SplitMix};

use super::assembler::{MEMORY_END, with};
use super::{advance, load, send};
use crate::Glulx;

const WORKSHOP: &[u8] = include_bytes!("../../../../tests/stories/glk/story.ulx");
const CELLAR: &[u8] = include_bytes!("../../../../tests/stories/cellar/story.ulx");

fn start(story: &[u8]) -> Glulx {
    let mut machine = load(story.to_vec()).unwrap();
    advance(&mut machine).unwrap();
    machine
}

#[test]
fn a_snapshot_has_all_that_matters() {
    let commands =
        "count dice styles panels quote links preload quiet loop script mark mark back back";
    let commands: Vec<_> = commands.split(' ').collect();
    let (mut machine, mut other, mut random) = (start(WORKSHOP), start(WORKSHOP), SplitMix(3));
    for _ in 0..200 {
        let parts = machine.snapshot();
        other.restart(Options::default().start());
        other.restore(&parts).unwrap();
        assert!(other.step(1000).unwrap() == machine.step(1000).unwrap());
        assert!(other.snapshot() == parts && other.layout() == machine.layout());
        let command = commands[random.next_u64() as usize % commands.len()];
        assert_eq!(send(&mut other, command), send(&mut machine, command));
        assert!(other.snapshot() == machine.snapshot());
    }
}

#[test]
fn a_move_makes_new_parts_only_of_what_it_changed() {
    let mut machine = start(&with(CELLAR.to_vec(), MEMORY_END, 8 << 20));
    (0..20).for_each(|_| drop(send(&mut machine, "push die")));
    let before = machine.snapshot();
    send(&mut machine, "take lamp");
    let after = machine.snapshot();
    let new = after.iter().filter(|part| !before.iter().any(|it| Rc::ptr_eq(it, part)));
    assert!(after.len() > 2000 && new.map(|it| it.len()).sum::<usize>() < 40_000);
}

#[test]
fn a_forged_snapshot_is_refused_or_plays() {
    let (mut machine, mut random) = (start(WORKSHOP), SplitMix(1));
    "panels mark quiet mark loop script".split(' ').for_each(|it| drop(send(&mut machine, it)));
    let (parts, mut refused) = (machine.snapshot(), 0);
    for _ in 0..3000 {
        let mut forged = parts.clone();
        let part = &mut forged[[0, 1, 1, parts.len() - 1][random.next_u64() as usize % 4]];
        let mut bytes = part.to_vec();
        bytes[random.next_u64() as usize % part.len()] ^= 1 << (random.next_u64() % 8);
        *part = bytes.into();
        refused += usize::from(machine.restore(&forged).is_none());
        for text in ["panels", "back", "shut"] {
            machine.step(5000).ok();
            machine.input(None, protocol::Input::Line { text: text.into(), terminator: None }).ok();
        }
    }
    assert!((300..2700).contains(&refused), "{refused}");
}

#[test]
fn a_position_can_be_loaded_at_any_prompt() {
    let mut machine = start(CELLAR);
    send(&mut machine, "take lamp");
    send(&mut machine, "save");
    let [protocol::Request::Save { bytes, .. }] = &machine.state().requests().to_vec()[..] else {
        panic!()
    };
    let mut other = start(CELLAR);
    other.load_save(bytes).unwrap();
    assert!(advance(&mut other).unwrap().contains("Ok."));
    assert!(send(&mut other, "i").contains("brass lamp"));
}

#[test]
fn informs_dictionary_and_objects_are_found() {
    let mut machine = start(CELLAR);
    assert_eq!(
        ["lamp", "inventory", "inventoryish", "lam", "zzz", ""].map(|it| machine.knows(it)),
        [true, true, true, false, false, false]
    );
    assert_eq!(
        [machine.holds("carrying", "brass lamp"), machine.holds("carrying", "moon")],
        [Some(false), None]
    );
    send(&mut machine, "take lamp");
    assert_eq!(
        [machine.holds("carrying", "brass lamp"), machine.holds("in", "tin box:kitchen")],
        [Some(true); 2]
    );
}
