//! Random numbers (Standard §2.4). The sequences are part of what makes a game repeatable, so
//! they must never change.

use super::snapshot::{Stored, schema};
use protocol::{Seed, SplitMix};

#[derive(Clone)]
pub enum Random {
    Own {
        /// Stands for the outside world's randomness: the story cannot set it.
        free: SplitMix,
        /// Takes over while the story has asked for a predictable sequence.
        seeded: Option<SplitMix>,
    },
    /// Gives what `dfrotz -s` gives.
    Frotz { seed: u32, sequence: FrotzSequence },
}

impl Random {
    pub fn new(seed: Seed) -> Self {
        match seed {
            Seed::Own(seed) => Self::Own { free: SplitMix(seed.into()), seeded: None },
            Seed::Frotz(seed) => Self::Frotz { seed, sequence: FrotzSequence::Congruential(seed) },
        }
    }

    /// The `random` opcode: a number from 1 to `range`, or else a change of sequence and 0.
    pub fn roll(&mut self, range: i16) -> u16 {
        if range <= 0 {
            self.seed(range.unsigned_abs());
            return 0;
        }
        let bits = match self {
            Self::Own { free, seeded } => seeded.as_mut().unwrap_or(free).next_u64(),
            Self::Frotz { sequence, .. } => sequence.next().into(),
        };
        (bits % range as u64) as u16 + 1
    }

    /// Starts a predictable sequence, or leaves it if `value` is 0.
    pub fn seed(&mut self, value: u16) {
        match self {
            Self::Own { seeded, .. } => *seeded = (value != 0).then_some(SplitMix(value.into())),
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

#[derive(Clone)]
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

impl Stored for Random {
    type Schema = schema::Random;

    fn to_stored(&self) -> schema::Random {
        match self {
            Self::Own { free, seeded } => {
                schema::Random::Own { free: free.0, seeded: seeded.as_ref().map(|it| it.0) }
            }
            Self::Frotz { seed, sequence } => {
                schema::Random::Frotz { seed: *seed, sequence: sequence.to_stored() }
            }
        }
    }

    fn from_stored(stored: schema::Random) -> Option<Self> {
        Some(match stored {
            schema::Random::Own { free, seeded } => {
                Self::Own { free: SplitMix(free), seeded: seeded.map(SplitMix) }
            }
            schema::Random::Frotz { seed, sequence } => {
                Self::Frotz { seed, sequence: Stored::from_stored(sequence)? }
            }
        })
    }
}

impl Stored for FrotzSequence {
    type Schema = schema::FrotzSequence;

    fn to_stored(&self) -> schema::FrotzSequence {
        match *self {
            Self::Congruential(state) => schema::FrotzSequence::Congruential(state),
            Self::Counting { next, period } => schema::FrotzSequence::Counting { next, period },
        }
    }

    fn from_stored(stored: schema::FrotzSequence) -> Option<Self> {
        Some(match stored {
            schema::FrotzSequence::Congruential(state) => Self::Congruential(state),
            schema::FrotzSequence::Counting { next, period } => Self::Counting { next, period },
        })
    }
}
