//! The stack, laid out word for word as the specification has it, so that a save is a copy of it.

use crate::fault::{Fault, Result};
use crate::memory::Bytes;

/// Where a result goes, or what is to be carried on with (Glulx, "Call Stubs").
#[derive(Clone, Copy)]
pub struct Stub {
    pub kind: u32,
    pub address: u32,
    pub pc: u32,
}

impl Stub {
    pub const DISCARD: u32 = 0;
    pub const MEMORY: u32 = 1;
    pub const LOCAL: u32 = 2;
    pub const PUSH: u32 = 3;
    pub const COMPRESSED: u32 = 0x10;
    pub const CODE: u32 = 0x11;
    pub const NUMBER: u32 = 0x12;
    pub const BYTES: u32 = 0x13;
    pub const WORDS: u32 = 0x14;
    /// In words.
    pub const SIZE: usize = 4;
}

/// All places are in words. `frame <= locals <= values <= top <= words.len()`.
pub struct Stack {
    words: Vec<u32>,
    top: usize,
    /// Where the running function's frame starts, its locals, and the values that it has pushed.
    frame: usize,
    locals: usize,
    values: usize,
}

impl Stack {
    /// In bytes.
    pub fn new(size: u32) -> Self {
        Self { words: vec![0; size as usize / 4], top: 0, frame: 0, locals: 0, values: 0 }
    }

    pub fn capacity(&self) -> usize {
        self.words.len()
    }

    pub fn top(&self) -> usize {
        self.top
    }

    /// The running function's locals, and then the values that it has pushed.
    pub fn contents(&self) -> (&[u32], &[u32]) {
        self.words[self.locals..self.top].split_at(self.values - self.locals)
    }

    /// How many locals the current frame has, and how many locals and values.
    pub fn shape(&self) -> (usize, usize) {
        (self.values - self.locals, self.top - self.locals)
    }

    /// `height` must be no less than the number of locals.
    pub fn set_height(&mut self, height: usize) {
        self.top = self.locals + height;
    }

    /// The words from its first local up. `None` if the stack ends sooner.
    pub fn registers<const N: usize>(&mut self) -> Option<&mut [u32; N]> {
        self.words[self.locals..].first_chunk_mut()
    }

    /// Replaces its contents. There are as many locals, and the values fit.
    pub fn set_contents(&mut self, words: &[u32]) {
        self.top = self.locals + words.len();
        self.words[self.locals..self.top].copy_from_slice(words);
    }

    /// Takes back the pops since it was at `top`.
    pub fn rewind(&mut self, top: usize) {
        self.top = top;
    }

    /// All of it, with a stub on top. That leads back to the running function.
    pub fn with_stub(&self, Stub { kind, address, pc }: Stub) -> Vec<u32> {
        [&self.words[..self.top], &[kind, address, pc, 4 * self.frame as u32]].concat()
    }

