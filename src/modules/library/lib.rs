//! The WebAssembly module that sorts downloads for the library. No embed fetches it.

use formats::collection::{self, Collection, Game, HEAD_SIZE, Item, Line, Plan, Reason, Role};
use formats::document;
use protocol::File;
use triptych::outgoing::{Throw, bytes, data, list, object, with};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** A file that can be shown has a media type. A story's data file has none. */
export interface Description { type: string | null; isWalkthrough: boolean; isData: boolean }
export interface SortedFile extends NamedBytes, Description {}
export interface Collection { games: SortedFile[][]; strays: SortedFile[] }
export type Reason = 'webGame' | 'system' | 'tooLarge' | 'leftOut' | 'savedPosition' | 'archive'
  | 'stray' | 'strays' | 'unusable' | 'unusableExtras';
export interface Line { name: string; reason: Reason; count: number; system: string }
/** Each number is a file's place in the catalogue. */
export interface PlannedGame { parts: number[]; extras: number[] }
export interface Plan { games: PlannedGame[]; unplayed: Line[]; passed: Line[] }";

/// As [`collection::sort`].
#[wasm_bindgen(unchecked_return_type = "Collection")]
pub fn sort(files: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = triptych::arguments(files)?;
    let Collection { games, strays } = collection::sort(files, &options).or_throw()?;
    let file = |it: &File| {
        with(with(description(it), "name", &data(&it.name)), "bytes", &bytes(&it.bytes))
    };
    let games = list(games.iter().map(|it| list(it.iter().map(file))));
    Ok(object(&[("games", games), ("strays", list(strays.iter().map(file)))]))
}

/// What kind of document a file is, by its name and its first bytes.
#[wasm_bindgen(unchecked_return_type = "Description")]
pub fn describe(name: String, head: Vec<u8>) -> JsValue {
    description(&File { name, bytes: head })
}

fn description(file: &File) -> JsValue {
    object(&[
        ("type", data(&document::media_type(file))),
        ("isWalkthrough", document::is_walkthrough(file).into()),
        ("isData", document::is_data_file(&file.name).into()),
    ])
}

/// As [`collection::HEAD_SIZE`].
#[wasm_bindgen(js_name = headSize)]
pub fn head_size() -> usize {
    HEAD_SIZE
}

/// As [`collection::MAX_DEPTH`].
#[wasm_bindgen(js_name = maxDepth)]
pub fn max_depth() -> usize {
    collection::MAX_DEPTH
}

/// As [`collection::worth_sniffing`].
#[wasm_bindgen(js_name = worthSniffing, unchecked_return_type = "boolean[]")]
pub fn worth_sniffing(names: Vec<String>) -> JsValue {
    data(&collection::worth_sniffing(&names))
}

/// The files of a download that have been seen so far.
#[wasm_bindgen]
#[derive(Default)]
pub struct Catalogue(Vec<Item>);

#[wasm_bindgen]
impl Catalogue {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether the file is a zip to look inside.
    pub fn add(&mut self, name: &str, size: f64, head: Option<Vec<u8>>) -> bool {
        let item = Item::new(name, size as u64, head.as_deref());
        let is_zip = item.role == Role::Zip;
        self.0.push(item);
        is_zip
    }

    /// Marks a file as one that could not be read.
    #[wasm_bindgen(js_name = markUnread)]
    pub fn mark_unread(&mut self, place: usize) {
        self.0[place].role = Role::Unread;
    }

    /// Forgets all but the first files.
    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    /// As [`collection::plan`].
    #[wasm_bindgen(unchecked_return_type = "Plan")]
    pub fn plan(&self) -> JsValue {
        let Plan { games, unplayed, passed, .. } = collection::plan(&self.0);
        let game = |it: &Game| object(&[("parts", data(&it.parts)), ("extras", data(&it.extras))]);
        object(&[
            ("games", list(games.iter().map(game))),
            ("unplayed", list(unplayed.iter().map(line))),
            ("passed", list(passed.iter().map(line))),
        ])
    }
}

fn line(Line { name, reason, count }: &Line) -> JsValue {
    let (reason, system) = match *reason {
        Reason::WebGame => ("webGame", ""),
        Reason::System(system) => ("system", system),
        Reason::TooLarge => ("tooLarge", ""),
        Reason::LeftOut => ("leftOut", ""),
        Reason::SavedPosition => ("savedPosition", ""),
        Reason::Archive => ("archive", ""),
        Reason::Stray => ("stray", ""),
        Reason::Strays => ("strays", ""),
        Reason::Unusable => ("unusable", ""),
        Reason::UnusableExtras => ("unusableExtras", ""),
    };
    object(&[
        ("name", name.into()),
        ("reason", reason.into()),
        ("system", system.into()),
        ("count", (*count).into()),
    ])
}
