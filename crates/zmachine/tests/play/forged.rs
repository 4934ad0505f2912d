//! A checksum stops accidents, but an imported snapshot may have been made by anyone.

use protocol::{Input, Inspect, Machine, Part, Seed, Snapshots, SplitMix};
use zmachine::ZMachine;

use crate::game::{self, SCREEN, key, line};
use crate::snapshots::cases;

const COMMANDS: [&str; 12] = [
    "grid", "wide", "quote", "undo", "edit", "long", "sample", "adapt", "scroll", "clear", "save",
    "s",
];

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
    for case in cases() {
        let (mut machine, genuine) = (game::load(case.story, Seed::Own(1)), case.fixture());
        for round in 0..3000 {
            machine.restore(&genuine).unwrap();
            let mut parts = genuine.clone();
            let index = random.next_u64() as usize % parts.len();
            parts[index] = mutate(&parts[index], &mut random);
            if machine.restore(&parts).is_none() {
                assert!(machine.snapshot() == genuine, "a refusal changed {}", case.name);
                refused += 1;
                continue;
            }
            played += 1;
            if round % 20 == 0 {
                machine.inspect(None);
            }
            let command = line(COMMANDS[random.next_u64() as usize % COMMANDS.len()]);
            for input in case.next.iter().cloned().chain([command, Input::Tick, key("a")]) {
                // Faults and inputs that do not fit are both allowed.
                machine.step(20_000).ok();
                machine.input(None, input).ok();
            }
            machine.step(20_000).ok();
        }
    }
    assert!(refused > 1000 && played > 1000, "{refused} refused, {played} played");
}

/// A snapshot of `screen/story.z5` with one undo level.
fn with_one_undo_level() -> (ZMachine, Vec<Part>) {
    let mut machine = game::play(SCREEN, Seed::Own(1), &[line("undo")]);
    let parts = machine.snapshot();
    (machine, parts)
}

fn with_levels(parts: &[Part], count: usize) -> Vec<Part> {
    parts[..4].iter().chain(parts[4..].iter().cycle().take(2 * count)).cloned().collect()
}

#[test]
fn more_undo_levels_than_are_kept_are_refused() {
    let (mut machine, parts) = with_one_undo_level();
    assert_eq!(machine.restore(&with_levels(&parts, 100)), Some(()));
    game::send(&mut machine, line("undo"));
    assert_eq!(machine.snapshot().len(), 4 + 2 * 100);
    assert_eq!(machine.restore(&with_levels(&parts, 101)), None);
    assert_eq!(machine.restore(&parts[..5]), None, "half a level");
}

#[test]
fn undo_levels_of_over_4_mib_are_refused() {
    let (mut machine, mut parts) = with_one_undo_level();
    // One frame, with no call, no locals and 1 MiB of values; then an outcome that does nothing.
    let frame = (None::<()>, Vec::<u16>::new(), vec![0_u16; 1 << 19]);
    parts[5] = borsh::to_vec(&(vec![frame], [0_u8; 10])).unwrap().into();
    assert_eq!(machine.restore(&with_levels(&parts, 3)), Some(()));
    assert_eq!(machine.restore(&with_levels(&parts, 4)), None);
}

#[test]
fn a_stream_with_lines_of_no_characters_is_refused() {
    let case = cases().into_iter().find(|it| it.name == "interrupts").unwrap();
    let mut parts = case.fixture();
    // The story has printed 4 characters to a table that is 10 wide.
    let table = borsh::to_vec(&(4_u16, Some(10_u64))).unwrap();
    let mut registers = parts[0].to_vec();
    let at = registers.windows(table.len()).position(|it| it == table).unwrap();
    for (width, expected) in [(1, Some(())), (0, None)] {
        registers[at + 3] = width;
        parts[0] = registers[..].into();
        assert_eq!(game::load(case.story, Seed::Own(1)).restore(&parts), expected);
    }
}
