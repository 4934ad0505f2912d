//! Main memory. Every read and write of the story's is checked here.
//!
//! The bytes lie backwards, with address 0 last. The story is big-endian and WebAssembly cannot swap
//! bytes, so this makes a read one instruction, where it was twelve.
//!
//! Beside the bytes, it keeps the writable part as shared pages, as they were when last asked for.
//! Undo and the history hold those, so each costs only the pages that have been written to since.

use std::iter::{Copied, Rev};
use std::ops::Range;
use std::rc::Rc;

use formats::glulx::Header;
use protocol::{Part, Regions};
use wide::u8x16;

use crate::fault::{Fault, Result};
use crate::limits;

pub const PAGE: usize = 4096;
/// Every page is a multiple of this long.
const BLOCK: usize = 16;

/// Some of memory, in the story's order.
pub type Bytes<'a> = Copied<Rev<std::slice::Iter<'a, u8>>>;

#[derive(Default)]
pub struct Memory {
    /// The buffer starts with zeros for memory to grow into.
    bytes: Vec<u8>,
    size: u32,
    ram_start: u32,
    /// Only the last may be short.
    pages: Vec<Part>,
    /// For each page, whether a write has started in it. That may have run into the next. There is
    /// room for all the pages that there could be, so that it never moves.
    is_dirty: Vec<bool>,
    blank_page: Part,
}

impl Memory {
    #[inline(never)]
    pub fn new(file: &[u8], header: &Header) -> Self {
        let (size, ram_start) = (header.memory_end, header.ram_start);
        let mut bytes = vec![0; size as usize];
        turn_round(file, &mut bytes[size as usize - file.len()..]);
        let blank_page = Part::from([0; PAGE]);
        let page = |it| if is_same(it, &blank_page) { Rc::clone(&blank_page) } else { page_of(it) };
        let pages = bytes[..(size - ram_start) as usize].rchunks(PAGE).map(page).collect();
        let is_dirty = vec![false; limits::MEMORY as usize / PAGE];
        Self { bytes, size, ram_start, pages, is_dirty, blank_page }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn ram_start(&self) -> u32 {
        self.ram_start
    }

    /// Lends memory to compiled code, which must note its writes as [`Self::set`] does.
    pub fn lend<'a>(&'a mut self, words: &'a mut [u32]) -> Regions<'a> {
        Regions { memory: &mut self.bytes, flags: &mut self.is_dirty, words }
    }

    /// Where so many bytes lie in `bytes`, if they are all in memory.
    #[inline(always)]
    fn locate(&self, address: u32, length: u32) -> Option<Range<usize>> {
        let end = (address <= self.size.checked_sub(length)?)
            .then(|| self.bytes.len() - address as usize)?;
        Some(end - length as usize..end)
    }

    #[inline(always)]
    fn read<const N: usize>(&self, address: u32) -> Result<[u8; N]> {
        let bytes = self.locate(address, N as u32).and_then(|it| self.bytes.get(it)?.first_chunk());
        bytes.copied().ok_or(Fault::Read(address))
    }

    #[inline(always)]
    pub fn byte(&self, address: u32) -> Result<u32> {
        self.read(address).map(|[it]| it.into())
    }

    #[inline(always)]
    pub fn short(&self, address: u32) -> Result<u32> {
        self.read(address).map(|it| u16::from_le_bytes(it).into())
    }

    #[inline(always)]
    pub fn word(&self, address: u32) -> Result<u32> {
        self.read(address).map(u32::from_le_bytes)
    }

    /// Reads a value of 1, 2 or 4 bytes.
    #[inline(always)]
    pub fn get(&self, address: u32, size: u32) -> Result<u32> {
        match size {
            1 => self.byte(address),
            2 => self.short(address),
            _ => self.word(address),
        }
    }

    pub fn bytes(&self, address: u32, length: u32) -> Result<Bytes<'_>> {
        let range = self.locate(address, length).ok_or(Fault::Read(address.max(self.size)))?;
        Ok(self.bytes[range].iter().rev().copied())
    }

    /// A copy of it up to an address that is a multiple of 16.
    pub fn start(&self, end: u32) -> Part {
        page_of(&self.bytes[self.bytes.len() - end as usize..])
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, address: u32, value: [u8; N]) -> Result<()> {
        let range = self.locate(address, N as u32).filter(|_| address >= self.ram_start);
        let place = range.and_then(|it| self.bytes.get_mut(it)?.first_chunk_mut());
        *place.ok_or(Fault::Write(address))? = value;
        self.is_dirty[(address - self.ram_start) as usize / PAGE] = true;
        Ok(())
    }

    /// The low 1, 2 or 4 bytes of `value`.
    #[inline(always)]
    pub fn set(&mut self, address: u32, size: u32, value: u32) -> Result<()> {
        match size {
            1 => self.write(address, [value as u8]),
            2 => self.write(address, (value as u16).to_le_bytes()),
            _ => self.write(address, value.to_le_bytes()),
        }
    }

    pub fn zero(&mut self, address: u32, length: u32) -> Result<()> {
        self.writable(address, length).map(|range| self.bytes[range].fill(0))
    }

    pub fn copy(&mut self, from: u32, to: u32, length: u32) -> Result<()> {
        if length != 0 {
            let from = self.locate(from, length).ok_or(Fault::Read(from.max(self.size)))?;
            let to = self.writable(to, length)?;
            self.bytes.copy_within(from, to.start);
        }
        Ok(())
    }

