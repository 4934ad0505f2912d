//! Gathers one step's output into as few updates as will say it.

use std::mem::take;

use protocol::{Run, Style, Update};

/// About how many bytes a step may put out before it pauses.
const FULL: usize = 32 << 10;
/// What a run or an update weighs, besides its text.
const OVERHEAD: usize = 32;

#[derive(Default)]
pub struct Batch {
    updates: Vec<Update>,
    /// Only the newest matters.
    pub status: Option<Update>,
    pub transcript: String,
    pub recording: String,
    weight: usize,
    is_paused: bool,
}

impl Batch {
    pub fn print(&mut self, text: &str, style: Style) {
        if text.is_empty() {
            return;
        }
        if !matches!(self.updates.last(), Some(Update::Text { .. })) {
            self.push(Update::Text { runs: Vec::new() });
        }
        if let Some(Update::Text { runs }) = self.updates.last_mut() {
            let before = runs.len();
            append(runs, text, style);
            self.weight += text.len() + OVERHEAD * (runs.len() - before);
        }
    }

    /// Takes `text` back if it is, in any letter case, the last thing printed in this batch.
    pub fn retract(&mut self, text: &str) -> bool {
        let Some(Update::Text { runs }) = self.updates.last_mut() else { return false };
        let mut printed = runs.iter().rev().flat_map(|run| run.text.chars().rev());
        let same = |a: char, b: char| a.to_lowercase().eq(b.to_lowercase());
        if !text.chars().rev().all(|wanted| printed.next().is_some_and(|it| same(it, wanted))) {
            return false;
        }
        for _ in text.chars() {
            runs.last_mut().and_then(|run| run.text.pop());
            runs.pop_if(|run| run.text.is_empty());
        }
        true
    }

    /// Takes back the running text since the screen was last cleared, and that clearing, as far as
    /// they are in this batch.
    pub fn retract_page(&mut self) {
        let is_clear = |it: &Update| matches!(it, Update::Clear { .. });
        let page = self.updates.split_off(self.updates.iter().rposition(is_clear).unwrap_or(0));
        let is_on_page = |it: &Update| is_clear(it) || matches!(it, Update::Text { .. });
        self.updates.extend(page.into_iter().filter(|it| !is_on_page(it)));
    }

    pub fn push(&mut self, update: Update) {
        self.weight += OVERHEAD;
        if let Update::Box { rows } = &update {
            self.weight +=
                rows.iter().flatten().map(|run| OVERHEAD + run.text.len()).sum::<usize>();
        }
        self.updates.push(update);
    }

    /// Ends the step, so that the reader can catch up.
    pub fn pause(&mut self) {
        self.push(Update::More);
        self.is_paused = true;
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_full(&self) -> bool {
        self.is_paused || self.weight + self.transcript.len() + self.recording.len() >= FULL
    }

    pub fn take(&mut self) -> Vec<Update> {
        let Self { mut updates, status, transcript, recording, .. } = take(self);
        updates.extend(status);
        if !transcript.is_empty() {
            updates.push(Update::Transcript { text: transcript });
        }
        if !recording.is_empty() {
            updates.push(Update::Recording { text: recording });
        }
        updates
    }
}

/// Adds text to the last run if that has the same style.
pub fn append(runs: &mut Vec<Run>, text: &str, style: Style) {
    match runs.last_mut() {
        Some(last) if last.style == style => last.text.push_str(text),
        _ => runs.push(Run { text: text.to_owned(), style, choice: None }),
    }
}
