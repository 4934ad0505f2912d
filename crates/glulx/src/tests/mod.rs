//! Tests on programs that are assembled here.

mod events;
mod limits;
mod snapshots;
mod tiers;

use protocol::{Error, File, Input, Machine, Options, State, Update, text_of};

use crate::Glulx;
use crate::testing::assembler::{self, OPEN};

fn load(bytes: Vec<u8>) -> Result<Glulx, Error> {
    let options = Options::default();
    formats::load(vec![File { name: String::new(), bytes }], &options).map(|it| it.0)
}

/// What it prints until it waits or ends.
fn advance(machine: &mut Glulx) -> Result<String, Error> {
    let mut text = String::new();
    loop {
        let output = machine.step(100_000)?;
        for it in output.updates {
            if let Update::Text { runs } = it.update {
                text += &text_of(&runs);
            }
        }
        if output.state != State::Busy {
            return Ok(text);
        }
    }
}

fn send(machine: &mut Glulx, text: &str) -> String {
    machine.input(None, Input::Line { text: text.into(), terminator: None }).unwrap();
    advance(machine).unwrap()
}

/// A program whose main function has four locals, opens a window and goes on with `code`.
fn program(code: &str) -> Vec<u8> {
    assembler::assemble(&format!("function main 4; {OPEN}; {code}"))
}

/// Calls Glk, with the result in `l1`.
fn glk(selector: u32, arguments: &[&str]) -> String {
    let pushes: String = arguments.iter().rev().map(|it| format!("copy {it} -> sp; ")).collect();
    format!("{pushes}glk #{selector:x} #{} -> l1", arguments.len())
}

/// What it prints, or else its fault.
fn outcome(code: &str) -> String {
    advance(&mut load(program(code)).unwrap()).unwrap_or_else(|it| it.message.clone())
}

#[test]
fn locals_of_one_and_two_bytes_take_their_arguments() {
    let callee = "f: bytes c1 1 1 2 1 4 1 0 0; copyb l0 -> sp; streamnum sp; streamchar #20; \
        copys l0+2 -> sp; streamnum sp; streamchar #20; streamnum l1; return #0";
    assert_eq!(outcome(&format!("callfiii f #1ff #10002 #3 -> _; quit; {callee}")), "255 2 3");
}

#[test]
fn unpredictable_numbers_follow_from_the_seed() {
    let code = "setrandom #5; setrandom #0; random #0 -> sp; streamnum sp; streamchar #20; \
        setrandom #5; setrandom #0; random #0 -> sp; streamnum sp; quit";
    let text = outcome(code);
    let (first, second) = text.split_once(' ').unwrap();
    assert!(first != second && outcome(code) == text);
}
