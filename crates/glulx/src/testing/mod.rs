//! Compares the tiers, for the tests and the fuzzer.

pub mod assembler;
mod programs;
mod runtime;

use protocol::{
    Error, File, Machine, NewRuntime, Options, Part, Snapshots, State, Update, text_of,
};

use crate::{Glulx, Tier};
pub use programs::{OBJECTS, generate};
pub use runtime::entries;

pub fn load(bytes: &[u8], tier: Tier) -> Result<Glulx, Error> {
    let runtime = Some::<NewRuntime>(|| Box::<runtime::Wasmi>::default());
    let options = Options { runtime, ..Options::default() };
    let files = vec![File { name: String::new(), bytes: bytes.into() }];
    let (mut machine, _) = formats::load::<Glulx>(files, &options)?;
    machine.set_tier(tier);
    Ok(machine)
}

/// All that can be seen of a machine that has stopped.
#[derive(PartialEq)]
pub struct Outcome {
    pub text: String,
    pub fault: Option<String>,
    /// After a fault, only memory.
    state: Vec<Part>,
}

/// `None` if it is still busy after so many steps.
pub fn run(machine: &mut Glulx, budget: u32, steps: usize) -> Option<Outcome> {
    let mut text = String::new();
    for _ in 0..steps {
        let output = match machine.step(budget) {
            Ok(output) => output,
            Err(error) => {
                let (fault, state) = (Some(error.message.clone()), machine.memory.pages().to_vec());
                return Some(Outcome { text, fault, state });
            }
        };
        for it in output.updates {
            if let Update::Text { runs } = it.update {
                text += &text_of(&runs);
            }
        }
        if output.state != State::Busy {
            return Some(Outcome { text, fault: None, state: machine.snapshot() });
        }
    }
    None
}

/// The plain interpreter's outcome, if it has one soon.
///
/// # Panics
/// If another tier has another.
pub fn compare(story: &[u8]) -> Result<Option<Outcome>, Error> {
    let Some(expected) = run(&mut load(story, Tier::Plain)?, 10_000, 20) else { return Ok(None) };
    // A small budget makes compiled code exit all over the place.
    for (tier, budget) in [(Tier::Fast, 100), (Tier::Eager, 1_000_000), (Tier::Eager, 7)] {
        let found = run(&mut load(story, tier)?, budget, 1_000_000).expect("it has not ended");
        assert_eq!((&found.text, &found.fault), (&expected.text, &expected.fault), "{tier:?}");
        assert!(found == expected, "{tier:?} has left another state");
    }
    Ok(Some(expected))
}

pub fn compare_generated(choices: &[u8]) -> Result<(), Error> {
    compare(&assembler::assemble(&generate(choices))).map(drop)
}
