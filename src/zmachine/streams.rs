//! Printing, and the four output streams that text can go to (Standard §7).
//!
//! The transcript has no switch here. Stories flip its header bit directly, so that bit is the
//! switch (§7.4).

use std::io::Write;
use std::mem::take;

use super::fault::Fault;
use super::header::{FLAGS_2, requests};
use super::story::Address;
use super::zscii::{self, Charset, NEWLINE, UNKNOWN};
use super::{ZMachine, text};

const MOST_TABLES: usize = 16;

/// A table that stream 3 is filling.
#[derive(Clone, Copy)]
struct Table {
    address: u16,
    length: u16,
}

#[derive(Clone, Default)]
pub struct Streams {
    pub is_screen_off: bool,
    pub is_recording: bool,
    /// While there is one, the newest takes all text (§7.1.2.2).
    tables: Vec<Table>,
    /// Kept between instructions so that printing does not allocate.
    codes: Vec<u8>,
    characters: String,
}

impl Streams {
    /// A recording outlasts a restart, as a transcript does.
    pub fn restart(&mut self) {
        *self = Self { is_recording: self.is_recording, ..Self::default() };
    }
}

impl ZMachine {
    pub(super) fn select_output(&mut self, stream: i16, table: u16) -> Result<(), Fault> {
        let tables = &mut self.streams.tables;
        match stream {
            1 | -1 => self.streams.is_screen_off = stream < 0,
            2 | -2 => {
                let others = self.memory.word(FLAGS_2) & !requests::TRANSCRIPT;
                self.memory.set_own_word(FLAGS_2, others | u16::from(stream > 0));
            }
            3 if tables.len() == MOST_TABLES => return Err(Fault::TooManyTables),
            3 => tables.push(Table { address: table, length: 0 }),
            -3 => {
                if let Some(Table { address, length }) = tables.pop() {
                    self.memory.set_word(address, length)?;
                }
            }
            4 | -4 => self.streams.is_recording = stream > 0,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn print_string(&mut self, address: Address) -> Result<(), Fault> {
        let mut codes = take(&mut self.streams.codes);
        codes.clear();
        self.fuel.spend(text::decode(&self.memory, address, &mut codes)?);
        self.print_zscii(&codes)?;
        self.streams.codes = codes;
        Ok(())
    }

    pub(super) fn print_number(&mut self, number: i16) -> Result<(), Fault> {
        // What is left of the buffer is ZSCII 0, which prints nothing.
        let mut digits = [0; 6];
        write!(&mut digits[..], "{number}").ok();
        self.print_zscii(&digits)
    }

    pub(super) fn print_zscii(&mut self, codes: &[u8]) -> Result<(), Fault> {
        self.fuel.spend(codes.len() as u32);
        if let Some(table) = self.streams.tables.last_mut() {
            for &code in codes.iter().filter(|&&code| code != 0) {
                self.memory
                    .set_byte(table.address.wrapping_add(2).wrapping_add(table.length), code)?;
                table.length = table.length.wrapping_add(1);
            }
            return Ok(());
        }
        let mut characters = take(&mut self.streams.characters);
        characters.clear();
        characters.extend(codes.iter().filter_map(|&code| Charset(&self.memory).to_char(code)));
        self.show(&characters);
        self.streams.characters = characters;
        Ok(())
    }

    pub(super) fn print_unicode(&mut self, code: u16) -> Result<(), Fault> {
        let character = zscii::printable(code).unwrap_or('?');
        if self.streams.tables.is_empty() {
            self.show(character.encode_utf8(&mut [0; 4]));
            return Ok(());
        }
        self.print_zscii(&[Charset(&self.memory).to_code(character).unwrap_or(UNKNOWN)])
    }

    /// In the grid, each row starts below the start of the one before.
    pub(super) fn print_table(
        &mut self,
        table: u16,
        width: u16,
        height: u16,
        skip: u16,
    ) -> Result<(), Fault> {
        if u32::from(width) * u32::from(height) > u16::MAX.into() {
            return Err(Fault::TableTooLarge);
        }
        self.fuel.spend(height.into());
        let (top, left) = self.screen.cursor();
        for row in 0..height {
            if row > 0 {
                self.print_zscii(&[NEWLINE])?;
                self.screen.set_cursor(top.saturating_add(row).min(256) as i16, left as i16);
            }
            let start = table.wrapping_add(row.wrapping_mul(width.wrapping_add(skip)));
            for column in 0..width {
                self.print_zscii(&[self.memory.byte(start.wrapping_add(column))])?;
            }
        }
        Ok(())
    }

    fn show(&mut self, text: &str) {
        if !self.streams.is_screen_off {
            self.screen.print(text, self.memory.word(FLAGS_2) & requests::FIXED_PITCH != 0);
        }
        self.transcribe(text);
    }

    pub(super) fn transcribe(&mut self, text: &str) {
        if self.memory.word(FLAGS_2) & requests::TRANSCRIPT != 0 && self.screen.is_in_main_window()
        {
            self.screen.batch.transcript.push_str(text);
        }
    }
}
