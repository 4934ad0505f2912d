//! Windows, to and from their stored form.

use protocol::{Area, Color, Mark, Paint, StyleName, WindowId};

use super::streams::{load_array, load_width, store_array};
use super::{load_hints, schema, store_hints};
use crate::graphics::{Graphics, area};
use crate::grid::{Cell, Grid};
use crate::limits;
use crate::memory::Width;
use crate::objects::Id;
use crate::requests::{Keyboard, Line, Requests};
use crate::styles::Pen;
use crate::windows::{Contents, Method, Pair, Window};

pub fn store(window: &Window) -> schema::Window {
    let Requests { keyboard, mouse, link, hides_line, terminators } = &window.requests;
    let keyboard = keyboard.as_ref().map(|it| match it {
        Keyboard::Character(width) => {
            schema::Keyboard::Character { is_unicode: *width == Width::Word }
        }
        Keyboard::Line(line) => schema::Keyboard::Line {
            buffer: store_array(line.buffer),
            text: line.text.clone(),
            is_hidden: line.is_hidden,
            terminators: line.terminators.clone(),
        },
    });
    schema::Window {
        stream: window.stream.number(),
        echo_stream: Id::number_or_null(window.echo_stream),
        hints: store_hints(&window.hints),
        pen: store_pen(window.pen),
        keyboard,
        wants_mouse: *mouse,
        wants_link: *link,
        hides_line: *hides_line,
        terminators: terminators.clone(),
        contents: store_contents(&window.contents),
    }
}

pub fn load(stored: schema::Window) -> Option<Window> {
    let schema::Window { stream, echo_stream, hides_line, terminators, .. } = stored;
    let keyboard = stored.keyboard.map(|it| match it {
        schema::Keyboard::Character { is_unicode } => Keyboard::Character(load_width(is_unicode)),
        schema::Keyboard::Line { buffer, text, is_hidden, terminators } => {
            Keyboard::Line(Line { buffer: load_array(buffer), text, is_hidden, terminators })
        }
    });
    let (mouse, link) = (stored.wants_mouse, stored.wants_link);
    Some(Window {
        contents: load_contents(stored.contents)?,
        stream: Id::new(stream),
        echo_stream: Id::optional(echo_stream),
        hints: load_hints(stored.hints)?,
        pen: load_pen(stored.pen),
        requests: Requests { keyboard, mouse, link, hides_line, terminators },
        size: [0; 2],
    })
}

fn store_contents(contents: &Contents) -> schema::Contents {
    let edges = |Area { x, y, width, height }| [x, y, width, height];
    match *contents {
        Contents::Pair(Pair { children, method, size, key }) => schema::Contents::Pair {
            children: children.map(Id::number),
            method: method.number(),
            size,
            key: key.0,
        },
        Contents::Blank => schema::Contents::Blank,
        Contents::Text { is_at_line_start } => schema::Contents::Text { is_at_line_start },
        Contents::Grid(Grid { columns, ref rows, cursor, blank, .. }) => {
            let run = |cells: &[Cell]| {
                (store_pen(cells[0].pen), cells.iter().map(|it| it.character).collect())
            };
            let runs = |row: &Vec<Cell>| row.chunk_by(|a, b| a.pen == b.pen).map(run).collect();
            schema::Contents::Grid {
                cursor,
                blank: store_pen(blank),
                columns,
                rows: rows.iter().map(runs).collect(),
            }
        }
        Contents::Graphics(Graphics { bounds, background, ref marks, .. }) => {
            let mark = |Mark { area, visible, paint, .. }: &Mark| {
                let paint = match paint {
                    Paint::Fill(color) => schema::Paint::Fill(color.0),
                    Paint::Picture(name) => schema::Paint::Picture(name.clone()),
                    Paint::Text(_) => return None,
                };
                Some((edges(*area), edges(*visible), paint))
            };
            schema::Contents::Graphics {
                bounds: edges(bounds),
                background: background.0,
                marks: marks.iter().filter_map(mark).collect(),
            }
        }
    }
}

/// The screen has its own record of grids and graphics, so they count as shown.
fn load_contents(stored: schema::Contents) -> Option<Contents> {
    let area = |[x, y, width, height]: schema::Area| area(x, y, width as u32, height as u32);
    Some(match stored {
        schema::Contents::Pair { children, method, size, key } => Contents::Pair(Pair {
            children: children.map(WindowId),
            method: Method::from_number(method)?,
            size,
            key: WindowId(key),
        }),
        schema::Contents::Blank => Contents::Blank,
        schema::Contents::Text { is_at_line_start } => Contents::Text { is_at_line_start },
        schema::Contents::Grid { cursor, blank, columns, rows } => {
            let row = |runs: Vec<(schema::Pen, String)>| {
                let mut cells = Vec::new();
                for (pen, text) in runs {
                    let pen = load_pen(pen);
                    cells.extend(
                        text.chars()
                            .take(columns as usize)
                            .map(|character| Cell { character, pen }),
                    );
                }
                (cells.len() == columns as usize).then_some(cells)
            };
            (columns.max(rows.len() as u32) <= limits::SCREEN).then_some(())?;
            let rows = rows.into_iter().map(row).collect::<Option<_>>()?;
            Contents::Grid(Grid {
                columns,
                rows,
                cursor,
                blank: load_pen(blank),
                has_changed: false,
            })
        }
        schema::Contents::Graphics { bounds, background, marks } => {
            let mark = |(whole, visible, paint)| {
                let paint = match paint {
                    schema::Paint::Fill(color) => Paint::Fill(Color(color)),
                    schema::Paint::Picture(name) => Paint::Picture(name),
                };
                Mark::new(area(whole), area(visible), paint)
            };
            let marks = marks.into_iter().take(limits::MARKS).map(mark).collect();
            Contents::Graphics(Graphics {
                bounds: area(bounds),
                background: Color(background),
                marks,
                has_changed: false,
            })
        }
    })
}

fn store_pen(Pen { style, link, foreground, background, is_reversed }: Pen) -> schema::Pen {
    let [foreground, background] = [foreground, background].map(|it| it.map(|it| it.0));
    schema::Pen { style: style as u8, link, foreground, background, is_reversed }
}

fn load_pen(schema::Pen { style, link, foreground, background, is_reversed }: schema::Pen) -> Pen {
    let [foreground, background] = [foreground, background].map(|it| it.map(Color));
    Pen {
        style: StyleName::from_number(style.into()).unwrap_or_default(),
        link,
        foreground,
        background,
        is_reversed,
    }
}
