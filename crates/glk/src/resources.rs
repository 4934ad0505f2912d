//! The pictures, sounds and data in a story's Blorb.

use std::ops::Range;

use formats::blorb::{self, Blorb};
use formats::iff::Id;
use protocol::Media;

/// A browser would run out of memory decoding more.
const MAX_PIXELS: u64 = 1 << 26;

#[derive(Default)]
pub struct Resources {
    /// The part of the Blorb that they lie in. Many entries may share a chunk.
    bytes: Vec<u8>,
    /// Sorted by usage and number.
    entries: Vec<Entry>,
}

struct Entry {
    key: (Id, u32),
    format: Id,
    extent: Range<usize>,
    description: Option<String>,
}

pub struct Image {
    /// `None` for a placeholder, which has only a size.
    pub name: Option<String>,
    pub size: [u32; 2],
    pub is_opaque: bool,
}

impl Resources {
    pub fn new(blorb: &Blorb) -> Self {
        let mut entries = Vec::new();
        for usage in [b"Data", b"Pict", b"Snd "] {
            entries.extend(blorb.resources(usage).map(|(number, chunk)| Entry {
                key: (*usage, number),
                format: chunk.id,
                extent: chunk.extent(),
                description: None,
            }));
        }
        entries.sort_by_key(|it| it.key);
        entries.dedup_by_key(|it| it.key);
        let start = entries.iter().map(|it| it.extent.start).min().unwrap_or(0);
        let end = entries.iter().map(|it| it.extent.end).max().unwrap_or(0);
        for Entry { extent, .. } in &mut entries {
            *extent = extent.start - start..extent.end - start;
        }
        let mut resources = Self { bytes: blorb.file[start..end].to_vec(), entries };
        for (number, text) in blorb::descriptions(&blorb.chunks) {
            if let Some(place) = resources.place(b"Pict", number) {
                resources.entries[place].description = Some(text);
            }
        }
        resources
    }

    pub(crate) fn image(&self, number: u32) -> Option<Image> {
        let (format, bytes) = self.get(b"Pict", number)?;
        let size = match format {
            b"Rect" => bytes.as_chunks().0.first_chunk()?.map(u32::from_be_bytes),
            _ => imagesize::blob_size(bytes).map(|it| [it.width as u32, it.height as u32]).ok()?,
        };
        let name = (format != b"Rect").then(|| format!("picture/{number}"));
        let is_decodable = u64::from(size[0]) * u64::from(size[1]) <= MAX_PIXELS;
        is_decodable.then_some(Image { name, size, is_opaque: format == b"JPEG" })
    }

    /// The name of a sound that the player can play.
    pub(crate) fn sound(&self, number: u32) -> Option<String> {
        let (format, _) = self.get(b"Snd ", number)?;
        (!matches!(format, b"SONG" | b"MIDI")).then(|| format!("sound/{number}"))
    }

    /// The contents of a data resource, and whether they are text.
    pub(crate) fn data(&self, number: u32) -> Option<(&[u8], bool)> {
        self.get(b"Data", number).map(|(format, bytes)| (bytes, format == b"TEXT"))
    }

    /// The file that a sound's or picture's name stands for.
    pub(crate) fn named(&self, name: &str) -> Option<Media> {
        let entry = self.entry_named(name)?;
        Some(blorb::media(&entry.format, &self.bytes[entry.extent.clone()]))
    }

    pub(crate) fn description(&self, name: &str) -> Option<&str> {
        self.entry_named(name)?.description.as_deref()
    }

    fn entry_named(&self, name: &str) -> Option<&Entry> {
        let (usage, number) = match name.split_once('/')? {
            ("picture", number) => (b"Pict", number),
            ("sound", number) => (b"Snd ", number),
            _ => return None,
        };
        Some(&self.entries[self.place(usage, number.parse().ok()?)?])
    }

    fn get(&self, usage: &Id, number: u32) -> Option<(&Id, &[u8])> {
        let entry = &self.entries[self.place(usage, number)?];
        Some((&entry.format, &self.bytes[entry.extent.clone()]))
    }

    fn place(&self, usage: &Id, number: u32) -> Option<usize> {
        self.entries.binary_search_by_key(&(*usage, number), |it| it.key).ok()
    }
}
