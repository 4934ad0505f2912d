//! The WebAssembly module for adventures.

use rooms::RoomMachine;
use triptych::{Game, Playthrough};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    Game::load::<RoomMachine>(files, options)
}

#[wasm_bindgen(js_name = loadWithHistory)]
pub fn load_with_history(files: &JsValue, options: &JsValue) -> Result<Playthrough, JsValue> {
    Playthrough::load::<RoomMachine>(files, options)
}

#[wasm_bindgen(unchecked_return_type = "{ files: NamedBytes[], warnings: Update[] }")]
pub fn pack(files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    triptych::compile(rooms::pack, files, options)
}
