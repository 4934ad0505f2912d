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
            // ADRIFT 5 states a length for the form that leaves out all but the story.
            match chunks.iter().find(|it| foreign::system_of_chunk(&it.id).is_some()) {
                Some(story) => foreign::blorb_executable(&story.id),
                None => Error::new(
                    ErrorCode::Damaged,
                    "is a Blorb whose index of resources is damaged.",
                ),
            }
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
        // Safari before 18.4 plays no Ogg.
        let needs_decoder =
            self.resources(b"Snd ").any(|it| [b"MOD ", b"OGGV"].contains(&&it.1.id));
        Info { cover: self.cover(), needs_decoder, ..described.unwrap_or_default() }
    }

    /// The resources of one usage, such as `Pict`, with their numbers.
    pub fn resources(&self, usage: &Id) -> impl Iterator<Item = (u32, Chunk<'a>)> {
        self.resources.iter().filter(move |it| it.usage == *usage).map(|it| (it.number, it.chunk))
    }

    fn cover(&self) -> Option<Media> {
        let number = u32::from_be_bytes(*iff::find(&self.chunks, b"Fspc")?.first_chunk()?);
        let picture = self.resource(b"Pict", number)?;
        let media_type = Some(media_type(&picture.id)).filter(|it| it.starts_with("image/"))?;
        Some(Media { media_type, bytes: picture.data.to_vec() })
    }

    fn resource(&self, usage: &Id, number: u32) -> Option<Chunk<'a>> {
        self.resources(usage).find(|&(it, _)| it == number).map(|(_, chunk)| chunk)
    }
}

/// A resource as a file for the player to decode.
pub fn media(format: &Id, bytes: &[u8]) -> Media {
    if let Some(bytes) = aiff::to_wav(bytes) {
        return Media { media_type: "audio/wav", bytes };
    }
    let mut bytes = bytes.to_vec();
    if format == b"JPEG" {
        hide_exif(&mut bytes);
    }
    Media { media_type: media_type(format), bytes }
}

fn media_type(format: &Id) -> &'static str {
    match format {
        b"PNG " => "image/png",
        b"JPEG" => "image/jpeg",
        b"OGGV" => "audio/ogg",
        b"MP3 " => "audio/mpeg",
        b"MOD " => "audio/x-mod",
        _ => "application/octet-stream",
    }
}

/// A story is told a JPEG's size as it is stored, and lays it out by that. A browser would turn the
/// picture as its EXIF says, and has no way to be told not to.
fn hide_exif(jpeg: &mut [u8]) {
    let is_exif = |it: &[u8]| matches!(it, [0xff, 0xe1, _, _, b'E', b'x', b'i', b'f']);
    if let Some(segment) = jpeg.windows(8).position(is_exif) {
        jpeg[segment + 4] = b'e';
    }
}

/// A Blorb of these pictures and sounds. Each has its usage, number, format and contents, and may
/// have a description.
pub fn write(resources: &[(&Id, u32, &Id, &[u8], &str)]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_be_bytes();
    let described = resources.iter().filter(|it| !it.4.is_empty());
    let (mut index, mut texts) =
        (word(resources.len()).to_vec(), word(described.clone().count()).to_vec());
    let mut offset = iff::FORM_HEADER + iff::CHUNK_HEADER + 4 + 12 * resources.len();
    for &(usage, number, _, contents, _) in resources {
        index.extend([*usage, number.to_be_bytes(), word(offset)].as_flattened());
        offset += iff::CHUNK_HEADER + contents.len().next_multiple_of(2);
    }
    for &(usage, number, .., text) in described {
        texts.extend([*usage, number.to_be_bytes(), word(text.len())].as_flattened());
        texts.extend(text.bytes());
    }
    let mut chunks = vec![(b"RIdx", &index[..])];
    chunks.extend(resources.iter().map(|it| (it.2, it.3)));
    chunks.push((b"RDes", &texts));
    iff::write(b"IFRS", &chunks)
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
