//! The WebAssembly module that checks an adventure's source as it is typed. No reader fetches it.

use triptych::{arguments, data};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Checker(rooms::author::Checker);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The first of the files is the source.
    pub fn check(&mut self, files: &JsValue) -> Result<JsValue, JsValue> {
        let (files, options) = arguments(files)?;
        Ok(data(
            &files.split_first().map(|(source, beside)| self.0.check(source, beside, &options)),
        ))
    }

    pub fn map(&mut self) -> JsValue {
        data(&self.0.map())
    }

    pub fn verdict(&mut self) -> JsValue {
        data(&self.0.verdict())
    }
}

/// As [`formats::for_editing`].
#[wasm_bindgen(js_name = forEditing, unchecked_return_type = "{ kind: 'adventure' | 'picture', files: NamedBytes[] }")]
pub fn for_editing(files: &JsValue) -> Result<JsValue, JsValue> {
    triptych::sort_files(formats::for_editing, files)
}

/// By its first bytes.
#[wasm_bindgen(js_name = isImage)]
pub fn is_image(start: &[u8]) -> bool {
    formats::picture::media_type(start).is_some()
}
