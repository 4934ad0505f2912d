//! Makes a story of code in the listing's notation, with semicolons between instructions.
//!
//! `NAME:` is a label, and `function NAME COUNT` starts a function with so many locals; with
//! `stack` after that, it takes its arguments there. `bytes` is followed by some, in hexadecimal.
//! `ram` is the address of writable memory, to which `ram+4` adds. The story starts at `main`.

use std::collections::HashMap;

use crate::opcodes::Opcode;

pub const RAM_SIZE: u32 = 0x2000;
pub const STACK_SIZE: u32 = 0x1000;
pub const MEMORY_END: usize = 16;
pub const STACK: usize = 20;
const HEADER_SIZE: usize = 64;

/// Opens a window to print in.
pub const OPEN: &str = "setiosys #2 #0; copy #0 -> sp; copy #3 -> sp; copy #0 -> sp; copy #0 -> sp; \
    copy #0 -> sp; glk #23 #5 -> [ram]; copy [ram] -> sp; glk #2f #1 -> _";

pub fn assemble(source: &str) -> Vec<u8> {
    // Every operand with a value takes four bytes, so the first pass finds the labels.
    let mut labels = HashMap::new();
    pass(source, &mut labels);
    let mut story = pass(source, &mut labels);
    let (ram, main) = (labels["ram"], labels["main"]);
    let header = [0x476c_756c, 0x3_0103, ram, ram, ram + RAM_SIZE, STACK_SIZE, main];
    story.splice(..4 * header.len(), header.into_iter().flat_map(u32::to_be_bytes));
    story
}

/// Changes a word of the header.
pub fn with(mut story: Vec<u8>, field: usize, value: u32) -> Vec<u8> {
    story[field..][..4].copy_from_slice(&value.to_be_bytes());
    story
}

fn pass<'a>(source: &'a str, labels: &mut HashMap<&'a str, u32>) -> Vec<u8> {
    let numbers: HashMap<_, _> = (0..0x240_u16)
        .filter_map(|it| Some((format!("{:?}", Opcode::numbered(it.into())?).to_lowercase(), it)))
        .collect();
    let mut code = vec![0; HEADER_SIZE];
    for line in source.split([';', '\n']) {
        let mut words = line.split_whitespace().filter(|&it| it != "->").peekable();
        while let Some(label) = words.next_if(|it| it.ends_with(':')) {
            labels.insert(label.trim_end_matches(':'), code.len() as u32);
        }
        match &words.collect::<Vec<_>>()[..] {
            [] => {}
            ["bytes", bytes @ ..] => code.extend(bytes.iter().map(|it| hexadecimal(it) as u8)),
            ["function", name, count, rest @ ..] => {
                labels.insert(name, code.len() as u32);
                code.push(if rest.is_empty() { 0xc1 } else { 0xc0 });
                code.extend(
                    (*count != "0").then(|| [4, count.parse().unwrap()]).into_iter().flatten(),
                );
                code.extend([0, 0]);
            }
            [name, operands @ ..] => {
                code.extend((numbers[*name] | 0x8000).to_be_bytes());
                let sized = operands.iter().filter(|it| !matches!(**it, "sp" | "_")).count();
                let next = (code.len() + operands.len().div_ceil(2) + 4 * sized) as u32;
                let operands: Vec<_> =
                    operands.iter().map(|it| operand(it, labels, next)).collect();
                code.extend(
                    operands.chunks(2).map(|it| it[0].0 | it.get(1).map_or(0, |it| it.0 << 4)),
                );
                code.extend(operands.iter().filter_map(|it| it.1).flat_map(u32::to_be_bytes));
            }
        }
    }
    code.resize(code.len().next_multiple_of(256), 0);
    labels.insert("ram", code.len() as u32);
    code
}

/// An operand's mode and data.
fn operand(text: &str, labels: &HashMap<&str, u32>, next: u32) -> (u8, Option<u32>) {
    let value = |text: &str| {
        let (label, offset) = text.split_once('+').unwrap_or((text, "0"));
        let base = label.strip_prefix('#').map(hexadecimal).or(labels.get(label).copied());
        base.unwrap_or(0).wrapping_add(hexadecimal(offset))
    };
    let local = text.strip_prefix('l').map(|it| it.split_once('+').unwrap_or((it, "0")));
    let local = local
        .and_then(|(index, offset)| Some(4 * index.parse::<u32>().ok()? + hexadecimal(offset)));
    match (text.split_at(1), local) {
        (("_", ""), _) => (0, None),
        (("s", "p"), _) => (8, None),
        (_, Some(offset)) => (0xb, Some(offset)),
        (("[", rest), _) => (7, Some(value(rest.trim_end_matches(']')))),
        (("?", "rfalse"), _) => (3, Some(0)),
        (("?", "rtrue"), _) => (3, Some(1)),
        (("?", label), _) => (3, Some(value(label).wrapping_sub(next).wrapping_add(2))),
        _ => (3, Some(value(text))),
    }
}

fn hexadecimal(digits: &str) -> u32 {
    u32::from_str_radix(digits, 16).unwrap()
}
