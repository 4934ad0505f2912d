//! The WebAssembly module that checks an adventure's source as it is typed. No reader fetches it.

use protocol::File;
use triptych::outgoing::{self, Throw};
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

/// As [`formats::images_alone`].
#[wasm_bindgen(js_name = imagesAlone, unchecked_return_type = "NamedBytes[]")]
pub fn images_alone(files: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = arguments(files)?;
    Ok(outgoing::files(&formats::images_alone(files, &options).or_throw()?))
}

/// As [`formats::photo::cleaned`].
#[wasm_bindgen(js_name = cleanPhoto, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn clean_photo(bytes: Vec<u8>) -> Vec<u8> {
    formats::photo::cleaned(File { name: String::new(), bytes }).bytes
}

/// As [`rooms::author::split_identity`].
#[wasm_bindgen(js_name = splitIdentity, unchecked_return_type = "[text: string, line: string]")]
pub fn split_identity(text: &str, new_id: &str, may_be_shared: bool) -> JsValue {
    data(&rooms::author::split_identity(text, new_id, may_be_shared))
}

#[wasm_bindgen(js_name = identityIn, unchecked_return_type = "Identity | null")]
pub fn identity_in(text: &str) -> JsValue {
    data(&rooms::author::identity_in(text))
}
