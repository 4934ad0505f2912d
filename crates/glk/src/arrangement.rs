//! Works out each window's size, and the layout that the screen is given.
//!
//! The story is told of a screen of equal cells. The real one has letters of any size, so the
//! layout says what each size was meant as: so many lines, so many pixels, or a share.

use std::cmp::Reverse;

use protocol::{Axis, Layout, Size, WindowId, WindowKind};

use crate::Glk;
use crate::fitting::{CELL, USUAL_SCREEN};
use crate::windows::WindowType::{self, Graphics, Grid, Text};
use crate::windows::{Contents, Pair};

/// On a screen of fewer of the host's pixels across, a window beside the story is *stacked*: it
/// goes above or below the story instead.
const NARROW: u32 = 600;
/// A stacked window gets at most this much of the height, in percent.
const STACKED_SHARE: u32 = 28;
/// A window of no more pixels across is a border, and stays where it is.
const BORDER: u32 = 40;
/// Where both sides of a split have text, a side with more than this percentage has the story.
const DOMINANT_SHARE: u32 = 66;
/// A side with this percentage also has the story, once it is where lines are asked for.
const EQUAL_SHARE: u32 = 45;
/// The work, in instructions, of placing one window, and of looking at another while doing so.
const PLACING_COST: usize = 150;
const LOOKING_COST: usize = 16;

/// A rectangle that a window is to fill.
#[derive(Clone, Copy)]
struct Room {
    pixels: [u32; 2],
    /// The rectangle's size on the usual screen, with nothing stacked.
    usual: [u32; 2],
    /// The rectangle lies in a stacked window, so a column of windows in it becomes a row.
    is_stacked: bool,
}

impl Glk {
    pub(crate) fn arrange(&mut self) {
        let (story, metrics) = (self.story_window(), self.metrics());
        let room = Room { pixels: metrics.screen, usual: USUAL_SCREEN, is_stacked: false };
        let windows = self.root.and_then(|root| self.place(root, room, story));
        // The screen needs somewhere to take keys.
        let prompt =
            |size| Layout::Window { id: WindowId::PROMPT, kind: WindowKind::Text, size, rock: 0 };
        self.layout = match (windows, story) {
            (None, _) => prompt(Size::Rest),
            (Some(windows), None) => split(Axis::Column, [windows, prompt(Size::Characters(2))]),
            (Some(windows), Some(_)) => windows,
        };
        if let Some(width) = self.fixed_width() {
            self.layout.set_size(Size::Pixels(metrics.to_host(width)));
        }
        let windows = self.windows.len();
        self.batch.work += (windows * (PLACING_COST + LOOKING_COST * windows)) as u32;
    }

    /// The text buffer that the story is being told in. From the root down, it is on the side of
    /// each split that has the oldest, unless the story has plainly moved to the other. Only text
    /// displaces text, and a narrow screen changes nothing.
    fn story_window(&self) -> Option<WindowId> {
        let screen = [(self.screen[0] * CELL[0]).max(USUAL_SCREEN[0]), self.screen[1] * CELL[1]];
        let mut id = self.root?;
        while let Ok(pair) = self.pair(id) {
            let total = screen[pair.method.axis()];
            let extents = self.divide(pair, total, CELL).0;
            let rank = |side: usize| {
                let mut texts = self.descendants(pair.children[side]);
                texts.retain(|&it| self.window_type(it) == Ok(Text));
                let percent = 100 * extents[side] / total;
                let is_prompted = self.prompted_in.is_some_and(|it| texts.contains(&it));
                let oldest = Reverse(texts.into_iter().min()?);
                Some((percent > DOMINANT_SHARE, percent >= EQUAL_SHARE && is_prompted, oldest))
            };
            id = pair.children[usize::from(rank(1) > rank(0))];
        }
        (self.window_type(id) == Ok(Text)).then_some(id)
    }

    /// Lays out a window, and leaves the layout's size as `Rest`. `None` if the window is not open.
    fn place(&mut self, id: WindowId, room: Room, story: Option<WindowId>) -> Option<Layout> {
        let (cell, longest) = (self.metrics().cell, self.host.options.longest_line);
        let columns = (room.pixels[0] / cell[0]).min(longest.unwrap_or(u32::MAX));
        let cells = [columns, room.pixels[1] / cell[1]];
        let window = self.windows.get_mut(id).ok()?;
        let (kind, size) = match &mut window.contents {
            &mut Contents::Pair(pair) => return self.place_pair(pair, room, story),
            Contents::Blank => (WindowKind::Blank, [0; 2]),
            Contents::Text { .. } if story == Some(id) => (WindowKind::Text, cells),
            Contents::Text { .. } => (WindowKind::Side, cells),
            Contents::Grid(grid) => {
                self.batch.work += grid.resize(cells);
                (WindowKind::Grid, cells)
            }
            Contents::Graphics(graphics) => {
                // A stacked drawing keeps the shape that it was made for, and the host fits it in.
                let pixels = if room.is_stacked { room.usual } else { room.pixels };
                self.batch.work += graphics.resize(pixels);
                (WindowKind::Graphics, pixels)
            }
        };
        window.size = size;
        Some(Layout::Window { id, kind, size: Size::Rest, rock: self.window_rock(id).ok()? })
    }

