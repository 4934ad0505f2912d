//! Undo, redo, branches, and what makes a moment.

use history::Playthrough;
use protocol::{ErrorCode, Input, Options, Seed};

use crate::games::{Game, SAVES, SCREEN, line};
use crate::host::{Host, run};

fn can_undo_and_redo(host: &Host) -> (bool, bool) {
    host.game.current().map(|it| (it.can_undo, it.can_redo)).unwrap()
}

#[test]
fn undo_and_redo_stop_at_the_ends_of_the_line() {
    let mut host = Host::new(&Game::at(SAVES));
    let last = host.play("n, s, n");
    assert_eq!(can_undo_and_redo(&host), (true, false));
    assert_eq!(host.with_blocks(Playthrough::redo).unwrap_err().code, ErrorCode::BadArgument);
    host.undo(3);
    assert_eq!((host.text(), can_undo_and_redo(&host)), (">".into(), (false, true)));
    assert_eq!(host.with_blocks(Playthrough::undo).unwrap_err().code, ErrorCode::BadArgument);
    host.jump(Playthrough::redo);
    host.jump(Playthrough::redo);
    assert_eq!((host.here().label, can_undo_and_redo(&host)), ("s".into(), (true, true)));
    assert_eq!(host.play("n"), last);
}

#[test]
fn another_move_starts_a_branch_and_the_same_move_does_not() {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    host.play("n, a, b, c");
    host.undo(3);
    host.play("a");
    assert_eq!(host.branches(), ["4 c"]);
    host.play("x");
    assert_eq!(host.branches(), ["4 c", "3 x"]);
    // Redo keeps to the line that was left, even in the next visit.
    host.undo(3);
    let mut host = Host::open(&game, &host.store);
    assert_eq!((host.here().moves, host.labels()), (0, "n, a, x".into()));
    let branches = host.with_blocks(|it| it.branches()).unwrap();
    let found: Vec<_> = branches.iter().map(|it| (it.shared_moves, it.is_current)).collect();
    assert_eq!(found, [(0, false), (2, true)]);
}

#[test]
fn starting_over_keeps_the_old_line() {
    let mut host = Host::new(&Game::at(SAVES));
    host.play("n, n");
    host.game.start_over(Seed::Own(8));
    host.settle();
    assert!(host.play("n").contains("Count 1,"));
    assert_eq!(host.branches(), ["2 n", "1 n"]);
}

#[test]
fn a_game_that_was_only_looked_at_stores_nothing() {
    let mut host = Host::new(&Game::at(SAVES));
    assert_eq!(host.store.size(), 0);
    host.play("n");
    assert!(host.store.size() > 0);
}

#[test]
fn undo_takes_back_a_move_that_loops_or_faults() {
    let mut host = Host::new(&Game::at(SCREEN));
    host.play("size");
    let before = host.view();
    for command in ["loop", "crash"] {
        host.game.input(None, line(command)).unwrap();
        let faults = (0..3).filter(|_| host.game.step(1000).is_err()).count();
        assert_eq!(faults > 0, command == "crash");
        host.undo(1);
        assert_eq!(host.view(), before);
    }
}

#[test]
fn a_game_that_has_ended_resumes_ended_and_can_be_undone() {
    let game = Game::at(SAVES);
    let mut host = Host::new(&game);
    host.play("n, q");
    let mut host = Host::open(&game, &host.store);
    assert_eq!(host.state, protocol::State::Ended);
    host.undo(1);
    assert!(host.play("n").contains("Count 2,"));
}

#[test]
fn ticks_make_a_moment_every_thirty_seconds_and_no_move() {
    let game = Game::at(SCREEN);
    let mut host = Host::new(&game);
    host.play("clock");
    let (start, size) = (host.here(), host.store.size());
    // Each is a tenth of a second.
    (0..299).for_each(|_| _ = host.send(None, Input::Tick));
    assert_eq!((host.here(), host.store.size()), (start.clone(), size));
    host.send(None, Input::Tick);
    assert_ne!(host.here().id, start.id);
    let mut host = Host::open(&game, &host.store);
    assert_eq!((host.here().moves, host.labels()), (1, "clock".into()));
    host.undo(1);
    assert_eq!(host.here().moves, 0);
}

#[test]
fn a_tick_that_stops_the_clock_makes_a_moment() {
    let game = Game::at(SCREEN);
    let mut host = Host::new(&game);
    host.play("timer");
    (0..3).for_each(|_| _ = host.send(None, Input::Tick));
    assert!(Host::open(&game, &host.store).text().ends_with("Key 0 after 3 ticks.\n>"));
}

