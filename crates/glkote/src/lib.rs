//! Translates between our protocol and [GlkOte's](https://eblong.com/zarf/glk/glkote/docs.html),
//! which RemGlk speaks on its standard input and output, and in which transcripts are recorded.
//!
//! A machine says everything once, step by step. GlkOte wants one *update* for each *event*, with
//! only what has changed. A [`Display`] keeps what lies between. The [`remglk`] command and the
//! [`Recorder`] each have one.

mod buffer;
mod display;
mod events;
mod geometry;
mod graphics;
mod grid;
mod metrics;
mod recorder;
pub mod remglk;
mod requests;
mod spans;

pub use display::Display;
pub use events::browser_key;
pub use metrics::Metrics;
pub use recorder::Recorder;
use serde_json::Value;

/// The items of a JSON array. Anything else has none.
pub fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn whole_number(value: &Value) -> Option<u32> {
    value.as_f64().filter(|it| (0.0..=f64::from(u32::MAX)).contains(it)).map(|it| it as u32)
}
