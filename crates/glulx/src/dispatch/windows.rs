//! The functions for windows and their styles.

use glk::{
    Arrangement, Format, Hint, Id, Ink, Method, Result, Split, Stop, StreamId, StyleName, WindowId,
    WindowType, color,
};

use super::selectors::*;
use super::{Arguments, Call, UNKNOWN};

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn windows(&mut self, [first, a, b, c, d, ..]: Arguments) -> Result<u32> {
        let (Self { glk, guest, selector }, id) = (&mut *self, WindowId(first));
        let method =
            Method::from_number(a).ok_or(Stop::Mistake("split a window in an unknown way"));
        match *selector {
            WINDOW_ITERATE => {
                let next = glk.next_window(Id::optional(first))?;
                return self.iterate(next, a);
            }
            WINDOW_GET_ROCK => return glk.window_rock(id),
            WINDOW_GET_ROOT => return Ok(Id::number_or_null(glk.root())),
            WINDOW_OPEN => {
                let split = match first {
                    0 => None,
                    _ => Some(Split { window: id, method: method?, size: b }),
                };
                let Some(window_type) = WindowType::from_number(c) else { return Ok(0) };
                return glk.open_window(split, window_type, d).map(Id::number_or_null);
            }
            WINDOW_CLOSE => {
                let counts = glk.close_window(id)?;
                guest.give(a, &[counts.read, counts.written])?;
            }
            WINDOW_GET_SIZE => {
                // Even for a window that is not open, so that the stack is as the story expects.
                let size = glk.window_size(id);
                guest.give_each(&[a, b], &glk.survive(size)?)?;
            }
            WINDOW_SET_ARRANGEMENT => {
                let arrangement = Arrangement { method: method?, size: b, key: Id::optional(c) };
                glk.set_arrangement(id, arrangement)?;
            }
            WINDOW_GET_ARRANGEMENT => {
                let fields = glk
                    .arrangement(id)
                    .map(|it| [it.method.number(), it.size, Id::number_or_null(it.key)]);
                guest.give_each(&[a, b, c], &glk.survive(fields)?)?;
            }
            WINDOW_GET_TYPE => return Ok(glk.window_type(id)? as u32),
            WINDOW_GET_PARENT => return Ok(Id::number_or_null(glk.parent(id))),
            WINDOW_GET_SIBLING => return Ok(Id::number_or_null(glk.sibling(id))),
            WINDOW_CLEAR => glk.clear_window(id)?,
            WINDOW_MOVE_CURSOR => glk.move_cursor(id, a, b)?,
            WINDOW_GET_STREAM => return glk.window_stream(id).map(Id::number),
            WINDOW_SET_ECHO_STREAM => glk.set_echo_stream(id, Id::optional(a))?,
            WINDOW_GET_ECHO_STREAM => return glk.echo_stream(id).map(Id::number_or_null),
            SET_WINDOW => {
                let stream = Id::optional(first).map(|it| glk.window_stream(it)).transpose()?;
                glk.set_current_stream(stream);
            }
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    /// Each of these has a twin that names its stream first.
    #[inline(never)]
    pub(super) fn formats(&mut self, [first, second, third, ..]: Arguments) -> Result<u32> {
        let names_stream = self.selector % 2 == 1;
        let (stream, a, b) = match names_stream {
            true => (StreamId::optional(first), second, third),
            false => (self.glk.current_stream(), first, second),
        };
        let format = match self.selector {
            SET_STYLE | SET_STYLE_STREAM => Format::Style(style(a)),
            SET_HYPERLINK | SET_HYPERLINK_STREAM => Format::Link(a),
            GARGLK_SET_ZCOLORS | GARGLK_SET_ZCOLORS_STREAM => {
                Format::Colors { foreground: ink(a), background: ink(b) }
            }
            GARGLK_SET_REVERSEVIDEO | GARGLK_SET_REVERSEVIDEO_STREAM => Format::Reverse(a != 0),
            _ => return Err(UNKNOWN),
        };
        stream.map_or(Ok(()), |it| self.glk.set_format(it, format)).map(|()| 0)
    }

    #[inline(never)]
    pub(super) fn hints(&mut self, [first, a, b, c, ..]: Arguments) -> Result<u32> {
        let Self { glk, guest, selector } = self;
        let named = StyleName::from_number(a).zip(Hint::from_number(b));
        match *selector {
            STYLEHINT_SET | STYLEHINT_CLEAR => {
                const ALL_TYPES: u32 = 0;
                let window_type = WindowType::from_number(first);
                let value = (*selector == STYLEHINT_SET).then_some(c as i32);
                if let Some((style, hint)) = named
                    && (window_type.is_some() || first == ALL_TYPES)
                {
                    glk.set_hint(window_type, style, hint, value);
                }
                Ok(0)
            }
            STYLE_DISTINGUISH => {
                glk.can_distinguish(WindowId(first), [a, b].map(style)).map(u32::from)
            }
            STYLE_MEASURE => {
                let value =
                    named.and_then(|(style, hint)| glk.measure_style(WindowId(first), style, hint));
                guest.give(c, &[value.unwrap_or(0)])?;
                Ok(value.is_some().into())
            }
            _ => Err(UNKNOWN),
        }
    }
}

/// An unknown style is the normal one.
fn style(number: u32) -> StyleName {
    StyleName::from_number(number).unwrap_or_default()
}

/// Gargoyle has -1 for the default. Its other special values leave a colour as it is.
fn ink(number: u32) -> Ink {
    match number {
        u32::MAX => Ink::Default,
        ..=0xff_ffff => Ink::Exact(color(number)),
        _ => Ink::Unchanged,
    }
}
