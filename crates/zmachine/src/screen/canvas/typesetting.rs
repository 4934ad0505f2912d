//! Sets text in the selected window: wrapping, scrolling, pauses and newline interrupts (Standard
//! §8.8.3.1, §8.8.3.2).
//!
//! Printing only adds to a backlog. That is set between instructions, so a pause or an interrupt
//! can come in the middle of a string without leaving an instruction half done.

use std::collections::VecDeque;
use std::mem::take;

use super::colours::PAPER;
use super::display::Caption;
use super::window::{NO_PAUSES, attributes};
use super::{CHARACTER_WIDTH, Canvas, LINE_HEIGHT};
use crate::screen::batch::{self, Batch};
use crate::screen::font3;
use crate::screen::pen::Font;
use crate::snapshot::{Stored, is_coordinate, schema};
use protocol::{Area, Mark, Paint, Style};

/// More than fit on any line.
const LONGEST_WORD: usize = 256;
/// About how much work to do before the step's budget is looked at again.
const WORK_SLICE: u32 = 100_000;

#[derive(Clone, Copy)]
enum Item {
    Character(char, Style),
    /// A new line is these two, in either order.
    CountDown,
    Feed,
    /// The next row of a table, which starts at this place.
    Row(i32),
}

#[derive(Clone, Default)]
pub struct Backlog {
    items: VecDeque<Item>,
    /// All that is left is the start of a word.
    is_stalled: bool,
}

pub enum Halt {
    /// The window is full of unread text.
    Full,
    /// The story's routine is to be called, before the rest is set.
    Interrupt(u16, Backlog),
}

impl Canvas {
    pub fn print(&mut self, text: &str, input: bool, batch: &mut Batch) {
        let window = *self.window();
        if let Some((area, figure)) = self.last_picture.take_if(|_| window.has_running_text()) {
            let Area { x, y, .. } = window.rest_of_line();
            let is_level = area.y < y + LINE_HEIGHT && y < area.bottom();
            if is_level && (x - area.right()).abs() <= 4 * CHARACTER_WIDTH {
                batch.push(figure);
                self.display.mark_as_running(area);
            }
        }
        let painted = Style { input, ..window.style() };
        // The reader's own colours and typeface serve running text better.
        let running = Style { input, foreground: None, background: None, ..window.pen.style() };
        for character in text.chars() {
            let [(shown, painted), (_, running)] =
                [painted, running].map(|style| match window.font {
                    Font::Graphics => font3::glyph(character, style),
                    _ => (character, style),
                });
            match character {
                '\n' => self.backlog.items.extend(self.new_line()),
                _ => self.backlog.items.push_back(Item::Character(shown, painted)),
            }
            if window.has_running_text() {
                batch.print(shown.encode_utf8(&mut [0; 4]), running);
                self.is_mid_line = character != '\n';
            }
        }
        self.backlog.is_stalled = false;
    }

    pub fn start_row(&mut self, x: i32, batch: &mut Batch) {
        self.backlog.items.push_back(Item::Row(x));
        self.backlog.is_stalled = false;
        self.break_running_text(batch);
    }

    /// Ends the line of running text when the cursor leaps, since running text cannot show a leap.
    pub(super) fn break_running_text(&mut self, batch: &mut Batch) {
        if self.window().has_running_text() && take(&mut self.is_mid_line) {
            batch.print("\n", Style::default());
        }
    }

    pub fn retract(&mut self, text: &str, batch: &mut Batch) -> bool {
        let window = &mut self.windows[self.selected];
        let width = text.chars().count() as i32 * CHARACTER_WIDTH;
        if window.x - width < window.left_margin {
            return false;
        }
        window.x -= width;
        self.display.fill(Area { width, ..window.rest_of_line() }, window.colours().1);
        self.has_changed = true;
        batch.retract(text);
        true
    }

    pub fn has_backlog(&self, flush: bool) -> bool {
        !self.backlog.items.is_empty() && (flush || !self.backlog.is_stalled)
    }

    pub fn resume_backlog(&mut self, mut backlog: Backlog) {
        backlog.items.append(&mut self.backlog.items);
        self.backlog = backlog;
    }

    /// Unless `flush`, a word that may not be finished waits.
    pub fn typeset(&mut self, flush: bool) -> Option<Halt> {
        self.has_changed = true;
        self.backlog.is_stalled = false;
        let mut is_full = false;
        while !is_full && !self.backlog.is_stalled && self.display.work < WORK_SLICE {
            self.display.work += 1;
            let item = *self.backlog.items.front()?;
            if let Item::Character(..) = item {
                self.set_word(flush);
                continue;
            }
            self.backlog.items.pop_front();
            let window = &mut self.windows[self.selected];
            match item {
                Item::CountDown if window.countdown > 0 => {
                    window.countdown -= 1;
                    if window.countdown == 0 {
                        return Some(Halt::Interrupt(window.interrupt, take(&mut self.backlog)));
                    }
                }
                Item::Row(x) => {
                    (window.x, window.y) = (x, (window.y + LINE_HEIGHT).min(window.area.height))
                }
                Item::Feed => is_full = self.feed(),
                _ => {}
            }
        }
        is_full.then_some(Halt::Full)
    }

