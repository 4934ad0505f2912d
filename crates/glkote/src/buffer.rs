//! A window of running text.

use std::mem::take;

use protocol::{Run, Style, Update};
use serde_json::{Value, json};

use crate::{items, spans};

/// How many lines a refresh can give again.
const KEPT_LINES: usize = 200;
/// A turn that prints without end would fill the memory. Its window is cleared at about so many bytes.
const HEAVIEST: usize = 16 << 20;
const OVERHEAD: usize = 200;

#[derive(Clone)]
pub struct Buffer {
    /// The last lines that were sent since the window was cleared.
    sent: Vec<Value>,
    unsent: Vec<Value>,
    weight: usize,
    is_cleared: bool,
}

impl Buffer {
    pub fn new() -> Self {
        Self { sent: Vec::new(), unsent: Vec::new(), weight: 0, is_cleared: true }
    }

    /// From the content that [`Self::take`] gave after [`Self::refresh`].
    pub fn resume(content: &Value) -> Self {
        Self { sent: items(&content["text"]).to_vec(), is_cleared: false, ..Self::new() }
    }

    pub fn apply(&mut self, update: &Update) {
        if self.weight > HEAVIEST {
            *self = Self::new();
        }
        match update {
            Update::Clear { .. } => *self = Self::new(),
            Update::Text { runs } => runs.iter().for_each(|run| self.print(run)),
            Update::Picture(picture) => self.add(spans::picture(picture)),
            Update::FlowBreak => self.last_line()["flowbreak"] = true.into(),
            Update::Box { rows } => self.quote(rows),
            _ => {}
        }
    }

    fn print(&mut self, run: &Run) {
        for (index, text) in run.text.split('\n').enumerate() {
            self.weight += OVERHEAD + text.len();
            if index > 0 {
                self.last_line();
                self.unsent.push(json!({}));
            }
            if !text.is_empty() {
                self.add(spans::text(text, run));
            }
        }
    }

    /// A quotation goes above the unfinished line, which by now is usually the next prompt.
    fn quote(&mut self, rows: &[Vec<Run>]) {
        let unfinished = self.unsent.pop_if(|it| it["append"].is_null());
        for row in rows {
            self.unsent.push(json!({}));
            for run in row {
                self.print(&Run { style: Style { fixed: true, ..run.style }, ..run.clone() });
            }
        }
        self.unsent.push(unfinished.unwrap_or(json!({})));
    }

    fn last_line(&mut self) -> &mut Value {
        if self.unsent.is_empty() {
            self.unsent.push(json!({ "append": true }));
        }
        let last = self.unsent.len() - 1;
        &mut self.unsent[last]
    }

    /// A run that two steps have cut in half is one span again.
    fn add(&mut self, span: Value) {
        self.weight += OVERHEAD;
        let content = &mut self.last_line()["content"];
        let Value::Array(all) = content else { return *content = json!([span]) };
        let is_alike = |last: &&mut Value| {
            ["style", "hyperlink", "css_styles"].iter().all(|&it| last[it] == span[it])
        };
        let last = all.last_mut().filter(is_alike).and_then(|it| it.get_mut("text"));
        match (last, span["text"].as_str()) {
            (Some(Value::String(text)), Some(more)) => *text += more,
            _ => all.push(span),
        }
    }

    pub fn refresh(&mut self) {
        self.unsent.splice(..0, take(&mut self.sent));
        self.is_cleared = true;
    }

    /// What has changed, if anything has.
    pub fn take(&mut self) -> Option<Value> {
        let (lines, is_cleared) = (take(&mut self.unsent), take(&mut self.is_cleared));
        self.weight = 0;
        self.sent.extend_from_slice(&lines[lines.len().saturating_sub(KEPT_LINES)..]);
        self.sent.drain(..self.sent.len().saturating_sub(KEPT_LINES));
        match is_cleared {
            true => Some(json!({ "clear": true, "text": lines })),
            false => (!lines.is_empty()).then(|| json!({ "text": lines })),
        }
    }
}
