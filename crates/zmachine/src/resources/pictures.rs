//! Pictures: their sizes on the screen, their palettes, and their files.

use std::fmt::Write;
use std::io::Cursor;

use super::{Entry, Resources, find};

use crate::snapshot::Stored;
use protocol::{Color, Media};

const LONGEST_SIDE: u32 = 8192;
/// A larger picture is not worth decoding for the colour of one pixel.
const MAX_SAMPLED_PIXELS: u32 = 1 << 22;
/// The first two colours of a palette never adapt.
const FIRST_ADAPTIVE: usize = 2;
const PALETTE_BYTES: usize = 3 * 16;

/// The colours of the last pictures drawn, which adaptive pictures take on.
#[derive(Clone, Default)]
pub struct Palette(Vec<u8>);

pub struct Picture<'a> {
    entry: &'a Entry,
    bytes: &'a [u8],
    /// On the screen.
    pub width: i32,
    pub height: i32,
}

impl Picture<'_> {
    pub fn description(&self) -> Option<&str> {
        self.entry.description.as_deref()
    }

    pub fn file_size(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// The picture's name when drawn now, and whether it hides all that is under it. A placeholder
    /// has nothing to draw.
    pub fn draw(&self, Palette(palette): &mut Palette) -> Option<(String, bool)> {
        let mut name = format!("picture/{}", self.entry.number);
        if self.entry.format == *b"JPEG" {
            return Some((name, true));
        }
        let mut decoder = png::Decoder::new(Cursor::new(self.bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let reader = decoder.read_info().ok()?;
        let info = reader.info();
        if self.entry.is_adaptive {
            name.push('/');
            palette.iter().try_for_each(|byte| write!(name, "{byte:02x}")).ok();
        } else if let Some(own) = &info.palette {
            palette.splice(..own.len().min(palette.len()), own.iter().copied());
            palette.truncate(PALETTE_BYTES);
        }
        Some((name, info.trns.is_none() && info.color_type.samples() % 2 == 1))
    }
}

impl Resources {
    /// `None` if there is no such picture, or it cannot be shown.
    pub fn picture(&self, number: u16, screen: [i32; 2]) -> Option<Picture<'_>> {
        let entry = find(&self.pictures, number)?;
        let bytes = self.bytes(entry);
        let size = match &entry.format {
            b"Rect" => bytes.as_chunks().0.first_chunk()?.map(u32::from_be_bytes),
            _ => imagesize::blob_size(bytes).map(|it| [it.width as u32, it.height as u32]).ok()?,
        };
        if size.iter().any(|&side| side > LONGEST_SIDE) {
            return None;
        }
        let scale = self.scale(entry, screen).unwrap_or(1.0);
        let [width, height] = size.map(|side| (f64::from(side) * scale).round() as i16 as i32);
        Some(Picture { entry, bytes, width, height })
    }

    fn scale(&self, entry: &Entry, [width, height]: [i32; 2]) -> Option<f64> {
        let [standard_width, standard_height] = self.standard_size?.map(f64::from);
        let elbow_room =
            (f64::from(width) / standard_width).min(f64::from(height) / standard_height);
        let ratios = entry.ratios?.map(f64::from);
        // 0/0 means no limit, and `max` and `min` pass over what is not a number.
        let [standard, least, greatest] = [0, 2, 4].map(|at| ratios[at] / ratios[at + 1]);
        Some((elbow_room * standard).max(least).min(greatest))
    }

    pub(super) fn picture_file(&self, name: &str) -> Option<Media> {
        let mut parts = name.strip_prefix("picture/")?.split('/');
        let entry = find(&self.pictures, parts.next()?.parse().ok()?)?;
        let mut bytes = self.bytes(entry).to_vec();
        if let Some(palette) = parts.next() {
            recolour(&mut bytes, palette);
        }
        let media_type = if entry.format == *b"JPEG" { "image/jpeg" } else { "image/png" };
        Some(Media { media_type, bytes })
    }

    /// The colour at a fraction of the way across and down a PNG, unless it is clear there.
    /// Also gives how many pixels that took.
    pub fn sample(&self, name: &str, place: [f64; 2]) -> (Option<Color>, u32) {
        let admit = |width: u32, height: u32| match width.saturating_mul(height) {
            1..=MAX_SAMPLED_PIXELS => Ok([width, height]),
            _ => Err(String::new()),
        };
        let decoded =
            self.picture_file(name).and_then(|it| formats::png::decode(&it.bytes, admit).ok());
        let Some((size, pixels)) = decoded else { return (None, 0) };
        let [x, y] = [0, 1].map(|axis| (place[axis] * f64::from(size[axis])) as usize);
        let colour = match pixels.as_chunks().0.get(y * size[0] as usize + x) {
            Some(&[red, green, blue, 128..=255]) => Some(Color([red, green, blue])),
            _ => None,
        };
        (colour, size[0] * size[1])
    }
}

/// Overwrites a PNG's palette with as much of `hex` as fits.
fn recolour(png: &mut [u8], hex: &str) -> Option<()> {
    let mut rest = png.get_mut(8..)?;
    loop {
        let length = u32::from_be_bytes(*rest.split_off_mut(..4)?.first_chunk()?) as usize;
        let chunk = rest.split_off_mut(..length.checked_add(4)?)?;
        let checksum = rest.split_off_mut(..4)?;
        if chunk.starts_with(b"PLTE") {
            let channels = chunk[4..].iter_mut().zip((0..hex.len()).step_by(2));
            for (channel, at) in channels.skip(3 * FIRST_ADAPTIVE) {
                *channel = u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()?;
            }
            checksum.copy_from_slice(&formats::text::checksum(&[chunk]).to_be_bytes());
            return Some(());
        }
    }
}

impl Stored for Palette {
    type Schema = Vec<u8>;

    fn to_stored(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn from_stored(stored: Vec<u8>) -> Option<Self> {
        (stored.len() <= PALETTE_BYTES).then_some(Self(stored))
    }
}
