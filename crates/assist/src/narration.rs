//! Decides what a screen reader is told at each wait.

use std::mem::{replace, take};

use protocol::{Run, Update};

use crate::menu::TextMenu;

/// Bytes of one reply. The rest is there to be read.
const LONGEST: usize = 20_000;
/// A last line of so few signs is a bare prompt, which would be read out after every move.
const LONGEST_PROMPT: usize = 4;

/// What is on the screen at a wait, besides the running text.
pub struct Scene<'a> {
    /// All that is written in grids and on canvases.
    pub lines: Vec<String>,
    /// The game waits for a key, and not against the clock.
    pub is_at_key: bool,
    pub menu: Option<&'a TextMenu>,
    /// The lines of the page, if that menu is in the running text.
    pub menu_page: Vec<String>,
}

#[derive(Default)]
pub struct Narrator {
    reply: String,
    /// The scene's lines and the labels of its menu, at the last wait.
    lines: Vec<String>,
    items: Vec<String>,
}

impl Narrator {
    /// Takes in one of the main window's updates.
    pub fn hear(&mut self, update: &Update) {
        match update {
            Update::Text { runs } => self.hear_runs(runs),
            Update::Picture(picture)
                if !picture.description.is_empty() && self.reply.len() < LONGEST =>
            {
                self.reply += &format!("\n[{}]\n", picture.description);
            }
            Update::Box { rows } if self.reply.len() < LONGEST => rows.iter().for_each(|row| {
                self.hear_runs(row);
                self.reply.push('\n');
            }),
            _ => {}
        }
    }

    /// A command's echo ends whatever came before it.
    fn hear_runs(&mut self, runs: &[Run]) {
        for Run { text, style, .. } in runs {
            if style.input {
                self.forget();
            } else if self.reply.len() < LONGEST {
                self.reply.extend(text.chars().take(LONGEST));
            }
        }
    }

    /// What has been printed since the last wait is not worth hearing.
    pub fn forget(&mut self) {
        self.reply.clear();
    }

    /// The lines to say. At a command's prompt the status line is left until it is asked for. At a
    /// key, what is above the text may be all that there is.
    pub fn tell(&mut self, Scene { lines, is_at_key, menu, menu_page }: Scene) -> Vec<String> {
        let items = menu.iter().flat_map(|it| &it.items).map(|it| it.label.clone()).collect();
        let is_same_menu = replace(&mut self.items, items) == self.items;
        let before = replace(&mut self.lines, lines);
        let mut reply: Vec<_> = take(&mut self.reply).split('\n').map(str::to_owned).collect();
        reply.pop_if(|it| {
            !it.contains(char::is_alphanumeric) && it.chars().count() <= LONGEST_PROMPT
        });
        // A menu in the text is printed again at each key, and perhaps twice.
        if is_at_key && !menu_page.is_empty() {
            reply = if is_same_menu { Vec::new() } else { menu_page };
        }
        let mut said = match menu {
            _ if !is_at_key => Vec::new(),
            Some(menu) if is_same_menu => vec![menu.items[menu.current].label.clone()],
            _ => self.lines.iter().filter(|it| !before.contains(it)).cloned().collect(),
        };
        said.append(&mut reply);
        said.retain(|it| !it.trim().is_empty());
        said
    }
}

#[cfg(test)]
mod tests {
    use protocol::Style;

    use super::*;
    use crate::menu::{self, MenuRow};

    /// Text between asterisks is a command's echo. `above` is the grid.
    fn told(narrator: &mut Narrator, above: &str, text: &str, is_at_key: bool) -> String {
        let run = |(index, text): (usize, &str)| Run {
            text: text.into(),
            style: Style { input: index % 2 == 1, ..Style::default() },
            choice: None,
        };
        narrator.hear(&Update::Text { runs: text.split('*').enumerate().map(run).collect() });
        let lines: Vec<_> = above.lines().map(str::to_owned).collect();
        let row = |text: &String| MenuRow { text: text.clone(), is_heading: false };
        let menu = menu::find(&lines.iter().map(row).collect::<Vec<_>>());
        narrator.tell(Scene { lines, is_at_key, menu: menu.as_ref(), menu_page: vec![] }).join("|")
    }

    #[test]
    fn at_a_prompt_only_the_reply_is_told() {
        let said = told(&mut Narrator::default(), "Yard", "Old.\n>*look*\nGrass.\n\n> ", false);
        assert_eq!(said, "Grass.");
        assert_eq!(told(&mut Narrator::default(), "", "Well?", false), "Well?");
    }

    #[test]
    fn at_a_key_what_is_new_above_the_text_comes_first() {
        let narrator = &mut Narrator::default();
        assert_eq!(told(narrator, "Form\nName", "Fill it in.", true), "Form|Name|Fill it in.");
        assert_eq!(told(narrator, "Form\nAge", "", true), "Age");
    }

    #[test]
    fn a_menu_is_told_once_and_then_only_its_marked_item() {
        let narrator = &mut Narrator::default();
        assert_eq!(told(narrator, "> Hints\n  Credits", "", true), "> Hints|  Credits");
        assert_eq!(told(narrator, "  Hints\n> Credits", "", true), "Credits");
    }
}
