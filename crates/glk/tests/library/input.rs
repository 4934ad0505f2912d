//! Events (§4).

use glk::Side::Above;
use glk::WindowType::Grid;
use glk::{Event, Stop};
use protocol::{Input, Request};

use crate::rig::{DESKTOP, Rig, fixed};

#[test]
fn a_line_arrives_without_what_a_phone_did_to_its_spaces_and_quotes() {
    let mut rig = Rig::new(DESKTOP);
    rig.ask_for_line(rig.first);
    assert_eq!(rig.glk.select(), Err(Stop::Waiting));
    rig.answer(Input::Line { text: "say\u{a0}“it’s”\u{202f}é".into(), terminator: None });
    assert_eq!(rig.glk.select(), Ok(Event::Line { window: rig.first, length: 12, terminator: 0 }));
    assert_eq!(rig.line(12), "say \"it's\" é");
}

#[test]
fn clicks_and_links_are_asked_for_apart() {
    let mut rig = Rig::new(DESKTOP);
    let grid = rig.open(fixed(Above, 3), Grid);
    rig.glk.request_mouse(grid, true).unwrap();
    assert_eq!(rig.glk.select(), Err(Stop::Waiting));
    let state = rig.glk.state();
    assert!(state.requests().iter().any(|it| matches!(it, Request::Click { .. })));
    assert!(!state.requests().iter().any(|it| matches!(it, Request::Link { .. })));
}
