//! A menu in the running text, as Infocom's hints have.
//!
//! The story lists the items, and at each key prints over two of them to move the highlight. As
//! running text that would repeat itself. So the menu goes out whole instead, on a page of its own
//! and with a marker, as the menus of the other versions do.

use protocol::{Run, Style, Update};

use super::Canvas;
use crate::screen::batch::Batch;

impl Canvas {
    /// At the end of a turn, replaces the turn's running text if it has left such a menu.
    pub fn retell_menu(&mut self, batch: &mut Batch) {
        if !std::mem::take(&mut self.has_gone_back) {
            return;
        }
        let window = &self.windows[self.running_window];
        let mut items: Vec<_> = self.display.running_text().collect();
        items.retain(|(area, run)| area.meets(window.area) && !run.text.trim().is_empty());
        // A long menu has two columns.
        items.sort_by_key(|(area, _)| (area.x, area.y));
        let is_highlighted = |run: &Run| run.style.background == Some(window.colours().0);
        if items.len() < 2 || items.iter().filter(|it| is_highlighted(it.1)).count() != 1 {
            return;
        }
        batch.retract_page();
        batch.push(Update::Clear { foreground: None, background: None });
        for (_, run) in items {
            let marker = if is_highlighted(run) { '>' } else { ' ' };
            let line = format!("{marker} {}\n", run.text.trim());
            batch.print(&line, Style { fixed: true, ..Style::default() });
        }
        self.is_mid_line = false;
    }
}
