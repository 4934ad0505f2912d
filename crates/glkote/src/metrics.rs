//! The size of a client's screen, and of the characters and margins in it.

use serde_json::{Value, json};

/// Across and down.
pub type Pair = [f64; 2];

/// No screen and no character is larger, in pixels, so nothing that Glk works out from them overflows.
const LARGEST: f64 = 16_384.0;
const LARGEST_CHARACTER: f64 = 100.0;

#[derive(Clone)]
pub struct Metrics {
    /// The metrics as the client gave them.
    pub given: Value,
    pub screen: Pair,
    /// Around all the windows, and between two.
    pub outspacing: Pair,
    pub inspacing: Pair,
    pub buffer: Measure,
    pub grid: Measure,
    pub graphics: Measure,
}

/// What one kind of window is measured in.
#[derive(Clone, Copy)]
pub struct Measure {
    unit: Pair,
    margin: Pair,
}

impl Measure {
    /// The pixels that a window of so many units takes along an axis.
    pub fn extent(self, units: u32, axis: usize) -> f64 {
        (f64::from(units) * self.unit[axis] + self.margin[axis]).ceil()
    }
}

impl Metrics {
    /// A screen whose characters are one pixel each, as RemGlk assumes.
    pub fn of_terminal(columns: u32, rows: u32) -> Self {
        Self::of_cells(columns, rows, [1, 1])
    }

    pub fn of_cells(columns: u32, rows: u32, [width, height]: [u32; 2]) -> Self {
        Self::new(&json!({
            "width": columns.saturating_mul(width),
            "height": rows.saturating_mul(height),
            "charwidth": width,
            "charheight": height,
        }))
    }

    pub fn read(given: &Value) -> Result<Self, String> {
        let is_size = |name| given[name].as_f64().is_some_and(|it| it >= 0.0);
        if !is_size("width") || !is_size("height") {
            return Err("The event’s “metrics” must have a “width” and a “height”.".into());
        }
        Ok(Self::new(given))
    }

    /// A field with a more particular name goes before one with a more general name.
    fn new(given: &Value) -> Self {
        let number = |names: &[String]| {
            names.iter().find_map(|it| given[it].as_f64()).map(|it| it.clamp(0.0, LARGEST))
        };
        let gap = |kind: &str, name: &str| {
            ["x", "y"].map(|axis| {
                let general = [format!("{name}{axis}"), name.into()];
                let own = general.each_ref().map(|it| format!("{kind}{it}"));
                number(&own).or(number(&general)).unwrap_or(0.0)
            })
        };
        let text = |kind: &str| Measure {
            unit: ["charwidth", "charheight"].map(|name| {
                number(&[format!("{kind}{name}"), name.into()])
                    .unwrap_or(1.0)
                    .clamp(1.0, LARGEST_CHARACTER)
            }),
            margin: gap(kind, "margin"),
        };
        Self {
            given: given.clone(),
            screen: ["width", "height"].map(|it| number(&[it.into()]).unwrap_or(0.0)),
            outspacing: gap("out", "spacing"),
            inspacing: gap("in", "spacing"),
            buffer: text("buffer"),
            grid: text("grid"),
            graphics: Measure { unit: [1.0; 2], margin: gap("graphics", "margin") },
        }
    }

    /// The columns and rows that a story is told of: those of a grid that fills the screen.
    pub fn characters(&self) -> [u32; 2] {
        let Measure { unit, margin } = self.grid;
        let room = |axis: usize| self.screen[axis] - 2.0 * self.outspacing[axis] - margin[axis];
        [0, 1].map(|axis| ((room(axis) / unit[axis]) as u32).max(1))
    }

    /// The pixels of one of those characters.
    pub fn cell(&self) -> [u32; 2] {
        self.grid.unit.map(|it| it.round() as u32)
    }
}
