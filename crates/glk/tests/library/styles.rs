//! What a story is told of its styles is what is shown (§5.5.2).

use glk::Hint;
use glk::Side::Above;
use glk::StyleName::{Emphasized, Normal, Preformatted, User1};
use glk::WindowType::Grid;

use crate::rig::{DESKTOP, Rig, fixed};

#[test]
fn a_grid_tells_apart_only_what_its_cells_can_show() {
    let mut rig = Rig::new(DESKTOP);
    rig.glk.set_hint(None, User1, Hint::Size, Some(3));
    let grid = rig.open(fixed(Above, 1), Grid);
    let differs = |window, style| rig.glk.can_distinguish(window, [Normal, style]).unwrap();
    assert_eq!([Preformatted, User1, Emphasized].map(|it| differs(grid, it)), [false, false, true]);
    assert!(differs(rig.first, Preformatted));
    let proportional = |window| rig.glk.measure_style(window, Normal, Hint::Proportional);
    assert_eq!([grid, rig.first].map(proportional), [Some(0), Some(1)]);
}

#[test]
fn a_hint_holds_only_for_windows_that_are_opened_later() {
    let mut rig = Rig::new(DESKTOP);
    rig.glk.set_hint(None, User1, Hint::Weight, Some(1));
    let later = rig.open(fixed(Above, 1), Grid);
    let weight = |window| rig.glk.measure_style(window, User1, Hint::Weight);
    assert_eq!([rig.first, later].map(weight), [Some(0), Some(1)]);
}
