//! Blorb 2.0: a story together with its pictures, sounds and description.

use crate::iff::{self, Chunk, Id};
use crate::{aiff, foreign, glulx, ifiction, zcode};
use protocol::{Error, ErrorCode, Info, Media};

pub struct Blorb<'a> {
    pub file: &'a [u8],
    pub chunks: Vec<Chunk<'a>>,
    resources: Vec<Resource<'a>>,
}

struct Resource<'a> {
    usage: Id,
    number: u32,
    chunk: Chunk<'a>,
}

impl<'a> Blorb<'a> {
    pub fn recognise(file: &[u8]) -> bool {
        iff::form_type(file) == Some(*b"IFRS")
    }

    pub fn parse(file: &'a [u8]) -> Result<Self, Error> {
        let chunks = iff::chunks(file).map_err(|_| {
            Error::new(ErrorCode::Truncated, "is a Blorb that has been cut off before its end.")
        })?;
        let resources = read_index(&chunks).ok_or_else(|| {
            Error::new(ErrorCode::Damaged, "is a Blorb whose index of resources is damaged.")
        })?;
        Ok(Self { file, chunks, resources })
    }

    /// `None` when the Blorb holds only resources.
    pub fn story(&self) -> Result<Option<&'a [u8]>, Error> {
        match self.resource(b"Exec", 0) {
            None => Ok(None),
            Some(chunk) if chunk.id == *b"ZCOD" => zcode::check(chunk.data).map(Some),
            Some(chunk) if chunk.id == *b"GLUL" => glulx::check(chunk.data).map(Some),
            Some(chunk) => Err(foreign::blorb_executable(&chunk.id)),
        }
    }

    /// Whether it is for this story, if it says (Blorb, "The Game Identifier Chunk").
    pub fn is_for(&self, story: &[u8]) -> Option<bool> {
        let identifier = iff::find(&self.chunks, b"IFhd")?;
        if glulx::recognise(story) {
            return Some(story.starts_with(identifier));
        }
        Some(zcode::Release::parse(identifier)?.names(story))
    }

    pub fn info(&self) -> Info {
        let described = iff::find(&self.chunks, b"IFmd").map(ifiction::read);
        Info { cover: self.cover(), ..described.unwrap_or_default() }
    }

    /// Those of one usage, such as `Pict`, with their numbers.
    pub fn resources(&self, usage: &Id) -> impl Iterator<Item = (u32, Chunk<'a>)> {
        self.resources.iter().filter(move |it| it.usage == *usage).map(|it| (it.number, it.chunk))
    }

    fn cover(&self) -> Option<Media> {
        let number = u32::from_be_bytes(*iff::find(&self.chunks, b"Fspc")?.first_chunk()?);
        let picture = self.resource(b"Pict", number)?;
        Some(media(&picture.id, picture.data)).filter(|it| it.media_type.starts_with("image/"))
    }

    fn resource(&self, usage: &Id, number: u32) -> Option<Chunk<'a>> {
        self.resources(usage).find(|&(it, _)| it == number).map(|(_, chunk)| chunk)
    }
}

/// A resource as a file that browsers can decode, if they know its `format`.
pub fn media(format: &Id, bytes: &[u8]) -> Media {
    let media_type = match format {
        b"PNG " => "image/png",
        b"JPEG" => "image/jpeg",
        b"OGGV" => "audio/ogg",
        b"MP3 " => "audio/mpeg",
        _ => "application/octet-stream",
    };
    match aiff::to_wav(bytes) {
        Some(bytes) => Media { media_type: "audio/wav", bytes },
        None => Media { media_type, bytes: bytes.to_vec() },
    }
}

/// What each picture shows, by its number.
pub fn descriptions(chunks: &[Chunk]) -> impl Iterator<Item = (u32, String)> {
    const LONGEST: usize = 1000;
    let mut data = iff::find(chunks, b"RDes").and_then(|it| it.get(4..)).unwrap_or_default();
    let entries = std::iter::from_fn(move || {
        let &[usage, number, length] = data.split_off(..12)?.as_chunks().0 else { return None };
        let text = String::from_utf8_lossy(data.split_off(..u32::from_be_bytes(length) as usize)?);
        Some((usage, u32::from_be_bytes(number), text.chars().take(LONGEST).collect()))
    });
    entries.filter(|it| it.0 == *b"Pict").map(|(_, number, text)| (number, text))
}

/// Every entry must point at the start of a chunk.
fn read_index<'a>(chunks: &[Chunk<'a>]) -> Option<Vec<Resource<'a>>> {
    let (count, fields) = iff::find(chunks, b"RIdx")?.as_chunks::<4>().0.split_first()?;
    let entries = fields.as_chunks::<3>().0.get(..u32::from_be_bytes(*count) as usize)?;
    let resolve = |&[usage, number, offset]: &[[u8; 4]; 3]| {
        let offset = u32::from_be_bytes(offset) as usize;
        let found = chunks.binary_search_by_key(&offset, |chunk| chunk.offset).ok()?;
        Some(Resource { usage, number: u32::from_be_bytes(number), chunk: chunks[found] })
    };
    entries.iter().map(resolve).collect()
}
