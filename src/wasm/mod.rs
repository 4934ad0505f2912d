//! The interface for JavaScript: checks and converts what crosses the boundary, and nothing more.

mod convert;
mod inspector;
mod playthrough;

use js_sys::{Array, ArrayBuffer, JsString, Object, Uint8Array};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag};

use convert::{field, read};

use crate::bundle::limits::{self, Allowance};
use crate::protocol::{self, Error, ErrorCode, File, Input, Kind, Media, Seed, Update};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** One file's bytes, or several named files. A zip stands for the files in it. */
export type Files =
    | Uint8Array
    | ArrayBuffer
    | ReadonlyArray<{ name: string; bytes: Uint8Array | ArrayBuffer }>;

/** What `load`, `step` and `input` throw. */
export interface TriptychError extends Error {
    code: ErrorCode;
    /** With the code `several-games`, the values that the option `pick` takes. */
    games?: string[];
    /** With the code `missing-files`, their paths from the file that needs them. */
    missing?: string[];
    /** The place in a script or a source, from 1. */
    line?: number;
    column?: number;
}
"#;

/// How to start a game.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    /// The same files, options and inputs always give the same game. Random by default.
    seed: Option<u32>,
    /// In place of `seed`: gives the random numbers of `dfrotz -s`.
    frotz_seed: Option<u32>,
    /// The screen's width in characters; 80 by default.
    columns: Option<u32>,
    /// The screen's height in lines; 25 by default.
    rows: Option<u32>,
    /// Which game to play when the files hold several.
    pick: Option<String>,
    /// A picture's script may have a mistake in it, which then comes out of `step`.
    for_editing: bool,
}

/// What a game's files say about it.
#[derive(Serialize, Tsify)]
struct Info {
    /// Which machine runs it.
    kind: Kind,
    /// Identifies this release of this game, whatever its file is called.
    id: String,
    /// Its own title, or else its file's name.
    title: String,
    /// Who wrote it.
    author: Option<String>,
    /// The language of its text, as a BCP 47 tag.
    language: Option<String>,
    /// Its cover art.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Blob | undefined")]
    cover: JsValue,
    /// Present for a picture: the text of its script.
    script: Option<String>,
    /// Present when a picture came with a story or adventure: the `pick` that loads it.
    illustration: Option<String>,
}

/// A loaded game.
#[wasm_bindgen]
pub struct Game(crate::Game);

#[wasm_bindgen]
pub fn load(
    #[wasm_bindgen(unchecked_param_type = "Files")] files: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Options | undefined")] options: JsValue,
) -> Result<Game, JsValue> {
    console_error_panic_hook::set_once();
    let options = read_options(options)?;
    Ok(Game(crate::load(read_files(&files)?, &options)?))
}

/// Lets a host refuse files that are past the limits before it reads them.
#[wasm_bindgen(js_name = checkLimits)]
pub fn check_limits(files: usize, bytes: f64) -> Result<(), JsValue> {
    Ok(limits::check(files, bytes as u64)?)
}

#[wasm_bindgen]
pub fn disassemble(
    #[wasm_bindgen(unchecked_param_type = "Files")] files: JsValue,
    pick: Option<String>,
    at: Option<u32>,
) -> Result<String, JsValue> {
    let options = protocol::Options { pick, compose, ..protocol::Options::default() };
    Ok(crate::disassemble(read_files(&files)?, &options, at)?)
}

/// An adventure's source, compiled.
#[derive(Serialize, Tsify)]
struct Packed {
    #[tsify(type = "[name: string, bytes: Uint8Array][]")]
    files: Vec<(String, serde_bytes::ByteBuf)>,
    warnings: Vec<Update>,
}

#[wasm_bindgen(unchecked_return_type = "Packed")]
pub fn pack(
    #[wasm_bindgen(unchecked_param_type = "Files")] files: JsValue,
    pick: Option<String>,
) -> Result<JsValue, JsValue> {
    let options = protocol::Options { pick, compose, ..protocol::Options::default() };
    let (files, warnings) = crate::pack(read_files(&files)?, &options)?;
    let files = files.into_iter().map(|File { name, bytes }| (name, bytes.into())).collect();
    Ok(serde_wasm_bindgen::to_value(&Packed { files, warnings })?)
}

#[wasm_bindgen]
impl Game {
    /// What the game's files say about it.
    #[wasm_bindgen(getter, unchecked_return_type = "Info")]
    pub fn info(&self) -> Result<JsValue, JsValue> {
        convert_info(self.0.info())
    }

