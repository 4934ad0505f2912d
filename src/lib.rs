//! The interface for JavaScript: checks and converts what crosses the boundary, and nothing more.
//! `api/` exports a part of it, and the rest is for the shell and the command.
//!
//! Each package in `modules/` links this with one machine, so a reader downloads only the machine
//! that their game needs. They are packages of their own also because Cargo leaves out link-time
//! optimisation for one that is a Rust library.

#[cfg(feature = "history")]
mod aids;
#[cfg(feature = "history")]
mod builds;
mod game;
mod incoming;
mod outgoing;
#[cfg(feature = "history")]
mod playthrough;
#[cfg(feature = "history")]
mod storage;

use protocol::{Error, File, Options, Update};
use wasm_bindgen::prelude::*;

pub use game::Game;
#[cfg(feature = "history")]
pub use playthrough::Playthrough;

use outgoing::{Throw, data, object};

/// Smaller and quicker than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export interface NamedBytes { name: string; bytes: Uint8Array<ArrayBuffer> }";

/// The files, with each zip replaced by what is in it.
#[wasm_bindgen(unchecked_return_type = "NamedBytes[]")]
pub fn unzip(files: &JsValue) -> Result<JsValue, JsValue> {
    let files = formats::zip::flatten(incoming::files(files).or_throw()?, str::to_owned);
    Ok(outgoing::files(&files.or_throw()?))
}

type Compiler = fn(Vec<File>, &Options) -> Result<(Vec<File>, Vec<Update>), Error>;

/// Gives the files that a machine's compiler makes, and its warnings.
pub fn compile(compiler: Compiler, files: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    let (files, options) = incoming::files_and_options(files, options).or_throw()?;
    let (files, warnings) = compiler(files, &options).or_throw()?;
    Ok(object(&[("files", outgoing::files(&files)), ("warnings", data(&warnings))]))
}
