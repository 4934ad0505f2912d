//! What goes to the screen.

use std::mem::take;

use protocol::{Run, Style, Update, WindowId, WindowUpdate};

use crate::memory::to_char;
use crate::styles::Pen;
use crate::windows::Contents;
use crate::{Glk, Result};

/// About how many bytes make a step end.
const FULL: usize = 32 << 10;
/// What an update or a run counts as, besides its text.
const OVERHEAD: usize = 32;
/// After this many a story's mistakes are no longer news.
const MAX_WARNINGS: usize = 20;

/// What has happened since the last step.
#[derive(Default)]
pub struct Batch {
    updates: Vec<WindowUpdate>,
    weight: usize,
    /// In instructions, since the program last asked.
    pub work: u32,
    warnings: Vec<&'static str>,
}

impl Batch {
    pub fn push(&mut self, window: WindowId, update: Update) {
        self.weight += OVERHEAD;
        self.updates.push(WindowUpdate { window, update });
    }

    fn print(&mut self, window: WindowId, text: String, style: Style, choice: Option<u32>) {
        self.weight += text.len();
        match self.updates.last_mut() {
            Some(WindowUpdate { window: last, update: Update::Text { runs } })
                if *last == window =>
            {
                match runs.last_mut().filter(|it| (it.style, it.choice) == (style, choice)) {
                    Some(run) => run.text += &text,
                    None => {
                        self.weight += OVERHEAD;
                        runs.push(Run { text, style, choice });
                    }
                }
            }
            _ => self.push(window, Update::Text { runs: vec![Run { text, style, choice }] }),
        }
    }

    /// Adds to the story's transcript, or to its recording of commands.
    pub fn log(&mut self, is_transcript: bool, more: String) {
        self.weight += more.len();
        // A transcript comes a word at a time, between the words for the window.
        let earlier = self.updates.iter_mut().rev().take(4).find_map(|it| match &mut it.update {
            Update::Transcript { text } if is_transcript => Some(text),
            Update::Recording { text } if !is_transcript => Some(text),
            _ => None,
        });
        match earlier {
            Some(text) => *text += &more,
            None if is_transcript => self.push(WindowId::NONE, Update::Transcript { text: more }),
            None => self.push(WindowId::NONE, Update::Recording { text: more }),
        }
    }
}

/// A window shows no control character but the newline.
pub fn is_printable(character: char) -> bool {
    character == '\n' || !character.is_control()
}

impl Glk {
    /// Tells the host of a mistake, once. `mistake` completes "The story ...".
    pub fn warn(&mut self, mistake: &'static str) {
        let batch = &mut self.batch;
        if batch.warnings.len() < MAX_WARNINGS && !batch.warnings.contains(&mistake) {
            batch.warnings.push(mistake);
            let message = format!("The story {mistake}.");
            batch.push(WindowId::NONE, Update::Warning { message, line: None });
        }
    }

    /// Whether the step should end, so that the screen keeps up.
    pub fn is_full(&self) -> bool {
        self.batch.weight > FULL
    }

    /// About how many instructions' work the calls have done since this was last asked.
    pub fn take_work(&mut self) -> u32 {
        take(&mut self.batch.work)
    }

    /// Grids and graphics are shown once the program has stopped drawing, which it says by `is_idle`.
    pub fn take_updates(&mut self, is_idle: bool) -> Vec<WindowUpdate> {
        let is_fixed = self.fixed_width().is_some();
        for (id, window) in self.windows.iter_mut().filter(|_| is_idle || self.polls > 0) {
            let update = match &mut window.contents {
                Contents::Grid(grid) => grid.take_update(&window.hints),
                Contents::Graphics(graphics) => {
                    graphics.take_update(&self.host.resources, is_fixed)
                }
                _ => None,
            };
            update.into_iter().for_each(|it| self.batch.push(id, it));
        }
        self.batch.weight = 0;
        take(&mut self.batch.updates)
    }

    /// With the window's own pen, unless another is given.
    pub(crate) fn print_in(&mut self, id: WindowId, text: &[u32], pen: Option<Pen>) -> Result<()> {
        let window = self.windows.get_mut(id)?;
        let pen = pen.unwrap_or(window.pen);
        let characters = text.iter().map(|&it| if it == 9 { ' ' } else { to_char(it) });
        let characters = characters.filter(|&it| is_printable(it));
        match &mut window.contents {
            Contents::Text { is_at_line_start } => {
                let text: String = characters.collect();
                if !text.is_empty() {
                    *is_at_line_start = text.ends_with('\n');
                    self.batch.print(id, text, window.hints.look(pen), pen.link());
                }
            }
            Contents::Grid(grid) => characters.for_each(|it| grid.print(it, pen)),
            _ => {}
        }
        Ok(())
    }
}
