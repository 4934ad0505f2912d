//! The time, and its conversions to and from dates.
//!
//! The host is asked for the time at most once for each move. After that the clock goes on by the
//! timer's ticks, and by a millisecond each time that it is read, so a program that watches it ends.

use time::{Date, Month, OffsetDateTime};

use crate::{Glk, Result, Wait};

const MILLION: i64 = 1_000_000;
const DAY: i64 = 86_400;

pub struct Clock {
    /// In milliseconds since 1970.
    pub time: i64,
    /// The minutes by which local time is ahead of UTC.
    pub offset: i32,
    /// The host has been asked since the last move.
    pub is_current: bool,
}

/// A host that tells no time leaves it at the start of the year 2000.
impl Default for Clock {
    fn default() -> Self {
        Self { time: 946_684_800_000, offset: 0, is_current: false }
    }
}

impl Clock {
    pub fn advance(&mut self, milliseconds: u32) {
        self.time = self.time.saturating_add(milliseconds.into());
    }
}

/// Seconds since 1970, and microseconds.
#[derive(Clone, Copy)]
pub struct Time(pub i64, pub u32);

impl Time {
    pub fn from_fields([high, low, microseconds]: [u32; 3]) -> Self {
        Self(i64::from(high as i32) << 32 | i64::from(low), microseconds)
    }

    pub fn fields(self) -> [u32; 3] {
        [(self.0 >> 32) as u32, self.0 as u32, self.1]
    }

    pub fn from_simple(time: u32, factor: u32) -> Self {
        Self(i64::from(time as i32) * i64::from(factor), 0)
    }

    pub fn simple(self, factor: u32) -> u32 {
        self.0.checked_div_euclid(factor.into()).unwrap_or(0) as u32
    }

    /// `offset` is in seconds. All is 0 for a time that the calendar does not reach.
    pub fn date(self, offset: i64) -> [u32; 8] {
        let Ok(it) = OffsetDateTime::from_unix_timestamp(self.0.saturating_add(offset)) else {
            return [0; 8];
        };
        let [month, day, weekday] =
            [it.month().into(), it.day(), it.weekday().number_days_from_sunday()].map(u32::from);
        let [hour, minute, second] = [it.hour(), it.minute(), it.second()].map(u32::from);
        [it.year() as u32, month, day, weekday, hour, minute, second, self.1]
    }

    /// The fields need not be in their ranges. It is -1 for a date that the calendar does not reach.
    pub fn from_date(fields: [u32; 8], offset: i64) -> Self {
        let [year, month, day, _, hour, minute, second, microsecond] =
            fields.map(|it| i64::from(it as i32));
        let months = 12 * year + month - 1;
        let first = i32::try_from(months.div_euclid(12)).ok().and_then(|year| {
            Date::from_calendar_date(year, Month::January.nth_next(months.rem_euclid(12) as u8), 1)
                .ok()
        });
        let Some(first) = first else { return Self(-1, 0) };
        let seconds =
            DAY * (day - 1) + 3600 * hour + 60 * minute + second + microsecond.div_euclid(MILLION);
        Self(
            first.midnight().assume_utc().unix_timestamp() + seconds - offset,
            microsecond.rem_euclid(MILLION) as u32,
        )
    }
}

impl Glk {
    pub(crate) fn now(&mut self) -> Result<Time> {
        let time = self.current_clock()?.time;
        self.clock.advance(1);
        Ok(Time(time.div_euclid(1000), 1000 * time.rem_euclid(1000) as u32))
    }

    /// In seconds. It is today's for every date.
    pub(crate) fn utc_offset(&mut self, is_local: bool) -> Result<i64> {
        if is_local { Ok(60 * i64::from(self.current_clock()?.offset)) } else { Ok(0) }
    }

    fn current_clock(&mut self) -> Result<&Clock> {
        if self.clock.is_current { Ok(&self.clock) } else { self.wait_for(Wait::Clock) }
    }

    /// With no time, it stays as it is.
    pub(crate) fn set_clock(&mut self, time: Option<(i64, i32)>) {
        let (time, offset) = time.unwrap_or((self.clock.time, self.clock.offset));
        self.clock = Clock { time, offset, is_current: true };
        self.wait.take_if(|it| matches!(it, Wait::Clock));
    }
}

#[test]
fn a_date_is_normalised_and_a_far_one_is_refused() {
    let date = |fields: [i32; 8]| Time::from_date(fields.map(|it| it as u32), 0);
    // From `date -u -d '2016-12-29 11:50' +%s`.
    assert_eq!(date([2017, 1, 1, 0, -60, -10, 0, 0]).0, 1_483_012_200);
    assert_eq!(
        date([2000, 14, 29, 0, 0, 0, 0, -1]).date(3600),
        [2001, 3, 1, 4, 0, 59, 59, 999_999]
    );
    assert_eq!(date([i32::MAX; 8]).0, -1);
    assert_eq!(Time(-1, 0).simple(60), u32::MAX);
}
