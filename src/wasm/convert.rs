//! Steps and inputs, to and from JavaScript.
//!
//! Every field and string that crosses by itself is a call, and those would take longer than a
//! turn of an Infocom story. So what crosses at every turn takes as few as it can.

use js_sys::{JSON, Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::protocol::{Error, ErrorCode, Input, Step, Update, Wait};

#[wasm_bindgen]
extern "C" {
    type Line;
    #[wasm_bindgen(method, getter, js_name = type)]
    fn kind(this: &Line) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Line) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn terminator(this: &Line) -> JsValue;
}

/// As one JSON text. Its bytes are left out of that, and put in afterwards.
pub fn step(step: &Step) -> Result<JsValue, JsValue> {
    let value = as_json(step)?;
    let put = |object, key: &str, bytes: &[u8]| {
        Reflect::set(&object, &key.into(), &Uint8Array::from(bytes))
    };
    for (index, update) in (0..).zip(&step.updates) {
        if let Update::Image { pixels, .. } = update {
            put(Reflect::get_u32(&field(&value, "updates"), index)?, "pixels", pixels)?;
        }
    }
    if let Wait::Save { bytes, .. } | Wait::Decode { bytes } = &step.wait {
        put(field(&value, "wait"), "bytes", bytes)?;
    }
    Ok(value)
}

pub fn as_json(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

pub fn input(value: JsValue) -> Result<Input, Error> {
    let line: &Line = value.unchecked_ref();
    if value.is_object()
        && line.terminator().is_undefined()
        && line.kind().as_string().is_some_and(|kind| kind == "line")
        && let Some(text) = line.text().as_string()
    {
        return Ok(Input::Line { text, terminator: None });
    }
    read(value, "The input")
}

pub fn read<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        let cause = JsValue::from(error).unchecked_into::<js_sys::Error>().message();
        Error::new(ErrorCode::BadArgument, format!("{what} cannot be used: {cause}."))
    })
}

pub fn field(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}
