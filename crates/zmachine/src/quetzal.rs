//! Quetzal 1.4, the saved-position format that interpreters share.

use super::instruction::{Outcome, Variable};
use super::memory::{Image, Memory};
use super::opcodes::{BRANCH, STORE};
use super::position::Position;
use super::routines::NOWHERE;
use super::stack::{Call, Frame, Locals, Receiver, Stack};
use super::story::{Address, Story};
use formats::iff;
use formats::quetzal::{self, damaged, refuse};
use formats::zcode::Release;
use protocol::Error;

/// In a frame's flags, above the number of locals.
const DISCARDS_RESULT: u8 = 0x10;

/// `None` if a routine has pushed more values than the format can count.
pub fn write(story: &Story, position: &Position) -> Option<Vec<u8>> {
    // For a story that states no checksum §5.5 asks for the sum, but Frotz would refuse that.
    let Release { number, serial, checksum } = story.release();
    let pc = position.outcome.address.to_be_bytes();
    let header = [&number.to_be_bytes()[..], &serial, &checksum.to_be_bytes(), &pc[1..]].concat();
    let pairs = position.memory.bytes().zip(story.dynamic_memory());
    let memory = quetzal::compress(&pairs.map(|(now, then)| now ^ then).collect::<Vec<_>>());
    let frames = position
        .stack
        .frames()
        .iter()
        .skip((story.version == 6).into())
        .map(write_frame)
        .collect::<Option<Vec<_>>>()?;
    Some(iff::write(
        quetzal::FORM,
        &[(b"IFhd", &header), (b"CMem", &memory), (b"Stks", &frames.concat())],
    ))
}

/// Builds the whole position before anything is replaced, so a bad file changes nothing.
pub fn read(memory: &Memory, file: &[u8]) -> Result<Position, Error> {
    let chunks = quetzal::chunks(file)?;
    let header = iff::find(&chunks, b"IFhd").and_then(read_header);
    let (release, pc) = header.ok_or_else(|| damaged("header"))?;

    let story = memory.story();
    if !release.names(story.bytes()) {
        let name =
            |it: Release| format!("release {}, serial number {}", it.number, it.serial_text());
        let (theirs, ours) = (name(release), name(story.release()));
        let message = format!(
            "That position was saved from another story or release ({theirs}; this is {ours})."
        );
        return Err(if theirs == ours { quetzal::of_another_build() } else { refuse(message) });
    }

    let original = story.dynamic_memory();
    let contents = match iff::find(&chunks, b"CMem") {
        Some(differences) => {
            let mut contents = original.to_vec();
            quetzal::decompress(differences, &mut contents).map(|()| contents)
        }
        None => iff::find(&chunks, b"UMem").map(<[u8]>::to_vec),
    };
    let contents =
        contents.filter(|it| it.len() == original.len()).ok_or_else(|| damaged("memory"))?;
    let contents = Image::of(&contents);
    let stack = iff::find(&chunks, b"Stks").and_then(|frames| read_stack(frames, story));
    let stack = stack.ok_or_else(|| damaged("stack"))?;

    // The save instruction may itself lie in dynamic memory.
    let mut saved_memory = memory.clone();
    saved_memory.restore(&contents);
    let outcome =
        Outcome::decode(&saved_memory, pc, if story.version <= 3 { BRANCH } else { STORE });
    Ok(Position::new(contents, stack, outcome.map_err(|_| damaged("header"))?))
}

fn read_header(data: &[u8]) -> Option<(Release, Address)> {
    Some((Release::parse(data)?, take_address(&mut data.get(Release::SIZE..)?)?))
}

/// The main routine's values go in a dummy frame. In version 6 it has a real one.
fn write_frame(Frame { call, locals, values }: &Frame) -> Option<Vec<u8>> {
    let (flags, variable) = match call.map(|call| call.receiver) {
        None => (0, 0),
        Some(Receiver::Variable(variable)) => (0, variable.number()),
        Some(_) => (DISCARDS_RESULT, 0),
    };
    let mut bytes = call.map_or(0, |call| call.return_to).to_be_bytes()[1..].to_vec();
    bytes.extend([flags | locals.len() as u8, variable, call.map_or(0, |call| call.arguments)]);
    bytes.extend(u16::try_from(values.len()).ok()?.to_be_bytes());
    bytes.extend(locals.iter().chain(values).flat_map(|word| word.to_be_bytes()));
    Some(bytes)
}

fn read_stack(mut data: &[u8], story: &Story) -> Option<Stack> {
    let mut stack = Stack::default();
    let mut is_main = true;
    while is_main || !data.is_empty() {
        let return_to = take_address(&mut data).filter(|&it| it as usize <= story.bytes().len())?;
        let [flags, variable, arguments] = take(&mut data)?;
        let value_count = u16::from_be_bytes(take(&mut data)?);
        let mut word = || take(&mut data).map(u16::from_be_bytes);
        let return_to = if is_main { NOWHERE } else { return_to };
        if !std::mem::take(&mut is_main) || story.version == 6 {
            let store = (flags & DISCARDS_RESULT == 0).then(|| Variable::new(variable));
            let call = Call { return_to, receiver: store.into(), arguments };
            let (local_count, mut locals) = (flags & 0x0f, Locals::default());
            for index in 0..local_count {
                locals.set(index.into(), word()?);
            }
            stack.enter(call, local_count, locals)?;
        }
        for _ in 0..value_count {
            stack.push(word()?)?;
        }
    }
    Some(stack)
}

fn take<const N: usize>(data: &mut &[u8]) -> Option<[u8; N]> {
    data.split_off(..N)?.try_into().ok()
}

fn take_address(data: &mut &[u8]) -> Option<Address> {
    take(data).map(|[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
}
