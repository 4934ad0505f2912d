//! Compiles each instruction that [`flow`](super::flow) has let through.

use super::emitter::{Emitter, Value};
use super::function::{Frame, Writer};
use super::helpers::Helper;
use crate::instruction::{Instruction, MAX_OPERANDS, Operand};
use crate::opcodes::Opcode::{self, *};
use crate::opcodes::STORE;
use crate::stack::mask;

impl Writer<'_, '_> {
    /// An exit always comes before the instruction has changed anything.
    #[inline(never)]
    pub fn instruction(
        &mut self,
        frame: &Frame,
        index: usize,
        instruction: &Instruction,
        after: usize,
    ) {
        let (opcode, before) = (instruction.opcode, frame.flow.steps[index].depth);
        let (mut values, mut depth, mut result) =
            ([Value::Constant(0); MAX_OPERANDS], before, None);
        let slot = |depth: usize| frame.values + depth as u32;
        for ((operand, role), value) in instruction.roles().zip(&mut values) {
            match operand {
                _ if role == STORE => result = Some(operand),
                Operand::Constant(constant) => *value = Value::Constant(constant),
                Operand::Local(offset) => *value = Value::Local(frame.locals[offset as usize / 4]),
                Operand::Memory(address) => *value = self.word_at(address),
                Operand::Stack => {
                    depth -= 1;
                    *value = Value::Local(slot(depth));
                }
            }
        }
        let [a, b, c, ..] = values;
        let count = |value| if let Value::Constant(count) = value { count as usize } else { 0 };
        let exit = |it: &mut Self| it.exit(frame, instruction.address, before);
        let out = &mut self.out;
        match opcode {
            Nop => {}
            Add | Sub | Mul | Neg | BitAnd | BitOr | BitXor | BitNot | SexS | SexB => {
                arithmetic(out, opcode, a, b)
            }
            ShiftL | UShiftR | SShiftR => shift(out, opcode, a, b),
            Div | Mod => {
                if !matches!(b, Value::Constant(it) if it.wrapping_add(1) > 1) {
                    // Exit if the divisor is 0 or -1, either of which may trap.
                    let exit = exit(self);
                    self.out.exit_if(exit, |it| {
                        _ = it.push(b).i32_const(1).i32_add().i32_const(2).i32_lt_u()
                    });
                }
                arithmetic(&mut self.out, opcode, a, b);
            }
            Jump | Jz | Jnz | Jeq | Jne | Jlt | Jge | Jgt | Jle | Jltu | Jgeu | Jgtu | Jleu => {
                let offset = values[opcode.operands().len() - 1];
                return self.branch(frame, index, instruction, [a, b, offset], after);
            }
            Copy => return self.store(frame, result, after, a),
            CopyS | CopyB => return self.copy_part(frame, instruction, after, a),
            ALoad | ALoadS | ALoadB | ALoadBit | AStore | AStoreS | AStoreB | AStoreBit => {
                self.array(opcode, [a, b, c], exit);
            }
            StkCount => _ = out.constant(depth as u32),
            StkPeek => _ = out.op().local_get(slot(depth - 1 - count(a))),
            StkSwap => {
                let [top, under] = [depth - 1, depth - 2].map(slot);
                out.op().local_get(top).local_get(under).local_set(top).local_set(under);
            }
            StkCopy => (depth..after)
                .for_each(|it| _ = out.op().local_get(slot(it - count(a))).local_set(slot(it))),
            GetMemSize => _ = out.memory_size(0),
            Return => self.leave(frame, a),
            Call => {
                let arguments: Vec<_> =
                    (1..=count(b)).map(|it| Value::Local(slot(depth - it))).collect();
                let exit = exit(self);
                self.call(frame, exit, depth - arguments.len(), a, &arguments);
            }
            CallF | CallFI | CallFII | CallFIII => {
                let exit = exit(self);
                self.call(frame, exit, depth, a, &values[1..opcode.operands().len() - 1]);
            }
            _ => {
                let (size, options) = (count(b) as u32, count(values[6]) as u32);
                let (helper, inputs) = match opcode {
                    MZero => (Helper::Zero, &[a, b][..]),
                    MCopy => (Helper::Copy, &[a, b, c][..]),
                    _ => (
                        Helper::Search { is_binary: opcode == BinarySearch, size, options },
                        &[a, c, values[3], values[4], values[5]][..],
                    ),
                };
                let (exit, helper) = (exit(self), self.batch.helper(helper));
                self.out.checked_call(exit, |out| {
                    inputs.iter().for_each(|&it| _ = out.push(it));
                    out.op().call(helper);
                });
                result = result.or(Some(Operand::Constant(0)));
            }
        }
        // The result is on the stack.
        match result {
            None => {}
            Some(Operand::Constant(_)) => _ = self.out.op().drop(),
            Some(Operand::Stack) => _ = self.out.op().local_set(slot(after - 1)),
            Some(Operand::Local(offset)) => {
                _ = self.out.op().local_set(frame.locals[offset as usize / 4])
            }
            Some(Operand::Memory(_)) => {
                let scratch = self.out.scratch;
                self.out.op().local_set(scratch);
                self.store(frame, result, after, Value::Local(scratch));
            }
        }
    }

