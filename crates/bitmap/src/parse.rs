//! Script text to a [`Program`].

use std::collections::HashMap;
use std::rc::Rc;

use super::limits::{LONGEST_SCRIPT, LONGEST_SIDE, LONGEST_STRING, STACK_VALUES};
use super::program::{BitmapId, Instruction, Label, LabelId, Program, Statement};
use super::recolor::Key;
use super::scanner::Scanner;
use protocol::{Error, ErrorCode};

type Reader = fn(&mut Parser, &mut Scanner) -> Result<Instruction, Error>;

/// Version 1 has the first so many.
const FIRST_INSTRUCTIONS: usize = 28;

/// The instruction set: each mnemonic, and how its operands are read.
const INSTRUCTIONS: [(&str, Reader); 35] = {
    use Instruction::*;
    [
        ("GET_VM_VERSION", |_, _| Ok(Version)),
        ("JMP", |parser, line| Ok(Jump(parser.label(line)?))),
        ("JMP_TRUE", |parser, line| Ok(JumpIf(true, parser.label(line)?))),
        ("JMP_FALSE", |parser, line| Ok(JumpIf(false, parser.label(line)?))),
        ("SKIP_TRUE", |_, _| Ok(SkipIf(true))),
        ("SKIP_FALSE", |_, _| Ok(SkipIf(false))),
        ("CALL", |parser, line| Ok(Call { label: parser.label(line)?, arguments: count(line)? })),
        ("ARGUMENT", |_, line| {
            Ok(Argument(line.integer("an argument’s number", i32::MIN..=i32::MAX)?))
        }),
        ("RETURN", |_, _| Ok(Return)),
        ("AND", |_, _| Ok(And)),
        ("OR", |_, _| Ok(Or)),
        ("XOR", |_, _| Ok(Xor)),
        ("NOT", |_, _| Ok(Not)),
        ("LESS", |_, _| Ok(Less)),
        ("MORE", |_, _| Ok(More)),
        ("EQUAL", |_, _| Ok(Equal)),
        ("STORE", |_, line| Ok(Store(string(line)?))),
        ("DROP", |_, _| Ok(Drop)),
        ("DUP", |_, _| Ok(Dup)),
        ("SWAP", |_, _| Ok(Swap)),
        ("SELECT", |_, line| Ok(Select(string(line)?, string(line)?))),
        ("STATUS", |parser, line| Ok(Status(parser.statuses.index(line.name("a status")?)))),
        ("FORMAT", |_, line| format(line)),
        ("DEFINE_BITMAP", |parser, line| {
            let id = parser.bitmap(line)?;
            let mut side = |what| line.integer(what, 1..=LONGEST_SIDE as i32).map(|it| it as u32);
            let width = side("a width from 1 to 8192")?;
            Ok(Define { id, width, height: side("a height from 1 to 8192")? })
        }),
        ("FETCH_BITMAP_INTO", |parser, line| Ok(Fetch(parser.bitmap(line)?, (0, 0)))),
        ("COLORIZE_BITMAP", |parser, line| Ok(Colorize(parser.bitmap(line)?, None, key(line)?))),
        ("BLEND_BITMAP", |parser, line| {
            let source = parser.bitmap(line)?;
            line.keyword("INTO")?;
            Ok(Blend { source, target: parser.bitmap(line)? })
        }),
        ("RETURN_BITMAP", |parser, line| Ok(ReturnBitmap(parser.bitmap(line)?))),
        ("OPTION", |parser, line| Ok(Choice(parser.choices.index(line.name("an option")?)))),
        ("MATCH", |_, line| Ok(Match(string(line)?))),
        ("DEFINE_BITMAP_LIKE", |parser, line| Ok(DefineLike(parser.bitmap(line)?))),
        ("FETCH_BITMAP_AT", |parser, line| {
            let id = parser.bitmap(line)?;
            let mut offset = || line.integer("an offset in pixels", i32::MIN..=i32::MAX);
            Ok(Fetch(id, (offset()?, offset()?)))
        }),
        ("TINT_BITMAP", |parser, line| Ok(Tint(parser.bitmap(line)?, parser.color(line)?))),
        ("RECOLOR_BITMAP", |parser, line| {
            Ok(Colorize(parser.bitmap(line)?, Some(parser.color(line)?), key(line)?))
        }),
        ("FADE_BITMAP", |parser, line| {
            let id = parser.bitmap(line)?;
            Ok(Fade(
                id,
                (line.decimal("an opacity from 0 to 100", 0.0..=100.0)? * 255.0 / 100.0 + 0.5)
                    as u8,
            ))
        }),
    ]
};

pub fn parse(text: &str, version: i32) -> Result<Program, Error> {
    if text.len() > LONGEST_SCRIPT {
        return Err(Error::new(
            ErrorCode::TooLarge,
            "The script is longer than the limit of 4 MiB.",
        ));
    }
    let mut parser = Parser { version, ..Parser::default() };
    // A line ends with LF, CRLF or a lone CR.
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        parser.line(&mut Scanner::new(line, number))?;
    }
    let Parser { statements, labels, positions, statuses, choices, colors, bitmaps, .. } = parser;
    let label = |(name, id)| Label { name, position: positions.get(&id).copied() };
    let labels = labels.in_order.into_iter().zip(0..).map(label).collect();
    let [statuses, choices, colors, bitmaps] =
        [statuses, choices, colors, bitmaps].map(|it| it.in_order);
    Ok(Program { statements, labels, statuses, choices, colors, bitmaps, version })
}

