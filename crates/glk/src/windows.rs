//! The tree of windows: opening, closing and splitting them.

use protocol::Update;

use crate::events::Requests;
use crate::graphics::Graphics;
use crate::grid::Grid;
use crate::objects::Id;
use crate::streams::Stream;
use crate::styles::{Hints, NORMAL, Pen};
use crate::{Glk, Result, Stop, limits, work};

pub const PAIR: u32 = 1;
pub const BLANK: u32 = 2;
pub const TEXT_BUFFER: u32 = 3;
pub const GRID: u32 = 4;
pub const GRAPHICS: u32 = 5;

pub struct Window {
    pub contents: Contents,
    pub stream: Id,
    /// 0 for none.
    pub echo_stream: Id,
    pub hints: Hints,
    pub pen: Pen,
    pub requests: Requests,
    /// In its own units. It follows from the tree, and is not stored.
    pub size: [u32; 2],
}

pub enum Contents {
    Pair(Pair),
    Blank,
    /// Its text is the screen's to keep.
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
    pub children: [Id; 2],
    pub method: Method,
    pub size: u32,
    /// Whose units a fixed size is in. It may have been closed.
    pub key: Id,
}

/// How a pair is split, as `glk_window_open` has it.
#[derive(Clone, Copy, PartialEq)]
pub struct Method(pub u32);

impl Method {
    fn checked(self) -> Result<Self> {
        let is_known = self.0 & 0xf <= 3 && matches!(self.0 & 0xf0, 0x10 | 0x20);
        is_known.then_some(self).ok_or(Stop::Mistake("split a window in an unknown way"))
    }

    pub fn is_side_by_side(self) -> bool {
        self.0 & 2 == 0
    }

    /// Which of the children the size is for.
    pub fn sized_child(self) -> usize {
        self.0 as usize & 1
    }

    pub fn is_fixed(self) -> bool {
        self.0 & 0x10 != 0
    }
}

impl Window {
    pub fn type_number(&self) -> u32 {
        match self.contents {
            Contents::Pair(_) => PAIR,
            Contents::Blank => BLANK,
            Contents::Text { .. } => TEXT_BUFFER,
            Contents::Grid(_) => GRID,
            Contents::Graphics(_) => GRAPHICS,
        }
    }

    pub fn pair(&self) -> Option<Pair> {
        if let Contents::Pair(pair) = self.contents { Some(pair) } else { None }
    }
}

impl Glk {
    pub(crate) fn open_window(
        &mut self,
        split: Id,
        method: Method,
        size: u32,
        type_number: u32,
        rock: u32,
    ) -> Result<Id> {
        if self.root != 0 || split != 0 {
            self.windows.get(split)?;
            method.checked()?;
        }
        let (contents, hints) = match type_number {
            BLANK => (Contents::Blank, Hints::default()),
            TEXT_BUFFER => (Contents::Text { is_at_line_start: true }, self.hints.buffer.clone()),
            GRID => (Contents::Grid(Grid::default()), self.hints.grid.clone()),
            GRAPHICS if self.offers_media() => {
                (Contents::Graphics(Graphics::default()), Hints::default())
            }
            _ => return Ok(0),
        };
        if self.windows.len().div_ceil(2) >= limits::WINDOWS {
            return Ok(0);
        }
        let id = self.add_window(contents, hints, rock)?;
        if self.root == 0 {
            self.root = id;
        } else {
            let children = if method.sized_child() == 0 { [id, split] } else { [split, id] };
            let parent = self.parent(split);
            let pair = Contents::Pair(Pair { children, method, size, key: id });
            let pair = self.add_window(pair, Hints::default(), 0)?;
            self.replace_child(parent, split, pair)?;
        }
        self.arrange();
        if type_number == TEXT_BUFFER {
            self.clear_window(id)?;
        }
        Ok(id)
    }

    fn add_window(&mut self, contents: Contents, hints: Hints, rock: u32) -> Result<Id> {
        let (id, stream) = (self.new_id()?, self.new_id()?);
        self.streams.add(stream, 0, Stream::of_window(id));
        let (pen, requests) = Default::default();
        let window =
            Window { contents, stream, echo_stream: 0, hints, pen, requests, size: [0; 2] };
        Ok(self.windows.add(id, rock, window))
    }

