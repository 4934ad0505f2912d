//! What keeps a damaged or runaway adventure from taking all the time or memory there is.

/// Each DAT file, the label file, or a source. Three times what a floppy disk held.
pub const FILE_BYTES: usize = 4 << 20;

/// An operand is one byte.
pub const NUMBERS: usize = 256;

/// The most instructions for one event. A line that is only passed over counts as one.
pub const INSTRUCTIONS: u32 = 1_000_000;

/// Choices, links and parts inside one another; also passes that `A0` starts inside one another.
pub const DEPTH: usize = 64;

/// The bytes of text and pieces of markup that one screen expands to.
pub const SCREEN_SIZE: usize = 100_000;

/// The most warnings for one event, since a loop may repeat a mistake.
pub const WARNINGS: usize = 20;
