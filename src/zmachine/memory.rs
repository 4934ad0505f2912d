//! The memory map (Standard §1). Every write goes through here, and so does write protection.

use super::fault::Fault;
use super::header;
use super::story::{Address, Story};

/// All that a 16-bit address reaches, and a byte more for the word that starts at the last one.
/// The fixed size lets the compiler drop the bounds check from every read.
const LOW_SIZE: usize = 0x1_0001;

#[derive(Clone)]
pub struct Memory {
    /// Dynamic and static memory. Past the end of a small story it reads as 0.
    low: Box<[u8; LOW_SIZE]>,
    dynamic_size: usize,
    globals: u16,
    story: Story,
}

impl Memory {
    pub fn new(story: &Story) -> Self {
        let mut low = Box::new([0; LOW_SIZE]);
        let size = story.bytes().len().min(LOW_SIZE);
        low[..size].copy_from_slice(&story.bytes()[..size]);
        Self {
            low,
            dynamic_size: story.dynamic_memory().len(),
            globals: story.header_word(header::GLOBALS),
            story: story.clone(),
        }
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        self.low[usize::from(address)]
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        let address = usize::from(address);
        u16::from_be_bytes([self.low[address], self.low[address + 1]])
    }

    /// A byte of code or text, which may lie in high memory.
    #[inline(always)]
    pub fn far_byte(&self, address: Address) -> Option<u8> {
        let bytes = if self.is_writable(address) { &self.low[..] } else { self.story.bytes() };
        bytes.get(address as usize).copied()
    }

    #[inline(always)]
    pub fn far_word(&self, address: Address) -> Option<u16> {
        Some(u16::from_be_bytes([self.far_byte(address)?, self.far_byte(address + 1)?]))
    }

    #[inline(always)]
    pub fn is_writable(&self, address: Address) -> bool {
        (address as usize) < self.dynamic_size
    }

    #[inline(always)]
    pub fn set_byte(&mut self, address: u16, value: u8) -> Result<(), Fault> {
        if !self.is_writable(address.into()) {
            return Err(Fault::ReadOnly(address));
        }
        self.low[usize::from(address)] = value;
        Ok(())
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, value: u16) -> Result<(), Fault> {
        if !self.is_writable(Address::from(address) + 1) {
            return Err(Fault::ReadOnly(address));
        }
        let address = usize::from(address);
        [self.low[address], self.low[address + 1]] = value.to_be_bytes();
        Ok(())
    }

    pub fn set_bytes(&mut self, address: u16, bytes: &[u8]) -> Result<(), Fault> {
        let mut values = bytes.iter().zip(0..=u16::MAX);
        values.try_for_each(|(&byte, offset)| self.set_byte(address.wrapping_add(offset), byte))
    }

    pub fn set_words(&mut self, array: u16, words: &[u16]) -> Result<(), Fault> {
        (0..)
            .zip(words)
            .try_for_each(|(index, &word)| self.set_word(word_index(array, index), word))
    }

    /// A write by the interpreter. The header extension may lie in static memory, and then it
    /// stays as it is.
    pub fn set_own_word(&mut self, address: u16, value: u16) {
        self.set_word(address, value).ok();
    }

    pub fn bytes(&self, address: u16, count: u16) -> impl Iterator<Item = u8> {
        (0..count).map(move |offset| self.byte(address.wrapping_add(offset)))
    }

    /// Where a global variable lives (§6.2).
    #[inline(always)]
    pub fn global(&self, index: u8) -> u16 {
        self.globals.wrapping_add(2 * u16::from(index))
    }

    pub fn dynamic(&self) -> &[u8] {
        &self.low[..self.dynamic_size]
    }

    pub fn replace_dynamic(&mut self, contents: &[u8]) {
        self.low[..self.dynamic_size].copy_from_slice(contents);
    }
}

/// The address of a word in an array. Stories use negative indexes, so it wraps.
#[inline(always)]
pub fn word_index(array: u16, index: u16) -> u16 {
    array.wrapping_add(index.wrapping_mul(2))
}
