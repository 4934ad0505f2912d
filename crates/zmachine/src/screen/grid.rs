//! The upper window: a grid of characters with a cursor (Standard §8.6, §8.7.2).
//!
//! On a terminal, shrinking the window erases nothing, and stories show a quotation by growing
//! it, printing and shrinking it again. We have no lower window underneath to leave the quotation
//! lying on, so rows that are cut off before the reader could see them become a box in the text.

use std::mem::take;

use super::batch::append;
use crate::snapshot::{Stored, schema};
use protocol::{Cursor, Run, Style, Update};

/// Quotations start below this row, by Inform's convention.
const TALLEST_STATUS: usize = 3;
/// Many stories take this width for granted, whatever they are told.
const USUAL_WIDTH: usize = 80;

#[derive(Clone, Copy)]
struct Cell {
    character: char,
    style: Style,
}

impl Cell {
    fn blank(style: Style) -> Self {
        Self { character: ' ', style }
    }

    fn shows(&self) -> bool {
        self.character != ' ' || self.style.reverse || self.style.bitmap.is_some()
    }
}

#[derive(Clone, Default)]
struct Row {
    /// None until one is written. After a resize there may be more than the screen has.
    cells: Vec<Cell>,
    /// How the rest of the row looks.
    blank: Style,
    /// Written since the story last waited.
    is_unseen: bool,
}

#[derive(Default)]
pub struct Grid {
    /// Rows past `height` are kept until the next wait, in case the window grows back.
    rows: Vec<Row>,
    height: usize,
    /// The rows that were a status line at the last wait. They are no part of a quotation.
    status_height: usize,
    row: usize,
    column: usize,
    /// The most columns that the screen has had. Many stories measure it only once.
    widest: usize,
    /// How far to the right the story has written since it last waited.
    reach: usize,
    has_changed: bool,
}

impl Grid {
    fn is_valid(&self) -> bool {
        let cells = self.rows.iter().map(|row| row.cells.len());
        let mut sizes = cells.chain([self.rows.len(), self.row, self.column, self.widest]);
        self.height <= self.rows.len() && sizes.all(|size| size <= 256)
    }

