//! The mouse and menus (Standard §10.3, §10.4). Both reach the story as keys.

use super::ZMachine;
use super::fault::Fault;
use super::header::{self, FLAGS_2, extension, requests};
use super::memory::word_index;
use super::snapshot::{Stored, schema};
use super::zscii::Charset;
use protocol::{Area, Menu};

pub const MENU_CLICK: u8 = 252;
pub const DOUBLE_CLICK: u8 = 253;
pub const SINGLE_CLICK: u8 = 254;

/// Menus with lower numbers are the interpreter's own.
const FIRST_MENU: u8 = 3;
const MAX_MENUS: usize = 16;
const MAX_ITEMS: u16 = 64;

/// What was last done with the mouse. Only clicks are inputs, so that a game can be replayed.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    /// From 1.
    pub x: u16,
    pub y: u16,
    pub buttons: u16,
    /// The menu's number, then the item's.
    pub menu: [u8; 2],
}

#[derive(Clone, Default)]
pub struct Mouse {
    pointer: Pointer,
    /// In order of their numbers.
    pub menus: Vec<Menu>,
}

impl ZMachine {
    /// Where clicks count, if the story wants any.
    pub(super) fn mouse_area(&self) -> Option<Area> {
        let is_wanted =
            self.story().version >= 5 && self.memory.word(FLAGS_2) & requests::MOUSE != 0;
        Some(self.screen.mouse_area()).filter(|area| is_wanted && !area.is_empty())
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        self.mouse.pointer = pointer;
        for (word, value) in [(extension::MOUSE_X, pointer.x), (extension::MOUSE_Y, pointer.y)] {
            header::set_extension(&mut self.memory, word, value);
        }
    }

    /// The button is up again once it has been read, or a story that waits for that would hang.
    #[inline(never)]
    pub(super) fn read_mouse(&mut self, array: u16) -> Result<(), Fault> {
        let Pointer { x, y, buttons, menu } = self.mouse.pointer;
        self.mouse.pointer.buttons = 0;
        self.memory.set_words(array, &[y, x, buttons, u16::from_be_bytes(menu)])
    }

    /// Says whether it could. Table 0 removes the menu.
    #[inline(never)]
    pub(super) fn make_menu(&mut self, number: u16, table: u16) -> bool {
        let Ok(id @ FIRST_MENU..) = u8::try_from(number) else { return false };
        let (memory, menus) = (&self.memory, &mut self.mouse.menus);
        menus.retain(|menu| menu.id != id);
        if table == 0 {
            return true;
        }
        let mut labels = (1..=memory.word(table).min(1 + MAX_ITEMS)).map(|index| {
            let label = memory.word(word_index(table, index));
            let codes = memory.bytes(label.wrapping_add(1), memory.byte(label).into());
            codes.filter_map(|code| Charset(memory).to_char(code)).collect()
        });
        let Some(title) = labels.next().filter(|_| menus.len() < MAX_MENUS) else { return false };
        let items: Vec<String> = labels.collect();
        self.fuel.spend(256 * items.len() as u32);
        menus.insert(menus.partition_point(|menu| menu.id < id), Menu { id, title, items });
        true
    }
}

impl Stored for Mouse {
    type Schema = schema::Mouse;

    fn to_stored(&self) -> schema::Mouse {
        let Pointer { x, y, buttons, menu } = self.pointer;
        schema::Mouse { x, y, buttons, menu, menus: self.menus.to_stored() }
    }

    fn from_stored(schema::Mouse { x, y, buttons, menu, menus }: schema::Mouse) -> Option<Self> {
        Some(Self { pointer: Pointer { x, y, buttons, menu }, menus: Stored::from_stored(menus)? })
    }
}
