//! The stored form of a history: blocks of frames, which are only ever added to.
//!
//! A player writes only to blocks that it began, so two tabs cannot be at odds. The index is always
//! in memory. Of the turns and snapshots, only those that the host has yet to keep and a few that
//! were used lately are.

use std::cell::Cell;
use std::collections::HashMap;

use protocol::SplitMix;
use xxhash_rust::xxh64::xxh64;

use crate::Failure;
use crate::schema::{self, Pointer};

/// The host writes a block again at each move until it has so many bytes.
const BLOCK_SIZE: usize = 12 << 10;
/// How many bytes of blocks that the host has kept stay in memory.
const CACHE_SIZE: usize = 2 << 20;
/// The version and the id.
const BLOCK_HEADER: usize = 9;
/// The contents' length and checksum.
const FRAME_HEADER: usize = 12;

/// An id's first hexadecimal digit is the block's kind, and the rest is random.
pub type BlockId = u64;

/// What a block's frames are. Blocks are kept in this order, so that no pointer leads nowhere.
#[derive(Clone, Copy)]
pub(crate) enum BlockKind {
    Snapshots = 1,
    Turns = 2,
    Index = 3,
}

impl BlockKind {
    fn has(self, id: BlockId) -> bool {
        id >> 60 == self as u64
    }
}

struct Block {
    bytes: Vec<u8>,
    /// How many of the bytes the host has.
    saved: usize,
    last_used: Cell<u64>,
}

pub struct Log {
    blocks: HashMap<BlockId, Block>,
    /// The one of each kind that is being added to.
    open: [Option<BlockId>; 3],
    /// The blocks with bytes that the host has not taken, oldest first.
    unsaved: Vec<BlockId>,
    ids: SplitMix,
    uses: Cell<u64>,
    /// There is no host to ask for a block that is not here.
    is_complete: bool,
}

impl Log {
    /// `seed` gives the ids of new blocks, so no two players may have the same.
    pub fn new(seed: u64) -> Self {
        let (blocks, open, unsaved, uses) = Default::default();
        Self { blocks, open, unsaved, ids: SplitMix(seed), uses, is_complete: false }
    }

    /// One that is only read, and is given all its blocks.
    pub(crate) fn complete() -> Self {
        Self { is_complete: true, ..Self::new(0) }
    }

    pub(crate) fn append(&mut self, kind: BlockKind, contents: &[u8]) -> Pointer {
        let has_room = |id: &BlockId| self.blocks[id].bytes.len() < BLOCK_SIZE;
        let open = self.open[kind as usize - 1].filter(has_room);
        let id = open.unwrap_or_else(|| (kind as u64) << 60 | self.ids.next_u64() >> 4);
        self.open[kind as usize - 1] = Some(id);
        let empty = || Block::new(schema::encode(&(schema::VERSION, id)), 0);
        let block = self.blocks.entry(id).or_insert_with(empty);
        if block.saved == block.bytes.len() || block.bytes.len() == BLOCK_HEADER {
            self.unsaved.push(id);
        }
        let offset = block.bytes.len() as u32;
        let frame = frame(contents);
        // Doubling would waste as much as is held while storage is full.
        block.bytes.reserve_exact(frame.len());
        block.bytes.extend(frame);
        block.last_used.set(self.uses.get());
        Pointer { block: id, offset }
    }

    /// `None` if the frame is damaged or lost.
    pub(crate) fn read(
        &self,
        Pointer { block, offset }: Pointer,
    ) -> Result<Option<&[u8]>, Failure> {
        self.require([block].into_iter())?;
        Ok(self.blocks.get(&block).and_then(|block| {
            block.last_used.set(self.uses.replace(self.uses.get() + 1));
            take_frame(&mut block.bytes.get(offset as usize..)?)?
        }))
    }

    /// A frame's contents and whatever follows them, unchecked.
    pub(crate) fn peek(&self, Pointer { block, offset }: Pointer) -> Result<&[u8], Failure> {
        self.require([block].into_iter())?;
        let start = FRAME_HEADER.saturating_add(offset as usize);
        Ok(self.blocks.get(&block).and_then(|it| it.bytes.get(start..)).unwrap_or_default())
    }

