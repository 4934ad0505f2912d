//! The plain interpreter: decodes an instruction and does what the specification says.

#![expect(clippy::unit_arg, reason = "`done` lets each instruction be one line")]

use std::rc::Rc;

use crate::fault::{Fault, Result};
use crate::instruction::{Instruction, MAX_OPERANDS, Operand};
use crate::opcodes::Opcode::{self, *};
use crate::opcodes::STORE;
use crate::search::Search;
use crate::stack::mask;
use crate::{Glulx, floats, search};

/// What is left to do once an instruction has been carried out.
pub enum Outcome {
    Done,
    /// A result for the instruction's store operand.
    Value(u32),
    /// Results for the instruction's two store operands, in order.
    Pair(u32, u32),
    Branch(bool),
}

impl Glulx {
    /// Runs the instruction at `pc`. One that has to wait leaves all as it was.
    #[inline(never)]
    pub(crate) fn execute(&mut self) -> Result<()> {
        self.instruction = self.pc;
        let (instruction, top) = (Instruction::decode(&self.memory, self.pc)?, self.stack.top());
        let size = instruction.opcode.operand_size();
        let (mut values, mut stores) = ([0; MAX_OPERANDS], [Operand::Constant(0); 2]);
        let (mut value_count, mut store_count) = (0, 0);
        for (operand, role) in instruction.roles() {
            if role == STORE {
                stores[store_count] = operand;
                store_count += 1;
            } else {
                values[value_count] = self.load(operand, size)?;
                value_count += 1;
            }
        }
        self.pc = instruction.next;
        match self.perform(instruction.opcode, &values, stores[0]) {
            Ok(Outcome::Done | Outcome::Branch(false)) => Ok(()),
            // Old stories from Superglús mean to throw such a result away. Glulxe can be built to allow it.
            Ok(Outcome::Value(_))
                if matches!((instruction.opcode, stores[0]), (Copy | Glk, Operand::Memory(0))) =>
            {
                Ok(self.glk.warn("stored a result at address 0"))
            }
            Ok(Outcome::Value(value)) => self.store(stores[0], size, value),
            Ok(Outcome::Pair(first, second)) => {
                self.store(stores[0], size, first)?;
                self.store(stores[1], size, second)
            }
            Ok(Outcome::Branch(true)) => self.branch(values[value_count - 1]),
            Err(Fault::Waiting) => {
                self.pc = instruction.address;
                self.stack.rewind(top);
                Err(Fault::Waiting)
            }
            Err(fault) => Err(fault),
        }
    }

