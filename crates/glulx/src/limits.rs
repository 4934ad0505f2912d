//! How much a story may ask for. The largest known have some 12 MiB of memory.

pub const MEMORY: u32 = 128 << 20;
pub const STACK: u32 = 16 << 20;
pub const HEAP_BLOCKS: usize = 1 << 16;
pub const UNDO_LEVELS: usize = 16;
/// What the levels may hold beyond the newest.
pub const UNDO_BYTES: usize = 32 << 20;
/// The bytes of keys that one search may compare.
pub const SEARCH: u32 = 1 << 26;
pub const ACCELERATED: usize = 256;
