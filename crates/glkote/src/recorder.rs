//! Makes the records that GlkOte and Parchment post to a transcript server: one for each event,
//! with the update that answered it.
//!
//! Only what a host gives to [`Recorder::input`] is an event. A replay goes another way, and the
//! text that is drawn again after a jump answers no event, so neither is recorded.

use protocol::{Input, Layout, Output, Run, State, Style, Update, WindowId, WindowUpdate};
use serde_json::{Value, json};

use crate::metrics::Metrics;
use crate::{Display, events, items, requests};

/// Without it, a transcript would seem to show the story forgetting what has happened.
const JUMPED: &str = "\n[The reader has gone to another turn.]\n>";

pub struct Recorder {
    display: Display,
    is_simple: bool,
    cell: [u32; 2],
    /// The event that has yet to be answered.
    event: Option<Value>,
    /// Each has an `input` and an `output`.
    pub records: Vec<Value>,
}

impl Recorder {
    /// The game must have taken no step yet. The format is `simple`, or else `glkote`.
    pub fn new(is_simple: bool, [columns, rows]: [u32; 2], cell: [u32; 2]) -> Self {
        let metrics = Metrics::of_cells(columns, rows, cell);
        let support = ["timer", "hyperlinks", "graphics", "graphicswin", "graphicsext"];
        let init = json!({ "type": "init", "metrics": metrics.given, "support": support });
        let display = Display::new(metrics);
        Self { display, is_simple, cell, event: Some(init), records: Vec::new() }
    }

    /// A machine that was in `state` has taken this input.
    pub fn input(&mut self, state: &State, window: Option<WindowId>, input: &Input) {
        if let &Input::Resize { columns, rows } = input {
            self.display.metrics = Metrics::of_cells(columns, rows, self.cell);
        }
        if let Input::Line { .. } | Input::Key { .. } = input {
            self.display.note_typing();
        }
        self.event = events::from_input(state, window, input).or(self.event.take());
    }

    /// The reader has typed a line that the game was not given.
    pub fn aside(&mut self, line: &str, prompt: &str, state: &State, layout: &Layout) {
        let run =
            |text, input| Run { text, style: Style { input, ..Style::default() }, choice: None };
        let runs = vec![run(format!("{line}\n"), true), run(format!("\n{prompt}"), false)];
        let echo = layout
            .main_window()
            .map(|window| WindowUpdate { window, update: Update::Text { runs } });
        self.input(state, None, &Input::Line { text: line.into(), terminator: None });
        self.output(
            &Output { updates: echo.into_iter().collect(), state: state.clone() },
            layout,
            false,
        );
    }

    /// The game goes on in a way that it did not ask for: from its start, or from a saved position.
    pub fn interrupt(&mut self) {
        self.event.get_or_insert(json!({ "type": "external" }));
    }

    /// A game that opens where it was left has not jumped.
    fn note_jump(&mut self, layout: &Layout) {
        if let (Some(window), 1..) = (layout.main_window(), self.display.generation) {
            let runs = vec![Run { text: JUMPED.into(), style: Style::default(), choice: None }];
            self.display.apply(&WindowUpdate { window, update: Update::Text { runs } }, layout);
            self.interrupt();
        }
    }

    /// `is_redraw` says that the step shows the screen again after a jump.
    pub fn output(&mut self, Output { updates, state }: &Output, layout: &Layout, is_redraw: bool) {
        if is_redraw {
            self.display.redraw(updates, layout);
            self.event = None;
            self.note_jump(layout);
        } else {
            updates.iter().for_each(|it| self.display.apply(it, layout));
        }
        if !state.is_between_turns() && requests::file_prompt(state).is_none() {
            return;
        }
        let Some(mut input) = self.event.take() else { return };
        input["gen"] = self.display.generation.into();
        let output = self.display.update(layout, state);
        match self.is_simple {
            true => self.records.extend(simplified(&input, &output)),
            false => self.records.push(json!({ "input": input, "output": output })),
        }
    }
}

/// What was typed, and the text of all the buffer windows. As in GlkOte, a tick, a click and a link
/// have no record.
fn simplified(event: &Value, update: &Value) -> Option<Value> {
    let input = match event["type"].as_str()? {
        "line" | "char" => event["value"].as_str()?,
        "init" | "external" | "specialresponse" => "",
        _ => return None,
    };
    let mut output = String::new();
    for line in items(&update["content"]).iter().flat_map(|it| items(&it["text"])) {
        output.extend(line["append"].is_null().then_some('\n'));
        output.extend(items(&line["content"]).iter().filter_map(|it| it["text"].as_str()));
    }
    Some(json!({ "input": input, "output": output }))
}
