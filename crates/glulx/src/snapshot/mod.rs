//! The machine's whole state, for the history.

mod schema;

use std::rc::Rc;

use assist::{Location, Locator};
use borsh::BorshSerialize;
use formats::quetzal::{compress, decompress};
use protocol::{Part, Snapshots, Start};

use crate::acceleration::{Accelerator, FUNCTIONS};
use crate::heap::Heap;
use crate::inform::GLOBALS;
use crate::instruction::Operand;
use crate::memory::{PAGE, size_of_all};
use crate::position::{Position, Undo};
use crate::printing::Output;
use crate::quetzal::{is_memory_size, is_stack};
use crate::random::{Generators, Random};
use crate::stack::{Frame, Stub};
use crate::{Glulx, Phase, limits};

impl Snapshots for Glulx {
    fn restart(&mut self, start: Start) {
        let (memory, compiler) = (std::mem::take(&mut self.memory), self.compiler.take());
        let glk = self.glk.restarted(start.columns, start.rows);
        let fresh = Self::new(Rc::clone(&self.story), memory, glk, start.seed);
        *self =
            Self { code: std::mem::take(&mut self.code), compiler, is_fast: self.is_fast, ..fresh };
    }

    fn original(&self) -> Vec<Part> {
        [&[Part::default(), Part::default()], &self.story.pages[..]].concat()
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let has_ended = !matches!(self.phase, Phase::Running);
        let pages = self.memory.pages().to_vec();
        let registers = schema::Registers {
            has_ended,
            awaits_command: !has_ended && self.glk.awaits_line(),
            page_count: pages.len() as u32,
            instruction: self.instruction,
            output: [self.output.system, self.output.rock, self.output.string_table],
            protected: [self.protected.start, self.protected.end],
            random: [self.random.current.0, self.random.seeds.0],
            parameters: self.accelerator.parameters,
            accelerated: self.accelerator.functions.clone(),
            heap: store_heap(&self.heap),
            stack: if has_ended {
                Vec::new()
            } else {
                self.stack.with_stub(self.stub_for(Operand::Constant(0)))
            },
        };
        let (mut levels, mut newer) = (Vec::new(), &pages[..]);
        for level in self.undo.0.iter_mut().rev() {
            let part = level.stored.clone().unwrap_or_else(|| store_level(&level.position, newer));
            level.stored = Some(Rc::clone(&part)).filter(|_| !levels.is_empty());
            levels.push(part);
            newer = &level.position.pages;
        }
        [
            vec![encode(&schema::Versioned::One(registers)), self.glk.snapshot().into()],
            pages,
            levels,
        ]
        .concat()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let (registers, glk, pages, levels) = split(parts)?;
        let schema::Registers {
            has_ended,
            output: [system, rock, string_table],
            protected: [start, end],
            ..
        } = registers;
        let size = self.size_with(size_of_all(pages))?;
        let (whole, last) = pages.split_at(pages.len().saturating_sub(1));
        let are_pages = whole.iter().all(|it| it.len() == PAGE)
            && last.iter().all(|it| (1..=PAGE).contains(&it.len()));
        let functions = registers.accelerated;
        let are_functions = functions.len() <= limits::ACCELERATED
            && functions.is_sorted_by(|a, b| a[0] < b[0])
            && functions.iter().all(|it| FUNCTIONS.contains(&it[1]));
        let stack = &registers.stack;
        let top =
            Frame::under_stub(stack).filter(|_| stack.len() <= self.stack.capacity() + Stub::SIZE);
        if !are_pages || !are_functions || start > end || !has_ended && top.is_none() {
            return None;
        }
        let (glk, heap) = (self.glk.restored(glk)?, self.load_heap(registers.heap, size)?);
        self.undo = self.load_levels(levels, pages)?;
        self.memory.restore(pages, 0..0);
        self.stack.replace(&[]);
        if let Some((stub, frame)) = top {
            self.stack.replace(&stack[..stack.len() - Stub::SIZE]);
            self.stack.enter(frame);
            self.pc = stub.pc;
        }
        (self.glk, self.heap, self.printing, self.protected) = (glk, heap, None, start..end);
        (self.instruction, self.output) = (registers.instruction, Output::new(string_table));
        self.output.choose(system, rock);
        let [current, seeds] = registers.random.map(Random);
        self.random = Generators { current, seeds };
        self.accelerator = Accelerator { functions, parameters: registers.parameters }.into();
        self.phase = if has_ended { Phase::Ended } else { Phase::Running };
        Some(())
    }
}

