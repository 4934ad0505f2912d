//! What a client has been shown, and what it has yet to be told.

use std::collections::BTreeMap;

use protocol::{Axis, Layout, Size, State, Update, WindowId, WindowKind, WindowUpdate};
use serde_json::{Value, json};

use crate::buffer::Buffer;
use crate::geometry::{Frame, Geometry};
use crate::graphics::Graphics;
use crate::grid::{Grid, status_line};
use crate::metrics::Metrics;
use crate::{items, requests, whole_number};

/// The Z-machine's own status line gets a window to itself. A story would have to make
/// billions of Glk objects to reach this id.
const STATUS: WindowId = WindowId(i32::MAX as u32);
/// The rock that Bocfel gives its status window.
const STATUS_ROCK: u32 = 3;

#[derive(Clone)]
enum Content {
    Buffer(Buffer),
    Grid(Grid),
    Graphics(Graphics),
}

#[derive(Clone)]
pub struct Display {
    pub metrics: Metrics,
    /// The `gen` of the last update.
    pub generation: u32,
    contents: BTreeMap<WindowId, Content>,
    /// The windows, inputs and timer are as the client last had them.
    windows: Vec<Value>,
    inputs: Vec<Value>,
    timer: Option<(u32, u32)>,
}

impl Display {
    pub fn new(metrics: Metrics) -> Self {
        let (generation, contents, windows, inputs, timer) = Default::default();
        Self { metrics, generation, contents, windows, inputs, timer }
    }

    /// The display that gave this update at a [refresh](Self::refresh). Its machine is in `state`.
    pub fn resume(metrics: Metrics, update: &Value, state: &State) -> Self {
        let content = |window: &Value| {
            let own = items(&update["content"]).iter().find(|it| it["id"] == window["id"]);
            let own = own.unwrap_or(&Value::Null);
            let content = match window["type"].as_str()? {
                "buffer" => Content::Buffer(Buffer::resume(own)),
                "grid" => Content::Grid(Grid::resume(window, own)),
                _ => Content::Graphics(Graphics::resume(window, own)),
            };
            Some((WindowId(whole_number(&window["id"])?), content))
        };
        Self {
            metrics,
            generation: whole_number(&update["gen"]).unwrap_or(0),
            contents: items(&update["windows"]).iter().filter_map(content).collect(),
            windows: items(&update["windows"]).to_vec(),
            inputs: items(&update["input"]).to_vec(),
            timer: state.timer_with_serial(),
        }
    }

    pub fn apply(&mut self, WindowUpdate { window, update }: &WindowUpdate, layout: &Layout) {
        let [columns, _] = self.metrics.characters();
        match update {
            &Update::Status { ref location, score, moves, time } => {
                let line = status_line(columns, location, score.zip(moves), time);
                self.change_grid(STATUS, |it| it.show_lines(columns, &[line]));
            }
            Update::Grid { columns, rows } => {
                self.change_grid(*window, |it| it.show(*columns, rows));
            }
            Update::Canvas { captions, .. } if is_version_6(layout) => {
                self.change_grid(*window, |it| it.show_lines(columns, captions));
            }
            Update::Canvas { width, height, marks, caret, .. } => {
                let new = || Content::Graphics(Graphics::new());
                if let Content::Graphics(it) = self.contents.entry(*window).or_insert_with(new) {
                    it.show([*width as u32, *height as u32], marks, caret.color);
                }
            }
            _ if *window == WindowId::NONE => {}
            _ => {
                let new = || Content::Buffer(Buffer::new());
                if let Content::Buffer(it) = self.contents.entry(*window).or_insert_with(new) {
                    it.apply(update);
                }
            }
        }
    }

    fn change_grid(&mut self, window: WindowId, change: impl FnOnce(&mut Grid)) {
        let new = || Content::Grid(Grid::default());
        if let Content::Grid(grid) = self.contents.entry(window).or_insert_with(new) {
            change(grid);
        }
    }

    /// The player has typed in a window, so its next request is a new one.
    pub fn note_typing(&mut self) {
        self.inputs.clear();
    }

    /// Shows the screen of another moment. The client is not told of its running text.
    pub fn redraw(&mut self, updates: &[WindowUpdate], layout: &Layout) {
        self.contents.clear();
        updates.iter().for_each(|it| self.apply(it, layout));
        for content in self.contents.values_mut() {
            if let Content::Buffer(buffer) = content {
                buffer.take();
            }
        }
    }

    /// What has changed since the last update.
    pub fn update(&mut self, layout: &Layout, state: &State) -> Value {
        self.generation += 1;
        self.changes(layout, state)
    }

