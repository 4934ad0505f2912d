//! The tree of windows (§3), and which of them has the story.

use glk::Side::{Above, Below, Left, Right};
use glk::WindowType::{Graphics, Grid, Pair, Text};
use glk::{Arrangement, Stop};
use protocol::{Size, WindowKind};

use crate::rig::{DESKTOP, PHONE, Rig, fixed, percent};

#[test]
fn a_split_makes_a_pair_and_closing_undoes_it() {
    let mut rig = Rig::new([80, 24]);
    let status = rig.open(fixed(Above, 2), Grid);
    let pair = rig.glk.root().unwrap();
    assert_eq!((rig.glk.window_type(pair), rig.glk.parent(status)), (Ok(Pair), Some(pair)));
    assert_eq!(rig.glk.sibling(status), Some(rig.first));
    assert_eq!([status, rig.first].map(|it| rig.glk.window_size(it)), [Ok([80, 2]), Ok([80, 22])]);

    let taller = Arrangement { size: 5, ..rig.glk.arrangement(pair).unwrap() };
    rig.glk.set_arrangement(pair, taller).unwrap();
    assert_eq!(rig.glk.window_size(status), Ok([80, 5]));

    rig.glk.close_window(status).unwrap();
    assert_eq!((rig.glk.root(), rig.glk.window_size(rig.first)), (Some(rig.first), Ok([80, 24])));
    assert!(matches!(rig.glk.clear_window(status), Err(Stop::Mistake(_))));
}

#[test]
fn a_text_window_that_covers_the_first_has_the_story_until_it_closes() {
    for screen in [DESKTOP, PHONE] {
        for side in [Above, Below, Left, Right] {
            let mut rig = Rig::new(screen);
            let cover = rig.open(percent(side, 100), Text);
            assert_eq!(rig.shown(cover), (WindowKind::Text, Size::Rest));
            assert_eq!(rig.shown(rig.first), (WindowKind::Side, Size::Pixels(0)));
            rig.glk.close_window(cover).unwrap();
            assert_eq!(rig.shown(rig.first), (WindowKind::Text, Size::Rest));
        }
    }
}

#[test]
fn a_picture_that_covers_the_story_does_not_take_it() {
    let mut rig = Rig::new(DESKTOP);
    let cover = rig.open(percent(Above, 100), Graphics);
    assert_eq!(rig.shown(cover), (WindowKind::Graphics, Size::Rest));
    assert_eq!(rig.shown(rig.first), (WindowKind::Text, Size::Pixels(0)));
}

#[test]
fn a_prompt_moves_the_story_only_to_a_window_of_about_its_size() {
    for (share, kind) in [(50, WindowKind::Text), (20, WindowKind::Side)] {
        let mut rig = Rig::new(DESKTOP);
        let other = rig.open(percent(Below, share), Text);
        assert_eq!(rig.shown(other).0, WindowKind::Side);
        rig.ask_for_line(other);
        assert_eq!(rig.shown(other).0, kind);
    }
}

#[test]
fn a_snapshot_keeps_where_the_story_is() {
    let mut rig = Rig::new(DESKTOP);
    let other = rig.open(percent(Below, 50), Text);
    rig.ask_for_line(other);
    rig.glk.cancel_line(&mut rig.memory, other).unwrap();
    rig.glk = rig.glk.restored(&rig.glk.snapshot()).unwrap();
    assert_eq!(rig.shown(other).0, WindowKind::Text);
}
