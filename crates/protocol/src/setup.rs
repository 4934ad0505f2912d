//! What goes into `load`, and what it learns about the game.

use serde::Serialize;
use tsify::Tsify;

/// A file as it was dropped.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name or path. May be empty; contents decide what kind of file this is.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Where a game's random numbers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    /// Triptych's own generator.
    Own(u32),
    /// The numbers that `dfrotz -s` gives, so that published walkthroughs replay.
    Frotz(u32),
}

/// How to start a game.
#[derive(Clone, Debug)]
pub struct Options {
    /// The same files, options and inputs always give the same game.
    pub seed: Seed,
    /// The screen's width in characters.
    pub columns: u32,
    /// The screen's height in lines.
    pub rows: u32,
    /// Which game to play when the files hold several: one of [`Error::games`](super::Error).
    pub pick: Option<String>,
    /// A picture's script may have a mistake in it, which then comes out of `step`.
    pub for_editing: bool,
    /// A story with no metadata is played until it gives its title.
    pub reads_banner: bool,
    /// Unicode's NFC, for file names: macOS stores accents apart from their letters. The tables
    /// for it are large, so the host lends its own.
    pub compose: fn(&str) -> String,
}

/// The options that decide how a game goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub seed: Seed,
    pub columns: u32,
    pub rows: u32,
}

impl Options {
    pub fn start(&self) -> Start {
        Start { seed: self.seed, columns: self.columns, rows: self.rows }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: Seed::Own(0),
            columns: 80,
            rows: 25,
            pick: None,
            for_editing: false,
            reads_banner: true,
            compose: str::to_owned,
        }
    }
}

/// What a game's files say about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Info {
    /// Which machine runs it.
    pub kind: Kind,
    /// Identifies this release of this game, whatever its file is called. Rely on no form of it.
    pub id: String,
    /// The title in its metadata or its banner, or else its file's name, which may be empty.
    pub title: String,
    /// Who wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub author: Option<String>,
    /// The language of its text, as a BCP 47 tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub language: Option<String>,
    /// Its cover art.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "super::sent_apart")]
    #[tsify(optional, type = "Blob")]
    pub cover: Option<Media>,
    /// Present for a picture: the text of its script.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub script: Option<String>,
    /// Present when a picture came with a story or adventure: the `pick` that loads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub illustration: Option<String>,
    /// Tells apart two games that have one id.
    #[serde(skip)]
    pub fingerprint: u32,
    /// The IFID (Treaty of Babel) that its files state. All builds of a game share it.
    #[serde(skip)]
    pub ifid: Option<String>,
    /// Its file's name, without folders or extension.
    #[serde(skip)]
    pub file_stem: String,
    /// The title comes from its metadata or its banner, and not from its file's name.
    #[serde(skip)]
    pub has_own_title: bool,
}

/// A kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// For the Z-machine.
    #[default]
    Story,
    /// For the room machine.
    Adventure,
    /// For the bitmap machine.
    Picture,
}

/// An image or sound file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Media {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The file's contents.
    pub bytes: Vec<u8>,
}