impl Locator for Glulx {
    fn locate(&self, parts: &[Part]) -> Option<Location> {
        let (schema::Registers { awaits_command, .. }, _, pages, _) = split(parts)?;
        Some(Location {
            candidates: self.room_candidates(pages),
            likely: GLOBALS as usize,
            exits: Vec::new(),
            awaits_command,
        })
    }
}

impl Glulx {
    /// The size of all memory, if `writable` bytes of it can be writable.
    fn size_with(&self, writable: usize) -> Option<u32> {
        let size = self.memory.ram_start().checked_add(writable.try_into().ok()?)?;
        is_memory_size(&self.story, size).then_some(size)
    }

    fn load_heap(&self, schema::Heap { start, blocks }: schema::Heap, size: u32) -> Option<Heap> {
        Heap::new(start, blocks, self.story.header.memory_end, size)
    }

    fn load_levels(&self, levels: &[Part], pages: &[Part]) -> Option<Undo> {
        let (mut positions, mut bytes) = (Vec::<Position>::new(), 0);
        for level in levels.iter().take(limits::UNDO_LEVELS) {
            let newer = positions.last().map_or(pages, |it| &it.pages);
            let position = self.load_level(borsh::from_slice(level).ok()?, newer)?;
            bytes += if positions.is_empty() { 0 } else { position.size_beside(newer) };
            if bytes > limits::UNDO_BYTES {
                break;
            }
            positions.push(position);
        }
        let mut undo = Undo::default();
        positions.into_iter().rev().for_each(|it| undo.push(it));
        undo.0
            .iter_mut()
            .rev()
            .zip(levels)
            .skip(1)
            .for_each(|(level, part)| level.stored = Some(Rc::clone(part)));
        Some(undo)
    }

    fn load_level(
        &self,
        schema::Level { size, heap, stack, changes }: schema::Level,
        newer: &[Part],
    ) -> Option<Position> {
        let heap = self.load_heap(heap, self.size_with(size as usize)?)?;
        let mut changes = changes.into_iter().peekable();
        let page = |index: usize| {
            let (length, model) = (PAGE.min(size as usize - index * PAGE), newer.get(index));
            let Some((_, differences)) = changes.next_if(|it| it.0 as usize == index) else {
                return model.filter(|it| it.len() == length).cloned();
            };
            let mut bytes = model.map(|it| it.to_vec()).unwrap_or_default();
            bytes.resize(length, 0);
            decompress(&differences, &mut bytes).map(|()| bytes.into())
        };
        let pages = (0..(size as usize).div_ceil(PAGE)).map(page).collect::<Option<_>>()?;
        is_stack(&self.story, &stack).then_some(Position { pages, stack, heap })
    }
}

/// The registers, Glk's state, the pages and the levels of undo.
fn split(parts: &[Part]) -> Option<(schema::Registers, &Part, &[Part], &[Part])> {
    let [registers, glk, rest @ ..] = parts else { return None };
    let schema::Versioned::One(registers) = borsh::from_slice(registers).ok()?;
    let (pages, levels) = rest.split_at_checked(registers.page_count as usize)?;
    Some((registers, glk, pages, levels))
}

fn store_level(Position { pages, stack, heap }: &Position, newer: &[Part]) -> Part {
    let change = |(index, page): (usize, &Part)| {
        let model = newer.get(index);
        if model.is_some_and(|it| Rc::ptr_eq(it, page)) {
            return None;
        }
        let mut differences = page.to_vec();
        differences
            .iter_mut()
            .zip(model.map_or(&[][..], |it| it))
            .for_each(|(own, other)| *own ^= other);
        Some((index as u32, compress(&differences)))
    };
    let changes = pages.iter().enumerate().filter_map(change).collect();
    encode(&schema::Level {
        size: size_of_all(pages) as u32,
        heap: store_heap(heap),
        stack: stack.clone(),
        changes,
    })
}

fn store_heap(heap: &Heap) -> schema::Heap {
    schema::Heap { start: heap.start, blocks: heap.blocks.to_vec() }
}

fn encode(value: &impl BorshSerialize) -> Part {
    borsh::to_vec(value).expect("a vector takes whatever fits in memory").into()
}