#[test]
fn a_link_has_the_ticks_since_the_last_move() {
    let mut host = Host::new(&Game::workshop());
    host.play("clock");
    // The ticks are enough for some of them to make a moment.
    (0..153).for_each(|_| _ = host.send(None, Input::Tick));
    let mut elsewhere = Host::new(&Game::workshop());
    elsewhere.follow(&host.link());
    assert_eq!(elsewhere.text().matches("Tick.").count(), 153);
    assert_eq!(elsewhere.view(), host.view());
}

#[test]
fn a_resumed_game_is_told_the_new_size_and_its_link_keeps_both() {
    let game = Game::at(SCREEN);
    let mut host = Host::new(&game);
    host.play("size");
    let narrow = Options { columns: 40, rows: 12, ..Options::default() };
    let mut host = Host::load(&game, &host.store, &narrow);
    host.jump(|it| it.resume(None));
    host.play("size");
    let mut elsewhere = Host::new(&game);
    elsewhere.follow(&host.link());
    assert_eq!(elsewhere.text(), ">size\nScreen 80 by 25.\n>size\nScreen 40 by 12.\n>");
    assert!(elsewhere.play("size").contains("Screen 80 by 25."));
}

#[test]
fn a_resize_in_the_middle_of_a_turn_waits_for_its_end() {
    let mut host = Host::new(&Game::at(SCREEN));
    host.game.input(None, line("size")).unwrap();
    host.game.input(None, Input::Resize { columns: 40, rows: 12 }).unwrap();
    host.settle();
    host.play("size");
    assert_eq!(host.text(), ">size\nScreen 80 by 25.\n>size\nScreen 40 by 12.\n>");
}

/// A sound may end after the page has gone on to something that has no use for the news.
#[test]
fn a_postponed_input_that_is_refused_does_not_cost_the_reply() {
    let mut host = Host::new(&Game::workshop());
    host.game.input(None, line("look")).unwrap();
    host.game.input(None, Input::SoundEnded { id: 3 }).unwrap();
    host.settle();
    assert!(host.text().ends_with("look\nEh?\n\n>"));
}

#[test]
fn a_loaded_position_is_a_move_that_can_be_undone() {
    let mut host = Host::new(&Game::at(SAVES));
    host.play("n, s, n, n");
    assert_eq!(host.game.load_save(b"FORM".into()).unwrap_err().code, ErrorCode::BadSave);
    host.game.load_save(host.saved.clone().unwrap()).unwrap();
    host.settle();
    assert!(host.play("n").contains("Count 2,"));
    assert_eq!(host.labels(), "n, s, n, n, [Saved position], n");
    host.undo(2);
    assert!(host.play("n").contains("Count 4,"));
}

#[test]
fn inspection_is_the_same_after_a_reload_and_after_undo_at_a_breakpoint() {
    let game = Game::at(SCREEN);
    let mut host = Host::new(&game);
    host.play("key");
    let inspect = |host: &Host| format!("{:?}", host.game.machine().inspect(None));
    let expected = inspect(&host);
    assert_eq!(inspect(&Host::open(&game, &host.store)), expected);
    host.game.input(None, Input::Key { key: "a".into() }).unwrap();
    host.game.debugger.resume(true);
    host.game.step(1000).unwrap();
    assert!(host.game.debugger.is_paused());
    assert_ne!(inspect(&host), expected);
    host.with_blocks(Playthrough::undo).unwrap();
    run(|budget| host.game.step(budget)).unwrap();
    assert_eq!(inspect(&host), expected);
}

#[test]
fn a_visit_to_a_menu_is_one_step_once_it_is_over() {
    let mut host = Host::new(&Game::at("tests/stories/hints/story.z5"));
    host.play("h, n, n");
    assert_eq!(host.labels(), "h, [n], [n]");
    host.play("q, h, q");
    assert_eq!(host.labels(), "h, h");
    host.undo(1);
    assert_eq!(host.here().moves, 4);
    host.undo(1);
    assert_eq!((host.here().moves, host.labels()), (0, "h, h".into()));
    host.jump(Playthrough::redo);
    assert_eq!(host.here().moves, 4);
}

#[test]
fn the_count_of_moves_is_the_story_s_own() {
    let game = Game::at("tests/stories/manor/story.z5");
    let mut host = Host::new(&game);
    host.play("look, menu, n");
    assert_eq!((host.here().moves, host.here().count), (3, 1));
    assert_eq!(Host::open(&game, &host.store).here().count, 1);
}
