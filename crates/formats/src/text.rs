//! A file's bytes as text, and as a checksum.

use crate::limits::TEXT_BYTES;
use protocol::{Error, ErrorCode};

/// The error's message has no subject.
pub fn decode(file: &[u8]) -> Result<&str, Error> {
    if file.len() > TEXT_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, "is over 4 MiB, the limit for a text."));
    }
    if file.starts_with(br"{\rtf") {
        return Err(Error::new(ErrorCode::Syntax, "is rich text. Save it as plain text (UTF-8)."));
    }
    let text = str::from_utf8(file).map_err(|error| {
        let line = 1 + file[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::new(
            ErrorCode::Syntax,
            format!("is not UTF-8 text, from line {line}. Save it as UTF-8."),
        )
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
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