    /// `words` fit in it. No function is running until a stub is popped or a frame is pushed.
    pub fn replace(&mut self, words: &[u32]) {
        self.words[..words.len()].copy_from_slice(words);
        (self.top, self.frame, self.locals, self.values) = (words.len(), 0, 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, value: u32) -> Result<()> {
        *self.words.get_mut(self.top).ok_or(Fault::StackOverflow)? = value;
        self.top += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Result<u32> {
        if self.top == self.values {
            return Err(Fault::StackUnderflow);
        }
        self.top -= 1;
        Ok(self.words[self.top])
    }

    /// How many values the running function has pushed.
    pub fn count(&self) -> u32 {
        (self.top - self.values) as u32
    }

    /// The newest values that the running function has pushed, oldest first.
    pub fn newest(&mut self, count: u32) -> Result<&mut [u32]> {
        let start = self.count().checked_sub(count).ok_or(Fault::StackUnderflow)?;
        Ok(&mut self.words[self.values + start as usize..self.top])
    }

    /// Adds the popped values to `into`, newest first.
    pub fn pop_many(&mut self, count: u32, into: &mut Vec<u32>) -> Result<()> {
        into.extend(self.newest(count)?.iter().rev());
        self.top -= count as usize;
        Ok(())
    }

    pub fn duplicate(&mut self, count: u32) -> Result<()> {
        let (count, top) = (self.newest(count)?.len(), self.top);
        (top + count <= self.words.len()).then_some(()).ok_or(Fault::StackOverflow)?;
        self.words.copy_within(top - count..top, top);
        self.top += count;
        Ok(())
    }

    /// `offset` and `size` are in bytes. Gives the word that has the local, and how far up it lies.
    /// As in Glulxe, the values that have been pushed stand in for locals that the function lacks.
    /// `None` past those.
    #[inline(always)]
    fn locate(&self, offset: u32, size: u32) -> Result<Option<(usize, u32)>> {
        if offset & (size - 1) != 0 {
            return Err(Fault::BadLocal(offset));
        }
        let index = self.locals + offset as usize / 4;
        Ok((index < self.top).then_some((index, 8 * (4 - size - offset % 4))))
    }

    #[inline(always)]
    pub fn local(&self, offset: u32, size: u32) -> Result<u32> {
        let place = self.locate(offset, size)?;
        Ok(place.map_or(0, |(index, shift)| self.words[index] >> shift & mask(size)))
    }

    #[inline(always)]
    pub fn set_local(&mut self, offset: u32, size: u32, value: u32) -> Result<()> {
        if let Some((index, shift)) = self.locate(offset, size)? {
            self.words[index] =
                self.words[index] & !(mask(size) << shift) | (value & mask(size)) << shift;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn push_stub(&mut self, Stub { kind, address, pc }: Stub) -> Result<()> {
        let place = self.words[self.top..].first_chunk_mut().ok_or(Fault::StackOverflow)?;
        *place = [kind, address, pc, 4 * self.frame as u32];
        self.top += Stub::SIZE;
        Ok(())
    }

    /// Goes back to the frame that the stub names.
    #[inline(always)]
    pub fn pop_stub(&mut self) -> Result<Stub> {
        let (stub, frame) = Frame::under_stub(&self.words[..self.top]).ok_or(Fault::BadCallStub)?;
        self.top -= Stub::SIZE;
        self.enter(frame);
        Ok(stub)
    }

    /// Makes a frame that is in it the running function's.
    pub fn enter(&mut self, Frame { start, locals, values }: Frame) {
        (self.frame, self.locals, self.values) = (start, locals, values);
    }

    /// Unwinds for a `throw`, after which the stub of its `catch` is on top. `token` is in bytes.
    pub fn unwind(&mut self, token: u32) -> Result<()> {
        let top = token as usize / 4;
        (token.is_multiple_of(4) && top <= self.top).then_some(()).ok_or(Fault::BadCallStub)?;
        (self.top, self.frame, self.locals, self.values) = (top, 0, 0, 0);
        Ok(())
    }

    /// The new frame's locals are zeros. `format` is from the function's header, with the zeros
    /// that end it.
    pub fn push_frame(&mut self, format: Bytes, local_words: usize) -> Result<()> {
        let locals = 2 + format.len().div_ceil(4);
        let length = locals + local_words;
        let frame = self.words[self.top..].get_mut(..length).ok_or(Fault::StackOverflow)?;
        frame.fill(0);
        (frame[0], frame[1]) = (4 * length as u32, 4 * locals as u32);
        for (index, byte) in format.enumerate() {
            frame[2 + index / 4] |= u32::from(byte) << (24 - 8 * (index % 4));
        }
        (self.frame, self.locals, self.values) = (self.top, self.top + locals, self.top + length);
        self.top = self.values;
        Ok(())
    }

    /// As [`Self::push_frame`], for a few locals of four bytes. False if there is little room.
    #[inline(always)]
    pub fn push_small_frame(&mut self, count: usize, arguments: &[u32]) -> bool {
        // Filling or copying a length that is not fixed would be a call into the browser.
        const LOCALS: usize = 3;
        let words = self.words[self.top..].first_chunk_mut::<{ LOCALS + 16 }>();
        let Some(frame) = words.filter(|_| count <= 16) else { return false };
        let (header, locals) = frame.split_at_mut(LOCALS);
        let format = if count == 0 { 0 } else { 4 << 24 | count << 16 };
        header.copy_from_slice(&[4 * (LOCALS + count), 4 * LOCALS, format].map(|it| it as u32));
        for (index, local) in locals[..count].iter_mut().enumerate() {
            *local = arguments.get(index).copied().unwrap_or(0);
        }
        (self.frame, self.locals, self.values) =
            (self.top, self.top + LOCALS, self.top + LOCALS + count);
        self.top = self.values;
        true
    }

    /// Drops the running function's frame.
    pub fn pop_frame(&mut self) {
        (self.top, self.frame, self.locals, self.values) = (self.frame, 0, 0, 0);
    }
}

/// Where a function's frame lies in a stack, in words.
pub struct Frame {
    pub start: usize,
    pub locals: usize,
    pub values: usize,
}

impl Frame {
    /// The stub that `words` end with, and the frame that it leads to. `None` if that is not whole.
    #[inline(always)]
    pub fn under_stub(words: &[u32]) -> Option<(Stub, Self)> {
        let (below, &[kind, address, pc, frame]) = words.split_last_chunk()?;
        let start = frame as usize / 4;
        let [values, locals] = below.get(start..)?.first_chunk()?.map(|it| start + it as usize / 4);
        (start + 2 <= locals && locals <= values && values <= below.len())
            .then_some((Stub { kind, address, pc }, Self { start, locals, values }))
    }
}

/// The bits of a value of 1, 2 or 4 bytes.
#[inline(always)]
pub fn mask(size: u32) -> u32 {
    u32::MAX >> (32 - 8 * size)
}
