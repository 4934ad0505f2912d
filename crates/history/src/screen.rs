//! What a blank screen must be told to look as it did, besides the main window's text. A machine
//! says each thing only once.

use std::mem::{discriminant, replace};

use assist::status::move_count;
use protocol::{Channel, Layout, Output, Part, State, Update, WindowId, WindowUpdate, text_of};

use crate::schema::{self, values};
use crate::turn::{OpenTurn, text_weight};

/// How much is kept of the running text of all the other windows.
const SIDE_TEXT: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Screen {
    /// The columns and rows that the machine was last told of.
    pub size: (u32, u32),
    pub updates: Vec<WindowUpdate>,
    /// The main window after the last step. `None` before the first, and after a jump.
    pub main: Option<WindowId>,
}

impl Screen {
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, ..Self::default() }
    }

    /// Notes what a step has put out. The story's own text goes to `turn`.
    pub fn absorb(&mut self, output: &Output, layout: &Layout, turn: &mut OpenTurn) {
        let main = layout.main_window();
        // If the story has moved to another window, what it last said in the old one is still its text.
        let left = replace(&mut self.main, main).filter(|&it| Some(it) != main);
        let is_left = |it: &&WindowUpdate| Some(it.window) == left;
        output.updates.iter().filter(is_left).for_each(|it| self.note(it, true, turn));
        for update in left.and(main).map(|it| self.take_text(it)).unwrap_or_default() {
            turn.print(&update);
        }
        for it in output.updates.iter().filter(|it| !is_left(it)) {
            self.note(it, Some(it.window) == main, turn);
        }
        // A turn that never ends may open and close windows without end.
        if output.state == State::Busy && !output.updates.is_empty() {
            self.forget_closed_windows(layout);
        }
    }

    fn note(&mut self, update: &WindowUpdate, is_story: bool, turn: &mut OpenTurn) {
        self.apply(update, is_story);
        if is_story {
            turn.print(&update.update);
        }
    }

    pub fn apply(&mut self, new: &WindowUpdate, is_main: bool) {
        use Update::*;
        match new.update {
            Clear { .. } if !is_main => {
                self.updates.retain(|it| it.window != new.window);
                self.updates.push(new.clone());
            }
            Text { .. } | Box { .. } | Figure { .. } | Picture(_) | FlowBreak if !is_main => {
                self.print(new)
            }
            Status { .. } | Grid { .. } | Canvas { .. } | Inventory { .. } | Clear { .. } => {
                let kind = |it: &WindowUpdate| (it.window, discriminant(&it.update));
                match self.updates.iter_mut().find(|it| kind(it) == kind(new)) {
                    Some(old) => *old = new.clone(),
                    None => self.updates.push(new.clone()),
                }
            }
            Sound { channel, .. } => {
                self.silence(channel);
                self.updates.push(new.clone());
            }
            SoundChannel(ref channel) => {
                let is_older =
                    |it: &Update| matches!(it, SoundChannel(old) if old.id == channel.id);
                self.updates.retain(|it| !is_older(&it.update));
                self.updates.extend(
                    (channel.sound.is_some() || channel.fade.is_some()).then(|| new.clone()),
                );
            }
            Silence { channel } => self.silence(channel),
            _ => {}
        }
    }

    fn print(&mut self, new: &WindowUpdate) {
        let weigh = |it: &WindowUpdate| match it.update {
            Update::Clear { .. } => 0,
            ref update => text_weight(update).unwrap_or(0),
        };
        let mut weight: usize = self.updates.iter().chain([new]).map(weigh).sum();
        self.updates.retain(|it| {
            let goes = weight > SIDE_TEXT && weigh(it) > 0;
            weight -= if goes { weigh(it) } else { 0 };
            !goes
        });
        self.updates.push(new.clone());
    }

    pub fn forget_closed_windows(&mut self, layout: &Layout) {
        let open = layout.windows();
        let is_open = |window| window == WindowId::NONE || open.iter().any(|it| it.0 == window);
        self.updates.retain(|it| is_open(it.window));
        // Snapshots of earlier releases may have the story's text as that of a side window.
        layout.main_window().into_iter().for_each(|main| drop(self.take_text(main)));
    }

    /// Takes the page of a window that has become the main one, with its colours and whatever was
    /// printed there while it was a side window.
    pub fn take_text(&mut self, window: WindowId) -> Vec<Update> {
        let is_text = |it: &WindowUpdate| it.window == window && text_weight(&it.update).is_some();
        let page =
            self.updates.iter().filter(|it| is_text(it)).map(|it| it.update.clone()).collect();
        self.updates.retain(|it| !is_text(it) || matches!(it.update, Update::Clear { .. }));
        page
    }

    pub fn end_sound(&mut self, ended: u32) {
        self.updates.retain(|it| !matches!(it.update, Update::Sound { id, .. } if id == ended));
    }

    fn silence(&mut self, silent: Channel) {
        self.updates
            .retain(|it| !matches!(it.update, Update::Sound { channel, .. } if channel == silent));
    }

    /// The start of the status line, which is nearly always where the player is.
    pub fn place(&self) -> String {
        let status = self.updates.iter().find_map(|it| match &it.update {
            Update::Status { location, .. } => Some(location.clone()),
            _ => None,
        });
        let top_row = || {
            self.updates.iter().find_map(|it| match &it.update {
                Update::Grid { rows, .. } => {
                    rows.iter().take(2).map(|row| text_of(row)).find(|it| !it.trim().is_empty())
                }
                Update::Canvas { captions, .. } => {
                    captions.iter().find(|it| !it.starts_with('[')).cloned()
                }
                _ => None,
            })
        };
        let line = status.or_else(top_row).unwrap_or_default();
        // A clock may come first, and an action game's top row is part of a drawing.
        let is_clock = |it: &str| it.starts_with(char::is_numeric) && it.contains(':');
        let first = line.split("  ").map(str::trim).find(|it| !it.is_empty() && !is_clock(it));
        first.filter(|it| it.contains(char::is_alphanumeric)).unwrap_or_default().to_owned()
    }

    /// The number of moves that the status line shows.
    pub fn move_count(&self) -> Option<u16> {
        self.updates.iter().find_map(|it| match &it.update {
            Update::Status { moves, .. } => *moves,
            Update::Grid { rows, .. } => {
                rows.iter().take(2).find_map(|row| move_count(&text_of(row)))
            }
            Update::Canvas { captions, .. } => {
                captions.iter().take(2).find_map(|it| move_count(it))
            }
            _ => None,
        })
    }

    pub fn to_part(&self) -> Part {
        let stored = |it: &WindowUpdate| Some((it.window.0, values::Update::of(&it.update)?));
        let updates = self.updates.iter().filter_map(stored).collect();
        schema::encode(&schema::Screen { size: self.size, updates }).into()
    }

    pub fn from_part(part: &Part) -> Option<Self> {
        let schema::Screen { size, updates } = schema::decode(part)?;
        let running = |(window, update): (u32, values::Update)| WindowUpdate {
            window: WindowId(window),
            update: update.into(),
        };
        Some(Self { size, updates: updates.into_iter().map(running).collect(), main: None })
    }
}
