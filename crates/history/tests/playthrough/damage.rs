//! Storage that is cut off, spoilt, full or gone, and imports that are refused.

use history::export::Manifest;
use history::parse_id;
use history::replay::Route;
use protocol::{ErrorCode, Input};

use crate::games::{Game, LIGHTHOUSE, SAVES, SCREEN};
use crate::host::{Host, INDEX, SNAPSHOTS, Store, TURNS};

const MOVES: usize = 5;

/// With the size of a block of `kind` after each move. There is one block of each kind.
fn counted_to_five(kind: u64) -> (Game, Store, u64, Vec<usize>) {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    let mut sizes = Vec::new();
    for _ in 0..MOVES {
        host.play("n");
        sizes.push(host.store.0.borrow()[&host.store.ids(kind)[0]].len());
    }
    let [id] = host.store.ids(kind)[..] else { panic!("there are several blocks") };
    (game, host.store, id, sizes)
}

/// Opens the game, plays on and opens it again. Gives the move that it first opened at.
fn opens_at(game: &Game, store: &Store) -> usize {
    let mut host = Host::open(game, store);
    let moves = host.here().moves as usize;
    host.transcript();
    host.branches();
    host.with_blocks(|it| it.link(None)).ok();
    Route::in_log(&store.log());
    assert!(host.play("n").contains(&format!("Count {},", moves + 1)));
    let mut host = Host::open(game, store);
    assert!(host.play("n").contains(&format!("Count {},", moves + 2)), "after move {moves}");
    moves
}

#[test]
fn a_log_that_is_cut_anywhere_opens_at_the_last_whole_moment() {
    for kind in [SNAPSHOTS, TURNS, INDEX] {
        let (game, whole, id, sizes) = counted_to_five(kind);
        for length in 0..=sizes[MOVES - 1] {
            let store = whole.copy();
            store.0.borrow_mut().get_mut(&id).unwrap().truncate(length);
            let whole_moves = sizes.iter().filter(|&&size| size <= length).count();
            // A moment needs no turn to be gone to.
            let expected = if kind == TURNS { MOVES } else { whole_moves };
            assert_eq!(opens_at(&game, &store), expected, "kind {kind}, cut at {length}");
        }
    }
}

#[test]
fn a_log_that_is_spoilt_anywhere_keeps_what_came_before() {
    for kind in [SNAPSHOTS, TURNS, INDEX] {
        let (game, whole, id, sizes) = counted_to_five(kind);
        // The header, before this, says which block it is.
        for at in 9..sizes[MOVES - 1] {
            let store = whole.copy();
            store.0.borrow_mut().get_mut(&id).unwrap()[at] ^= 1 << (at % 8);
            assert_eq!(Host::open(&game, &store.copy()).damaged, 1, "kind {kind}, byte {at}");
            let whole_moves = sizes.iter().filter(|&&size| size <= at).count();
            assert!(opens_at(&game, &store) >= whole_moves, "kind {kind}, byte {at}");
        }
    }
}

#[test]
fn a_moment_whose_snapshot_is_lost_is_refused_and_nothing_changes() {
    let (game, store, id, sizes) = counted_to_five(SNAPSHOTS);
    let last = Host::open(&game, &store).here().id;
    store.0.borrow_mut().get_mut(&id).unwrap().truncate(sizes[1]);
    let mut host = Host::open(&game, &store);
    let refusal = host.with_blocks(|it| it.go_to(parse_id(&last))).unwrap_err();
    assert_eq!(refusal.code, ErrorCode::Damaged);
    assert!(host.play("n").contains("Count 3,"));
}

#[test]
fn an_export_or_a_link_mends_moments_whose_snapshots_are_lost() {
    for is_by_link in [false, true] {
        let (game, store, id, _) = counted_to_five(SNAPSHOTS);
        let mut host = Host::open(&game, &store);
        let ((manifest, history), link) = (host.export(), host.link());
        store.0.borrow_mut().remove(&id);
        let mut host = Host::open(&game, &store);
        if is_by_link {
            host.follow(&link);
        } else {
            host.import(&manifest, &history).unwrap();
        }
        host.undo(1);
        assert!(Host::open(&game, &store).play("n").contains("Count 5,"));
    }
}

#[test]
fn what_could_not_be_kept_is_kept_once_there_is_room() {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    host.play("n");
    host.is_full = true;
    host.play("n, a, b");
    host.undo(1);
    assert_eq!(Host::open(&game, &host.store).labels(), "n");
    host.is_full = false;
    host.save();
    let mut host = Host::open(&game, &host.store);
    assert_eq!((host.here().moves, host.labels()), (3, "n, n, a, b".into()));
}

#[test]
fn the_next_playthrough_adopts_what_could_not_be_kept() {
    let game = Game::at(SAVES);
    let mut first = Host::new(&game);
    first.play("n");
    first.is_full = true;
    first.play("n, n");
    let mut second = Host::open(&game, &first.store);
    second.game.adopt_blocks(&first.game.log().unsaved().map(|it| it.1).collect::<Vec<_>>());
    second.jump(|it| it.resume(None));
    assert!(Host::open(&game, &second.store).play("n").contains("Count 4,"));
}

#[test]
fn the_present_moment_outlives_the_loss_of_the_store() {
    let game = Game::workshop();
    let mut host = Host::new(&game);
    // Too much to stay in memory.
    let sum = host.play("fill 1000, poke 5, sum");
    host.store.0.borrow_mut().clear();
    host.game.rewrite();
    host.save();
    assert_eq!(Host::open(&game, &host.store).play("sum"), sum);
}

#[test]
fn rewriting_does_not_put_later_ticks_into_a_moment() {
    let game = Game::at(SCREEN);
    let mut host = Host::new(&game);
    host.play("timer");
    host.send(None, Input::Tick);
    host.store.0.borrow_mut().clear();
    host.game.rewrite();
    host.save();
    let mut host = Host::open(&game, &host.store);
    let ticks = host.text().matches("tick ").count();
    assert!(host.play("a").contains(&format!("after {ticks} ticks")));
}

#[test]
fn a_refused_import_changes_nothing() {
    let mut other = Host::new(&Game::at(LIGHTHOUSE));
    other.play("Ada");
    let (foreign, foreign_history) = other.export();
    let (unnamed, _) = other.export();
    let unnamed = Manifest { key: None, ..unnamed };
    let mut host = Host::new(&Game::at(SAVES));
    host.play("n, n");
    let (own, history) = host.export();
    let before = (host.here(), host.branches(), host.store.size());
    for (manifest, history) in [
        (&foreign, &foreign_history[..]),
        (&unnamed, &foreign_history),
        (&own, &history[..history.len() - 1]),
        (&own, &vec![0; history.len()]),
    ] {
        assert_eq!(host.import(manifest, history).unwrap_err().code, ErrorCode::Damaged);
        host.save();
        assert_eq!((host.here(), host.branches(), host.store.size()), before);
    }
    assert!(host.play("n").contains("Count 3,"));
}

#[test]
fn a_link_that_is_cut_or_spoilt_is_refused() {
    let mut host = Host::new(&Game::at(SAVES));
    host.play("n, n");
    let link = host.with_blocks(|it| it.link(None)).unwrap();
    let read = |bytes: &[u8]| Route::from_link(&crate::host::packed(bytes));
    assert_eq!(read(&link).unwrap().move_count(), 2);
    for at in 0..link.len() {
        let mut spoilt = link.clone();
        spoilt[at] ^= 1;
        assert!(read(&link[..at]).is_err() && read(&spoilt).is_err(), "byte {at}");
    }
}
