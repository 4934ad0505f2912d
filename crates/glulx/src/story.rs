//! A story file, and what stays the same however it is played.

use std::cell::OnceCell;

use formats::glulx::{Header, IDENTIFIER_SIZE};
use protocol::{Error, ErrorCode, Part};

use crate::inform::{Dictionary, Objects};
use crate::limits;
use crate::memory::Memory;

pub struct Story {
    pub header: Header,
    pub identifier: Vec<u8>,
    /// Writable memory as it starts.
    pub pages: Vec<Part>,
    /// The dictionary, the objects and the functions are looked for when they are first wanted.
    pub dictionary: OnceCell<Option<Dictionary>>,
    pub objects: OnceCell<Objects>,
    pub functions: OnceCell<Vec<u32>>,
}

impl Story {
    /// `file` has passed [`formats::glulx::check`].
    #[inline(never)]
    pub fn new(file: &[u8], header: Header) -> Result<(Self, Memory), Error> {
        for (what, size, limit) in [
            ("memory", header.memory_end, limits::MEMORY),
            ("stack", header.stack_size, limits::STACK),
        ] {
            if size > limit {
                let (size, limit) = (size.div_ceil(1 << 20), limit >> 20);
                let message = format!(
                    "The story asks for {size} MiB of {what}, and the limit is {limit} MiB."
                );
                return Err(Error::new(ErrorCode::TooLarge, message));
            }
        }
        let mut memory = Memory::new(file, &header);
        let story = Self {
            identifier: file[..IDENTIFIER_SIZE].to_vec(),
            pages: memory.pages().to_vec(),
            header,
            dictionary: OnceCell::new(),
            objects: OnceCell::new(),
            functions: OnceCell::new(),
        };
        Ok((story, memory))
    }

    /// Whether the file has the checksum that it states.
    pub fn is_intact(&self, memory: &Memory) -> bool {
        let fixed = memory.start(self.header.ram_start);
        let words = std::iter::once(&fixed).chain(&self.pages).flat_map(|it| it.as_chunks().0);
        let sum = words.fold(0_u32, |sum, &it| sum.wrapping_add(u32::from_be_bytes(it)));
        sum.wrapping_sub(self.header.checksum) == self.header.checksum
    }

    pub fn stack_size(&self) -> u32 {
        self.header.stack_size
    }

    /// The story's release and serial number, which Inform puts after the header.
    pub fn release(&self) -> Option<(u16, String)> {
        let inform = self.identifier[36..].strip_prefix(b"Info")?;
        let printable =
            |&byte: &u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '-' };
        Some((
            u16::from_be_bytes([inform[12], inform[13]]),
            inform[14..20].iter().map(printable).collect(),
        ))
    }

    pub fn id(&self) -> String {
        let (number, serial) = self.release().unwrap_or_default();
        format!("glulx-{number}-{serial}-{:08x}", self.header.checksum)
    }
}
