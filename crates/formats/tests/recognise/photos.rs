//! What is taken out of an image before it leaves. The layouts are those of ITU T.81, the PNG
//! specification, RFC 9649 and Exif 2.32.

use formats::text::checksum;

use crate::files::{PNG, file};

/// Little-endian, with a place before the orientation, which is 6.
const EXIF: &[u8] =
    b"II*\0\x08\0\0\0\x02\0\x0e\x01\x02\0\x04\0\0\0Lyon\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

fn assert_cleaned(noted: &[u8], expected: &[u8]) {
    let cleaned = |bytes: &[u8]| formats::photo::cleaned(file("a", bytes)).bytes;
    assert_eq!([cleaned(noted), cleaned(expected)], [expected, expected]);
    for length in 12..noted.len() {
        assert!(!cleaned(&noted[..length]).windows(4).any(|it| it == b"Lyon"), "cut at {length}");
    }
}

#[test]
fn a_jpeg_keeps_its_scans_its_colours_and_which_way_is_up() {
    let segment = |marker, parts: &[&[u8]]| {
        [&[0xff, marker, 0, parts.concat().len() as u8 + 2], &*parts.concat()].concat()
    };
    let exif = |data| segment(0xe1, &[b"Exif\0\0", data]);
    let (start, end) = (vec![0xff, 0xd8], vec![0xff, 0xd9]);
    let profile = segment(0xe2, &[b"ICC_PROFILE\0\xff\xd9"]);
    let scan = [segment(0xda, &[b"\x01"]), b"\x12\xff\0\x34\xff\xd3\x56".into()].concat();
    let notes = [0xe1, 0xe2, 0xed, 0xfe].map(|it| segment(it, &[b"Lyon"])).concat();
    let preview = [&*start, &exif(EXIF), &end].concat();
    assert_cleaned(
        &[&*start, &exif(EXIF), &notes, &profile, &scan, &notes, &scan, &end, &preview].concat(),
        &[&*start, &exif(TURNED), &profile, &scan, &scan, &end].concat(),
    );
}

#[test]
fn a_png_loses_its_texts() {
    let chunk = |kind: &[u8], data: &[u8]| {
        let (length, sum) = (data.len() as u32, checksum(&[kind, data]));
        [&length.to_be_bytes(), kind, data, &sum.to_be_bytes()].concat()
    };
    let (header, rest) = PNG.split_at(33);
    let notes = [b"iTXt", b"tEXt", b"zTXt", b"caBX"].map(|it| chunk(it, b"Lyon")).concat();
    assert_cleaned(
        &[header, &notes, &chunk(b"eXIf", EXIF), rest, b"Lyon"].concat(),
        &[header, &chunk(b"eXIf", TURNED), rest].concat(),
    );
}

#[test]
fn a_webp_says_what_it_has_left() {
    let chunk = |kind: &[u8], data: &[u8]| {
        [kind, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
    };
    let webp = |flags: u8, more: &[u8]| {
        let header = chunk(b"VP8X", &[flags, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        chunk(b"RIFF", &[b"WEBP", &*header, &chunk(b"VP8L", b"odd"), more].concat())
    };
    let xmp = chunk(b"XMP ", b"Lyon!");
    let both = [&*chunk(b"EXIF", EXIF), &xmp].concat();
    assert_cleaned(&webp(0x1c, &both), &webp(0x18, &chunk(b"EXIF", TURNED)));
    assert_cleaned(&webp(0x14, &xmp), &webp(0x10, b""));
}
