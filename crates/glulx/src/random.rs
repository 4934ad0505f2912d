//! xoshiro128**, seeded as Glulxe seeds it, so that a seed gives the same game in both.

pub struct Random(pub [u32; 4]);

impl Random {
    pub fn new(mut seed: u32) -> Self {
        Self([(); 4].map(|()| {
            seed = seed.wrapping_add(0x9e37_79b9);
            let bits = (seed ^ seed >> 15).wrapping_mul(0x85eb_ca6b);
            let bits = (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35);
            bits ^ bits >> 16
        }))
    }

    fn next(&mut self) -> u32 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 9, (b ^ d).rotate_left(11)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// Between 0 and `limit`, which is left out and may be negative. For 0, any number.
    pub fn below(&mut self, limit: i32) -> u32 {
        let bits = self.next();
        let size = bits.checked_rem(limit.unsigned_abs()).unwrap_or(bits);
        if limit < 0 { size.wrapping_neg() } else { size }
    }
}

/// The story's numbers, and where they come from when it asks for unpredictable ones.
pub struct Generators {
    pub current: Random,
    /// Unpredictable numbers must still follow from the game's seed, or no replay would go the same
    /// way.
    pub seeds: Random,
}

impl Generators {
    pub fn new(seed: u32) -> Self {
        Self { current: Random::new(seed), seeds: Random::new(!seed) }
    }

    pub fn below(&mut self, limit: i32) -> u32 {
        self.current.below(limit)
    }

    pub fn reseed(&mut self, seed: u32) {
        self.current = Random::new(if seed == 0 { self.seeds.next() } else { seed });
    }
}
