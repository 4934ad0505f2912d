//! Pictures that were made for another screen than the reader's.

use glk::Scaling;
use glk::Side::{Above, Left};
use glk::WindowType::Graphics;
use protocol::{Axis, Layout, Size};

use crate::rig::{BANNER, DESKTOP, PHONE, Rig, fixed, percent};

#[test]
fn a_phone_is_told_of_at_least_640_pixels_and_shows_them_smaller() {
    let mut rig = Rig::new([40, 30]);
    let picture = rig.open(fixed(Above, 200), Graphics);
    assert_eq!(rig.glk.window_size(picture), Ok([640, 200]));
    assert_eq!(rig.shown(picture).1, Size::Pixels(100));
    assert_eq!(rig.glk.window_size(rig.first).unwrap()[0], 40);
}

#[test]
fn a_map_beside_the_story_keeps_its_shape_when_a_phone_stacks_it() {
    let mut rig = Rig::new(PHONE);
    let map = rig.open(percent(Left, 50), Graphics);
    assert!(matches!(rig.glk.layout(), Layout::Split { axis: Axis::Column, .. }));
    assert_eq!(rig.glk.window_size(map), Ok([320, 480]));
}

#[test]
fn a_story_that_draws_without_measuring_gets_a_screen_as_wide_as_its_pictures() {
    for (measures, width) in [(false, Size::Pixels(640)), (true, Size::Rest)] {
        let mut rig = Rig::new(DESKTOP);
        let frame = rig.open(fixed(Above, 100), Graphics);
        if measures {
            rig.glk.window_size(frame).unwrap();
        }
        assert_eq!(rig.glk.draw_image(frame, BANNER, [0, 0], Scaling::fixed(640, 100)), Ok(true));
        assert_eq!(rig.glk.layout().size(), width);
        let restored = rig.glk.restored(&rig.glk.snapshot()).unwrap();
        assert_eq!(restored.layout().size(), width);
        rig.glk.close_window(frame).unwrap();
        assert_eq!(rig.glk.layout().size(), Size::Rest);
    }
}
