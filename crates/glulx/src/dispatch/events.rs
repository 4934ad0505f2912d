//! The functions for events and the clock.

use glk::{Array, Date, Event, Result, Time, WindowId};

use super::selectors::*;
use super::{Arguments, Call, UNKNOWN};

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn events(&mut self, [first, a, b, c, ..]: Arguments) -> Result<u32> {
        let (width, id) = (self.width(), WindowId(first));
        let Self { glk, guest, selector } = self;
        let fields = |event: Option<Event>| event.map_or([0; 4], Event::fields);
        match *selector {
            SELECT => guest.give(first, &glk.select()?.fields())?,
            SELECT_POLL => guest.give(first, &fields(glk.poll()?))?,
            REQUEST_LINE_EVENT | REQUEST_LINE_EVENT_UNI => {
                glk.request_line(*guest, id, Array::new(a, b, width), c)?
            }
            CANCEL_LINE_EVENT => {
                let event = glk.cancel_line(*guest, id);
                guest.give(a, &fields(glk.survive(event)?))?;
            }
            REQUEST_CHAR_EVENT | REQUEST_CHAR_EVENT_UNI => glk.request_key(id, width)?,
            CANCEL_CHAR_EVENT => glk.cancel_key(id)?,
            REQUEST_MOUSE_EVENT => glk.request_mouse(id, true)?,
            CANCEL_MOUSE_EVENT => glk.request_mouse(id, false)?,
            REQUEST_TIMER_EVENTS => glk.request_timer(first),
            REQUEST_HYPERLINK_EVENT => glk.request_link(id, true)?,
            CANCEL_HYPERLINK_EVENT => glk.request_link(id, false)?,
            SET_ECHO_LINE_EVENT => glk.set_line_echo(id, a != 0)?,
            SET_TERMINATORS_LINE_EVENT => glk.set_terminators(id, guest.list(a, b)?)?,
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    pub(super) fn clock(&mut self, [first, a, b, ..]: Arguments) -> Result<u32> {
        let Self { glk, guest, selector } = self;
        let local = [
            TIME_TO_DATE_LOCAL,
            SIMPLE_TIME_TO_DATE_LOCAL,
            DATE_TO_TIME_LOCAL,
            DATE_TO_SIMPLE_TIME_LOCAL,
        ];
        let offset = if local.contains(selector) { glk.utc_offset()? } else { 0 };
        match *selector {
            CURRENT_TIME => guest.give(first, &time_fields(glk.now()?))?,
            CURRENT_SIMPLE_TIME => return Ok(glk.now()?.simple(first) as u32),
            TIME_TO_DATE_UTC | TIME_TO_DATE_LOCAL => {
                let time = time_of(guest.take(first)?);
                guest.give(a, &date_fields(time.date(offset)))?;
            }
            SIMPLE_TIME_TO_DATE_UTC | SIMPLE_TIME_TO_DATE_LOCAL => {
                guest.give(b, &date_fields(Time::from_simple(first as i32, a).date(offset)))?
            }
            DATE_TO_TIME_UTC | DATE_TO_TIME_LOCAL => {
                let time = Time::from_date(date_of(guest.take(first)?), offset);
                guest.give(a, &time_fields(time))?;
            }
            DATE_TO_SIMPLE_TIME_UTC | DATE_TO_SIMPLE_TIME_LOCAL => {
                return Ok(Time::from_date(date_of(guest.take(first)?), offset).simple(a) as u32);
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }
}

fn time_of([high, low, microseconds]: [u32; 3]) -> Time {
    Time { seconds: i64::from(high as i32) << 32 | i64::from(low), microseconds }
}

fn time_fields(Time { seconds, microseconds }: Time) -> [u32; 3] {
    [(seconds >> 32) as u32, seconds as u32, microseconds]
}

fn date_of(fields: [u32; 8]) -> Date {
    let [year, month, day, weekday, hour, minute, second, microsecond] = fields.map(|it| it as i32);
    Date { year, month, day, weekday, hour, minute, second, microsecond }
}

/// All are 0 for a time that the calendar does not reach.
fn date_fields(date: Option<Date>) -> [u32; 8] {
    let Date { year, month, day, weekday, hour, minute, second, microsecond } =
        date.unwrap_or_default();
    [year, month, day, weekday, hour, minute, second, microsecond].map(|it| it as u32)
}
