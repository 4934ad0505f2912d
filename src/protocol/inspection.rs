//! What a machine shows of its insides, and how it is held still to be looked at.

use serde::Serialize;
use tsify::Tsify;

use super::{Error, Machine, Step, Wait};

/// How many rows of a listing are given on either side of the wanted one.
const AROUND: usize = 150;
/// Of a table. A stack may have a million.
const MOST_ROWS: usize = 5000;
/// About how many times as long an instruction takes when it is watched.
const SLOWDOWN: u32 = 50;

/// A line of a listing.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Row {
    /// Present for an instruction: what a breakpoint there is called.
    pub at: Option<u32>,
    pub text: String,
}

impl Row {
    /// An instruction's line starts with its place in hexadecimal, which is added to `base`.
    pub fn all_of(listing: &str, base: u32) -> impl Iterator<Item = Self> {
        listing.lines().map(move |text| {
            let place = text.split_once(':').map(|(it, _)| u32::from_str_radix(it.trim(), 16));
            Self { at: place.and_then(Result::ok).map(|it| base + it), text: text.into() }
        })
    }
}

/// A machine's insides.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Inspection {
    /// The instruction that is next, is waiting, or has faulted.
    pub at: Option<u32>,
    /// The one to show.
    pub around: Option<u32>,
    pub listing: Vec<Row>,
    /// Each has a name and rows.
    pub tables: Vec<(&'static str, Vec<String>)>,
}

impl Inspection {
    /// Keeps the rows `around` one.
    pub fn new(at: Option<u32>, around: Option<u32>, mut listing: Vec<Row>) -> Self {
        let middle = listing.iter().position(|row| row.at.is_some() && row.at == around);
        listing.truncate(middle.unwrap_or(AROUND) + AROUND);
        listing.drain(..middle.unwrap_or(0).saturating_sub(AROUND));
        Self { at, around, listing, tables: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, rows: &mut dyn Iterator<Item = String>) -> Self {
        self.tables.push((name, rows.take(MOST_ROWS).collect()));
        self
    }
}

/// Breakpoints and single steps. A machine that is held answers `busy`, and does nothing.
#[derive(Default)]
pub struct Watch {
    breakpoints: Vec<u32>,
    is_stepping: bool,
    /// The instruction at which it was held is to run.
    may_leave: bool,
    pub is_held: bool,
}

impl Watch {
    /// With `go`, it carries on: one instruction if that is true, and otherwise to a breakpoint.
    pub fn set(&mut self, breakpoints: Vec<u32>, go: Option<bool>) {
        self.breakpoints = breakpoints;
        if let Some(is_stepping) = go {
            (self.is_stepping, self.may_leave, self.is_held) = (is_stepping, self.is_held, false);
        }
    }

    pub fn step(&mut self, machine: &mut dyn Machine, budget: u32) -> Result<Step, Error> {
        if self.breakpoints.is_empty() && !self.is_stepping && !self.is_held {
            return machine.step(budget);
        }
        let mut all = Step { updates: Vec::new(), wait: Wait::Busy };
        for _ in 0..budget.div_ceil(SLOWDOWN) {
            let stops = |at| self.is_stepping || self.is_held || self.breakpoints.contains(&at);
            self.is_held = machine.next_instruction().is_some_and(stops) && !self.may_leave;
            self.may_leave = false;
            if self.is_held || all.wait != Wait::Busy {
                break;
            }
            match machine.step_once() {
                Ok(Step { updates, wait }) => (all.wait, _) = (wait, all.updates.extend(updates)),
                Err(fault) => return Step::unless_faulted(all.updates, Wait::Busy, Some(&fault)),
            }
        }
        Ok(all)
    }
}
