//! Seeded properties of snapshots, logs and links, on both machines.

mod player;

use std::rc::Rc;

use super::{Id, Playthrough, delta};
use protocol::Wait;
use protocol::SplitMix;
use protocol::stored::Part;
use player::{GAMES, Player, Reply, open, settle};

const MOVES: usize = 60;

fn here(playthrough: &Playthrough) -> Id {
    playthrough.tree.moments[playthrough.here.unwrap().0].heading.id
}

/// The reference is a machine that is never frozen, and has no history around it.
#[test]
fn resuming_from_the_log_equals_playing_straight_through() {
    for (game, seed) in GAMES.iter().flat_map(|game| (0..8).map(move |seed| (game, seed))) {
        let mut straight = player::load(game, seed);
        let (mut resumed, mut player) = (open(game, seed), Player::new(game, seed));
        let (mut log, mut resumptions) = (Vec::new(), 0);
        for turn in 0..2 * MOVES {
            let before = resumed.here;
            let expected = settle(|| straight.step(None));
            let reply = settle(|| resumed.step(None));
            assert_eq!(reply, expected, "{}, seed {seed}, turn {turn}", game.path);
            log.extend(resumed.take_unsaved());
            if resumed.here != before && !log.is_empty() {
                resumed = open(game, seed + 1);
                assert!(resumed.read(&log) && resumed.resume(None));
                assert_eq!(settle(|| resumed.step(None)).wait, expected.wait);
                resumptions += 1;
            }
            let Some(input) = player.answer(&expected.wait) else { break };
            assert_eq!(resumed.input(input.clone()), straight.input(input));
        }
        assert!(resumptions > 0, "{}", game.path);
    }
}

/// Plays on, and notes what a blank screen must be shown at each moment.
fn play(playthrough: &mut Playthrough, player: &mut Player, seen: &mut Vec<(Id, Vec<Part>)>) {
    for _ in 0..MOVES {
        let before = playthrough.here;
        let Reply { wait, .. } = settle(|| playthrough.step(None));
        if playthrough.here != before {
            seen.push((here(playthrough), playthrough.machine.freeze()));
        }
        let Some(input) = player.answer(&wait) else { return };
        playthrough.input(input).ok();
    }
}

#[test]
fn every_moment_of_every_branch_can_be_gone_back_to_or_linked_to() {
    for (game, seed) in GAMES.iter().flat_map(|game| (0..3).map(move |seed| (game, seed))) {
        let (mut playthrough, mut player) = (open(game, seed), Player::new(game, seed));
        let (mut seen, mut random) = (Vec::new(), SplitMix(seed.into()));
        for round in 0..6 {
            play(&mut playthrough, &mut player, &mut seen);
            // The first line is longer than a chain of snapshots.
            if round > 1 {
                playthrough.go_to(seen[random.next() as usize % seen.len()].0).unwrap();
            }
        }
        for (index, (id, state)) in seen.iter().enumerate() {
            playthrough.go_to(*id).unwrap();
            assert!(playthrough.machine.freeze() == *state, "{}, seed {seed}", game.path);
            if index % 20 == 0 {
                let mut elsewhere = open(game, seed + 1);
                elsewhere.follow(&playthrough.link().unwrap()).unwrap();
                while !elsewhere.replay().unwrap() {}
                assert_eq!(here(&elsewhere), *id);
                assert!(elsewhere.machine.freeze() == *state, "{}, seed {seed}", game.path);
                assert_eq!(elsewhere.recap, playthrough.recap);
            }
        }
    }
}

fn mutate(part: &[u8], random: &mut SplitMix) -> Part {
    let mut bytes = part.to_vec();
    for _ in 0..=random.next() % 3 {
        let at = random.next() as usize % bytes.len().max(1);
        match (random.next() % 8, bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) | (_, None) => bytes.splice(at..at, [7; 300]).for_each(drop),
            (kind, Some(byte)) => {
                *byte = [0, 1, 2, 0x7f, 0xff, random.next() as u8][kind as usize - 2]
            }
        }
    }
    bytes.into()
}

#[test]
fn a_delta_gives_back_its_parts() {
    let mut random = SplitMix(1);
    let mut base: Vec<Part> = [0, 10, 1000, 200_000].map(|size| vec![1; size].into()).into();
    for _ in 0..300 {
        let large = mutate(&[1; 200_000], &mut random);
        let parts: Vec<Part> = (0..=random.next() % 6)
            .map(|_| match &base[random.next() as usize % base.len()] {
                part if random.next().is_multiple_of(2) => Rc::clone(part),
                part => mutate(part, &mut random),
            })
            .chain([large])
            .collect();
        assert!(delta::apply(&base, &delta::between(&base, &parts)).as_ref() == Some(&parts));
        base = parts;
    }
}

/// A checksum stops accidents, but an imported file may have been made by anyone.
#[test]
fn a_forged_snapshot_is_refused_or_played_without_a_panic() {
    let (mut refused, mut played) = (0, 0);
    for game in &GAMES {
        let (mut playthrough, mut player) = (open(game, 1), Player::new(game, 1));
        let (mut seen, mut random) = (Vec::new(), SplitMix(1));
        play(&mut playthrough, &mut player, &mut seen);
        let machine = &mut playthrough.machine;
        for _ in 0..3000 {
            let mut state = seen[random.next() as usize % seen.len()].1.clone();
            let index = random.next() as usize % state.len();
            state[index] = mutate(&state[index], &mut random);
            if machine.thaw(&state).is_none() {
                refused += 1;
                continue;
            }
            played += 1;
            for _ in 0..4 {
                let wait = machine.step(20_000).map_or(Wait::Ended, |step| step.wait);
                player.answer(&wait).map(|input| machine.input(input));
            }
        }
    }
    assert!(refused > 1000 && played > 1000, "{refused} refused, {played} played");
}