    #[inline(always)]
    fn load(&mut self, operand: Operand, size: u32) -> Result<u32> {
        match operand {
            Operand::Constant(value) => Ok(value & mask(size)),
            Operand::Memory(address) => self.memory.get(address, size),
            Operand::Stack => Ok(self.stack.pop()? & mask(size)),
            Operand::Local(offset) => {
                self.check_local(offset);
                self.stack.local(offset, size)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, operand: Operand, size: u32, value: u32) -> Result<()> {
        match operand {
            Operand::Constant(_) => Ok(()),
            Operand::Memory(address) => self.memory.set(address, size, value),
            Operand::Stack => self.stack.push(value),
            Operand::Local(offset) => {
                self.check_local(offset);
                self.stack.set_local(offset, size, value)
            }
        }
    }

    #[inline(always)]
    fn check_local(&mut self, offset: u32) {
        if offset as usize / 4 >= self.stack.shape().0 {
            self.glk.warn("used a local that its function does not have");
        }
    }

    fn branch(&mut self, offset: u32) -> Result<()> {
        if offset <= 1 {
            return self.leave(offset);
        }
        self.pc = self.pc.wrapping_add(offset).wrapping_sub(2);
        if (offset as i32) < 0 { self.loop_compiled(1) } else { Ok(()) }
    }

    /// `values` are its load operands. Some instructions store in `result` only later.
    #[inline(always)]
    fn perform(
        &mut self,
        opcode: Opcode,
        values: &[u32; MAX_OPERANDS],
        result: Operand,
    ) -> Result<Outcome> {
        use Outcome::{Branch, Done, Value};
        let &[a, b, c, ..] = values;
        let (memory, stack) = (&mut self.memory, &mut self.stack);
        let element = |size: u32| a.wrapping_add(b.wrapping_mul(size));
        let bit = || (a.wrapping_add((b as i32 >> 3) as u32), 1 << (b & 7));
        Ok(match opcode {
            Nop => Done,
            Add => Value(a.wrapping_add(b)),
            Sub => Value(a.wrapping_sub(b)),
            Mul => Value(a.wrapping_mul(b)),
            Div | Mod if b == 0 => return Err(Fault::DivisionByZero),
            // The lowest number divided by -1 is an error in the specification, and wraps in Glulxe.
            Div => Value((a as i32).wrapping_div(b as i32) as u32),
            Mod => Value((a as i32).wrapping_rem(b as i32) as u32),
            Neg => Value(a.wrapping_neg()),
            BitAnd => Value(a & b),
            BitOr => Value(a | b),
            BitXor => Value(a ^ b),
            BitNot => Value(!a),
            ShiftL => Value(a.checked_shl(b).unwrap_or(0)),
            UShiftR => Value(a.checked_shr(b).unwrap_or(0)),
            SShiftR => Value((a as i32 >> b.min(31)) as u32),

            Jump => Branch(true),
            Jz => Branch(a == 0),
            Jnz => Branch(a != 0),
            Jeq => Branch(a == b),
            Jne => Branch(a != b),
            Jlt => Branch((a as i32) < b as i32),
            Jge => Branch(a as i32 >= b as i32),
            Jgt => Branch(a as i32 > b as i32),
            Jle => Branch(a as i32 <= b as i32),
            Jltu => Branch(a < b),
            Jgeu => Branch(a >= b),
            Jgtu => Branch(a > b),
            Jleu => Branch(a <= b),
            JumpAbs => done(self.pc = a),

            Copy | CopyS | CopyB => Value(a),
            SexS => Value(a as i16 as u32),
            SexB => Value(a as i8 as u32),
            ALoad => Value(memory.word(element(4))?),
            ALoadS => Value(memory.short(element(2))?),
            ALoadB => Value(memory.byte(element(1))?),
            ALoadBit => Value((memory.byte(bit().0)? & bit().1 != 0).into()),
            AStore => done(memory.set(element(4), 4, c)?),
            AStoreS => done(memory.set(element(2), 2, c)?),
            AStoreB => done(memory.set(element(1), 1, c)?),
            AStoreBit => {
                let (address, bit) = bit();
                let others = memory.byte(address)? & !bit;
                done(memory.set(address, 1, if c == 0 { others } else { others | bit })?)
            }

            StkCount => Value(stack.count()),
            StkPeek => Value(stack.newest(a.saturating_add(1))?[0]),
            StkSwap => done(stack.newest(2)?.swap(0, 1)),
            StkCopy => done(self.spend(a).stack.duplicate(a)?),
            StkRoll => {
                let rolled = self.spend(a).stack.newest(a)?;
                done(rolled.rotate_right((b as i32).checked_rem_euclid(a as i32).unwrap_or(0) as usize))
            }

            Call => done(self.with_arguments(b, |it, arguments| it.call(a, arguments, result))?),
            CallF => done(self.call(a, &[], result)?),
            CallFI => done(self.call(a, &values[1..2], result)?),
            CallFII => done(self.call(a, &values[1..3], result)?),
            CallFIII => done(self.call(a, &values[1..4], result)?),
            TailCall => done(self.with_arguments(b, |it, arguments| it.tail_call(a, arguments))?),
            Return => done(self.leave(a)?),
            Catch => self.catch(result).map(|()| Branch(true))?,
            Throw => done(self.throw(a, b)?),

            LinearSearch | BinarySearch | LinkedSearch => Value(self.search(opcode, values)?),
            _ => self.perform_rare(opcode, values, result)?,
        })
    }

    pub(crate) fn search(&mut self, opcode: Opcode, values: &[u32; MAX_OPERANDS]) -> Result<u32> {
        let &[key, key_size, start, a, b, c, d, _] = values;
        let (key_offset, options) = if opcode == LinkedSearch { (a, c) } else { (c, d) };
        let mut search = Search::new(&self.memory, key, key_size, key_offset, options)?;
        let found = match opcode {
            LinearSearch => search.linear(search::Array { start, stride: a, count: b }),
            BinarySearch => search.binary(search::Array { start, stride: a, count: b }),
            _ => search.linked(start, b),
        };
        let work = search.work;
        self.spend(work / 4);
        found
    }

    #[inline(never)]
    fn perform_rare(
        &mut self,
        opcode: Opcode,
        values: &[u32; MAX_OPERANDS],
        result: Operand,
    ) -> Result<Outcome> {
        use Outcome::{Pair, Value};
        let &[a, b, c, ..] = values;
        let failure = |has_worked: bool| Value((!has_worked).into());
        Ok(match opcode {
            StreamChar => done(self.print_character(a & 0xff)?),
            StreamUniChar => done(self.print_character(a)?),
            StreamNum => done(self.print_number(a)?),
            StreamStr => done(self.print_string(a)?),
            GetStringTbl => Value(self.output.string_table),
            SetStringTbl => done(self.output.string_table = a),
            GetIoSys => Pair(self.output.system, self.output.rock),
            SetIoSys => done(self.output.choose(a, b)),
            Glk => Value(self.with_arguments(b, |it, arguments| it.call_glk(a, arguments))?),

            GetMemSize => Value(self.memory.size()),
            SetMemSize => failure(self.set_memory_size(a)?),
            MAlloc => Value(self.allocate(a)?),
            MFree => done(self.free(a)?),
            MZero => done(self.spend(a / 16).memory.zero(b, a)?),
            MCopy => done(self.spend(a / 16).memory.copy(b, c, a)?),

            Quit => return Err(Fault::Quit),
            Restart => done(self.restart_story()?),
            Save => failure(self.save(a, result)?),
            Restore => self.restore_from(a)?,
            SaveUndo => self.save_undo(result),
            RestoreUndo => self.restore_undo()?,
            HasUndo => failure(!self.undo.is_empty()),
            DiscardUndo => done(drop(self.undo.pop())),
            Protect => done(self.protected = a..a.saturating_add(b)),
            Verify => {
                self.spend(self.story.header.memory_end / 4);
                failure(self.story.is_intact(&self.memory))
            }

            Random => Value(self.random.below(a as i32)),
            SetRandom => done(self.random.reseed(a)),
            AccelFunc => done(self.accelerate(a, b)?),
            AccelParam => done(Rc::make_mut(&mut self.accelerator).set_parameter(a, b)),
            Gestalt => Value(self.gestalt(a, b)),
            DebugTrap => return Err(Fault::Other("asked for a debugger")),
            _ => floats::perform(opcode, values),
        })
    }

    fn gestalt(&self, selector: u32, value: u32) -> u32 {
        const GLULX_VERSION: u32 = 0;
        const INTERPRETER_VERSION: u32 = 1;
        const IO_SYSTEM: u32 = 4;
        const HEAP_START: u32 = 8;
        const ACCELERATED_FUNCTION: u32 = 10;
        match selector {
            GLULX_VERSION => 0x3_0103,
            // A story may print it, so it must not change with our releases.
            INTERPRETER_VERSION => 0x1_0000,
            IO_SYSTEM => (value <= crate::printing::GLK).into(),
            HEAP_START => self.heap.start,
            ACCELERATED_FUNCTION => crate::acceleration::FUNCTIONS.contains(&value).into(),
            // Every other feature up to double precision.
            _ => (selector <= 13).into(),
        }
    }
}

fn done((): ()) -> Outcome {
    Outcome::Done
}
