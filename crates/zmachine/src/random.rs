//! Random numbers (Standard §2.4). The sequences are part of what makes a game repeatable, so
//! they must never change.

use protocol::Seed;
use protocol::SplitMix;
use protocol::stored::{Load, Store};

#[derive(Clone, Store, Load)]
pub enum Random {
    Own {
        /// Stands for the outside world's randomness: the story cannot set it.
        free: SplitMix,
        /// Takes over while the story has asked for a predictable sequence.
        sown: Option<SplitMix>,
    },
    /// Gives what `dfrotz -s` gives.
    Frotz { seed: u32, sequence: FrotzSequence },
}

impl Random {
    pub fn new(seed: Seed) -> Self {
        match seed {
            Seed::Own(seed) => Self::Own { free: SplitMix(seed.into()), sown: None },
            Seed::Frotz(seed) => Self::Frotz { seed, sequence: FrotzSequence::Congruential(seed) },
        }
    }

    /// The `random` opcode: a number from 1 to `range`, or else a change of sequence and 0.
    pub fn roll(&mut self, range: i16) -> u16 {
        if range <= 0 {
            self.sow(range.unsigned_abs());
            return 0;
        }
        let bits = match self {
            Self::Own { free, sown } => sown.as_mut().unwrap_or(free).next_u64(),
            Self::Frotz { sequence, .. } => sequence.next().into(),
        };
        (bits % range as u64) as u16 + 1
    }

    /// Starts a predictable sequence, or leaves it if `value` is 0.
    pub fn sow(&mut self, value: u16) {
        match self {
            Self::Own { sown, .. } => *sown = (value != 0).then_some(SplitMix(value.into())),
            Self::Frotz { seed, sequence } => {
                *sequence = match value {
                    0 => FrotzSequence::Congruential(*seed),
                    1..1000 => FrotzSequence::Counting { next: 0, period: value },
                    _ => FrotzSequence::Congruential(value.into()),
                }
            }
        }
    }
}

#[derive(Clone, Store, Load)]
pub enum FrotzSequence {
    Congruential(u32),
    /// The rising sequence that the remarks to §2 suggest for small seeds.
    Counting {
        next: u16,
        period: u16,
    },
}

impl FrotzSequence {
    fn next(&mut self) -> u16 {
        match self {
            Self::Congruential(state) => {
                *state = state.wrapping_mul(0x015a_4e35).wrapping_add(1);
                (*state >> 16) as u16 & 0x7fff
            }
            Self::Counting { next, period } => {
                std::mem::replace(next, next.wrapping_add(1) % (*period).max(1))
            }
        }
    }
}
