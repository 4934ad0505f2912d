//! For JavaScript: replays, and the routes that they follow. A route crosses as bytes.

use history::StoredLog;
use history::replay::Route;
use wasm_bindgen::prelude::*;

use crate::incoming::{self, seed_or_random};
use crate::log::with_bytes;
use crate::outgoing::{Throw, data};
use crate::session::Handle;

/// Replays moves in a playthrough. The handle need not be freed.
#[wasm_bindgen]
pub struct Replay(pub(crate) Handle);

#[wasm_bindgen]
impl Replay {
    /// The playthrough's own moves, for another build to replay.
    pub fn route(&self) -> Result<Vec<u8>, JsValue> {
        Ok(self.0.with(|it| it.game.route()).or_throw()?.to_bytes())
    }

    /// Starts the game over. `seed` is for a route that has none, and `position` is as in
    /// [`Route::ending_at`].
    pub fn start(
        &self,
        route: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Purpose")] purpose: &JsValue,
        seed: Option<u32>,
        position: Option<String>,
    ) -> Result<(), JsValue> {
        let purpose = incoming::value(purpose, "The purpose").or_throw()?;
        let route = position.into_iter().fold(read(route), Route::ending_at);
        self.0.with(|it| it.game.start_replay(route, purpose, seed_or_random(seed)));
        Ok(())
    }

    /// Does a step's work, and says whether the replay is over.
    #[wasm_bindgen(js_name = playSome)]
    pub fn play_some(&self) -> bool {
        self.0.with(|it| it.game.replay_some())
    }

    /// Must follow `start` before the game is stepped, even if the replay is not over.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn finish(&self, stays_on_fault: bool) -> Result<JsValue, JsValue> {
        let report = self.0.with(|it| it.jump(|game| game.finish_replay(stays_on_fault)));
        Ok(data(&report.or_throw()?))
    }

    /// The position that the last replay saved in place of an earlier build's file.
    #[wasm_bindgen(js_name = remadeSave, unchecked_return_type = "Uint8Array<ArrayBuffer> | undefined")]
    pub fn remade_save(&self, file: &[u8]) -> Option<Vec<u8>> {
        self.0.with(|it| it.game.remade_save(file).map(Into::into))
    }
}

#[wasm_bindgen(js_name = routeInBlocks)]
pub fn route_in_blocks(blocks: Vec<JsValue>) -> Vec<u8> {
    Route::in_log(&with_bytes(&blocks, StoredLog::version_2)).to_bytes()
}

/// For a version 1 log. `stranded` is the log of a build whose moves did not all fit this one.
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
