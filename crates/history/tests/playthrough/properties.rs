//! Seeded properties of snapshots, logs and links, on every machine.

use history::replay::Purpose;
use protocol::{Part, State};

use crate::games::{self, Player};
use crate::host::{Host, Store, View, options, run};

/// The reference is a machine that has no history around it.
#[test]
fn resuming_at_every_move_equals_playing_straight_on() {
    for (name, game, commands) in games::all() {
        for (seed, turns) in [(0, 140), (1, 30), (2, 30)] {
            let (mut straight, _) = game.load(&options(seed));
            let mut host = Host::load(&game, &Store::default(), &options(seed));
            let (mut player, mut last, mut resumptions) = (Player::new(commands, seed), None, 0);
            for turn in 0..turns {
                let expected = run(|budget| straight.step(budget)).unwrap();
                assert_eq!(host.settle(), expected, "{name}, seed {seed}, turn {turn}");
                let here = Some(host.here());
                if std::mem::replace(&mut last, here.clone()) != here && host.game.is_played() {
                    host = Host::open(&game, &host.store);
                    assert_eq!((Some(host.here()), &host.state), (here, &expected.state));
                    assert_eq!(host.damaged, 0);
                    resumptions += 1;
                }
                let Some((window, input)) = player.answer(&expected.state) else { break };
                assert_eq!(host.game.input(window, input.clone()), straight.input(window, input));
            }
            assert!(resumptions > 1, "{name}, seed {seed}");
        }
    }
}

/// Plays on, and notes what was on the screen at each moment.
fn play(host: &mut Host, player: &mut Player, inputs: usize, seen: &mut Vec<(String, View)>) {
    for _ in 0..inputs {
        let before = host.here().id;
        let Some((window, input)) = player.answer(&host.state) else { return };
        host.game.input(window, input).ok();
        host.settle();
        if host.here().id != before {
            seen.push((host.here().id, host.view()));
        }
    }
}

#[test]
fn every_moment_of_every_branch_can_be_gone_to_and_linked_to() {
    for (name, game, commands) in games::all() {
        for seed in 0..2 {
            let mut host = Host::load(&game, &Store::default(), &options(seed));
            host.settle();
            let mut player = Player::new(commands, seed);
            let mut seen = vec![(host.here().id, host.view())];
            // The first line passes a checkpoint.
            for inputs in [170, 20, 20, 20] {
                play(&mut host, &mut player, inputs, &mut seen);
                host.go_to(&seen[player.below(seen.len())].0);
            }
            let mut host = Host::open(&game, &host.store);
            for index in 0..seen.len() {
                // In no order, so that a snapshot is seldom next to the last.
                let (id, view) = &seen[index * 7919 % seen.len()];
                host.go_to(id);
                assert_eq!(host.view(), *view, "{name}, seed {seed}");
                if index % 16 == 0 {
                    let mut elsewhere = Host::new(&game);
                    assert!(elsewhere.follow(&host.link()).is_complete);
                    assert_eq!(elsewhere.view(), *view, "{name}, seed {seed}");
                    assert_eq!(elsewhere.transcript(), host.transcript());
                    assert_eq!(elsewhere.here().id, *id, "{name}, seed {seed}");
                }
            }
        }
    }
}

#[test]
fn an_export_opens_elsewhere_with_every_moment() {
    for (name, game, commands) in games::all() {
        let (mut host, mut player) = (Host::new(&game), Player::new(commands, 5));
        let mut seen = vec![(host.here().id, host.view())];
        for _ in 0..3 {
            play(&mut host, &mut player, 20, &mut seen);
            host.go_to(&seen[player.below(seen.len())].0);
        }
        let ((manifest, history), mut elsewhere) = (host.export(), Host::new(&game));
        elsewhere.import(&manifest, &history).unwrap();
        let mut elsewhere = Host::open(&game, &elsewhere.store);
        assert_eq!((elsewhere.here().id, elsewhere.branches()), (host.here().id, host.branches()));
        // The opening was already there, and is later than these.
        let tips = |it: &mut Host| {
            it.with_blocks(|it| it.branches()).unwrap().into_iter().map(|it| it.tip)
        };
        assert!(tips(&mut elsewhere).eq(tips(&mut host)), "{name}");
        for (id, view) in &seen {
            elsewhere.go_to(id);
            assert_eq!(elsewhere.view(), *view, "{name}");
        }
    }
}

#[test]
fn the_same_build_replays_a_route_with_no_change() {
    for (name, game, commands) in games::all() {
        for seed in 0..3 {
            let (mut host, mut player) = (Host::new(&game), Player::new(commands, seed));
            play(&mut host, &mut player, 60, &mut Vec::new());
            host.go_to(&host.here().id);
            let mut next = Host::new(&game);
            let report = next.replay(host.route(), Purpose::NewBuild);
            let changed = next.changes_from(&host.route());
            let outcome = (report.played, report.left, changed, report.is_complete);
            assert_eq!(outcome, (host.here().moves as usize, 0, 0, true), "{name}: {report:?}");
            assert_eq!(next.view(), host.view(), "{name}, seed {seed}");
        }
    }
}

fn spoil(part: &[u8], player: &mut Player) -> Part {
    let mut bytes = part.to_vec();
    for _ in 0..=player.below(3) {
        let at = player.below(bytes.len());
        match (player.below(8), bytes.get_mut(at)) {
            (0, _) => bytes.truncate(at),
            (1, _) | (_, None) => bytes.splice(at..at, [7; 300]).for_each(drop),
            (kind, Some(byte)) => *byte = [0, 1, 2, 0x7f, 0xff, player.below(256) as u8][kind - 2],
        }
    }
    bytes.into()
}

/// A checksum stops accidents, but an imported file may have been made by anyone.
#[test]
fn a_forged_snapshot_is_refused_or_played_without_a_panic() {
    for (name, game, commands) in games::all() {
        let ((mut machine, _), mut player) = (game.load(&options(1)), Player::new(commands, 1));
        let mut seen = Vec::new();
        for _ in 0..60 {
            let state = run(|budget| machine.step(budget)).unwrap().state;
            seen.extend(state.is_between_turns().then(|| machine.snapshot()));
            player.answer(&state).map(|(window, input)| machine.input(window, input));
        }
        let (mut refused, mut played) = (0, 0);
        for _ in 0..1000 {
            let mut parts = seen[player.below(seen.len())].clone();
            let index = player.below(parts.len());
            parts[index] = spoil(&parts[index], &mut player);
            if machine.restore(&parts).is_none() {
                refused += 1;
                continue;
            }
            played += 1;
            for _ in 0..4 {
                let state = machine.step(20_000).map_or(State::Ended, |output| output.state);
                player.answer(&state).map(|(window, input)| machine.input(window, input));
            }
        }
        assert!(refused > 50 && played > 50, "{name}: {refused} refused, {played} played");
    }
}
