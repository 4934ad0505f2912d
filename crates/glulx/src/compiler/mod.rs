//! Compiles the code that is run most to WebAssembly, a batch of functions to a module.
//!
//! A function's locals and the values that it pushes become WebAssembly locals, and a call becomes
//! a call. Compiled code reads and writes main memory, and has no stack of the story's kind.
//!
//! Most of a story's functions are rules that nearly always return at their first test. So one that
//! is not hot is compiled as a *draft*, of only the paths that have been taken.
//!
//! Compiled code never calls us. Whatever it cannot do, it *exits* before doing: printing, a fault, the end of
//! the budget, a function that is not compiled. Each function that was running then writes its
//! locals to a log and returns, and [`frames`] builds the stack that the interpreter would have
//! had. The interpreter carries on from there, and comes back at its next call or loop. So the
//! hard cases are written once, and a snapshot is the same whichever has run.

mod emitter;
mod flow;
mod frames;
mod function;
mod helpers;
mod instructions;
mod module;
mod shared;
mod veneer;

use std::rc::Rc;

use protocol::{NewRuntime, Runtime};

use crate::Glulx;
use crate::acceleration::Accelerator;
use crate::fault::Result;
use frames::Site;
use shared::{Key, Shared};

/// How often a function must have been interpreted for a draft, and anything to be compiled whole.
const WARM: u16 = 24;
const HOT: u16 = 400;
/// Warming the compiler up takes the browser about as long as the first of these numbers of
/// instructions. So it waits for that many, or for a turn that has run the second.
const FIRST_PAUSE: u64 = 10_000_000;
const LONG_TURN: u64 = 500_000;
/// The instructions that are interpreted before a later batch, for each so far.
const PAUSE: u64 = 20_000;
/// Past either, all is thrown away and compiling starts again.
const MAX_MODULES: usize = 200;
const MAX_CODE_BYTES: usize = 4 << 20;
/// How many compiled instructions cost 1 of a budget, so that a budget takes about the same time.
const SPEED: u32 = 8;

pub struct Compiler {
    new_runtime: NewRuntime,
    is_eager: bool,
    runtime: Box<dyn Runtime>,
    shared: Shared,
    /// What the code so far was made for. `None` before there is any.
    target: Option<Target>,
    /// Each place where that code may exit.
    sites: Vec<Site>,
    /// The keys that have become hot since the last batch.
    hot: Vec<Key>,
    /// The functions in the table, which are numbered from 1.
    slots: u32,
    modules: usize,
    code_bytes: usize,
    /// The host will not run modules.
    is_refused: bool,
}

/// All that compiled code takes as fixed, besides the story's read-only memory.
#[derive(Clone, PartialEq)]
struct Target {
    /// The addresses of main memory's end, of its pages' flags, and of the shared words.
    addresses: [u32; 3],
    ram_start: u32,
    /// Memory is never smaller.
    least_size: u32,
    /// Memory has been larger, so its size must be looked up.
    has_grown: bool,
    accelerator: Rc<Accelerator>,
}

impl Compiler {
    pub fn new(new_runtime: NewRuntime, is_eager: bool) -> Self {
        let (shared, target, sites, hot, slots, modules, code_bytes, is_refused) =
            Default::default();
        Self {
            new_runtime,
            is_eager,
            runtime: new_runtime(),
            shared,
            target,
            sites,
            hot,
            slots,
            modules,
            code_bytes,
            is_refused,
        }
    }

    /// A draft that often falls short is replaced.
    fn note_unfinished(&mut self, key: Key) {
        let Some(place) = self.shared.place(key) else { return };
        let note = &mut self.shared.notes[place];
        note.visits = note.visits.saturating_add(HOT / WARM);
        if note.is_draft && note.visits >= HOT && std::mem::take(&mut note.is_done) {
            self.hot.push(key);
        }
    }

    fn forget_code(&mut self) {
        *self = Self::new(self.new_runtime, self.is_eager);
    }
}

impl Glulx {
    /// Runs a call as compiled code, as far as that goes. False if it has not begun to.
    #[inline]
    pub(crate) fn call_compiled(&mut self, function: u32, arguments: &[u32]) -> Result<bool> {
        match Key::call(function, arguments.len()).filter(|_| function < self.memory.ram_start()) {
            Some(key) => self.run_compiled(key, arguments, 1),
            None => Ok(false),
        }
    }

