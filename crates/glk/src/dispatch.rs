//! Takes each function's arguments from the guest, and gives back its results.

use protocol::{Paint, Update};

use crate::clock::Time;
use crate::gestalt::CHAR_OUTPUT;
use crate::graphics::{Graphics, area};
use crate::guest::Width::{Byte, Word};
use crate::guest::{Array, Guest, Width};
use crate::objects::Id;
use crate::pictures::Scaling;
use crate::selectors::*;
use crate::sound::FULL_VOLUME;
use crate::streams::Mode;
use crate::styles::color;
use crate::windows::{Contents, Method, Pair, TEXT_BUFFER};
use crate::{Glk, Result, Stop, keys, unicode};

/// The most that a function takes. Any that are left out are 0.
type Arguments = [u32; 8];

impl Glk {
    /// A function with no result gives 0.
    ///
    /// # Errors
    /// Any but [`Stop::Mistake`]. After [`Stop::Waiting`], nothing has been given to the guest.
    pub fn call(&mut self, guest: &mut dyn Guest, selector: u32, given: &[u32]) -> Result<u32> {
        let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        self.batch.work += self.cost_of_call(selector);
        // Each group is kept apart, or the browser would optimise them all for the sake of one.
        let result = match selector {
            EXIT => Err(Stop::Exit),
            SET_INTERRUPT_HANDLER | TICK => Ok(0),
            GESTALT | GESTALT_EXT => self.call_gestalt(guest, arguments),
            0x20..0x40 => self.call_windows(guest, selector, arguments),
            0x40..0x60 | 0x138..0x140 => self.call_streams(guest, selector, arguments),
            0x60..0x80 => self.call_files(guest, selector, arguments),
            0x80..0xa0 | 0x128..0x138 => self.call_text(guest, selector, arguments),
            0xa0..0xb0 | 0x120..0x128 => self.call_unicode(guest, selector, arguments),
            0xb0..0xc0 | 0x100..0x102 | 0x1100.. => self.call_styles(guest, selector, arguments),
            0xc0..0xe0 | 0x102..0x120 | 0x140..0x160 => {
                self.call_events(guest, selector, arguments)
            }
            0xe0..0xf0 => self.call_graphics(guest, selector, arguments),
            0xf0..0x100 => self.call_sound(guest, selector, arguments),
            _ => self.call_clock(guest, selector, arguments),
        };
        self.survive(result)
    }

    pub(crate) fn survive<T: Default>(&mut self, result: Result<T>) -> Result<T> {
        let Err(Stop::Mistake(mistake)) = result else { return result };
        self.batch.warn(mistake);
        Ok(T::default())
    }

    fn call_gestalt(
        &mut self,
        guest: &mut dyn Guest,
        [selector, value, array, length, ..]: Arguments,
    ) -> Result<u32> {
        let answer = self.gestalt(selector, value);
        if selector == CHAR_OUTPUT {
            Array::new(array, length, Word).write(guest, &[answer.min(1)])?;
        }
        Ok(answer)
    }

