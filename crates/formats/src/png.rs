//! A PNG file as rows of red, green, blue and straight alpha.

use std::io::Cursor;

use ::png::{ColorType, Decoder, Transformations};

pub fn recognise(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// `admit` sees the width and height before anything is allocated. The error has no subject.
pub fn decode<T>(
    bytes: &[u8],
    admit: impl FnOnce(u32, u32) -> Result<T, String>,
) -> Result<(T, Vec<u8>), String> {
    let damaged = || "is a PNG that is damaged or cut off".to_owned();
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(|_| damaged())?;
    let (width, height) = header.size();
    let admitted = admit(width, height)?;

    let mut reader = decoder.read_info().map_err(|_| damaged())?;
    // The library panics on such a palette.
    if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        return Err(damaged());
    }
    let mut pixels = vec![0; 4 * width as usize * height as usize];
    let frame = reader.next_frame(&mut pixels).map_err(|_| damaged())?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that no pixel is overwritten before it is read.
        for index in (0..pixels.len() / 4).rev() {
            let (grey, alpha) = (pixels[2 * index], pixels[2 * index + 1]);
            pixels[4 * index..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
        }
    }
    Ok((admitted, pixels))
}
