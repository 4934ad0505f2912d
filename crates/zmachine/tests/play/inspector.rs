//! The inspector shows where a story is, however it got there.

use protocol::{Debugger, Input, Inspect, Machine, Seed, Snapshots, State};
use zmachine::ZMachine;

use crate::game::{self, INTERRUPTS, SAVES, SCREEN, advance, line, send};

const SEED: Seed = Seed::Own(1);

#[derive(Debug, PartialEq)]
struct View {
    /// The current row of the listing, such as `04f2: quit`.
    row: String,
    stack: Vec<String>,
}

impl View {
    fn of(machine: &ZMachine) -> Self {
        let inspection = machine.inspect(None);
        assert!(inspection.at.is_some() && inspection.around == inspection.at);
        let row = inspection.listing.into_iter().find(|row| row.at == inspection.at).unwrap().text;
        let (_, stack) = inspection.tables.into_iter().find(|it| it.0 == "stack").unwrap();
        Self { row, stack }
    }

    /// The opcode's name, and how many routines are in progress. Inform's start-up code is one.
    fn summary(&self) -> (&str, usize) {
        (self.row.split(' ').nth(1).unwrap(), self.stack.len())
    }
}

#[test]
fn a_restored_story_is_at_its_read_or_its_quit() {
    let cases = [
        (SCREEN, vec![], ("aread", 2)),
        (SCREEN, vec![line("key")], ("read_char", 3)),
        (SCREEN, vec![line("nested"), Input::Tick], ("read_char", 4)),
        (SCREEN, vec![line("quit")], ("quit", 3)),
        (SAVES, vec![line("q")], ("quit", 2)),
        (INTERRUPTS, vec![Input::SoundEnded { id: 1 }], ("read_char", 5)),
    ];
    for (story, inputs, expected) in cases {
        let mut straight = game::play(story, SEED, &inputs);
        assert_eq!(View::of(&straight).summary(), expected);
        let mut reloaded = game::load(story, SEED);
        reloaded.restore(&straight.snapshot()).unwrap();
        assert_eq!(View::of(&reloaded), View::of(&straight));
    }
}

#[test]
fn an_end_with_no_quit_has_no_instruction() {
    let mut machine = game::play(SAVES, SEED, &[line("q")]);
    let mut parts = machine.snapshot();
    // The program counter comes first.
    parts[0] = [&[0; 4], &parts[0][4..]].concat().into();
    machine.restore(&parts).unwrap();
    assert_eq!(machine.inspect(None).at, None);
}

#[test]
fn going_back_from_a_breakpoint_or_a_fault_shows_the_read() {
    let mut machine = game::play(SCREEN, SEED, &[]);
    let (parts, at_prompt) = (machine.snapshot(), View::of(&machine));
    let listing = machine.listing(None).unwrap();
    let division = listing.lines().find(|row| row.contains(": div ")).unwrap();
    let mut debugger = Debugger::default();
    debugger.set_breakpoints(vec![u32::from_str_radix(&division[..4], 16).unwrap()]);

    machine.input(None, line("crash")).unwrap();
    debugger.step(&mut machine, 1_000_000).unwrap();
    assert!(debugger.is_paused());
    assert_eq!(View::of(&machine).row, division);
    machine.restore(&parts).unwrap();
    assert_eq!(View::of(&machine), at_prompt);

    machine.input(None, line("crash")).unwrap();
    advance(&mut machine).unwrap_err();
    machine.restore(&parts).unwrap();
    assert_eq!(View::of(&machine), at_prompt);
}

#[test]
fn a_read_is_shown_again_after_its_interrupt_or_a_resize() {
    let mut machine = game::play(SCREEN, SEED, &[line("timer")]);
    let waiting = View::of(&machine);
    assert_eq!(waiting.summary(), ("read_char", 3));
    machine.input(None, Input::Tick).unwrap();
    assert_eq!(View::of(&machine).summary(), ("print", 4));
    // The routine has returned, and the read is about to resume.
    while machine.next_instruction().is_some() {
        machine.step_once().unwrap();
    }
    assert_eq!(View::of(&machine), waiting);
    advance(&mut machine).unwrap();
    assert_eq!(View::of(&machine), waiting);
    send(&mut machine, Input::Resize { columns: 30, rows: 10 });
    assert_eq!(View::of(&machine), waiting);
}

#[test]
fn a_story_that_waits_for_a_file_is_at_its_save_or_restore() {
    let mut machine = game::play(SAVES, SEED, &[line("s")]);
    let saving = View::of(&machine);
    assert_eq!(saving.summary(), ("save", 4));
    // `Inner` has pushed 44.
    assert!(saving.stack[0].ends_with("pushed [002c]"), "{saving:?}");
    send(&mut machine, Input::Resize { columns: 30, rows: 10 });
    assert_eq!(View::of(&machine), saving);
    send(&mut machine, Input::Cancel);
    send(&mut machine, line("r"));
    assert_eq!(View::of(&machine).summary(), ("restore", 2));
}

#[test]
fn a_fault_is_shown_alike_by_both_interpreters() {
    let [mut fast, mut plain] = [(); 2].map(|()| game::play(SCREEN, SEED, &[]));
    fast.input(None, line("crash")).unwrap();
    let fault = advance(&mut fast).unwrap_err();
    plain.input(None, line("crash")).unwrap();
    while plain.step_once().is_ok_and(|output| output.state == State::Busy) {}
    let view = View::of(&fast);
    assert_eq!(view.summary(), ("div", 3));
    assert!(fault.message.contains(&view.row), "{fault}");
    assert_eq!(view, View::of(&plain));
}
