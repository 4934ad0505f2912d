//! Where an adventure's luck comes from.

use protocol::SplitMix;

#[derive(Clone)]
pub struct Dice {
    pub random: SplitMix,
    /// A search loads the dice with a bit for each roll to come. A set bit rolls 0, and a clear bit
    /// 1.
    pub loaded: Option<u32>,
    pub rolls: u32,
}

impl Dice {
    pub fn fair(seed: u64) -> Self {
        Self { random: SplitMix(seed), loaded: None, rolls: 0 }
    }

    pub fn roll(&mut self, range: u8) -> u8 {
        self.rolls = self.rolls.wrapping_add(1);
        match self.loaded {
            Some(zeros) => (zeros.unbounded_shr(self.rolls - 1) & 1 == 0).into(),
            None => self.random.next_u64().checked_rem(range.into()).unwrap_or(0) as u8,
        }
    }
}
