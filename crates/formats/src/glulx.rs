//! Glulx story files, as far as it takes to recognise one (Glulx 3.1.3, "The Header").

use protocol::{Error, ErrorCode};

use crate::text::is_text;

/// What a saved position or a Blorb knows its story by: so many of its first bytes.
pub const IDENTIFIER_SIZE: usize = 128;
/// Every boundary in memory is a multiple of this.
pub const ALIGNMENT: u32 = 256;

pub struct Header {
    pub version: u32,
    pub ram_start: u32,
    /// The length of the file. Memory goes on from there with zeros.
    pub file_end: u32,
    pub memory_end: u32,
    pub stack_size: u32,
    pub start_function: u32,
    pub string_table: u32,
    pub checksum: u32,
}

impl Header {
    pub fn parse(file: &[u8]) -> Option<Self> {
        let words = file.strip_prefix(b"Glul")?.as_chunks().0.first_chunk::<8>()?;
        let [
            version,
            ram_start,
            file_end,
            memory_end,
            stack_size,
            start_function,
            string_table,
            checksum,
        ] = words.map(u32::from_be_bytes);
        Some(Self {
            version,
            ram_start,
            file_end,
            memory_end,
            stack_size,
            start_function,
            string_table,
            checksum,
        })
    }
}

pub fn recognise(file: &[u8]) -> bool {
    file.starts_with(b"Glul") && !is_text(file)
}

/// The story without any padding after it. The error's message has no subject.
pub fn check(file: &[u8]) -> Result<&[u8], Error> {
    use ErrorCode::{Damaged, Truncated, Unsupported};
    let damaged = || Error::new(Damaged, "is a Glulx story whose header is damaged.");
    if !recognise(file) {
        return Err(damaged());
    }
    let message = "is a Glulx story that has been cut off inside its header.";
    let Header { version, ram_start, file_end, memory_end, .. } =
        Header::parse(file).ok_or_else(|| Error::new(Truncated, message))?;
    if !(0x2_0000..=0x3_01ff).contains(&version) {
        let (major, minor) = (version >> 16, version >> 8 & 0xff);
        let message = format!("is for Glulx {major}.{minor}. Triptych plays 2.0 to 3.1.");
        return Err(Error::new(Unsupported, message));
    }
    let boundaries = [ALIGNMENT, ram_start, file_end, memory_end];
    if !boundaries.is_sorted() || boundaries.iter().any(|it| it % ALIGNMENT != 0) {
        return Err(damaged());
    }
    file.get(..file_end as usize).ok_or_else(|| {
        let length = file.len();
        let message = format!(
            "is a Glulx story that has been cut off: it has {length} of its {file_end} bytes."
        );
        Error::new(Truncated, message)
    })
}
