//! Finds the code that can be reached from an address, how many values are on the stack at each
//! instruction, and its loops.
//!
//! WebAssembly has no `goto`. The instructions stay in order, a branch forward leaves a block, and
//! a branch back goes to the top of a loop that reaches down to it. A branch into the middle of a
//! loop goes to its top, with a note of where to go on to.

use rustc_hash::FxHashSet;

use super::Target;
use super::module::Batch;
use super::shared::MAX_ARGUMENTS;
use crate::instruction::{Instruction, Operand};
use crate::opcodes::Opcode::*;
use crate::opcodes::{BRANCH, STORE};

pub const MAX_LOCALS: usize = 120;
pub const MAX_DEPTH: usize = 40;
/// What lies beyond is left to the interpreter.
const MAX_STEPS: usize = 3000;

#[derive(Default)]
pub struct Step {
    pub address: u32,
    /// The values on the stack before it.
    pub depth: usize,
    /// With the depth after it. `None` for one that only the interpreter can run.
    pub instruction: Option<(Instruction, usize)>,
    /// A block ends just before it.
    pub is_target: bool,
    /// For the top of a loop, the index of the loop's last step.
    pub loop_end: Option<usize>,
    /// The top of the innermost loop that it is in, other than its own.
    pub enclosing: Option<usize>,
    /// For the top of a loop, each step inside that is branched to from outside, with the step of
    /// this loop to go on to.
    pub ways_in: Vec<(usize, usize)>,
}

pub struct Flow {
    /// In the order of their addresses.
    pub steps: Vec<Step>,
    pub start: usize,
    pub max_depth: usize,
}

impl Flow {
    /// `None` if it has more than `most` instructions.
    pub fn within(most: usize, batch: &Batch, start: u32, locals: usize) -> Option<Self> {
        let flow = Self::explore(most + 1, batch, start, [locals, 0], false);
        Some(flow).filter(|it| it.steps.len() <= most)
    }

    /// `shape` is the numbers of locals and of values. A draft has only what has been run so far.
    pub fn new(batch: &Batch, start: u32, shape: [usize; 2], is_draft: bool) -> Self {
        Self::explore(MAX_STEPS, batch, start, shape, is_draft)
    }

    fn explore(
        most: usize,
        batch: &Batch,
        start: u32,
        [locals, depth]: [usize; 2],
        is_draft: bool,
    ) -> Self {
        let (mut found, mut pending) = (FxHashSet::default(), vec![(start, depth)]);
        let (mut steps, mut max_depth) = (Vec::new(), depth);
        while let Some((address, depth)) = pending.pop().filter(|_| steps.len() < most) {
            if !found.insert(address) {
                continue;
            }
            let instruction = Instruction::decode(batch.memory, address).ok().and_then(|it| {
                depth_after(&it, depth, locals, batch.target).map(|after| (it, after))
            });
            if let Some((instruction, after)) = &instruction {
                let is_wanted =
                    |&it: &u32| !is_draft || batch.code.has_reached(it, locals, locals + after);
                let is_call =
                    matches!(instruction.opcode, Call | CallF | CallFI | CallFII | CallFIII);
                let next = Some(instruction.next)
                    .filter(|it| !instruction.opcode.is_final() && (!is_call || is_wanted(it)));
                // The one that it falls into is explored first.
                pending.extend(
                    instruction
                        .target()
                        .filter(is_wanted)
                        .into_iter()
                        .chain(next)
                        .map(|it| (it, *after)),
                );
                max_depth = max_depth.max(*after);
            }
            steps.push(Step { address, depth, instruction, ..Step::default() });
        }
        steps.sort_unstable_by_key(|it| it.address);
        let start = steps.partition_point(|it| it.address < start);
        let mut flow = Self { steps, start, max_depth };
        flow.find_structure();
        flow
    }

    /// `None` if it was not reached, or was first reached with another depth.
    pub fn index_of(&self, address: u32, depth: usize) -> Option<usize> {
        self.steps
            .binary_search_by_key(&address, |it| it.address)
            .ok()
            .filter(|&it| self.steps[it].depth == depth)
    }

    /// The top of the outermost loop that a branch forward goes into, or else the step itself.
    pub fn way_to(&self, from: Option<usize>, mut to: usize) -> usize {
        while let Some(top) = self.steps[to].enclosing.filter(|&top| Some(top) > from) {
            to = top;
        }
        to
    }

