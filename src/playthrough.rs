//! [`history::Playthrough`] for JavaScript: playing, and moving about in the history.
//!
//! A call that needs blocks of the log throws an error with the code `not-loaded` and their ids.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use formats::{Load, Opened, Sorted};
use history::identity::Build;
use history::{Failure, Playable, export, format_id, parse_id};
use protocol::{Debugger, Error, ErrorCode, File, Input, Options, Request, State, WindowId};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::aids::Aids;
use crate::game::machine_methods;
use crate::incoming::{self, seed_or_random};
use crate::log::Log;
use crate::outgoing::{self, Throw, data, exception, object, thrown};
use crate::replay::Replay;
use crate::session::{Handle, Session};

/// The shell never sets text in longer lines.
const LONGEST_LINE: u32 = 80;

/// The files and the options, with what the page always offers a game.
pub(crate) fn arguments<M: Load>(
    files: &JsValue,
    options: &JsValue,
) -> Result<(Vec<File>, Options), Error> {
    let (files, options) = incoming::for_machine::<M>(files, options)?;
    let longest_line = Some(LONGEST_LINE);
    Ok((files, Options { longest_line, fits_screen: true, data_files: true, ..options }))
}

/// A story or adventure with its history.
#[wasm_bindgen]
pub struct Playthrough(Rc<RefCell<Session>>);

machine_methods!(Playthrough);

impl Playthrough {
    pub fn load<M: Load + Playable + 'static>(
        files: &JsValue,
        options: &JsValue,
    ) -> Result<Self, JsValue> {
        Self::load_and_adjust::<M>(files, options, &|_| {})
    }

    /// `adjust` is given the machine before its first step.
    pub fn load_and_adjust<M: Load + Playable + 'static>(
        files: &JsValue,
        options: &JsValue,
        adjust: &dyn Fn(&mut M),
    ) -> Result<Self, JsValue> {
        let (mut files, mut options) = arguments::<M>(files, options).or_throw()?;
        let export = export::unpack(&mut files, &mut options).or_throw()?;
        let Opened { mut machine, info, files } = formats::open::<M>(files, &options).or_throw()?;
        adjust(&mut machine);
        let log = history::log::Log::new(incoming::random());
        let clock = || js_sys::Date::now() as u64;
        let mut game =
            history::Playthrough::new(Box::new(machine), info, options.start(), log, clock);
        if options.reads_banner {
            game.read_banner();
        }
        Ok(Self(Rc::new(RefCell::new(Session::new(game, files, export)))))
    }

    pub(crate) fn session(&self) -> RefMut<'_, Session> {
        self.0.borrow_mut()
    }

    fn game(&self) -> RefMut<'_, history::Playthrough> {
        RefMut::map(self.session(), |it| &mut it.game)
    }

    fn machine(&self) -> Ref<'_, dyn Playable> {
        Ref::map(self.0.borrow(), |it| it.game.machine())
    }

    fn current_state(&self) -> Ref<'_, State> {
        Ref::map(self.0.borrow(), |it| it.game.state())
    }

    fn debugger(&self) -> RefMut<'_, Debugger> {
        RefMut::map(self.session(), |it| &mut it.game.debugger)
    }

    fn files(&self) -> RefMut<'_, Sorted> {
        RefMut::map(self.session(), |it| &mut it.files)
    }
}

#[wasm_bindgen]
impl Playthrough {
    #[wasm_bindgen(getter, unchecked_return_type = "Info")]
    pub fn info(&self) -> JsValue {
        outgoing::info(self.game().info())
    }

    /// Whether it is a story that has only its file's name.
    #[wasm_bindgen(js_name = lacksTitle)]
    pub fn lacks_title(&self) -> bool {
        self.game().info().lacks_title()
    }

    /// Reads the banner of a story that was loaded without `readsBanner`. Its `info` may change.
    #[wasm_bindgen(js_name = readBanner)]
    pub fn read_banner(&self) {
        self.game().read_banner();
    }

