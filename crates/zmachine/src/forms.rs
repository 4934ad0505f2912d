//! The formatted tables of version 6 (`output_stream` and `print_form` in Standard §15): lines,
//! each after a word that gives its length, and then a word of 0.

use super::memory::Memory;
use super::zscii::NEWLINE;

/// Breaks text between words, into lines of at most `line_width` characters.
pub fn lines(text: &[u8], line_width: usize) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    for mut rest in text.split(|&code| code == NEWLINE) {
        while rest.len() > line_width {
            let space = rest[..=line_width].iter().rposition(|&code| code == b' ');
            lines.push(&rest[..space.unwrap_or(line_width)]);
            rest = &rest[space.map_or(line_width, |space| space + 1)..];
        }
        lines.push(rest);
    }
    lines.pop_if(|line| line.is_empty());
    lines
}

pub fn table(lines: &[&[u8]]) -> Vec<u8> {
    let mut table = Vec::new();
    for &line in lines {
        // An empty line would end the table.
        let line = if line.is_empty() { b" " } else { line };
        table.extend((line.len() as u16).to_be_bytes());
        table.extend(line);
    }
    table.extend([0, 0]);
    table
}

/// `None` if the table runs off the end of memory.
pub fn text(memory: &Memory, mut table: u16) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    while let length @ 1.. = memory.word(table) {
        let start = table.checked_add(2)?;
        table = start.checked_add(length)?;
        text.extend(memory.bytes(start, length).chain([NEWLINE]));
    }
    text.pop();
    Some(text)
}
