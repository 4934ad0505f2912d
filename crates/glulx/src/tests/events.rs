//! Programs that keep calling Glk without waiting for the player.

use crate::dispatch::selectors::*;
use protocol::{DEFAULT_BUDGET, Input, Machine, Request, State, Update, text_of};

use super::{glk, load, program};
use crate::Glulx;

/// Runs to the end. `clock` answers each request for the time, given the polls so far.
fn poll_to_end(code: &str, clock: impl Fn(u32) -> Input) -> String {
    let (mut machine, mut text) = (load(program(code)).unwrap(), String::new());
    loop {
        let output = machine.step(DEFAULT_BUDGET).unwrap();
        for it in output.updates {
            if let Update::Text { runs } = it.update {
                text += &text_of(&runs);
            }
        }
        match output.state {
            State::Ended => return text,
            State::Busy => {}
            State::Waiting { requests } => {
                assert_eq!(requests, [Request::Clock], "a poll never waits (Glk §4)");
                machine.input(None, clock(laps(&machine))).unwrap();
            }
        }
    }
}

/// Each program here counts the laps of its loop with this.
const COUNT: &str = "add [ram+4] #1 -> [ram+4]";

fn laps(machine: &Glulx) -> u32 {
    machine.memory.word(machine.memory.ram_start() + 4).unwrap()
}

fn polls_until_tick(milliseconds: u32, clock: impl Fn(u32) -> Input) -> u32 {
    let timer = glk(REQUEST_TIMER_EVENTS, &[&format!("#{milliseconds:x}")]);
    let poll = glk(SELECT_POLL, &["ram+10"]);
    let code =
        format!("{timer}; again: {COUNT}; {poll}; jne [ram+10] #1 ?again; streamnum [ram+4]; quit");
    poll_to_end(&code, clock).parse().unwrap()
}

#[test]
fn a_program_that_polls_gets_its_tick_by_the_hosts_clock() {
    let clock =
        |polls| Input::Clock { time: 1_800_000_000_000 + i64::from(polls / 200), offset: 0 };
    let polls = polls_until_tick(1000, clock);
    assert!((200_000..210_000).contains(&polls), "{polls}");
}

#[test]
fn with_no_clock_a_thousand_polls_are_a_millisecond() {
    let polls = polls_until_tick(300, |_| Input::Cancel);
    assert!((300_000..315_000).contains(&polls), "{polls}");
}

#[test]
fn a_step_ends_soon_whatever_glk_is_asked_to_do() {
    let open_grid = glk(WINDOW_OPEN, &["[ram]", "#12", "#0", "#4", "#0"]);
    let repeat =
        |code: &str, count: u32| format!("more: {code}; add l0 #1 -> l0; jlt l0 #{count:x} ?more");
    let many_files = repeat(&glk(FILEREF_CREATE_TEMP, &["#0", "#0"]), 4000);
    let name = "copy #e0610000 -> [ram+10]";
    // Each lap takes at least so many instructions' time: one for each thing that it looks at.
    for (setup, lap, least_cost) in [
        (String::new(), format!("{open_grid}; {}", glk(WINDOW_CLOSE, &["l1", "#0"])), 200),
        (repeat(&open_grid, 100), glk(WINDOW_GET_PARENT, &["#0"]), 200),
        (
            format!("{many_files}; {name}"),
            glk(FILEREF_CREATE_BY_NAME, &["#0", "ram+10", "#0"]),
            4000,
        ),
        (String::new(), glk(PUT_BUFFER_STREAM, &["#0", "ram", "#2000"]), 0x2000),
    ] {
        let code = format!("{setup}; again: {COUNT}; {lap}; jump ?again");
        let mut machine = load(program(&code)).unwrap();
        while laps(&machine) == 0 {
            machine.step(1000).unwrap();
        }
        let before = laps(&machine);
        assert_eq!(machine.step(DEFAULT_BUDGET).unwrap().state, State::Busy);
        let laps = laps(&machine) - before;
        assert!((1..=DEFAULT_BUDGET / least_cost).contains(&laps), "{laps} laps of {lap}");
    }
}