    #[wasm_bindgen(js_name = setBanner)]
    pub fn set_banner(&self, title: String, author: Option<String>) {
        self.game().set_banner(title, author);
    }

    pub fn key(&self) -> String {
        self.game().key()
    }

    #[wasm_bindgen(unchecked_return_type = "Output")]
    pub fn step(&self) -> Result<JsValue, JsValue> {
        let mut output = self.session().step().or_throw()?;
        if output.state.requests() == [Request::Clock] {
            self.game().tell_time(incoming::utc_offset()).or_throw()?;
            output.state = State::Busy;
        }
        Ok(outgoing::output(&output))
    }

    /// The windows and the main one among them, if they have changed since the last call.
    #[wasm_bindgen(js_name = takeLayout, unchecked_return_type = "[Layout, WindowId | null] | undefined")]
    pub fn take_layout(&self) -> JsValue {
        let Session { game, layout: given, .. } = &mut *self.session();
        let layout = game.machine().layout();
        if given.as_ref() == Some(layout) {
            return JsValue::UNDEFINED;
        }
        data(&(&*given.insert(layout.clone()), layout.main_window()))
    }

    pub fn input(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: &JsValue,
        window: Option<u32>,
    ) -> Result<(), JsValue> {
        incoming::input(input)
            .and_then(|it| self.session().input(window.map(WindowId), it))
            .or_throw()
    }

    /// What a typed line, a key's name or a choice's label stands for now.
    #[wasm_bindgen(unchecked_return_type = "{ window: WindowId, input: Input } | undefined")]
    pub fn interpret(&self, text: &str) -> JsValue {
        let (window, kind, field) = match self.game().interpret(&incoming::compose(text)) {
            Some((window, Input::Line { text, .. })) => (window, "line", ("text", text.into())),
            Some((window, Input::Key { key })) => (window, "key", ("key", key.into())),
            Some((window, Input::Choice { id })) => (window, "choice", ("id", id.into())),
            _ => return JsValue::UNDEFINED,
        };
        object(&[("window", window.0.into()), ("input", object(&[("type", kind.into()), field]))])
    }

    #[wasm_bindgen(js_name = loadSave)]
    pub fn load_save(&self, file: Vec<u8>) -> Result<(), JsValue> {
        self.game().load_save(file).or_throw()?;
        self.session().note_fresh_start();
        Ok(())
    }

    /// Why a saved position cannot be loaded, if it cannot.
    #[wasm_bindgen(js_name = problemWithSave)]
    pub fn problem_with_save(&self, file: &[u8]) -> Option<String> {
        self.machine().check_save(file).err().map(|it| it.message.clone())
    }

    /// As [`protocol::SaveFiles::named_position`].
    #[wasm_bindgen(js_name = namedPosition)]
    pub fn named_position(&self) -> Option<String> {
        self.machine().named_position()
    }

    #[wasm_bindgen(js_name = startOver)]
    pub fn start_over(&self, seed: Option<u32>) {
        let session = &mut *self.session();
        session.game.start_over(seed_or_random(seed));
        session.aids.forget_text();
        session.note_fresh_start();
    }

    pub fn resume(&self, wanted: Option<String>) -> Result<bool, JsValue> {
        let Session { game, aids, .. } = &mut *self.session();
        let has_moved = game.resume(wanted.as_deref().map(parse_id)).or_throw()?;
        if has_moved {
            aids.forget_text();
        }
        Ok(has_moved)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, id: &str) -> Result<(), JsValue> {
        self.session().jump(|it| it.go_to(parse_id(id))).or_throw()
    }

    pub fn undo(&self) -> Result<(), JsValue> {
        self.session().jump(history::Playthrough::undo).or_throw()
    }