/// Numbers names as they first appear.
#[derive(Default)]
struct Names {
    indexes: HashMap<String, usize>,
    in_order: Vec<String>,
}

impl Names {
    fn index(&mut self, name: String) -> usize {
        *self.indexes.entry(name).or_insert_with_key(|name| {
            self.in_order.push(name.clone());
            self.in_order.len() - 1
        })
    }
}

#[derive(Default)]
struct Parser {
    statements: Vec<Statement>,
    labels: Names,
    positions: HashMap<usize, usize>,
    statuses: Names,
    choices: Names,
    colors: Names,
    bitmaps: Names,
    version: i32,
}

impl Parser {
    fn line(&mut self, line: &mut Scanner) -> Result<(), Error> {
        while let Some(name) = line.label()? {
            let label = self.labels.index(name.clone());
            if self.positions.insert(label, self.statements.len()).is_some() {
                return Err(line.error(format_args!("the label “{name:.40}” is already defined")));
            }
        }
        if line.is_at_end() {
            return Ok(());
        }
        let word = line.word("an instruction")?;
        let known =
            INSTRUCTIONS.iter().position(|(mnemonic, _)| mnemonic.eq_ignore_ascii_case(word));
        let index = known.ok_or_else(|| line.error(unknown(word)))?;
        let (mnemonic, read) = INSTRUCTIONS[index];
        if index >= FIRST_INSTRUCTIONS && self.version < 2 {
            return Err(
                line.error(format_args!("{mnemonic} needs a descriptor that says \"version\": 2"))
            );
        }
        line.operands.clear();
        let instruction = read(self, line)?;
        line.finish()?;
        let text = format!("{mnemonic}{}", line.operands);
        self.statements.push(Statement { instruction, line: line.number, text });
        Ok(())
    }

    fn label(&mut self, line: &mut Scanner) -> Result<LabelId, Error> {
        Ok(LabelId(self.labels.index(line.name("a label")?)))
    }

    fn color(&mut self, line: &mut Scanner) -> Result<usize, Error> {
        Ok(self.colors.index(line.name("a colour’s name")?))
    }

    fn bitmap(&mut self, line: &mut Scanner) -> Result<BitmapId, Error> {
        Ok(BitmapId(self.bitmaps.index(line.name("a bitmap’s id")?)))
    }
}

fn unknown(word: &str) -> String {
    let word = format!("{word:.40}");
    let typed = word.to_ascii_uppercase();
    let distance = |mnemonic: &str| match typed.len() > 3 && mnemonic.starts_with(&typed) {
        true => 1,
        false => strsim::osa_distance(&typed, mnemonic),
    };
    let closest = INSTRUCTIONS.iter().map(|(mnemonic, _)| (distance(mnemonic), mnemonic)).min();
    match closest.filter(|&(distance, _)| distance <= typed.len().div_ceil(4)) {
        Some((_, mnemonic)) => {
            format!("“{word}” is not an instruction; perhaps {mnemonic} is meant")
        }
        None => format!("“{word}” is not an instruction"),
    }
}

fn count(line: &mut Scanner) -> Result<i32, Error> {
    line.integer("a count from 0 to 65536", 0..=STACK_VALUES as i32)
}

fn string(line: &mut Scanner) -> Result<Rc<str>, Error> {
    let text = line.string()?;
    if text.len() > LONGEST_STRING {
        return Err(line.error("this string is longer than the limit of 1 MiB"));
    }
    Ok(text.into())
}

fn format(line: &mut Scanner) -> Result<Instruction, Error> {
    let values = count(line)? as usize;
    let template = line.string_or_rest()?;
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let mut characters = template.chars().peekable();
    while let Some(character) = characters.next() {
        match characters.next_if(|next| character == '%' && matches!(next, 's' | '%')) {
            Some('s') => pieces.push(std::mem::take(&mut piece)),
            _ => piece.push(character),
        }
    }
    if pieces.len() > values {
        let problem =
            format_args!("there are {} of %s here, but FORMAT takes {values}", pieces.len());
        return Err(line.error(problem));
    }
    pieces.push(piece);
    Ok(Instruction::Format { values, pieces })
}

fn key(line: &mut Scanner) -> Result<Key, Error> {
    Ok(Key {
        hue: line.decimal("a hue in degrees", -1e6..=1e6)?,
        saturation: line.decimal("a saturation from 0 to 100", 0.0..=100.0)?,
        lightness: line.decimal("a lightness from 0 to 100", 0.0..=100.0)?,
        tolerance: line.decimal("a tolerance of 0 degrees or more", 0.0..=f64::INFINITY)?,
    })
}

/// `formats` recognises a script by its mnemonics, and cannot import this table.
#[test]
fn formats_knows_the_same_instructions() {
    let known: Vec<_> = formats::picture::MNEMONICS.split(' ').collect();
    assert_eq!(known, INSTRUCTIONS.map(|(mnemonic, _)| mnemonic));
}
