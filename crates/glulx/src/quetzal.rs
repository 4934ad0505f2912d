//! The saved positions that Glulx interpreters share (Glulx, "The Save-Game Format").

use std::rc::Rc;

use formats::glulx::ALIGNMENT;
use formats::iff;
use formats::quetzal::{self, damaged};
use protocol::{Error, Part};

use crate::heap::Heap;
use crate::limits;
use crate::memory::{PAGE, is_same, size_of_all};
use crate::position::Position;
use crate::stack::{Frame, Stub};
use crate::story::Story;

pub fn write(story: &Story, Position { pages, stack, heap }: &Position) -> Vec<u8> {
    let mut differences = pages.concat();
    for (place, original) in differences.chunks_mut(PAGE).zip(&story.pages) {
        place.iter_mut().zip(original.iter()).for_each(|(now, then)| *now ^= then);
    }
    let size = story.header.ram_start + size_of_all(pages) as u32;
    let memory = [bytes_of(&[size]), quetzal::compress(&differences)].concat();
    let blocks = heap.blocks.to_vec();
    let blocks = [&[heap.start, blocks.len() as u32], blocks.as_flattened()].concat();
    let blocks = if heap.start == 0 { Vec::new() } else { bytes_of(&blocks) };
    let stack = bytes_of(stack);
    iff::write(
        quetzal::FORM,
        &[(b"IFhd", &story.identifier), (b"CMem", &memory), (b"MAll", &blocks), (b"Stks", &stack)],
    )
}

/// Builds the whole position before anything is replaced, so a bad file changes nothing.
pub fn read(story: &Story, file: &[u8]) -> Result<Position, Error> {
    let chunks = quetzal::chunks(file)?;
    let chunk = |id| iff::find(&chunks, id);
    if chunk(b"IFhd").ok_or_else(|| damaged("header"))? != story.identifier {
        return Err(quetzal::of_another_build());
    }
    let (size, pages) =
        read_memory(story, chunk(b"CMem"), chunk(b"UMem")).ok_or_else(|| damaged("memory"))?;
    let stack = chunk(b"Stks")
        .map(words_of)
        .filter(|it| is_stack(story, it))
        .ok_or_else(|| damaged("stack"))?;
    let heap = match &words_of(chunk(b"MAll").unwrap_or_default())[..] {
        [] => Some(Heap::default()),
        [start, count, blocks @ ..] if *count as usize == blocks.len() / 2 => {
            Heap::new(*start, blocks.as_chunks().0.to_vec(), story.header.memory_end, size)
        }
        _ => None,
    };
    Ok(Position { pages, stack, heap: heap.ok_or_else(|| damaged("heap"))? })
}

pub fn is_memory_size(story: &Story, size: u32) -> bool {
    (story.header.memory_end..=limits::MEMORY).contains(&size) && size.is_multiple_of(ALIGNMENT)
}

/// Whether it fits, and leads back into a function.
pub fn is_stack(story: &Story, words: &[u32]) -> bool {
    words.len() <= story.stack_size() as usize / 4
        && Frame::under_stub(words).is_some_and(|(stub, _)| stub.kind <= Stub::PUSH)
}

fn read_memory(
    story: &Story,
    compressed: Option<&[u8]>,
    plain: Option<&[u8]>,
) -> Option<(u32, Vec<Part>)> {
    let (&size, contents) = compressed.or(plain)?.split_first_chunk()?;
    let size = Some(u32::from_be_bytes(size)).filter(|&it| is_memory_size(story, it))?;
    let length = (size - story.header.ram_start) as usize;
    let mut memory = if compressed.is_some() { story.pages.concat() } else { contents.to_vec() };
    if compressed.is_some() {
        memory.resize(length, 0);
        quetzal::decompress(contents, &mut memory)?;
    }
    let page = |(index, bytes): (usize, &[u8])| match story.pages.get(index) {
        Some(original) if is_same(original, bytes) => Rc::clone(original),
        _ => bytes.into(),
    };
    (memory.len() == length).then(|| (size, memory.chunks(PAGE).enumerate().map(page).collect()))
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_be_bytes()).collect()
}

fn words_of(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&it| u32::from_be_bytes(it)).collect()
}
