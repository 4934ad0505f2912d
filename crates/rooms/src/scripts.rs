//! The script files: groups of lines of instructions.

use super::chunks;
use super::opcodes::Instruction;
use protocol::Error;

/// Where a line is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    /// `CONDGALE.DAT`
    General,
    /// A room's group in `CONDSAL.DAT`
    Room,
    /// `CONDULTI.DAT`
    Ultimate,
}

impl List {
    /// Added to an offset in its file, so that the three files' places differ. The rooms' is 0.
    pub fn base(self) -> u32 {
        [1, 0, 2][self as usize] << 24
    }
}

pub struct Line {
    /// The line's instructions, as far as they can be decoded and could run.
    pub code: Vec<Instruction>,
    pub bytes: Vec<u8>,
    /// The offset of `bytes` in the file.
    pub offset: usize,
    /// The line of its rule, if it has just been compiled from a source.
    pub rule: Option<u32>,
}

/// A file's groups. The error's message has no subject.
pub fn read(file: &[u8]) -> Result<Vec<Vec<Line>>, Error> {
    let mut groups = Vec::new();
    for group in chunks::read(file)? {
        groups
            .push(group.children()?.into_iter().map(|it| Line::new(it.bytes, it.offset)).collect());
    }
    Ok(groups)
}

impl Line {
    fn new(bytes: &[u8], offset: usize) -> Self {
        let (mut code, mut rest) = (Vec::new(), bytes);
        while let Some(instruction) = Instruction::decode(rest) {
            code.push(instruction);
            rest = &rest[instruction.size()..];
            if instruction.opcode.ends_line() {
                break;
            }
        }
        Self { code, bytes: bytes.to_vec(), offset, rule: None }
    }

    /// Where in `bytes` the instruction with this index starts.
    pub fn position_of(&self, index: usize) -> usize {
        self.code[..index].iter().map(|instruction| instruction.size()).sum()
    }

    /// What an inspection calls the instruction with this index.
    pub fn place_of(&self, list: List, index: usize) -> u32 {
        list.base() + (self.offset + self.position_of(index)) as u32
    }

    /// The unbroken runs of tests.
    pub fn conditions(&self) -> impl Iterator<Item = &[Instruction]> {
        self.code.split(|it| !it.opcode.is_test()).filter(|run| !run.is_empty())
    }
}
