//! The interface for JavaScript: checks and converts what crosses the boundary, and nothing more.
//! `api/` exports a part of it, and the rest is for the shell and the command.

mod game;
mod incoming;
mod outgoing;
mod playthrough;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use wasm_bindgen::prelude::*;

pub use game::Game;

use crate::bundle::{self, limits};

/// Smaller and quicker than the default.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    console_error_panic_hook::set_once();
    let options = incoming::options(options)?;
    Ok(Game(crate::load(incoming::files(files)?, &options)?))
}

/// Lets a host refuse files that are past the limits before it reads them.
#[wasm_bindgen(js_name = checkLimits)]
pub fn check_limits(files: usize, bytes: f64) -> Result<(), JsValue> {
    Ok(limits::check(files, bytes as u64)?)
}

#[wasm_bindgen]
pub fn disassemble(files: &JsValue, options: &JsValue, at: Option<u32>) -> Result<String, JsValue> {
    Ok(crate::disassemble(incoming::files(files)?, &incoming::options(options)?, at)?)
}

#[wasm_bindgen(unchecked_return_type = "{ files: [string, Uint8Array][], warnings: Update[] }")]
pub fn pack(files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    let (files, warnings) = crate::pack(incoming::files(files)?, &incoming::options(options)?)?;
    Ok(outgoing::packed(&files, &warnings))
}

/// For the shell's own formats. Its library would run through the whole of a zip bomb.
#[wasm_bindgen(unchecked_return_type = "[string, Uint8Array<ArrayBuffer>][]")]
pub fn unzip(zip: &JsValue) -> Result<JsValue, JsValue> {
    Ok(outgoing::files(&bundle::flatten(incoming::files(zip)?, str::to_owned)?))
}

/// Likewise. Empty if it is damaged, or comes to more than `most` bytes.
#[wasm_bindgen]
pub fn inflate(deflated: &[u8], most: usize) -> Vec<u8> {
    decompress_to_vec_with_limit(deflated, most).unwrap_or_default()
}
