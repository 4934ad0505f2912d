//! The tree of windows: opening, closing and splitting them.

use protocol::{StyleName, Update, WindowId};

use crate::graphics::Graphics;
use crate::grid::Grid;
use crate::objects::StreamId;
use crate::requests::Requests;
use crate::streams::{Counts, FileMode, Stream, Target};
use crate::styles::{Hints, Pen};
use crate::{Glk, Result, Stop, limits};

/// The numbers are Glk's `wintype` constants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowType {
    Pair = 1,
    Blank = 2,
    Text = 3,
    Grid = 4,
    Graphics = 5,
}

impl WindowType {
    pub fn from_number(number: u32) -> Option<Self> {
        let all = [Self::Pair, Self::Blank, Self::Text, Self::Grid, Self::Graphics];
        all.into_iter().find(|&it| it as u32 == number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
    Above,
    Below,
}

/// How a pair is split.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    /// The side of the pair that has the window which the size is for.
    pub side: Side,
    /// The size is in the key window's units. Otherwise it is a percentage.
    pub is_fixed: bool,
    /// This is only kept to be given back. The theme draws the borders.
    pub has_border: bool,
}

const FIXED: u32 = 0x10;
const PROPORTIONAL: u32 = 0x20;
const NO_BORDER: u32 = 0x100;

impl Method {
    /// From Glk's `winmethod` constants.
    pub fn from_number(number: u32) -> Option<Self> {
        let side =
            *[Side::Left, Side::Right, Side::Above, Side::Below].get(number as usize & 0xf)?;
        let division = Some(number & 0xf0).filter(|it| [FIXED, PROPORTIONAL].contains(it))?;
        Some(Self { side, is_fixed: division == FIXED, has_border: number & NO_BORDER == 0 })
    }

    pub fn number(self) -> u32 {
        let division = if self.is_fixed { FIXED } else { PROPORTIONAL };
        self.side as u32 | division | if self.has_border { 0 } else { NO_BORDER }
    }

    /// 0 if the children stand side by side, and 1 if one is above the other.
    pub(crate) fn axis(self) -> usize {
        matches!(self.side, Side::Above | Side::Below).into()
    }

    /// Which of the children the size is for.
    pub(crate) fn sized_child(self) -> usize {
        matches!(self.side, Side::Right | Side::Below).into()
    }
}

/// Where a new window goes.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The window that gives up the room.
    pub window: WindowId,
    pub method: Method,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement {
    pub method: Method,
    pub size: u32,
    /// Whose units a fixed size is in.
    pub key: Option<WindowId>,
}

pub struct Window {
    pub contents: Contents,
    pub stream: StreamId,
    pub echo_stream: Option<StreamId>,
    pub hints: Hints,
    pub pen: Pen,
    pub requests: Requests,
    /// In its own units. It follows from the tree, and is not stored.
    pub size: [u32; 2],
}

pub enum Contents {
    Pair(Pair),
    Blank,
    /// A text buffer. The screen keeps its text.
    Text {
        /// A picture may go in a margin only then.
        is_at_line_start: bool,
    },
    Grid(Grid),
    Graphics(Graphics),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pair {
    /// The left or upper one first.
    pub children: [WindowId; 2],
    pub method: Method,
    pub size: u32,
    /// The key window, which may have been closed.
    pub key: WindowId,
}

impl Window {
    pub fn window_type(&self) -> WindowType {
        match self.contents {
            Contents::Pair(_) => WindowType::Pair,
            Contents::Blank => WindowType::Blank,
            Contents::Text { .. } => WindowType::Text,
            Contents::Grid(_) => WindowType::Grid,
            Contents::Graphics(_) => WindowType::Graphics,
        }
    }

