//! A story's pictures and sounds, and what its Blorb says of them (Blorb 2.0).
//!
//! Updates carry only a resource's name, and the host asks for the file. A name says all that the
//! file depends on, so the host can keep what it has decoded.

mod pictures;

use std::ops::Range;

pub use pictures::{Palette, Picture};

use formats::blorb;
use formats::iff::{self, Chunk, Id};
use protocol::{Channel, Media};

#[derive(Default)]
pub struct Resources {
    /// The Blorb, kept whole since many entries may share a chunk.
    file: Vec<u8>,
    /// Both are sorted by number.
    pictures: Vec<Entry>,
    sounds: Vec<Entry>,
    pub release: u16,
    /// The size of the screen that the pictures were made for.
    pub standard_size: Option<[u32; 2]>,
}

struct Entry {
    number: u16,
    format: Id,
    extent: Range<usize>,
    description: Option<String>,
    /// A picture's standard, least and greatest scale, as fractions.
    ratios: Option<[u32; 6]>,
    is_adaptive: bool,
    /// In version 3, a sound repeats until it is stopped.
    is_looped: bool,
}

pub struct Sound {
    pub name: String,
    pub channel: Channel,
    pub is_looped: bool,
}

impl Resources {
    pub fn new(
        file: &[u8],
        chunks: &[Chunk],
        pictures: Vec<(u16, Chunk)>,
        sounds: Vec<(u16, Chunk)>,
    ) -> Self {
        if pictures.is_empty() && sounds.is_empty() {
            return Self::default();
        }
        let data = |id| iff::find(chunks, id).unwrap_or_default();
        let words = |id| -> Vec<u32> {
            data(id).as_chunks().0.iter().map(|&word| u32::from_be_bytes(word)).collect()
        };
        let (mut pictures, mut sounds) = (entries(pictures), entries(sounds));
        let resolution = words(b"Reso");
        for &[number, ref ratios @ ..] in resolution.get(6..).unwrap_or_default().as_chunks::<7>().0
        {
            annotate(&mut pictures, number, |it| it.ratios = Some(*ratios));
        }
        for number in words(b"APal") {
            annotate(&mut pictures, number, |it| it.is_adaptive = true);
        }
        for &[number, repeats] in words(b"Loop").as_chunks().0 {
            annotate(&mut sounds, number, |it| it.is_looped = repeats == 0);
        }
        for (number, text) in blorb::descriptions(chunks) {
            annotate(&mut pictures, number, |it| it.description = Some(text));
        }
        Self {
            file: file.to_vec(),
            pictures,
            sounds,
            release: data(b"RelN").first_chunk().map_or(0, |&word| u16::from_be_bytes(word)),
            standard_size: resolution.first_chunk().copied().filter(|size| !size.contains(&0)),
        }
    }

    pub fn picture_count(&self) -> usize {
        self.pictures.len()
    }

    pub fn has_sounds(&self) -> bool {
        !self.sounds.is_empty()
    }

    pub fn sound(&self, number: u16) -> Option<Sound> {
        let &Entry { format, is_looped, .. } = find(&self.sounds, number)?;
        let channel = if format == *b"FORM" { Channel::Effect } else { Channel::Music };
        Some(Sound { name: format!("sound/{number}"), channel, is_looped })
    }

    /// The file that a sound's or picture's name stands for.
    pub fn named(&self, name: &str) -> Option<Media> {
        let Some(number) = name.strip_prefix("sound/") else { return self.picture_file(name) };
        let entry = find(&self.sounds, number.parse().ok()?)?;
        Some(blorb::media(&entry.format, self.bytes(entry)))
    }

    fn bytes(&self, entry: &Entry) -> &[u8] {
        &self.file[entry.extent.clone()]
    }
}

/// If two resources have one number, the first in the index counts.
fn entries(mut chunks: Vec<(u16, Chunk)>) -> Vec<Entry> {
    let entry = |&(number, chunk): &(u16, Chunk)| Entry {
        number,
        format: chunk.id,
        extent: chunk.extent(),
        description: None,
        ratios: None,
        is_adaptive: false,
        is_looped: false,
    };
    chunks.sort_by_key(|it| it.0);
    let mut entries: Vec<_> = chunks.iter().map(entry).collect();
    entries.dedup_by_key(|it| it.number);
    entries
}

fn position(entries: &[Entry], number: u32) -> Option<usize> {
    entries.binary_search_by_key(&number, |entry| entry.number.into()).ok()
}

fn find(entries: &[Entry], number: u16) -> Option<&Entry> {
    position(entries, number.into()).map(|index| &entries[index])
}

fn annotate(entries: &mut [Entry], number: u32, note: impl FnOnce(&mut Entry)) {
    if let Some(index) = position(entries, number) {
        note(&mut entries[index]);
    }
}
