//! The WebAssembly module for Z-machine stories of every version but 6.

use triptych::{Game, Playthrough};
use wasm_bindgen::prelude::*;
use zmachine::ZMachine;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    Game::load::<ZMachine>(files, options)
}

#[wasm_bindgen(js_name = loadWithHistory)]
pub fn load_with_history(files: &JsValue, options: &JsValue) -> Result<Playthrough, JsValue> {
    Playthrough::load::<ZMachine>(files, options)
}
