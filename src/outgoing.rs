//! Values on their way to JavaScript.
//!
//! Every field and string that crosses by itself is a call, and those would take longer than a
//! turn of an Infocom story. So each value crosses as one JSON text. Its bytes are left out of
//! that, and put in afterwards.

use formats::Sorted;
use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use protocol::{Error, File, Info, Media, Output, State, Update};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use crate::incoming::field;

pub fn data(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_throw()
}

pub fn output(output: &Output) -> JsValue {
    let value = data(output);
    for (index, it) in (0..).zip(&output.updates) {
        add_pixels(&it.update, || field(&item(&value, "updates", index), "update"));
    }
    add_files(&output.state, || field(&value, "state"));
    value
}

pub fn state(state: &State) -> JsValue {
    let value = data(state);
    add_files(state, || value.clone());
    value
}

fn add_files(state: &State, target: impl Fn() -> JsValue) {
    for (index, request) in (0..).zip(state.requests()) {
        if let Some(file) = request.bytes() {
            set(&item(&target(), "requests", index), "bytes", &bytes(file));
        }
    }
}

/// An item of the array that is a field of `object`.
pub fn item(object: &JsValue, key: &str, index: u32) -> JsValue {
    field(object, key).unchecked_into::<Array>().get(index)
}

pub fn update(update: &Update) -> JsValue {
    let value = data(update);
    add_pixels(update, || value.clone());
    value
}

pub fn add_pixels(update: &Update, target: impl FnOnce() -> JsValue) {
    if let Update::Image { pixels, .. } = update {
        set(&target(), "pixels", &bytes(pixels));
    }
}

pub fn info(info: &Info) -> JsValue {
    info.cover.iter().fold(data(info), |value, cover| with(value, "cover", &blob(cover)))
}

pub fn files(files: &[File]) -> JsValue {
    let file =
        |it: &File| object(&[("name", it.name.as_str().into()), ("bytes", bytes(&it.bytes))]);
    list(files.iter().map(file))
}

pub fn list(items: impl Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Array>().into()
}

pub fn sorted(Sorted { used, saved_positions, data_files }: Sorted) -> JsValue {
    object(&[
        ("files", files(&used)),
        ("savedPositions", files(&saved_positions)),
        ("dataFiles", files(&data_files)),
    ])
}

pub fn blob(media: &Media) -> Blob {
    let properties = BlobPropertyBag::new();
    properties.set_type(media.media_type);
    let parts = Array::of1(&bytes(&media.bytes));
    Blob::new_with_u8_array_sequence_and_options(&parts, &properties).unwrap_throw()
}

pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(key, value)| set(&object, key, value));
    object
}

pub fn with(object: JsValue, key: &str, value: &JsValue) -> JsValue {
    set(&object, key, value);
    object
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).unwrap_throw();
}

/// A `TriptychError` with the fields of `details`.
pub fn exception(message: &str, details: &JsValue) -> JsValue {
    let thrown = js_sys::Error::new(message);
    thrown.set_name("TriptychError");
    Object::assign(&thrown, details.unchecked_ref::<Object>()).into()
}

pub trait Throw<T> {
    fn or_throw(self) -> Result<T, JsValue>;
}

impl<T> Throw<T> for Result<T, Error> {
    fn or_throw(self) -> Result<T, JsValue> {
        self.map_err(|error| thrown(&error))
    }
}

pub fn thrown(error: &Error) -> JsValue {
    let thrown = exception(&error.message, &data(&**error));
    if let Some(machine) = error.machine {
        set(&thrown, "machine", &machine.into());
    }
    thrown
}
