//! A text grid.

use protocol::{Run, Style, Update};

use crate::styles::{Hints, Pen};

#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub character: char,
    pub pen: Pen,
}

#[derive(Default)]
pub struct Grid {
    pub columns: u32,
    pub rows: Vec<Vec<Cell>>,
    /// The column and row. It may be off the grid.
    pub cursor: [u32; 2],
    /// What it was last cleared with.
    pub blank: Pen,
    pub has_changed: bool,
}

impl Grid {
    /// Gives how many cells that took.
    pub fn resize(&mut self, [columns, rows]: [u32; 2]) -> u32 {
        if (columns, rows as usize) == (self.columns, self.rows.len()) {
            return 0;
        }
        let blank = Cell { character: ' ', pen: self.blank };
        self.rows.resize(rows as usize, Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(columns as usize, blank));
        (self.columns, self.has_changed) = (columns, true);
        columns * rows
    }

    /// Gives how many cells that took.
    pub fn clear(&mut self, pen: Pen) -> u32 {
        self.rows.iter_mut().for_each(|row| row.fill(Cell { character: ' ', pen }));
        (self.cursor, self.blank, self.has_changed) = ([0; 2], pen, true);
        self.columns * self.rows.len() as u32
    }

    /// Where the next character goes.
    pub fn next_cell(&self) -> [u32; 2] {
        let [column, row] = self.cursor;
        if column >= self.columns { [0, row.saturating_add(1)] } else { self.cursor }
    }

    pub fn print(&mut self, character: char, pen: Pen) {
        let [column, row] = self.next_cell();
        if character == '\n' {
            self.cursor = [0, row.saturating_add(1)];
        } else if let Some(cell) =
            self.rows.get_mut(row as usize).and_then(|it| it.get_mut(column as usize))
        {
            (*cell, self.cursor, self.has_changed) =
                (Cell { character, pen }, [column + 1, row], true);
        }
    }

    pub fn take_update(&mut self, hints: &Hints) -> Option<Update> {
        let run = |cells: &[Cell]| Run {
            text: cells.iter().map(|it| it.character).collect(),
            style: in_cells(hints.look(cells[0].pen)),
            choice: cells[0].pen.link(),
        };
        let runs = |row: &Vec<Cell>| row.chunk_by(|a, b| a.pen == b.pen).map(run).collect();
        let rows = self.rows.iter().filter(|it| !it.is_empty());
        std::mem::take(&mut self.has_changed)
            .then(|| Update::Grid { columns: self.columns, rows: rows.map(runs).collect() })
    }
}

/// As much of a style as a grid shows. Its cells are all of one size, and stay in their places.
pub fn in_cells(style: Style) -> Style {
    let Style { bold, italic, reverse, foreground, background, .. } = style;
    Style { bold, italic, reverse, foreground, background, ..Style::default() }.named(style.name())
}
