//! A playthrough's [`glkote::Recorder`], for JavaScript.

use glkote::Recorder;
use protocol::CellSize;
use wasm_bindgen::prelude::*;

use crate::Playthrough;
use crate::outgoing::data;

#[wasm_bindgen]
impl Playthrough {
    /// The game must have taken no step yet. The format is `simple`, or else `glkote`.
    #[wasm_bindgen(js_name = startRecording)]
    pub fn start_recording(&self, is_simple: bool) {
        let session = &mut *self.session();
        let (columns, rows) = session.game.size();
        let cell = session.game.info().cell.unwrap_or(CellSize { width: 1, height: 1 });
        session.recorder =
            Some(Recorder::new(is_simple, [columns, rows], [cell.width, cell.height]));
    }

    #[wasm_bindgen(js_name = takeRecords, unchecked_return_type = "{ input: unknown, output: unknown }[]")]
    pub fn take_records(&self) -> JsValue {
        let recorder = &mut self.session().recorder;
        data(&recorder.as_mut().map(|it| std::mem::take(&mut it.records)).unwrap_or_default())
    }
}
