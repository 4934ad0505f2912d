//! What Glk's calls cost of a step's budget, in instructions that take about as long.
//!
//! A step must end soon even if the program does nothing but call Glk. Work that depends on a
//! call's text or pixels is counted where it is done.

use crate::Glk;
use crate::selectors::*;

/// Reaching one stream of a chain in which each window echoes to the next.
pub const ECHO: u32 = 20;
/// A call that allocates a few times.
const ALLOCATING: usize = 60;
/// Placing one window, and looking at another while doing so.
const PLACING: usize = 150;
const LOOKING: usize = 8;

impl Glk {
    /// What a call costs besides the dispatch. Many calls search all the objects of a class.
    pub(crate) fn cost_of_call(&self, selector: u32) -> u32 {
        let (windows, streams) = (self.windows.len(), self.streams.len());
        let cost = match selector {
            WINDOW_GET_PARENT | WINDOW_GET_SIBLING => 2 * windows,
            WINDOW_SET_ARRANGEMENT | WINDOW_SET_ECHO_STREAM => ALLOCATING + LOOKING * windows,
            WINDOW_CLOSE | STREAM_CLOSE => ALLOCATING + windows + streams,
            FILEREF_CREATE_BY_NAME | FILEREF_DESTROY => 4 * ALLOCATING + 4 * self.files.len(),
            // Requests for input, graphics, sound, Unicode's conversions and the clock.
            WINDOW_OPEN | WINDOW_CLEAR | 0xd0..0x100 | 0x120..0x128 | 0x140..0x170 => ALLOCATING,
            // Styles, links and colours.
            SET_STYLE | SET_STYLE_STREAM | 0xb0..0xc0 | 0x100..0x102 | 0x1100.. => ALLOCATING / 2,
            _ => 0,
        };
        cost as u32
    }

    /// What it costs to work out the layout again.
    pub(crate) fn cost_of_arranging(&self) -> u32 {
        let windows = self.windows.len();
        (windows * (PLACING + LOOKING * windows)) as u32
    }
}
