//! The aids that follow a game's output: suggested words, menus and narration.

use protocol::{Layout, Output, Request, Update};

use crate::menu::{self, MenuRow, MenuWalk, TextMenu};
use crate::narration::{Narrator, Scene};
use crate::typing::Vocabulary;

/// Whoever steps the game passes each step to [`Aids::read`].
#[derive(Default)]
pub struct Aids {
    /// The words that the game has shown.
    pub vocabulary: Vocabulary,
    narrator: Narrator,
    /// The menu on the screen.
    menu: Option<TextMenu>,
    /// The way to an item of the menu that has been pressed.
    walk: Option<MenuWalk>,
}

impl Aids {
    /// Follows the main window's text. A side window is heard only while the player types there.
    pub fn read(&mut self, Output { updates, state }: &Output, layout: &Layout) {
        let main = layout.main_window();
        let typed_in = state.requests().iter().find_map(|request| match request {
            Request::Line { window, .. } | Request::Key { window, .. } => Some(*window),
            _ => None,
        });
        for it in updates.iter().filter(|it| [main, typed_in].contains(&Some(it.window))) {
            self.narrator.hear(&it.update);
            if let Update::Text { runs } = &it.update {
                self.vocabulary.read(runs);
            }
        }
    }

    /// The game has been taken to another moment.
    pub fn forget_text(&mut self) {
        self.vocabulary.reset();
        self.walk = None;
    }

    /// Looks for a menu among some rows, which is then the one on the screen.
    pub fn find_menu(&mut self, rows: &[MenuRow]) -> Option<&TextMenu> {
        self.menu = menu::find(rows);
        self.menu.as_ref()
    }

    /// Sets out for an item of the menu on the screen.
    pub fn walk_to(&mut self, item: usize) {
        self.walk = self.menu.as_ref().map(|menu| MenuWalk::new(menu, item));
    }

    /// The next key on the way to that item. What is printed on the way is not narrated.
    pub fn next_menu_key(&mut self) -> Option<&'static str> {
        let key = self.walk.as_mut()?.next_key(self.menu.as_ref());
        match key {
            Some(_) => self.narrator.forget(),
            None => self.walk = None,
        }
        key
    }

    /// What a screen reader is told now. See [`Narrator::tell`].
    pub fn narrate(
        &mut self,
        lines: Vec<String>,
        is_at_key: bool,
        menu_page: Vec<String>,
    ) -> Vec<String> {
        self.narrator.tell(Scene { lines, is_at_key, menu: self.menu.as_ref(), menu_page })
    }
}
