//! Changing the size of memory, and the heap at its end.

use formats::glulx::ALIGNMENT;

use crate::blocks::Blocks;
use crate::fault::{Fault, Result};
use crate::{Glulx, limits};

/// The fuel that finding or freeing a block costs.
const BLOCK_WORK: u32 = 100;

#[derive(Clone, Default)]
pub struct Heap {
    /// 0 while it has no blocks.
    pub start: u32,
    pub blocks: Blocks,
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
        (is_valid && blocks.len() <= limits::HEAP_BLOCKS).then(|| {
            let mut heap = Self { start, ..Self::default() };
            blocks.into_iter().for_each(|[address, length]| heap.blocks.insert(address, length));
            heap
        })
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
        let (size, count) = (self.memory.size(), self.heap.blocks.count());
        if length > limits::MEMORY || count >= limits::HEAP_BLOCKS {
            return Ok(0);
        }
        let start = if count == 0 { size } else { self.heap.start };
        let address = self.heap.blocks.first_gap(start, length);
        if address + length > size {
            let doubled = size + length.max(size - start).next_multiple_of(ALIGNMENT);
            if !self.resize(
                doubled.min(limits::MEMORY).max((address + length).next_multiple_of(ALIGNMENT)),
            ) {
                return Ok(0);
            }
        }
        self.spend(BLOCK_WORK).heap.start = start;
        self.heap.blocks.insert(address, length);
        Ok(address)
    }

    pub(crate) fn free(&mut self, address: u32) -> Result<()> {
        if !self.spend(BLOCK_WORK).heap.blocks.remove(address) {
            return Err(Fault::Other("freed a block of memory that it did not have"));
        }
        if self.heap.blocks.count() == 0 {
            self.resize(self.heap.start);
            self.heap.start = 0;
        }
        Ok(())
    }
}