    /// All that the client has been shown, as far as it is kept.
    pub fn refresh(&mut self, layout: &Layout, state: &State) -> Value {
        for content in self.contents.values_mut() {
            match content {
                Content::Buffer(it) => it.refresh(),
                Content::Grid(it) => it.refresh(),
                Content::Graphics(it) => it.refresh(),
            }
        }
        (self.windows, self.timer) = Default::default();
        self.changes(layout, state)
    }

    fn changes(&mut self, layout: &Layout, state: &State) -> Value {
        let mut update = json!({ "type": "update", "gen": self.generation });
        let windows = self.windows_in(layout);
        self.contents.retain(|id, _| windows.iter().any(|it| it["id"] == id.0));
        if windows != self.windows {
            update["windows"] = windows.clone().into();
            self.windows = windows;
        }
        let content: Vec<_> = self.contents.iter_mut().filter_map(take_content).collect();
        if !content.is_empty() {
            update["content"] = content.into();
        }
        self.inputs = requests::inputs(state).into_iter().map(|it| self.dated(it)).collect();
        update["input"] = self.inputs.clone().into();
        if let Some(prompt) = requests::file_prompt(state) {
            update["specialinput"] = prompt;
        } else if std::mem::replace(&mut self.timer, state.timer_with_serial()) != self.timer {
            update["timer"] = json!(self.timer.map(|it| it.0));
        }
        if *state == State::Ended {
            update["exit"] = true.into();
        }
        update
    }

    /// A request for typing keeps its generation while it lasts, so a client leaves its field alone.
    fn dated(&self, mut input: Value) -> Value {
        let is_same =
            |old: &&Value| ["id", "type", "initial"].iter().all(|&it| old[it] == input[it]);
        let old = self.inputs.iter().find(is_same).map(|it| it["gen"].clone());
        if !input["type"].is_null() {
            input["gen"] = old.unwrap_or(self.generation.into());
        }
        input
    }

    fn windows_in(&self, layout: &Layout) -> Vec<Value> {
        let grid = |id| match self.contents.get(&id) {
            Some(Content::Grid(grid)) => Some(grid),
            _ => None,
        };
        let mut children = vec![layout.clone()];
        if grid(STATUS).is_some() {
            let (kind, size) = (WindowKind::Grid, Size::Content);
            children.insert(0, Layout::Window { id: STATUS, kind, size, rock: STATUS_ROCK });
        }
        let whole = Layout::Split { axis: Axis::Column, size: Size::Rest, children };
        let rows_of = |id| grid(id).map_or(0, |it| it.rows.len() as u32);
        let frames = Geometry { metrics: &self.metrics, rows_of: &rows_of }.frames(&whole);
        frames.iter().filter_map(|it| self.describe(it)).collect()
    }

    fn describe(&self, &Frame { id, kind, rock, corner, extent }: &Frame) -> Option<Value> {
        let mut window = match (kind, self.contents.get(&id)) {
            _ if id == WindowId::PROMPT => return None,
            (WindowKind::Blank, _) => return None,
            (_, Some(Content::Grid(Grid { columns, rows, .. }))) => {
                json!({ "type": "grid", "gridwidth": columns, "gridheight": rows.len() })
            }
            (_, Some(Content::Graphics(Graphics { size: [width, height], .. }))) => {
                json!({ "type": "graphics", "graphwidth": width, "graphheight": height })
            }
            (WindowKind::Grid | WindowKind::Graphics, _) => {
                let [columns, _] = self.metrics.characters();
                json!({ "type": "grid", "gridwidth": columns, "gridheight": 0 })
            }
            _ => json!({ "type": "buffer" }),
        };
        (window["id"], window["rock"]) = (id.0.into(), rock.into());
        for (name, pixels) in
            ["left", "top", "width", "height"].iter().zip([corner, extent].concat())
        {
            window[name] = (pixels as u32).into();
        }
        Some(window)
    }
}

fn take_content((id, content): (&WindowId, &mut Content)) -> Option<Value> {
    let mut taken = match content {
        Content::Buffer(it) => it.take(),
        Content::Grid(it) => it.take(),
        Content::Graphics(it) => it.take(),
    }?;
    taken["id"] = id.0.into();
    Some(taken)
}

/// GlkOte draws no text in a graphics window, so such a story's captions go in a grid.
fn is_version_6(layout: &Layout) -> bool {
    layout.windows().iter().any(|it| it.1 == WindowKind::Caption)
}
