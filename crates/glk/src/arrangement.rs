//! Works out each window's size, and the layout that the screen is given.
//!
//! The story is told of a screen of equal cells. The real one has letters of any size, so the
//! layout says what each size was meant as: so many lines, so many pixels, or a share.

use protocol::{Axis, Layout, Size, WindowId, WindowKind};

use crate::objects::{Id, NO_ID};
use crate::windows::{Contents, GRAPHICS, GRID, PAIR, Pair, TEXT_BUFFER};
use crate::{Glk, limits};

/// The pixels of a character, across and down. A host measures its screen by the same.
pub const CELL: [u32; 2] = [8, 20];
/// On a screen of fewer pixels across, a window beside the story goes above or below it instead.
const NARROW: u32 = 600;
/// A stacked window gets at most this much of the height, in percent.
const STACKED_SHARE: u32 = 28;
/// A window of no more pixels across is a border, and stays where it is.
const BORDER: u32 = 40;

/// A rectangle that a window is to fill.
#[derive(Clone, Copy)]
struct Room {
    pixels: [u32; 2],
    /// It has been moved from beside the story, so what was a column in it becomes a row.
    is_turned: bool,
}

impl Glk {
    pub(crate) fn set_screen(&mut self, columns: u32, rows: u32) {
        self.screen = [columns, rows].map(|it| it.clamp(1, limits::SCREEN));
        self.arrange();
    }

    pub(crate) fn arrange(&mut self) {
        let story = self.windows.iter().find(|it| it.1.type_number() == TEXT_BUFFER).map(|it| it.0);
        let pixels = [0, 1].map(|axis| self.screen[axis] * CELL[axis]);
        let windows = self.place(self.root, Room { pixels, is_turned: false }, story);
        // The screen needs somewhere to take keys.
        let prompt = |size| Layout::Window { id: WindowId(NO_ID), kind: WindowKind::Text, size };
        self.layout = match (windows, story) {
            (None, _) => prompt(Size::Rest),
            (Some(windows), None) => split(Axis::Column, [windows, prompt(Size::Characters(2))]),
            (Some(windows), Some(_)) => windows,
        };
        self.batch.work += self.cost_of_arranging();
    }

    /// Its size is left as `Rest`. `None` if it is not open.
    fn place(&mut self, id: Id, room: Room, story: Option<Id>) -> Option<Layout> {
        let longest = self.host.options.longest_line.unwrap_or(u32::MAX);
        let cells = [(room.pixels[0] / CELL[0]).min(longest), room.pixels[1] / CELL[1]];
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
                self.batch.work += graphics.resize(room.pixels);
                (WindowKind::Graphics, room.pixels)
            }
        };
        window.size = size;
        Some(Layout::single(WindowId(id), kind))
    }

    fn place_pair(&mut self, pair: Pair, room: Room, story: Option<Id>) -> Option<Layout> {
        let Pair { children, method, .. } = pair;
        let mut axis = usize::from(!method.is_side_by_side());
        let (total, sized) = (room.pixels[axis], method.sized_child());
        let with_story = children
            .iter()
            .position(|&it| story.is_some_and(|story| self.descendants(it).contains(&story)));
        // The other side takes the rest, so the story never has to.
        let side = with_story.map_or(sized, |it| 1 - it);
        let types = self.types_in(children[side]);
        let (mut extent, mut size) = self.constraint(pair, axis, total);
        if side != sized {
            extent = total - extent;
            size = share(extent, total);
        }
        let is_narrow = self.host.options.stacks_side_windows && self.screen[0] * CELL[0] < NARROW;
        let turns = is_narrow && axis == 0 && with_story.is_some() && extent > BORDER;
        if turns || room.is_turned && axis == 1 && extent > BORDER {
            let percent = 100 * extent / total.max(1);
            let percent = if turns { percent.min(STACKED_SHARE) } else { percent };
            axis = 1 - axis;
            (extent, size) = (room.pixels[axis] * percent / 100, Size::Percent(percent as u8));
        } else if extent == 0 {
            size = Size::Pixels(0);
        } else if axis == 1 && types.iter().all(|&it| it == GRID) {
            size = Size::Content;
        } else if types.len() > 1 && matches!(size, Size::Characters(_)) {
            size = Size::Pixels(extent);
        }
        let mut rooms = [room; 2];
        rooms[side].is_turned |= turns;
        rooms[side].pixels[axis] = extent;
        rooms[1 - side].pixels[axis] -= extent;
        let mut placed =
            [self.place(children[0], rooms[0], story)?, self.place(children[1], rooms[1], story)?];
        placed[side].set_size(size);
        if with_story.is_none() && extent == room.pixels[axis] {
            placed[1 - side].set_size(Size::Pixels(0));
        }
        Some(split([Axis::Row, Axis::Column][axis], placed))
    }

    /// The pixels that the sized child gets of `total`, and what they were meant as.
    fn constraint(
        &self,
        Pair { children, method, size, key }: Pair,
        axis: usize,
        total: u32,
    ) -> (u32, Size) {
        if !method.is_fixed() {
            let extent = total * size.min(100) / 100;
            let has_pixels = self.types_in(children[method.sized_child()]).contains(&GRAPHICS);
            let spare = if has_pixels { 0 } else { extent % CELL[axis] };
            return (extent - spare, Size::Percent(size.min(100) as u8));
        }
        match self.windows.get(key).map(|it| it.type_number()) {
            Ok(GRAPHICS) => (size.min(total), Size::Pixels(size.min(total))),
            Ok(TEXT_BUFFER | GRID) => {
                let count = size.min(total / CELL[axis]);
                (count * CELL[axis], Size::Characters(count))
            }
            _ => (0, Size::Pixels(0)),
        }
    }

    /// Of the windows that fill this one.
    fn types_in(&self, id: Id) -> Vec<u32> {
        let windows = self.descendants(id).into_iter().filter_map(|it| self.windows.get(it).ok());
        windows.map(|it| it.type_number()).filter(|&it| it != PAIR).collect()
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
