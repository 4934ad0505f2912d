//! JavaScript bindings for what to do when a game opens, and the stored builds that this depends
//! on.

use history::identity::Build;
use history::{StoredLog, opening};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::incoming::{self, field};
use crate::log::with_bytes;
use crate::outgoing::{self, Throw, data};

/// Decides whether to resume, import, replay or offer.
#[wasm_bindgen(js_name = planOpening, unchecked_return_type = "OpeningPlan")]
pub fn plan_opening(
    #[wasm_bindgen(unchecked_param_type = "OpeningFacts")] facts: &JsValue,
) -> Result<JsValue, JsValue> {
    // Storage may hold anything. What is not a build is passed over.
    let stored = field(facts, "stored").dyn_into::<Array>().unwrap_or_default();
    let builds = outgoing::list(stored.iter().filter(|it| build(it).is_some()));
    let copy = Object::assign(&Object::new(), facts.unchecked_ref::<Object>());
    let facts = incoming::value(&outgoing::with(copy.into(), "stored", &builds), "The facts");
    Ok(data(&opening::plan(&facts.or_throw()?)))
}

/// Describes a build that the first release stored. See [`Build::version_1_namesake`].
#[wasm_bindgen(js_name = version1Namesake, unchecked_return_type = "Build")]
pub fn version_1_namesake(
    own: &JsValue,
    noted_as: &str,
    key: String,
    address: Option<String>,
    rows: Vec<JsValue>,
) -> JsValue {
    let log = with_bytes(&rows, StoredLog::version_1);
    data(&build(own).map(|it| it.version_1_namesake(noted_as, key, address, &log)))
}

fn build(value: &JsValue) -> Option<Build> {
    incoming::value(value, "The build").ok()
}
