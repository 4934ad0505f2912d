//! The tree of windows.

use serde::Serialize;
use tsify::Tsify;

use crate::Update;

/// Names a window. A machine never gives a closed window's id to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
pub struct WindowId(pub u32);

impl WindowId {
    /// The id for what belongs to no window, such as a sound or a warning.
    pub const NONE: Self = Self(0);
    /// Takes the keys of a story that has no text window. The story does not know of it.
    pub const PROMPT: Self = Self(u32::MAX - 1);
}

/// An update, and the window that it is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct WindowUpdate {
    pub window: WindowId,
    pub update: Update,
}

/// A window, or several side by side. The outermost takes the rest of the screen, or else is so
/// many pixels wide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Layout {
    /// A style sheet knows a window by its `rock`, which is the story's own number for it.
    Window {
        id: WindowId,
        kind: WindowKind,
        size: Size,
        rock: u32,
    },
    Split {
        axis: Axis,
        size: Size,
        children: Vec<Layout>,
    },
}

/// What a window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum WindowKind {
    /// Running text: `text`, `clear`, `box` and `picture`.
    Text,
    /// Running text that is never the main window.
    Side,
    /// Running text that a graphics window also shows, so it may be left to screen readers.
    Caption,
    /// Rows of characters: `grid` and `status`.
    Grid,
    /// `canvas` or `image`.
    Graphics,
    /// One screen of text at a time, with things to press.
    Choices,
    /// Nothing. It only takes up room.
    Blank,
}

/// The way that a split's children follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    Row,
    Column,
}

/// How much of its parent something takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    /// As much as its contents need.
    Content,
    /// All that the others leave.
    Rest,
    Percent(u8),
    Pixels(u32),
    /// A number of lines or columns of the window's text, along its parent's axis.
    Characters(u32),
}

impl Layout {
    /// One window that fills the screen.
    pub const fn single(id: WindowId, kind: WindowKind) -> Self {
        Self::Window { id, kind, size: Size::Rest, rock: 0 }
    }

    pub fn size(&self) -> Size {
        let (&Self::Window { size, .. } | &Self::Split { size, .. }) = self;
        size
    }

    pub fn set_size(&mut self, new: Size) {
        let (Self::Window { size, .. } | Self::Split { size, .. }) = self;
        *size = new;
    }

    /// Each window in order, with its kind and size.
    pub fn windows(&self) -> Vec<(WindowId, WindowKind, Size)> {
        match self {
            &Self::Window { id, kind, size, .. } => vec![(id, kind, size)],
            Self::Split { children, .. } => children.iter().flat_map(Self::windows).collect(),
        }
    }

    /// The window that tells the story, and that a transcript is made of. It is the first with
    /// running text that takes the rest of its parent, or else the first with running text.
    pub fn main_window(&self) -> Option<WindowId> {
        use WindowKind::{Caption, Choices, Text};
        let windows = self.windows().into_iter();
        let with_text = windows.filter(|(_, kind, _)| matches!(kind, Text | Caption | Choices));
        with_text.min_by_key(|&(.., size)| size != Size::Rest).map(|(id, ..)| id)
    }
}

#[test]
fn the_main_window_is_the_text_that_takes_the_rest() {
    let window = |id, kind, size| Layout::Window { id: WindowId(id), kind, size, rock: 0 };
    let split = |children| Layout::Split { axis: Axis::Row, size: Size::Rest, children };
    let [grid, side, story] = [
        window(1, WindowKind::Grid, Size::Rest),
        window(2, WindowKind::Text, Size::Percent(30)),
        window(3, WindowKind::Text, Size::Rest),
    ];
    let all = split(vec![grid.clone(), split(vec![side.clone(), story])]);
    assert_eq!(all.main_window(), Some(WindowId(3)));
    assert_eq!(split(vec![grid.clone(), side]).main_window(), Some(WindowId(2)));
    assert_eq!(grid.main_window(), None);
}
