//! [`crate::playthrough`] for the shell. The package does not export it.

use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::convert::{self, as_json};
use super::{Game, blob, convert_info, random_seed, read_input};
use crate::playthrough::{self, Id, Time};
use crate::protocol::Seed;

/// A story or adventure with its history. It is played as a game is.
#[wasm_bindgen]
pub struct Playthrough(playthrough::Playthrough);

#[wasm_bindgen]
impl Playthrough {
    /// Takes over a game that has not been stepped.
    #[wasm_bindgen(constructor)]
    pub fn new(Game(game): Game) -> Result<Self, JsValue> {
        Ok(Self(playthrough::Playthrough::new(game, || js_sys::Date::now() as Time)?))
    }

    #[wasm_bindgen(getter, unchecked_return_type = "Info")]
    pub fn info(&self) -> Result<JsValue, JsValue> {
        convert_info(self.0.info())
    }

    #[wasm_bindgen(unchecked_return_type = "Step")]
    pub fn step(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
        convert::step(&self.0.step(budget.map(|budget| budget as u32))?)
    }

    pub fn input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: JsValue,
    ) -> Result<(), JsValue> {
        Ok(self.0.input(read_input(input)?)?)
    }

    pub fn resource(&self, name: &str) -> Result<Option<Blob>, JsValue> {
        self.0.resource(name).map(blob).transpose()
    }

    pub fn restore(&mut self, file: Vec<u8>) -> Result<(), JsValue> {
        Ok(self.0.restore(file)?)
    }

    pub fn key(&self) -> String {
        self.0.key().into()
    }

    pub fn read(&mut self, log: &[u8]) -> bool {
        self.0.read(log)
    }

    pub fn import(&mut self, log: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.import(log)?)
    }

    pub fn log(&self) -> Vec<u8> {
        self.0.log().to_vec()
    }

    #[wasm_bindgen(js_name = takeUnsaved)]
    pub fn take_unsaved(&mut self) -> Vec<u8> {
        self.0.take_unsaved().to_vec()
    }

    pub fn resume(&mut self, wanted: Option<String>) -> bool {
        self.0.resume(wanted.as_deref().map(read_id))
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&mut self, seed: Option<u32>) -> Result<(), JsError> {
        let seed = seed.map_or_else(random_seed, |seed| Ok(Seed::Own(seed)));
        seed.map(|seed| self.0.start_over(seed))
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, id: &str) -> Result<(), JsValue> {
        Ok(self.0.go_to(read_id(id))?)
    }

    pub fn undo(&mut self) -> Result<(), JsValue> {
        Ok(self.0.undo()?)
    }

    pub fn redo(&mut self) -> Result<(), JsValue> {
        Ok(self.0.redo()?)
    }

    pub fn name(&mut self, id: &str, name: String) {
        self.0.name(read_id(id), name);
    }

    pub fn link(&self) -> Option<Vec<u8>> {
        self.0.link()
    }

    pub fn follow(&mut self, link: &[u8]) -> Result<(), JsValue> {
        Ok(self.0.follow(link)?)
    }

    pub fn replay(&mut self) -> Result<bool, JsValue> {
        Ok(self.0.replay()?)
    }

    #[wasm_bindgen(unchecked_return_type = "Standing | null")]
    pub fn standing(&self) -> Result<JsValue, JsValue> {
        as_json(&self.0.standing())
    }

    #[wasm_bindgen(unchecked_return_type = "Passage[]")]
    pub fn transcript(&self) -> Result<JsValue, JsValue> {
        as_json(&self.0.transcript())
    }

    #[wasm_bindgen(unchecked_return_type = "Way[]")]
    pub fn ways(&self) -> Result<JsValue, JsValue> {
        as_json(&self.0.ways())
    }

    #[wasm_bindgen(unchecked_return_type = "RoomMap | null")]
    pub fn map(&mut self, most: usize) -> Result<JsValue, JsValue> {
        as_json(&self.0.map(most.max(1)))
    }

    pub fn holds(&self, id: &str) -> Option<bool> {
        self.0.holds(id)
    }

    pub fn seed(&self) -> Option<u32> {
        self.0.seed().map(|(Seed::Own(seed) | Seed::Frotz(seed))| seed)
    }

    #[wasm_bindgen(unchecked_return_type = "Inspection")]
    pub fn inspect(&self, around: Option<u32>) -> Result<JsValue, JsValue> {
        as_json(&self.0.inspect(around))
    }

    pub fn watch(&mut self, breakpoints: Vec<u32>, go: Option<bool>) {
        self.0.watch.set(breakpoints, go);
    }

    #[wasm_bindgen(js_name = isHeld)]
    pub fn is_held(&self) -> bool {
        self.0.watch.is_held
    }

    pub fn knows(&self, word: &str) -> bool {
        self.0.knows(word)
    }

    #[wasm_bindgen(unchecked_return_type = "Shortcuts")]
    pub fn shortcuts(&self) -> Result<JsValue, JsValue> {
        as_json(&self.0.shortcuts())
    }
}

/// What is not one names no moment.
fn read_id(text: &str) -> Id {
    Id::from_str_radix(text, 16).unwrap_or_default()
}
