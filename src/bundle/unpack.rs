//! Replaces each zip by its contents, and leaves out what operating systems add to folders.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::limits::Allowance;
use super::{file_name, subject};
use crate::protocol::{Error, ErrorCode, File};

/// Names come out composed, so that they can be compared.
pub fn flatten(files: Vec<File>, compose: fn(&str) -> String) -> Result<Vec<File>, Error> {
    let mut allowance = Allowance::default();
    let mut flat = Vec::new();
    for file in files.into_iter().filter(|file| !is_clutter(&file.name)) {
        if is_zip(&file.bytes) {
            flat.append(&mut unzip(&file, &mut allowance)?);
        } else {
            allowance.admit(file.bytes.len() as u64)?;
            flat.push(file);
        }
    }
    for file in &mut flat {
        file.name = compose(&file.name);
    }
    Ok(flat)
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn is_clutter(path: &str) -> bool {
    let name = file_name(path);
    path.split(['/', '\\']).any(|part| part == "__MACOSX")
        || name.starts_with("._")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|x| name.eq_ignore_ascii_case(x))
}

fn unzip(zip: &File, allowance: &mut Allowance) -> Result<Vec<File>, Error> {
    let refuse = |code, message| Error::new(code, message).about(&subject(&zip.name));
    let damaged = || refuse(ErrorCode::Damaged, "is a zip that is damaged or cut off.");
    let archive = ZipArchive::from_slice(&zip.bytes).map_err(|_| damaged())?;
    let mut entries = archive.entries();
    let mut files = Vec::new();
    while let Some(header) = entries.next_entry().map_err(|_| damaged())? {
        let name = String::from_utf8_lossy(header.file_path().as_ref()).into_owned();
        if header.is_dir() || is_clutter(&name) {
            continue;
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(|_| damaged())?;
        // Entries can share their data, so the packed size counts where it is the larger.
        let size = header.uncompressed_size_hint();
        allowance.admit(size.max(header.compressed_size_hint()))?;
        let contents: Box<dyn Read> = match header.compression_method() {
            _ if header.flags().is_encrypted() => {
                let message = "is a zip with a password. Unpack it first.";
                return Err(refuse(ErrorCode::Unsupported, message));
            }
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => {
                let message = "is a zip with an unusual kind of compression. Unpack it first.";
                return Err(refuse(ErrorCode::Unsupported, message));
            }
        };
        // A byte more than was stated is enough to show up an entry that lies.
        let mut contents = entry.verifying_reader(contents.take(size + 1));
        let mut bytes = Vec::new();
        contents.read_to_end(&mut bytes).map_err(|_| damaged())?;
        files.push(File { name, bytes });
    }
    Ok(files)
}
