//! The earlier text that is shown again at a moment. It is gathered from the newest turn back.

use protocol::{Layout, Update, WindowKind};

use crate::turn::{plain_text, text_weight};

/// About how many bytes.
const MOST: usize = 100_000;
/// How many newer pages one is compared with.
const MAX_COMPARED: usize = 50;

#[derive(Default)]
pub struct Scrollback {
    /// A window of choices shows one screen at a time, and has none drawn again by keys.
    keeps_every_page: bool,
    /// Newest first.
    updates: Vec<Update>,
    weight: usize,
    /// Where the page that is being gathered starts in `updates`.
    page: usize,
    /// What the pages say that follow it with no command between.
    gists: Vec<String>,
}

impl Scrollback {
    pub fn for_main_window(layout: &Layout) -> Self {
        let has_choices = layout.windows().iter().any(|it| it.1 == WindowKind::Choices);
        Self { keeps_every_page: has_choices, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.weight > MOST
    }

    pub fn prepend(&mut self, turn: Vec<Update>) {
        self.weight += 1;
        for update in turn.into_iter().rev() {
            self.weight += text_weight(&update).unwrap_or(0);
            let ends_page = matches!(update, Update::Clear { .. });
            if ends_page && !self.keeps_every_page && self.drop_if_redrawn() {
                continue;
            }
            self.updates.push(update);
            self.page = if ends_page { self.updates.len() } else { self.page };
        }
    }

    pub fn finish(mut self) -> Vec<Update> {
        self.updates.reverse();
        self.updates
    }

    /// A menu is drawn on a new page at every key, and must not crowd out the story.
    fn drop_if_redrawn(&mut self) -> bool {
        let page: Vec<_> = self.updates[self.page..].iter().rev().cloned().collect();
        if plain_text(&page, |run| run.style.input).contains(|it| it != '\n') {
            self.gists.clear();
            return false;
        }
        let gist = plain_text(&page, |_| true)
            .replace(|it: char| it.is_whitespace() || ">*→".contains(it), "");
        let mut newer = self.gists.iter().rev().take(MAX_COMPARED);
        if gist.is_empty() || !newer.any(|it| it.starts_with(&gist)) {
            self.gists.push(gist);
            return false;
        }
        self.weight -= page.iter().filter_map(text_weight).sum::<usize>();
        self.updates.truncate(self.page);
        true
    }
}

#[test]
fn a_page_that_is_drawn_again_before_the_next_command_is_kept_once() {
    use protocol::{Run, Style};
    let page = |text: &str| {
        let style = Style { input: text == "look", ..Style::default() };
        let runs = vec![Run { text: text.into(), style, choice: None }];
        vec![Update::Clear { foreground: None, background: None }, Update::Text { runs }]
    };
    let redraws = ["> Hints Exit", "Hints > Exit", "One.", "One. Two."].repeat(400);
    let mut scrollback = Scrollback::default();
    for text in [&["Story.", "One.", "look"], &redraws[..]].concat().into_iter().rev() {
        assert!(!scrollback.is_full());
        scrollback.prepend(page(text));
    }
    assert_eq!(
        scrollback.finish(),
        ["Story.", "One.", "look", "Hints > Exit", "One. Two."].map(page).concat()
    );
}
