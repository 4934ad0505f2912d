//! The stack (Standard §6.3 to §6.5): the pushed values of all routines in one array, and a link
//! for each call that holds what its caller had.

use super::instruction::Variable;
use super::memory::Slot;
use super::story::Address;

/// In words, counted as §6.3.3 does: a call takes four, and one for each local.
const LIMIT: usize = 1_000_000;
const CALL_WORDS: usize = 4;
pub const MAX_LOCALS: usize = 15;
/// More than the fast interpreter adds between two looks at the room.
const HEADROOM: usize = 64;

/// A routine's local variables, as little-endian words. A fixed size is the quickest to copy.
#[derive(Clone, Copy, Default)]
pub struct Locals(pub [u8; 32]);

impl Locals {
    pub fn get(&self, index: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[index])
    }

    pub fn set(&mut self, index: usize, value: u16) {
        self.0.as_chunks_mut().0[index] = value.to_le_bytes();
    }
}

/// Where a routine's result goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    Nobody,
    Variable(Variable),
    /// The interpreter made the call, while the story waited for input (§6.4).
    Interrupt,
}

impl From<Option<Variable>> for Receiver {
    fn from(store: Option<Variable>) -> Self {
        store.map_or(Self::Nobody, Self::Variable)
    }
}

/// How a routine was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub return_to: Address,
    pub receiver: Receiver,
    /// Bit n is set if argument n + 1 was given, whether or not a local took it.
    pub arguments: u8,
}

/// How the fast interpreter returns from a call of its own making. It says nothing that the
/// [`Call`] does not, and may be left out.
#[derive(Clone, Copy, Default)]
pub struct Shortcut {
    pub op: u32,
    pub result: Slot,
}

/// A routine in progress, as a saved position lists it.
#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    /// `None` for the main routine.
    pub call: Option<Call>,
    pub locals: Vec<u16>,
    pub values: Vec<u16>,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    local_count: u8,
    /// Where the routine's own values start.
    floor: usize,
    /// The words that it and its callers take besides their values.
    overhead: usize,
}

#[derive(Clone)]
struct Link {
    call: Call,
    shortcut: Shortcut,
    callers_locals: Locals,
    callers_extent: Extent,
}

/// What cannot be done gives `None`, and changes nothing.
#[derive(Clone, Default)]
pub struct Stack {
    values: Vec<u16>,
    /// The main routine has none.
    links: Vec<Link>,
    /// The current routine's locals. While the fast interpreter runs, its registers have them.
    pub locals: Locals,
    extent: Extent,
}

impl Stack {
    /// This decides how many undo levels are kept, so it must be the same in every build.
    pub fn size_in_bytes(&self) -> usize {
        /// What a link took in the first release, in WebAssembly.
        const LINK_BYTES: usize = 60;
        2 * self.values.len() + LINK_BYTES * self.links.len()
    }

    /// How many routines are in progress, besides the main one.
    pub fn depth(&self) -> u32 {
        self.links.len() as u32
    }

    #[inline(always)]
    fn fits(&self, words: usize) -> bool {
        self.values.len() + self.extent.overhead + words <= LIMIT
    }

