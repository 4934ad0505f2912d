//! What a machine takes in. Nothing else reaches it, which is what makes a game repeatable.

use tsify::Tsify;

use super::{Error, ErrorCode, State};

/// An answer to a wait, or news from the screen.
#[derive(Clone, Debug, PartialEq, Eq, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Input {
    /// A typed line.
    Line {
        /// The whole line.
        text: String,
        /// The one of the wait's `terminators` that finished it, if Enter did not.
        #[tsify(optional)]
        terminator: Option<String>,
    },
    /// One key.
    Key {
        /// The key's name, as in `KeyboardEvent.key`.
        key: String,
    },
    /// A click within the wait's `mouse`.
    Click {
        /// From 0 at the left.
        x: i32,
        /// From 0 at the top.
        y: i32,
        /// The buttons, as in `MouseEvent.buttons`; 1 by default.
        #[tsify(optional)]
        buttons: Option<u16>,
        /// The click is the second of a double click.
        #[tsify(optional)]
        double: Option<bool>,
        /// What had been typed of a line.
        #[tsify(optional)]
        text: Option<String>,
    },
    /// An item of one of the wait's `menus`.
    Menu {
        /// The menu's `id`.
        id: u8,
        /// From 0.
        item: u8,
        /// What had been typed of a line.
        #[tsify(optional)]
        text: Option<String>,
    },
    /// A pressed link in a Glulx story, at a wait that has `links`.
    Link {
        /// The `choice` of its run or picture.
        id: u32,
        /// What it says, for the history.
        #[tsify(optional)]
        label: Option<String>,
    },
    /// Tells a Glulx story what has been typed of a line, before something interrupts it. The wait
    /// stays as it was.
    Typing {
        /// All of the line so far.
        text: String,
    },
    /// Sets a Glulx story's clock. Fits any wait.
    Clock {
        /// In milliseconds since 1970.
        time: i64,
        /// The minutes by which local time is ahead of UTC.
        offset: i32,
    },
    /// A sound has played to its end. Fits any wait of a story, which may then have more to do.
    SoundEnded {
        /// The `id` of the `sound` update that started the sound.
        id: u32,
    },
    /// A pressed button.
    Choice {
        /// The `id` of one of the wait's `choices`.
        id: u32,
    },
    /// The wait's `timeout` has passed.
    Tick,
    /// The file was kept.
    Saved,
    /// The file that was asked for.
    File {
        /// The file's contents.
        #[tsify(type = "Uint8Array")]
        bytes: Vec<u8>,
    },
    /// No file was saved or chosen.
    Cancel,
    /// The screen has a new size. Fits any wait.
    Resize {
        /// The screen's width in characters.
        columns: u32,
        /// The screen's height in lines.
        rows: u32,
    },
    /// Switches one of a picture's statuses.
    Status {
        /// The status's name. `wheels=sport` stands for that value of a choice.
        id: String,
        /// The status's new value.
        on: bool,
    },
    /// Sets a picture's colour.
    Color {
        /// Any CSS colour. Without one, nothing is recoloured, and a named colour has its default.
        #[tsify(optional)]
        color: Option<String>,
        /// Which of its named colours. By default, the first.
        #[tsify(optional)]
        id: Option<String>,
    },
    /// Replaces a picture's script.
    Script {
        /// The whole new script.
        text: String,
    },
    /// The image that was to be decoded.
    Image {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// The pixels, as in `ImageData`. May be empty if the size is past the limit.
        #[tsify(type = "Uint8Array")]
        pixels: Vec<u8>,
    },
}

impl Input {
    /// The error for giving this input to a machine that is in `state`.
    pub fn does_not_fit(&self, state: &State) -> Error {
        let name = match self {
            Self::Line { .. } => "line",
            Self::Key { .. } => "key",
            Self::Click { .. } => "click",
            Self::Menu { .. } => "menu",
            Self::Link { .. } => "link",
            Self::Typing { .. } => "typing",
            Self::Clock { .. } => "clock",
            Self::SoundEnded { .. } => "sound-ended",
            Self::Choice { .. } => "choice",
            Self::Tick => "tick",
            Self::Saved => "saved",
            Self::File { .. } => "file",
            Self::Cancel => "cancel",
            Self::Resize { .. } => "resize",
            Self::Status { .. } => "status",
            Self::Color { .. } => "color",
            Self::Script { .. } => "script",
            Self::Image { .. } => "image",
        };
        let message = format!("A “{name}” input does not fit: the game {}.", state.describe());
        Error::new(ErrorCode::UnexpectedInput, message)
    }
}
