//! A window of character cells.

use protocol::{Run, Style, Time};
use serde_json::{Value, json};

use crate::{items, spans, whole_number};

#[derive(Clone, Default)]
pub struct Grid {
    pub columns: u32,
    /// Each is a list of spans.
    pub rows: Vec<Value>,
    sent: Vec<Value>,
}

impl Grid {
    /// From a window, and the content that [`Self::take`] gave for it after [`Self::refresh`].
    pub fn resume(window: &Value, content: &Value) -> Self {
        let rows: Vec<_> =
            items(&content["lines"]).iter().map(|it| it["content"].clone()).collect();
        Self { columns: whole_number(&window["gridwidth"]).unwrap_or(0), sent: rows.clone(), rows }
    }

    pub fn show(&mut self, columns: u32, rows: &[Vec<Run>]) {
        self.columns = columns;
        self.rows = rows.iter().map(|it| spans::row(it).into()).collect();
        self.sent.truncate(rows.len());
    }

    /// Each line is cut or filled out to the width, and is in reverse video.
    pub fn show_lines(&mut self, columns: u32, lines: &[String]) {
        let (width, style) = (columns as usize, Style { reverse: true, ..Style::default() });
        let row = |line| vec![Run { text: format!("{line:width$.width$}"), style, choice: None }];
        self.show(columns, &lines.iter().map(row).collect::<Vec<_>>());
    }

    pub fn refresh(&mut self) {
        self.sent.clear();
    }

    /// The lines that have changed, if any have.
    pub fn take(&mut self) -> Option<Value> {
        let changed =
            self.rows.iter().enumerate().filter(|&(at, it)| self.sent.get(at) != Some(it));
        let lines: Vec<_> = changed.map(|(at, it)| json!({ "line": at, "content": it })).collect();
        self.sent.clone_from(&self.rows);
        (!lines.is_empty()).then(|| json!({ "lines": lines }))
    }
}

/// The status line of the Z-machine's versions 1 to 3, as Bocfel sets it. The place has first
/// claim on the room.
pub fn status_line(
    columns: u32,
    location: &str,
    score: Option<(i16, u16)>,
    time: Option<Time>,
) -> String {
    let right = match (time, score) {
        (Some(Time { hours, minutes }), _) => {
            let half = if hours < 12 { "am" } else { "pm" };
            format!("Time: {}:{minutes:02}{half} ", (hours + 11) % 12 + 1)
        }
        (_, Some((score, moves))) => format!("Score: {score}  Moves: {moves} "),
        _ => String::new(),
    };
    let left = (columns as usize).saturating_sub(right.len() + 1);
    if location.chars().count() < left {
        format!(" {location:left$}{right}")
    } else {
        format!(" {location}")
    }
}
