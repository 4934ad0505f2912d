//! A snapshot as its differences from another. Most parts of one are also in the last, and the
//! rest differ in a few bytes.

use std::collections::HashMap;
use std::rc::Rc;

use protocol::Part;

use crate::schema::Piece;

/// Far more than a machine's state, which a forged delta could otherwise multiply.
const MAX_PARTS: usize = 1 << 18;
const MAX_BYTES: usize = 256 << 20;
/// How far back to look for a part of the same length.
const MODELS_TRIED: usize = 8;
/// A patch's heading: how many bytes to skip, as two, and how many to replace.
const HEADING: usize = 3;
const LONGEST_PATCH: usize = u8::MAX as usize;

/// Whether a snapshot is within the limits. Both writing and reading ask, so nothing is written
/// that cannot be read back. A part that comes several times counts once.
pub fn fits(parts: &[Part]) -> bool {
    let size =
        |parts: &mut dyn Iterator<Item = &Part>| parts.map(|it| it.len() as u64).sum::<u64>();
    let distinct = || size(&mut places(parts).values().map(|&index| &parts[index]));
    parts.len() <= MAX_PARTS
        && (size(&mut parts.iter()) <= MAX_BYTES as u64 || distinct() <= MAX_BYTES as u64)
}

/// `base` must have a part. `None` if the patches would come to more than `most` bytes.
pub fn between(base: &[Part], parts: &[Part], most: usize) -> Option<Vec<Piece>> {
    let known = |index: usize| base.get(index).unwrap_or_else(|| &parts[index - base.len()]);
    let (mut pieces, mut places, mut room) = (Vec::new(), places(base), most);
    for (index, part) in parts.iter().enumerate() {
        let own = base.len() + index;
        let next = match pieces.last() {
            Some(&Piece::Copy { first, count }) => Some((first + count) as usize),
            _ => None,
        };
        let is_it = |&at: &usize| at < own && Rc::ptr_eq(known(at), part);
        let same = next.filter(is_it).or(Some(index).filter(is_it));
        let same = same.or_else(|| places.get(&address(part)).copied());
        let source = same.unwrap_or_else(|| {
            // Parts of one length are most likely of one kind, and the newest is the nearest.
            let counterpart = index.min(base.len() - 1);
            let newest = |end: usize| (0..end).rev().take(MODELS_TRIED);
            let mut models = [counterpart].into_iter().chain(newest(own)).chain(newest(base.len()));
            places.insert(address(part), own);
            models.find(|&at| known(at).len() == part.len()).unwrap_or(counterpart)
        });
        let patches = if same.is_some() { Vec::new() } else { patches(known(source), part) };
        room = room.checked_sub(patches.len())?;
        let is_copy = patches.is_empty() && known(source).len() == part.len();
        match pieces.last_mut() {
            Some(Piece::Copy { count, .. }) if is_copy && next == Some(source) => *count += 1,
            _ if is_copy => pieces.push(Piece::Copy { first: source as u32, count: 1 }),
            _ => pieces.push(Piece::Patch {
                model: source as u32,
                length: part.len() as u32,
                patches,
            }),
        }
    }
    Some(pieces)
}

fn address(part: &Part) -> u64 {
    Rc::as_ptr(part).addr() as u64
}

/// An index of each distinct part, by its address.
fn places(parts: &[Part]) -> HashMap<u64, usize> {
    parts.iter().map(address).zip(0..).collect()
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
    let (mut parts, mut room) = (Vec::<Part>::with_capacity(base.len()), MAX_BYTES);
    let known = |parts: &[Part], index: u32| match (index as usize).checked_sub(base.len()) {
        None => Some(Rc::clone(&base[index as usize])),
        Some(index) => parts.get(index).cloned(),
    };
    for piece in pieces {
        match *piece {
            Piece::Copy { first, count } if count as usize <= MAX_PARTS - parts.len() => {
                for index in first..first.checked_add(count)? {
                    parts.push(known(&parts, index)?);
                }
            }
            Piece::Patch { model, length, ref patches } if parts.len() < MAX_PARTS => {
                room = room.checked_sub(length as usize)?;
                parts.push(patched(&known(&parts, model)?, length as usize, patches)?);
            }
            _ => return None,
        }
    }
    Some(parts).filter(|parts| !parts.is_empty() && fits(parts))
}

fn patched(model: &[u8], length: usize, mut patches: &[u8]) -> Option<Part> {
    let mut part = model[..model.len().min(length)].to_vec();
    part.resize(length, 0);
    let mut rest = &mut part[..];
    while let Some(&[low, high, count]) = patches.split_off(..HEADING) {
        rest.split_off_mut(..u16::from_le_bytes([low, high]).into())?;
        rest.split_off_mut(..count.into())?.copy_from_slice(patches.split_off(..count.into())?);
    }
    Some(part.into())
}

#[cfg(test)]
mod tests {
    use protocol::SplitMix;

    use super::*;

    fn mutate(part: &[u8], random: &mut SplitMix) -> Part {
        let mut bytes = part.to_vec();
        for _ in 0..=random.next_u64() % 3 {
            let at = random.next_u64() as usize % bytes.len().max(1);
            match (random.next_u64() % 8, bytes.get_mut(at)) {
                (0, _) => bytes.truncate(at),
                (1, _) | (_, None) => bytes.splice(at..at, [7; 300]).for_each(drop),
                (_, Some(byte)) => *byte = random.next_u64() as u8,
            }
        }
        bytes.into()
    }

    #[test]
    fn a_delta_gives_back_its_parts() {
        let mut random = SplitMix(1);
        let mut base: Vec<Part> = [0, 10, 1000, 200_000].map(|size| vec![1; size].into()).into();
        for _ in 0..300 {
            let mut parts = vec![mutate(&[1; 200_000], &mut random)];
            for _ in 0..random.next_u64() % 8 {
                let pool = if random.next_u64().is_multiple_of(4) { &parts } else { &base };
                let part = &pool[random.next_u64() as usize % pool.len()];
                let is_kept = random.next_u64().is_multiple_of(2);
                parts.push(if is_kept { Rc::clone(part) } else { mutate(part, &mut random) });
            }
            let pieces = between(&base, &parts, usize::MAX).unwrap();
            assert!(apply(&base, &pieces).as_ref() == Some(&parts));
            base = parts;
        }
    }

    #[test]
    fn a_forged_delta_cannot_multiply_a_part() {
        let base = [Part::from(vec![0; MAX_BYTES / 4])];
        let length = MAX_BYTES as u32 / 4;
        let patch = |_| Piece::Patch { model: 0, length, patches: Vec::new() };
        assert_eq!(apply(&base, &Vec::from_iter((0..4).map(patch))).map(|it| it.len()), Some(4));
        assert!(apply(&base, &Vec::from_iter((0..5).map(patch))).is_none());
        let copies = |count| apply(&base, &[Piece::Copy { first: 0, count }]).map(|it| it.len());
        assert_eq!([MAX_PARTS as u32, MAX_PARTS as u32 + 1].map(copies), [Some(MAX_PARTS), None]);
    }
}
