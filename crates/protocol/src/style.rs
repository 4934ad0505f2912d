//! Text and how it looks.

use std::num::NonZeroU64;
use std::ops::Not;

use serde::Serialize;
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
    /// Present for a link or button in the text: the `id` of one of the next wait's `choices`, or
    /// in a Glulx story the `id` for a `link`.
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
    /// So many steps larger than usual, or smaller.
    #[serde(skip_serializing_if = "is_zero")]
    pub size: i8,
    /// For a line that starts with this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<Align>,
    /// A line that starts with this run is set in by so many steps.
    #[serde(skip_serializing_if = "is_zero")]
    pub indent: i8,
    /// Its first word is set in by so many more.
    #[serde(rename = "firstIndent", skip_serializing_if = "is_zero")]
    pub first_indent: i8,
}

/// How a line is set, if not flush left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Align {
    Justify,
    Center,
    Right,
}

fn is_zero(number: &i8) -> bool {
    *number == 0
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

/// The characters of some runs, without their styles.
pub fn text_of(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}
