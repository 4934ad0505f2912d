//! The memory map (Standard §1). Every write goes through here, and so does write protection.
//!
//! The first 64 KiB are kept backwards. The story's big-endian words are then little-endian, as
//! WebAssembly's are, so each is one load. The fast interpreter's registers follow them, where no
//! address reaches, and a [`Slot`] names a global or a register alike.
//!
//! ```text
//! | spare | byte ffff ... byte 0001 | byte 0000 | registers |
//! ```

use std::rc::Rc;

use super::fault::Fault;
use super::header;
use super::stack::Locals;
use super::story::{Address, Story};

/// All that a 16-bit address reaches, and a byte more for the word that starts at the last one.
const LOW_SIZE: usize = 0x1_0001;
/// Slots count from here, so that 16 bits reach the registers.
const FIRST_SLOT: usize = 128;

/// A word that can be read and written with no check of any kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot(u16);

impl Slot {
    /// There are 63, of which the first 16 hold a routine's locals.
    pub const fn register(index: u8) -> Self {
        Self((LOW_SIZE + 1 - FIRST_SLOT) as u16 + 2 * index as u16)
    }

    #[inline(always)]
    const fn position(self) -> usize {
        FIRST_SLOT + self.0 as usize
    }
}

/// A copy of dynamic memory, in the order that it is kept.
pub struct Image(pub Rc<[u8]>);

impl Image {
    pub fn of(bytes: &[u8]) -> Self {
        let mut image = bytes.to_vec();
        image.reverse();
        Self(image.into())
    }

    pub fn bytes(&self) -> impl ExactSizeIterator<Item = u8> {
        self.0.iter().rev().copied()
    }
}

#[derive(Clone)]
pub struct Memory {
    /// Past the end of a small story it reads as 0. The fixed size lets the compiler drop the
    /// bounds check from every access.
    low: Box<[u8; FIRST_SLOT + LOW_SIZE]>,
    dynamic_size: usize,
    globals: u16,
    story: Story,
}

impl Memory {
    pub fn new(story: &Story) -> Self {
        let mut memory = Self {
            low: Box::new([0; FIRST_SLOT + LOW_SIZE]),
            dynamic_size: story.dynamic_memory().len(),
            globals: story.header_word(header::GLOBALS),
            story: story.clone(),
        };
        memory.restore(&Image::of(&story.bytes()[..story.bytes().len().min(LOW_SIZE)]));
        memory
    }

    #[inline(always)]
    pub fn story(&self) -> &Story {
        &self.story
    }

    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        self.low[word_position(address) + 1]
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.read(word_position(address)))
    }

    /// A byte of code or text, which may lie in high memory.
    #[inline(always)]
    pub fn far_byte(&self, address: Address) -> Option<u8> {
        match self.is_writable(address) {
            true => Some(self.byte(address as u16)),
            false => self.story.bytes().get(address as usize).copied(),
        }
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
        self.low[word_position(address) + 1] = value;
        Ok(())
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, value: u16) -> Result<(), Fault> {
        if !self.is_writable(Address::from(address) + 1) {
            return Err(Fault::ReadOnly(address));
        }
        self.write(word_position(address), value.to_le_bytes());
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

    /// `None` if the word is not one that the story may write, or is out of reach.
    pub fn slot_of(&self, address: u16) -> Option<Slot> {
        let slot = word_position(address).checked_sub(FIRST_SLOT)?;
        self.is_writable(Address::from(address) + 1).then_some(Slot(slot as u16))
    }

    #[inline(always)]
    pub fn slot(&self, slot: Slot) -> u16 {
        u16::from_le_bytes(self.read(slot.position()))
    }

    #[inline(always)]
    pub fn set_slot(&mut self, slot: Slot, value: u16) {
        self.write(slot.position(), value.to_le_bytes());
    }

    #[inline(always)]
    pub fn locals(&self) -> Locals {
        Locals(self.read(Slot::register(0).position()))
    }

    #[inline(always)]
    pub fn set_locals(&mut self, Locals(bytes): Locals) {
        self.write(Slot::register(0).position(), bytes);
    }

    pub fn dynamic_size(&self) -> usize {
        self.dynamic_size
    }

    pub fn image(&self) -> Image {
        Image(self.low[LOW_SIZE - self.dynamic_size..LOW_SIZE].into())
    }

    pub fn restore(&mut self, Image(image): &Image) {
        self.low[LOW_SIZE - image.len()..LOW_SIZE].copy_from_slice(image);
    }

    #[inline(always)]
    fn read<const N: usize>(&self, position: usize) -> [u8; N] {
        self.low[position..].first_chunk().copied().unwrap_or([0; N])
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, position: usize, bytes: [u8; N]) {
        if let Some(place) = self.low[position..].first_chunk_mut() {
            *place = bytes;
        }
    }
}

/// The position of a word's low byte, which is the second in the story's order.
#[inline(always)]
fn word_position(address: u16) -> usize {
    usize::from(!address)
}

/// The address of a word in an array. Stories use negative indexes, so it wraps.
#[inline(always)]
pub fn word_index(array: u16, index: u16) -> u16 {
    array.wrapping_add(index.wrapping_mul(2))
}
