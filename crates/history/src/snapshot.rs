//! Writes snapshots to the log as chains of deltas, and reads them back.
//!
//! A snapshot differs from the last one, so a move costs what it changed. Every 128th is a
//! *checkpoint*, which keeps the chain short. A checkpoint is written whole if that is small, and
//! otherwise differs from the checkpoint before. A large state is written whole again only by the move
//! that would make its chain cost twice as much as that did.

use std::rc::Rc;

use protocol::Part;

use crate::log::{BlockKind, Log};
use crate::schema::{self, Piece, Pointer};
use crate::{Failure, delta};

const CHECKPOINT_EVERY: usize = 128;
/// Checkpoints up to this many bytes are stored in full.
const SMALL: usize = 256 << 10;
/// What a chain may cost, beside twice its first snapshot.
const CHAIN_BYTES: usize = 8 << 20;
const LONGEST_CHAIN: usize = 1024;

pub struct Snapshot {
    /// The screen, then the machine's.
    pub parts: Vec<Part>,
    pub pointer: Pointer,
    /// The checkpoint that it follows. `None` if it is one.
    checkpoint: Option<Rc<Snapshot>>,
    chain: Chain,
}

/// The frames that it takes to read a snapshot.
#[derive(Clone, Copy)]
struct Chain {
    frames: usize,
    since_checkpoint: usize,
    bytes: usize,
    first_bytes: usize,
}

impl Snapshot {
    /// `None` if it is past the limits. `original` is what a whole snapshot differs from.
    pub fn write(
        log: &mut Log,
        original: &[Part],
        last: Option<&Rc<Self>>,
        parts: Vec<Part>,
    ) -> Option<Rc<Self>> {
        if !delta::fits(&parts) {
            return None;
        }
        let against = |base: Option<&Rc<Self>>, most| {
            let pieces = delta::between(base.map_or(original, |it| &it.parts), &parts, most)?;
            Some((base.cloned(), pieces))
        };
        let room = |Chain { frames, bytes, first_bytes, .. }| {
            (CHAIN_BYTES + 2 * first_bytes).checked_sub(bytes).filter(|_| frames < LONGEST_CHAIN)
        };
        let is_due = last.is_some_and(|it| it.chain.since_checkpoint + 1 >= CHECKPOINT_EVERY);
        let (base, pieces): (_, Vec<Piece>) = match last {
            Some(last) if is_due => against(None, SMALL)
                .or_else(|| against(Some(last.checkpoint()), room(last.checkpoint().chain)?)),
            Some(last) => room(last.chain).and_then(|room| against(Some(last), room)),
            None => None,
        }
        .or_else(|| against(None, usize::MAX))?;
        let is_checkpoint = is_due || base.is_none();
        let stored =
            schema::Snapshot { base: base.as_ref().map(|it| it.pointer), is_checkpoint, pieces };
        let frame = schema::encode(&stored);
        let pointer = log.append(BlockKind::Snapshots, &frame);
        Some(Self::after(base.as_ref(), is_checkpoint, parts, pointer, frame.len()))
    }

    /// `None` if it is damaged. Reading stops early if the chain passes through `near`.
    pub fn read(
        log: &Log,
        original: &[Part],
        near: Option<&Rc<Self>>,
        pointer: Pointer,
    ) -> Result<Option<Rc<Self>>, Failure> {
        // The host lends the chain a block at a time, and each try starts again here. So nothing is
        // checked or decoded until all of it has been found.
        let (mut frames, mut next, mut snapshot) = (Vec::new(), Some(pointer), None);
        while let Some(pointer) = next {
            let mut known = near.into_iter().flat_map(|it| [it, it.checkpoint()]);
            snapshot = known.find(|it| it.pointer == pointer).cloned();
            if snapshot.is_some() {
                break;
            }
            if frames.len() == LONGEST_CHAIN {
                return Ok(None);
            }
            next = schema::Snapshot::base_in(log.peek(pointer)?);
            frames.push(pointer);
        }
        for pointer in frames.into_iter().rev() {
            let read =
                |frame: &[u8]| Some((frame.len(), schema::decode::<schema::Snapshot>(frame)?));
            let Some((size, stored)) = log.read(pointer)?.and_then(read) else { return Ok(None) };
            let base = snapshot.as_ref().map_or(original, |it| &it.parts);
            let Some(parts) = delta::apply(base, &stored.pieces) else { return Ok(None) };
            snapshot =
                Some(Self::after(snapshot.as_ref(), stored.is_checkpoint, parts, pointer, size));
        }
        Ok(snapshot)
    }

    fn after(
        base: Option<&Rc<Self>>,
        is_checkpoint: bool,
        parts: Vec<Part>,
        pointer: Pointer,
        size: usize,
    ) -> Rc<Self> {
        let first = Chain { frames: 1, since_checkpoint: 0, bytes: size, first_bytes: size };
        let chain = base.map_or(first, |base| Chain {
            frames: base.chain.frames + 1,
            since_checkpoint: if is_checkpoint { 0 } else { base.chain.since_checkpoint + 1 },
            bytes: base.chain.bytes.saturating_add(size),
            ..base.chain
        });
        let checkpoint = base.filter(|_| !is_checkpoint).map(|it| Rc::clone(it.checkpoint()));
        Rc::new(Self { parts, pointer, checkpoint, chain })
    }

    fn checkpoint(self: &Rc<Self>) -> &Rc<Self> {
        self.checkpoint.as_ref().unwrap_or(self)
    }
}
