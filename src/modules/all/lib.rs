//! The WebAssembly module with every machine, for the scripts that hold everything.

use wasm_bindgen::prelude::*;

triptych::export_machines! {
    with_history: [
        "story" => zmachine::ZMachine,
        "glulx" => glulx::Glulx,
        "adventure" => rooms::RoomMachine,
    ],
    without_history: ["picture" => bitmap::BitmapMachine],
}

triptych::export_suite! {
    "story" => zmachine::ZMachine,
    "glulx" => glulx::Glulx,
    "adventure" => rooms::RoomMachine,
}

#[wasm_bindgen(unchecked_return_type = "{ files: NamedBytes[], warnings: Update[] }")]
pub fn pack(files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    triptych::compile(rooms::pack, files, options)
}
