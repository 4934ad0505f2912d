//! Takes out of an image what a camera or an editor has noted in it, such as where and when it was
//! made. The pixels are not decoded, so nothing of the picture is lost.
//!
//! Only what is known to bear on the picture is kept. Libraries that delete the EXIF leave the rest,
//! and phones also note the place in XMP, and in the preview or the film that follows the image.

use protocol::File;

use crate::picture::media_type;

const EXIF: &[u8] = b"Exif\0\0";
const ORIENTATION: usize = 0x112;

/// Any file but a JPEG, a PNG or a WebP is left as it is.
pub fn cleaned(file: File) -> File {
    let bytes = match media_type(&file.bytes) {
        Some("image/jpeg") => jpeg(&file.bytes),
        Some("image/png") => png(&file.bytes),
        Some(_) => webp(&file.bytes),
        None => return file,
    };
    File { bytes, ..file }
}

/// ITU T.81, annex B.
fn jpeg(file: &[u8]) -> Vec<u8> {
    let (mut clean, mut rest) = (file[..2].to_vec(), &file[2..]);
    // In a scan, `ff` is followed by 0 or a restart marker. Before a marker it may be repeated.
    let is_marker = |it: &[u8]| it[0] == 0xff && !matches!(it[1], 0 | 1 | 0xd0..=0xd7 | 0xff);
    while let Some(at) = rest.windows(2).position(is_marker) {
        clean.extend(&rest[..at]);
        let (marker, length) = (rest[at + 1], number(&rest[at + 2..], 2, true));
        if marker == 0xd9 {
            return [&clean, &rest[at..at + 2]].concat();
        }
        let segment;
        (segment, rest) = cut(&rest[at..], 2 + length);
        let contents = segment.get(4..).unwrap_or_default();
        let is_named = |name: &[u8]| contents.starts_with(name);
        if let Some(exif) = contents.strip_prefix(EXIF).and_then(orientation_alone) {
            let length = (2 + EXIF.len() + exif.len()) as u8;
            clean.extend([&[0xff, 0xe1, 0, length], EXIF, &exif].concat());
        } else if !matches!(marker, 0xe0..=0xef | 0xfe)
            || is_named(b"JFIF\0")
            || is_named(b"ICC_PROFILE\0")
            || marker == 0xee && is_named(b"Adobe")
        {
            clean.extend(segment);
        }
    }
    [&clean, rest].concat()
}

fn png(file: &[u8]) -> Vec<u8> {
    const KEPT: &[u8] = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT bKGD pHYs acTL fcTL fdAT";
    let (signature, mut rest) = cut(file, 8);
    let mut clean = signature.to_vec();
    while let Some(kind) = rest.get(4..8) {
        let chunk;
        (chunk, rest) = cut(rest, number(rest, 4, true).saturating_add(12));
        if KEPT.chunks(5).any(|it| it.starts_with(kind)) {
            clean.extend(chunk);
        } else if let Some(exif) = orientation_alone(&chunk[8..]).filter(|_| kind == b"eXIf") {
            let checksum = crate::text::checksum(&[kind, &exif]).to_be_bytes();
            clean.extend([&(exif.len() as u32).to_be_bytes(), kind, &exif, &checksum].concat());
        }
        if kind == b"IEND" {
            break;
        }
    }
    clean
}

/// RFC 9649, section 2.
fn webp(file: &[u8]) -> Vec<u8> {
    const KEPT: &[u8] = b"VP8X VP8  VP8L ALPH ICCP ANIM ANMF";
    const FLAGS: usize = 20;
    const HAS_XMP: u8 = 4;
    const HAS_EXIF: u8 = 8;
    let (header, mut rest) = cut(file, 12);
    let (mut clean, mut gone) = (header.to_vec(), HAS_XMP | HAS_EXIF);
    while rest.len() >= 8 {
        let (chunk, length);
        length = number(&rest[4..], 4, false);
        (chunk, rest) = cut(rest, length.saturating_add(8 + length % 2));
        let (kind, contents) = (&chunk[..4], &chunk[8..]);
        let exif = || orientation_alone(contents.strip_prefix(EXIF).unwrap_or(contents));
        if KEPT.chunks(5).any(|it| it.starts_with(kind)) {
            clean.extend(chunk);
        } else if let Some(exif) = exif().filter(|_| kind == b"EXIF") {
            clean.extend([kind, &(exif.len() as u32).to_le_bytes(), &exif].concat());
            gone = HAS_XMP;
        }
    }
    if clean.len() > FLAGS && clean[12..16] == *b"VP8X" {
        clean[FLAGS] &= !gone;
    }
    let length = (clean.len() - 8) as u32;
    clean[4..8].copy_from_slice(&length.to_le_bytes());
    clean
}

/// EXIF data that says only which way up the picture is, if this data says to turn it.
fn orientation_alone(exif: &[u8]) -> Option<Vec<u8>> {
    let is_big = exif.starts_with(b"MM");
    let directory = exif.get(number(exif.get(4..)?, 4, is_big)..)?;
    let mut entries = directory.get(2..)?.chunks_exact(12).take(number(directory, 2, is_big));
    let entry = entries.find(|it| number(it, 2, is_big) == ORIENTATION)?;
    let turn = Some(number(&entry[8..], 2, is_big)).filter(|it| (2..=8).contains(it))? as u8;
    // A TIFF header, and one directory of one entry: the tag, and a single short.
    let entry = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, turn, 0, 0];
    Some([&b"MM\0*\0\0\0\x08\0\x01"[..], &entry, &[0; 4]].concat())
}

/// The number in the first `size` bytes, or 0 if there are fewer.
fn number(bytes: &[u8], size: usize, is_big_endian: bool) -> usize {
    let own = bytes.get(..size).unwrap_or_default().iter();
    let append = |number, &byte| number << 8 | usize::from(byte);
    if is_big_endian { own.fold(0, append) } else { own.rev().fold(0, append) }
}

/// As `split_at`, for a file that may be cut off.
fn cut(bytes: &[u8], length: usize) -> (&[u8], &[u8]) {
    bytes.split_at(length.min(bytes.len()))
}
