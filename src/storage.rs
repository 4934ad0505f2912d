//! For JavaScript: keeping a playthrough's log, and copying other logs into it.

use history::export::Export;
use history::log::BlockId;
use history::{StoredLog, format_id, parse_id};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::outgoing::{self, Throw, bytes, data, object};
use crate::{Playthrough, incoming};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Block { id: string; bytes: Uint8Array<ArrayBuffer> }
export type ExportedSave = SaveEntry & { bytes: Uint8Array<ArrayBuffer> }";

#[wasm_bindgen]
impl Playthrough {
    /// Gives the places of the blocks that are damaged, and the newest resume point among the rest.
    #[wasm_bindgen(js_name = loadBlocks, unchecked_return_type = "[number[], string | null]")]
    pub fn load_blocks(&mut self, blocks: Vec<JsValue>) -> JsValue {
        let loaded = with_bytes(&blocks, |it| self.game.load_blocks(it));
        data(&(loaded.damaged, loaded.resume_point.map(format_id)))
    }

    #[wasm_bindgen(js_name = adoptBlocks)]
    pub fn adopt_blocks(&mut self, blocks: Vec<JsValue>) {
        with_bytes(&blocks, |it| self.game.adopt_blocks(it));
    }

    /// No more than has been loaded of this block is to be had.
    #[wasm_bindgen(js_name = markLost)]
    pub fn mark_lost(&mut self, id: &str) {
        self.game.log().mark_lost(parse_id(id));
    }

    #[wasm_bindgen(js_name = takeUnsaved, unchecked_return_type = "{ blocks: Block[], resumePoint: Summary | null }")]
    pub fn take_unsaved(&mut self, most: usize) -> JsValue {
        let unsaved = self.game.take_unsaved(most);
        let blocks = unsaved.blocks.iter().map(|(id, bytes)| block(*id, bytes));
        object(&[
            ("blocks", blocks.collect::<Array>().into()),
            ("resumePoint", data(&unsaved.resume_point)),
        ])
    }

    /// So many bytes of a block have been kept. With no length, that has failed.
    pub fn settle(&mut self, id: &str, length: Option<usize>) {
        self.game.log().settle(parse_id(id), length);
    }

    /// All that may not have been kept.
    #[wasm_bindgen(js_name = unsavedBlocks, unchecked_return_type = "Block[]")]
    pub fn unsaved_blocks(&mut self) -> Array {
        self.game.log().unsaved().map(|(id, bytes)| block(id, bytes)).collect()
    }

    #[wasm_bindgen(js_name = loadedBlocks, unchecked_return_type = "Block[]")]
    pub fn loaded_blocks(&mut self) -> Array {
        self.game.log().loaded().map(|(id, bytes)| block(id, bytes)).collect()
    }

    pub fn trim(&mut self) {
        self.game.log().trim();
    }

    pub fn rewrite(&mut self) {
        self.game.rewrite();
    }

    #[wasm_bindgen(js_name = isPlayed)]
    pub fn is_played(&self) -> bool {
        self.game.is_played()
    }

    #[wasm_bindgen(js_name = hasMigrated)]
    pub fn has_migrated(&self, mark: &str) -> bool {
        self.game.has_migrated(mark)
    }

    /// For the rows of a version 1 log. Gives the places of those that are damaged.
    #[wasm_bindgen(js_name = startMigration)]
    pub fn start_migration(&mut self, rows: Vec<JsValue>, mark: String) -> Vec<u32> {
        let log = with_bytes(&rows, StoredLog::version_1);
        let damaged = log.damaged_rows().into_iter().map(|it| it as u32).collect();
        self.game.start_migration(log, mark);
        damaged
    }

    /// That of the export which it came in, if it did.
    #[wasm_bindgen(unchecked_return_type = "Manifest | null")]
    pub fn manifest(&self) -> JsValue {
        data(&self.export.as_ref().map(|it| &it.manifest))
    }

    /// Starts to copy that export's log, and gives its saves.
    #[wasm_bindgen(js_name = startImport, unchecked_return_type = "ExportedSave[]")]
    pub fn start_import(&mut self) -> Result<Array, JsValue> {
        let Some(Export { manifest, saves, history, .. }) = self.export.take() else {
            return Ok(Array::new());
        };
        let log = manifest.log(&self.game.key(), &history).or_throw()?;
        self.game.start_import(log, manifest.moment.as_deref().map(parse_id)).or_throw()?;
        let save =
            |(entry, file): (_, Vec<u8>)| outgoing::with(data(entry), "bytes", &bytes(&file));
        Ok(manifest.saves.iter().zip(saves).map(save).collect())
    }

    /// Once it has finished, gives the moment at which the other log left off.
    #[wasm_bindgen(js_name = importSome)]
    pub fn import_some(&mut self) -> Option<String> {
        self.game.import_some().map(format_id)
    }
}

fn block(id: BlockId, contents: &[u8]) -> JsValue {
    object(&[("id", format_id(id).into()), ("bytes", bytes(contents))])
}

/// Storage may hold anything. What is not bytes is passed on as bytes that cannot be read.
pub fn with_bytes<T>(values: &[JsValue], read: impl FnOnce(&[&[u8]]) -> T) -> T {
    let copy = |value| incoming::bytes(value).map_or(vec![0], |it| it.to_vec());
    let copies: Vec<_> = values.iter().map(copy).collect();
    read(&copies.iter().map(Vec::as_slice).collect::<Vec<_>>())
}
