//! The time, and its conversions to and from dates.
//!
//! The host is asked for the time when it is first wanted after a move. A program that keeps
//! watching the clock has the host asked again now and then. Each answer is an input, so a replay
//! reads the same times. Between answers the clock goes on by the timer's ticks. It never goes back.

use time::{Month, OffsetDateTime};

use crate::{Glk, Result, Wait};

const MILLION: i64 = 1_000_000;
const DAY: i64 = 86_400;
/// One answer from the host serves so many reads, and one more for each `PRECISION` before them.
/// A wait of any length then takes a few hundred answers, and is at most a few percent too long.
const FEWEST_READS: u64 = 100;
const PRECISION: u64 = 32;

pub struct Clock {
    /// In milliseconds since 1970.
    pub time: i64,
    /// The minutes by which local time is ahead of UTC.
    pub offset: i32,
    /// The host has been asked since the last move.
    pub is_current: bool,
    /// How often the program has read the clock since it last waited for an event, and how many of
    /// those reads came before the host's last answer.
    reads: u64,
    reads_at_answer: u64,
}

/// A host that tells no time leaves it at the start of the year 2000.
impl Default for Clock {
    fn default() -> Self {
        Self::new(946_684_800_000, 0, false)
    }
}

impl Clock {
    pub fn new(time: i64, offset: i32, is_current: bool) -> Self {
        Self { time, offset, is_current, reads: 0, reads_at_answer: 0 }
    }

    pub fn advance(&mut self, milliseconds: u64) {
        self.time = self.time.saturating_add_unsigned(milliseconds);
    }

    /// Takes an answer from the host. Ticks may have taken the clock past that already.
    pub fn catch_up(&mut self, time: i64, offset: i32) {
        (self.time, self.offset) = (self.time.max(time), offset);
        (self.is_current, self.reads_at_answer) = (true, self.reads);
    }

    /// Guesses the time when the host will not tell it. Each read counts as a millisecond, so that
    /// a program which watches the clock comes to an end.
    pub fn guess(&mut self) {
        self.advance(self.reads - self.reads_at_answer);
        self.catch_up(self.time, self.offset);
    }

    pub fn end_watching(&mut self) {
        (self.reads, self.reads_at_answer) = (0, 0);
    }

    fn is_stale(&self) -> bool {
        !self.is_current
            || self.reads - self.reads_at_answer >= FEWEST_READS + self.reads_at_answer / PRECISION
    }
}

/// Since 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    pub seconds: i64,
    pub microseconds: u32,
}

/// Months and days count from 1, and weekdays from 0 for Sunday.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date {
    pub year: i32,
    pub month: i32,
    pub day: i32,
    pub weekday: i32,
    pub hour: i32,
    pub minute: i32,
    pub second: i32,
    pub microsecond: i32,
}

impl Time {
    /// A simple time counts in units of `factor` seconds.
    pub fn from_simple(time: i32, factor: u32) -> Self {
        Self { seconds: i64::from(time) * i64::from(factor), microseconds: 0 }
    }

    pub fn simple(self, factor: u32) -> i32 {
        self.seconds.checked_div_euclid(factor.into()).unwrap_or(0) as i32
    }

    /// `offset` is in seconds. `None` for a time that the calendar does not reach.
    pub fn date(self, offset: i64) -> Option<Date> {
        let it = OffsetDateTime::from_unix_timestamp(self.seconds.saturating_add(offset)).ok()?;
        Some(Date {
            year: it.year(),
            month: u8::from(it.month()).into(),
            day: it.day().into(),
            weekday: it.weekday().number_days_from_sunday().into(),
            hour: it.hour().into(),
            minute: it.minute().into(),
            second: it.second().into(),
            microsecond: self.microseconds as i32,
        })
    }

    /// The fields need not be in their ranges. It is -1 for a date that the calendar does not reach.
    pub fn from_date(date: Date, offset: i64) -> Self {
        let Date { year, month, day, hour, minute, second, microsecond, .. } = date;
        let [year, month, day, hour, minute, second, microsecond] =
            [year, month, day, hour, minute, second, microsecond].map(i64::from);
        let months = 12 * year + month - 1;
        let month = Month::January.nth_next(months.rem_euclid(12) as u8);
        let first = i32::try_from(months.div_euclid(12))
            .ok()
            .and_then(|year| time::Date::from_calendar_date(year, month, 1).ok());
        let Some(first) = first else { return Self { seconds: -1, microseconds: 0 } };
        let seconds =
            DAY * (day - 1) + 3600 * hour + 60 * minute + second + microsecond.div_euclid(MILLION);
        Self {
            seconds: first.midnight().assume_utc().unix_timestamp() + seconds - offset,
            microseconds: microsecond.rem_euclid(MILLION) as u32,
        }
    }
}

impl Glk {
    pub fn now(&mut self) -> Result<Time> {
        let time = self.current_clock()?.time;
        self.clock.reads += 1;
        Ok(Time {
            seconds: time.div_euclid(1000),
            microseconds: 1000 * time.rem_euclid(1000) as u32,
        })
    }

    /// The seconds by which local time is ahead of UTC. It is today's for every date.
    pub fn utc_offset(&mut self) -> Result<i64> {
        Ok(60 * i64::from(self.current_clock()?.offset))
    }

    fn current_clock(&mut self) -> Result<&Clock> {
        if self.clock.is_stale() { self.wait_for(Wait::Clock) } else { Ok(&self.clock) }
    }
}