    pub fn cursor(&self) -> Cursor {
        Cursor { row: self.row as u32, column: self.column as u32 }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn move_to(&mut self, row: usize, column: usize) {
        (self.row, self.column) = (row, column);
    }

    /// Returns the box that the rows cut off amount to, if any.
    pub fn set_height(&mut self, height: usize, blank: Style) -> Option<Update> {
        self.has_changed |= height != self.height;
        self.height = height;
        if self.row >= height {
            self.move_to(0, 0);
        }
        if self.rows.len() < height {
            self.rows.resize(height, Row { blank, ..Row::default() });
        }
        let unseen =
            self.rows.iter_mut().skip(height.max(self.status_height)).filter(|row| row.is_unseen);
        let quotation = as_box(&unseen.map(take).collect::<Vec<_>>())?;
        // Inform shrinks to one row after a quotation, though it may just have drawn a taller status.
        let drawn = self.rows.iter().take(self.status_height).rposition(|row| row.is_unseen);
        self.height = height.max(drawn.map_or(0, |row| row + 1));
        Some(quotation)
    }

    /// Text past the right edge widens the window to [`USUAL_WIDTH`], and is then dropped. Text below
    /// the last row makes it grow, as the remarks to §8 advise, up to the size of the screen.
    pub fn print(&mut self, text: &str, style: Style, blank: Style, (columns, rows): (u8, u8)) {
        self.widest = self.widest.max(columns.into());
        for character in text.chars() {
            if character == '\n' {
                self.move_to((self.row + 1).min(u8::MAX.into()), 0);
                continue;
            }
            if (self.height..rows.into()).contains(&self.row) {
                self.height = self.row + 1;
                self.rows.resize(self.rows.len().max(self.height), Row { blank, ..Row::default() });
            }
            if self.row < self.height && self.column < self.widest.max(USUAL_WIDTH) {
                self.put(Cell { character, style }, columns.into());
            }
        }
    }

    fn put(&mut self, cell: Cell, columns: usize) {
        let (row, column) = (&mut self.rows[self.row], self.column);
        self.column += 1;
        row.cells.resize(row.cells.len().max(columns), Cell::blank(row.blank));
        if column >= row.cells.len() {
            // Stories count on the edge to end a bar of spaces.
            if column >= self.widest && cell.character == ' ' {
                return;
            }
            let last = row.cells.last().filter(|_| column >= self.widest);
            row.cells.resize(column + 1, Cell::blank(last.map_or(row.blank, |it| it.style)));
        }
        row.cells[column] = cell;
        // What has spilt over the edge would otherwise never be erased.
        if self.column == self.widest {
            row.cells.truncate(self.widest);
        }
        (row.is_unseen, self.has_changed) = (true, true);
        self.reach = self.reach.max(self.column);
    }

    /// Blanks the last `count` cells before the cursor, and moves the cursor to the first of them.
    pub fn retract(&mut self, count: usize, blank: Style) {
        let end = self.column;
        self.column = end.saturating_sub(count);
        self.blank_until(end, blank);
    }

    pub fn erase_line(&mut self, blank: Style) {
        self.blank_until(usize::MAX, blank);
    }

    fn blank_until(&mut self, end: usize, blank: Style) {
        if let Some(row) = self.rows.get_mut(self.row) {
            let cells = row.cells.iter_mut().take(end).skip(self.column);
            cells.for_each(|cell| *cell = Cell::blank(blank));
            self.has_changed = true;
        }
    }

    pub fn erase(&mut self, blank: Style) {
        self.rows.fill(Row { blank, ..Row::default() });
        self.move_to(0, 0);
        self.has_changed |= self.height > 0;
    }

    /// The story is waiting, so the reader sees what is there.
    pub fn mark_seen(&mut self, columns: usize) {
        // Writing up to the edge of a screen that has shrunk, and no further, shows that the story
        // has noticed. Status lines often leave the last column alone.
        let gap = columns.checked_sub(take(&mut self.reach));
        if self.widest > columns && gap.is_some_and(|it| it <= 1) {
            self.rows.iter_mut().for_each(|row| row.cells.truncate(columns));
        }
        self.rows.truncate(self.height);
        self.status_height = self.height.min(TALLEST_STATUS);
        self.rows.iter_mut().for_each(|row| row.is_unseen = false);
    }

    pub fn take_update(&mut self, columns: u8) -> Option<Update> {
        take(&mut self.has_changed).then(|| {
            let shown = &self.rows[..self.height];
            let width = shown.iter().map(|row| row.cells.len()).fold(columns.into(), usize::max);
            Update::Grid {
                columns: width as u32,
                rows: shown.iter().map(|row| row.runs(0..width)).collect(),
            }
        })
    }
}

impl Row {
    fn runs(&self, columns: std::ops::Range<usize>) -> Vec<Run> {
        let mut runs = Vec::new();
        for column in columns {
            let cell = self.cells.get(column).copied().unwrap_or(Cell::blank(self.blank));
            append(&mut runs, cell.character.encode_utf8(&mut [0; 4]), cell.style);
        }
        runs
    }
}

/// The smallest rectangle that holds all that shows in `rows`.
fn as_box(rows: &[Row]) -> Option<Update> {
    let shows = |row: &Row| row.cells.iter().any(Cell::shows);
    let rows = &rows[rows.iter().position(shows)?..=rows.iter().rposition(shows)?];
    let left = rows.iter().filter_map(|row| row.cells.iter().position(Cell::shows)).min()?;
    let right = rows.iter().filter_map(|row| row.cells.iter().rposition(Cell::shows)).max()?;
    Some(Update::Box { rows: rows.iter().map(|row| row.runs(left..right + 1)).collect() })
}

impl Stored for Grid {
    type Schema = schema::Grid;

    fn to_stored(&self) -> schema::Grid {
        schema::Grid {
            rows: self.rows.to_stored(),
            height: self.height.to_stored(),
            status_height: self.status_height.to_stored(),
            row: self.row.to_stored(),
            column: self.column.to_stored(),
            widest: self.widest.to_stored(),
            reach: self.reach.to_stored(),
            has_changed: self.has_changed,
        }
    }

    fn from_stored(stored: schema::Grid) -> Option<Self> {
        Some(Self {
            rows: Stored::from_stored(stored.rows)?,
            height: Stored::from_stored(stored.height)?,
            status_height: Stored::from_stored(stored.status_height)?,
            row: Stored::from_stored(stored.row)?,
            column: Stored::from_stored(stored.column)?,
            widest: Stored::from_stored(stored.widest)?,
            reach: Stored::from_stored(stored.reach)?,
            has_changed: stored.has_changed,
        })
        .filter(Self::is_valid)
    }
}

impl Stored for Row {
    type Schema = schema::Row;

    fn to_stored(&self) -> schema::Row {
        schema::Row {
            cells: self.cells.to_stored(),
            blank: self.blank.to_stored(),
            is_unseen: self.is_unseen,
        }
    }

    fn from_stored(stored: schema::Row) -> Option<Self> {
        Some(Self {
            cells: Stored::from_stored(stored.cells)?,
            blank: Stored::from_stored(stored.blank)?,
            is_unseen: stored.is_unseen,
        })
    }
}

impl Stored for Cell {
    type Schema = schema::Cell;

    fn to_stored(&self) -> schema::Cell {
        schema::Cell { character: self.character.into(), style: self.style.to_stored() }
    }

    fn from_stored(schema::Cell { character, style }: schema::Cell) -> Option<Self> {
        Some(Self { character: char::from_u32(character)?, style: Style::from_stored(style)? })
    }
}
