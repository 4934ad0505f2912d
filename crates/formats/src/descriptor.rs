//! The JSON file that names a picture's script and images. The format is in `docs/pictures.md`.

use std::collections::HashMap;

use crate::json::{Document, Field};
use crate::text;
use protocol::{Color, Error, File};

const VERSION: i32 = 1;

#[derive(Default)]
pub struct Descriptor {
    pub title: Option<String>,
    pub script: String,
    pub images: Option<Vec<ImageEntry>>,
    pub statuses: HashMap<String, bool>,
    pub color: Option<Color>,
}

pub struct ImageEntry {
    pub name: String,
    pub file: String,
    pub x: i32,
    pub y: i32,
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
        let document = Document::parse(text::decode(file)?)?;
        let root = document.root();
        root.check_version(VERSION)?;
        let mut statuses = HashMap::new();
        for status in root.get("statuses")?.fields()? {
            statuses.insert(status.name.to_owned(), status.boolean()?);
        }
        let images = |all: Field| all.fields()?.into_iter().map(image).collect();
        let color = |it: Field| Color::parse(&it.text()?).ok_or_else(|| it.must_be(Color::FORM));
        Ok(Self {
            title: root.get("title")?.optional(Field::text)?,
            script: root.get("script")?.text()?,
            images: root.get("images")?.optional(images)?,
            statuses,
            color: root.get("color")?.optional(color)?,
        })
    }
}

fn image(entry: Field) -> Result<ImageEntry, Error> {
    let placed = || {
        let offset = |axis| entry.get(axis)?.optional(Field::integer).map(|it| it.unwrap_or(0));
        Ok((entry.get("file")?.text()?, offset("x")?, offset("y")?))
    };
    let read = entry.text().map(|file| (file, 0, 0)).or_else(|_| placed());
    let (file, x, y) = read.map_err(|_: Error| {
        entry.must_be("a file’s name, or have a “file” and whole numbers “x” and “y”")
    })?;
    Ok(ImageEntry { name: entry.name.into(), file, x, y })
}
