//! Changing the size of memory, and the heap at its end.

use std::rc::Rc;

use formats::glulx::ALIGNMENT;

use crate::fault::{Fault, Result};
use crate::{Glulx, limits};

#[derive(Clone, Default, PartialEq)]
pub struct Heap {
    /// 0 while it has no blocks.
    pub start: u32,
    /// Each one's address and length, in order. Levels of undo share them.
    pub blocks: Rc<Vec<[u32; 2]>>,
}

impl Heap {
    /// `None` unless the blocks lie apart, between `start` and the end of memory.
    pub fn new(
        start: u32,
        mut blocks: Vec<[u32; 2]>,
        lowest: u32,
        memory_size: u32,
    ) -> Option<Self> {
        if blocks.is_empty() {
            return Some(Self::default());
        }
        blocks.sort_unstable();
        let end = blocks.iter().try_fold(start, |end, &[address, length]| {
            address.checked_add(length).filter(|_| address >= end && length > 0)
        })?;
        let is_valid = start >= lowest && start.is_multiple_of(ALIGNMENT) && end <= memory_size;
        (is_valid && blocks.len() <= limits::HEAP_BLOCKS)
            .then(|| Self { start, blocks: blocks.into() })
    }
}

impl Glulx {
    /// Says whether there is room.
    pub(crate) fn set_memory_size(&mut self, size: u32) -> Result<bool> {
        if size != self.memory.size() && self.heap.start != 0 {
            return Err(Fault::Other("resized its memory while it had a heap"));
        }
        if size < self.story.header.memory_end || !size.is_multiple_of(ALIGNMENT) {
            return Err(Fault::Other("asked for a size of memory that Glulx does not allow"));
        }
        Ok(self.resize(size))
    }

    fn resize(&mut self, size: u32) -> bool {
        let change = size.abs_diff(self.memory.size());
        (size <= limits::MEMORY).then(|| self.spend(change / 16).memory.resize(size)).is_some()
    }

    /// The first gap that is long enough, as in Glulxe. 0 if there is no room.
    pub(crate) fn allocate(&mut self, length: u32) -> Result<u32> {
        if length == 0 {
            return Err(Fault::Other("asked for an empty block of memory"));
        }
        let (size, count) = (self.memory.size(), self.heap.blocks.len());
        if length > limits::MEMORY || count >= limits::HEAP_BLOCKS {
            return Ok(0);
        }
        let start = if count == 0 { size } else { self.heap.start };
        let (mut address, mut index) = (start, 0);
        while let Some(&[next, taken]) =
            self.heap.blocks.get(index).filter(|it| it[0] - address < length)
        {
            (address, index) = (next + taken, index + 1);
        }
        if address + length > size {
            let doubled = size + length.max(size - start).next_multiple_of(ALIGNMENT);
            if !self.resize(
                doubled.min(limits::MEMORY).max((address + length).next_multiple_of(ALIGNMENT)),
            ) {
                return Ok(0);
            }
        }
        self.spend(count as u32 / 8).heap.start = start;
        Rc::make_mut(&mut self.heap.blocks).insert(index, [address, length]);
        Ok(address)
    }

    pub(crate) fn free(&mut self, address: u32) -> Result<()> {
        let index = self.heap.blocks.binary_search_by_key(&address, |it| it[0]);
        let index =
            index.map_err(|_| Fault::Other("freed a block of memory that it did not have"))?;
        Rc::make_mut(&mut self.heap.blocks).remove(index);
        if self.spend(self.heap.blocks.len() as u32 / 16).heap.blocks.is_empty() {
            self.resize(self.heap.start);
            self.heap.start = 0;
        }
        Ok(())
    }
}
