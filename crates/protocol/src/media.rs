//! A Glulx story's pictures in the text, and its sound channels.

use std::ops::Not;

use serde::Serialize;
use tsify::Tsify;

/// A picture in running text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// The name of its file.
    pub resource: String,
    /// What it shows. It may be empty.
    pub description: String,
    /// Where it stands.
    pub placement: Placement,
    /// In pixels.
    pub width: u32,
    /// In pixels. If the width is changed, this changes in proportion.
    pub height: u32,
    /// Present if it is to have this much of the window's width instead, in 65536ths.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub share: Option<u32>,
    /// The picture's `share` changes only its width.
    #[serde(skip_serializing_if = "Not::not")]
    #[tsify(optional)]
    pub keeps_height: bool,
    /// Present if the story has given its height as a proportion: the picture's own width, and the
    /// height at that width. It is not stored, since `width` and `height` say as much.
    #[serde(skip)]
    pub aspect: Option<[u32; 2]>,
    /// Present if it is to be reduced to at most this much of the window's width, in 65536ths.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub max_share: Option<u32>,
    /// Present for a link: the `id` to answer with.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub choice: Option<u32>,
}

/// Where a picture stands in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    /// In the line, standing on its baseline.
    Up,
    /// In the line, hanging from its top.
    Down,
    /// In the line, level with its middle.
    Center,
    /// In the left margin, with the text flowing round it.
    Left,
    /// In the right margin, with the text flowing round it.
    Right,
}

/// The whole state of a channel, which plays one sound at a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct SoundChannel {
    /// Tells it from the other channels.
    pub id: u32,
    /// What it is playing, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub sound: Option<Playing>,
    /// In proportion: 65536 is the sound as it was recorded.
    pub volume: u32,
    /// Present while the volume is on its way to `volume`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub fade: Option<Fade>,
    /// The channel's sound is held where it is.
    pub paused: bool,
}

/// A sound on a channel. If it plays to the end, say so with `sound-ended`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Playing {
    /// Tells this playing from all others.
    pub id: u32,
    /// The name of its file.
    pub resource: String,
    /// How many times it plays. If absent, until it is stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub times: Option<u32>,
}

/// A gradual change of volume. If it runs to the end, say so with `sound-ended`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Fade {
    /// Tells it from all other fades and sounds.
    pub id: u32,
    /// The volume that it starts from, unless it takes over from another fade.
    pub from: u32,
    /// How long it takes.
    pub milliseconds: u32,
}
