//! For JavaScript: which build came before this one, and replays. A route crosses as bytes.

use history::StoredLog;
use history::identity::Build;
use history::replay::Route;
use wasm_bindgen::prelude::*;

use crate::Playthrough;
use crate::incoming::{self, seed_or_random};
use crate::outgoing::{Throw, data};
use crate::storage::with_bytes;

#[wasm_bindgen]
impl Playthrough {
    /// As [`Build::new`].
    #[wasm_bindgen(unchecked_return_type = "Build")]
    pub fn build(&self, key: String, address: Option<String>, page: Option<String>) -> JsValue {
        data(&Build::new(key, self.game.info(), address, page))
    }

    pub fn route(&self) -> Result<Vec<u8>, JsValue> {
        Ok(self.game.route().or_throw()?.to_bytes())
    }

    #[wasm_bindgen(js_name = startReplay)]
    pub fn start_replay(
        &mut self,
        route: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Purpose")] purpose: &JsValue,
        seed: Option<u32>,
    ) -> Result<(), JsValue> {
        let purpose = incoming::value(purpose, "The purpose").or_throw()?;
        self.game.start_replay(read(route), purpose, seed_or_random(seed));
        Ok(())
    }

    #[wasm_bindgen(js_name = replaySome)]
    pub fn replay_some(&mut self) -> bool {
        self.game.replay_some()
    }

    #[wasm_bindgen(js_name = finishReplay, unchecked_return_type = "Report")]
    pub fn finish_replay(&mut self, stays_on_fault: bool) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.finish_replay(stays_on_fault).or_throw()?))
    }

    #[wasm_bindgen(js_name = remadeSave, unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
    pub fn remade_save(&self, file: &[u8]) -> Option<Vec<u8>> {
        self.game.remade_save(file).map(Into::into)
    }
}

/// As [`Build::predecessor`]. What is not a build is passed over.
#[wasm_bindgen(unchecked_return_type = "Predecessor | null")]
pub fn predecessor(own: &JsValue, in_play: &JsValue, stored: Vec<JsValue>) -> JsValue {
    let stored: Vec<_> = stored.iter().filter_map(build).collect();
    data(&build(own).and_then(|it| it.predecessor(build(in_play).as_ref(), &stored)))
}

/// As [`Build::version_1_namesake`].
#[wasm_bindgen(js_name = version1Namesake, unchecked_return_type = "Build")]
pub fn version_1_namesake(
    own: &JsValue,
    noted_as: &str,
    key: String,
    address: Option<String>,
    rows: Vec<JsValue>,
) -> JsValue {
    let log = with_bytes(&rows, StoredLog::version_1);
    data(&build(own).map(|it| it.version_1_namesake(noted_as, key, address, &log)))
}

#[wasm_bindgen(js_name = routeInBlocks)]
pub fn route_in_blocks(blocks: Vec<JsValue>) -> Vec<u8> {
    Route::in_log(&with_bytes(&blocks, StoredLog::version_2)).to_bytes()
}

/// For a version 1 log. `stranded` is that of a build whose moves did not all fit this one.
#[wasm_bindgen(js_name = routeInRows)]
pub fn route_in_rows(rows: Vec<JsValue>, stranded: Vec<JsValue>) -> Vec<u8> {
    let route = |rows| Route::in_log(&with_bytes(rows, StoredLog::version_1));
    route(&rows).or_longer(route(&stranded)).to_bytes()
}

#[wasm_bindgen(js_name = routeInLink)]
pub fn route_in_link(data: &str) -> Result<Vec<u8>, JsValue> {
    Ok(Route::from_link(data).or_throw()?.to_bytes())
}

#[wasm_bindgen(js_name = routeInWalkthrough)]
pub fn route_in_walkthrough(file: &[u8]) -> Option<Vec<u8>> {
    Route::from_walkthrough(file).map(|it| it.to_bytes())
}

#[wasm_bindgen(js_name = movesInRoute)]
pub fn moves_in_route(route: &[u8]) -> usize {
    read(route).move_count()
}

fn read(route: &[u8]) -> Route {
    Route::from_bytes(route).unwrap_or_default()
}

fn build(value: &JsValue) -> Option<Build> {
    incoming::value(value, "The build").ok()
}
