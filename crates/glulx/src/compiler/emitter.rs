//! Writes one WebAssembly function: its blocks and locals, and its checked use of main memory.

use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, MemArgTarget, ValType};

use super::Target;
use super::shared;
use crate::memory::PAGE;

/// A block that is open, by how many are around it.
#[derive(Clone, Copy, Default)]
pub struct Label(u32);

/// Where to go when a check fails, and the number of the site to take there.
#[derive(Clone, Copy)]
pub struct Exit {
    pub label: Label,
    pub site: u32,
}

/// What an operand reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Constant(u32),
    /// A local of the WebAssembly function.
    Local(u32),
    /// The word at an address that is always in memory.
    Memory(u32),
}

pub const NOTHING: BlockType = BlockType::Empty;
pub const ONE: BlockType = BlockType::Result(ValType::I32);

pub struct Emitter<'a> {
    pub target: &'a Target,
    pub code: Vec<u8>,
    height: u32,
    parameters: u32,
    /// How many locals are in use, with the parameters, and the most that have been.
    pub locals: u32,
    most_locals: u32,
    /// Locals for the address that is being checked, and for a value that is needed twice.
    address: u32,
    pub scratch: u32,
}

impl<'a> Emitter<'a> {
    pub fn new(target: &'a Target, parameters: u32) -> Self {
        let (address, scratch, locals) = (parameters, parameters + 1, parameters + 2);
        Self {
            target,
            code: Vec::new(),
            height: 0,
            parameters,
            locals,
            most_locals: locals,
            address,
            scratch,
        }
    }

    pub fn finish(self) -> Function {
        let mut function = Function::new([(self.most_locals - self.parameters, ValType::I32)]);
        function.raw(self.code).instructions().end();
        function
    }

    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    /// Gives the first of so many.
    pub fn add_locals(&mut self, count: usize) -> u32 {
        self.locals += count as u32;
        self.most_locals = self.most_locals.max(self.locals);
        self.locals - count as u32
    }

    pub fn block(&mut self, result: BlockType) -> Label {
        self.op().block(result);
        self.opened()
    }

    pub fn repeat(&mut self) -> Label {
        self.op().loop_(NOTHING);
        self.opened()
    }

    /// Takes the condition from the stack.
    pub fn when(&mut self) -> Label {
        self.op().if_(NOTHING);
        self.opened()
    }

    fn opened(&mut self) -> Label {
        self.height += 1;
        Label(self.height)
    }

    pub fn end(&mut self) {
        self.height -= 1;
        self.op().end();
    }

    pub fn branch(&mut self, Label(height): Label) {
        let depth = self.height - height;
        self.op().br(depth);
    }

    pub fn branch_if(&mut self, Label(height): Label) {
        let depth = self.height - height;
        self.op().br_if(depth);
    }

    pub fn exit(&mut self, exit: Exit) {
        self.constant(exit.site);
        self.branch(exit.label);
    }

    pub fn exit_if(&mut self, exit: Exit, condition: impl FnOnce(&mut Self)) {
        self.constant(exit.site);
        condition(self);
        self.branch_if(exit.label);
        self.op().drop();
    }

    /// `call` leaves whether it has exited, and then its result. This leaves only the result.
    pub fn checked_call(&mut self, exit: Exit, call: impl FnOnce(&mut Self)) {
        let scratch = self.scratch;
        self.exit_if(exit, |it| {
            call(it);
            it.op().local_set(scratch);
        });
        self.op().local_get(scratch);
    }

