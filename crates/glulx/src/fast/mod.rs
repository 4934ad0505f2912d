//! The fast interpreter, for code that is not yet worth compiling, and hosts that will not compile.
//!
//! The plain interpreter spends most of its time on decoding. [`translate`] does that once, for
//! code that cannot change, and makes [`op`]s for [`run`]. A function's locals and pushed values
//! lie in a row on the stack, and serve as the registers. So code is translated for each *shape*
//! of frame that reaches it, which is nearly always one.
//!
//! Calls and returns leave the loop, and go through the same code as the plain interpreter's.

mod op;
mod run;
mod translate;

use rustc_hash::FxHashMap;

use crate::Glulx;
use crate::fault::Result;
use op::{Action, Call, LAPS, MAX_HEIGHT, Op, Origin};

/// Past this, all is thrown away and translating starts again. That is about 4 MiB.
const MAX_OPS: usize = 1 << 17;
const RECENT: usize = 1 << 12;
/// A smaller budget is kept to the instruction, which the inspector relies on.
const LEAST_FUEL: u32 = 64;

#[derive(Default)]
pub struct Code {
    ops: Vec<Op>,
    /// The origin of each op.
    origins: Vec<Origin>,
    calls: Vec<Call>,
    /// The first op for an address, a number of locals and a height.
    entries: FxHashMap<u64, u32>,
    /// Some of those, by the low bits of their addresses. Each call and return needs one.
    recent: Vec<(u64, u32)>,
}

impl Code {
    /// Whether a branch, a call or a return has led to this address with such a frame.
    pub fn has_reached(&self, address: u32, locals: usize, height: usize) -> bool {
        self.entries.contains_key(&key(address, locals, height))
    }
}

fn key(address: u32, locals: usize, height: usize) -> u64 {
    u64::from(address) | (locals as u64) << 32 | (height as u64) << 40
}

impl Glulx {
    /// Runs until the fuel is low, or a string or an instruction is for the plain interpreter.
    #[inline(never)]
    pub(crate) fn run_fast(&mut self) -> Result<()> {
        // A jump that is to lead straight to the next entry.
        let mut unlinked = None;
        while self.fuel >= LEAST_FUEL && self.printing.is_none() {
            if self.code.ops.len() > MAX_OPS {
                (self.code, unlinked) = Default::default();
            }
            let Some(entry) = self.entry() else { break };
            let Code { ops, origins, calls, .. } = &mut self.code;
            unlinked.take().into_iter().for_each(|it: u32| ops[it as usize].link_to(entry));
            let (before, Some(registers)) = (self.fuel, self.stack.registers()) else { break };
            let index = run::run(ops, entry, registers, &mut self.memory, &mut self.fuel);
            let (op, Origin { address, height }) = (ops[index], origins[index]);
            let value = op.value(0, registers);
            self.interpreted += u64::from(before - self.fuel);
            self.instruction = address;
            match op.action {
                Action::Call => {
                    let Call { arguments, is_on_stack, count, result, height, next } =
                        calls[op.target() as usize];
                    let arguments = [0, 1, 2].map(|it| arguments.value(it, registers));
                    self.stack.set_height(height.into());
                    self.pc = next;
                    match arguments.get(..count as usize).filter(|_| !is_on_stack) {
                        Some(arguments) => self.call(value, arguments, result)?,
                        None => {
                            self.with_arguments(count, |it, all| it.call(value, all, result))?
                        }
                    }
                }
                Action::Return => self.leave(value)?,
                action => {
                    self.stack.set_height(height.into());
                    self.pc = address;
                    match action {
                        Action::Link => unlinked = Some(op.target()),
                        Action::Loop => {
                            // One that prints at each lap does better here.
                            let worthwhile = self.fuel.saturating_sub(LAPS.into());
                            self.loop_compiled(LAPS)?;
                            let laps = if self.fuel < worthwhile { 0 } else { LAPS };
                            self.code.ops[index].constants[0] = laps.into();
                        }
                        _ => break,
                    }
                }
            }
        }
        Ok(())
    }

    /// Begins a function of the usual kind. False if it is not one.
    #[inline(always)]
    pub(crate) fn begin_small(&mut self, function: u32, arguments: &[u32]) -> bool {
        let (count, length) = match self.memory.word(function).map(u32::to_be_bytes) {
            Ok([0xc1, 0, 0, _]) => (0, 3),
            Ok([0xc1, 4, count @ 1..=u8::MAX, 0])
                if self.memory.byte(function + 4).is_ok_and(|it| it == 0) =>
            {
                (count, 5)
            }
            _ => return false,
        };
        self.stack
            .push_small_frame(count.into(), arguments)
            .then(|| self.pc = function + length)
            .is_some()
    }

    /// The op for the next instruction. `None` if that is not translated.
    #[inline(always)]
    fn entry(&mut self) -> Option<u32> {
        let (locals, height) = self.stack.shape();
        if height > MAX_HEIGHT || self.pc >= self.memory.ram_start() {
            return None;
        }
        match self.code.recent.get(self.pc as usize % RECENT) {
            Some(&(found, entry)) if found == key(self.pc, locals, height) => Some(entry),
            _ => Some(self.find_entry(locals, height)),
        }
    }

    #[inline(never)]
    fn find_entry(&mut self, locals: usize, height: usize) -> u32 {
        let key = key(self.pc, locals, height);
        let entry = self.code.entries.get(&key).copied().unwrap_or_else(|| {
            let entry = translate::translate(self, locals as u8, height as u8);
            *self.code.entries.entry(key).or_insert(entry)
        });
        self.code.recent.resize(RECENT, (u64::MAX, 0));
        self.code.recent[self.pc as usize % RECENT] = (key, entry);
        entry
    }
}
