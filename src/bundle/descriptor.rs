//! The JSON file that names a picture's script and images. The format is in `docs/pictures.md`.

use std::collections::HashMap;

use serde::Deserialize;

use super::text_of;
use crate::protocol::{Color, Error, ErrorCode, File};

const VERSION: u32 = 1;

#[derive(Default, Deserialize)]
pub struct Descriptor {
    version: Option<u32>,
    pub title: Option<String>,
    pub script: String,
    pub images: Option<HashMap<String, ImageEntry>>,
    #[serde(default)]
    pub statuses: HashMap<String, bool>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an image is a file name, or has a “file” and whole numbers “x” and “y”"
)]
pub enum ImageEntry {
    File(String),
    Placed {
        file: String,
        #[serde(default)]
        x: i32,
        #[serde(default)]
        y: i32,
    },
}

impl ImageEntry {
    pub fn parts(&self) -> (&str, i32, i32) {
        match self {
            Self::File(file) => (file, 0, 0),
            Self::Placed { file, x, y } => (file, *x, *y),
        }
    }
}

impl Descriptor {
    /// By its look alone, so that one with a mistake in it is still told what that is.
    pub fn recognise(File { name, bytes }: &File) -> bool {
        let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
        let is_json = start.starts_with(b"{") || name.to_ascii_lowercase().ends_with(".json");
        let has_key = |text: &str| {
            text.split("\"script\"").skip(1).any(|rest| rest.trim_start().starts_with(':'))
        };
        is_json && has_key(&String::from_utf8_lossy(bytes))
    }

    /// The error's message has no subject.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let descriptor: Self = serde_json::from_str(text_of(file)?).map_err(|error| {
            Error::new(
                ErrorCode::Syntax,
                format!("is a picture’s descriptor with a mistake: {error}."),
            )
        })?;
        match descriptor.version.unwrap_or(VERSION) {
            VERSION => Ok(descriptor),
            version => {
                let message =
                    format!("is a version {version} descriptor; Triptych reads version {VERSION}.");
                Err(Error::new(ErrorCode::Unsupported, message))
            }
        }
    }
}
