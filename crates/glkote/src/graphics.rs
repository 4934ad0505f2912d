//! A graphics window. A machine gives all its marks each time, and a client is told only of those
//! that were added. If any has gone, the client is told of them all, and together they cover the
//! window.

use std::mem::{replace, take};

use protocol::{Area, Color, Mark, Paint};
use serde_json::{Value, json};

use crate::{items, spans, whole_number};

#[derive(Clone)]
pub struct Graphics {
    pub size: [u32; 2],
    /// The operation that sets the background colour.
    background: Value,
    marks: Vec<Value>,
    has_new_background: bool,
    /// How many of the marks the client has.
    sent: usize,
}

impl Graphics {
    pub fn new() -> Self {
        let background = set_color(Color([0xff; 3]));
        Self { size: [0; 2], background, marks: Vec::new(), has_new_background: false, sent: 0 }
    }

    /// From a window, and the content that [`Self::take`] gave for it after [`Self::refresh`].
    pub fn resume(window: &Value, content: &Value) -> Self {
        let size = ["graphwidth", "graphheight"].map(|it| whole_number(&window[it]).unwrap_or(0));
        let [background, marks @ ..] = items(&content["draw"]) else { return Self::new() };
        let (background, marks) = (background.clone(), marks.to_vec());
        Self { size, background, sent: marks.len(), marks, has_new_background: false }
    }

    pub fn show(&mut self, size: [u32; 2], marks: &[Mark], background: Color) {
        let old = replace(&mut self.marks, marks.iter().filter_map(operation).collect());
        let is_recoloured = replace(&mut self.background, set_color(background)) != self.background;
        // If nothing seems to have changed, the story has drawn the same again.
        let is_added_to = self.marks.starts_with(&old) && (self.marks != old || is_recoloured);
        if replace(&mut self.size, size) != size || !is_added_to {
            self.sent = 0;
        }
        self.has_new_background |= is_recoloured;
    }

    pub fn refresh(&mut self) {
        (self.sent, self.has_new_background) = (0, true);
    }

    /// What has been drawn, if anything has.
    pub fn take(&mut self) -> Option<Value> {
        let background = take(&mut self.has_new_background).then_some(&self.background);
        let marks = &self.marks[replace(&mut self.sent, self.marks.len())..];
        let draw: Vec<_> = background.into_iter().chain(marks).collect();
        (!draw.is_empty()).then(|| json!({ "draw": draw }))
    }
}

fn set_color(color: Color) -> Value {
    json!({ "special": "setcolor", "color": hexadecimal(color) })
}

fn operation(mark: &Mark) -> Option<Value> {
    let (special, Area { x, y, width, height }, key, value) = match &mark.paint {
        &Paint::Fill(color) => ("fill", mark.visible, "color", json!(hexadecimal(color))),
        Paint::Picture(name) => ("image", mark.area, "image", json!(spans::number_of(name))),
        Paint::Text(_) => return None,
    };
    Some(
        json!({ "special": special, key: value, "x": x, "y": y, "width": width, "height": height }),
    )
}

/// RemGlk's letters are capitals, and tests compare them as text.
fn hexadecimal(color: Color) -> String {
    String::from(color).to_ascii_uppercase()
}
