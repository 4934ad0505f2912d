//! Replaces each zip by its contents, and leaves out what operating systems add to folders.

use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use oem_cp::code_table::DECODING_TABLE_CP437;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, ZipArchive};

use crate::limits::Allowance;
use crate::names::{file_name, subject};
use protocol::{Error, ErrorCode, File};

#[derive(Default)]
pub struct Unpacked {
    /// The files' names are in composed Unicode, so that they can be compared.
    pub files: Vec<File>,
    /// The zips that could not be read, each with the reason.
    pub refusals: Vec<(String, Error)>,
    /// The names whose zip does not say how they are encoded.
    pub guessed_names: Vec<String>,
}

/// # Errors
/// The files are past a limit.
pub fn unpack(files: Vec<File>, compose: fn(&str) -> String) -> Result<Unpacked, Error> {
    let (mut allowance, mut all) = (Allowance::default(), Unpacked::default());
    for file in files.into_iter().filter(|file| !is_clutter(&file.name)) {
        if !is_zip(&file.bytes) {
            allowance.admit(file.bytes.len() as u64)?;
            all.files.push(file);
            continue;
        }
        match unzip(&file, &mut allowance, &mut all.guessed_names) {
            Ok(mut inside) => all.files.append(&mut inside),
            Err(error) if error.code == ErrorCode::TooLarge => return Err(error),
            Err(error) => all.refusals.push((file.name, error)),
        }
    }
    for file in &mut all.files {
        file.name = compose(&file.name);
    }
    Ok(all)
}

/// As [`unpack`], but any zip that cannot be read is an error.
pub fn flatten(files: Vec<File>, compose: fn(&str) -> String) -> Result<Vec<File>, Error> {
    let Unpacked { files, refusals, .. } = unpack(files, compose)?;
    refusals.into_iter().next().map_or(Ok(files), |(_, error)| Err(error))
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(crate) fn is_clutter(path: &str) -> bool {
    let name = file_name(path);
    path.split(['/', '\\']).any(|part| part == "__MACOSX")
        || name.starts_with("._")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|x| name.eq_ignore_ascii_case(x))
}

fn unzip(
    zip: &File,
    allowance: &mut Allowance,
    guessed_names: &mut Vec<String>,
) -> Result<Vec<File>, Error> {
    let refuse = |code, message| Error::new(code, message).about(&subject(&zip.name));
    let damaged = || refuse(ErrorCode::Damaged, "is a zip that is damaged or cut off.");
    let archive = ZipArchive::from_slice(&zip.bytes).map_err(|_| damaged())?;
    let mut entries = archive.entries();
    let mut files = Vec::new();
    while let Some(header) = entries.next_entry().map_err(|_| damaged())? {
        let path = header.file_path();
        // Info-ZIP's field has a version and a checksum, and then the name in UTF-8.
        let field = header.extra_fields().find(|it| it.0 == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
        let stated = field.and_then(|it| it.1.get(5..)).unwrap_or(path.as_ref());
        let name = str::from_utf8(stated).map(str::to_owned).unwrap_or_else(|_| {
            // Windows writes its own code page, and does not say which. APPNOTE §D.1 says 437.
            let name = oem_cp::decode_string_complete_table(path.as_ref(), &DECODING_TABLE_CP437);
            guessed_names.push(name.clone());
            name
        });
        if header.is_dir() || is_clutter(&name) {
            continue;
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(|_| damaged())?;
        // Entries can share their data, so the packed size counts where it is the larger.
        let size = header.uncompressed_size_hint();
        allowance.admit(size.max(header.compressed_size_hint()))?;
        let bytes = match header.compression_method() {
            _ if header.flags().is_encrypted() => {
                let message = "is a zip with a password. Unpack it first.";
                return Err(refuse(ErrorCode::Unsupported, message));
            }
            CompressionMethod::STORE => Some(entry.data().to_vec()),
            CompressionMethod::DEFLATE => inflate(entry.data(), size as usize),
            _ => {
                let message = "is a zip with an unusual kind of compression. Unpack it first.";
                return Err(refuse(ErrorCode::Unsupported, message));
            }
        };
        let is_as_stated = |bytes: &Vec<u8>| {
            bytes.len() as u64 == size && crate::text::checksum(&[bytes]) == header.crc32()
        };
        files.push(File { name, bytes: bytes.filter(is_as_stated).ok_or_else(damaged)? });
    }
    Ok(files)
}

/// Into a buffer of the right size, since one that grew would take four times the memory.
fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    const DEFLATES_BEST_RATIO: usize = 1032;
    let mut bytes = vec![0; size.min(packed.len().saturating_mul(DEFLATES_BEST_RATIO))];
    let length = decompress_slice_iter_to_slice(&mut bytes, [packed].into_iter(), false, true);
    (length == Ok(size)).then_some(bytes)
}

/// Raw deflate data of unknown size. `None` if it is damaged, or comes to more than `most` bytes.
pub fn inflate_up_to(packed: &[u8], most: usize) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(packed, most).ok()
}
