//! What a machine puts out.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::{Area, Caret, Color, Mark, Picture, Run, SoundChannel};

/// One thing to show or keep. Skip the types that you do not know: there will be more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Update {
    /// More text for the main window.
    Text {
        /// The text, unwrapped.
        runs: Vec<Run>,
    },
    /// The main window starts a blank page.
    Clear {
        /// The colour of text on the new page. Present together with `background`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        foreground: Option<Color>,
        /// The new page's colour, if the game chose one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        background: Option<Color>,
    },
    /// A new status line.
    Status {
        /// Where the player is.
        location: String,
        /// Points so far, in a game that keeps score.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        score: Option<i16>,
        /// Moves so far, in a game that keeps score.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        moves: Option<u16>,
        /// The time of day, in a game that keeps time.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        time: Option<Time>,
    },
    /// The whole new contents of the character grid above the main window.
    Grid {
        /// The width of every row.
        columns: u32,
        /// The rows from the top; none when the grid is closed.
        rows: Vec<Vec<Run>>,
    },
    /// A box of fixed-pitch text, such as a quotation, to show among the main window's text.
    Box {
        /// The box's rows from the top.
        rows: Vec<Vec<Run>>,
    },
    /// A picture that the main window's next text stands beside, such as a drop capital.
    Figure {
        /// The name of its file.
        resource: String,
        /// In pixels, of which a line has 16.
        width: i32,
        /// The height in pixels, of which a line has 16.
        height: i32,
        /// What it shows. It may be empty.
        description: String,
    },
    /// A picture at this point of the text.
    Picture(Picture),
    /// The text goes on below any pictures in its margins.
    FlowBreak,
    /// All that is now in a graphics window, or on the screen of a version 6 story. That story's
    /// running text also comes as `text`.
    Canvas {
        /// In pixels.
        width: i32,
        /// In pixels.
        height: i32,
        /// To be painted in order.
        marks: Vec<Mark>,
        /// Where typing goes.
        caret: Caret,
        /// What is written on it besides running text, and what its pictures show, from the top.
        captions: Vec<String>,
    },
    /// The canvas has text that is about to go. Let it be read before the next step.
    More,
    /// A short beep.
    Bleep {
        /// The beep is the higher of the two.
        high: bool,
    },
    /// Play a sound in place of whatever is on its channel. If it plays to the end, say so with
    /// `sound-ended`.
    Sound {
        /// Tells this playing from all others.
        id: u32,
        /// Each plays one sound at a time.
        channel: Channel,
        /// The name of its file.
        resource: String,
        /// From 1 to 8, in proportion.
        volume: u8,
        /// How many times it plays. If absent, until it is stopped.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        times: Option<u8>,
        /// The sound before it is first to be heard through once.
        queued: bool,
    },
    /// Stop whatever is playing or queued on a channel.
    Silence {
        /// The channel to silence.
        channel: Channel,
    },
    /// A channel of a Glulx story has changed.
    SoundChannel(SoundChannel),
    /// All that the player of an adventure now carries.
    Inventory {
        /// The objects' names.
        objects: Vec<String>,
    },
    /// An adventure has been won or lost, or has a new save point.
    Milestone {
        /// Which kind of milestone was reached.
        kind: Milestone,
        /// A sentence that says so, in the adventure's language.
        message: String,
    },
    /// A picture's script starts to run, with these settings.
    Settings {
        /// The statuses that the script reads.
        statuses: Vec<Status>,
        /// The colour, if there is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        color: Option<Color>,
        /// The picture's options that have several values.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[tsify(optional)]
        choices: Vec<Setting>,
        /// The picture's named colours.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[tsify(optional)]
        colors: Vec<Setting>,
    },
    /// A finished picture.
    Image {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// Red, green, blue and straight alpha, row by row, as in `ImageData`.
        #[serde(serialize_with = "super::sent_apart")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        pixels: Rc<Vec<u8>>,
        /// The rest is as in the last picture.
        #[serde(skip)]
        changed: Area,
    },
    /// More of the transcript that the player asked the story to keep.
    Transcript {
        /// To be appended.
        text: String,
    },
    /// More of the list of commands that the player asked the story to record.
    Recording {
        /// To be appended.
        text: String,
    },
    /// The game made a mistake that it can survive.
    Warning {
        /// A sentence that names the mistake and the place.
        message: String,
        /// The place in a script or a source, from 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(optional)]
        line: Option<u32>,
    },
}

/// Where a sound plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    /// The channel for AIFF sounds.
    Effect,
    /// The channel for all other sounds.
    Music,
}

/// A moment of an adventure that its own text does not announce.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Milestone {
    /// The game ends.
    Won,
    /// The choices that follow lead back into the game.
    Lost,
    /// There is a new save point.
    Saved,
}

/// One of a picture's switches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Status {
    /// The switch's name in the script.
    pub id: String,
    /// Whether the switch is on.
    pub on: bool,
    /// What to call it, if its descriptor is of version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub label: Option<String>,
}

/// One of a picture's choices or named colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Setting {
    /// The setting's name in the descriptor.
    pub id: String,
    /// What to call it.
    pub label: String,
    /// What it is now. A colour is written `#rrggbb`.
    pub value: String,
    /// The values to choose from, each with its label. The first is the default.
    pub values: Vec<(String, String)>,
}

/// A time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Time {
    /// 0 to 23.
    pub hours: u16,
    /// 0 to 59.
    pub minutes: u16,
}
