//! A file's bytes as text, and as a checksum.

use crate::limits::TEXT_BYTES;
use protocol::{Error, ErrorCode};

/// The error's message has no subject.
pub fn decode(file: &[u8]) -> Result<&str, Error> {
    if file.len() > TEXT_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, "is over 4 MiB, the limit for a text."));
    }
    check_plain(file)?;
    let text = str::from_utf8(file).map_err(|error| {
        let line = 1 + file[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        let place =
            if file.contains(&b'\n') { format!(", from line {line}") } else { String::new() };
        Error::new(ErrorCode::Syntax, format!("is not UTF-8 text{place}. Save it as UTF-8."))
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Refuses what editors save in place of plain text. The error's message has no subject.
pub fn check_plain(file: &[u8]) -> Result<(), Error> {
    let message = match file {
        _ if file.starts_with(br"{\rtf") => "is rich text. Save it as plain text (UTF-8).",
        _ if is_utf_16(file) => "is UTF-16 text, which Notepad calls Unicode. Save it as UTF-8.",
        _ => return Ok(()),
    };
    Err(Error::new(ErrorCode::Syntax, message))
}

fn is_utf_16(file: &[u8]) -> bool {
    matches!(file, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// By how it starts, in any encoding.
pub fn is_text(file: &[u8]) -> bool {
    let is_printed = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
    is_utf_16(file) || file.iter().take(1024).all(is_printed)
}

/// Enough of a text in any encoding to know it by its keywords, so that [`decode`] can then say
/// what is wrong with it. Empty for other files.
pub fn skim(file: &[u8]) -> String {
    let start = file.iter().take(if is_text(file) { TEXT_BYTES } else { 0 });
    let bytes: Vec<_> = start.copied().filter(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).trim_start_matches(['\u{feff}', '\u{fffd}']).to_owned()
}

/// CRC-32, as zip and PNG have it.
pub fn checksum(parts: &[&[u8]]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut crc = CRC.digest();
    parts.iter().for_each(|part| crc.update(part));
    crc.finalize()
}

/// A line ends with LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}
