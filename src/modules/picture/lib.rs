//! The WebAssembly module for pictures.

use bitmap::BitmapMachine;
use triptych::Game;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    Game::load::<BitmapMachine>(files, options)
}
