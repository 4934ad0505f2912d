//! Arguments from JavaScript, which may be anything.

use std::fmt::Display;

use formats::Load;
use formats::limits::Allowance;
use js_sys::{Array, ArrayBuffer, JsString, Reflect, Uint8Array};
use protocol::{Error, ErrorCode, File, Input, Options, Seed, Support};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct GivenOptions {
    seed: Option<u32>,
    frotz_seed: Option<u32>,
    glulxe_seed: Option<u32>,
    text_only: Option<bool>,
    data_files: Option<bool>,
    columns: Option<u32>,
    rows: Option<u32>,
    pick: Option<String>,
    for_editing: Option<bool>,
    fetches_images: Option<bool>,
    reads_banner: Option<bool>,
    keeps_files: Option<bool>,
}

/// `subject` starts the error's sentence.
pub fn value<T: DeserializeOwned>(value: &JsValue, subject: impl Display) -> Result<T, Error> {
    serde_wasm_bindgen::from_value(value.clone()).map_err(|error| {
        let cause = field(&error.into(), "message").as_string().unwrap_or_default();
        Error::new(ErrorCode::BadArgument, format!("{subject} cannot be used: {cause:.200}."))
    })
}

/// Field by field. serde's reader for the whole enum is one large function, which the browser takes
/// longer to optimise than a short game takes to play.
pub fn input(given: &JsValue) -> Result<Input, Error> {
    macro_rules! get {
        ($key:literal) => {
            input_field(given, $key)?
        };
    }
    // Phones type an accented letter as a letter and a combining accent.
    let typed = |text: String| compose(&text);
    let typed_so_far = || input_field(given, "text").map(|it: Option<_>| it.map(typed));
    let contents = |key| {
        Allowance::default().admit(bytes(&field(given, key)).map_or(0, |it| it.length().into()))?;
        input_field(given, key).map(ByteBuf::into_vec)
    };
    Ok(match &*input_field::<String>(given, "type")? {
        "line" => Input::Line { text: typed(get!("text")), terminator: get!("terminator") },
        "key" => Input::Key { key: typed(get!("key")) },
        "click" => Input::Click {
            x: get!("x"),
            y: get!("y"),
            buttons: get!("buttons"),
            double: get!("double"),
            text: typed_so_far()?,
        },
        "menu" => Input::Menu { id: get!("id"), item: get!("item"), text: typed_so_far()? },
        "link" => Input::Link { id: get!("id"), label: get!("label") },
        "typing" => Input::Typing { text: typed(get!("text")) },
        "clock" => Input::Clock { time: get!("time"), offset: get!("offset") },
        "sound-ended" => Input::SoundEnded { id: get!("id") },
        "choice" => Input::Choice { id: get!("id") },
        "tick" => Input::Tick,
        "saved" => Input::Saved,
        "file" => Input::File { bytes: contents("bytes")? },
        "cancel" => Input::Cancel,
        "resize" => Input::Resize { columns: get!("columns"), rows: get!("rows") },
        "status" => Input::Status { id: get!("id"), on: get!("on") },
        "color" => Input::Color { color: get!("color"), id: get!("id") },
        "script" => Input::Script { text: get!("text") },
        "image" => Input::Image {
            width: get!("width"),
            height: get!("height"),
            pixels: contents("pixels")?,
        },
        other => {
            let message = format!("The input cannot be used: there is no type “{other:.40}”.");
            return Err(Error::new(ErrorCode::BadArgument, message));
        }
    })
}

#[inline(never)]
pub fn input_field<T: DeserializeOwned>(input: &JsValue, key: &str) -> Result<T, Error> {
    value(&field(input, key), format_args!("The input’s “{key}”"))
}

pub fn files_and_options(
    given: &JsValue,
    options: &JsValue,
) -> Result<(Vec<File>, Options), Error> {
    console_error_panic_hook::set_once();
    let options = value::<Option<GivenOptions>>(options, "The options")?.unwrap_or_default();
    // Glulx has only Glulxe's generator.
    let seeds = [
        options.seed.map(Seed::Own),
        options.frotz_seed.map(Seed::Frotz),
        options.glulxe_seed.map(Seed::Own),
    ];
    let mut seeds = seeds.into_iter().flatten();
    let (given_seed, None) = (seeds.next(), seeds.next()) else {
        let message =
            "The options cannot be used: give either a seed, a Frotz seed or a Glulxe seed.";
        return Err(Error::new(ErrorCode::BadArgument, message));
    };
    let default = Options::default();
    let options = Options {
        seed: given_seed.unwrap_or_else(|| seed_or_random(None)),
        is_repeatable: given_seed.is_some(),
        columns: options.columns.unwrap_or(default.columns),
        rows: options.rows.unwrap_or(default.rows),
        pick: options.pick,
        for_editing: options.for_editing.unwrap_or(false),
        fetches_images: options.fetches_images.unwrap_or(false),
        reads_banner: options.reads_banner.unwrap_or(true),
        keeps_files: options.keeps_files.unwrap_or(false),
        support: Support::all(options.text_only != Some(true)),
        cell: None,
        data_files: options.data_files.unwrap_or(false),
        longest_line: None,
        fits_screen: false,
        runtime: None,
        decompose: |text| JsString::from(text).normalize("NFD").into(),
        compose,
    };
    Ok((files(given)?, options))
}

/// As [`files_and_options`], for a game on this machine.
pub fn for_machine<M: Load>(
    files: &JsValue,
    given: &JsValue,
) -> Result<(Vec<File>, Options), Error> {
    let (files, mut options) = files_and_options(files, given)?;
    if M::COMPILES {
        options.runtime = Some(|| Box::<crate::runtime::Engine>::default());
    }
    Ok((files, options))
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

#[cfg(feature = "history")]
pub fn snapshot(value: &JsValue) -> Result<Vec<u8>, Error> {
    let message = "A snapshot must be a Uint8Array.";
    let snapshot = bytes(value).ok_or_else(|| Error::new(ErrorCode::BadArgument, message))?;
    Allowance::default().admit(snapshot.length().into())?;
    Ok(snapshot.to_vec())
}

pub fn seed_or_random(seed: Option<u32>) -> Seed {
    Seed::Own(seed.unwrap_or_else(|| random() as u32))
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    js_sys::Date::now() as i64
}

/// The minutes by which local time is ahead of UTC.
pub fn utc_offset() -> i32 {
    -js_sys::Date::new_0().get_timezone_offset() as i32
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