    /// Gives its stream's counts.
    pub(crate) fn close_window(&mut self, id: Id) -> Result<[u32; 2]> {
        let counts = self.streams.get(self.windows.get(id)?.stream)?.counts;
        let mut closed = self.descendants(id);
        match self.parent(id) {
            0 => self.root = 0,
            parent => {
                self.replace_child(self.parent(parent), parent, self.sibling(id))?;
                closed.push(parent);
            }
        }
        for id in closed {
            let stream = self.windows.remove(id)?.stream;
            self.forget_stream(stream)?;
            self.events.retain(|it| it.window != id);
        }
        self.arrange();
        Ok(counts)
    }

    fn replace_child(&mut self, parent: Id, old: Id, new: Id) -> Result<()> {
        if parent == 0 {
            self.root = new;
        } else if let Contents::Pair(Pair { children, .. }) =
            &mut self.windows.get_mut(parent)?.contents
        {
            children[usize::from(children[1] == old)] = new;
        }
        Ok(())
    }

    /// 0 for the root.
    pub(crate) fn parent(&self, id: Id) -> Id {
        let holds_it = |window: &Window| window.pair().is_some_and(|it| it.children.contains(&id));
        self.windows.iter().find(|(_, it)| holds_it(it)).map_or(0, |(parent, _)| parent)
    }

    pub(crate) fn sibling(&self, id: Id) -> Id {
        let pair = self.pair(self.parent(id));
        pair.map_or(0, |Pair { children, .. }| children[usize::from(children[0] == id)])
    }

    /// With the window itself. In a forged tree, it stops at more than there are.
    pub(crate) fn descendants(&self, id: Id) -> Vec<Id> {
        let (mut all, mut next) = (vec![id], 0);
        while let Some(&id) = all.get(next).filter(|_| next < self.windows.len()) {
            all.extend(self.pair(id).iter().flat_map(|it| it.children));
            next += 1;
        }
        all
    }

    pub(crate) fn pair(&self, id: Id) -> Result<Pair> {
        self.windows.get(id)?.pair().ok_or(Stop::Mistake("took a window for a pair"))
    }

    /// With a `key` of 0, it keeps the one that it has.
    pub(crate) fn set_arrangement(
        &mut self,
        id: Id,
        method: Method,
        size: u32,
        key: Id,
    ) -> Result<()> {
        let old = self.pair(id)?;
        if method.checked()?.is_side_by_side() != old.method.is_side_by_side() {
            return Err(Stop::Mistake("tried to turn a split on its side"));
        }
        if key != 0 && (self.pair(key).is_ok() || !self.descendants(id).contains(&key)) {
            return Err(Stop::Mistake("measured a split by a window that is not in it"));
        }
        let new = Pair { method, size, key: if key == 0 { old.key } else { key }, ..old };
        if new != old {
            self.windows.get_mut(id)?.contents = Contents::Pair(new);
            self.arrange();
        }
        Ok(())
    }

    pub(crate) fn clear_window(&mut self, id: Id) -> Result<()> {
        let Window { contents, hints, pen, .. } = self.windows.get_mut(id)?;
        let blank = Pen { style: NORMAL, link: 0, is_reversed: false, ..*pen };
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

    /// `stream` may be 0.
    pub(crate) fn set_echo_stream(&mut self, id: Id, stream: Id) -> Result<()> {
        if stream != 0
            && self.streams.get(stream).is_ok()
            && self.echoes_of(stream).contains(&self.windows.get(id)?.stream)
        {
            return Err(Stop::Mistake("made a window echo to itself"));
        }
        self.windows.get_mut(id)?.echo_stream = self.streams.get(stream).map_or(0, |_| stream);
        Ok(())
    }

    /// The stream, and each that it echoes to in turn.
    pub(crate) fn echoes_of(&self, stream: Id) -> Vec<Id> {
        let next = |&stream: &Id| {
            let window = self.streams.get(stream).ok()?.window()?;
            Some(self.windows.get(window).ok()?.echo_stream).filter(|&it| it != 0)
        };
        std::iter::successors(Some(stream), next).take(self.windows.len() + 1).collect()
    }

    /// For a window's stream, and those of the windows that it echoes to.
    pub(crate) fn change_pen(&mut self, stream: Id, change: &dyn Fn(&mut Pen)) -> Result<()> {
        for stream in if stream == 0 { Vec::new() } else { self.echoes_of(stream) } {
            self.batch.work += work::ECHO;
            if let Some(window) = self.streams.get(stream)?.window() {
                change(&mut self.windows.get_mut(window)?.pen);
            }
        }
        Ok(())
    }
}
