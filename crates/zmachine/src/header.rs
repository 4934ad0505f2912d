//! The header (Standard §11): where its fields are, and what we tell the story in it.

use super::memory::Memory;
use super::resources::Resources;
use super::screen::Metrics;

pub const FLAGS_1: u16 = 0x01;
pub const HIGH_MEMORY: u16 = 0x04;
pub const START: u16 = 0x06;
pub const DICTIONARY: u16 = 0x08;
pub const OBJECTS: u16 = 0x0a;
pub const GLOBALS: u16 = 0x0c;
pub const STATIC_MEMORY: u16 = 0x0e;
pub const FLAGS_2: u16 = 0x10;
pub const ABBREVIATIONS: u16 = 0x18;
const INTERPRETER: u16 = 0x1e;
const SCREEN_IN_CHARACTERS: u16 = 0x20;
const SCREEN_WIDTH: u16 = 0x22;
const SCREEN_HEIGHT: u16 = 0x24;
const FONT_SIZE: u16 = 0x26;
pub const ROUTINE_OFFSET: u16 = 0x28;
pub const STRING_OFFSET: u16 = 0x2a;
const DEFAULT_COLOURS: u16 = 0x2c;
pub const TERMINATORS: u16 = 0x2e;
pub const PRINTED_WIDTH: u16 = 0x30;
const STANDARD_REVISION: u16 = 0x32;
pub const ALPHABETS: u16 = 0x34;
const EXTENSION: u16 = 0x36;

/// Words of the header extension (§11.1.7.3).
pub mod extension {
    pub const MOUSE_X: u16 = 1;
    pub const MOUSE_Y: u16 = 2;
    pub const UNICODE_TABLE: u16 = 3;
    pub(super) const FLAGS_3: u16 = 4;
    pub(super) const DEFAULT_FOREGROUND: u16 = 5;
    pub(super) const DEFAULT_BACKGROUND: u16 = 6;
}

/// Bits of Flags 1 in versions 1 to 3.
pub mod early_flags {
    pub const TIME_GAME: u8 = 1 << 1;
    pub(super) const NO_STATUS_LINE: u8 = 1 << 4;
    pub(super) const UPPER_WINDOW: u8 = 1 << 5;
    pub(super) const VARIABLE_PITCH: u8 = 1 << 6;
}

/// Bits of Flags 1 from version 4. Outside version 6, bit 1 is the story's: Inform keeps "time
/// game" there.
mod flags {
    pub const COLOURS: u8 = 1 << 0;
    pub const PICTURES: u8 = 1 << 1;
    pub const BOLD: u8 = 1 << 2;
    pub const ITALIC: u8 = 1 << 3;
    pub const FIXED_PITCH: u8 = 1 << 4;
    pub const SOUND: u8 = 1 << 5;
    pub const TIMED_INPUT: u8 = 1 << 7;
}

/// Bits of Flags 2.
pub mod requests {
    pub const TRANSCRIPT: u16 = 1 << 0;
    pub const FIXED_PITCH: u16 = 1 << 1;
    pub(super) const PICTURES: u16 = 1 << 3;
    pub const MOUSE: u16 = 1 << 5;
    pub(super) const SOUND: u16 = 1 << 7;
    pub(super) const MENUS: u16 = 1 << 8;
}

/// The address of a word of the header extension, if the story's table reaches that far.
pub fn extension_address(memory: &Memory, word: u16) -> Option<u16> {
    let table = memory.word(EXTENSION);
    (table != 0 && word <= memory.word(table)).then(|| table.wrapping_add(2 * word))
}

pub fn set_extension(memory: &mut Memory, word: u16, value: u16) {
    if let Some(address) = extension_address(memory, word) {
        memory.set_own_word(address, value);
    }
}

/// Fills in the fields that belong to the interpreter: at the start, and whenever memory has
/// been replaced (§6.1.2.2) or the screen resized.
pub fn set_capabilities(memory: &mut Memory, metrics: &Metrics, resources: &Resources) {
    let version = memory.story().version;
    let flags_1 = flags_1(memory.byte(FLAGS_1), version, resources);
    memory.set_own_word(0, u16::from_be_bytes([version, flags_1]));
    memory.set_own_word(STANDARD_REVISION, 0x0101);
    let Metrics { screen: [width, height], character: [column, row] } = *metrics;
    if version >= 4 {
        // The DECSystem-20 promises no machine's special characters. Version 6 needs the IBM PC,
        // since Infocom's pictures come as they were made for that.
        let interpreter = if version == 6 { 6 } else { 1 };
        memory.set_own_word(INTERPRETER, u16::from_be_bytes([interpreter, b'F']));
        memory.set_own_word(SCREEN_IN_CHARACTERS, (height / row) << 8 | (width / column));
    }
    if version >= 5 {
        use requests::{MENUS, PICTURES, SOUND};
        // Before version 6, "pictures" asks for font 3.
        let refused = bit(PICTURES, version == 6 && resources.picture_count() == 0)
            | bit(SOUND, !resources.has_sounds())
            | bit(MENUS, version != 6);
        memory.set_own_word(FLAGS_2, memory.word(FLAGS_2) & !refused);
        memory.set_own_word(SCREEN_WIDTH, width);
        memory.set_own_word(SCREEN_HEIGHT, height);
        memory.set_own_word(FONT_SIZE, row << 8 | column);
        set_default_colours(memory, version);
    }
}

fn flags_1(old: u8, version: u8, resources: &Resources) -> u8 {
    use early_flags::{NO_STATUS_LINE, UPPER_WINDOW, VARIABLE_PITCH};
    use flags::{BOLD, COLOURS, FIXED_PITCH, ITALIC, PICTURES, SOUND, TIMED_INPUT};
    let usual = bit(COLOURS, version >= 5) | BOLD | ITALIC | FIXED_PITCH | TIMED_INPUT;
    match version {
        1..=2 => old & !NO_STATUS_LINE,
        3 => old & !NO_STATUS_LINE | UPPER_WINDOW | VARIABLE_PITCH,
        6 => {
            usual
                | bit(PICTURES, resources.picture_count() > 0)
                | bit(SOUND, resources.has_sounds())
        }
        _ => old | usual,
    }
}

fn set_default_colours(memory: &mut Memory, version: u8) {
    /// Each colour is given as a number and as a true colour.
    const BLACK: (u16, u16) = (2, 0x0000);
    const WHITE: (u16, u16) = (9, 0x7fff);
    const TRANSPARENCY: u16 = 1;
    let (ink, paper) = if version == 6 { (WHITE, BLACK) } else { (BLACK, WHITE) };
    memory.set_own_word(DEFAULT_COLOURS, paper.0 << 8 | ink.0);
    let wanted = extension_address(memory, extension::FLAGS_3).map_or(0, |it| memory.word(it));
    set_extension(memory, extension::FLAGS_3, wanted & bit(TRANSPARENCY, version == 6));
    set_extension(memory, extension::DEFAULT_FOREGROUND, ink.1);
    set_extension(memory, extension::DEFAULT_BACKGROUND, paper.1);
}

fn bit<T: Default>(bit: T, is_set: bool) -> T {
    if is_set { bit } else { T::default() }
}
