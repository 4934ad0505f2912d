//! How much a story may have at once. Past a limit, Glk says that it cannot make another.

/// The most windows, not counting the pair windows that hold them.
pub const WINDOWS: usize = 128;
pub const STREAMS: usize = 4096;
pub const FILEREFS: usize = 4096;
pub const CHANNELS: usize = 64;
/// Events that wait to be selected. Past this, lines that the story types for the player are lost.
pub const EVENTS: usize = 256;
/// The total size of the files that are in use. What is written past this is lost, with a warning.
pub const FILE_BYTES: usize = 64 << 20;
/// In one graphics window. Past this, the oldest are dropped.
pub const MARKS: usize = 1 << 16;
/// The screen's columns, and its rows.
pub const SCREEN: u32 = 500;
/// The characters that one call prints, reads or converts. A line of input is cut to this too.
pub const TEXT: u32 = 1 << 22;
