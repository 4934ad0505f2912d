//! The JSON file that describes a picture: as layers, or as a script and its images. The format is in `docs/pictures.md`.

use std::collections::HashMap;

use crate::json::{Document, Field, mistake};
use crate::layers::Layers;
use crate::text;
use protocol::{Error, ErrorCode, File};

const VERSION: i32 = 2;
const KEYS: [&str; 12] = [
    "version", "title", "script", "images", "statuses", "color", "options", "colors", "labels",
    "layers", "width", "height",
];
/// Version 1 has the first so many.
const FIRST_KEYS: usize = 6;
/// The limit on options, on colours, and on the values of each.
const MAX_SETTINGS: usize = 500;
const IMAGE_KEYS: [&str; 3] = ["file", "x", "y"];

#[derive(Default)]
pub struct Descriptor {
    pub title: Option<String>,
    /// A descriptor has either `script` or `layers`.
    pub script: Option<String>,
    pub layers: Option<Layers>,
    pub images: Option<Vec<ImageEntry>>,
    pub settings: Settings,
    /// Each warning is a sentence that still lacks its subject.
    pub warnings: Vec<String>,
}

/// What a host may change. Colours are as they were written.
#[derive(Default)]
pub struct Settings {
    pub is_version_2: bool,
    pub statuses: HashMap<String, bool>,
    pub color: Option<String>,
    /// `choices` and `colors` list each name with its values. The first value is the default.
    pub choices: Vec<(String, Vec<String>)>,
    pub colors: Vec<(String, Vec<String>)>,
    pub labels: HashMap<String, String>,
}

pub struct ImageEntry {
    pub name: String,
    pub file: String,
    pub x: i32,
    pub y: i32,
}

impl Descriptor {
    /// By its look alone, so that one with a mistake in it is still told what that is.
    /// `text` is the file, [skimmed](text::skim). `has_namesake` says whether a script is named like it.
    pub fn recognise(File { name, bytes }: &File, text: &str, has_namesake: bool) -> bool {
        const QUOTES: [char; 8] = ['"', '\'', '“', '”', '„', '‘', '’', '\u{fffd}'];
        let values = |key| {
            let places = text.match_indices(key).filter(|(at, _)| text[..*at].ends_with(QUOTES));
            let rests = places.filter_map(|(at, key)| text[at + key.len()..].strip_prefix(QUOTES));
            rests
                .filter_map(|it| it.trim_start_matches(QUOTES).trim_start().strip_prefix(':'))
                .map(str::trim_start)
        };
        let is_named_so = name.to_ascii_lowercase().ends_with(".json") && !bytes.is_empty();
        (is_named_so || text.trim_start().starts_with('{'))
            && (values("script").next().is_some()
                || values("layers").any(|it| it.starts_with('['))
                    && values("image").next().is_some()
                || values("images").chain(values("statuses")).any(|it| it.starts_with('{'))
                || is_named_so && has_namesake)
    }

    /// The error's message has no subject.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let document = Document::parse(text::decode(file)?)?;
        let root = document.root();
        let is_version_2 = root.version(VERSION)? == 2;
        let script = root.get("script")?.optional(Field::text)?;
        let has_layers = root.get("layers")?.optional(Ok)?.is_some();
        match (&script, has_layers) {
            (None, true) if !is_version_2 => {
                return Err(mistake("“layers” need the line \"version\": 2"));
            }
            (Some(_), true) if is_version_2 => {
                return Err(mistake("it has both “layers” and a “script”. Keep one"));
            }
            (None, false) => {
                return Err(Error::new(ErrorCode::Syntax, "has no “layers”, and no “script”."));
            }
            _ => {}
        }
        let mut warnings =
            root.unknown_keys(if is_version_2 { &KEYS } else { &KEYS[..FIRST_KEYS] });
        warnings.extend(
            root.get("images")?.fields()?.iter().flat_map(|it| it.unknown_keys(&IMAGE_KEYS)),
        );
        let settings = Settings::read(root, is_version_2)?;
        let layers =
            script.is_none().then(|| Layers::read(root, &settings, &mut warnings)).transpose()?;
        let images = match &layers {
            Some(layers) => Some(layers.images(&settings)?),
            None => root
                .get("images")?
                .optional(|all| all.fields()?.into_iter().map(image).collect())?,
        };
        Ok(Self {
            title: root.get("title")?.optional(Field::text)?,
            script,
            layers,
            images,
            settings,
            warnings,
        })
    }
}

impl Settings {
    fn read(root: Field, is_version_2: bool) -> Result<Self, Error> {
        let color = root.get("color")?.optional(Field::text)?;
        let mut settings = Self { is_version_2, color, ..Self::default() };
        for status in root.get("statuses")?.fields()? {
            settings.statuses.insert(status.name.to_owned(), status.boolean()?);
        }
        if !is_version_2 {
            return Ok(settings);
        }
        for option in named(root.get("options")?)? {
            match option.boolean() {
                Ok(is_on) => drop(settings.statuses.insert(option.name.to_owned(), is_on)),
                Err(_) => settings
                    .choices
                    .push(values(option, "true, false, or a list of names in quotes")?),
            }
        }
        for color in named(root.get("colors")?)? {
            settings.colors.push(values(color, "a colour in quotes, or a list of them")?);
        }
        for label in root.get("labels")?.fields()? {
            settings.labels.insert(label.name.to_owned(), label.text()?);
        }
        Ok(settings)
    }

    pub fn choice(&self, id: &str) -> Option<&[String]> {
        self.choices.iter().find(|it| it.0 == id).map(|it| &*it.1)
    }
}

fn named(all: Field) -> Result<Vec<Field>, Error> {
    let fields = all.fields()?;
    if fields.len() > MAX_SETTINGS { Err(all.must_be("at most 500 in number")) } else { Ok(fields) }
}

fn values(field: Field, form: &str) -> Result<(String, Vec<String>), Error> {
    let values =
        field.texts().ok().filter(|it| !it.is_empty()).ok_or_else(|| field.must_be(form))?;
    match () {
        _ if values.len() > MAX_SETTINGS => Err(field.must_be("a list of at most 500")),
        _ if field.name.contains('=') => Err(field.must_be("a name with no “=” in it")),
        _ => Ok((field.name.to_owned(), values)),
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
