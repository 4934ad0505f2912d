//! Enters compiled code, and after an exit builds the stack from its log.

use super::shared::{self, Key};
use super::{Compiler, SPEED};
use crate::Glulx;
use crate::fault::Result;
use crate::instruction::{FunctionHeader, Instruction, Operand};
use crate::opcodes::{Opcode, STORE};

/// A place where compiled code may exit. In the innermost function, the instruction has yet to be
/// run. In the others it is a call that is under way, with its arguments still among the values.
#[derive(Clone, Copy)]
pub struct Site {
    /// `None` for a function that was resumed, whose frame is on the stack already.
    pub function: Option<u32>,
    pub instruction: u32,
    pub locals: u8,
    pub values: u8,
    /// The draft that ends here, short of its function's end.
    pub draft: Option<Key>,
}

impl Glulx {
    /// False if it exited before it had done anything.
    #[inline(never)]
    pub(super) fn run_slot(
        &mut self,
        compiler: &mut Compiler,
        slot: u32,
        key: Key,
        arguments: &[u32],
    ) -> Result<bool> {
        let words = &mut compiler.shared.words[..];
        let (inputs, values) =
            if key.is_resume() { self.stack.contents() } else { (arguments, &[][..]) };
        words[shared::INPUTS..]
            .iter_mut()
            .zip(inputs.iter().chain(values))
            .for_each(|(it, &input)| *it = input);
        let fuel = self.fuel.saturating_mul(SPEED).min(i32::MAX as u32);
        let room = 4 * (self.stack.capacity() - self.stack.top() + values.len());
        words[shared::FUEL] = fuel;
        words[shared::MEMORY_SIZE] = self.memory.size();
        words[shared::ROOM] = room.min(shared::MAX_ROOM - 4 * inputs.len() - 4) as u32;
        words[shared::LOGGED] = 0;
        compiler.runtime.enter(self.memory.lend(words), slot, arguments.len() as u32);

        let left = (words[shared::FUEL] as i32).max(0) as u32;
        self.spend((fuel - left).div_ceil(SPEED));
        match (words[shared::HAS_EXITED], words[shared::RESULT]) {
            (0, value) if key.is_resume() => self.leave(value)?,
            (0, value) => self.resume(value)?,
            _ if words[shared::LOGGED] == 0 => return Ok(false),
            _ => self.build_frames(compiler)?,
        }
        Ok(true)
    }

    /// Each record ends with its site, so the log is read from its end.
    fn build_frames(&mut self, compiler: &mut Compiler) -> Result<()> {
        let words = &compiler.shared.words;
        let (mut log, mut unfinished) =
            (&words[shared::LOG..][..words[shared::LOGGED] as usize / 4], None);
        while let Some((&site, rest)) = log.split_last() {
            let Site { function, instruction, locals, values, draft } =
                compiler.sites[site as usize];
            unfinished = draft;
            let (inner, contents) =
                rest.split_at(rest.len() - usize::from(locals) - usize::from(values));
            if let Some(function) = function {
                let header = FunctionHeader::read(&self.memory, function)?;
                self.stack.push_frame(header.format, header.local_words)?;
            }
            self.stack.set_contents(contents);
            (self.pc, log) = (instruction, inner);
            if !log.is_empty() {
                self.begin_call(&Instruction::decode(&self.memory, instruction)?)?;
            }
        }
        unfinished.into_iter().for_each(|it| compiler.note_unfinished(it));
        Ok(())
    }

    /// All that the call does to its caller's frame.
    fn begin_call(&mut self, call: &Instruction) -> Result<()> {
        let popped =
            call.roles().filter(|&(it, role)| it == Operand::Stack && role != STORE).count();
        let arguments = match (call.opcode, call.operands[1]) {
            (Opcode::Call, Operand::Constant(count)) => count as usize,
            _ => 0,
        };
        self.stack.rewind(self.stack.top() - popped - arguments);
        self.pc = call.next;
        let result = call.operands[call.opcode.operands().len() - 1];
        self.stack.push_stub(self.stub_for(result))
    }
}
