//! The stack (Standard §6.3 to §6.5): one flat array for frames, locals and pushed values.
//!
//! ```text
//! ... caller's values | link | locals | values ...
//!                            ^base    ^floor      ^top
//! ```
//!
//! The main routine has no link and no locals.

use super::instruction::Variable;
use super::story::Address;

const LIMIT: usize = 1_000_000;
const LINK_WORDS: usize = 4;
pub const MAX_LOCALS: usize = 15;
/// More than any one instruction adds.
const HEADROOM: usize = 32;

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

/// A routine in progress, as a saved position lists it.
pub struct Frame<'a> {
    /// `None` for the main routine.
    pub call: Option<Call>,
    pub locals: &'a [u16],
    pub values: &'a [u16],
}

/// Which part of the array is in use. Putting an old one back undoes pops and returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    base: usize,
    floor: usize,
    top: usize,
    depth: u32,
}

/// What cannot be done gives `None`, and changes nothing.
#[derive(Default)]
pub struct Stack {
    /// Only [`Stack::reserve`] lengthens this, so nothing else can allocate.
    words: Vec<u16>,
    pub extent: Extent,
}

/// Copies only what is in use.
impl Clone for Stack {
    fn clone(&self) -> Self {
        Self { words: self.words[..self.extent.top].to_vec(), extent: self.extent }
    }
}

impl Stack {
    /// Makes room for one more instruction, unless the stack has reached its limit.
    pub fn reserve(&mut self) {
        let needed = self.extent.top + HEADROOM;
        if self.words.len() < needed {
            self.words.resize((2 * needed).min(LIMIT), 0);
        }
    }

    pub fn size_in_bytes(&self) -> usize {
        2 * self.extent.top
    }

    /// How many routines are in progress, besides the main one.
    pub fn depth(&self) -> u32 {
        self.extent.depth
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) -> Option<()> {
        *self.words.get_mut(self.extent.top)? = value;
        self.extent.top += 1;
        Some(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u16> {
        let value = *self.peek()?;
        self.extent.top -= 1;
        Some(value)
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<&mut u16> {
        let Extent { floor, top, .. } = self.extent;
        if top > floor { self.words.get_mut(top - 1) } else { None }
    }

    #[inline(always)]
    pub fn local(&mut self, index: u8) -> Option<&mut u16> {
        let position = self.extent.base + usize::from(index);
        if position < self.extent.floor { self.words.get_mut(position) } else { None }
    }

    /// Opens a frame and returns its locals, for the caller to fill.
    #[inline(always)]
    pub fn enter(&mut self, call: Call, local_count: usize) -> Option<&mut [u16]> {
        let caller = self.extent;
        let base = caller.top + LINK_WORDS;
        let floor = base + local_count;
        let frame = self.words.get_mut(caller.top..floor)?;
        let (link, locals) = frame.split_at_mut(LINK_WORDS);
        link.copy_from_slice(&pack_link(call, caller));
        self.extent = Extent { base, floor, top: floor, depth: caller.depth + 1 };
        Some(locals)
    }

    /// Closes the current frame.
    #[inline(always)]
    pub fn leave(&mut self) -> Option<Call> {
        let (call, caller) = self.link_of(self.extent)?;
        self.extent = caller;
        Some(call)
    }

    /// Whether the current routine was given its `number`th argument.
    #[inline(always)]
    pub fn has_argument(&self, number: u16) -> bool {
        let given = self.link_of(self.extent).map_or(0, |(call, _)| call.arguments);
        number == 0 || number <= 8 && given >> (number - 1) & 1 != 0
    }

    /// The routines in progress, oldest first.
    pub fn frames(&self) -> Vec<Frame<'_>> {
        let mut frames = Vec::new();
        let mut next = Some(self.extent);
        while let Some(extent @ Extent { base, floor, top, .. }) = next {
            let call;
            (call, next) = self.link_of(extent).unzip();
            let (locals, values) = (&self.words[base..floor], &self.words[floor..top]);
            frames.push(Frame { call, locals, values });
        }
        frames.reverse();
        frames
    }

    #[inline(always)]
    fn link_of(&self, callee: Extent) -> Option<(Call, Extent)> {
        let top = callee.base.checked_sub(LINK_WORDS)?;
        let &[return_low, base_low, nibbles, bytes] = self.words.get(top..)?.first_chunk()?;
        let [variable, arguments] = bytes.to_be_bytes();
        let nibble = |index: u32| u32::from(nibbles) >> (4 * index) & 0xf;
        let receiver = match nibble(3) {
            0 => Receiver::Variable(Variable::new(variable)),
            1 => Receiver::Nobody,
            _ => Receiver::Interrupt,
        };
        let call = Call { return_to: nibble(0) << 16 | u32::from(return_low), receiver, arguments };
        let base = (nibble(1) << 16 | u32::from(base_low)) as usize;
        Some((
            call,
            Extent { base, floor: base + nibble(2) as usize, top, depth: callee.depth - 1 },
        ))
    }
}

/// Addresses and stack positions both fit in 20 bits, so a link takes the four words that §6.3.3
/// allows it: their low words; a word of nibbles (their high bits, the caller's local count, the
/// kind of receiver); and the receiving variable with the argument mask.
#[inline(always)]
fn pack_link(call: Call, caller: Extent) -> [u16; LINK_WORDS] {
    let (kind, variable) = match call.receiver {
        Receiver::Variable(variable) => (0, variable.number()),
        Receiver::Nobody => (1, 0),
        Receiver::Interrupt => (2, 0),
    };
    let nibbles = call.return_to as usize >> 16
        | caller.base >> 16 << 4
        | (caller.floor - caller.base) << 8
        | kind << 12;
    let bytes = u16::from_be_bytes([variable, call.arguments]);
    [call.return_to as u16, caller.base as u16, nibbles as u16, bytes]
}