    /// The address is always in memory.
    fn word_at(&self, address: u32) -> Value {
        let is_fixed = address + 4 <= self.batch.target.ram_start;
        self.batch
            .memory
            .word(address)
            .ok()
            .filter(|_| is_fixed)
            .map_or(Value::Memory(address), Value::Constant)
    }

    fn store(&mut self, frame: &Frame, result: Option<Operand>, after: usize, value: Value) {
        match result {
            None | Some(Operand::Constant(_)) => {}
            Some(Operand::Stack) => {
                _ = self.out.push(value).local_set(frame.values + after as u32 - 1)
            }
            Some(Operand::Local(offset)) => {
                _ = self.out.push(value).local_set(frame.locals[offset as usize / 4])
            }
            Some(Operand::Memory(address)) => self.out.write_at(address, 4, value),
        }
    }

    /// `value` is the source as a whole word.
    fn copy_part(&mut self, frame: &Frame, instruction: &Instruction, after: usize, value: Value) {
        let (size, scratch) = (instruction.opcode.operand_size(), self.out.scratch);
        match instruction.operands[0] {
            Operand::Memory(address) => self.out.read_at(address, size),
            _ => _ = self.out.push(value).i32_const(mask(size) as i32).i32_and(),
        }
        self.out.op().local_set(scratch);
        match instruction.operands[1] {
            Operand::Memory(address) => self.out.write_at(address, size, Value::Local(scratch)),
            other => self.store(frame, Some(other), after, Value::Local(scratch)),
        }
    }

    fn branch(
        &mut self,
        frame: &Frame,
        index: usize,
        instruction: &Instruction,
        [a, b, offset]: [Value; 3],
        after: usize,
    ) {
        if instruction.opcode == Jump {
            return match instruction.target() {
                Some(address) => self.jump(frame, index, address, after),
                None => self.leave(frame, offset),
            };
        }
        compare(&mut self.out, instruction.opcode, a, b);
        if let Some(address) = instruction.target() {
            return self.jump_if(frame, index, address, after);
        }
        self.out.when();
        self.leave(frame, offset);
        self.out.end();
    }

