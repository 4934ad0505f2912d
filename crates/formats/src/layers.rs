//! The layers of a descriptor. The bitmap crate compiles them to a script.

use std::collections::BTreeSet;

use protocol::{Error, ErrorCode};

use crate::descriptor::{ImageEntry, Settings};
use crate::json::{Field, mistake};
use crate::names::summary;

const KEYS: [&str; 9] =
    ["image", "when", "x", "y", "opacity", "tint", "recolor", "key", "tolerance"];
const MAX_LAYERS: usize = 1000;
const MAX_IMAGES: usize = 10_000;
/// In degrees of hue.
const USUAL_TOLERANCE: f64 = 20.0;

pub struct Layers {
    /// Without it, that of the first layer's image.
    pub size: Option<(i32, i32)>,
    /// From the bottom.
    pub all: Vec<Layer>,
}

pub struct Layer {
    /// The image's path as it was written.
    pub image: String,
    /// `image`, cut at its braces. Every second piece is an option's name.
    pub pieces: Vec<String>,
    pub when: Vec<Condition>,
    pub x: i32,
    pub y: i32,
    /// From 0 to 1.
    pub opacity: f64,
    /// A colour's name.
    pub tint: Option<String>,
    pub recolor: Option<Recolor>,
}

pub struct Condition {
    pub option: String,
    /// A switch has none.
    pub value: Option<String>,
    pub is_negated: bool,
}

pub struct Recolor {
    /// The name of the colour that replaces `key`.
    pub color: String,
    pub key: String,
    pub tolerance: f64,
}

impl Layers {
    pub(crate) fn read(
        root: Field,
        settings: &Settings,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let side = |name| {
            root.get(name)?.optional(|it| {
                let side = it.integer().ok().filter(|side| (1..=8192).contains(side));
                side.ok_or_else(|| it.must_be("a whole number from 1 to 8192"))
            })
        };
        let size = match (side("width")?, side("height")?) {
            (Some(width), Some(height)) => Some((width, height)),
            (None, None) => None,
            _ => return Err(mistake("give both “width” and “height”, or neither")),
        };
        let list = root.get("layers")?;
        let fields = list.list(Ok)?;
        if !(1..=MAX_LAYERS).contains(&fields.len()) {
            return Err(list.must_be("a list of 1 to 1,000 layers"));
        }
        warnings.extend(fields.iter().flat_map(|it| it.unknown_keys(&KEYS)));
        let read = |(field, number): (Field, usize)| {
            let place = format!("a mistake in layer {number}:");
            Layer::read(field, settings).map_err(|error| {
                error.with(|it| it.message = it.message.replacen("a mistake:", &place, 1))
            })
        };
        Ok(Self { size, all: fields.into_iter().zip(1..).map(read).collect::<Result<_, _>>()? })
    }

    /// All that some setting would show. Each is named by its path.
    pub(crate) fn images(&self, settings: &Settings) -> Result<Vec<ImageEntry>, Error> {
        let mut all = BTreeSet::new();
        for (index, layer) in self.all.iter().enumerate() {
            // The one that gives the size is needed even while it is hidden.
            let when = if index == 0 && self.size.is_none() { &[] } else { &*layer.when };
            layer.add_paths(when, settings, &mut all)?;
        }
        Ok(all
            .into_iter()
            .map(|file| ImageEntry { name: file.clone(), file, x: 0, y: 0 })
            .collect())
    }
}

