//! Quetzal 1.4, the saved-position format that interpreters share.

use super::instruction::{Outcome, Variable};
use super::memory::{Image, Memory};
use super::opcodes::{BRANCH, STORE};
use super::position::Position;
use super::routines::NOWHERE;
use super::stack::{Call, Frame, Locals, Receiver, Stack};
use super::story::{Address, Release, Story};
use formats::iff;
use protocol::{Error, ErrorCode};

/// In a frame's flags, above the number of locals.
const DISCARDS_RESULT: u8 = 0x10;

/// `None` if a routine has pushed more values than the format can count.
pub fn write(story: &Story, position: &Position) -> Option<Vec<u8>> {
    let Release { number, serial, checksum } = story.release();
    let pc = position.outcome.address.to_be_bytes();
    let header = [&number.to_be_bytes()[..], &serial, &checksum.to_be_bytes(), &pc[1..]].concat();
    let memory = compress(&position.memory, story.dynamic_memory());
    let frames = position
        .stack
        .frames()
        .iter()
        .skip((story.version == 6).into())
        .map(write_frame)
        .collect::<Option<Vec<_>>>()?;
    Some(iff::write(
        b"IFZS",
        &[(b"IFhd", &header), (b"CMem", &memory), (b"Stks", &frames.concat())],
    ))
}

/// Builds the whole position before anything is replaced, so a bad file changes nothing.
pub fn read(memory: &Memory, file: &[u8]) -> Result<Position, Error> {
    let refuse = |message: String| Error::new(ErrorCode::BadSave, message);
    let damaged =
        |part| refuse(format!("That saved position is damaged: its {part} cannot be read."));
    if iff::form_type(file) != Some(*b"IFZS") {
        return Err(refuse("That file is not a saved position.".into()));
    }
    let chunks =
        iff::chunks(file).map_err(|_| refuse("That saved position has been cut off.".into()))?;
    let header = iff::find(&chunks, b"IFhd").and_then(read_header);
    let (release, pc) = header.ok_or_else(|| damaged("header"))?;

    let story = memory.story();
    if release != story.release() {
        let name =
            |it: Release| format!("release {}, serial number {}", it.number, it.serial_text());
        let (theirs, ours) = (name(release), name(story.release()));
        return Err(refuse(if theirs == ours {
            "That position was saved from another story, or another build of this one.".into()
        } else {
            format!(
                "That position was saved from another story or release ({theirs}; this is {ours})."
            )
        }));
    }

    let original = story.dynamic_memory();
    let contents = match iff::find(&chunks, b"CMem") {
        Some(differences) => decompress(differences, original),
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

fn read_header(mut data: &[u8]) -> Option<(Release, Address)> {
    let release = Release {
        number: u16::from_be_bytes(take(&mut data)?),
        serial: take(&mut data)?,
        checksum: u16::from_be_bytes(take(&mut data)?),
    };
    Some((release, take_address(&mut data)?))
}

/// Each byte is exclusive-ored with the original's; a 0 is followed by how many more 0s there are.
fn compress(memory: &Image, original: &[u8]) -> Vec<u8> {
    let differences: Vec<u8> = memory.bytes().zip(original).map(|(now, then)| now ^ then).collect();
    let end = differences.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut compressed = Vec::new();
    for run in differences[..end].chunk_by(|a, b| (*a == 0) == (*b == 0)) {
        match run[0] {
            0 => compressed.extend(run.chunks(256).flat_map(|zeros| [0, (zeros.len() - 1) as u8])),
            _ => compressed.extend(run),
        }
    }
    compressed
}

fn decompress(mut compressed: &[u8], original: &[u8]) -> Option<Vec<u8>> {
    let mut memory = original.to_vec();
    let mut rest = &mut memory[..];
    while let Some([difference]) = take(&mut compressed) {
        let length =
            if difference == 0 { 1 + usize::from(take::<1>(&mut compressed)?[0]) } else { 1 };
        rest.split_off_mut(..length)?[0] ^= difference;
    }
    Some(memory)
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