    /// Notes that they are about to be written to.
    fn writable(&mut self, address: u32, length: u32) -> Result<Range<usize>> {
        match self.locate(address, length) {
            _ if length == 0 => Ok(0..0),
            _ if address < self.ram_start => Err(Fault::Write(address)),
            Some(range) => {
                let [first, last] =
                    [address, address + length - 1].map(|it| (it - self.ram_start) as usize / PAGE);
                self.is_dirty[first..=last].fill(true);
                Ok(range)
            }
            None => Err(Fault::Write(address.max(self.size))),
        }
    }

    fn ram(&self) -> Range<usize> {
        self.bytes.len() - self.size as usize..self.bytes.len() - self.ram_start as usize
    }

    /// What is new is zeros. `size` is not less than the start of writable memory.
    pub fn resize(&mut self, size: u32) {
        if size == self.size() {
            return;
        }
        let count = ((size - self.ram_start) as usize).div_ceil(PAGE);
        let ends = [self.pages.len().min(count), count];
        let (old, room) = (self.ram().start, self.bytes.len());
        if size as usize > room {
            // Compiled code has its address, and is thrown away when it moves.
            let mut bytes = vec![0; (size + size / 4 + (1 << 20)).min(limits::MEMORY) as usize];
            let start = bytes.len() - self.size as usize;
            bytes[start..].copy_from_slice(&self.bytes[old..]);
            self.bytes = bytes;
        } else if size < self.size {
            self.bytes[old..room - size as usize].fill(0);
        }
        self.size = size;
        self.pages.resize(count, Rc::clone(&self.blank_page));
        ends.into_iter()
            .filter_map(|it| it.checked_sub(1))
            .for_each(|last| self.is_dirty[last] = true);
    }

    /// Writable memory as it is now.
    pub fn pages(&mut self) -> &[Part] {
        let mut is_after_dirty = false;
        let now = self.bytes[self.ram()].rchunks(PAGE);
        for ((page, is_dirty), now) in self.pages.iter_mut().zip(&mut self.is_dirty).zip(now) {
            let is_dirty = std::mem::take(is_dirty);
            if is_dirty && !is_page_of(page, now)
                || is_after_dirty && !is_page_of(&page[..BLOCK], &now[now.len() - BLOCK..])
            {
                *page = page_of(now);
            }
            is_after_dirty = is_dirty;
        }
        &self.pages
    }

    /// `pages` are as [`Self::pages`] gives them. What is `protected` stays as it is.
    pub fn restore(&mut self, pages: &[Part], protected: Range<u32>) {
        self.resize(self.ram_start + size_of_all(pages) as u32);
        let [start, end] =
            [protected.start, protected.end].map(|it| it.clamp(self.ram_start, self.size()));
        let kept = self.locate(start, end - start).map_or(Vec::new(), |it| self.bytes[it].to_vec());
        self.pages();
        let ram = self.ram();
        let places = self.bytes[ram].rchunks_mut(PAGE);
        for ((old, new), place) in self.pages.iter_mut().zip(pages).zip(places) {
            if !Rc::ptr_eq(old, new) {
                turn_round(new, place);
                old.clone_from(new);
            }
        }
        if let Ok(range) = self.writable(start, end - start) {
            self.bytes[range].copy_from_slice(&kept);
        }
    }
}

pub fn size_of_all(pages: &[Part]) -> usize {
    pages.last().map_or(0, |last| (pages.len() - 1) * PAGE + last.len())
}

/// WebAssembly's `memcmp` goes a byte at a time.
pub fn is_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && blocks(a).eq(blocks(b))
}

fn blocks(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u8x16> {
    bytes.as_chunks::<BLOCK>().0.iter().map(|&it| it.into())
}

fn backwards(bytes: &[u8]) -> impl Iterator<Item = u8x16> {
    const ORDER: u8x16 = u8x16::new([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
    blocks(bytes).rev().map(|it| it.shuffle(ORDER))
}

fn turn_round(from: &[u8], to: &mut [u8]) {
    to.as_chunks_mut().0.iter_mut().zip(backwards(from)).for_each(|(to, it)| *to = it.to_array());
}

fn page_of(bytes: &[u8]) -> Part {
    let mut page = Part::from(bytes);
    turn_round(bytes, Rc::make_mut(&mut page));
    page
}

fn is_page_of(page: &[u8], bytes: &[u8]) -> bool {
    page.len() == bytes.len() && blocks(page).eq(backwards(bytes))
}

#[cfg(test)]
mod tests {
    use protocol::SplitMix;

    use super::*;

    #[test]
    fn the_pages_are_the_bytes_whatever_has_been_done() {
        let header = Header {
            ram_start: 256,
            memory_end: 9216,
            ..Header::parse(&b"Glul".repeat(9)).unwrap()
        };
        let (mut memory, mut random) = (Memory::new(&[1; 512], &header), SplitMix(1));
        let mut earlier = memory.pages().to_vec();
        for _ in 0..5000 {
            let [choice, value] = [8, u32::MAX].map(|it| random.next_u64() as u32 % it);
            // Near the edges of pages.
            let address = 256 + PAGE as u32 * (value % 4) + (value >> 8) % 8 - 4;
            match choice {
                0 => memory.resize(9216 + value % 30 * 256),
                1 => drop(memory.copy(value % 300, address, value >> 20)),
                2 => drop(memory.zero(address, value >> 19)),
                3 => memory.restore(&earlier, address..address + 5),
                4 => {
                    earlier = memory.pages().to_vec();
                    assert!(
                        earlier
                            .concat()
                            .into_iter()
                            .eq(memory.bytes(256, memory.size - 256).unwrap())
                    );
                }
                _ => drop(memory.set(address, 1 << (value % 3), value)),
            }
        }
    }
}