    #[inline(never)]
    fn call_windows(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [id, a, b, c, d, ..]: Arguments,
    ) -> Result<u32> {
        match selector {
            WINDOW_ITERATE => return iterate(guest, self.windows.after(id)?, a),
            WINDOW_GET_ROCK => return self.windows.rock(id),
            WINDOW_GET_ROOT => return Ok(self.root),
            WINDOW_OPEN => return self.open_window(id, Method(a), b, c, d),
            WINDOW_CLOSE => give(guest, a, &self.close_window(id)?)?,
            WINDOW_GET_SIZE => {
                // Even for a window that is not open, so that the stack is as the program expects.
                let size = self.windows.get(id).map(|it| it.size);
                give_each(guest, &[a, b], &self.survive(size)?)?;
            }
            WINDOW_SET_ARRANGEMENT => self.set_arrangement(id, Method(a), b, c)?,
            WINDOW_GET_ARRANGEMENT => {
                let open = |key| self.windows.get(key).map_or(0, |_| key);
                let fields =
                    self.pair(id).map(|Pair { method, size, key, .. }| [method.0, size, open(key)]);
                give_each(guest, &[a, b, c], &self.survive(fields)?)?;
            }
            WINDOW_GET_TYPE => return Ok(self.windows.get(id)?.type_number()),
            WINDOW_GET_PARENT => return Ok(self.parent(id)),
            WINDOW_CLEAR => self.clear_window(id)?,
            WINDOW_MOVE_CURSOR => {
                if let Contents::Grid(grid) = &mut self.windows.get_mut(id)?.contents {
                    grid.cursor = [a, b];
                }
            }
            WINDOW_GET_STREAM => return Ok(self.windows.get(id)?.stream),
            WINDOW_SET_ECHO_STREAM => self.set_echo_stream(id, a)?,
            WINDOW_GET_ECHO_STREAM => return Ok(self.windows.get(id)?.echo_stream),
            SET_WINDOW => {
                self.current_stream = if id == 0 { 0 } else { self.windows.get(id)?.stream }
            }
            WINDOW_GET_SIBLING => return Ok(self.sibling(id)),
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    fn call_streams(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, c, ..]: Arguments,
    ) -> Result<u32> {
        let width = width_of(selector);
        match selector {
            STREAM_ITERATE => return iterate(guest, self.streams.after(first)?, a),
            STREAM_GET_ROCK => return self.streams.rock(first),
            STREAM_OPEN_FILE | STREAM_OPEN_FILE_UNI => {
                return self.open_file(first, Mode(a), width, b);
            }
            STREAM_OPEN_MEMORY | STREAM_OPEN_MEMORY_UNI => {
                return self.open_memory(Array::new(first, a, width), Mode(b), c);
            }
            STREAM_CLOSE => {
                // After a position that it has not asked for, a story closes a stream that it has not opened.
                let counts = if first == 0 { Ok([0; 2]) } else { self.close_stream(first) };
                give(guest, a, &self.survive(counts)?)?;
            }
            STREAM_SET_POSITION => self.seek(first, a as i32, b)?,
            STREAM_GET_POSITION => return self.position(first),
            STREAM_SET_CURRENT => {
                self.current_stream = self.streams.get(first).map_or(0, |_| first)
            }
            STREAM_GET_CURRENT => return Ok(self.current_stream),
            STREAM_OPEN_RESOURCE | STREAM_OPEN_RESOURCE_UNI => {
                return self.open_resource(first, width, a);
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    fn call_files(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, ..]: Arguments,
    ) -> Result<u32> {
        match selector {
            FILEREF_CREATE_TEMP => self.create_temporary(first, a),
            FILEREF_CREATE_BY_NAME => {
                self.create_by_name(first, &Array::of_string(guest, a, Byte)?.read(guest)?, b)
            }
            FILEREF_CREATE_BY_PROMPT => self.create_by_prompt(first, Mode(a), b),
            FILEREF_DESTROY => self.destroy_fileref(first).map(|()| 0),
            FILEREF_ITERATE => iterate(guest, self.filerefs.after(first)?, a),
            FILEREF_GET_ROCK => self.filerefs.rock(first),
            FILEREF_DELETE_FILE => self.delete_file(first).map(|()| 0),
            FILEREF_DOES_FILE_EXIST => self.file_exists(first).map(u32::from),
            FILEREF_CREATE_FROM_FILEREF => self.refer_to(self.filerefs.get(a)?.file, first, b),
            _ => Err(UNKNOWN),
        }
    }

    #[inline(never)]
    fn call_text(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, ..]: Arguments,
    ) -> Result<u32> {
        let (width, current) = (width_of(selector), self.current_stream);
        let character = |code: u32| vec![if width == Byte { code & 0xff } else { code }];
        let string = |address| Array::of_string(guest, address, width)?.read(guest);
        let (stream, text) = match selector {
            PUT_CHAR | PUT_CHAR_UNI => (current, character(first)),
            PUT_CHAR_STREAM | PUT_CHAR_STREAM_UNI => (first, character(a)),
            PUT_STRING | PUT_STRING_UNI => (current, string(first)?),
            PUT_STRING_STREAM | PUT_STRING_STREAM_UNI => (first, string(a)?),
            PUT_BUFFER | PUT_BUFFER_UNI => (current, Array::new(first, a, width).read(guest)?),
            PUT_BUFFER_STREAM | PUT_BUFFER_STREAM_UNI => {
                (first, Array::new(a, b, width).read(guest)?)
            }
            SET_STYLE => return self.change_pen(current, &|it| it.set_style(first)).map(|()| 0),
            SET_STYLE_STREAM => return self.change_pen(first, &|it| it.set_style(a)).map(|()| 0),
            GET_CHAR_STREAM | GET_CHAR_STREAM_UNI => {
                let character = self.read(guest, first);
                return Ok(self.survive(character)?.map_or(u32::MAX, |it| width.fit(it)));
            }
            GET_LINE_STREAM | GET_LINE_STREAM_UNI => {
                return self.read_into(guest, first, Array::new(a, b, width), true);
            }
            GET_BUFFER_STREAM | GET_BUFFER_STREAM_UNI => {
                return self.read_into(guest, first, Array::new(a, b, width), false);
            }
            _ => return Err(UNKNOWN),
        };
        self.write(guest, stream, &text).map(|()| 0)
    }

    #[inline(never)]
    fn call_unicode(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, length, count, flag, ..]: Arguments,
    ) -> Result<u32> {
        let array = Array::new(first, length, Word);
        let text = || array.first(count).read(guest);
        let converted = match selector {
            CHAR_TO_LOWER => return Ok(unicode::to_lower(first as u8).into()),
            CHAR_TO_UPPER => return Ok(unicode::to_upper(first as u8).into()),
            BUFFER_TO_LOWER_CASE_UNI => unicode::lower_case(&text()?),
            BUFFER_TO_UPPER_CASE_UNI => unicode::upper_case(&text()?),
            BUFFER_TO_TITLE_CASE_UNI => unicode::title_case(&text()?, flag != 0),
            BUFFER_CANON_DECOMPOSE_UNI => unicode::normalise(&text()?, self.host.options.decompose),
            BUFFER_CANON_NORMALIZE_UNI => unicode::normalise(&text()?, self.host.options.compose),
            _ => return Err(UNKNOWN),
        };
        self.batch.work += array.write(guest, &converted)?;
        Ok(converted.len() as u32)
    }

    #[inline(never)]
    fn call_styles(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, c, ..]: Arguments,
    ) -> Result<u32> {
        let (current, link) = (self.current_stream, u32::from(self.offers_media()));
        match selector {
            STYLEHINT_SET => self.hints.set(first, a, b, Some(c as i32)),
            STYLEHINT_CLEAR => self.hints.set(first, a, b, None),
            STYLE_DISTINGUISH => {
                let hints = &self.windows.get(first)?.hints;
                return Ok((hints.style(a) != hints.style(b)).into());
            }
            STYLE_MEASURE => {
                let value = self.windows.get(first).ok().and_then(|it| it.hints.measure(a, b));
                give(guest, c, &[value.unwrap_or(0)])?;
                return Ok(value.is_some().into());
            }
            SET_HYPERLINK => self.change_pen(current, &|it| it.link = link * first)?,
            SET_HYPERLINK_STREAM => self.change_pen(first, &|it| it.link = link * a)?,
            GARGLK_SET_ZCOLORS => self.change_pen(current, &|it| it.set_colors(first, a))?,
            GARGLK_SET_ZCOLORS_STREAM => self.change_pen(first, &|it| it.set_colors(a, b))?,
            GARGLK_SET_REVERSEVIDEO => {
                self.change_pen(current, &|it| it.is_reversed = first != 0)?
            }
            GARGLK_SET_REVERSEVIDEO_STREAM => {
                self.change_pen(first, &|it| it.is_reversed = a != 0)?
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    fn call_events(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, c, ..]: Arguments,
    ) -> Result<u32> {
        let (width, has_media) = (width_of(selector), self.offers_media());
        match selector {
            SELECT => give(guest, first, &self.select()?.fields())?,
            SELECT_POLL => give(guest, first, &self.poll()?.fields())?,
            REQUEST_LINE_EVENT | REQUEST_LINE_EVENT_UNI => {
                self.request_line(guest, first, Array::new(a, b, width), c)?
            }
            CANCEL_LINE_EVENT => {
                let event = self.end_line(guest, first, 0);
                give(guest, a, &self.survive(event)?.fields())?;
            }
            REQUEST_CHAR_EVENT | REQUEST_CHAR_EVENT_UNI => self.request_key(first, width)?,
            CANCEL_CHAR_EVENT => self.cancel_key(first)?,
            REQUEST_MOUSE_EVENT => self.request_mouse(first, true)?,
            CANCEL_MOUSE_EVENT => self.request_mouse(first, false)?,
            REQUEST_TIMER_EVENTS => {
                self.timer =
                    self.timer.renewed(if has_media { first.min(i32::MAX as u32) } else { 0 })
            }
            REQUEST_HYPERLINK_EVENT => self.windows.get_mut(first)?.requests.link = has_media,
            CANCEL_HYPERLINK_EVENT => self.windows.get_mut(first)?.requests.link = false,
            SET_ECHO_LINE_EVENT => self.windows.get_mut(first)?.requests.hides_line = a == 0,
            SET_TERMINATORS_LINE_EVENT => {
                let mut codes = Array::new(a, b, Word).first(0x100).read(guest)?;
                codes.retain(|&it| keys::can_end_line(it));
                self.windows.get_mut(first)?.requests.terminators = codes;
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    fn call_graphics(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, c, d, e, f, g]: Arguments,
    ) -> Result<u32> {
        let mut draw = |scaling| self.draw_picture(first, a, [b, c], scaling).map(u32::from);
        match selector {
            IMAGE_GET_INFO => {
                let size = self
                    .host
                    .resources
                    .image(first)
                    .filter(|_| self.offers_media())
                    .map(|it| it.size);
                give_each(guest, &[a, b], &size.unwrap_or_default())?;
                return Ok(size.is_some().into());
            }
            IMAGE_DRAW => return draw(Scaling::ORIGINAL),
            IMAGE_DRAW_SCALED => return draw(Scaling::fixed(d, e)),
            IMAGE_DRAW_SCALED_EXT => {
                return draw(Scaling { width: d, height: e, rule: f, max_share: g });
            }
            WINDOW_FLOW_BREAK => {
                if self.windows.get(first)?.type_number() == TEXT_BUFFER && self.offers_media() {
                    self.batch.push(first, Update::FlowBreak);
                }
            }
            WINDOW_ERASE_RECT => {
                let graphics = self.graphics(first)?;
                self.batch.work +=
                    graphics.draw(area(a, b, c, d), Paint::Fill(graphics.background), true);
            }
            WINDOW_FILL_RECT => {
                self.batch.work +=
                    self.graphics(first)?.draw(area(b, c, d, e), Paint::Fill(color(a)), true)
            }
            WINDOW_SET_BACKGROUND_COLOR => self.graphics(first)?.background = color(a),
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    fn graphics(&mut self, id: Id) -> Result<&mut Graphics> {
        match &mut self.windows.get_mut(id)?.contents {
            Contents::Graphics(graphics) => Ok(graphics),
            _ => Err(Stop::Mistake("drew in a window that is not for graphics")),
        }
    }

    #[inline(never)]
    fn call_sound(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, c, d, ..]: Arguments,
    ) -> Result<u32> {
        match selector {
            SCHANNEL_ITERATE => return iterate(guest, self.channels.after(first)?, a),
            SCHANNEL_GET_ROCK => return self.channels.rock(first),
            SCHANNEL_CREATE => return self.create_channel(first, FULL_VOLUME),
            SCHANNEL_DESTROY => self.destroy_channel(first)?,
            SCHANNEL_CREATE_EXT => return self.create_channel(first, a),
            SCHANNEL_PLAY_MULTI => {
                let [channels, sounds] = [(first, a), (b, c)]
                    .map(|(at, count)| Array::new(at, count, Word).first(0x100).read(guest));
                let played = channels?
                    .into_iter()
                    .zip(sounds?)
                    .map(|(channel, sound)| self.play(channel, sound, 1, d));
                return played.map(|it| it.map(u32::from)).sum();
            }
            SCHANNEL_PLAY => return self.play(first, a, 1, 0).map(u32::from),
            SCHANNEL_PLAY_EXT => return self.play(first, a, b, c).map(u32::from),
            SCHANNEL_STOP => self.change_channel(first, &|it| it.sound = None)?,
            SCHANNEL_SET_VOLUME => self.set_volume(first, a, 0, 0)?,
            SOUND_LOAD_HINT => {}
            SCHANNEL_SET_VOLUME_EXT => self.set_volume(first, a, b, c)?,
            SCHANNEL_PAUSE => self.change_channel(first, &|it| it.is_paused = true)?,
            SCHANNEL_UNPAUSE => self.change_channel(first, &|it| it.is_paused = false)?,
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    fn call_clock(
        &mut self,
        guest: &mut dyn Guest,
        selector: u32,
        [first, a, b, ..]: Arguments,
    ) -> Result<u32> {
        let local = [
            TIME_TO_DATE_LOCAL,
            SIMPLE_TIME_TO_DATE_LOCAL,
            DATE_TO_TIME_LOCAL,
            DATE_TO_SIMPLE_TIME_LOCAL,
        ];
        let offset = self.utc_offset(local.contains(&selector))?;
        match selector {
            CURRENT_TIME => give(guest, first, &self.now()?.fields())?,
            CURRENT_SIMPLE_TIME => return Ok(self.now()?.simple(first)),
            TIME_TO_DATE_UTC | TIME_TO_DATE_LOCAL => {
                let time = Time::from_fields(take(guest, first)?);
                give(guest, a, &time.date(offset))?;
            }
            SIMPLE_TIME_TO_DATE_UTC | SIMPLE_TIME_TO_DATE_LOCAL => {
                give(guest, b, &Time::from_simple(first, a).date(offset))?
            }
            DATE_TO_TIME_UTC | DATE_TO_TIME_LOCAL => {
                let time = Time::from_date(take(guest, first)?, offset);
                give(guest, a, &time.fields())?;
            }
            DATE_TO_SIMPLE_TIME_UTC | DATE_TO_SIMPLE_TIME_LOCAL => {
                return Ok(Time::from_date(take(guest, first)?, offset).simple(a));
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }
}

const UNKNOWN: Stop = Stop::Mistake("called a function that Glk does not have");

/// A function for Unicode has a higher selector than its twin for Latin-1.
fn width_of(selector: u32) -> Width {
    if selector >= 0x120 { Word } else { Byte }
}

fn iterate(guest: &mut dyn Guest, [id, rock]: [u32; 2], reference: u32) -> Result<u32> {
    give(guest, reference, &[rock]).map(|()| id)
}

/// The reference may be null.
fn give(guest: &mut dyn Guest, reference: u32, fields: &[u32]) -> Result<()> {
    if reference == 0 { Ok(()) } else { guest.give(reference, fields) }
}

fn give_each(guest: &mut dyn Guest, references: &[u32], values: &[u32]) -> Result<()> {
    references
        .iter()
        .zip(values)
        .try_for_each(|(&reference, &value)| give(guest, reference, &[value]))
}

fn take<const N: usize>(guest: &mut dyn Guest, reference: u32) -> Result<[u32; N]> {
    let mut fields = [0; N];
    guest.take(reference, &mut fields).map(|()| fields)
}