    pub fn pair(&self) -> Option<Pair> {
        if let Contents::Pair(pair) = self.contents { Some(pair) } else { None }
    }
}

impl Glk {
    /// Only the first window has no `split`. `None` at the limit, or for a type that is not offered.
    pub fn open_window(
        &mut self,
        split: Option<Split>,
        window_type: WindowType,
        rock: u32,
    ) -> Result<Option<WindowId>> {
        if split.is_some() || self.root.is_some() {
            self.windows.get(split.map_or(WindowId::NONE, |it| it.window))?;
        }
        let (contents, hints) = match window_type {
            WindowType::Blank => (Contents::Blank, Hints::default()),
            WindowType::Text => {
                (Contents::Text { is_at_line_start: true }, self.hints.buffer.clone())
            }
            WindowType::Grid => (Contents::Grid(Grid::default()), self.hints.grid.clone()),
            WindowType::Graphics if self.support().graphics_windows => {
                (Contents::Graphics(Graphics::default()), Hints::default())
            }
            _ => return Ok(None),
        };
        if self.windows.len().div_ceil(2) >= limits::WINDOWS {
            return Ok(None);
        }
        let id = self.add_window(contents, hints, rock)?;
        if let Some(Split { window, method, size }) = split {
            let children = if method.sized_child() == 0 { [id, window] } else { [window, id] };
            let parent = self.parent(window);
            let pair = Contents::Pair(Pair { children, method, size, key: id });
            let pair = self.add_window(pair, Hints::default(), 0)?;
            self.replace_child(parent, window, pair)?;
        } else {
            self.root = Some(id);
        }
        self.arrange();
        if window_type == WindowType::Text {
            self.clear_window(id)?;
        }
        Ok(Some(id))
    }

    fn add_window(&mut self, contents: Contents, hints: Hints, rock: u32) -> Result<WindowId> {
        let (id, stream) = (self.new_id()?, self.new_id()?);
        self.streams.add(stream, 0, Stream::new(Target::Window(id), FileMode::Write, 0));
        let (pen, requests) = Default::default();
        let window =
            Window { contents, stream, echo_stream: None, hints, pen, requests, size: [0; 2] };
        Ok(self.windows.add(id, rock, window))
    }

    /// Gives its stream's counts.
    pub fn close_window(&mut self, id: WindowId) -> Result<Counts> {
        let counts = self.streams.get(self.window_stream(id)?)?.counts;
        let mut closed = self.descendants(id);
        match self.parent(id).zip(self.sibling(id)) {
            None => self.root = None,
            Some((parent, sibling)) => {
                self.replace_child(self.parent(parent), parent, sibling)?;
                closed.push(parent);
            }
        }
        for id in closed {
            let stream = self.windows.remove(id)?.stream;
            self.forget_stream(stream)?;
            self.events.retain(|it| it.window() != Some(id));
        }
        self.arrange();
        Ok(counts)
    }

    fn replace_child(
        &mut self,
        parent: Option<WindowId>,
        old: WindowId,
        new: WindowId,
    ) -> Result<()> {
        let Some(parent) = parent else {
            self.root = Some(new);
            return Ok(());
        };
        if let Contents::Pair(Pair { children, .. }) = &mut self.windows.get_mut(parent)?.contents {
            children[usize::from(children[1] == old)] = new;
        }
        Ok(())
    }

    /// With its rock.
    pub fn next_window(&self, after: Option<WindowId>) -> Result<Option<(WindowId, u32)>> {
        self.windows.after(after)
    }

    pub fn window_rock(&self, id: WindowId) -> Result<u32> {
        self.windows.rock(id)
    }

    pub fn window_type(&self, id: WindowId) -> Result<WindowType> {
        self.windows.get(id).map(Window::window_type)
    }

    pub fn window_stream(&self, id: WindowId) -> Result<StreamId> {
        self.windows.get(id).map(|it| it.stream)
    }

    /// Across and down: in characters, or in a graphics window's pixels.
    pub fn window_size(&mut self, id: WindowId) -> Result<[u32; 2]> {
        if self.window_type(id)? == WindowType::Graphics {
            self.note_measuring();
        }
        self.windows.get(id).map(|it| it.size)
    }

    pub fn root(&self) -> Option<WindowId> {
        self.root
    }

    pub fn parent(&self, id: WindowId) -> Option<WindowId> {
        let holds_it = |window: &Window| window.pair().is_some_and(|it| it.children.contains(&id));
        self.windows.iter().find(|(_, it)| holds_it(it)).map(|(parent, _)| parent)
    }