    /// Asks at once for all of these that are not in memory.
    pub(crate) fn require(&self, ids: impl Iterator<Item = BlockId>) -> Result<(), Failure> {
        let is_absent = |id: &BlockId| !self.is_complete && !self.blocks.contains_key(id);
        let mut absent: Vec<_> = ids.filter(is_absent).collect();
        absent.dedup();
        if absent.is_empty() { Ok(()) } else { Err(Failure::NotLoaded(absent)) }
    }

    /// Takes in a block that the host has kept. Gives the contents of the frames that are new if it
    /// is an index, and says whether all of it could be read.
    pub(crate) fn load<'a>(&mut self, bytes: &'a [u8]) -> (Vec<&'a [u8]>, bool) {
        let Some(id) = id_of(bytes) else { return (Vec::new(), false) };
        let known = self.blocks.get(&id).map_or(0, |block| block.bytes.len());
        if known >= bytes.len() || self.unsaved.contains(&id) {
            return (Vec::new(), true);
        }
        let block = Block::new(bytes.to_vec(), bytes.len());
        block.last_used.set(self.uses.get());
        self.blocks.insert(id, block);
        let (mut rest, mut frames, mut is_whole) =
            (&bytes[known.max(BLOCK_HEADER)..], vec![], true);
        while !rest.is_empty() {
            let Some(frame) = take_frame(&mut rest) else { return (frames, false) };
            is_whole &= frame.is_some();
            frames.extend(frame.filter(|_| BlockKind::Index.has(id)));
        }
        (frames, is_whole)
    }

    /// The host has no such block. Its frames read as lost.
    pub fn mark_lost(&mut self, id: BlockId) {
        self.blocks.entry(id).or_insert_with(|| Block::new(Vec::new(), 0));
    }

    /// Another player may have added to a block since it was loaded.
    pub(crate) fn drop_if_stale(&mut self, Pointer { block, offset }: Pointer) {
        let is_short =
            |it: &Block| !BlockKind::Index.has(block) && it.bytes.len() <= offset as usize;
        if self.blocks.get(&block).is_some_and(is_short) && self.is_spare(block) {
            self.blocks.remove(&block);
        }
    }

    /// Blocks for the host to keep, up to about `most` bytes. From then on the host answers for them,
    /// even if it cannot write them yet.
    pub(crate) fn take_unsaved(&mut self, most: usize) -> Vec<(BlockId, Vec<u8>)> {
        let (mut taken, mut size) = (Vec::new(), 0);
        for kind in [BlockKind::Snapshots, BlockKind::Turns, BlockKind::Index] {
            self.unsaved.retain(|&id| {
                let block = self.blocks.get_mut(&id).filter(|_| kind.has(id) && size < most);
                let Some(block) = block else { return true };
                (block.saved, size) = (block.bytes.len(), size + block.bytes.len());
                taken.push((id, block.bytes.clone()));
                false
            });
        }
        taken
    }

    /// The blocks that the host has not taken.
    pub fn unsaved(&self) -> impl Iterator<Item = (BlockId, &[u8])> {
        self.unsaved.iter().map(|id| (*id, &self.blocks[id].bytes[..]))
    }

    /// All that are in memory.
    pub fn loaded(&self) -> impl Iterator<Item = (BlockId, &[u8])> {
        self.blocks.iter().map(|(id, it)| (*id, &it.bytes[..])).filter(|it| !it.1.is_empty())
    }

    /// A block that is in memory is to be kept again.
    pub(crate) fn mark_unsaved(&mut self, bytes: &[u8]) {
        let Some(id) = id_of(bytes) else { return };
        let Some(block) = self.blocks.get_mut(&id) else { return };
        if block.saved == block.bytes.len() {
            self.unsaved.push(id);
        }
        block.saved = 0;
    }

    pub(crate) fn mark_all_unsaved(&mut self) {
        self.blocks.retain(|_, block| !block.bytes.is_empty());
        self.blocks.values_mut().for_each(|block| block.saved = 0);
        self.unsaved = self.blocks.keys().copied().collect();
    }

    /// Drops the blocks that have gone unused longest, down to the size of the cache. The host must
    /// not call this between a [`Failure::NotLoaded`] and its next try.
    pub fn trim(&mut self) {
        let is_cached =
            |id, block: &Block| !BlockKind::Index.has(id) && block.saved == block.bytes.len();
        let cached = || self.blocks.iter().filter(|&(&id, block)| is_cached(id, block));
        let mut size: usize = cached().map(|(_, block)| block.bytes.len()).sum();
        if size <= CACHE_SIZE {
            return;
        }
        let mut by_age: Vec<_> = cached().map(|(&id, block)| (block.last_used.get(), id)).collect();
        by_age.sort_unstable();
        for (_, id) in by_age {
            if size > CACHE_SIZE * 3 / 4 && self.is_spare(id) {
                self.open.iter_mut().for_each(|open| _ = open.take_if(|it| *it == id));
                size -= self.blocks.remove(&id).map_or(0, |block| block.bytes.len());
            }
        }
    }

    /// Whether the host has all of it, and nothing more will be added.
    fn is_spare(&self, id: BlockId) -> bool {
        let Block { bytes, saved, .. } = &self.blocks[&id];
        *saved == bytes.len() && (bytes.len() >= BLOCK_SIZE || !self.open.contains(&Some(id)))
    }

    /// The bytes of all the blocks that are in memory.
    pub fn size_in_memory(&self) -> usize {
        self.blocks.values().map(|block| block.bytes.capacity()).sum()
    }
}

