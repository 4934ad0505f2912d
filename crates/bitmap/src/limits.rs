//! What keeps any script from taking the page's memory or time. Messages spell these out.

pub const LONGEST_SCRIPT: usize = 4 << 20;
pub const LONGEST_STRING: usize = 1 << 20;
pub const STACK_VALUES: usize = 65_536;
pub const LONGEST_SIDE: u32 = 8192;
/// The most bytes that bitmaps and decoded images may take together.
pub const LIVE_BYTES: u64 = 512 << 20;

// Limits on one run:
pub const INSTRUCTIONS: u32 = 10_000_000;
/// All that FORMAT makes.
pub const TEXT_BYTES: usize = 64 << 20;
/// Pixels blended or copied. Enough to recolour the largest bitmap once, and about a second's work.
pub const PIXEL_WORK: u64 = 500_000_000;
/// What recolouring a pixel counts as.
pub const RECOLOR_WORK: u64 = 3;
