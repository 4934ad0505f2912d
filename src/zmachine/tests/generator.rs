//! Random programs that always stop: they branch only forwards and call only later routines.
//! Some of their operands are wrong on purpose, so that faults are compared too.

use crate::split_mix::SplitMix;
use crate::zmachine::opcodes::{self, BRANCH, CALL, FINAL, Form, Opcode, REFERENCE, STORE, WIDE};

const OBJECTS: usize = 0x100;
const PROPERTIES: usize = 0x200;
const GLOBALS: usize = 0x300;
const CODE: usize = 0x800;
const ROUTINES: usize = 4;
const ROUTINE_SIZE: usize = 0x400;
const LOCALS: u8 = 4;

struct Generator {
    random: SplitMix,
    version: u8,
    bytes: Vec<u8>,
}

pub fn program(seed: u64) -> Vec<u8> {
    let version = [3, 4, 5, 8][seed as usize % 4];
    let mut generator = Generator { random: SplitMix(seed), version, bytes: Vec::new() };
    generator.data();
    // call ROUTINE ->g00; quit
    generator.bytes.extend([0xe0, 0x3f]);
    generator.word(generator.packed(0));
    generator.bytes.extend([0x10, 0xba]);
    (0..ROUTINES).for_each(|index| generator.routine(index));
    generator.bytes
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        (self.random.next() % limit as u64) as usize
    }

    fn word(&mut self, value: usize) {
        self.bytes.extend((value as u16).to_be_bytes());
    }

    fn packed(&self, routine: usize) -> usize {
        let packing = match self.version {
            3 => 2,
            8 => 8,
            _ => 4,
        };
        (CODE + (routine + 1) * ROUTINE_SIZE) / packing
    }

    /// The header, six objects with random relatives that share their properties, and globals.
    fn data(&mut self) {
        let is_small = self.version == 3;
        self.bytes.extend([self.version, 0, 0, 0]);
        [CODE, CODE, CODE, OBJECTS, GLOBALS, CODE].into_iter().for_each(|field| self.word(field));
        self.bytes.resize(OBJECTS + if is_small { 62 } else { 126 }, 0);
        for _ in 0..6 {
            for field in 0..if is_small { 7 } else { 12 } {
                let is_high_byte = !is_small && field >= 6 && field % 2 == 0;
                let byte = if is_high_byte { 0 } else { self.below(7) };
                self.bytes.push(byte as u8);
            }
            self.word(PROPERTIES);
        }
        self.bytes.resize(PROPERTIES, 0);
        self.bytes.extend([0, if is_small { 0x25 } else { 0x45 }, 1, 2, 0x03, 4, 0]);
        self.bytes.resize(GLOBALS, 0);
        for _ in 0..240 {
            let value = self.below(8);
            self.word(value);
        }
        self.bytes.resize(CODE, 0);
    }

    fn routine(&mut self, index: usize) {
        self.bytes.resize(CODE + (index + 1) * ROUTINE_SIZE, 0);
        self.bytes.push(LOCALS);
        if self.version <= 4 {
            (1..=LOCALS).for_each(|default| self.word(default.into()));
        }
        (1..=8).for_each(|value| self.bytes.extend([0xe8, 0x7f, value])); // push
        (0..12).for_each(|_| self.instruction(index));
        self.bytes.push(0xb8); // ret_popped
    }

    fn variable(&mut self) -> u8 {
        match self.below(300) {
            0 => LOCALS + 1,
            1..100 => 0,
            100..200 => 1 + self.below(LOCALS.into()) as u8,
            _ => 16 + self.below(4) as u8,
        }
    }

    fn instruction(&mut self, routine: usize) {
        let (form, first, numbers) = [
            (Form::Op2, 0xc0, 32),
            (Form::Op2, 0xc0, 32),
            (Form::Var, 0xe0, 32),
            (Form::Op1, 0x80, 16),
            (Form::Ext, 0x00, 4),
        ][self.below(5)];
        let number = self.below(numbers) as u8;
        let Some(definition) = opcodes::look_up(form, number, self.version) else { return };
        use Opcode::{Jump, OutputStream, PrintTable, Read, ReadChar, Restore, Save};
        let is_unfit = matches!(
            definition.opcode,
            Jump | OutputStream
                | PrintTable
                | Read
                | ReadChar
                | Restore
                | Save
                | Opcode::InputStream
        );
        if is_unfit || definition.has(FINAL) && self.below(4) > 0 {
            return;
        }

        let usual =
            if matches!(definition.opcode, Opcode::StoreW | Opcode::StoreB) { 3 } else { 2 };
        let count = match form {
            Form::Op1 => 1,
            _ if definition.has(CALL) || self.below(6) == 0 => {
                self.below(if definition.has(WIDE) { 9 } else { 5 })
            }
            _ => usual,
        };
        let (mut types, mut operands) = (0xffff_u16, Vec::<u8>::new());
        for position in 0..count {
            let (kind, value) = match (position, self.below(20)) {
                (0, _) if definition.has(CALL) => {
                    let callee = routine + 1 + self.below(2);
                    (0, if callee < ROUTINES { self.packed(callee) } else { 0 })
                }
                (0, 1..) if definition.has(REFERENCE) => (1, self.variable().into()),
                (_, 0) => (0, self.below(0x1_0000)),
                (_, 1..10) => (1, 1 + self.below(7)),
                _ => (2, self.variable().into()),
            };
            types ^= (3 ^ kind) << (14 - 2 * position);
            operands.extend(&(value as u16).to_be_bytes()[usize::from(kind != 0)..]);
        }

        let [high, low] = types.to_be_bytes();
        match form {
            Form::Op1 => self.bytes.push(first | high >> 6 << 4 | number),
            Form::Ext => self.bytes.extend([0xbe, number, high]),
            _ if definition.has(WIDE) => self.bytes.extend([first | number, high, low]),
            _ => self.bytes.extend([first | number, high]),
        }
        self.bytes.extend(operands);
        if definition.has(STORE) {
            let variable = self.variable();
            self.bytes.push(variable);
        }
        if definition.has(BRANCH) {
            // Returns now and then; otherwise skips `inc g05`, which makes the branch visible.
            let offset = [0, 1].get(self.below(20)).unwrap_or(&4);
            let branch = (self.below(2) as u8) << 7 | 0x40 | offset;
            self.bytes.extend([branch, 0x95, 0x15]);
        }
    }
}