    fn new_line(&self) -> [Item; 2] {
        if self.counts_lines_late {
            [Item::Feed, Item::CountDown]
        } else {
            [Item::CountDown, Item::Feed]
        }
    }

    /// Sets the first word, or what fits of it, or else starts a new line for it.
    fn set_word(&mut self, flush: bool) {
        let window = self.window();
        let wraps = window.has(attributes::WRAPS);
        let keeps_words_whole = wraps && window.has(attributes::BUFFERED);
        let length = self.first_word_length();
        if keeps_words_whole
            && !flush
            && length == self.backlog.items.len()
            && length < LONGEST_WORD
        {
            self.backlog.is_stalled = true;
            return;
        }
        let room = (window.rest_of_line().width / CHARACTER_WIDTH) as usize;
        let must_wrap = wraps && (room == 0 || keeps_words_whole && length > room);
        if must_wrap && window.x > window.left_margin {
            if keeps_words_whole && matches!(self.backlog.items[0], Item::Character(' ', _)) {
                self.backlog.items.pop_front();
            }
            return self
                .new_line()
                .into_iter()
                .rev()
                .for_each(|it| self.backlog.items.push_front(it));
        }
        // What can never fit is dropped.
        let fitting = length.min(room);
        self.set_characters(fitting);
        if !wraps || fitting == 0 {
            self.backlog.items.drain(..length - fitting);
        }
    }

    /// A word starts with its space, and may end at a hyphen.
    fn first_word_length(&self) -> usize {
        let mut previous = None;
        let is_in_word = |item: &&Item| match **item {
            Item::Character(character, _) => match previous.replace(character) {
                None => true,
                Some('-') => character == '-',
                Some(_) => character != ' ',
            },
            _ => false,
        };
        self.backlog.items.iter().take(LONGEST_WORD).take_while(is_in_word).count()
    }

    fn set_characters(&mut self, count: usize) {
        let mut runs = Vec::new();
        for item in self.backlog.items.drain(..count) {
            if let Item::Character(character, style) = item {
                batch::append(&mut runs, character.encode_utf8(&mut [0; 4]), style);
            }
        }
        let window = &mut self.windows[self.selected];
        for run in runs {
            let width = run.text.chars().count() as i32 * CHARACTER_WIDTH;
            let is_silent = window.has_running_text() || run.style.bitmap.is_some();
            let is_opaque = run.style.background.is_some();
            let area = Area { width, ..window.rest_of_line() };
            if window.has(attributes::SCROLLS) && !run.style.input && !run.text.trim().is_empty() {
                self.unread = Some(area);
            }
            let mark = Mark::new(area, window.area, Paint::Text(run));
            self.display.paint(
                mark,
                if is_silent { Caption::Nothing } else { Caption::OwnText },
                is_opaque,
            );
            window.x += width;
        }
    }

    /// Moves to the next line, and says whether the window is now full of unread ones.
    fn feed(&mut self) -> bool {
        let window = &mut self.windows[self.selected];
        let scrolls = window.has(attributes::SCROLLS);
        window.x = window.left_margin;
        if window.y + 2 * LINE_HEIGHT <= window.area.height {
            window.y += LINE_HEIGHT;
        } else if scrolls {
            self.display.scroll(window.area, LINE_HEIGHT, window.colours().1.unwrap_or(PAPER));
        } else {
            // The Standard leaves this open, and Frotz starts again from the top.
            window.y = 0;
        }
        if window.line_count == NO_PAUSES {
            return false;
        }
        window.line_count = window.line_count.saturating_add(1);
        let lines = window.y / LINE_HEIGHT + (window.area.height - window.y) / LINE_HEIGHT;
        let is_full = scrolls && i32::from(window.line_count) >= lines - 1;
        if is_full {
            window.line_count = 0;
        }
        is_full && self.unread.is_some()
    }
}

impl Stored for Backlog {
    type Schema = schema::Backlog;

    fn to_stored(&self) -> schema::Backlog {
        schema::Backlog {
            items: self.items.iter().map(Item::to_stored).collect(),
            is_stalled: self.is_stalled,
        }
    }

    fn from_stored(stored: schema::Backlog) -> Option<Self> {
        Some(Self { items: Vec::from_stored(stored.items)?.into(), is_stalled: stored.is_stalled })
    }
}

impl Stored for Item {
    type Schema = schema::BacklogItem;

    fn to_stored(&self) -> schema::BacklogItem {
        match *self {
            Self::Character(character, style) => {
                schema::BacklogItem::Character(character.into(), style.to_stored())
            }
            Self::CountDown => schema::BacklogItem::CountDown,
            Self::Feed => schema::BacklogItem::Feed,
            Self::Row(x) => schema::BacklogItem::Row(x),
        }
    }

    fn from_stored(stored: schema::BacklogItem) -> Option<Self> {
        match stored {
            schema::BacklogItem::Character(character, style) => {
                Some(Self::Character(char::from_u32(character)?, Style::from_stored(style)?))
            }
            schema::BacklogItem::CountDown => Some(Self::CountDown),
            schema::BacklogItem::Feed => Some(Self::Feed),
            schema::BacklogItem::Row(x) => is_coordinate(x).then_some(Self::Row(x)),
        }
    }
}
