//! Text and how it looks.

use std::num::NonZeroU64;
use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, de};
use tsify::Tsify;

/// A stretch of text in one style. It is plain text, with `\n` between lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Run {
    /// The characters.
    pub text: String,
    /// Absent for plain text.
    #[serde(skip_serializing_if = "Style::is_plain")]
    #[tsify(optional)]
    pub style: Style,
    /// Present for a link or button in the text: the `id` of one of the next wait's `choices`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub choice: Option<u32>,
}

/// How a run looks. Whatever is absent is off, or left to the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(default)]
pub struct Style {
    /// Bold type.
    #[serde(skip_serializing_if = "Not::not")]
    pub bold: bool,
    /// Italic type.
    #[serde(skip_serializing_if = "Not::not")]
    pub italic: bool,
    /// A fixed-pitch typeface.
    #[serde(skip_serializing_if = "Not::not")]
    pub fixed: bool,
    /// The two colours change places.
    #[serde(skip_serializing_if = "Not::not")]
    pub reverse: bool,
    /// The echo of what the player typed.
    #[serde(skip_serializing_if = "Not::not")]
    pub input: bool,
    /// The colour of the letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foreground: Option<Color>,
    /// The colour behind the letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Color>,
    /// The exact shape of each of the run's characters, which are only the nearest in Unicode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bitmap: Option<Bitmap>,
}

impl Style {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// Eight rows of eight pixels that fill a character's cell, written as 16 hexadecimal digits. The
/// highest bit is the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(into = "String")]
#[tsify(type = "string")]
pub struct Bitmap(pub NonZeroU64);

impl From<Bitmap> for String {
    fn from(Bitmap(bits): Bitmap) -> Self {
        format!("{bits:016x}")
    }
}

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(into = "String")]
#[tsify(type = "string")]
pub struct Color(pub [u8; 3]);

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Color {
    /// Completes "must be ...".
    pub const FORM: &str = "a colour, written #rrggbb";

    pub fn parse(text: &str) -> Option<Self> {
        let is_hex = |hex: &&str| hex.len() == 6 && hex.bytes().all(|it| it.is_ascii_hexdigit());
        let number = u32::from_str_radix(text.strip_prefix('#').filter(is_hex)?, 16).ok()?;
        let [_, channels @ ..] = number.to_be_bytes();
        Some(Self(channels))
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <String as Deserialize>::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| de::Error::custom(format!("expected {}", Self::FORM)))
    }
}

/// The characters of some runs, without their styles.
pub fn text_of(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}