    fn array(
        &mut self,
        opcode: Opcode,
        [base, index, value]: [Value; 3],
        exit: impl Fn(&mut Self) -> super::emitter::Exit,
    ) {
        let is_bit = matches!(opcode, ALoadBit | AStoreBit);
        let size: u32 = match opcode {
            ALoad | AStore => 4,
            ALoadS | AStoreS => 2,
            _ => 1,
        };
        let offset = match index {
            Value::Constant(index) if is_bit => Some((index as i32 >> 3) as u32),
            Value::Constant(index) => Some(index.wrapping_mul(size)),
            _ => None,
        };
        let address = |out: &mut Emitter| {
            out.push(base);
            match offset {
                Some(0) => return,
                Some(offset) => _ = out.constant(offset),
                None if is_bit => _ = out.push(index).i32_const(3).i32_shr_s(),
                None if size == 1 => _ = out.push(index),
                None => _ = out.push(index).i32_const(size.ilog2() as i32).i32_shl(),
            }
            out.op().i32_add();
        };
        let target = self.batch.target;
        let fixed = if let Value::Constant(base) = base {
            offset.map(|it| base.wrapping_add(it))
        } else {
            None
        };
        let fixed = fixed.filter(|&it| it <= target.least_size - size);
        match (opcode, fixed) {
            (ALoad | ALoadS | ALoadB | ALoadBit, Some(address)) => self.out.read_at(address, size),
            (ALoad | ALoadS | ALoadB | ALoadBit | AStoreBit, _) => {
                let exit = exit(self);
                self.out.read(exit, size, address);
            }
            (_, Some(address)) if address >= target.ram_start => {
                self.out.write_at(address, size, value)
            }
            _ => {
                let exit = exit(self);
                self.out.write(exit, size, address, value);
            }
        }
        let bit = |out: &mut Emitter| _ = out.push(index).i32_const(7).i32_and();
        if opcode == ALoadBit {
            bit(&mut self.out);
            self.out.op().i32_shr_u().i32_const(1).i32_and();
        } else if opcode == AStoreBit {
            let (byte, exit, out) = (self.out.add_locals(1), exit(self), &mut self.out);
            out.constant(!1);
            bit(out);
            out.op().i32_rotl().i32_and();
            out.push(value).i32_const(0).i32_ne();
            bit(out);
            out.op().i32_shl().i32_or().local_set(byte);
            out.write(exit, 1, address, Value::Local(byte));
            out.locals = byte;
        }
    }
}

fn arithmetic(out: &mut Emitter, opcode: Opcode, a: Value, b: Value) {
    out.push(a);
    match opcode {
        Neg => out.op().i32_const(-1).i32_mul(),
        BitNot => out.op().i32_const(-1).i32_xor(),
        SexS => out.op().i32_extend16_s(),
        SexB => out.op().i32_extend8_s(),
        Add => out.push(b).i32_add(),
        Sub => out.push(b).i32_sub(),
        Mul => out.push(b).i32_mul(),
        Div => out.push(b).i32_div_s(),
        Mod => out.push(b).i32_rem_s(),
        BitAnd => out.push(b).i32_and(),
        BitOr => out.push(b).i32_or(),
        _ => out.push(b).i32_xor(),
    };
}

/// WebAssembly takes the count modulo 32, and Glulx does not.
fn shift(out: &mut Emitter, opcode: Opcode, a: Value, count: Value) {
    out.push(a);
    match opcode {
        ShiftL => out.push(count).i32_shl(),
        UShiftR => out.push(count).i32_shr_u(),
        _ => out.push(count).i32_shr_s(),
    };
    if !matches!(count, Value::Constant(..32)) {
        match opcode {
            SShiftR => _ = out.push(a).i32_const(31).i32_shr_s(),
            _ => _ = out.constant(0),
        }
        out.push(count).i32_const(32).i32_lt_u().select();
    }
}

fn compare(out: &mut Emitter, opcode: Opcode, a: Value, b: Value) {
    out.push(a);
    out.push(if matches!(opcode, Jz | Jnz) { Value::Constant(0) } else { b });
    let mut op = out.op();
    match opcode {
        Jz | Jeq => op.i32_eq(),
        Jnz | Jne => op.i32_ne(),
        Jlt => op.i32_lt_s(),
        Jge => op.i32_ge_s(),
        Jgt => op.i32_gt_s(),
        Jle => op.i32_le_s(),
        Jltu => op.i32_lt_u(),
        Jgeu => op.i32_ge_u(),
        Jgtu => op.i32_gt_u(),
        _ => op.i32_le_u(),
    };
}
