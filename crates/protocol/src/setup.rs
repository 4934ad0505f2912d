//! What goes into `load`, and what it learns about the game.

use serde::Serialize;
use tsify::Tsify;

use crate::NewRuntime;

/// A file as it was dropped.
#[derive(Clone, Debug)]
pub struct File {
    /// The file's name or path. May be empty; contents decide what kind of file this is.
    pub name: String,
    /// The file's contents.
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
    /// The host has chosen the seed, so it will not be surprised by the real time either.
    pub is_repeatable: bool,
    /// The screen's width in characters.
    pub columns: u32,
    /// The screen's height in lines.
    pub rows: u32,
    /// Which game to play when the files hold several: one of [`Error::games`](super::Error).
    pub pick: Option<String>,
    /// A picture's script may have a mistake in it, which then comes out of `step`.
    pub for_editing: bool,
    /// A picture asks for each listed image that did not come, as a data file, once it is to show.
    pub fetches_images: bool,
    /// A story with no metadata is played until it gives its title.
    pub reads_banner: bool,
    /// The host wants to be given back the files that the game is made of.
    pub keeps_files: bool,
    pub support: Support,
    /// The pixels of a character, across and down, if the host has its own.
    pub cell: Option<[u32; 2]>,
    /// The host keeps the files that a Glulx story names. Otherwise they last as long as the game.
    pub data_files: bool,
    /// The most characters that the host sets in a line of text, however wide the screen is.
    pub longest_line: Option<u32>,
    /// The host scales graphics windows to fit. So a story may be told of the screen that it was
    /// made for, and on a narrow screen a window beside the story is put above or below it instead.
    pub fits_screen: bool,
    /// Runs compiled code. Without a runtime, a story is only interpreted.
    pub runtime: Option<NewRuntime>,
    /// Unicode's NFD. See `compose`.
    pub decompose: fn(&str) -> String,
    /// Unicode's NFC, for file names: macOS stores accents apart from their letters. The tables
    /// for it are large, so the host lends its own.
    pub compose: fn(&str) -> String,
}

/// What a Glulx story is offered besides text.
#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub pictures: bool,
    /// Pictures whose size follows their window's.
    pub scaling: bool,
    pub graphics_windows: bool,
    pub sound: bool,
    pub timers: bool,
    pub links: bool,
}

impl Support {
    pub const fn all(is_on: bool) -> Self {
        Self {
            pictures: is_on,
            scaling: is_on,
            graphics_windows: is_on,
            sound: is_on,
            timers: is_on,
            links: is_on,
        }
    }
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
            is_repeatable: true,
            columns: 80,
            rows: 25,
            pick: None,
            for_editing: false,
            fetches_images: false,
            reads_banner: true,
            keeps_files: false,
            support: Support::all(true),
            cell: None,
            data_files: true,
            longest_line: None,
            fits_screen: false,
            runtime: None,
            decompose: str::to_owned,
            compose: str::to_owned,
        }
    }
}

/// What a game's files say about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Info {
    /// Which machine runs it.
    pub kind: Kind,
    /// Present for a story that is not for the Z-machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub format: Option<Format>,
    /// Identifies this release of this game, whatever its file is called. Rely on no form of it.
    pub id: String,
    /// The title in its metadata or its banner, or else its file's name, which may be empty.
    pub title: String,
    /// Who wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub author: Option<String>,
    /// Who its banner says wrote it, if it has no metadata.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub byline: Option<String>,
    /// What its metadata says about it, with a blank line between paragraphs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub blurb: Option<String>,
    /// The language of its text, as a BCP 47 tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub language: Option<String>,
    /// The game's cover art.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "super::sent_apart")]
    #[tsify(optional, type = "Blob")]
    pub cover: Option<Media>,
    /// Present for a picture: the text of its script.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub script: Option<String>,
    /// The images that a picture may ask for. The package's `load` leaves none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub unfetched: Vec<String>,
    /// Present when a picture came with a story or adventure: the `pick` that loads it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub illustration: Option<String>,
    /// An adventure asks who is reading it, and keeps their results.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub classroom: bool,
    /// The author of a classroom adventure lets readers undo a move.
    #[serde(rename = "allowsUndo", skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub allows_undo: bool,
    /// An adventure opens by asking for the reader's first name.
    #[serde(rename = "asksFirstName", skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub asks_first_name: bool,
    /// Present for an adventure that has been shared from the editor.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub identity: Option<Identity>,
    /// A story has sounds that not every browser decodes by itself.
    #[serde(rename = "needsDecoder", skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub needs_decoder: bool,
    /// A story came with Vorple's scripts, which are not run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    pub vorple: bool,
    /// Present for a machine that also draws in pixels. Its screen is measured in cells of this size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub cell: Option<CellSize>,
    /// Present for a machine that saves files: how their names usually end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub extensions: Option<Extensions>,
    /// The names of the files that an adventure's pictures are in.
    #[serde(skip)]
    pub pictures: Vec<String>,
    /// Sentences about its files: those that were passed over, and mistakes that do no harm.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[tsify(optional)]
    pub warnings: Vec<String>,
    /// Tells apart two games that have one id.
    #[serde(skip)]
    pub fingerprint: u32,
    /// The IFID (Treaty of Babel) that its files state. All builds of a game share it.
    #[serde(skip)]
    pub ifid: Option<String>,
    /// A story's release number.
    #[serde(skip)]
    pub release: Option<u16>,
    /// A story's serial number, by which its banner is known.
    #[serde(skip)]
    pub serial: Option<String>,
    /// The name of the game's file, without folders or extension.
    #[serde(skip)]
    pub file_stem: String,
    /// The title comes from its metadata or its banner, and not from its file's name.
    #[serde(skip)]
    pub has_own_title: bool,
}

/// What stays the same through all of an adventure's corrections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    pub id: String,
    /// The title that its places and results were kept under, before it had an id.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub former_title: Option<String>,
}

/// The size of one character of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct CellSize {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// The endings of the names of a machine's files, each with its dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Extensions {
    /// The extension of a saved position.
    pub position: &'static str,
    /// The extension of a story's own data.
    pub data: &'static str,
}

/// A kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A game for the Z-machine or Glulx.
    #[default]
    Story,
    /// A game for the room machine.
    Adventure,
    /// A picture for the bitmap machine.
    Picture,
}

/// A format of story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Glulx,
}

/// An image or sound file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Media {
    /// A media type, such as `image/png`.
    pub media_type: &'static str,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl Info {
    /// Tells this build from all others.
    pub fn key(&self) -> String {
        format!("{}-{:08x}", self.id, self.fingerprint)
    }

    /// Whether it is a story that has only its file's name, and may print a banner.
    pub fn lacks_title(&self) -> bool {
        self.serial.is_some() && !self.has_own_title
    }

    pub fn set_banner(&mut self, title: String, author: Option<String>) {
        (self.title, self.byline, self.has_own_title) = (title, author, true);
    }
}
