//! Compiles one way into the story's code: its blocks and loops, its calls and its exits.
//!
//! Every function takes the room that is left on the story's stack, then its arguments. It gives
//! whether it has exited, then its result.

use wasm_encoder::Function;

use super::emitter::{Emitter, Exit, Label, NOTHING, ONE, Value};
use super::flow::{Flow, MAX_DEPTH, MAX_LOCALS};
use super::frames::Site;
use super::helpers::Helper;
use super::module::{Batch, Callee};
use super::shared::{self, Key, Note};
use crate::instruction::FunctionHeader;
use crate::stack::Stub;

const ROOM: u32 = 0;
const STUB_BYTES: u32 = 4 * Stub::SIZE as u32;
/// A function of no more instructions is compiled into its callers, until one has grown by so many.
const SMALL: usize = 16;
const MAX_GROWTH: usize = 200;
const MAX_NESTING: usize = 3;

/// A function that is being written, by itself or into a caller.
pub struct Frame {
    function: Option<u32>,
    pub flow: Flow,
    /// The WebAssembly local for each of its own.
    pub locals: Vec<u32>,
    /// The first of those for its values.
    pub values: u32,
    /// A local that holds the step that a branch into a loop is on its way to, plus 1, or else 0.
    way: u32,
    /// The bytes of the story's stack that lie under its values, since the room was measured.
    under: u32,
    /// The exit block for each stack depth.
    exits: Vec<Label>,
    /// By step: the block that ends before it, and the loop that it is the top of.
    before: Vec<Label>,
    again: Vec<Label>,
    /// In a caller, the block that takes its result.
    done: Option<Label>,
    nesting: usize,
}

pub struct Writer<'a, 'b> {
    pub out: Emitter<'a>,
    pub batch: &'b mut Batch<'a>,
    /// The room that it may need.
    room: u32,
    /// The instructions that have come from other functions.
    growth: usize,
    has_calls: bool,
    /// The function's key, if it is a draft.
    draft: Option<Key>,
}

/// The bytes of a function's frame, if it can be compiled.
pub fn frame_size(header: &FunctionHeader) -> Option<u32> {
    let has_only_words = header.format.clone().step_by(2).all(|size| matches!(size, 0 | 4));
    let size = 4 * (2 + header.format.len().div_ceil(4) + header.local_words) as u32;
    (!header.takes_stack
        && has_only_words
        && header.local_words <= MAX_LOCALS
        && header.format.len() <= 16)
        .then_some(size)
}

pub fn can_resume([locals, values]: [u8; 2]) -> bool {
    usize::from(locals) <= MAX_LOCALS && usize::from(values) <= MAX_DEPTH
}

/// The key has passed [`frame_size`] or [`can_resume`].
#[inline(never)]
pub fn compile(batch: &mut Batch, key: Key, Note { shape, is_draft, .. }: Note) -> Function {
    let (memory, target, arguments) = (batch.memory, batch.target, key.arguments());
    let header = FunctionHeader::read(memory, key.address()).ok().filter(|_| !key.is_resume());
    let [locals, depth] = header.as_ref().map_or(shape.map(usize::from), |it| [it.local_words, 0]);
    let start = header.as_ref().map_or(key.address(), |it| it.code);
    let flow = Flow::new(batch, start, [locals, depth], is_draft);
    let mut writer = Writer {
        out: Emitter::new(target, 1 + arguments as u32),
        batch,
        room: 0,
        growth: 0,
        draft: is_draft.then_some(key),
        has_calls: false,
    };
    let (cost, under) = (flow.steps.len(), header.as_ref().and_then(frame_size).unwrap_or(0));
    let locals = (0..locals)
        .map(|it| if it < arguments { 1 + it as u32 } else { writer.out.add_locals(1) })
        .collect();
    let mut frame = writer.frame(header.map(|_| key.address()), flow, locals, under);
    if key.is_resume() {
        for (index, &local) in frame
            .locals
            .iter()
            .chain(&Vec::from_iter(frame.values..frame.values + depth as u32))
            .enumerate()
        {
            writer.out.get_shared(shared::INPUTS + index).local_set(local);
        }
    }
    writer.body(&mut frame);
    writer.out.constant(1).i32_const(0);

    // Only now is it known what to check first. With no calls, its loops' own checks will do.
    let Writer { mut out, room, growth, has_calls, .. } = writer;
    let body = std::mem::take(&mut out.code);
    out.op().local_get(ROOM).i32_const(room as i32).i32_lt_u();
    if has_calls || cost > SMALL {
        out.spend(|it| _ = it.constant(cost_of(cost + growth)));
        out.op().i32_or();
    }
    out.op().if_(NOTHING).i32_const(1).i32_const(0).return_().end();
    out.code.extend(body);
    out.finish()
}

/// About how many of so many instructions are run.
fn cost_of(instructions: usize) -> u32 {
    2 + instructions as u32 / 2
}

