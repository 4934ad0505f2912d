//! The WebAssembly module that decodes JPEG and WebP for the command. A browser has its own decoders.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};
use wasm_bindgen::prelude::*;

/// The bitmap machine has the same limit. It is told the size of a larger image, and refuses it.
const LONGEST_SIDE: u32 = 8192;

#[wasm_bindgen(getter_with_clone)]
pub struct Decoded {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

/// Upright, as its EXIF says.
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> Option<Decoded> {
    read(file).ok()
}

fn read(file: &[u8]) -> ImageResult<Decoded> {
    let mut decoder = ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder()?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation()?);
    if width.max(height) > LONGEST_SIDE {
        return Ok(Decoded { width, height, pixels: Vec::new() });
    }
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(Decoded {
        width: image.width(),
        height: image.height(),
        pixels: image.into_rgba8().into_raw(),
    })
}
