//! The opcodes that work on a whole table (Standard §15).

use super::fault::Fault;
use super::memory::Memory;

/// `copy_table`. A negative size copies forwards even where that overwrites the source.
pub fn copy(memory: &mut Memory, from: u16, to: u16, size: i16) -> Result<(), Fault> {
    let mut offsets = 0..size.unsigned_abs();
    if to == 0 {
        return offsets.try_for_each(|offset| memory.set_byte(from.wrapping_add(offset), 0));
    }
    let copy_byte =
        |offset| memory.set_byte(to.wrapping_add(offset), memory.byte(from.wrapping_add(offset)));
    if size < 0 || to < from {
        offsets.try_for_each(copy_byte)
    } else {
        offsets.rev().try_for_each(copy_byte)
    }
}

/// `scan_table`: the address of the first field that starts with `wanted`, or 0.
pub fn scan(memory: &Memory, wanted: u16, table: u16, fields: u16, form: Option<u16>) -> u16 {
    const WORDS: u16 = 0x80;
    let form = form.unwrap_or(WORDS | 2);
    let read =
        |field| if form & WORDS != 0 { memory.word(field) } else { memory.byte(field).into() };
    (0..fields)
        .map(|index| table.wrapping_add(index.wrapping_mul(form & 0x7f)))
        .find(|&field| read(field) == wanted)
        .unwrap_or(0)
}
