//! Values on their way to JavaScript.
//!
//! Every field and string that crosses by itself is a call, and those would take longer than a
//! turn of an Infocom story. So each value crosses as one JSON text. Its bytes are left out of
//! that, and put in afterwards.

use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use super::incoming::field;
use crate::protocol::{Error, File, Info, Media, Step, Update, Wait};

pub fn data(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_throw()
}

pub fn step(step: &Step) -> JsValue {
    let value = data(step);
    for (index, update) in (0..).zip(&step.updates) {
        if let Update::Image { pixels, .. } = update {
            let updates: Array = field(&value, "updates").unchecked_into();
            set(&updates.get(index), "pixels", &bytes(pixels));
        }
    }
    if let Wait::Save { bytes: file, .. } | Wait::Decode { bytes: file } = &step.wait {
        set(&field(&value, "wait"), "bytes", &bytes(file));
    }
    value
}

pub fn info(info: &Info) -> JsValue {
    let value = data(info);
    if let Some(cover) = &info.cover {
        set(&value, "cover", &blob(cover));
    }
    value
}

pub fn files(files: &[File]) -> JsValue {
    let file = |it: &File| Array::of2(&it.name.as_str().into(), &bytes(&it.bytes));
    files.iter().map(file).collect::<Array>().into()
}

pub fn packed(compiled: &[File], warnings: &[Update]) -> JsValue {
    let value = Object::new().into();
    set(&value, "files", &files(compiled));
    set(&value, "warnings", &data(&warnings));
    value
}

pub fn blob(media: &Media) -> Blob {
    let properties = BlobPropertyBag::new();
    properties.set_type(media.media_type);
    let parts = Array::of1(&bytes(&media.bytes));
    Blob::new_with_u8_array_sequence_and_options(&parts, &properties).unwrap_throw()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        thrown.set_name("TriptychError");
        Object::assign(&thrown, data(&*error).unchecked_ref::<Object>()).into()
    }
}

fn bytes(bytes: &[u8]) -> Uint8Array {
    bytes.into()
}

fn set(object: &JsValue, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).unwrap_throw();
}
