//! Random programs that always stop: they branch only forwards, call only later routines, and
//! count their jumps. Some of their operands are wrong on purpose, so that faults are compared too.

use crate::opcodes::{self, BRANCH, CALL, FINAL, Form, Opcode, REFERENCE, STORE, WIDE};
use protocol::SplitMix;

const OBJECTS: usize = 0x100;
const PROPERTIES: usize = 0x200;
const GLOBALS: usize = 0x300;
const CODE: usize = 0x800;
const ROUTINES: usize = 4;
const ROUTINE_SIZE: usize = 0x400;
/// The global that says how many more times a jump may go back.
const JUMPS_LEFT: u8 = 0x20;
/// Where signed and unsigned comparisons part ways.
const EDGES: [usize; 6] = [0, 0x7ffe, 0x7fff, 0x8000, 0x8001, 0xffff];

struct Generator {
    random: SplitMix,
    version: u8,
    bytes: Vec<u8>,
    local_count: usize,
    /// The addresses that may be gone to.
    labels: Vec<usize>,
    /// The offsets that are still to be written: where, to which label, and the bits that they use.
    offsets: Vec<(usize, usize, u16)>,
}

pub fn program(seed: u64) -> Vec<u8> {
    let (random, version) = (SplitMix(seed), [3, 4, 5, 7, 8][seed as usize % 5]);
    let (bytes, labels, offsets) = Default::default();
    let mut generator = Generator { random, version, bytes, local_count: 0, labels, offsets };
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
        (self.random.next_u64() % limit as u64) as usize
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
            let value = if self.below(8) == 0 { EDGES[self.below(6)] } else { self.below(8) };
            self.word(value);
        }
        self.bytes.resize(CODE, 0);
    }

    fn routine(&mut self, index: usize) {
        self.bytes.resize(CODE + (index + 1) * ROUTINE_SIZE, 0);
        self.local_count = [2, 4, 4, 8][self.below(4)];
        self.bytes.push(self.local_count as u8);
        if self.version <= 4 {
            (1..=self.local_count).for_each(|default| self.word(default));
        }
        (1..=12).for_each(|value| self.bytes.extend([0xe8, 0x7f, value])); // push
        for _ in 0..16 {
            self.labels.push(self.bytes.len());
            if self.below(8) == 0 { self.jump() } else { self.instruction(index) }
        }
        self.labels.push(self.bytes.len());
        self.bytes.push(0xb8); // ret_popped

        for (place, label, mask) in std::mem::take(&mut self.offsets) {
            let offset = self.labels[label.min(self.labels.len() - 1)].wrapping_sub(place);
            let [high, low] = (offset as u16 & mask).to_be_bytes();
            self.bytes[place] |= high;
            self.bytes[place + 1] = low;
        }
    }

    /// Forwards, or a few times back, and then perhaps into another routine.
    fn jump(&mut self) {
        let mut label = self.label_ahead();
        if self.below(4) > 0 {
            // dec_chk JUMPS_LEFT 0 ?past the jump
            self.bytes.extend([0x04, JUMPS_LEFT, 0, 0xc5]);
            let reach = [4, 4, 40][self.below(3)].min(self.labels.len());
            label = self.labels.len() - 1 - self.below(reach);
        }
        self.bytes.push(0x8c);
        self.offset_to(label, 0, 0xffff);
    }

    fn label_ahead(&mut self) -> usize {
        self.labels.len() + self.below(3)
    }

    fn offset_to(&mut self, label: usize, flags: usize, mask: u16) {
        self.offsets.push((self.bytes.len(), label, mask));
        self.word(flags);
    }

    fn variable(&mut self) -> u8 {
        match self.below(400) {
            0 => self.local_count as u8 + 1,
            1..180 => 0,
            180..300 => 1 + self.below(self.local_count) as u8,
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
        use Opcode::{InputStream, Jump, OutputStream, PrintTable, Read, ReadChar, Restore, Save};
        let unfit = [InputStream, Jump, OutputStream, PrintTable, Read, ReadChar, Restore, Save];
        let is_unfit = unfit.contains(&definition.opcode);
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
                (_, 1) => (0, EDGES[self.below(6)]),
                (_, 2..10) => (1, 1 + self.below(7)),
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
            let when = self.below(2) << 15;
            match self.below(20) {
                value @ 0..2 => self.word(when | value),
                _ => {
                    let label = self.label_ahead();
                    self.offset_to(label, when, 0x3fff);
                }
            }
            // `inc g05` makes the branch visible.
            self.bytes.extend([0x95, 0x15]);
        }
    }
}