    pub fn constant(&mut self, value: u32) -> InstructionSink<'_> {
        self.op().i32_const(value as i32);
        self.op()
    }

    pub fn push(&mut self, value: Value) -> InstructionSink<'_> {
        match value {
            Value::Constant(value) => _ = self.constant(value),
            Value::Local(index) => _ = self.op().local_get(index),
            Value::Memory(address) => self.read_at(address, 4),
        }
        self.op()
    }

    /// Takes an offset in bytes from the stack.
    pub fn shared_word(&self, index: usize) -> MemArg {
        at(self.target.addresses[2] + 4 * index as u32)
    }

    pub fn get_shared(&mut self, index: usize) -> InstructionSink<'_> {
        let word = self.shared_word(index);
        self.constant(0).i32_load(word);
        self.op()
    }

    pub fn set_shared(&mut self, index: usize, value: impl FnOnce(&mut Self)) {
        let word = self.shared_word(index);
        self.constant(0);
        value(self);
        self.op().i32_store(word);
    }

    /// Leaves whether the fuel has run out.
    pub fn spend(&mut self, amount: impl FnOnce(&mut Self)) {
        let scratch = self.scratch;
        self.set_shared(shared::FUEL, |it| {
            it.get_shared(shared::FUEL);
            amount(it);
            it.op().i32_sub().local_tee(scratch);
        });
        self.op().local_get(scratch).i32_const(0).i32_lt_s();
    }

    /// Leaves the size of memory, less so much.
    pub fn memory_size(&mut self, less: u32) -> InstructionSink<'_> {
        if self.target.has_grown {
            self.get_shared(shared::MEMORY_SIZE).i32_const(less as i32).i32_sub();
        } else {
            self.constant(self.target.least_size.wrapping_sub(less));
        }
        self.op()
    }

    /// Leaves where so many bytes lie in WebAssembly's memory, if `address` leaves theirs.
    pub fn locate(&mut self, size: u32, address: impl FnOnce(&mut Self)) -> InstructionSink<'_> {
        self.constant(self.target.addresses[0].wrapping_sub(size));
        address(self);
        self.op().i32_sub();
        self.op()
    }

    /// Leaves the value of 1, 2 or 4 bytes at the address that `address` leaves.
    pub fn read(&mut self, exit: Exit, size: u32, address: impl FnOnce(&mut Self)) {
        let local = self.address;
        self.exit_if(exit, |it| {
            address(it);
            it.op().local_tee(local);
            it.memory_size(size).i32_gt_u();
        });
        self.locate(size, |it| _ = it.op().local_get(local));
        self.load(size);
    }

    /// At an address that is always in memory.
    pub fn read_at(&mut self, address: u32, size: u32) {
        self.constant(self.target.addresses[0] - size - address);
        self.load(size);
    }

    /// Takes what [`Self::locate`] leaves.
    pub fn load(&mut self, size: u32) {
        match size {
            1 => self.op().i32_load8_u(at(0)),
            2 => self.op().i32_load16_u(at(0)),
            _ => self.op().i32_load(at(0)),
        };
    }

    pub fn write(&mut self, exit: Exit, size: u32, address: impl FnOnce(&mut Self), value: Value) {
        let (offset, ram_start) = (self.address, self.target.ram_start);
        self.exit_if(exit, |it| {
            address(it);
            it.constant(ram_start).i32_sub().local_tee(offset);
            it.memory_size(ram_start + size - 1).i32_ge_u();
        });
        let flags = at(self.target.addresses[1]);
        self.op().local_get(offset).i32_const(PAGE.ilog2() as i32).i32_shr_u();
        self.constant(1).i32_store8(flags);
        self.locate(ram_start + size, |it| _ = it.op().local_get(offset));
        self.store(size, value);
    }

    /// At an address that is always writable.
    pub fn write_at(&mut self, address: u32, size: u32, value: Value) {
        let [end, flags, _] = self.target.addresses;
        self.constant(flags + (address - self.target.ram_start) / PAGE as u32);
        self.constant(1).i32_store8(at(0));
        self.constant(end - size - address);
        self.store(size, value);
    }

    fn store(&mut self, size: u32, value: Value) {
        match size {
            1 => self.push(value).i32_store8(at(0)),
            2 => self.push(value).i32_store16(at(0)),
            _ => self.push(value).i32_store(at(0)),
        };
    }
}

fn at(address: u32) -> MemArg {
    MemArg { offset: address.into(), align: 0, target: MemArgTarget::Memory(0), ordering: None }
}
