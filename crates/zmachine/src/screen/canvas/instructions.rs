//! What the screen's instructions do in version 6 (Standard §8.8, §15).

use super::Canvas;
use super::colours::PAPER;
use super::display::Caption;
use super::window::{NO_PAUSES, Window, attributes, from_1, length};
use crate::execute::Effect;
use crate::fault::Fault;
use crate::instruction::MAX_OPERANDS;
use crate::memory::Memory;
use crate::opcodes::Opcode;
use crate::resources::{Picture, Resources};
use crate::screen::batch::Batch;
use crate::screen::pen::Ink;
use protocol::{Area, Mark, Paint, Update};

/// What the instructions need besides the canvas.
pub struct Context<'a> {
    pub memory: &'a mut Memory,
    pub resources: &'a Resources,
    pub batch: &'a mut Batch,
}

impl Canvas {
    #[inline(never)]
    pub fn perform(
        &mut self,
        opcode: Opcode,
        operands @ &[a, b, c, ..]: &[u16; MAX_OPERANDS],
        given: usize,
        Context { memory, resources, batch }: Context,
    ) -> Effect {
        use Opcode::*;
        self.has_changed = true;
        let named =
            window_operand(opcode, a).filter(|&index| index < given).map(|index| operands[index]);
        let index =
            named.map_or(Ok(self.selected), |it| self.find(it).ok_or(Fault::NoSuchWindow(it)))?;
        let size = self.size();
        let window = &mut self.windows[index];
        match opcode {
            SetWindow => self.select(index, batch),
            SplitWindow => self.split(length(a)),
            MoveWindow => (window.area.y, window.area.x) = (from_1(b), from_1(c)),
            WindowSize => window.resize(length(c), length(b)),
            WindowStyle => {
                let old = window.attributes;
                let new = [b, old | b, old & !b, old ^ b];
                window.attributes = new.get(usize::from(c)).unwrap_or(&old) & attributes::ALL;
            }
            BufferMode if a == 0 => window.attributes &= !attributes::BUFFERED,
            BufferMode => window.attributes |= attributes::BUFFERED,
            SetMargins => {
                (window.left_margin, window.right_margin) = (length(a), length(b));
                window.keep_cursor_within_margins();
            }
            GetWindProp => {
                let value = window.property(b, &mut self.extra_colours);
                return value.map(Some).ok_or(Fault::NoSuchWindowProperty(b));
            }
            PutWindProp => window
                .set_property(b, c, &self.extra_colours)
                .ok_or(Fault::NoSuchWindowProperty(b))?,
            MouseWindow => self.mouse_window = named.and(Some(index)),

            SetCursor if (a as i16) < 0 => self.is_cursor_hidden = a as i16 == -1,
            SetCursor => self.set_cursor(index, a, b, batch),
            GetCursor => memory.set_words(a, &[window.y, window.x].map(|it| (it + 1) as u16))?,

            SetTextStyle => window.pen.set_style(a),
            SetFont => return Ok(Some(window.font.change(a))),
            SetColour => {
                self.set_inks(index, [a, b].map(|it| self.extra_colours.ink(it)), resources)
            }
            SetTrueColour => self.set_inks(index, [a, b].map(Ink::true_colour), resources),

            EraseWindow if named.is_some() => self.erase_window(index, batch),
            EraseWindow => self.erase_screen(a as i16 == -1, batch),
            EraseLine => {
                let line = window.rest_of_line();
                let width =
                    if a == 1 { line.width } else { line.width.min(i32::from(a) - 1).max(0) };
                self.display.fill(Area { width, ..line }.within(window.area), window.colours().1);
            }
            ScrollWindow => {
                self.display.scroll(
                    window.area,
                    (b as i16).into(),
                    window.colours().1.unwrap_or(PAPER),
                );
            }
            BufferScreen if a > 1 => return Ok(Some(self.buffering)),
            BufferScreen => return Ok(Some(std::mem::replace(&mut self.buffering, a))),

            PictureData => {
                let count = resources.picture_count() as u16;
                let (data, exists) = match resources.picture(a, size) {
                    _ if a == 0 => ([count, resources.release], count > 0),
                    Some(picture) => ([picture.height as u16, picture.width as u16], true),
                    None => return Ok(Some(0)),
                };
                memory.set_words(b, &data)?;
                return Ok(Some(exists.into()));
            }
            DrawPicture | ErasePicture => {
                let picture = resources.picture(a, size).ok_or(Fault::NoSuchPicture(a))?;
                let area = place(&picture, window, b, c);
                match opcode {
                    DrawPicture => self.draw(&picture, area),
                    _ => self.display.fill(area.within(window.area), window.colours().1),
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn select(&mut self, index: usize, batch: &mut Batch) {
        // A status line is often redrawn in the middle of a line, and that is no leap.
        let is_leap = self.windows[index].has_running_text() && index != self.running_window;
        self.selected = index;
        if is_leap {
            self.running_window = index;
            self.break_running_text(batch);
        }
    }

    /// Each cursor keeps its place on the screen, if that is still in its window.
    fn split(&mut self, height: i32) {
        let height = height.min(self.screen.height);
        self.is_split = height > 0;
        for (index, y, height) in [(1, 0, height), (0, height, self.screen.height - height)] {
            let window = &mut self.windows[index];
            window.y += window.area.y - y;
            (window.area.y, window.area.height) = (y, height);
            if !(0..height).contains(&window.y) {
                window.go_home();
            }
        }
    }

    /// As in Frotz, 0 leaves that coordinate as it is.
    fn set_cursor(&mut self, index: usize, y: u16, x: u16, batch: &mut Batch) {
        let window = &mut self.windows[index];
        let old_y = window.y;
        (window.y, window.x) = (or_else(y, window.y), or_else(x, window.x));
        window.keep_cursor_within_margins();
        let Area { x, y, .. } = window.rest_of_line();
        let has_leapt = index == self.selected && window.y != old_y;
        self.has_gone_back |= has_leapt && self.display.has_running_text_at(x, y);
        if has_leapt {
            self.break_running_text(batch);
        }
    }

    fn set_inks(&mut self, index: usize, inks: [Ink; 2], resources: &Resources) {
        let Area { x, y, .. } = self.windows[index].rest_of_line();
        let inks = inks.map(|ink| match ink {
            Ink::UnderCursor => {
                self.display.colour_at(x, y, resources).map_or(Ink::Current, Ink::Exact)
            }
            _ => ink,
        });
        self.windows[index].set_inks(inks);
    }

    fn erase_window(&mut self, index: usize, batch: &mut Batch) {
        self.erase(self.windows[index].area, index, batch);
        let window = &mut self.windows[index];
        window.go_home();
        if window.line_count != NO_PAUSES {
            window.line_count = 0;
        }
    }

    fn erase_screen(&mut self, unsplits: bool, batch: &mut Batch) {
        if !unsplits {
            return self.erase(self.screen, self.selected, batch);
        }
        self.erase(self.screen, 0, batch);
        if self.is_split {
            self.split(0);
        }
        self.select(0, batch);
        for window in &mut self.windows {
            window.line_count = window.line_count.min(0);
        }
        self.windows[0].go_home();
    }

    /// Paints `area` in a window's background, once any running text there has been read.
    fn erase(&mut self, area: Area, index: usize, batch: &mut Batch) {
        let Some(paper) = self.windows[index].colours().1 else { return };
        let running = self.windows[self.running_window];
        let hides_unread = self.unread.is_some_and(|it| !it.within(area).is_empty());
        if hides_unread && running.line_count != NO_PAUSES {
            self.pause(batch);
            self.has_changed = true;
        }
        // Arthur puts a parser's error in a small window of its own, and erases that first.
        let first = self.windows[0];
        let story =
            if first.has_running_text() && !first.area.is_empty() { first } else { running };
        if !story.area.is_empty() && story.area.within(area) == story.area {
            batch.push(Update::Clear { foreground: None, background: None });
            (self.is_mid_line, self.has_gone_back) = (false, false);
        }
        self.display.fill(area, Some(paper));
    }

    fn draw(&mut self, picture: &Picture, area: Area) {
        self.display.work = self.display.work.saturating_add(picture.file_size() / 16);
        if let Some((name, is_opaque)) = picture.draw(&mut self.palette) {
            let caption = picture
                .description()
                .map_or(Caption::Nothing, |it| Caption::Description(it.into()));
            let (resource, Area { width, height, .. }) = (name.clone(), area);
            let description = picture.description().unwrap_or_default().into();
            let figure = Update::Figure { resource, width, height, description };
            if self.window().has_running_text() {
                self.last_picture = Some((area, figure));
            }
            let mark = Mark::new(area, self.window().area, Paint::Picture(name));
            self.display.paint(mark, caption, is_opaque);
        }
    }
}

/// Which operand names the window, if it is given. `first` may mean something else instead.
fn window_operand(opcode: Opcode, first: u16) -> Option<usize> {
    use Opcode::*;
    match (opcode, first as i16) {
        (EraseWindow, -2 | -1) | (MouseWindow, -1) | (SetCursor, ..0) => None,
        (SetWindow | EraseWindow | MouseWindow | MoveWindow | WindowSize, _) => Some(0),
        (WindowStyle | ScrollWindow | GetWindProp | PutWindProp, _) => Some(0),
        (SetFont, _) => Some(1),
        (SetCursor | SetColour | SetTrueColour | SetMargins, _) => Some(2),
        _ => None,
    }
}

fn place(picture: &Picture, window: &Window, y: u16, x: u16) -> Area {
    let (x, y) = (window.area.x + or_else(x, window.x), window.area.y + or_else(y, window.y));
    Area { x, y, width: picture.width, height: picture.height }
}

/// A coordinate, where 0 stands for the cursor's.
fn or_else(given: u16, cursor: i32) -> i32 {
    if given == 0 { cursor } else { from_1(given) }
}
