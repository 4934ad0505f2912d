//! The WebAssembly module that sorts downloads for the library. No embed fetches it.

use formats::collection::{self, Collection};
use formats::document;
use protocol::File;
use triptych::outgoing::{Throw, bytes, data, list, object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** One that can be shown has a media type. */
export interface SortedFile extends NamedBytes { type: string | null; isWalkthrough: boolean }
export interface Collection { games: SortedFile[][]; strays: SortedFile[]; refusals: string[] }";

/// As [`collection::sort`].
#[wasm_bindgen(unchecked_return_type = "Collection")]
pub fn sort(files: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = triptych::arguments(files)?;
    let Collection { games, strays, refusals } = collection::sort(files, &options).or_throw()?;
    let file = |it: &File| {
        object(&[
            ("name", data(&it.name)),
            ("bytes", bytes(&it.bytes)),
            ("type", data(&document::media_type(it))),
            ("isWalkthrough", data(&document::is_walkthrough(it))),
        ])
    };
    let games = list(games.iter().map(|it| list(it.iter().map(file))));
    Ok(object(&[
        ("games", games),
        ("strays", list(strays.iter().map(file))),
        ("refusals", data(&refusals)),
    ]))
}