    pub fn sibling(&self, id: WindowId) -> Option<WindowId> {
        let Pair { children, .. } = self.pair(self.parent(id)?).ok()?;
        Some(children[usize::from(children[0] == id)])
    }

    /// With the window itself. In a forged tree, it stops at more than there are.
    pub(crate) fn descendants(&self, id: WindowId) -> Vec<WindowId> {
        let (mut all, mut next) = (vec![id], 0);
        while let Some(&id) = all.get(next).filter(|_| next < self.windows.len()) {
            all.extend(self.pair(id).iter().flat_map(|it| it.children));
            next += 1;
        }
        all
    }

    pub(crate) fn pair(&self, id: WindowId) -> Result<Pair> {
        self.windows.get(id)?.pair().ok_or(Stop::Mistake("took a window for a pair"))
    }

    pub fn arrangement(&self, id: WindowId) -> Result<Arrangement> {
        let Pair { method, size, key, .. } = self.pair(id)?;
        Ok(Arrangement { method, size, key: self.windows.has(key).then_some(key) })
    }

    /// With no key, the pair keeps the one that it has.
    pub fn set_arrangement(
        &mut self,
        id: WindowId,
        Arrangement { method, size, key }: Arrangement,
    ) -> Result<()> {
        let old = self.pair(id)?;
        if method.axis() != old.method.axis() {
            return Err(Stop::Mistake("tried to turn a split on its side"));
        }
        if key.is_some_and(|it| self.pair(it).is_ok() || !self.descendants(id).contains(&it)) {
            return Err(Stop::Mistake("measured a split by a window that is not in it"));
        }
        let new = Pair { method, size, key: key.unwrap_or(old.key), ..old };
        if new != old {
            self.windows.get_mut(id)?.contents = Contents::Pair(new);
            self.arrange();
        }
        Ok(())
    }

    pub fn clear_window(&mut self, id: WindowId) -> Result<()> {
        let Window { contents, hints, pen, .. } = self.windows.get_mut(id)?;
        let blank = Pen { style: StyleName::Normal, link: 0, is_reversed: false, ..*pen };
        match contents {
            Contents::Text { is_at_line_start } => {
                *is_at_line_start = true;
                let look = hints.look(blank);
                let (foreground, background) =
                    (look.background.and(look.foreground), look.background);
                self.batch.push(id, Update::Clear { foreground, background });
            }
            Contents::Grid(grid) => self.batch.work += grid.clear(blank),
            Contents::Graphics(graphics) => graphics.clear(),
            Contents::Pair(_) | Contents::Blank => {}
        }
        Ok(())
    }

    /// Only a grid has a cursor.
    pub fn move_cursor(&mut self, id: WindowId, column: u32, row: u32) -> Result<()> {
        if let Contents::Grid(grid) = &mut self.windows.get_mut(id)?.contents {
            grid.cursor = [column, row];
        }
        Ok(())
    }

    pub fn echo_stream(&self, id: WindowId) -> Result<Option<StreamId>> {
        self.windows.get(id).map(|it| it.echo_stream)
    }

    /// A stream that has been closed counts as none.
    pub fn set_echo_stream(&mut self, id: WindowId, stream: Option<StreamId>) -> Result<()> {
        let (own, stream) = (self.window_stream(id)?, stream.filter(|&it| self.streams.has(it)));
        if stream.is_some_and(|it| self.echoes_of(it).contains(&own)) {
            return Err(Stop::Mistake("made a window echo to itself"));
        }
        self.windows.get_mut(id).map(|it| it.echo_stream = stream)
    }

    /// The stream, and each that it echoes to in turn.
    pub(crate) fn echoes_of(&self, stream: StreamId) -> Vec<StreamId> {
        let next = |&stream: &StreamId| {
            self.echo_stream(self.streams.get(stream).ok()?.window()?).ok().flatten()
        };
        std::iter::successors(Some(stream), next).take(self.windows.len() + 1).collect()
    }
}
