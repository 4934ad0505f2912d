//! JavaScript bindings for the map, typing aids, menus and narration.

use assist::menu::MenuRow;
use assist::typing::{self, Wanted};
use protocol::command::Typed;
use protocol::{Request, WindowId, command};
use wasm_bindgen::prelude::*;

use crate::incoming;
use crate::outgoing::{Throw, data};
use crate::session::Handle;

/// A playthrough's aids to its reader. The handle need not be freed.
#[wasm_bindgen]
pub struct Aids(pub(crate) Handle);

#[wasm_bindgen]
impl Aids {
    /// Reads at most `most` moments, and gives null if there is more to do.
    #[wasm_bindgen(unchecked_return_type = "RoomMap | null")]
    pub fn map(&self, most: usize) -> Result<JsValue, JsValue> {
        self.0.with(|it| Ok(data(&it.map.update(&it.game, most.max(1)).or_throw()?)))
    }

    /// The next step on the way to a room of the last map.
    #[wasm_bindgen(js_name = stepTowards, unchecked_return_type = "NextStep | null")]
    pub fn step_towards(&self, room: usize) -> JsValue {
        self.0.with(|it| {
            let requests = it.game.state().requests();
            data(&it.map.step_towards(room, requests, it.game.machine()))
        })
    }

    /// Whether a story wants a key, or the answer to a question, so that a walk must not go on.
    #[wasm_bindgen(js_name = isAsking)]
    pub fn is_asking(&self) -> bool {
        self.0.with(|it| {
            let requests = it.game.state().requests();
            if requests.iter().any(|request| matches!(request, Request::Line { .. })) {
                it.aids.vocabulary.is_asking(it.game.machine())
            } else {
                requests.iter().any(|request| matches!(request, Request::Key { .. }))
            }
        })
    }

    /// Whether a word is in the story's dictionary.
    pub fn knows(&self, word: &str) -> bool {
        self.0.with(|it| typing::knows(it.game.machine(), word))
    }

    #[wasm_bindgen(unchecked_return_type = "Shortcuts")]
    pub fn shortcuts(&self) -> JsValue {
        self.0.with(|it| data(&typing::shortcuts(it.game.machine())))
    }

    /// The buttons to show for a line that is being typed.
    #[wasm_bindgen(unchecked_return_type = "Chip[][]")]
    pub fn strip(&self, line: &str, shortcuts: bool, suggestions: bool) -> JsValue {
        let (line, wanted) = (incoming::compose(line), Wanted { shortcuts, suggestions });
        self.0.with(|it| data(&it.aids.vocabulary.strip(it.game.machine(), &line, wanted)))
    }

    /// A button for each common verb that the story knows, in alphabetical order.
    #[wasm_bindgen(unchecked_return_type = "Chip[]")]
    pub fn verbs(&self) -> JsValue {
        self.0.with(|it| data(&it.aids.vocabulary.verbs(it.game.machine())))
    }

    /// The commands in some pasted lines. A transcript has none to be typed.
    #[wasm_bindgen(js_name = commandsIn)]
    pub fn commands_in(&self, text: &str) -> Option<Vec<String>> {
        let commands = formats::text::lines(text).map(str::trim).filter_map(command::written);
        let commands = commands.filter(|it| !it.is_empty()).map(Into::into);
        formats::written::form(text).is_none().then(|| commands.collect())
    }

    /// Whether a typed line is a remark, and its words or else the line for the story.
    #[wasm_bindgen(js_name = readLine, unchecked_return_type = "[isRemark: boolean, text: string]")]
    pub fn read_line(&self, line: &str) -> JsValue {
        data(&match command::typed(line) {
            Typed::Remark(text) => (true, text),
            Typed::Command(text) => (false, text),
        })
    }

    /// The parts of the status line in a window's grid. See [`assist::status::parts`].
    #[wasm_bindgen(js_name = statusParts)]
    pub fn status_parts(&self, window: u32) -> Option<Vec<String>> {
        self.0.with(|it| assist::status::parts(it.game.grid(WindowId(window))?))
    }

    /// What the line becomes when a word of the text is tapped.
    pub fn tap(&self, line: &str, word: &str) -> String {
        self.0.with(|it| it.aids.vocabulary.tap(it.game.machine(), line, word))
    }

    /// The keys to offer. `above` is all that is written above the main window.
    #[wasm_bindgen(unchecked_return_type = "Keys")]
    pub fn keys(&self, above: &str) -> JsValue {
        self.0.with(|it| data(&it.aids.vocabulary.keys(above)))
    }

    #[wasm_bindgen(js_name = findMenu, unchecked_return_type = "TextMenu | null")]
    pub fn find_menu(
        &self,
        #[wasm_bindgen(unchecked_param_type = "MenuRow[]")] rows: &JsValue,
    ) -> Result<JsValue, JsValue> {
        let rows: Vec<MenuRow> = incoming::value(rows, "The rows").or_throw()?;
        Ok(self.0.with(|it| data(&it.aids.find_menu(&rows))))
    }

    #[wasm_bindgen(js_name = walkTo)]
    pub fn walk_to(&self, item: usize) {
        self.0.with(|it| it.aids.walk_to(item));
    }

    #[wasm_bindgen(js_name = nextMenuKey)]
    pub fn next_menu_key(&self) -> Option<String> {
        self.0.with(|it| it.aids.next_menu_key()).map(Into::into)
    }

    pub fn narrate(&self, lines: Vec<String>, is_at_key: bool, page: Vec<String>) -> Vec<String> {
        self.0.with(|it| it.aids.narrate(lines, is_at_key, page))
    }
}