impl Writer<'_, '_> {
    fn frame(&mut self, function: Option<u32>, flow: Flow, locals: Vec<u32>, under: u32) -> Frame {
        self.room = self.room.max(under + 4 * flow.max_depth as u32 + STUB_BYTES);
        let (values, way) = (self.out.add_locals(flow.max_depth), self.out.add_locals(1));
        let labels = vec![Label::default(); flow.steps.len()];
        Frame {
            function,
            flow,
            locals,
            values,
            way,
            under,
            exits: Vec::new(),
            before: labels.clone(),
            again: labels,
            done: None,
            nesting: 0,
        }
    }

    /// Writes the function's code, and then the code that an exit falls through to write its
    /// record.
    fn body(&mut self, frame: &mut Frame) {
        frame.exits = (0..=frame.flow.max_depth).map(|_| self.out.block(ONE)).collect();
        self.region(frame, 0, frame.flow.steps.len() - 1, false);
        self.out.op().unreachable();

        // The site is on the stack. Each depth has a block of its own, so that a value that has
        // been popped need not be kept for an exit.
        let locals = frame.locals.len();
        let log = |out: &mut Emitter, index: usize, local: u32| {
            let word = out.shared_word(shared::LOG + index);
            out.get_shared(shared::LOGGED).local_get(local).i32_store(word);
        };
        for depth in (0..frame.flow.max_depth).rev() {
            self.out.end();
            log(&mut self.out, locals + depth, frame.values + depth as u32);
        }
        self.out.end();
        frame
            .locals
            .iter()
            .enumerate()
            .for_each(|(index, &local)| log(&mut self.out, index, local));
        let close = self.batch.helper(Helper::CloseRecord);
        self.out.op().call(close);
    }

    /// Some steps in a row: all of them, or the inside of a loop.
    fn region(&mut self, frame: &mut Frame, first: usize, last: usize, is_loop: bool) {
        let is_top = |index| is_loop && index == first;
        let after = |frame: &Frame, index: usize| {
            frame.flow.steps[index].loop_end.filter(|_| !is_top(index)).unwrap_or(index) + 1
        };
        let items: Vec<_> = std::iter::successors(Some(first), |&it| {
            Some(after(frame, it)).filter(|&it| it <= last)
        })
        .collect();
        let has_block =
            |frame: &Frame, index: usize| frame.flow.steps[index].is_target && !is_top(index);
        for &index in items.iter().rev() {
            if has_block(frame, index) {
                frame.before[index] = self.out.block(NOTHING);
            }
        }
        if is_loop {
            self.top_of_loop(frame, first, last)
        } else {
            self.go_to(frame, None, frame.flow.start)
        }
        for index in items {
            if has_block(frame, index) {
                self.out.end();
            }
            match frame.flow.steps[index].loop_end.filter(|_| !is_top(index)) {
                Some(end) => {
                    frame.again[index] = self.out.repeat();
                    self.region(frame, index, end, true);
                    self.out.end();
                }
                None => self.step(frame, index),
            }
        }
    }

    fn top_of_loop(&mut self, frame: &Frame, top: usize, last: usize) {
        let step = &frame.flow.steps[top];
        for &(to, next) in &step.ways_in {
            self.out.op().local_get(frame.way).i32_const(to as i32 + 1).i32_eq();
            self.out.when();
            if to == next {
                self.out.constant(0).local_set(frame.way);
            }
            self.out.branch(frame.before[next]);
            self.out.end();
        }
        let exit = self.exit(frame, step.address, step.depth);
        self.out.exit_if(exit, |it| it.spend(|it| _ = it.constant(cost_of(last - top))));
    }

    fn step(&mut self, frame: &Frame, index: usize) {
        let step = &frame.flow.steps[index];
        let Some((instruction, after)) = &step.instruction else {
            let exit = self.exit(frame, step.address, step.depth);
            return self.out.exit(exit);
        };
        self.instruction(frame, index, instruction, *after);
        let falls_through = frame
            .flow
            .steps
            .get(index + 1)
            .is_some_and(|it| (it.address, it.depth) == (instruction.next, *after));
        if !instruction.opcode.is_final() && !falls_through {
            self.jump(frame, index, instruction.next, *after);
        }
    }

    pub fn exit(&mut self, frame: &Frame, instruction: u32, depth: usize) -> Exit {
        self.exit_of(None, frame, instruction, depth)
    }

    fn exit_of(
        &mut self,
        draft: Option<Key>,
        frame: &Frame,
        instruction: u32,
        depth: usize,
    ) -> Exit {
        let (function, locals, values) = (frame.function, frame.locals.len() as u8, depth as u8);
        let site = self.batch.add_site(Site { function, instruction, locals, values, draft });
        Exit { label: frame.exits[depth], site }
    }

    pub fn jump(&mut self, frame: &Frame, from: usize, address: u32, depth: usize) {
        match frame.flow.index_of(address, depth) {
            Some(to) => self.go_to(frame, Some(from), to),
            None => {
                let exit = self.exit_of(self.draft, frame, address, depth);
                self.out.exit(exit);
            }
        }
    }