impl Layer {
    fn read(field: Field, settings: &Settings) -> Result<Self, Error> {
        const LONGEST_PATH: usize = 1000;
        let image = field.get("image")?.text()?;
        let pieces: Vec<_> = image.split(['{', '}']).map(str::to_owned).collect();
        if pieces.len().is_multiple_of(2) || image.len() > LONGEST_PATH {
            return Err(field.get("image")?.must_be("a file’s name, with any option as {name}"));
        }
        pieces.iter().skip(1).step_by(2).try_for_each(|it| values_of(it, settings).map(drop))?;
        let color = |key| match field.get(key)?.optional(Field::text)? {
            Some(name) if settings.colors.iter().all(|it| it.0 != name) => {
                Err(not_among(&name, "the colors", settings.colors.iter().map(|it| &it.0)))
            }
            name => Ok(name),
        };
        let number = |key, usual, most: f64| {
            let own = field.get(key)?;
            let number = Some(own.optional(Field::number)?.unwrap_or(usual))
                .filter(|it| (0.0..=most).contains(it));
            number.ok_or_else(|| own.must_be(&format!("a number from 0 to {}", most as u32)))
        };
        let offset = |axis| field.get(axis)?.optional(Field::integer).map(|it| it.unwrap_or(0));
        let recolor = match (color("recolor")?, field.get("key")?.optional(Field::text)?) {
            (Some(color), Some(key)) => Some(Recolor {
                color,
                key,
                tolerance: number("tolerance", USUAL_TOLERANCE, 180.0)?,
            }),
            (None, None) => None,
            _ => {
                return Err(mistake(
                    "“recolor” goes with “key”, the colour in the image that it replaces",
                ));
            }
        };
        let when = field.get("when")?.texts()?;
        Ok(Self {
            when: when.iter().map(|it| Condition::read(it, settings)).collect::<Result<_, _>>()?,
            x: offset("x")?,
            y: offset("y")?,
            opacity: number("opacity", 1.0, 1.0)?,
            tint: color("tint")?,
            image,
            pieces,
            recolor,
        })
    }

    /// Adds the layer's image path for each way to set its options that `when` allows.
    fn add_paths(
        &self,
        when: &[Condition],
        settings: &Settings,
        all: &mut BTreeSet<String>,
    ) -> Result<(), Error> {
        let too_many =
            || Error::new(ErrorCode::TooLarge, "names more than the limit of 10,000 images.");
        let ids: BTreeSet<_> = self.pieces.iter().skip(1).step_by(2).collect();
        let mut ways = vec![self.pieces.clone()];
        for id in ids {
            let mut values = values_of(id, settings)?;
            values.retain(|value| when.iter().all(|it| it.option != *id || it.allows(value)));
            if all.len() + ways.len() * values.len() > MAX_IMAGES {
                return Err(too_many());
            }
            let with = |way: &[String], value: &str| {
                let is_its_place = |at: usize| at % 2 == 1 && self.pieces[at] == *id;
                (0..way.len())
                    .map(|at| if is_its_place(at) { value } else { &way[at] }.to_owned())
                    .collect()
            };
            ways = ways.iter().flat_map(|way| values.iter().map(|it| with(way, it))).collect();
        }
        all.extend(ways.iter().map(|it| it.concat()));
        Ok(())
    }
}

impl Condition {
    /// `rack`, `!rack`, `wheels=sport` or `wheels!=sport`.
    fn read(text: &str, settings: &Settings) -> Result<Self, Error> {
        let (option, is_negated) =
            text.trim().strip_prefix('!').map_or((text.trim(), false), |it| (it.trim(), true));
        // An illustration's switch may be named as `counter:knocks=3`.
        if settings.statuses.contains_key(option) {
            return Ok(Self { option: option.into(), value: None, is_negated });
        }
        let (left, value) = option.split_once('=').unwrap_or((option, ""));
        let (option, value) = (left.trim_end_matches('!').trim(), value.trim());
        let values = values_of(option, settings)?;
        if !values.contains(&value) {
            let forms: Vec<_> = values.iter().map(|it| format!("{option}={it}")).collect();
            return Err(not_among(text, "the conditions on that option", forms.iter()));
        }
        Ok(Self {
            option: option.into(),
            value: Some(value.into()),
            is_negated: is_negated != left.ends_with('!'),
        })
    }

    fn allows(&self, value: &str) -> bool {
        (self.value.as_deref().unwrap_or("true") == value) != self.is_negated
    }
}

fn values_of<'a>(option: &str, settings: &'a Settings) -> Result<Vec<&'a str>, Error> {
    match settings.choice(option) {
        Some(values) => Ok(values.iter().map(String::as_str).collect()),
        None if settings.statuses.contains_key(option) => Ok(vec!["false", "true"]),
        None => Err(not_among(
            option,
            "the options",
            settings.choices.iter().map(|it| &it.0).chain(settings.statuses.keys()),
        )),
    }
}

fn not_among<'a>(name: &str, what: &str, known: impl Iterator<Item = &'a String>) -> Error {
    let mut known: Vec<_> = known.cloned().collect();
    known.sort();
    let known = if known.is_empty() { "there are none".into() } else { summary(&known) };
    mistake(&format!("“{name:.40}” is not among {what} ({known})"))
}