    /// Runs until the game needs something, or has done about `budget` instructions' work.
    /// Throws once the game has stopped on a fault.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn step(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
        // The cast saturates, so `Infinity` is the largest budget.
        let step = self.0.step(budget.map(|budget| budget as u32))?;
        convert::step(&step)
    }

    /// Answers the wait that the last step returned. If it does not fit, throws and changes
    /// nothing.
    pub fn input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: JsValue,
    ) -> Result<(), JsValue> {
        Ok(self.0.input(read_input(input)?)?)
    }

    /// The picture or sound that an update has named. AIFF comes as WAV, which browsers can play.
    pub fn resource(&self, name: &str) -> Result<Option<Blob>, JsValue> {
        self.0.resource(name).map(blob).transpose()
    }
}

impl From<Error> for JsValue {
    fn from(Error { code, message, games, missing, line, column }: Error) -> Self {
        #[derive(Serialize)]
        struct Details {
            name: &'static str,
            code: ErrorCode,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            games: Vec<String>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            missing: Vec<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<u32>,
        }
        let error = js_sys::Error::new(&message);
        let details = Details { name: "TriptychError", code, games, missing, line, column };
        if let Ok(details) = serde_wasm_bindgen::to_value(&details) {
            Object::assign(&error, details.unchecked_ref::<Object>());
        }
        error.into()
    }
}

fn convert_info(info: &protocol::Info) -> Result<JsValue, JsValue> {
    let protocol::Info { kind, id, title, author, language, cover, script, illustration } =
        info.clone();
    let cover = cover.map(blob).transpose()?.into();
    Ok(serde_wasm_bindgen::to_value(&Info {
        kind,
        id,
        title,
        author,
        language,
        cover,
        script,
        illustration,
    })?)
}

fn read_input(value: JsValue) -> Result<Input, Error> {
    let mut input = convert::input(value)?;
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

fn compose(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { JsString::from(text).normalize("NFC").into() }
}

fn read_options(value: JsValue) -> Result<protocol::Options, JsValue> {
    let given = read::<Option<Options>>(value, "The options")?.unwrap_or_default();
    let seed = match (given.seed, given.frotz_seed) {
        (Some(_), Some(_)) => {
            let message = "Give either a seed or a Frotz seed, not both.";
            return Err(Error::new(ErrorCode::BadArgument, message).into());
        }
        (Some(seed), None) => Seed::Own(seed),
        (None, Some(seed)) => Seed::Frotz(seed),
        (None, None) => random_seed()?,
    };
    let default = protocol::Options::default();
    Ok(protocol::Options {
        seed,
        columns: given.columns.unwrap_or(default.columns),
        rows: given.rows.unwrap_or(default.rows),
        pick: given.pick,
        for_editing: given.for_editing,
        compose,
    })
}

fn random_seed() -> Result<Seed, JsError> {
    getrandom::u32()
        .map(Seed::Own)
        .map_err(|_| JsError::new("There is no source of random numbers."))
}

/// Checks the limits before each copy, because WebAssembly never gives memory back.
fn read_files(value: &JsValue) -> Result<Vec<File>, Error> {
    let mut allowance = Allowance::default();
    let mut read_file = |name: JsValue, bytes: &JsValue| {
        let bytes = as_bytes(bytes).ok_or_else(|| {
            let message = "The files must be a Uint8Array, or an array of { name, bytes }.";
            Error::new(ErrorCode::BadArgument, message)
        })?;
        allowance.admit(bytes.length().into())?;
        Ok(File { name: name.as_string().unwrap_or_default(), bytes: bytes.to_vec() })
    };
    match value.dyn_ref::<Array>() {
        Some(files) => files
            .iter()
            .map(|file| read_file(field(&file, "name"), &field(&file, "bytes")))
            .collect(),
        None => Ok(vec![read_file(JsValue::UNDEFINED, value)?]),
    }
}

fn as_bytes(value: &JsValue) -> Option<Uint8Array> {
    if value.is_instance_of::<ArrayBuffer>() {
        return Some(Uint8Array::new(value));
    }
    value.dyn_ref().cloned()
}

fn blob(Media { media_type, bytes }: Media) -> Result<Blob, JsValue> {
    let properties = BlobPropertyBag::new();
    properties.set_type(media_type);
    let parts = Array::of1(&Uint8Array::from(&bytes[..]));
    Blob::new_with_u8_array_sequence_and_options(&parts, &properties)
}