    /// Runs the rest of the current function as compiled code, if it can. The function has branched
    /// back `laps` more times.
    #[inline]
    pub(crate) fn loop_compiled(&mut self, laps: u16) -> Result<()> {
        if self.pc < self.memory.ram_start() {
            self.run_compiled(Key::resume(self.pc), &[], laps)?;
        }
        Ok(())
    }

    fn run_compiled(&mut self, key: Key, arguments: &[u32], visits: u16) -> Result<bool> {
        let Some(mut compiler) = self.compiler.take_if(|_| self.fuel > 0) else { return Ok(false) };
        let slot = self.slot_for(&mut compiler, key, visits);
        let result =
            slot.map_or(Ok(false), |slot| self.run_slot(&mut compiler, slot, key, arguments));
        self.compiler = Some(compiler).filter(|it| !it.is_refused);
        result
    }

    /// Counts a visit to what is not compiled, and compiles a batch when one is due.
    fn slot_for(&mut self, compiler: &mut Compiler, key: Key, visits: u16) -> Option<u32> {
        let (locals, values) = self.stack.contents();
        let shape = if key.is_resume() {
            [locals.len().try_into().ok()?, values.len().try_into().ok()?]
        } else {
            [0; 2]
        };
        let Some(place) = compiler.shared.place(key) else {
            compiler.forget_code();
            return None;
        };
        let slot = compiler.shared.slot(place);
        if slot != 0 && self.is_target_of(compiler) {
            return (compiler.shared.notes[place].shape == shape).then_some(slot);
        }
        let hot = match key.is_resume() {
            _ if compiler.is_eager => 1,
            true => HOT,
            false => WARM,
        };
        let pause = match compiler.modules as u64 {
            _ if compiler.is_eager => 0,
            0 => FIRST_PAUSE.min(self.turn_start + LONG_TURN),
            modules => PAUSE * modules,
        };
        let note = &mut compiler.shared.notes[place];
        let was_cold = note.visits < hot;
        note.visits = note.visits.saturating_add(visits);
        if was_cold && note.visits >= hot && slot == 0 {
            note.shape = shape;
            compiler.hot.push(key);
        }
        if self.interpreted >= pause && (slot != 0 || !compiler.hot.is_empty()) {
            (self.interpreted, self.turn_start) = (0, 0);
            self.compile_batch(compiler);
            return compiler
                .shared
                .place(key)
                .map(|it| compiler.shared.slot(it))
                .filter(|&it| it != 0 && !key.is_resume() && !compiler.is_refused);
        }
        None
    }

    #[inline]
    fn is_target_of(&mut self, compiler: &mut Compiler) -> bool {
        let Some(target) = &mut compiler.target else { return true };
        // After an undo or a restart it is another that says the same.
        if !Rc::ptr_eq(&target.accelerator, &self.accelerator)
            && target.accelerator == self.accelerator
        {
            target.accelerator = Rc::clone(&self.accelerator);
        }
        Rc::ptr_eq(&target.accelerator, &self.accelerator)
            && (target.has_grown || self.memory.size() == target.least_size)
            && target.addresses
                == compiler.runtime.addresses(self.memory.lend(&mut compiler.shared.words))
    }

    #[cold]
    #[inline(never)]
    fn compile_batch(&mut self, compiler: &mut Compiler) {
        if !self.is_target_of(compiler)
            || compiler.modules == MAX_MODULES && !compiler.is_eager
            || compiler.code_bytes > MAX_CODE_BYTES
        {
            return compiler.forget_code();
        }
        let least_size = self.story.header.memory_end;
        let target = compiler.target.take().unwrap_or_else(|| Target {
            addresses: compiler.runtime.addresses(self.memory.lend(&mut compiler.shared.words)),
            ram_start: self.memory.ram_start(),
            least_size,
            has_grown: self.memory.size() > least_size,
            accelerator: Rc::clone(&self.accelerator),
        });
        if let Some(module) = module::build(compiler, &self.memory, &self.code, &target) {
            compiler.is_refused = !compiler.runtime.install(&module, compiler.slots + 1);
            compiler.modules += 1;
            compiler.code_bytes += module.len();
            // Compiling is charged to the budget, so that no step has two large batches.
            self.spend(8 * module.len() as u32);
        }
        compiler.target = Some(target);
    }
}
