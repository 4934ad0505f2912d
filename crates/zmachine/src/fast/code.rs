//! The translation of a story so far, and the ways into it.

use super::op::{Action, Op, OpIndex, Origin};
use super::translate::translate;
use crate::instruction::Instruction;
use crate::memory::Memory;
use crate::routines::RoutineHeader;
use crate::stack::Locals;
use crate::story::{Address, Story};

/// The two limits hold a translation to 5 MiB. Past either, new code is run plainly.
const MAX_OPS: usize = 100_000;
const MAX_INSTRUCTIONS: usize = 25_000;
/// More ops than one instruction becomes.
const SPARE_OPS: usize = 64;
const RETURN_FALSE: OpIndex = 1;

pub struct Routine {
    pub defaults: Locals,
    pub local_count: u8,
    pub entry: OpIndex,
}

pub struct Code {
    /// The first is never run.
    pub ops: Vec<Op>,
    /// One for each op.
    pub origins: Vec<Origin>,
    /// The instructions that are left to the plain interpreter.
    pub instructions: Vec<Instruction>,
    /// For each address, its op or 0, above four bits for how many locals that counts on.
    entries: Vec<u32>,
    routines: Vec<Routine>,
    /// For each packed address, its place in `routines`, from 1.
    routine_numbers: Vec<u16>,
}

impl Code {
    pub fn new(story: &Story) -> Self {
        // Growing would leave holes, and WebAssembly never gives memory back.
        let size = story.bytes().len();
        let mut code = Self {
            ops: Vec::with_capacity(MAX_OPS.min(size / 4)),
            origins: Vec::with_capacity(MAX_OPS.min(size / 4)),
            instructions: Vec::with_capacity(MAX_INSTRUCTIONS.min(size / 16)),
            entries: vec![0; size],
            routines: Vec::new(),
            routine_numbers: vec![0; 1 << 16],
        };
        code.ops.extend([Op::bare(Action::Leave, 0), Op::returning(false)]);
        code.origins.resize(2, Origin { address: 0, held: 0..0 });
        // Calling address 0 gives false (§6.4.3).
        code.add_routine(0, Locals::default(), 0, RETURN_FALSE);
        code
    }

    /// Whether another instruction can be translated, if so many ops are still `owed`.
    pub fn has_room(&self, owed: usize) -> bool {
        self.ops.len() + owed + SPARE_OPS <= MAX_OPS && self.instructions.len() < MAX_INSTRUCTIONS
    }

    /// The op for `address`, if it has been translated, and whether it suits a routine with so many
    /// locals. Only a jump from one routine into another makes it unsuitable.
    pub fn known(&self, address: Address, local_count: u8) -> Option<(OpIndex, bool)> {
        let &entry = self.entries.get(address as usize).filter(|&&entry| entry != 0)?;
        Some((entry >> 4, entry & 0xf <= local_count.into()))
    }

    /// Notes that the next op stands for `address`.
    pub fn mark(&mut self, address: Address, local_count: u8) {
        if let Some(entry) = self.entries.get_mut(address as usize) {
            *entry = (self.ops.len() as u32) << 4 | u32::from(local_count);
        }
    }

    /// The op for `address`, translated now if need be.
    pub fn entry(&mut self, memory: &Memory, address: Address, local_count: u8) -> Option<OpIndex> {
        match self.known(address, local_count) {
            Some((index, suits)) => suits.then_some(index),
            None if memory.is_writable(address) || !self.has_room(0) => None,
            None => Some(translate(self, memory, address, local_count)),
        }
    }

    #[inline(always)]
    pub fn routine(&self, packed: u16) -> Option<&Routine> {
        let number = self.routine_numbers.get(usize::from(packed))?;
        self.routines.get(usize::from(*number).wrapping_sub(1))
    }

    /// `None` if the routine is known already, or cannot be translated.
    pub fn learn_routine(&mut self, memory: &Memory, packed: u16) -> Option<()> {
        let address = memory.story().routine_address(packed);
        let is_new = self.routine(packed).is_none() && self.routines.len() < u16::MAX.into();
        if !is_new || memory.is_writable(address) {
            return None;
        }
        let header = RoutineHeader::read(memory, address)?;
        let entry = self.entry(memory, header.first_instruction, header.local_count)?;
        self.add_routine(packed, header.defaults, header.local_count, entry);
        Some(())
    }

    fn add_routine(&mut self, packed: u16, defaults: Locals, local_count: u8, entry: OpIndex) {
        self.routines.push(Routine { defaults, local_count, entry });
        self.routine_numbers[usize::from(packed)] = self.routines.len() as u16;
    }
}
