//! The program's timer (Glk §4.4).
//!
//! While the program waits in `glk_select`, the host keeps the timer and answers with a tick. But
//! `glk_select_poll` must return at once, so a program that keeps polling is timed here. Now and
//! then the host is asked for the time, which is an input like any other, so a replay gives each
//! tick at the same poll. The readings are spaced by how fast the program has been polling. A tick
//! then takes about ten readings, and is at most a few percent late.

use protocol::Request;

use crate::{Event, Glk, Result, Wait};

/// A program that polls less often than this between two waits is not timed.
const FIRST_READING: u64 = 100;
/// From one reading to the next, the count of polls grows at most by this factor.
const MAX_GROWTH: u64 = 4;
/// The count grows at least by one part in this many.
const PRECISION: u64 = 32;
/// How time passes for a host that does not tell it.
const POLLS_PER_MILLISECOND: u64 = 1000;

#[derive(Default)]
pub struct Timer {
    /// 0 if the timer is off.
    pub milliseconds: u32,
    /// The serial number that [`Request::Timer`] carries.
    serial: u32,
    stopwatch: Stopwatch,
}

/// Times a run of polls.
struct Stopwatch {
    polls: u64,
    /// The count of polls at which the host is next asked for the time.
    next_reading: u64,
    /// When the run began, in milliseconds since 1970. `None` before the first reading.
    start: Option<i64>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { polls: 0, next_reading: FIRST_READING, start: None }
    }
}

impl Timer {
    /// The timer that replaces this one.
    pub fn renewed(&self, milliseconds: u32) -> Self {
        Self { milliseconds, serial: self.serial.wrapping_add(1), ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.milliseconds != 0
    }

    pub fn request(&self) -> Option<Request> {
        let Self { milliseconds, serial, .. } = *self;
        self.is_on().then_some(Request::Timer { milliseconds, serial })
    }

    /// The program has stopped polling, and the host keeps the timer.
    pub fn end_polling(&mut self) {
        self.stopwatch = Stopwatch::default();
    }

    /// Takes a reading of the time, and says whether a tick is due.
    fn is_due_at(&mut self, now: i64) -> bool {
        let Stopwatch { polls, next_reading, start } = &mut self.stopwatch;
        // The host's clock may have been put back.
        let start = start.insert(start.map_or(now, |it| it.min(now)));
        let (elapsed, interval) = (now.abs_diff(*start), u64::from(self.milliseconds));
        if elapsed >= interval {
            self.stopwatch = Stopwatch { start: Some(now), ..Stopwatch::default() };
            return true;
        }
        let estimate = polls.saturating_mul(interval).checked_div(elapsed).unwrap_or(u64::MAX);
        *next_reading = estimate.min(*polls * MAX_GROWTH).max(*polls + *polls / PRECISION);
        false
    }
}

impl Glk {
    /// With 0 milliseconds, the timer is turned off.
    pub fn request_timer(&mut self, milliseconds: u32) {
        let milliseconds =
            if self.support().timers { milliseconds.min(i32::MAX as u32) } else { 0 };
        self.timer = self.timer.renewed(milliseconds);
    }

    /// Counts a poll that has found no event, and asks for the time if a reading is due.
    pub(crate) fn time_poll(&mut self) -> Result<()> {
        if !self.timer.is_on() {
            return Ok(());
        }
        let stopwatch = &mut self.timer.stopwatch;
        stopwatch.polls += 1;
        if stopwatch.polls < stopwatch.next_reading { Ok(()) } else { self.wait_for(Wait::Poll) }
    }

    /// Takes the host's answer to [`Wait::Poll`]: the time and its offset, if the host tells them.
    pub(crate) fn answer_poll(&mut self, time: Option<(i64, i32)>) {
        let Stopwatch { polls, start, .. } = self.timer.stopwatch;
        let passed = (polls / POLLS_PER_MILLISECOND) as i64;
        let assumed = start.map_or(self.clock.time, |it| it.saturating_add(passed));
        let (now, offset) = time.unwrap_or((assumed, self.clock.offset));
        self.clock.catch_up(now, offset);
        self.wait = None;
        if self.timer.is_due_at(now) {
            self.announce(Event::Timer);
        }
    }
}

#[test]
fn a_polled_tick_is_never_early_and_takes_few_readings() {
    for (milliseconds, polls_per_millisecond) in [(50, 100), (1000, 20_000), (60_000, 1000)] {
        let mut timer = Timer::default().renewed(milliseconds);
        let mut readings = 0;
        let due = loop {
            timer.stopwatch.polls = timer.stopwatch.next_reading;
            let now = timer.stopwatch.polls / polls_per_millisecond;
            readings += 1;
            if timer.is_due_at(now as i64) {
                break now as u32;
            }
        };
        // The polls before the first reading are not timed, and the clock is rounded down.
        assert!((milliseconds..=milliseconds * 21 / 20 + 2).contains(&due), "{due} ms");
        assert!(readings <= 15, "{readings} readings");
    }
}
