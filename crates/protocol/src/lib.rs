//! All that a machine and a screen share. The TypeScript declarations are generated from these
//! types, doc comments included.
//!
//! A machine has a [`Layout`] of windows. Each step gives an [`Output`]: updates to those windows,
//! and the [`Request`]s that are pending. An [`Input`] answers one of them.

mod canvas;
mod choice;
pub mod command;
mod display_list;
mod error;
mod input;
mod inspection;
mod machine;
mod media;
mod random;
mod request;
mod runtime;
mod setup;
mod style;
mod update;
mod window;

pub use canvas::{Area, Caret, Mark, Paint};
pub use choice::{Choice, ChoiceKind, Direction};
pub use display_list::{DisplayList, Placed};
pub use error::{Details, Error, ErrorCode};
pub use input::Input;
pub use inspection::{Debugger, Inspect, Inspection, Row};
pub use machine::{DEFAULT_BUDGET, Machine, Output, Part, SaveFiles, Snapshots};
pub use media::{Fade, Picture, Placement, Playing, SoundChannel};
pub use random::SplitMix;
pub use request::{Cursor, FileKind, Menu, Request, State};
pub use runtime::{NewRuntime, Regions, Runtime};
pub use setup::{
    CellSize, Extensions, File, Format, Identity, Info, Kind, Media, Options, Seed, Start, Support,
};
pub use style::{Align, Bitmap, Color, Run, Style, StyleName, text_of};
pub use update::{Channel, Milestone, Setting, Status, Time, Update};
pub use window::{Axis, Layout, Size, WindowId, WindowKind, WindowUpdate};

/// Leaves bytes out of JSON, which would make them many times as large.
fn sent_apart<T, S: serde::Serializer>(_: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_unit()
}
