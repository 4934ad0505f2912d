//! JavaScript bindings for making and merging versions of records, and sorting releases into works.

use history::identity::Build;
use records::{Clock, Stamp};
use wasm_bindgen::prelude::*;
use xxhash_rust::xxh64::Xxh64;

use crate::incoming;
use crate::outgoing::{Throw, data};

/// As [`records::merge`].
#[wasm_bindgen(unchecked_return_type = "number[]")]
pub fn merge(
    #[wasm_bindgen(unchecked_param_type = "Stamp[]")] versions: &JsValue,
) -> Result<JsValue, JsValue> {
    let versions: Vec<Stamp> = incoming::value(versions, "A stored record").or_throw()?;
    Ok(data(&records::merge(&versions)))
}

/// Gives [`Clock::after`], and its id.
#[wasm_bindgen(js_name = clockAfter, unchecked_return_type = "[Clock, string]")]
pub fn clock_after(
    #[wasm_bindgen(unchecked_param_type = "Clock[]")] seen: &JsValue,
    writer: &str,
    least: f64,
) -> Result<JsValue, JsValue> {
    let seen: Vec<Clock> = incoming::value(seen, "A stored record").or_throw()?;
    let clock = Clock::after(&seen, writer, least as u64);
    Ok(data(&(&clock, clock.id())))
}

/// As [`history::works::works`].
#[wasm_bindgen(unchecked_return_type = "string[][]")]
pub fn works(
    #[wasm_bindgen(unchecked_param_type = "[string, Build][]")] builds: Vec<JsValue>,
    #[wasm_bindgen(unchecked_param_type = "[string, string][]")] links: &JsValue,
) -> Result<JsValue, JsValue> {
    // Storage may hold anything. What is not a build is passed over.
    let builds: Vec<(String, Build)> =
        builds.iter().filter_map(|it| incoming::value(it, "A build").ok()).collect();
    let links: Vec<_> = incoming::value(links, "A stored record").or_throw()?;
    Ok(data(&history::works::works(&builds, &links)))
}

/// An XXH64 of bytes that come in pieces. The platform's own digests take no stream, and are
/// missing from a page that is not served securely.
#[wasm_bindgen]
#[derive(Default)]
pub struct Digest(Xxh64);

#[wasm_bindgen]
impl Digest {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Finishing also frees the digest.
    pub fn finish(self) -> String {
        history::format_id(self.0.digest())
    }
}

/// As [`history::log::intact_length`].
#[wasm_bindgen(js_name = intactLength)]
pub fn intact_length(block: &[u8]) -> usize {
    history::log::intact_length(block)
}
