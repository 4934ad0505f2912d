//! [`crate::Game`] for JavaScript.

use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::playthrough::Playthrough;
use super::{incoming, outgoing};
use crate::playthrough::{self, Time};
use crate::protocol::{Step, Wait};

#[wasm_bindgen]
pub struct Game(pub(super) crate::Game);

/// What a game and a playthrough both have. wasm-bindgen exports no trait's methods.
macro_rules! playable {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            #[wasm_bindgen(getter, unchecked_return_type = "Info")]
            pub fn info(&self) -> JsValue {
                outgoing::info(self.0.info())
            }

            #[wasm_bindgen(unchecked_return_type = "Step")]
            pub fn step(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
                // The cast saturates, so `Infinity` is the largest budget.
                Ok(outgoing::step(&self.0.step(budget.map(|budget| budget as u32))?))
            }

            pub fn input(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "Input")] input: &JsValue,
            ) -> Result<(), JsValue> {
                Ok(self.0.input(incoming::input(input)?)?)
            }

            pub fn resource(&self, name: &str) -> Option<Blob> {
                self.0.resource(name).as_ref().map(outgoing::blob)
            }

            #[wasm_bindgen(unchecked_return_type = "Inspection")]
            pub fn inspect(&self, around: Option<u32>) -> JsValue {
                outgoing::data(&self.0.inspect(around))
            }

            pub fn watch(&mut self, breakpoints: Vec<u32>, go: Option<bool>) {
                self.0.watch.set(breakpoints, go);
            }

            #[wasm_bindgen(js_name = isHeld)]
            pub fn is_held(&self) -> bool {
                self.0.watch.is_held
            }
        }
    };
}

playable!(Game);
playable!(Playthrough);

#[wasm_bindgen]
impl Game {
    /// It must not have been stepped, and cannot be used afterwards.
    #[wasm_bindgen(js_name = intoPlaythrough)]
    pub fn into_playthrough(self) -> Result<Playthrough, JsValue> {
        Ok(Playthrough(playthrough::Playthrough::new(self.0, || js_sys::Date::now() as Time)?))
    }

    /// As the one update of a step.
    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn bitmap(&self, row: usize) -> JsValue {
        outgoing::step(&Step { updates: Vec::from_iter(self.0.bitmap(row)), wait: Wait::Busy })
    }
}