    /// Takes the condition from the stack.
    pub fn jump_if(&mut self, frame: &Frame, from: usize, address: u32, depth: usize) {
        match frame.flow.index_of(address, depth) {
            Some(to) if to <= from => self.out.branch_if(frame.again[to]),
            Some(to) if frame.flow.way_to(Some(from), to) == to => {
                self.out.branch_if(frame.before[to])
            }
            _ => {
                self.out.when();
                self.jump(frame, from, address, depth);
                self.out.end();
            }
        }
    }

    fn go_to(&mut self, frame: &Frame, from: Option<usize>, to: usize) {
        if Some(to) <= from {
            return self.out.branch(frame.again[to]);
        }
        let next = frame.flow.way_to(from, to);
        if next != to {
            self.out.constant(to as u32 + 1).local_set(frame.way);
        }
        self.out.branch(frame.before[next]);
    }

    pub fn leave(&mut self, frame: &Frame, value: Value) {
        match frame.done {
            Some(done) => {
                self.out.push(value);
                self.out.branch(done);
            }
            None => {
                self.out.constant(0);
                self.out.push(value).return_();
            }
        }
    }

    /// Leaves the result. `depth` is the caller's without the arguments.
    pub fn call(
        &mut self,
        frame: &Frame,
        exit: Exit,
        depth: usize,
        function: Value,
        arguments: &[Value],
    ) {
        let under = frame.under + 4 * depth as u32 + STUB_BYTES;
        let callee = match function {
            Value::Constant(address) => {
                if let Some(number) = self.batch.target.accelerator.function_at(address) {
                    return self.call_veneer(exit, number, arguments);
                }
                if self.inline(frame, exit, under, address, arguments).is_some() {
                    return;
                }
                self.batch.callee(address, arguments.len())
            }
            _ => Callee::Unknown,
        };
        self.has_calls = true;
        let slot = self.out.scratch;
        match callee {
            Callee::InBatch(_) | Callee::Slot(_) => {}
            Callee::Never => return self.out.exit(exit),
            Callee::Later(word) => {
                self.out.exit_if(exit, |it| _ = it.get_shared(word).local_tee(slot).i32_eqz())
            }
            Callee::Unknown => {
                let find = self.batch.helper(Helper::FindSlot);
                self.out.exit_if(exit, |it| {
                    _ = it
                        .push(function)
                        .i32_const(arguments.len() as i32)
                        .call(find)
                        .local_tee(slot)
                        .i32_eqz()
                });
            }
        }
        // Reading an argument may use the scratch local.
        let kept = self.out.add_locals(1);
        if matches!(callee, Callee::Later(_) | Callee::Unknown) {
            self.out.op().local_get(slot).local_set(kept);
        }
        self.out.checked_call(exit, |out| {
            out.op().local_get(ROOM).i32_const(under as i32).i32_sub();
            arguments.iter().for_each(|&it| _ = out.push(it));
            let signature = arguments.len() as u32;
            match callee {
                Callee::InBatch(index) => out.op().call(index),
                Callee::Slot(slot) => out.constant(slot).call_indirect(0, signature),
                _ => out.op().local_get(kept).call_indirect(0, signature),
            };
        });
        self.out.locals = kept;
    }

    fn call_veneer(&mut self, exit: Exit, number: u32, arguments: &[Value]) {
        let arguments = [0, 1].map(|it| arguments.get(it).copied().unwrap_or(Value::Constant(0)));
        let helper = self.batch.helper(Helper::Veneer(number));
        self.out.checked_call(exit, |out| {
            arguments.into_iter().for_each(|it| _ = out.push(it));
            out.op().call(helper);
        });
    }

    /// `None`, with nothing written, if it is not worth it.
    fn inline(
        &mut self,
        caller: &Frame,
        exit: Exit,
        under: u32,
        address: u32,
        arguments: &[Value],
    ) -> Option<()> {
        let memory = self.batch.memory;
        let is_wanted = self.draft.is_none()
            && caller.nesting < MAX_NESTING
            && self.growth < MAX_GROWTH
            && self.batch.is_hot(address, arguments.len());
        let header = is_wanted.then(|| FunctionHeader::read(memory, address).ok())??;
        let under = under + frame_size(&header).filter(|_| header.local_words <= SMALL)?;
        let flow = Flow::within(SMALL, self.batch, header.code, header.local_words)?;
        self.growth += flow.steps.len();
        let first = self.out.add_locals(header.local_words);
        let mut frame = self.frame(Some(address), flow, (first..self.out.locals).collect(), under);
        for (index, &local) in frame.locals.iter().enumerate() {
            self.out
                .push(arguments.get(index).copied().unwrap_or(Value::Constant(0)))
                .local_set(local);
        }
        self.out.constant(0).local_set(frame.way);
        (frame.done, frame.nesting) = (Some(self.out.block(ONE)), caller.nesting + 1);
        self.body(&mut frame);
        self.out.exit(exit);
        self.out.end();
        self.out.locals = first;
        Some(())
    }
}
