//! Arguments from JavaScript, which may be anything. serde would read them in fewer lines, and
//! 15 KB more of download.

use js_sys::{Array, ArrayBuffer, JsString, Math, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::bundle::limits::Allowance;
use crate::protocol::{Color, Error, ErrorCode, File, Input, Options, Seed};

#[wasm_bindgen]
extern "C" {
    /// The input of nearly every turn. These getters save sending each key's name across.
    type Line;
    #[wasm_bindgen(method, getter, js_name = type)]
    fn kind(this: &Line) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Line) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn terminator(this: &Line) -> JsValue;
}

pub fn input(value: &JsValue) -> Result<Input, Error> {
    let line: &Line = value.unchecked_ref();
    let it = Fields::of(value, "The input")?;
    let kind = it.check("type", line.kind(), text)?;
    Ok(match &*kind {
        "line" => Input::Line {
            text: it.check("text", line.text(), typed)?,
            terminator: it.check_optional("terminator", line.terminator(), text)?,
        },
        "key" => Input::Key { key: it.get("key", typed)? },
        "click" => Input::Click {
            x: it.get("x", integer)?,
            y: it.get("y", integer)?,
            buttons: it.optional("buttons", integer)?,
            double: it.optional("double", boolean)?,
            text: it.optional("text", typed)?,
        },
        "menu" => Input::Menu {
            id: it.get("id", integer)?,
            item: it.get("item", integer)?,
            text: it.optional("text", typed)?,
        },
        "sound-ended" => Input::SoundEnded { id: it.get("id", integer)? },
        "choice" => Input::Choice { id: it.get("id", integer)? },
        "tick" => Input::Tick,
        "saved" => Input::Saved,
        "file" => Input::File { bytes: copy(&it.get("bytes", bytes)?, &mut Allowance::default())? },
        "cancel" => Input::Cancel,
        "resize" => {
            Input::Resize { columns: it.get("columns", integer)?, rows: it.get("rows", integer)? }
        }
        "status" => Input::Status { id: it.get("id", text)?, on: it.get("on", boolean)? },
        "color" => Input::Color { color: it.optional("color", color)? },
        "script" => Input::Script { text: it.get("text", text)? },
        "image" => Input::Image {
            width: it.get("width", integer)?,
            height: it.get("height", integer)?,
            pixels: copy(&it.get("pixels", bytes)?, &mut Allowance::default())?,
        },
        _ => return Err(it.refuse(&format!("there is no type “{kind:.40}”"))),
    })
}

pub fn options(value: &JsValue) -> Result<Options, Error> {
    let default = Options { seed: random_seed(), compose, ..Options::default() };
    if is_absent(value) {
        return Ok(default);
    }
    let it = Fields::of(value, "The options")?;
    let seed = match (it.optional("seed", integer)?, it.optional("frotzSeed", integer)?) {
        (Some(_), Some(_)) => return Err(it.refuse("give either a seed or a Frotz seed, not both")),
        (own, frotz) => own.map(Seed::Own).or(frotz.map(Seed::Frotz)),
    };
    Ok(Options {
        seed: seed.unwrap_or(default.seed),
        columns: it.optional("columns", integer)?.unwrap_or(default.columns),
        rows: it.optional("rows", integer)?.unwrap_or(default.rows),
        pick: it.optional("pick", text)?,
        for_editing: it.optional("forEditing", boolean)?.unwrap_or(false),
        compose,
    })
}

pub fn files(value: &JsValue) -> Result<Vec<File>, Error> {
    let mut allowance = Allowance::default();
    let mut file = |name: JsValue, contents: &JsValue| {
        let message = "The files must be a Uint8Array, or an array of { name, bytes }.";
        let contents = bytes(contents).map_err(|_| Error::new(ErrorCode::BadArgument, message))?;
        let name = name.as_string().unwrap_or_default();
        Ok(File { name, bytes: copy(&contents, &mut allowance)? })
    };
    match value.dyn_ref::<Array>() {
        Some(all) => all.iter().map(|it| file(field(&it, "name"), &field(&it, "bytes"))).collect(),
        None => Ok(vec![file(JsValue::UNDEFINED, value)?]),
    }
}

pub fn random_seed() -> Seed {
    Seed::Own((Math::random() * f64::from(u32::MAX)) as u32)
}

pub fn field(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

/// The error completes "must be ...".
type Reader<T> = fn(&JsValue) -> Result<T, &'static str>;

struct Fields<'a> {
    object: &'a JsValue,
    subject: &'static str,
}

impl<'a> Fields<'a> {
    fn of(object: &'a JsValue, subject: &'static str) -> Result<Self, Error> {
        let fields = Self { object, subject };
        if object.is_object() { Ok(fields) } else { Err(fields.refuse("that is not an object")) }
    }

    fn get<T>(&self, key: &str, read: Reader<T>) -> Result<T, Error> {
        self.check(key, field(self.object, key), read)
    }

    fn optional<T>(&self, key: &str, read: Reader<T>) -> Result<Option<T>, Error> {
        self.check_optional(key, field(self.object, key), read)
    }

    fn check<T>(&self, key: &str, value: JsValue, read: Reader<T>) -> Result<T, Error> {
        read(&value).map_err(|form| self.refuse(&format!("“{key}” must be {form}")))
    }

    fn check_optional<T>(
        &self,
        key: &str,
        value: JsValue,
        read: Reader<T>,
    ) -> Result<Option<T>, Error> {
        if is_absent(&value) { Ok(None) } else { self.check(key, value, read).map(Some) }
    }

    fn refuse(&self, cause: &str) -> Error {
        Error::new(ErrorCode::BadArgument, format!("{} cannot be used: {cause}.", self.subject))
    }
}

fn is_absent(value: &JsValue) -> bool {
    value.is_undefined() || value.is_null()
}

fn text(value: &JsValue) -> Result<String, &'static str> {
    value.as_string().ok_or("a string")
}

/// Phones type an accented letter as a letter and a combining accent.
fn typed(value: &JsValue) -> Result<String, &'static str> {
    text(value).map(|it| compose(&it))
}

fn compose(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { JsString::from(text).normalize("NFC").into() }
}

fn boolean(value: &JsValue) -> Result<bool, &'static str> {
    value.as_bool().ok_or("true or false")
}

fn integer<T: TryFrom<i64>>(value: &JsValue) -> Result<T, &'static str> {
    let whole = value.as_f64().filter(|it| it.trunc() == *it).ok_or("a whole number")?;
    T::try_from(whole as i64).map_err(|_| "within its range")
}

fn color(value: &JsValue) -> Result<Color, &'static str> {
    Color::parse(&text(value)?).ok_or(Color::FORM)
}

fn bytes(value: &JsValue) -> Result<Uint8Array, &'static str> {
    if value.is_instance_of::<ArrayBuffer>() {
        return Ok(Uint8Array::new(value));
    }
    value.dyn_ref().cloned().ok_or("a Uint8Array")
}

/// Checks the limits first, because WebAssembly never gives memory back.
fn copy(bytes: &Uint8Array, allowance: &mut Allowance) -> Result<Vec<u8>, Error> {
    allowance.admit(bytes.length().into())?;
    Ok(bytes.to_vec())
}
