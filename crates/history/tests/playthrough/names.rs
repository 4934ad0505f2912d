//! Names of branches, with exports, links and two players on one store.

use crate::games::{Game, SAVES};
use crate::host::Host;

fn named(moves: &str, name: &str) -> (Game, Host) {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    host.play(moves);
    host.name(name);
    (game, host)
}

/// In the player, and in the next visit.
#[track_caller]
fn assert_branches(game: &Game, host: &mut Host, expected: &[&str]) {
    assert_eq!(host.branches(), expected);
    assert_eq!(Host::open(game, &host.store).branches(), expected, "in the next visit");
}

#[test]
fn a_name_follows_its_branch_and_not_one_that_leaves_it() {
    let (game, mut host) = named("a, b", "Mine");
    host.play("c");
    host.undo(1);
    host.play("x");
    assert_branches(&game, &mut host, &["3 c Mine", "3 x"]);
}

#[test]
fn an_older_name_in_an_export_does_not_come_back() {
    for (newer, expected) in [("New", "3 c New"), ("", "3 c")] {
        let (game, mut host) = named("a, b", "Old");
        let (manifest, history) = host.export();
        host.play("c");
        host.name(newer);
        host.import(&manifest, &history).unwrap();
        assert_branches(&game, &mut host, &[expected]);
    }
}

#[test]
fn a_newer_name_in_an_export_wins() {
    let (game, mut home) = named("a, b", "Old");
    let mut away = Host::open(&game, &home.store.copy());
    away.name("New");
    home.play("c");
    let (manifest, history) = away.export();
    home.import(&manifest, &history).unwrap();
    assert_branches(&game, &mut home, &["3 c New"]);
}

#[test]
fn importing_twice_adds_no_moment_and_no_name() {
    let (game, mut host) = named("a, b", "Mine");
    let ((manifest, history), mut elsewhere) = (host.export(), Host::new(&game));
    for _ in 0..2 {
        elsewhere.import(&manifest, &history).unwrap();
        assert_branches(&game, &mut elsewhere, &["2 b Mine"]);
    }
    assert!(!elsewhere.is_changed_by(&manifest, &history));
}

#[test]
fn with_two_players_a_name_stays_with_its_moves() {
    let game = Game::at(SAVES);
    let mut one = Host::new(&game);
    one.play("a");
    let mut two = Host::open(&game, &one.store);
    one.play("b, c");
    two.play("x");
    two.name("Two");
    one.name("One");
    two.play("y, z");
    one.read_index();
    assert_branches(&game, &mut one, &["3 c One", "4 z Two"]);
}

#[test]
fn a_player_who_has_not_seen_a_name_does_not_take_it_along() {
    let game = Game::at(SAVES);
    let mut one = Host::new(&game);
    one.play("a");
    let mut two = Host::open(&game, &one.store);
    one.name("One");
    two.play("x");
    assert_eq!(Host::open(&game, &one.store).branches(), ["2 x", "1 a One"]);
    one.play("b");
    assert_eq!(Host::open(&game, &one.store).branches(), ["2 x", "2 b One"]);
}

#[test]
fn a_link_that_continues_a_named_branch_does_not_take_it_over() {
    let (game, mut host) = named("a, b", "Mine");
    let mut friend = Host::new(&game);
    friend.follow(&host.link());
    friend.play("x, y");
    host.follow(&friend.link());
    assert_eq!(host.labels(), "a, b, x, y");
    assert_branches(&game, &mut host, &["2 b Mine", "4 y"]);
    // The game still opens at the reader's own place, and the name goes on from there.
    let mut host = Host::open(&game, &host.store);
    assert_eq!(host.labels(), "a, b");
    host.play("c");
    assert_branches(&game, &mut host, &["3 c Mine", "4 y"]);
}

#[test]
fn an_export_holds_both_players_branches() {
    let game = Game::at(SAVES);
    let mut one = Host::new(&game);
    one.play("n");
    let mut two = Host::open(&game, &one.store);
    one.play("a");
    two.play("n, n");
    let ((manifest, history), mut elsewhere) = (one.export(), Host::new(&game));
    elsewhere.import(&manifest, &history).unwrap();
    assert_eq!(elsewhere.labels(), "n, a");
    assert_branches(&game, &mut elsewhere, &["2 a", "3 n"]);
    elsewhere.go_to(&two.here().id);
    assert!(elsewhere.play("n").contains("Count 4,"));
}

#[test]
fn a_player_can_go_to_what_another_has_added_to_a_block_since_it_was_read() {
    let game = Game::at(SAVES);
    let mut one = Host::new(&game);
    one.play("n");
    let mut two = Host::open(&game, &one.store);
    one.play("n, n");
    two.read_index();
    two.go_to(&one.here().id);
    assert_eq!(two.view(), one.view());
}
