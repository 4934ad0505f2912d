//! The interface for JavaScript: checks and converts what crosses the boundary, and nothing more.
//! `api/` exports a part of it, and the rest is for the shell and the command.
//!
//! Each package in `modules/` links this with one machine, so a reader downloads only the machine
//! that their game needs. They are packages of their own also because Cargo leaves out link-time
//! optimisation for one that is a Rust library.

#[cfg(feature = "history")]
mod aids;
mod game;
pub mod incoming;
#[cfg(feature = "history")]
mod log;
pub mod machines;
#[cfg(feature = "history")]
mod opening;
pub mod outgoing;
#[cfg(feature = "history")]
mod playthrough;
#[cfg(feature = "recording")]
mod recording;
#[cfg(feature = "records")]
mod records;
#[cfg(feature = "history")]
mod replay;
mod runtime;
#[cfg(feature = "history")]
mod session;
mod single_window;
#[cfg(feature = "testing")]
mod suite;

use protocol::{Error, File, Kind, Options, Update};
use wasm_bindgen::prelude::*;

pub use game::Game;
#[cfg(feature = "history")]
pub use playthrough::Playthrough;
#[cfg(feature = "testing")]
pub use suite::Suite;

pub use outgoing::data;
use outgoing::{Throw, object};

/// Smaller and quicker than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface NamedBytes { name: string; bytes: Uint8Array<ArrayBuffer> }
export interface SortedFiles { files: NamedBytes[]; savedPositions: NamedBytes[]; dataFiles: NamedBytes[] }";

/// As [`formats::revision::revise`].
#[wasm_bindgen]
pub fn revise(own: Vec<String>, dropped: Vec<String>, has_picture: bool) -> Option<Vec<String>> {
    let dropped: Vec<_> = dropped.iter().map(|it| incoming::compose(it)).collect();
    formats::revision::revise(&own, &dropped, has_picture)
}

type Compiler = fn(Vec<File>, &Options) -> Result<(Vec<File>, Vec<Update>), Error>;

/// Gives the files that a machine's compiler makes, and its warnings.
pub fn compile(compiler: Compiler, files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = incoming::files_and_options(files, options).or_throw()?;
    let (files, warnings) = compiler(files, &options).or_throw()?;
    Ok(object(&[("files", outgoing::files(&files)), ("warnings", data(&warnings))]))
}

/// The files and options that `load` would have, if it were given no options.
pub fn arguments(files: &JsValue) -> Result<(Vec<File>, Options), JsValue> {
    incoming::files_and_options(files, &JsValue::UNDEFINED).or_throw()
}

type Sorter = fn(Vec<File>, &Options) -> Result<(Kind, Vec<File>), Error>;

/// Gives the kind of game, and its files.
pub fn sort_files(sorter: Sorter, files: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = arguments(files)?;
    let (kind, files) = sorter(files, &options).or_throw()?;
    Ok(object(&[("kind", data(&kind)), ("files", outgoing::files(&files))]))
}
