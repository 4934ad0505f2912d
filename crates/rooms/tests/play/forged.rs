//! A checksum stops accidents, but an imported snapshot may have been made by anyone.

use protocol::{Input, Inspect, Machine, Part, Snapshots, SplitMix};

use crate::game::{self, TOWER};
use crate::snapshots::CASES;

fn mutate(part: &[u8], random: &mut SplitMix) -> Part {
    let mut bytes = part.to_vec();
    for _ in 0..=random.next_u64() % 3 {
        let at = random.next_u64() as usize % bytes.len().max(1);
        match (random.next_u64() % 8, bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) | (_, None) => bytes.splice(at..at, [7; 300]).for_each(drop),
            (kind, Some(byte)) => {
                *byte = [0, 1, 2, 0x7f, 0xff, random.next_u64() as u8][kind as usize - 2]
            }
        }
    }
    bytes.into()
}

#[test]
fn a_forged_snapshot_is_refused_or_played_without_a_panic() {
    let (mut refused, mut played, mut random) = (0, 0, SplitMix(1));
    let mut machine = game::load(vec![game::file(TOWER)], 1);
    for genuine in CASES.map(|case| case.fixture()) {
        for _ in 0..3000 {
            machine.restore(&genuine).unwrap();
            let mut parts = genuine.clone();
            let index = random.next_u64() as usize % parts.len();
            parts[index] = mutate(&parts[index], &mut random);
            if machine.restore(&parts).is_none() {
                assert!(machine.snapshot() == genuine, "a refusal changed the machine");
                refused += 1;
                continue;
            }
            played += 1;
            machine.inspect(None);
            for _ in 0..4 {
                // Faults and inputs that do not fit are both allowed.
                let Ok(reply) = game::advance(&mut machine) else { break };
                let input = match reply.choices() {
                    [] => Input::Line { text: "Ada".into(), terminator: None },
                    all => Input::Choice { id: all[random.next_u64() as usize % all.len()].id },
                };
                machine.input(None, input).ok();
            }
        }
    }
    assert!(refused > 1000 && played > 1000, "{refused} refused, {played} played");
}
