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
    #[serde(skip_serializing_if = "Style::is_plain", serialize_with = "with_name")]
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
    /// Glk's name for it, by which a style sheet knows it. Absent for `normal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<StyleName>,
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
    /// How many steps larger than usual the text is. Negative is smaller.
    #[serde(skip_serializing_if = "is_zero")]
    pub size: i8,
    /// The alignment of a line that starts with this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<Align>,
    /// A line that starts with this run is set in by so many steps.
    #[serde(skip_serializing_if = "is_zero")]
    pub indent: i8,
    /// The first word of such a line is set in by so many more steps.
    #[serde(rename = "firstIndent", skip_serializing_if = "is_zero")]
    pub first_indent: i8,
}

/// One of Glk's styles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum StyleName {
    #[default]
    Normal,
    Emphasized,
    Preformatted,
    Header,
    Subheader,
    Alert,
    Note,
    BlockQuote,
    Input,
    User1,
    User2,
}

impl StyleName {
    /// In the order of Glk's `style` constants.
    pub const ALL: [Self; 11] = {
        use StyleName::*;
        [
            Normal,
            Emphasized,
            Preformatted,
            Header,
            Subheader,
            Alert,
            Note,
            BlockQuote,
            Input,
            User1,
            User2,
        ]
    };

    pub fn from_number(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }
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

fn with_name<S: serde::Serializer>(style: &Style, serializer: S) -> Result<S::Ok, S::Error> {
    let name = Some(style.name()).filter(|&it| it != StyleName::Normal);
    Style { name, ..*style }.serialize(serializer)
}

impl Style {
    /// A style that was given no name has the one that Bocfel and ZVM give the Z-machine's.
    pub fn name(&self) -> StyleName {
        use StyleName::*;
        self.name.unwrap_or(match (self.bold, self.italic, self.fixed) {
            _ if self.input => Input,
            (false, false, false) => Normal,
            (false, false, true) => Preformatted,
            (false, true, false) => Emphasized,
            (false, true, true) => User2,
            (true, false, false) => Subheader,
            (true, false, true) => User1,
            (true, true, false) => Alert,
            (true, true, true) => Note,
        })
    }

    /// The name is kept only if the rest does not imply it, so that equal styles compare equal.
    pub fn named(self, name: StyleName) -> Self {
        let unnamed = Self { name: None, ..self };
        Self { name: Some(name).filter(|&it| it != unnamed.name()), ..self }
    }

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