    pub fn redo(&self) -> Result<(), JsValue> {
        self.session().jump(history::Playthrough::redo).or_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "Current | null")]
    pub fn current(&self) -> JsValue {
        data(&self.game().current())
    }

    #[wasm_bindgen(js_name = resumePoint, unchecked_return_type = "Summary | null")]
    pub fn resume_point(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game().resume_point().or_throw()?))
    }

    #[wasm_bindgen(unchecked_return_type = "TranscriptEntry[]")]
    pub fn transcript(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game().transcript().or_throw()?))
    }

    #[wasm_bindgen(js_name = transcriptText)]
    pub fn transcript_text(&self) -> Result<String, JsValue> {
        self.game().transcript_text().or_throw()
    }

    #[wasm_bindgen(unchecked_return_type = "Branch[]")]
    pub fn branches(&self) -> Result<JsValue, JsValue> {
        Ok(data(&self.game().branches().or_throw()?))
    }

    #[wasm_bindgen(js_name = nameBranch)]
    pub fn name_branch(&self, tip: &str, name: String) {
        self.game().name_branch(parse_id(tip), name);
    }

    /// All that has been played. The `Remark`s and the `Wording` come as JSON, since an export's
    /// reader of remarks is in the module already.
    #[wasm_bindgen(unchecked_return_type = "Played")]
    pub fn played(&self, remarks: &str, wording: &str) -> Result<JsValue, JsValue> {
        let (remarks, wording): (Vec<_>, _) = (from_json(remarks)?, from_json(wording)?);
        Ok(data(&self.game().played(&remarks, &wording).or_throw()?))
    }

    /// The data of a link to a moment, or else to the present.
    pub fn link(&self, to: Option<String>) -> Result<Vec<u8>, JsValue> {
        self.game().link(to.as_deref().map(parse_id)).or_throw()
    }

    /// Adds a typed remark to the logs that are being kept. The shell is to show the updates.
    #[wasm_bindgen(js_name = logRemark, unchecked_return_type = "Update[]")]
    pub fn log_remark(&self, text: &str) -> JsValue {
        outgoing::list(self.session().log_remark(text).iter().map(outgoing::update))
    }

    /// Whether any move has been made in this build.
    #[wasm_bindgen(js_name = isPlayed)]
    pub fn is_played(&self) -> bool {
        self.game().is_played()
    }

    /// Describes this build. See [`Build::new`].
    #[wasm_bindgen(unchecked_return_type = "Build")]
    pub fn build(&self, key: String, address: Option<String>, page: Option<String>) -> JsValue {
        data(&Build::new(key, self.game().info(), address, page))
    }

    /// For a story with no title of its own, what its banner says if this moment's turn printed it.
    #[wasm_bindgen(js_name = lateBanner, unchecked_return_type = "[title: string, author: string | null] | undefined")]
    pub fn late_banner(&self) -> JsValue {
        self.game().late_banner().map_or(JsValue::UNDEFINED, |it| data(&it))
    }

    /// Whether an illustration's status is on, if it names anything in the game.
    pub fn holds(&self, id: &str) -> Option<bool> {
        self.game().holds(id)
    }

    #[wasm_bindgen(unchecked_return_type = "[label: string, value: number, name: string][]")]
    pub fn results(&self) -> JsValue {
        data(&self.machine().results())
    }

    pub fn aids(&self) -> Aids {
        Aids(Handle::new(&self.0))
    }

    pub fn log(&self) -> Log {
        Log(Handle::new(&self.0))
    }

    pub fn replay(&self) -> Replay {
        Replay(Handle::new(&self.0))
    }
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, JsValue> {
    let refusal = |_| Error::new(ErrorCode::Damaged, "A remark cannot be read.");
    serde_json::from_slice(json.as_bytes()).map_err(refusal).or_throw()
}

/// Whether a file is a transcript, a RegTest script or a skein.
#[wasm_bindgen(js_name = hasReplies)]
pub fn has_replies(file: &[u8]) -> bool {
    formats::written::form(&formats::text::skim(file)).is_some()
}

/// Whether the file says that it is a saved position, of any story.
#[wasm_bindgen(js_name = isSavedPosition)]
pub fn is_saved_position(file: &[u8]) -> bool {
    formats::is_saved_position(file)
}

/// Whether a Blorb of resources goes with a story. See [`formats::companion::belongs_to`].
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
