//! Glk's dispatch layer: turns a selector and its numbers into a call of Glk's typed interface, and
//! gives the results back as numbers.

mod events;
mod guest;
mod media;
pub mod selectors;
mod streams;
mod windows;

use glk::{Array, Census, Glk, Id, Stop, Width};

use crate::Glulx;
use crate::fault::{self, Fault};
pub use guest::Guest;
use selectors::*;

/// About how many instructions any call takes as long as.
const CALL_COST: u32 = 30;
/// The cost, in instructions, of a call that allocates a few times, and of looking at one window.
const ALLOCATING_COST: usize = 60;
const LOOKING_COST: usize = 8;
/// Glk's one gestalt selector that also fills in an array.
const CHAR_OUTPUT: u32 = 3;

const UNKNOWN: Stop = Stop::Mistake("called a function that Glk does not have");

/// The most that a function takes. Any that are left out are 0.
type Arguments = [u32; 8];

struct Call<'a, 'b> {
    glk: &'a mut Glk,
    guest: &'a mut Guest<'b>,
    selector: u32,
}

impl Glulx {
    /// A function with no result gives 0. One that has to wait has given the story nothing.
    pub(crate) fn call_glk(&mut self, selector: u32, given: &[u32]) -> fault::Result<u32> {
        if selector == EXIT {
            return Err(Fault::Quit);
        }
        let arguments = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0));
        self.spend(cost_of(selector, self.glk.census()));
        self.with_glk(|glk, guest| Call { glk, guest, selector }.dispatch(arguments))
    }

    /// Makes a warning of any mistake, charges for Glk's work, and ends the step if the screen has
    /// enough to do.
    pub(crate) fn with_glk<T: Default>(
        &mut self,
        action: impl FnOnce(&mut Glk, &mut Guest) -> glk::Result<T>,
    ) -> fault::Result<T> {
        let mut guest = Guest::new(&mut self.memory, &mut self.stack);
        let result = action(&mut self.glk, &mut guest);
        let work = self.glk.take_work().saturating_add(guest.reads.get()).saturating_add(CALL_COST);
        self.spend(if self.glk.is_full() { u32::MAX } else { work });
        Ok(self.glk.survive(result)?)
    }
}

impl Call<'_, '_> {
    /// Each group is kept apart, or the browser would optimise them all for the sake of one.
    fn dispatch(&mut self, arguments: Arguments) -> glk::Result<u32> {
        match self.selector {
            SET_INTERRUPT_HANDLER | TICK => Ok(0),
            GESTALT | GESTALT_EXT => self.gestalt(arguments),
            0x20..0x40 => self.windows(arguments),
            0x40..0x60 | 0x138..0x140 => self.streams(arguments),
            0x60..0x80 => self.files(arguments),
            SET_STYLE | SET_STYLE_STREAM | 0x100..0x102 | 0x1100.. => self.formats(arguments),
            0x80..0xa0 | 0x128..0x138 => self.text(arguments),
            0xa0..0xb0 | 0x120..0x128 => self.unicode(arguments),
            0xb0..0xc0 => self.hints(arguments),
            0xc0..0xe0 | 0x102..0x120 | 0x140..0x160 => self.events(arguments),
            0xe0..0xf0 => self.graphics(arguments),
            0xf0..0x100 => self.sound(arguments),
            _ => self.clock(arguments),
        }
    }

    fn gestalt(&mut self, [selector, value, array, length, ..]: Arguments) -> glk::Result<u32> {
        let answer = self.glk.gestalt(selector, value);
        if selector == CHAR_OUTPUT {
            Array::new(array, length, Width::Word).write(self.guest, &[answer.min(1)])?;
        }
        Ok(answer)
    }

    /// A function for Unicode has a higher selector than its twin for Latin-1.
    fn width(&self) -> Width {
        if self.selector >= 0x120 { Width::Word } else { Width::Byte }
    }

    /// Gives the next object of an iteration, and its rock by reference.
    fn iterate(&mut self, next: Option<(impl Id, u32)>, reference: u32) -> glk::Result<u32> {
        let (id, rock) = next.map_or((0, 0), |(id, rock)| (id.number(), rock));
        self.guest.give(reference, &[rock]).map(|()| id)
    }
}

/// What a call costs of a step's budget, in instructions that take about as long. A step must end
/// soon even if the story does nothing but call Glk. Glk counts the work that depends on a call's
/// text or pixels.
fn cost_of(selector: u32, Census { windows, streams, files }: Census) -> u32 {
    let cost = match selector {
        WINDOW_GET_PARENT | WINDOW_GET_SIBLING => 2 * windows,
        WINDOW_SET_ARRANGEMENT | WINDOW_SET_ECHO_STREAM => ALLOCATING_COST + LOOKING_COST * windows,
        WINDOW_CLOSE | STREAM_CLOSE => ALLOCATING_COST + windows + streams,
        FILEREF_CREATE_BY_NAME | FILEREF_DESTROY => 4 * ALLOCATING_COST + 4 * files,
        // Requests for input, graphics, sound, Unicode's conversions and the clock.
        WINDOW_OPEN | WINDOW_CLEAR | 0xd0..0x100 | 0x120..0x128 | 0x140..0x170 => ALLOCATING_COST,
        // Styles, links and colours.
        SET_STYLE | SET_STYLE_STREAM | 0xb0..0xc0 | 0x100..0x102 | 0x1100.. => ALLOCATING_COST / 2,
        _ => 0,
    };
    cost as u32
}