    pub fn push(&mut self, value: u16) -> Option<()> {
        self.fits(1).then(|| self.values.push(value))
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u16> {
        if self.values.len() > self.extent.floor { self.values.pop() } else { None }
    }

    /// The values that the current routine has pushed, oldest first.
    pub fn own_values(&mut self) -> &mut [u16] {
        &mut self.values[self.extent.floor..]
    }

    pub fn local_count(&self) -> u8 {
        self.extent.local_count
    }

    pub fn enter(&mut self, call: Call, local_count: u8, locals: Locals) -> Option<()> {
        self.fits(CALL_WORDS + usize::from(local_count)).then(|| {
            let callers = std::mem::replace(&mut self.locals, locals);
            self.link(call, Shortcut::default(), callers, local_count);
        })
    }

    pub fn leave(&mut self) -> Option<Call> {
        let &Link { call, callers_locals, callers_extent, .. } = self.links.last()?;
        self.locals = callers_locals;
        self.unlink(callers_extent);
        Some(call)
    }

    /// Whether the current routine was given its `number`th argument.
    #[inline(always)]
    pub fn has_argument(&self, number: u16) -> bool {
        let given = self.links.last().map_or(0, |link| link.call.arguments);
        number == 0 || number <= 8 && given >> (number - 1) & 1 != 0
    }

    /// The routines in progress, oldest first.
    pub fn frames(&self) -> Vec<Frame> {
        let callers = self.links.iter().map(|link| (link.callers_locals, link.callers_extent));
        let frame = |(depth, (locals, extent)): (usize, (Locals, Extent))| {
            let callee = self.links.get(depth + 1).map_or(self.extent, |link| link.callers_extent);
            let end = if depth < self.links.len() { callee.floor } else { self.values.len() };
            Frame {
                call: depth.checked_sub(1).map(|index| self.links[index].call),
                locals: (0..extent.local_count.into()).map(|index| locals.get(index)).collect(),
                values: self.values[extent.floor..end].to_vec(),
            }
        };
        callers.chain([(self.locals, self.extent)]).enumerate().map(frame).collect()
    }

    /// The opposite of [`Stack::frames`].
    pub fn of_frames(frames: Vec<Frame>) -> Option<Self> {
        let mut stack = Self::default();
        for Frame { call, locals: words, values } in frames {
            if let Some(call) = call {
                let mut locals = Locals::default();
                let count = Some(words.len()).filter(|&count| count <= MAX_LOCALS)?;
                words.into_iter().enumerate().for_each(|(index, word)| locals.set(index, word));
                stack.enter(call, count as u8, locals)?;
            }
            values.into_iter().try_for_each(|value| stack.push(value))?;
        }
        Some(stack)
    }

    #[inline(always)]
    fn link(&mut self, call: Call, shortcut: Shortcut, callers_locals: Locals, local_count: u8) {
        let callers_extent = self.extent;
        self.links.push(Link { call, shortcut, callers_locals, callers_extent });
        let overhead = callers_extent.overhead + CALL_WORDS + usize::from(local_count);
        self.extent = Extent { local_count, floor: self.values.len(), overhead };
    }

    #[inline(always)]
    fn unlink(&mut self, callers_extent: Extent) {
        // `truncate` would be a call.
        while self.pop().is_some() {}
        self.links.pop();
        self.extent = callers_extent;
    }
}

/// Methods for the fast interpreter, which neither allocates nor goes near the limit.
impl Stack {
    /// Says whether it may run.
    pub fn make_room(&mut self) -> bool {
        self.values.reserve(1);
        self.links.reserve(1);
        self.fits(HEADROOM)
    }

    #[inline(always)]
    pub fn push_quickly(&mut self, value: u16) -> Option<()> {
        let has_room = self.fits(HEADROOM) && self.values.len() < self.values.capacity();
        has_room.then(|| self.values.push(value))
    }

    #[inline(always)]
    pub fn enter_quickly(
        &mut self,
        call: Call,
        shortcut: Shortcut,
        callers_locals: Locals,
        local_count: u8,
    ) -> Option<()> {
        if !self.fits(HEADROOM) || self.links.len() == self.links.capacity() {
            return None;
        }
        self.link(call, shortcut, callers_locals, local_count);
        Some(())
    }

    #[inline(always)]
    pub fn leave_quickly(&mut self, restore_locals: impl FnOnce(&Locals)) -> Option<Shortcut> {
        let link = self.links.last().filter(|link| link.shortcut.op != 0)?;
        restore_locals(&link.callers_locals);
        let shortcut = link.shortcut;
        self.unlink(link.callers_extent);
        Some(shortcut)
    }
}
