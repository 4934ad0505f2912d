//! The WebAssembly module for adventures.

use wasm_bindgen::prelude::*;

triptych::export_machines! {
    with_history: ["adventure" => rooms::RoomMachine],
}

#[wasm_bindgen(unchecked_return_type = "{ files: NamedBytes[], warnings: Update[] }")]
pub fn pack(files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    triptych::compile(rooms::pack, files, options)
}
