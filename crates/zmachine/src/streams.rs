//! Printing, and the four output streams that text can go to (Standard §7).
//!
//! The transcript has no switch here. Stories flip its header bit directly, so that bit is the
//! switch (§7.4).

use std::io::Write;
use std::mem::take;

use super::fault::Fault;
use super::header::{FLAGS_2, PRINTED_WIDTH, requests};
use super::snapshot::{Stored, schema};
use super::story::Address;
use super::zscii::{self, Charset, NEWLINE, UNKNOWN};
use super::{ZMachine, forms, text};

const MAX_TABLES: usize = 16;
const INDENT: &str = "   ";

/// A table that stream 3 is filling.
#[derive(Clone, Copy)]
struct Table {
    address: u16,
    length: u16,
    /// In version 6, how many characters its lines are to hold.
    line_width: Option<usize>,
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
    #[inline(always)]
    pub(super) fn is_transcribing(&self) -> bool {
        self.memory.word(FLAGS_2) & requests::TRANSCRIPT != 0
    }

    #[inline(never)]
    pub(super) fn select_output(
        &mut self,
        stream: i16,
        table: u16,
        width: Option<u16>,
    ) -> Result<(), Fault> {
        let tables = &mut self.streams.tables;
        match stream {
            1 | -1 => self.streams.is_screen_off = stream < 0,
            2 | -2 => {
                let others = self.memory.word(FLAGS_2) & !requests::TRANSCRIPT;
                self.memory.set_own_word(FLAGS_2, others | u16::from(stream > 0));
            }
            3 if tables.len() >= MAX_TABLES => return Err(Fault::TooManyTables),
            3 => {
                let line_width = width.and_then(|width| self.screen.characters_in(width));
                tables.push(Table { address: table, length: 0, line_width });
            }
            -3 => {
                if let Some(table) = tables.pop() {
                    self.close(table)?;
                }
            }
            4 | -4 => self.streams.is_recording = stream > 0,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, Table { address, length, line_width }: Table) -> Result<(), Fault> {
        self.memory.set_word(address, length)?;
        if self.story().version != 6 {
            return Ok(());
        }
        self.fuel.spend(length.into());
        let text: Vec<u8> = self.memory.bytes(address.wrapping_add(2), length).collect();
        let lines = forms::lines(&text, line_width.unwrap_or(usize::MAX));
        let characters = lines.iter().map(|line| line.len()).sum::<usize>() as u16;
        let [character_width, _] = self.screen.metrics().character;
        self.memory.set_own_word(PRINTED_WIDTH, characters.wrapping_mul(character_width));
        line_width.map_or(Ok(()), |_| self.memory.set_bytes(address, &forms::table(&lines)))
    }

    #[inline(never)]
    pub(super) fn print_form(&mut self, table: u16) -> Result<(), Fault> {
        self.print_zscii(&forms::text(&self.memory, table).ok_or(Fault::TableTooLarge)?)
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
        for &code in codes {
            match code {
                b' '..=b'~' => characters.push(code.into()),
                zscii::TAB if self.story().version == 6 => characters.push_str(INDENT),
                _ => characters.extend(Charset(&self.memory).to_char(code)),
            }
        }
        self.show(&characters);
        self.streams.characters = characters;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn print_unicode(&mut self, code: u16) -> Result<(), Fault> {
        let character = zscii::printable(code).unwrap_or('?');
        if self.streams.tables.is_empty() {
            self.show(character.encode_utf8(&mut [0; 4]));
            return Ok(());
        }
        self.print_zscii(&[Charset(&self.memory).to_code(character).unwrap_or(UNKNOWN)])
    }

    /// Except in flowing text, each row starts below the start of the one before.
    #[inline(never)]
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
        let left = self.screen.column();
        let is_shown = self.streams.tables.is_empty() && !self.streams.is_screen_off;
        for row in 0..height {
            if row > 0 && is_shown {
                self.screen.start_row(left);
                self.transcribe("\n");
            } else if row > 0 {
                self.print_zscii(&[NEWLINE])?;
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
        if self.is_transcribing() && self.screen.is_transcribed() {
            self.screen.batch.transcript.push_str(text);
        }
    }
}

impl Stored for Streams {
    type Schema = schema::Streams;

    fn to_stored(&self) -> schema::Streams {
        schema::Streams {
            is_screen_off: self.is_screen_off,
            is_recording: self.is_recording,
            tables: self.tables.to_stored(),
        }
    }

    fn from_stored(stored: schema::Streams) -> Option<Self> {
        Some(Self {
            is_screen_off: stored.is_screen_off,
            is_recording: stored.is_recording,
            tables: Stored::from_stored(stored.tables)?,
            ..Self::default()
        })
        .filter(|it| it.tables.len() <= MAX_TABLES)
    }
}

impl Stored for Table {
    type Schema = schema::Table;

    fn to_stored(&self) -> schema::Table {
        schema::Table {
            address: self.address,
            length: self.length,
            line_width: self.line_width.to_stored(),
        }
    }

    /// Breaking text into lines of no characters would never end.
    fn from_stored(stored: schema::Table) -> Option<Self> {
        Some(Self {
            address: stored.address,
            length: stored.length,
            line_width: Stored::from_stored(stored.line_width)?,
        })
        .filter(|it| it.line_width != Some(0))
    }
}
