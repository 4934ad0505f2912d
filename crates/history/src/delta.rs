//! A snapshot as its differences from another. Most parts of one are also in the last, and the
//! rest differ in a few bytes.

use std::rc::Rc;

use protocol::stored::{Load, Part, Store};

/// Far more than a machine's state, which a forged delta could otherwise multiply.
const MOST_PARTS: usize = 1000;
const MOST_BYTES: usize = 32 << 20;
/// A patch's heading: how many bytes to skip, as two, and how many to replace.
const HEADING: usize = 3;
const LONGEST_PATCH: usize = u8::MAX as usize;

/// Gives the next part or parts. Its indexes run through the base, then the parts given so far.
#[derive(Store, Load)]
pub enum Piece {
    Kept { first: u16, count: u16 },
    Patched { model: u16, length: u32, patches: Vec<u8> },
}

/// `base` must have a part.
pub fn between(base: &[Part], parts: &[Part]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let is_kept_at = |at: usize| base.get(at).is_some_and(|it| Rc::ptr_eq(it, part));
        if let Some(Piece::Kept { first, count }) = pieces.last_mut()
            && is_kept_at(usize::from(*first + *count))
        {
            *count += 1;
        } else if let Some(first) = (0..base.len()).find(|&at| is_kept_at(at)) {
            pieces.push(Piece::Kept { first: first as u16, count: 1 });
        } else {
            let known: Vec<&Part> = base.iter().chain(&parts[..index]).collect();
            let model = choose_model(&known, index.min(base.len() - 1), part);
            let patches = patches(known[model], part);
            pieces.push(Piece::Patched { model: model as u16, length: part.len() as u32, patches });
        }
    }
    pieces
}

/// Parts of one length are most likely of one kind, and the newest is the nearest.
fn choose_model(known: &[&Part], counterpart: usize, part: &Part) -> usize {
    let mut candidates = [counterpart].into_iter().chain((0..known.len()).rev());
    candidates.find(|&index| known[index].len() == part.len()).unwrap_or(counterpart)
}

fn patches(model: &[u8], part: &[u8]) -> Vec<u8> {
    let (mut patches, mut at) = (Vec::new(), 0);
    loop {
        let skip = common_length(model.get(at..).unwrap_or_default(), &part[at..]);
        if at + skip == part.len() {
            return patches;
        }
        let skip = skip.min(u16::MAX.into());
        at += skip;
        // A gap is bridged if a new heading would cost as much.
        let (start, last) = (at, part.len().min(at + LONGEST_PATCH));
        while let Some(next) =
            (at..last.min(at + HEADING + 1)).find(|&index| model.get(index) != Some(&part[index]))
        {
            at = next + 1;
        }
        patches.extend((skip as u16).to_le_bytes());
        patches.push((at - start) as u8);
        patches.extend(&part[start..at]);
    }
}

/// WebAssembly's `memcmp` goes a byte at a time.
fn common_length(a: &[u8], b: &[u8]) -> usize {
    let (words, others) = (a.as_chunks().0, b.as_chunks().0);
    let mut count = 0;
    while count < words.len().min(others.len())
        && u128::from_ne_bytes(words[count]) == u128::from_ne_bytes(others[count])
    {
        count += 1;
    }
    let whole = count * size_of::<u128>();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

/// `None` if `pieces` were not made for this base.
pub fn apply(base: &[Part], pieces: &[Piece]) -> Option<Vec<Part>> {
    let (mut known, mut room) = (base.to_vec(), MOST_BYTES);
    for piece in pieces {
        match *piece {
            Piece::Kept { first, count } => {
                for part in base.get(first.into()..)?.get(..count.into())? {
                    room = room.checked_sub(part.len())?;
                    known.push(Rc::clone(part));
                }
            }
            Piece::Patched { model, length, ref patches } => {
                room = room.checked_sub(length as usize)?;
                known.push(patched(known.get(usize::from(model))?, length as usize, patches)?);
            }
        }
        if known.len() > base.len() + MOST_PARTS {
            return None;
        }
    }
    Some(known.split_off(base.len()))
}

fn patched(model: &[u8], length: usize, mut patches: &[u8]) -> Option<Part> {
    let mut part = model.to_vec();
    part.resize(length, 0);
    let mut rest = &mut part[..];
    while let Some(&[low, high, count]) = patches.split_off(..HEADING) {
        rest.split_off_mut(..u16::from_le_bytes([low, high]).into())?;
        rest.split_off_mut(..count.into())?.copy_from_slice(patches.split_off(..count.into())?);
    }
    Some(part.into())
}

#[test]
fn a_forged_delta_cannot_multiply_a_large_part() {
    let base = [Part::from(vec![0; MOST_BYTES / 4])];
    let copies = |count| (0..count).map(|_| Piece::Kept { first: 0, count: 1 }).collect::<Vec<_>>();
    assert_eq!(apply(&base, &copies(4)).map(|parts| parts.len()), Some(4));
    assert!(apply(&base, &copies(5)).is_none());
}