    #[inline(never)]
    fn find_structure(&mut self) {
        let mut branches = vec![(None, self.start)];
        for (from, step) in self.steps.iter().enumerate() {
            let Some((instruction, after)) = &step.instruction else { continue };
            let falls_to = (!instruction.opcode.is_final()).then_some(instruction.next);
            let is_adjacent = self.steps.get(from + 1).map(|it| it.address) == falls_to;
            let addresses =
                instruction.target().into_iter().chain(falls_to.filter(|_| !is_adjacent));
            branches
                .extend(addresses.filter_map(|it| Some((Some(from), self.index_of(it, *after)?))));
        }
        for &(from, to) in branches.iter().filter(|&&(from, to)| Some(to) <= from) {
            self.steps[to].loop_end = self.steps[to].loop_end.max(from);
        }
        // Loops that overlap are made to nest.
        for top in (0..self.steps.len()).rev() {
            let (Some(mut end), mut inner) = (self.steps[top].loop_end, top + 1) else { continue };
            while inner <= end {
                self.steps[inner].enclosing = Some(top);
                inner = self.steps[inner].loop_end.unwrap_or(inner) + 1;
                end = end.max(inner - 1);
            }
            self.steps[top].loop_end = Some(end);
        }
        for (from, to) in branches.into_iter().filter(|&(from, to)| Some(to) > from) {
            let mut next = to;
            self.steps[next].is_target = true;
            while let Some(top) = self.steps[next].enclosing.filter(|&top| Some(top) > from) {
                if !self.steps[top].ways_in.contains(&(to, next)) {
                    self.steps[top].ways_in.push((to, next));
                }
                (self.steps[top].is_target, next) = (true, top);
            }
        }
    }
}

/// `None` if it is not compiled.
fn depth_after(
    instruction: &Instruction,
    depth: usize,
    locals: usize,
    target: &Target,
) -> Option<usize> {
    if instruction.next > target.ram_start {
        return None;
    }
    let size = instruction.opcode.operand_size();
    let (mut popped, mut pushed) = (0, 0);
    for (operand, role) in instruction.roles() {
        match operand {
            Operand::Constant(_) => {}
            _ if role == BRANCH => return None,
            Operand::Stack if role == STORE => pushed += 1,
            Operand::Stack => popped += 1,
            Operand::Local(offset)
                if size == 4 && offset % 4 == 0 && offset as usize / 4 < locals => {}
            Operand::Memory(address)
                if address <= target.least_size - 4
                    && (role != STORE || address >= target.ram_start) => {}
            _ => return None,
        }
    }
    let depth = depth.checked_sub(popped)?;
    let constant = |index: usize| {
        if let Operand::Constant(it) = instruction.operands[index] { Some(it) } else { None }
    };
    let count = |index| constant(index).map(|it| it as usize).filter(|&it| it <= depth);
    let is_number = |options: usize| {
        matches!(constant(1), Some(1 | 2 | 4)) && constant(options).is_some_and(|it| it & 1 == 0)
    };
    let depth = match instruction.opcode {
        Call => depth - count(1).filter(|&it| it <= MAX_ARGUMENTS)?,
        StkPeek => count(0).filter(|&it| it < depth).map(|_| depth)?,
        StkSwap => Some(depth).filter(|&it| it >= 2)?,
        StkCopy => depth + count(0)?,
        LinearSearch | BinarySearch => is_number(6).then_some(depth)?,
        Nop | Add | Sub | Mul | Div | Mod | Neg | BitAnd | BitOr | BitXor | BitNot | ShiftL
        | SShiftR | UShiftR => depth,
        Jump | Jz | Jnz | Jeq | Jne | Jlt | Jge | Jgt | Jle | Jltu | Jgeu | Jgtu | Jleu => depth,
        Copy | CopyS | CopyB | SexS | SexB | StkCount | GetMemSize | MZero | MCopy => depth,
        ALoad | ALoadS | ALoadB | ALoadBit | AStore | AStoreS | AStoreB | AStoreBit => depth,
        CallF | CallFI | CallFII | CallFIII | Return => depth,
        _ => return None,
    };
    Some(depth + pushed).filter(|&it| it <= MAX_DEPTH)
}
