//! What a large machine and a long game cost, in bytes.

use history::replay::Route;
use protocol::{ErrorCode, Update};

use crate::games::{Game, SAVES, line};
use crate::host::{Host, INDEX};

const PAGE: usize = 4 << 10;
const MIB: usize = 1 << 20;

#[test]
fn a_move_costs_what_it_changed_of_sixteen_mebibytes() {
    let mut host = Host::new(&Game::workshop());
    host.play("fill 4096");
    // The bound must also hold just after a reload, and at a checkpoint.
    let mut host = Host::open(&Game::workshop(), &host.store);
    for turn in 0..140 {
        let (command, changed) = if turn % 2 == 0 { ("fill 1", PAGE) } else { ("look", 0) };
        let before = host.store.size();
        host.play(command);
        let cost = host.store.size() - before;
        let most = if host.here().moves == 129 { PAGE } else { changed } + 1000;
        assert!((changed..most).contains(&cost), "move {}: {cost} bytes", host.here().moves);
    }
    let mut resumed = Host::open(&Game::workshop(), &host.store.copy());
    assert_eq!(resumed.play("sum"), host.play("sum"));
}

#[test]
fn a_machine_whose_whole_memory_is_written_resumes_and_rewinds() {
    let game = Game::workshop();
    let mut host = Host::new(&game);
    // Enough for the chain to be started afresh.
    let sums = [(); 5].map(|()| host.play("fill 4096, poke 100, sum"));
    assert!(host.store.size() < 5 * 17 * MIB);
    let mut host = Host::open(&game, &host.store);
    for sum in sums.iter().rev() {
        host.undo(1);
        assert_eq!(host.play("sum"), *sum);
        host.undo(3);
        assert!(host.game.log().size_in_memory() < 3 * MIB);
    }
}

#[test]
fn memory_stays_bounded_while_the_host_keeps_the_blocks() {
    let mut host = Host::new(&Game::workshop());
    let sum = host.play("fill 16, sum");
    let early = host.here().id;
    for _ in 0..300 {
        host.play("fill 16");
        assert!(host.game.log().size_in_memory() < 2 * MIB + MIB / 4);
    }
    assert!(host.store.size() > 18 * MIB);
    host.go_to(&early);
    assert_eq!(host.play("sum"), sum);
}

#[test]
fn a_long_game_is_resumed_from_a_small_part_of_its_log() {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    (0..6000).for_each(|_| _ = host.play("n"));
    let mut host = Host::open(&game, &host.store);
    let index: usize = host.store.ids(INDEX).iter().map(|id| host.store.0.borrow()[id].len()).sum();
    let (read, stored) = (host.game.log().size_in_memory() - index, host.store.size() - index);
    assert!(read < stored / 4, "{read} of {stored} bytes");
    assert!(host.play("n").contains("Count 6001,"));
}

#[test]
fn with_storage_full_memory_grows_no_faster_than_the_log() {
    let game = Game::at("samples/third-panel.z5");
    let (mut host, mut sizes) = (Host::new(&game), Vec::new());
    host.is_full = true;
    for _ in 0..3 {
        (0..750).for_each(|_| _ = host.play("w, e"));
        sizes.push(host.game.log().size_in_memory());
    }
    assert!(sizes[2] - sizes[1] < sizes[0] * 11 / 10, "{sizes:?}");
    host.is_full = false;
    host.save();
    assert!(sizes[2] < host.store.size() * 101 / 100);
    assert_eq!(Host::open(&game, &host.store).here().moves, 4500);
}

#[test]
fn a_state_that_is_past_the_limits_is_not_written() {
    let game = Game::workshop();
    let mut host = Host::new(&game);
    host.play("fill 1");
    let size = host.store.size();
    host.play("hoard");
    assert!(host.shown.iter().any(|it| matches!(it.update, Update::Warning { .. })));
    let sum = host.play("fill 2, sum");
    assert_eq!(host.store.size(), size);
    assert_eq!(Host::open(&game, &host.store).labels(), "fill 1");
    // Once it fits again, nothing has been lost.
    host.play("hoard");
    let mut host = Host::open(&game, &host.store);
    let mut elsewhere = Host::new(&game);
    elsewhere.follow(&host.link());
    assert_eq!([host.play("sum"), elsewhere.play("sum")], [sum.clone(), sum]);
}

#[test]
fn a_link_that_could_not_be_read_is_not_made() {
    let mut host = Host::new(&Game::workshop());
    host.send(None, line(&"a".repeat(3 * MIB)));
    assert!(Route::from_link(&host.link()).is_ok());
    host.send(None, line(&"b".repeat(MIB)));
    assert_eq!(host.with_blocks(|it| it.link(None)).unwrap_err().code, ErrorCode::TooLarge);
}
