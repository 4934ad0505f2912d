//! The WebAssembly module for Glulx stories.

use glulx::Glulx;
use triptych::{Game, Playthrough};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    Game::load::<Glulx>(files, options)
}

#[wasm_bindgen(js_name = loadWithHistory)]
pub fn load_with_history(files: &JsValue, options: &JsValue) -> Result<Playthrough, JsValue> {
    Playthrough::load::<Glulx>(files, options)
}
