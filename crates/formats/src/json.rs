//! The fields of a JSON file that someone wrote, with errors that name the one at fault. serde's
//! derived readers give only a line and a column.

use protocol::{Error, ErrorCode};
use serde_json::Value;

pub struct Document(Value);

/// One that is left out reads as `null`. The errors' messages have no subject.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// An item of a list goes by the list's.
    pub name: &'a str,
    value: &'a Value,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Error> {
        serde_json::from_str(text).map(Self).map_err(|error| {
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let advice = match line.contains(['“', '”', '„', '‘']) {
                true => "That line has curly quotes, and JSON needs straight ones (\")",
                false => "JSON has no comments, and no comma after the last item",
            };
            mistake(&format!("the JSON breaks off on line {} ({error}). {advice}", error.line()))
                .with(|it| it.line = Some(error.line() as u32))
        })
    }

    pub fn root(&self) -> Field<'_> {
        Field { name: "", value: &self.0 }
    }
}

impl<'a> Field<'a> {
    pub fn get(self, name: &'a str) -> Result<Self, Error> {
        let found = self.fields()?.into_iter().rfind(|it| it.name == name);
        Ok(found.unwrap_or(Self { name, value: &Value::Null }))
    }

    /// Refuses any other, which is likely a misspelling of one of these.
    pub fn only(self, names: &[&str]) -> Result<Self, Error> {
        match self.fields()?.iter().find(|it| !names.contains(&it.name)) {
            Some(Self { name, .. }) => {
                Err(mistake(&format!("“{name:.40}” is none of {}", names.join(", "))))
            }
            None => Ok(self),
        }
    }

    /// A warning, with no subject, for each key that is none of these.
    pub fn unknown_keys(self, names: &[&str]) -> Vec<String> {
        let unknown = self.fields().into_iter().flatten().filter(|it| !names.contains(&it.name));
        let warning = |it: Self| {
            format!("has “{:.40}”, which is ignored: the keys are {}.", it.name, names.join(", "))
        };
        unknown.map(warning).collect()
    }

    pub fn optional<T>(self, read: fn(Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        if matches!(self.value, Value::Null) { Ok(None) } else { read(self).map(Some) }
    }

    pub fn fields(self) -> Result<Vec<Self>, Error> {
        match self.value {
            Value::Object(all) => {
                Ok(all.iter().map(|(name, value)| Self { name, value }).collect())
            }
            Value::Null => Ok(Vec::new()),
            _ => Err(self.must_be("an object, in curly brackets")),
        }
    }

    pub fn list<T>(self, read: impl Fn(Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        match self.value {
            Value::Array(all) => all.iter().map(|value| read(Self { value, ..self })).collect(),
            Value::Null => Ok(Vec::new()),
            _ => Err(self.must_be("a list, in square brackets")),
        }
    }

    /// A list of texts, or one by itself.
    pub fn texts(self) -> Result<Vec<String>, Error> {
        if self.value.is_array() {
            self.list(Self::text)
        } else {
            Ok(self.optional(Self::text)?.into_iter().collect())
        }
    }

    pub fn number(self) -> Result<f64, Error> {
        self.value.as_f64().ok_or_else(|| self.must_be("a number"))
    }

    pub fn text(self) -> Result<String, Error> {
        let Value::String(text) = self.value else { return Err(self.must_be("text, in quotes")) };
        Ok(text.clone())
    }

    pub fn boolean(self) -> Result<bool, Error> {
        let &Value::Bool(value) = self.value else { return Err(self.must_be("true or false")) };
        Ok(value)
    }

    pub fn integer(self) -> Result<i32, Error> {
        // Programs that keep all numbers as floats write 3 as 3.0.
        let whole = self.value.as_f64().filter(|&it| f64::from(it as i32) == it);
        whole.map(|it| it as i32).ok_or_else(|| self.must_be("a whole number"))
    }

    pub fn must_be(self, what: &str) -> Error {
        match self.name {
            "" => mistake(&format!("it must be {what}")),
            name => mistake(&format!("“{name:.40}” must be {what}")),
        }
    }

    /// Refuses a file of a version other than `known`.
    pub fn version(self, newest: i32) -> Result<i32, Error> {
        let version = self.get("version")?.optional(Self::integer)?.unwrap_or(1);
        let message = format!("is of version {version}; Triptych reads up to version {newest}.");
        (1..=newest)
            .contains(&version)
            .then_some(version)
            .ok_or(Error::new(ErrorCode::Unsupported, message))
    }
}

pub(crate) fn mistake(problem: &str) -> Error {
    Error::new(ErrorCode::Syntax, format!("has a mistake: {problem}."))
}
