//! [`crate::playthrough`] for JavaScript.

use wasm_bindgen::prelude::*;

use super::incoming::random_seed;
use super::outgoing::data;
use crate::playthrough::outline::Past;
use crate::playthrough::{self, Id};
use crate::protocol::Seed;

/// A story or adventure with its history. It is played as a game is.
#[wasm_bindgen]
pub struct Playthrough(pub(super) playthrough::Playthrough);

#[wasm_bindgen]
impl Playthrough {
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
    pub fn start_over(&mut self, seed: Option<u32>) {
        self.0.start_over(seed.map_or_else(random_seed, Seed::Own));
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
    pub fn standing(&self) -> JsValue {
        data(&self.0.standing())
    }

    #[wasm_bindgen(unchecked_return_type = "Passage[]")]
    pub fn transcript(&self) -> JsValue {
        data(&self.0.transcript())
    }

    #[wasm_bindgen(unchecked_return_type = "Way[]")]
    pub fn ways(&self) -> JsValue {
        data(&self.0.ways())
    }

    #[wasm_bindgen(unchecked_return_type = "RoomMap | null")]
    pub fn map(&mut self, most: usize) -> JsValue {
        data(&self.0.map(most.max(1)))
    }

    pub fn holds(&self, id: &str) -> Option<bool> {
        self.0.holds(id)
    }

    #[wasm_bindgen(unchecked_return_type = "Past | null")]
    pub fn past(&self) -> JsValue {
        data(&self.0.past())
    }

    pub fn knows(&self, word: &str) -> bool {
        self.0.knows(word)
    }

    #[wasm_bindgen(unchecked_return_type = "Shortcuts")]
    pub fn shortcuts(&self) -> JsValue {
        data(&self.0.shortcuts())
    }
}

#[wasm_bindgen(js_name = pastIn, unchecked_return_type = "Past | null")]
pub fn past_in(log: &[u8]) -> JsValue {
    data(&Past::in_log(log))
}

/// What is not one names no moment.
fn read_id(text: &str) -> Id {
    Id::from_str_radix(text, 16).unwrap_or_default()
}
