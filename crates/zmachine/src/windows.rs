//! The story's screen as the protocol's windows: a grid over running text or, in version 6, a
//! canvas whose running text is given too.

use protocol::{Axis, Layout, Size, Update, WindowId, WindowKind, WindowUpdate};

pub const MAIN: WindowId = WindowId(1);
/// The grid or the canvas.
pub const UPPER: WindowId = WindowId(2);

pub fn layout(version: u8) -> Layout {
    let (upper, main) = match version {
        6 => (WindowKind::Graphics, WindowKind::Caption),
        _ => (WindowKind::Grid, WindowKind::Text),
    };
    // The rocks are Bocfel's, which style sheets for Parchment go by.
    let children = vec![
        Layout::Window { id: UPPER, kind: upper, size: Size::Content, rock: 2 },
        Layout::Window { id: MAIN, kind: main, size: Size::Rest, rock: 1 },
    ];
    Layout::Split { axis: Axis::Column, size: Size::Rest, children }
}

pub fn address(update: Update) -> WindowUpdate {
    let window = match update {
        Update::Text { .. } | Update::Clear { .. } | Update::Box { .. } | Update::Figure { .. } => {
            MAIN
        }
        Update::Status { .. } | Update::Grid { .. } | Update::Canvas { .. } => UPPER,
        _ => WindowId::NONE,
    };
    WindowUpdate { window, update }
}
