//! Files to be recognised.

use formats::adventure::FILE_NAMES;
use formats::iff::{self, Id};
use protocol::File;

pub const STORY: &[u8] = include_bytes!("../../../../tests/stories/screen/story.z5");
pub const OTHER_STORY: &[u8] = include_bytes!("../../../../tests/stories/saves/story.z3");
/// A Blorb with no story in it.
pub const PICTURES: &[u8] = include_bytes!("../../../../tests/formats/release-1/canvas.blb");
pub const PNG: &[u8] = include_bytes!("../../../../tests/formats/picture-1/red.png");
pub const SOURCE: &str = "adventure: Door\nroom hall: The hall\n> Bare.\n";
pub const SCRIPT: &str = "# Blank.\nDEFINE_BITMAP a 1 1\nend: RETURN_BITMAP a\n";

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> File {
    File { name: name.into(), bytes: bytes.as_ref().to_vec() }
}

/// DAT files are known by their names alone.
pub fn dat_files(path_of: impl Fn(&str) -> String) -> Vec<File> {
    FILE_NAMES.map(|name| file(&path_of(name), [0, 0])).into()
}

/// A Blorb whose one resource is the executable (Blorb 2.0, §1).
pub fn blorb(format: &Id, code: &[u8], ifiction: &str) -> Vec<u8> {
    let index = [1_u32.to_be_bytes(), *b"Exec", [0; 4], 36_u32.to_be_bytes()];
    let chunks = [(b"RIdx", index.as_flattened()), (format, code), (b"IFmd", ifiction.as_bytes())];
    iff::write(b"IFRS", &chunks)
}

/// Deflated, as PKWARE's APPNOTE §4.3 lays it out.
pub fn zip(files: &[File]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    let long = |number: usize| (number as u32).to_le_bytes();
    for File { name, bytes } in files {
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, 6);
        // Version, flags, method and time; checksum and sizes; the lengths of the name and extras.
        let header = [
            &[20, 0, 0, 0, 8, 0, 0, 0, 0, 0][..],
            &formats::text::checksum(&[bytes]).to_le_bytes(),
            &long(packed.len()),
            &long(bytes.len()),
            &long(name.len()),
        ]
        .concat();
        let name = name.as_bytes();
        directory
            .extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &long(body.len()), name].concat());
        body.extend([b"PK\x03\x04", &header[..], name, &packed].concat());
    }
    let count = (files.len() as u16).to_le_bytes();
    let (size, offset) = (long(directory.len()), long(body.len()));
    [&body[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &offset, &[0; 2]].concat()
}
