//! What a machine shows of its insides, and how it is paused to be looked at.

use serde::Serialize;
use tsify::Tsify;

use super::{Error, Machine, Output, State, Update};

/// How many rows of a listing are given on either side of the wanted one.
const AROUND: usize = 150;
/// The most rows that a table shows. A stack may have a million.
const MAX_ROWS: usize = 5000;
/// About how many times as long an instruction takes under the debugger.
const SLOWDOWN: u32 = 50;

/// What a machine shows to an author.
pub trait Inspect {
    /// The machine's code: all of it, or from the place `at` to the end of that routine or room.
    fn listing(&self, at: Option<u32>) -> Result<String, Error>;

    /// The place of the instruction that a step would start with, if it is running one.
    fn next_instruction(&self) -> Option<u32>;

    /// The inspection lists the code near `around`, or else near where the machine is.
    fn inspect(&self, around: Option<u32>) -> Inspection;

    /// The image for a row of the inspection's table of bitmaps.
    fn bitmap(&self, _row: usize) -> Option<Update> {
        None
    }
}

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
        self.tables.push((name, rows.take(MAX_ROWS).collect()));
        self
    }
}

/// Steps a machine, with breakpoints. While it is paused, a step answers `busy` and does nothing.
#[derive(Default)]
pub struct Debugger {
    breakpoints: Vec<u32>,
    is_stepping: bool,
    /// The instruction at which it was paused is to run.
    may_leave: bool,
    is_paused: bool,
}

impl Debugger {
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<u32>) {
        self.breakpoints = breakpoints;
    }

    /// Carries on: for one instruction if `is_stepping`, and otherwise to a breakpoint.
    pub fn resume(&mut self, is_stepping: bool) {
        (self.is_stepping, self.may_leave, self.is_paused) = (is_stepping, self.is_paused, false);
    }

    /// The machine has been put in another state. The breakpoints stay.
    pub fn forget_pause(&mut self) {
        (self.may_leave, self.is_paused) = (false, false);
    }

    pub fn step(&mut self, machine: &mut dyn Machine, budget: u32) -> Result<Output, Error> {
        if self.breakpoints.is_empty() && !self.is_stepping && !self.is_paused {
            return machine.step(budget);
        }
        let mut all = Output::BUSY;
        for _ in 0..budget.div_ceil(SLOWDOWN) {
            let stops = |at| self.is_stepping || self.is_paused || self.breakpoints.contains(&at);
            self.is_paused = machine.next_instruction().is_some_and(stops) && !self.may_leave;
            self.may_leave = false;
            if self.is_paused || all.state != State::Busy {
                break;
            }
            match machine.step_once() {
                Ok(Output { updates, state }) => {
                    all.updates.extend(updates);
                    all.state = state;
                }
                Err(fault) => return all.unless_faulted(Some(&fault)),
            }
        }
        Ok(all)
    }
}
