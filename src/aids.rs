//! For JavaScript: the map, typing aids, menus, narration, and the facts that an illustration asks for.

use assist::menu::MenuRow;
use assist::typing::{self, Wanted};
use protocol::{WindowId, command};
use wasm_bindgen::prelude::*;

use crate::outgoing::{Throw, data};
use crate::{Playthrough, incoming};

#[wasm_bindgen]
impl Playthrough {
    #[wasm_bindgen(unchecked_return_type = "RoomMap | null")]
    pub fn map(&mut self, most: usize) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.map(most.max(1)).or_throw()?))
    }

    #[wasm_bindgen(js_name = stepTowards, unchecked_return_type = "[text: string, room: number] | null")]
    pub fn step_towards(&self, room: usize, may_guess: bool) -> JsValue {
        data(&self.game.step_towards(room, may_guess))
    }

    pub fn holds(&self, id: &str) -> Option<bool> {
        self.game.holds(id)
    }

    #[wasm_bindgen(unchecked_return_type = "[label: string, value: number][]")]
    pub fn results(&self) -> JsValue {
        data(&self.game.machine().results())
    }

    pub fn knows(&self, word: &str) -> bool {
        typing::knows(self.game.machine(), word)
    }

    #[wasm_bindgen(unchecked_return_type = "Shortcuts")]
    pub fn shortcuts(&self) -> JsValue {
        data(&typing::shortcuts(self.game.machine()))
    }

    #[wasm_bindgen(unchecked_return_type = "Chip[][]")]
    pub fn strip(&mut self, line: &str, shortcuts: bool, suggestions: bool) -> JsValue {
        let (vocabulary, dictionary) = self.game.vocabulary();
        data(&vocabulary.strip(
            dictionary,
            &incoming::compose(line),
            Wanted { shortcuts, suggestions },
        ))
    }

    /// Those of some lines that have been pasted.
    #[wasm_bindgen(js_name = commandsIn)]
    pub fn commands_in(&self, text: &str) -> Vec<String> {
        let commands = formats::text::lines(text).map(str::trim).filter_map(command::written);
        commands.filter(|it| !it.is_empty()).map(Into::into).collect()
    }

    /// As [`assist::status::parts`], for a window's grid.
    #[wasm_bindgen(js_name = statusParts)]
    pub fn status_parts(&self, window: u32) -> Option<Vec<String>> {
        self.game.status_parts(WindowId(window))
    }

    pub fn tap(&mut self, line: &str, word: &str) -> String {
        let (vocabulary, dictionary) = self.game.vocabulary();
        vocabulary.tap(dictionary, line, word)
    }

    /// `above` is all that is written above the main window.
    #[wasm_bindgen(unchecked_return_type = "Keys")]
    pub fn keys(&mut self, above: &str) -> JsValue {
        data(&self.game.vocabulary().0.keys(above))
    }

    #[wasm_bindgen(js_name = findMenu, unchecked_return_type = "TextMenu | null")]
    pub fn find_menu(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MenuRow[]")] rows: &JsValue,
    ) -> Result<JsValue, JsValue> {
        let rows: Vec<MenuRow> = incoming::value(rows, "The rows").or_throw()?;
        Ok(data(&self.game.aids.find_menu(&rows)))
    }

    #[wasm_bindgen(js_name = walkTo)]
    pub fn walk_to(&mut self, item: usize) {
        self.game.aids.walk_to(item);
    }

    #[wasm_bindgen(js_name = nextMenuKey)]
    pub fn next_menu_key(&mut self) -> Option<String> {
        self.game.aids.next_menu_key().map(Into::into)
    }

    pub fn narrate(
        &mut self,
        lines: Vec<String>,
        is_at_key: bool,
        page: Vec<String>,
    ) -> Vec<String> {
        self.game.aids.narrate(lines, is_at_key, page)
    }
}