impl Block {
    fn new(bytes: Vec<u8>, saved: usize) -> Self {
        Self { bytes, saved, last_used: Cell::default() }
    }
}

fn id_of(block: &[u8]) -> Option<BlockId> {
    let (version, id): (u8, BlockId) = schema::decode(block.get(..BLOCK_HEADER)?)?;
    (version == schema::VERSION).then_some(id)
}

/// How many of a block's bytes can be read. Of two copies of a block, the one with more has all
/// that the other has, unless both are damaged.
pub fn intact_length(block: &[u8]) -> usize {
    let Some(mut rest) = id_of(block).map(|_| &block[BLOCK_HEADER..]) else { return 0 };
    let frames = std::iter::from_fn(|| take_frame(&mut rest)).flatten();
    BLOCK_HEADER + frames.map(|it| FRAME_HEADER + it.len()).sum::<usize>()
}

/// Gives `contents` a length and a checksum.
pub(crate) fn frame(contents: &[u8]) -> Vec<u8> {
    [&schema::encode(&(contents.len() as u32, xxh64(contents, 0))), contents].concat()
}

/// Takes a frame off the front of `bytes`, unless it has been cut off. Its contents are `None` if
/// they are damaged.
pub(crate) fn take_frame<'a>(bytes: &mut &'a [u8]) -> Option<Option<&'a [u8]>> {
    let (length, checksum): (u32, u64) = schema::decode(bytes.split_off(..FRAME_HEADER)?)?;
    let contents = bytes.split_off(..length as usize)?;
    Some((xxh64(contents, 0) == checksum).then_some(contents))
}

#[test]
fn a_damaged_frame_does_not_count_in_a_block() {
    let mut log = Log::new(1);
    for contents in ["first", "second"] {
        log.append(BlockKind::Turns, contents.as_bytes());
    }
    let mut block = log.loaded().next().unwrap().1.to_vec();
    let whole = block.len();
    assert_eq!(intact_length(&block), whole);
    assert_eq!(intact_length(&block[..whole - 1]), whole - FRAME_HEADER - "second".len());
    block[BLOCK_HEADER + FRAME_HEADER] ^= 1;
    assert_eq!(intact_length(&block), whole - FRAME_HEADER - "first".len());
    assert_eq!(intact_length(b"nonsense, not a block"), 0);
}
