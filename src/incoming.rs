//! Arguments from JavaScript, which may be anything.

use formats::limits::Allowance;
use js_sys::{Array, ArrayBuffer, JsString, Reflect, Uint8Array};
use protocol::{Color, Error, ErrorCode, File, Input, Options, Seed};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::outgoing::object;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct GivenOptions {
    seed: Option<u32>,
    frotz_seed: Option<u32>,
    columns: Option<u32>,
    rows: Option<u32>,
    pick: Option<String>,
    for_editing: Option<bool>,
    reads_banner: Option<bool>,
}

/// An [`Input`] under its type's name. serde's reader for a `type` field among the others is one
/// function of 50 KB, which the browser takes longer to compile than a short game takes to play.
#[derive(Deserialize)]
#[serde(remote = "Input", rename_all = "kebab-case")]
#[rustfmt::skip]
enum InputByType {
    Line { text: String, terminator: Option<String> },
    Key { key: String },
    Click { x: i32, y: i32, buttons: Option<u16>, double: Option<bool>, text: Option<String> },
    Menu { id: u8, item: u8, text: Option<String> },
    SoundEnded { id: u32 },
    Choice { id: u32 },
    Tick {},
    Saved {},
    File { #[serde(with = "serde_bytes")] bytes: Vec<u8> },
    Cancel {},
    Resize { columns: u32, rows: u32 },
    Status { id: String, on: bool },
    Color { color: Option<Color> },
    Script { text: String },
    Image { width: u32, height: u32, #[serde(with = "serde_bytes")] pixels: Vec<u8> },
}

#[derive(Deserialize)]
struct GivenInput(#[serde(with = "InputByType")] Input);

/// `subject` starts the error's sentence.
pub fn value<T: DeserializeOwned>(value: &JsValue, subject: &str) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|error| {
        let cause = field(&error.into(), "message").as_string().unwrap_or_default();
        Error::new(ErrorCode::BadArgument, format!("{subject} cannot be used: {cause:.200}."))
    })
}

pub fn input(given: &JsValue) -> Result<Input, Error> {
    for contents in ["bytes", "pixels"].iter().filter_map(|key| bytes(&field(given, key))) {
        Allowance::default().admit(contents.length().into())?;
    }
    let name = field(given, "type").as_string().unwrap_or_default();
    let GivenInput(mut input) = value(&object(&[(&name, given.clone())]), "The input")?;
    // Phones type an accented letter as a letter and a combining accent.
    if let Input::Line { text, .. }
    | Input::Key { key: text }
    | Input::Click { text: Some(text), .. }
    | Input::Menu { text: Some(text), .. } = &mut input
    {
        *text = compose(text);
    }
    Ok(input)
}

pub fn files_and_options(
    given: &JsValue,
    options: &JsValue,
) -> Result<(Vec<File>, Options), Error> {
    console_error_panic_hook::set_once();
    let options = value::<Option<GivenOptions>>(options, "The options")?.unwrap_or_default();
    let seed = match (options.seed, options.frotz_seed) {
        (Some(_), Some(_)) => {
            let message =
                "The options cannot be used: give either a seed or a Frotz seed, not both.";
            return Err(Error::new(ErrorCode::BadArgument, message));
        }
        (own, frotz) => frotz.map_or_else(|| seed_or_random(own), Seed::Frotz),
    };
    let default = Options::default();
    let options = Options {
        seed,
        columns: options.columns.unwrap_or(default.columns),
        rows: options.rows.unwrap_or(default.rows),
        pick: options.pick,
        for_editing: options.for_editing.unwrap_or(false),
        reads_banner: options.reads_banner.unwrap_or(true),
        compose,
    };
    Ok((files(given)?, options))
}

/// The limits are checked before anything is copied, because WebAssembly never gives memory back.
pub fn files(value: &JsValue) -> Result<Vec<File>, Error> {
    let mut allowance = Allowance::default();
    let mut file = |name: JsValue, contents: &JsValue| {
        let message = "The files must be a Uint8Array, or an array of { name, bytes }.";
        let contents =
            bytes(contents).ok_or_else(|| Error::new(ErrorCode::BadArgument, message))?;
        allowance.admit(contents.length().into())?;
        Ok(File { name: name.as_string().unwrap_or_default(), bytes: contents.to_vec() })
    };
    match value.dyn_ref::<Array>() {
        Some(all) => all.iter().map(|it| file(field(&it, "name"), &field(&it, "bytes"))).collect(),
        None => Ok(vec![file(JsValue::UNDEFINED, value)?]),
    }
}

pub fn seed_or_random(seed: Option<u32>) -> Seed {
    Seed::Own(seed.unwrap_or_else(|| random() as u32))
}

pub fn random() -> u64 {
    getrandom::u64().expect("browsers and Node have Web Crypto")
}

pub fn field(object: &JsValue, key: &str) -> JsValue {
    if object.is_object() {
        Reflect::get(object, &key.into()).unwrap_or_default()
    } else {
        JsValue::UNDEFINED
    }
}

pub fn compose(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { JsString::from(text).normalize("NFC").into() }
}

pub fn bytes(value: &JsValue) -> Option<Uint8Array> {
    if value.is_instance_of::<ArrayBuffer>() {
        Some(Uint8Array::new(value))
    } else {
        value.dyn_ref().cloned()
    }
}
