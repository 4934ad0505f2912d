//! The system clock (§10).

use glk::{Date, Stop, Time};
use protocol::{Input, Request};

use crate::rig::{DESKTOP, Rig};

impl Rig {
    /// In milliseconds. The host answers with `real` if it is asked.
    fn read_clock(&mut self, real: i64) -> i64 {
        if self.glk.now() == Err(Stop::Waiting) {
            assert_eq!(self.request(), Request::Clock);
            self.answer(Input::Clock { time: real, offset: 0 });
        }
        let Ok(Time { seconds, microseconds }) = self.glk.now() else {
            return self.read_clock(real);
        };
        1000 * seconds + i64::from(microseconds / 1000)
    }
}

const START: i64 = 1_800_000_000_000;

#[test]
fn a_story_that_watches_the_clock_sees_the_real_time_go_by_and_no_more() {
    let mut rig = Rig::new(DESKTOP);
    let readings: Vec<_> = (0..3000).map(|it| (START + it, rig.read_clock(START + it))).collect();
    assert!(readings.iter().all(|(real, told)| (real - 150..=*real).contains(told)));
    assert!(readings.is_sorted_by_key(|it| it.1));
}

#[test]
fn the_time_does_not_go_back_when_the_host_s_does() {
    let mut rig = Rig::new(DESKTOP);
    assert_eq!(rig.read_clock(START), START);
    assert!((0..500).all(|_| rig.read_clock(START - 60_000) == START));
}

#[test]
fn a_date_out_of_range_is_carried_over() {
    let date = Date { year: 1999, month: 14, day: 30, hour: -1, ..Date::default() };
    let time = Time::from_date(date, 0);
    // `date -u -d '2000-02-29 23:00' '+%s %w'`
    assert_eq!(time.seconds, 951_865_200);
    let expected = Date { year: 2000, month: 2, day: 29, weekday: 2, hour: 23, ..Date::default() };
    assert_eq!(time.date(0), Some(expected));
}
