//! How much may be dropped at once. A zip counts as what it unpacks to.

use protocol::{Error, ErrorCode};

pub const MAX_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 10_000;
/// The size limit for a source, a script or a JSON file. Once read, these take many times their
/// size.
pub const TEXT_BYTES: usize = 4 << 20;

/// A running total, to be charged before a file is copied or unpacked.
#[derive(Clone, Default)]
pub struct Allowance {
    bytes: u64,
    files: usize,
}

impl Allowance {
    pub fn admit(&mut self, size: u64) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(size);
        self.files += 1;
        check(self.files, self.bytes)
    }
}

fn check(files: usize, bytes: u64) -> Result<(), Error> {
    let limit = if bytes > MAX_BYTES {
        "256 MiB"
    } else if files > MAX_FILES {
        "10,000 files"
    } else {
        return Ok(());
    };
    let message = format!("That is more than Triptych opens at once: the limit is {limit}.");
    Err(Error::new(ErrorCode::TooLarge, message))
}
