//! As much of `crc32fast` as Triptych and the `png` crate use. The real one carries a table of
//! 16 KB that cannot be compressed; this works it out when it is first needed.

use std::hint::black_box;
use std::sync::LazyLock;

use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};

// `black_box` keeps the compiler from working it out after all.
static CRC: LazyLock<Box<Crc<u32, Table<16>>>> =
    LazyLock::new(|| Box::new(Crc::<u32, Table<16>>::new(black_box(&CRC_32_ISO_HDLC))));

pub fn hash(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

#[derive(Clone)]
pub struct Hasher {
    digest: Digest<'static, u32, Table<16>>,
    length: u64,
}

impl Hasher {
    pub fn new() -> Self {
        Self { digest: CRC.digest(), length: 0 }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.digest.update(bytes);
        self.length += bytes.len() as u64;
    }

    pub fn finalize(self) -> u32 {
        self.digest.finalize()
    }

    pub fn reset(&mut self) {
        *self = Self::new();
    }

    /// As if the other's bytes came next. `png` depends on `flate2`, which needs this to compile.
    pub fn combine(&mut self, other: &Self) {
        // A CRC is linear: what follows counts apart from what is before, given its length.
        let mut zeros = Self::new();
        for _ in 0..other.length {
            self.update(&[0]);
            zeros.update(&[0]);
        }
        let sum = self.clone().finalize() ^ zeros.finalize() ^ other.clone().finalize();
        self.digest = CRC.digest_with_initial(!sum.reverse_bits());
    }
}

impl Default for Hasher {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Hasher {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Hasher")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The check value in the catalogue of CRC algorithms.
    const OF_THE_DIGITS: u32 = 0xcbf4_3926;

    #[test]
    fn whole_in_parts_and_combined() {
        assert_eq!(hash(b"123456789"), OF_THE_DIGITS);
        let (mut first, mut second) = (Hasher::new(), Hasher::new());
        first.update(b"forgotten");
        first.reset();
        first.update(b"123");
        second.update(b"4567");
        first.combine(&second);
        first.update(b"89");
        assert_eq!(first.finalize(), OF_THE_DIGITS);
    }
}