    fn place_pair(&mut self, pair: Pair, room: Room, story: Option<WindowId>) -> Option<Layout> {
        let (Pair { children, method, .. }, metrics) = (pair, self.metrics());
        let (mut axis, sized) = (method.axis(), method.sized_child());
        let total = room.pixels[axis];
        let with_story = children
            .iter()
            .position(|&it| story.is_some_and(|story| self.descendants(it).contains(&story)));
        // The other side takes the rest, so the story never has to.
        let side = with_story.map_or(sized, |it| 1 - it);
        let types = self.types_in(children[side]);
        let (extents, meant) = self.divide(pair, total, metrics.cell);
        let mut extent = extents[side];
        let mut size = if side == sized { meant } else { share(extent, total) };
        // A fixed size that is too large for a small screen is not meant to hide the story.
        let covers = extent == total && total > 0 && (with_story.is_none() || !method.is_fixed);

        let mut rooms = [room; 2];
        for (room, usual) in rooms.iter_mut().zip(self.divide(pair, room.usual[axis], CELL).0) {
            room.usual[axis] = usual;
        }
        let is_narrow = self.host.options.fits_screen && self.screen[0] * CELL[0] < NARROW;
        let stacks = is_narrow && axis == 0 && with_story.is_some();
        if (stacks || room.is_stacked && axis == 1) && extent > BORDER && !covers {
            let percent = 100 * extent / total;
            let percent = if stacks { percent.min(STACKED_SHARE) } else { percent };
            axis = 1 - axis;
            (extent, size) = (room.pixels[axis] * percent / 100, Size::Percent(percent as u8));
            rooms[side].is_stacked = true;
        } else if extent == 0 {
            size = Size::Pixels(0);
        } else if covers {
            size = Size::Rest;
        } else if axis == 1 && types.iter().all(|&it| it == Grid) {
            size = Size::Content;
        } else if matches!((size, types.len()), (Size::Pixels(_), _) | (Size::Characters(_), 2..)) {
            size = Size::Pixels(metrics.to_host(extent));
        }
        rooms[side].pixels[axis] = extent;
        rooms[1 - side].pixels[axis] -= extent;
        let mut placed =
            [self.place(children[0], rooms[0], story)?, self.place(children[1], rooms[1], story)?];
        placed[side].set_size(size);
        if covers {
            placed[1 - side].set_size(Size::Pixels(0));
        }
        Some(split([Axis::Row, Axis::Column][axis], placed))
    }

    /// The pixels that each child gets of `total`, and what the sized one's were meant as.
    fn divide(&self, pair: Pair, total: u32, cell: [u32; 2]) -> ([u32; 2], Size) {
        let Pair { children, method, size, key } = pair;
        let (cell, sized) = (cell[method.axis()], method.sized_child());
        let (extent, meant) = match self.window_type(key) {
            _ if !method.is_fixed => {
                let percent = size.min(100);
                let extent = total * percent / 100;
                let is_exact = percent == 100 || self.types_in(children[sized]).contains(&Graphics);
                (
                    if is_exact { extent } else { extent - extent % cell },
                    Size::Percent(percent as u8),
                )
            }
            Ok(Graphics) => (size.min(total), Size::Pixels(size.min(total))),
            Ok(Text | Grid) => {
                let count = size.min(total / cell);
                (count * cell, Size::Characters(count))
            }
            _ => (0, Size::Pixels(0)),
        };
        let mut extents = [total - extent; 2];
        extents[sized] = extent;
        (extents, meant)
    }

    /// The types of the windows that fill this one.
    fn types_in(&self, id: WindowId) -> Vec<WindowType> {
        let types = self.descendants(id).into_iter().filter_map(|it| self.window_type(it).ok());
        types.filter(|&it| it != WindowType::Pair).collect()
    }
}

fn share(extent: u32, total: u32) -> Size {
    Size::Percent((100 * extent / total.max(1)) as u8)
}

/// A status line and a quotation come and go above the story. With one split for them all, the
/// screen can leave the story where it is. A share is of its own split, so one with any stays apart.
fn split(axis: Axis, parts: [Layout; 2]) -> Layout {
    let has_share = |all: &[Layout]| all.iter().any(|it| matches!(it.size(), Size::Percent(_)));
    let children = parts.into_iter().flat_map(|part| match part {
        Layout::Split { axis: own, size: Size::Rest, children }
            if own == axis && !has_share(&children) =>
        {
            children
        }
        other => vec![other],
    });
    Layout::Split { axis, size: Size::Rest, children: children.collect() }
}
