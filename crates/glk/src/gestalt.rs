//! What the library says that it can do.

use crate::output::is_printable;
use crate::windows::WindowType::{self, Graphics, Grid, Text};
use crate::{Glk, keys};

const VERSION: u32 = 0;
const CHAR_INPUT: u32 = 1;
const LINE_INPUT: u32 = 2;
const CHAR_OUTPUT: u32 = 3;
const MOUSE_INPUT: u32 = 4;
const TIMER: u32 = 5;
const GRAPHICS_SUITE: u32 = 6;
const DRAW_IMAGE: u32 = 7;
const SOUND: u32 = 8;
const SOUND_VOLUME: u32 = 9;
const SOUND_NOTIFY: u32 = 10;
const HYPERLINKS: u32 = 11;
const HYPERLINK_INPUT: u32 = 12;
const SOUND_MUSIC: u32 = 13;
const GRAPHICS_TRANSPARENCY: u32 = 14;
const UNICODE: u32 = 15;
const UNICODE_NORM: u32 = 16;
const LINE_INPUT_ECHO: u32 = 17;
const LINE_TERMINATORS: u32 = 18;
const LINE_TERMINATOR_KEY: u32 = 19;
const DATE_TIME: u32 = 20;
const SOUND_2: u32 = 21;
const RESOURCE_STREAM: u32 = 22;
const GRAPHICS_CHAR_INPUT: u32 = 23;
const DRAW_IMAGE_SCALE: u32 = 24;
const GARGOYLE_TEXT: u32 = 0x1100;

impl Glk {
    /// The selectors are the specification's, so that a program may ask about those of a later Glk.
    pub fn gestalt(&self, selector: u32, value: u32) -> u32 {
        const EXACT_PRINT: u32 = 2;
        let is_printable = char::from_u32(value).is_some_and(is_printable);
        let is_typed = is_printable && value != u32::from('\n');
        let (support, window) = (self.support(), WindowType::from_number(value));
        let is_graphics = support.graphics_windows && window == Some(Graphics);
        let takes_pictures = support.pictures && (window == Some(Text) || is_graphics);
        u32::from(match selector {
            VERSION => return 0x0706,
            CHAR_OUTPUT if is_printable => return EXACT_PRINT,
            CHAR_INPUT => is_typed || keys::can_be_pressed(value),
            LINE_INPUT => is_typed,
            LINE_TERMINATOR_KEY => keys::can_end_line(value),
            MOUSE_INPUT => window == Some(Grid) || is_graphics,
            DRAW_IMAGE => takes_pictures,
            DRAW_IMAGE_SCALE => takes_pictures && support.scaling,
            HYPERLINKS => support.links,
            HYPERLINK_INPUT => support.links && matches!(window, Some(Text | Grid)),
            TIMER => support.timers,
            GRAPHICS_SUITE | GRAPHICS_TRANSPARENCY => support.pictures,
            GRAPHICS_CHAR_INPUT => support.graphics_windows,
            SOUND | SOUND_2 | SOUND_VOLUME | SOUND_NOTIFY | SOUND_MUSIC => support.sound,
            UNICODE | UNICODE_NORM | LINE_INPUT_ECHO | LINE_TERMINATORS => true,
            DATE_TIME | RESOURCE_STREAM | GARGOYLE_TEXT => true,
            _ => false,
        })
    }
}
