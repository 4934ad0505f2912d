//! The WebAssembly module for Glulx stories.

use glulx::{Glulx, Tier};
use triptych::Playthrough;
use wasm_bindgen::prelude::*;

triptych::export_machines! {
    with_history: ["glulx" => Glulx],
}

/// `loadWithHistory` for the tests that compare the tiers. An unknown tier gives nothing.
#[wasm_bindgen(js_name = loadInTier)]
pub fn load_in_tier(
    files: &JsValue,
    options: &JsValue,
    tier: &str,
) -> Result<Option<Playthrough>, JsValue> {
    let tier = match tier {
        "plain" => Tier::Plain,
        "fast" => Tier::Fast,
        "compiled" => Tier::Compiled,
        "eager" => Tier::Eager,
        _ => return Ok(None),
    };
    Playthrough::load_and_adjust::<Glulx>(files, options, &|it| it.set_tier(tier)).map(Some)
}
