//! Where an adventure's luck comes from.

use protocol::SplitMix;

#[derive(Clone)]
pub struct Dice {
    pub random: SplitMix,
    /// For a search: a bit for each roll to come, which is set if that is to be 0 and not 1.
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
