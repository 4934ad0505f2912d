//! Translates code the first time that play reaches it.

use super::op::{Action, Op, OpIndex};
use crate::zmachine::instruction::{Instruction, Target};
use crate::zmachine::memory::Memory;
use crate::zmachine::opcodes::FINAL;
use crate::zmachine::story::{Address, Story};

/// No op has this position.
const UNTRANSLATED: OpIndex = 0;

/// No address is translated twice, so this grows no larger than the story allows.
pub struct Code {
    ops: Vec<Op>,
    /// For each address, the op that stands for the instruction there.
    entries: Vec<OpIndex>,
    /// The instructions that are left to the plain interpreter.
    instructions: Vec<Instruction>,
}

impl Code {
    pub fn new(story: &Story) -> Self {
        Self {
            ops: vec![Op::bare(Action::Leave, 0, 0)],
            entries: vec![UNTRANSLATED; story.bytes().len()],
            instructions: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    pub fn instruction(&self, index: u32) -> &Instruction {
        &self.instructions[index as usize]
    }

    #[inline(always)]
    pub fn known(&self, address: Address) -> Option<OpIndex> {
        self.entries.get(address as usize).copied().filter(|&index| index != UNTRANSLATED)
    }

    /// The op for `address`, unless that is in writable memory.
    pub fn entry(&mut self, memory: &Memory, address: Address) -> Option<OpIndex> {
        self.known(address)
            .or_else(|| (!memory.is_writable(address)).then(|| self.translate(memory, address)))
    }

    /// Translates all that can be reached from `start` without a call.
    #[cold]
    fn translate(&mut self, memory: &Memory, start: Address) -> OpIndex {
        let mut jumps = Vec::new();
        let entry = self.translate_stretch(memory, start, &mut jumps);
        while let Some((from, target)) = jumps.pop() {
            self.ops[from as usize].target = match target {
                Target::Address(to) => {
                    self.known(to).unwrap_or_else(|| self.translate_stretch(memory, to, &mut jumps))
                }
                Target::Return(value) => {
                    self.ops.push(Op::returning(value, self.ops[from as usize].address));
                    self.ops.len() as OpIndex - 1
                }
            };
        }
        entry
    }

    /// Translates consecutive instructions, and notes the ops whose targets are still to be set.
    fn translate_stretch(
        &mut self,
        memory: &Memory,
        mut address: Address,
        jumps: &mut Vec<(OpIndex, Target)>,
    ) -> OpIndex {
        let first = self.ops.len() as OpIndex;
        loop {
            let index = self.ops.len() as OpIndex;
            if let Some(known) = self.known(address) {
                self.ops.push(Op::bare(Action::Jump, address, known));
                return first;
            }
            if let Some(entry) = self.entries.get_mut(address as usize) {
                *entry = index;
            }
            let decoded = Instruction::decode(memory, address).ok();
            let Some(instruction) = decoded.filter(|_| !memory.is_writable(address)) else {
                self.ops.push(Op::bare(Action::Leave, address, 0));
                return first;
            };
            if let Some(op) = Op::translate(&instruction, memory) {
                self.ops.push(op);
                jumps.extend(instruction.target().map(|target| (index, target)));
            } else {
                self.ops.push(Op::bare(Action::Plain, address, self.instructions.len() as u32));
                self.instructions.push(instruction);
            }
            if instruction.definition.has(FINAL) {
                return first;
            }
            address = instruction.next;
        }
    }
}
