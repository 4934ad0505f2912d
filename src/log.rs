//! JavaScript bindings for keeping a playthrough's log, and copying other logs into it.

use history::export::Export;
use history::log::BlockId;
use history::{StoredLog, format_id, parse_id};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::incoming;
use crate::outgoing::{self, Throw, bytes, data, object};
use crate::session::Handle;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Block { id: string; bytes: Uint8Array<ArrayBuffer> }
export type ExportedSave = SaveEntry & { bytes: Uint8Array<ArrayBuffer> }";

/// A playthrough's log, as blocks for the shell to keep. The handle need not be freed.
#[wasm_bindgen]
pub struct Log(pub(crate) Handle);

#[wasm_bindgen]
impl Log {
    /// Gives the places of the blocks that are damaged, and the newest resume point among the rest.
    #[wasm_bindgen(js_name = loadBlocks, unchecked_return_type = "[number[], string | null]")]
    pub fn load_blocks(&self, blocks: Vec<JsValue>) -> JsValue {
        let loaded = self.0.with(|it| with_bytes(&blocks, |blocks| it.game.load_blocks(blocks)));
        data(&(loaded.damaged, loaded.resume_point.map(format_id)))
    }

    #[wasm_bindgen(js_name = adoptBlocks)]
    pub fn adopt_blocks(&self, blocks: Vec<JsValue>) {
        self.0.with(|it| with_bytes(&blocks, |blocks| it.game.adopt_blocks(blocks)));
    }

    /// No more than has been loaded of this block is to be had.
    #[wasm_bindgen(js_name = markLost)]
    pub fn mark_lost(&self, id: &str) {
        self.0.with(|it| it.game.log().mark_lost(parse_id(id)));
    }

    #[wasm_bindgen(js_name = takeUnsaved, unchecked_return_type = "{ blocks: Block[], resumePoint: Summary | null }")]
    pub fn take_unsaved(&self, most: usize) -> JsValue {
        let unsaved = self.0.with(|it| it.game.take_unsaved(most));
        let blocks = unsaved.blocks.iter().map(|(id, bytes)| block(*id, bytes));
        object(&[
            ("blocks", blocks.collect::<Array>().into()),
            ("resumePoint", data(&unsaved.resume_point)),
        ])
    }

    /// Every block that has not been taken.
    #[wasm_bindgen(js_name = unsavedBlocks, unchecked_return_type = "Block[]")]
    pub fn unsaved_blocks(&self) -> Array {
        self.0.with(|it| it.game.log().unsaved().map(|(id, bytes)| block(id, bytes)).collect())
    }

    #[wasm_bindgen(js_name = loadedBlocks, unchecked_return_type = "Block[]")]
    pub fn loaded_blocks(&self) -> Array {
        self.0.with(|it| it.game.log().loaded().map(|(id, bytes)| block(id, bytes)).collect())
    }

    pub fn trim(&self) {
        self.0.with(|it| it.game.log().trim());
    }

    pub fn rewrite(&self) {
        self.0.with(|it| it.game.rewrite());
    }

    /// Starts to copy a version 1 log, which writes nothing if it has been copied before. Gives the
    /// places of the rows that are damaged, but only the first time.
    #[wasm_bindgen(js_name = startMigration)]
    pub fn start_migration(&self, rows: Vec<JsValue>) -> Vec<u32> {
        let log = with_bytes(&rows, StoredLog::version_1);
        self.0.with(|it| it.game.start_migration(log)).into_iter().map(|it| it as u32).collect()
    }

    /// The manifest of the export that the game came in, if it came in one.
    #[wasm_bindgen(unchecked_return_type = "Manifest | null")]
    pub fn manifest(&self) -> JsValue {
        self.0.with(|it| data(&it.export.as_ref().map(|export| &export.manifest)))
    }

    /// Starts to copy that export's log, and gives its saves.
    #[wasm_bindgen(js_name = startImport, unchecked_return_type = "ExportedSave[]")]
    pub fn start_import(&self) -> Result<Array, JsValue> {
        let Some(Export { manifest, saves, history, .. }) = self.0.with(|it| it.export.take())
        else {
            return Ok(Array::new());
        };
        let moment = manifest.moment.as_deref().map(parse_id);
        self.0
            .with(|it| it.game.start_import(manifest.log(&it.game.key(), &history)?, moment))
            .or_throw()?;
        let save =
            |(entry, file): (_, Vec<u8>)| outgoing::with(data(entry), "bytes", &bytes(&file));
        Ok(manifest.saves.iter().zip(saves).map(save).collect())
    }

    /// Copies a few moments. After the last, gives the moment at which the other log left off.
    #[wasm_bindgen(js_name = importSome)]
    pub fn import_some(&self) -> Option<String> {
        self.0.with(|it| it.game.import_some().map(format_id))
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
