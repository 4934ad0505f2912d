//! For JavaScript: the map, typing aids, menus, and the facts that an illustration asks for.

use assist::menu::{self, MenuRow, MenuWalk};
use assist::typing;
use wasm_bindgen::prelude::*;

use crate::outgoing::{Throw, data};
use crate::{Playthrough, incoming};

#[wasm_bindgen]
impl Playthrough {
    #[wasm_bindgen(unchecked_return_type = "RoomMap | null")]
    pub fn map(&mut self, most: usize) -> Result<JsValue, JsValue> {
        Ok(data(&self.game.map(most.max(1)).or_throw()?))
    }

    pub fn holds(&self, id: &str) -> Option<bool> {
        self.game.holds(id)
    }

    pub fn knows(&self, word: &str) -> bool {
        typing::knows(self.game.machine(), word)
    }

    #[wasm_bindgen(unchecked_return_type = "Shortcuts")]
    pub fn shortcuts(&self) -> JsValue {
        data(&typing::shortcuts(self.game.machine()))
    }

    pub fn suggestions(&mut self, line: &str) -> Vec<String> {
        let (vocabulary, dictionary) = self.game.vocabulary();
        vocabulary.suggestions(dictionary, &incoming::compose(line))
    }

    pub fn answers(&mut self) -> Vec<String> {
        let (vocabulary, dictionary) = self.game.vocabulary();
        vocabulary.answers(dictionary)
    }

    pub fn spell(&mut self, word: &str) -> Option<String> {
        let (vocabulary, dictionary) = self.game.vocabulary();
        vocabulary.spell(dictionary, word)
    }

    /// `above` is all that is written above the main window.
    #[wasm_bindgen(unchecked_return_type = "Keys")]
    pub fn keys(&mut self, above: &str) -> JsValue {
        data(&self.game.vocabulary().0.keys(above))
    }

    /// Looks for a menu among some rows, which is then the one on the screen.
    #[wasm_bindgen(js_name = findMenu, unchecked_return_type = "TextMenu | null")]
    pub fn find_menu(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "MenuRow[]")] rows: &JsValue,
    ) -> Result<JsValue, JsValue> {
        self.menu = menu::find(&incoming::value::<Vec<MenuRow>>(rows, "The rows").or_throw()?);
        Ok(data(&self.menu))
    }

    /// Starts for an item of that menu. With none, gives up.
    #[wasm_bindgen(js_name = walkToItem)]
    pub fn walk_to_item(&mut self, item: Option<usize>) {
        self.walk = self.menu.as_ref().zip(item).map(|(menu, item)| MenuWalk::new(menu, item));
    }

    /// The next key on the way there.
    #[wasm_bindgen(js_name = nextMenuKey)]
    pub fn next_menu_key(&mut self) -> Option<String> {
        let key = self.walk.as_mut()?.next_key(self.menu.as_ref());
        self.walk.take_if(|_| key.is_none());
        key.map(Into::into)
    }
}
