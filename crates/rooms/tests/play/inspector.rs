//! The inspector shows where an adventure is, however it got there.

use protocol::{Debugger, File, Input, Inspect, Machine, Snapshots};
use rooms::RoomMachine;

use crate::game::{self, TOWER, advance, answer, play};

#[derive(Debug, Default, PartialEq)]
struct View {
    /// The current row of the listing.
    row: Option<String>,
    stack: Vec<String>,
}

impl View {
    fn of(machine: &RoomMachine) -> Self {
        let inspection = machine.inspect(None);
        let row = |at| inspection.listing.iter().find(|row| row.at == Some(at)).unwrap();
        let (_, stack) = inspection.tables.iter().find(|it| it.0 == "stack").unwrap();
        Self { row: inspection.at.map(|at| row(at).text.clone()), stack: stack.clone() }
    }

    /// The current row has this opcode, and is the top of a stack of this depth.
    #[track_caller]
    fn assert_at(&self, opcode: &str, depth: usize) {
        let (offset, rest) = self.row.as_ref().unwrap().trim().split_once(':').unwrap();
        assert!(rest.trim().starts_with(opcode), "{self:?}");
        assert!(self.stack[0].ends_with(&format!("offset {offset}")), "{self:?}");
        assert_eq!(self.stack.len(), depth, "{self:?}");
    }
}

/// The opcodes, as `docs/reference/room-machine.md` gives them.
const WAIT: &str = "97";
const EVALUATE: &str = "a0";

fn in_the_hall() -> RoomMachine {
    let mut machine = game::load(vec![game::file(TOWER)], 1);
    play(&mut machine, &["Ada", "Roy", "North"]);
    machine
}

#[test]
fn a_script_that_waits_for_ok_is_at_its_wait() {
    let mut straight = in_the_hall();
    // First in the bell's rule, and then in the `when` that it sets off.
    for (label, depth) in [("Ring", 1), ("Ok", 2)] {
        play(&mut straight, &[label]);
        let view = View::of(&straight);
        view.assert_at(WAIT, depth);
        let mut reloaded = game::load(vec![game::file(TOWER)], 1);
        reloaded.restore(&straight.snapshot()).unwrap();
        assert_eq!(View::of(&reloaded), view);
        reloaded.input(None, Input::Resize { columns: 30, rows: 10 }).unwrap();
        assert_eq!(View::of(&reloaded), view);
    }
}

#[test]
fn going_back_from_a_breakpoint_leaves_no_instruction() {
    let mut machine = in_the_hall();
    let parts = machine.snapshot();
    let mut debugger = Debugger::default();
    debugger.resume(true);
    answer(&mut machine, "Ring");
    debugger.step(&mut machine, 100_000).unwrap();
    assert!(debugger.is_paused() && View::of(&machine).row.is_some());
    machine.restore(&parts).unwrap();
    assert_eq!(View::of(&machine), View::default());
}

#[test]
fn a_fault_is_shown_where_its_message_says() {
    let source = "adventure: Loop\ncounter n\ncounter m\n\
        when n = 1: set m to 1\nwhen m = 1: set n to 1\n\
        room a: A\nbutton [Go]\non [Go]: set n to 1";
    let mut machine = game::load(vec![File { name: "loop.adv".into(), bytes: source.into() }], 1);
    answer(&mut machine, "Go");
    let fault = advance(&mut machine).unwrap_err();
    let view = View::of(&machine);
    view.assert_at(EVALUATE, 1 + 64);
    assert!(fault.message.starts_with(&view.stack[0]), "{fault}");
}
