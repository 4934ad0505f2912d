//! The WebAssembly module with every machine but Glulx: for version 6 stories, and for use
//! offline. `kind` names the machine to try.

use bitmap::BitmapMachine;
use rooms::RoomMachine;
use triptych::{Game, Playthrough};
use wasm_bindgen::prelude::*;
use zmachine::ZMachine;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue, kind: Option<String>) -> Result<Game, JsValue> {
    match kind.as_deref() {
        Some("adventure") => Game::load::<RoomMachine>(files, options),
        Some("picture") => Game::load::<BitmapMachine>(files, options),
        _ => Game::load::<ZMachine>(files, options),
    }
}

#[wasm_bindgen(js_name = loadWithHistory)]
pub fn load_with_history(
    files: &JsValue,
    options: &JsValue,
    kind: Option<String>,
) -> Result<Playthrough, JsValue> {
    match kind.as_deref() {
        Some("adventure") => Playthrough::load::<RoomMachine>(files, options),
        _ => Playthrough::load::<ZMachine>(files, options),
    }
}

#[wasm_bindgen(unchecked_return_type = "{ files: NamedBytes[], warnings: Update[] }")]
pub fn pack(files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    triptych::compile(rooms::pack, files, options)
}
