//! [`history::Playthrough`] for JavaScript: playing, and moving about in the history.
//!
//! A call that needs blocks of the log throws an error with the code `not-loaded` and their ids.

use formats::{Load, Opened, Sorted};
use history::export::{self, Export};
use history::log::Log;
use history::{Failure, Playable, format_id, parse_id};
use protocol::{DEFAULT_BUDGET, Debugger, Input, Layout, Request, State, WindowId};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::game::machine_methods;
use crate::incoming::{self, seed_or_random};
use crate::outgoing::{self, Throw, data, exception, object, thrown};

/// A story or adventure with its history.
#[wasm_bindgen]
pub struct Playthrough {
    pub(crate) game: history::Playthrough,
    /// As the shell was last given it.
    layout: Option<Layout>,
    files: Sorted,
    /// The one that its files came in, until that has been imported.
    pub(crate) export: Option<Export>,
}

machine_methods!(Playthrough);

impl Playthrough {
    pub fn load<M: Load + Playable + 'static>(
        files: &JsValue,
        options: &JsValue,
    ) -> Result<Self, JsValue> {
        let (mut files, mut options) = incoming::for_machine::<M>(files, options).or_throw()?;
        (options.is_for_shell, options.data_files) = (true, true);
        let export = export::unpack(&mut files, &mut options).or_throw()?;
        let Opened { machine, info, files } = formats::open::<M>(files, &options).or_throw()?;
        let (log, clock) = (Log::new(incoming::random()), || js_sys::Date::now() as u64);
        let game = history::Playthrough::new(Box::new(machine), info, options.start(), log, clock);
        Ok(Self { game, layout: None, files, export })
    }

    fn machine(&self) -> &dyn Playable {
        self.game.machine()
    }

    fn debugger(&mut self) -> &mut Debugger {
        &mut self.game.debugger
    }
}

#[wasm_bindgen]
impl Playthrough {
    #[wasm_bindgen(getter, unchecked_return_type = "Info")]
    pub fn info(&self) -> JsValue {
        outgoing::info(self.game.info())
    }

    pub fn key(&self) -> String {
        self.game.key()
    }

    #[wasm_bindgen(unchecked_return_type = "Output")]
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        let mut output = self.game.step(DEFAULT_BUDGET).or_throw()?;
        if output.state.requests() == [Request::Clock] {
            self.game.tell_time(incoming::utc_offset()).or_throw()?;
            output.state = State::Busy;
        }
        Ok(outgoing::output(&output))
    }

    /// The windows and the main one among them, if they have changed since the last call.
    #[wasm_bindgen(js_name = takeLayout, unchecked_return_type = "[Layout, WindowId | null] | undefined")]
    pub fn take_layout(&mut self) -> JsValue {
        let layout = self.game.machine().layout();
        if self.layout.as_ref() == Some(layout) {
            return JsValue::UNDEFINED;
        }
        data(&(&*self.layout.insert(layout.clone()), layout.main_window()))
    }

    pub fn input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: &JsValue,
        window: Option<u32>,
    ) -> Result<(), JsValue> {
        incoming::input(input).and_then(|it| self.game.input(window.map(WindowId), it)).or_throw()
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.game.is_busy()
    }

    /// What a typed line, a key's name or a choice's label stands for now.
    #[wasm_bindgen(unchecked_return_type = "{ window: WindowId, input: Input } | undefined")]
    pub fn interpret(&self, text: &str) -> JsValue {
        let (window, kind, field) = match self.game.interpret(&incoming::compose(text)) {
            Some((window, Input::Line { text, .. })) => (window, "line", ("text", text.into())),
            Some((window, Input::Key { key })) => (window, "key", ("key", key.into())),
            Some((window, Input::Choice { id })) => (window, "choice", ("id", id.into())),
            _ => return JsValue::UNDEFINED,
        };
        object(&[("window", window.0.into()), ("input", object(&[("type", kind.into()), field]))])
    }

    #[wasm_bindgen(js_name = loadSave)]
    pub fn load_save(&mut self, file: Vec<u8>) -> Result<(), JsValue> {
        self.game.load_save(file).or_throw()
    }

    #[wasm_bindgen(js_name = isSavedPosition)]
    pub fn is_saved_position(&self, file: &[u8]) -> bool {
        formats::is_saved_position(file)
    }

    /// Why a saved position cannot be loaded, if it cannot.
    #[wasm_bindgen(js_name = problemWithSave)]
    pub fn problem_with_save(&self, file: &[u8]) -> Option<String> {
        self.machine().check_save(file).err().map(|it| it.message.clone())
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&mut self, seed: Option<u32>) {
        self.game.start_over(seed_or_random(seed));
    }

    pub fn resume(&mut self, wanted: Option<String>) -> Result<bool, JsValue> {
        self.game.resume(wanted.as_deref().map(parse_id)).or_throw()
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, id: &str) -> Result<(), JsValue> {
        self.game.go_to(parse_id(id)).or_throw()
    }

    pub fn undo(&mut self) -> Result<(), JsValue> {
        self.game.undo().or_throw()
    }

    pub fn redo(&mut self) -> Result<(), JsValue> {
        self.game.redo().or_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "Current | null")]
    pub fn current(&self) -> JsValue {
        data(&self.game.current())
    }

    #[wasm_bindgen(js_name = resumePoint, unchecked_return_type = "Summary | null")]
    pub fn resume_point(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.resume_point().or_throw()?))
    }

    #[wasm_bindgen(unchecked_return_type = "TranscriptEntry[]")]
    pub fn transcript(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.transcript().or_throw()?))
    }

    #[wasm_bindgen(js_name = transcriptText)]
    pub fn transcript_text(&self) -> Result<String, JsValue> {
        self.game.transcript_text().or_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "Branch[]")]
    pub fn branches(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.branches().or_throw()?))
    }

    #[wasm_bindgen(js_name = nameBranch)]
    pub fn name_branch(&mut self, tip: &str, name: String) {
        self.game.name_branch(parse_id(tip), name);
    }

    pub fn link(&self) -> Result<Vec<u8>, JsValue> {
        self.game.link().or_throw()
    }
}

/// As [`formats::companion::belongs_to`].
#[wasm_bindgen(js_name = belongsTo)]
pub fn belongs_to(blorb: &JsValue, files: &JsValue) -> Option<bool> {
    formats::companion::belongs_to(incoming::files(blorb).ok()?, incoming::files(files).ok()?)
}

impl<T> Throw<T> for Result<T, Failure> {
    fn or_throw(self) -> Result<T, JsValue> {
        self.map_err(|failure| match failure {
            Failure::Error(error) => thrown(&error),
            Failure::NotLoaded(ids) => {
                let ids: Vec<_> = ids.into_iter().map(format_id).collect();
                let details = object(&[("code", "not-loaded".into()), ("blocks", data(&ids))]);
                exception("Part of the history has yet to be read.", &details)
            }
        })
    }
}
