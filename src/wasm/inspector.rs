//! What the shell's inspector needs of a picture. They are not methods of [`Game`], which the
//! package exports.

use wasm_bindgen::prelude::*;

use super::{Game, convert};
use crate::protocol::{Step, Wait};

#[wasm_bindgen(js_name = inspectGame, unchecked_return_type = "Inspection")]
pub fn inspect(game: &Game, around: Option<u32>) -> Result<JsValue, JsValue> {
    convert::as_json(&game.0.machine.inspect(around))
}

#[wasm_bindgen(js_name = watchGame)]
pub fn watch(game: &mut Game, breakpoints: Vec<u32>, go: Option<bool>) {
    game.0.watch.set(breakpoints, go);
}

#[wasm_bindgen(js_name = isGameHeld)]
pub fn is_held(game: &Game) -> bool {
    game.0.watch.is_held
}

/// As the one update of a step.
#[wasm_bindgen(js_name = bitmapOfGame, unchecked_return_type = "Step")]
pub fn bitmap(game: &Game, row: usize) -> Result<JsValue, JsValue> {
    convert::step(&Step {
        updates: game.0.machine.bitmap(row).into_iter().collect(),
        wait: Wait::Busy,
    })
}
