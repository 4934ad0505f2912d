//! The test machine as a WebAssembly module, which a test serves in place of the stories’.

use test_machine::TestMachine;
use triptych::{Game, Playthrough};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn load(files: &JsValue, options: &JsValue) -> Result<Game, JsValue> {
    Game::load::<TestMachine>(files, options)
}

#[wasm_bindgen(js_name = loadWithHistory)]
pub fn load_with_history(files: &JsValue, options: &JsValue) -> Result<Playthrough, JsValue> {
    Playthrough::load::<TestMachine>(files, options)
}
