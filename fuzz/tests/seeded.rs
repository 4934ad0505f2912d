//! The fuzzer's targets on a few seeded mutations.

use std::panic::catch_unwind;

use fastrand::Rng;
use triptych_fuzz::{TARGETS, Target};

const ROUNDS: u64 = 400;

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    for _ in 0..random.u8(1..=4) {
        let [at, other] = [(); 2].map(|()| random.usize(..bytes.len()));
        let end = bytes.len().min(other + random.usize(1..=16));
        match random.u8(0..8) {
            0 if other > 0 => _ = bytes.drain(other..end),
            1 => _ = bytes.splice(at..at, bytes[other..end].to_vec()),
            2 => bytes[at] = [0, 0x7f, 0x80, 0xff][other % 4],
            3 | 4 => bytes[at] = bytes[other],
            _ => bytes[at] ^= 1 << (other % 8),
        }
    }
}

#[test]
fn mutations_are_played_or_refused() {
    for Target { name, seeds, run } in TARGETS {
        let seeds = seeds();
        let mut accepted = 0;
        assert!(seeds.iter().any(|it| run(it).is_ok()), "{name} takes none of its seeds");
        for round in 0..ROUNDS {
            let mut random = Rng::with_seed(round);
            let mut bytes = random.choice(&seeds).unwrap().clone();
            mutate(&mut bytes, &mut random);
            match catch_unwind(|| run(&bytes)) {
                Ok(Ok(())) => accepted += 1,
                Ok(Err(refusal)) => assert!(refusal.to_string().ends_with('.'), "{refusal}"),
                Err(_) => panic!("{name} panicked in round {round}"),
            }
        }
        // A target that refused nearly every mutation would test no more than its first check.
        assert!(accepted >= ROUNDS / 50, "{name} took only {accepted} of its mutations");
    }
}
