//! Links, walkthroughs and new builds.

use history::replay::{Purpose, Report, Route};
use protocol::{ErrorCode, Input, Seed, State};

use crate::games::{CANVAS, Game, LIGHTHOUSE, SAVES, SCREEN, click, line, read};
use crate::host::{Host, options, run};

const CELLAR: &str = "tests/stories/cellar/story.z5";
const CORRECTED: &str = "tests/stories/cellar-v2/story.z5";

fn carry_over(old: &mut Host, game: &Game) -> (Host, Report) {
    let mut new = Host::new(game);
    let report = new.replay(old.route(), Purpose::NewBuild);
    (new, report)
}

fn walk_through(path: &str, text: &str) -> (Host, Report) {
    let mut host = Host::new(&Game::at(path));
    let route = Route::from_walkthrough(text.as_bytes()).unwrap();
    let report = host.replay(route, Purpose::Walkthrough);
    (host, report)
}

/// A build of [`SAVES`] in which `n` faults, and the address at which it does.
fn broken_build() -> (Game, u32) {
    let mut game = Game::at(SAVES).release(2);
    let code = &mut game.files[0].bytes;
    // `@random 30000` becomes 2OP:0, which is no instruction.
    let at = code.windows(4).position(|it| it == [0xe7, 0x3f, 0x75, 0x30]).unwrap();
    code[at] = 0;
    (game, at as u32)
}

#[test]
fn a_click_at_a_key_wait_is_replayed_as_the_click() {
    let mut old = Host::new(&Game::at(SCREEN));
    old.play("mouse");
    old.send(None, click(6, 1));
    old.play("size");
    let (mut new, report) = carry_over(&mut old, &Game::at(SCREEN).release(2));
    assert_eq!((report.played, new.changes_from(&old.route())), (3, 0));
    assert_eq!(new.labels(), "mouse, [Click], size");
    assert!(new.text().contains("Key 254 at 7,2."));
}

#[test]
fn a_menu_choice_is_replayed() {
    let mut old = Host::new(&Game::at(CANVAS));
    old.play("menu");
    old.send(None, Input::Menu { id: 3, item: 1, text: None });
    let (mut new, _) = carry_over(&mut old, &Game::at(CANVAS).release(2));
    assert_eq!((new.labels(), new.changes_from(&old.route())), ("menu, South".into(), 0));
    assert!(new.transcript().contains("Key 252 "));
    assert_eq!(new.view(), old.view());
}

#[test]
fn a_terminator_is_replayed() {
    let mut old = Host::new(&Game::at(SCREEN));
    old.send(None, Input::Line { text: "half".into(), terminator: Some("F1".into()) });
    let (new, _) = carry_over(&mut old, &Game::at(SCREEN).release(2));
    assert!(new.text().contains("[ended by 133]"));
}

#[test]
fn a_line_goes_to_the_window_that_it_was_typed_in() {
    let mut old = Host::new(&Game::workshop());
    old.play("ask");
    old.send(Some(protocol::WindowId(3)), line("sum"));
    let (new, _) = carry_over(&mut old, &Game::workshop());
    assert!(new.text().contains("You note “sum”."));
}

#[test]
fn a_choice_is_found_by_its_label_when_its_number_has_changed() {
    let game = Game::at("tests/formats/adventure-1/source.adv");
    let mut edited = game.clone();
    let source = String::from_utf8(game.files[0].bytes.clone()).unwrap();
    let more = "button [Chanter]\n  on [Chanter]: set sonné\n  button [Sonner]";
    edited.files[0].bytes = source.replace("button [Sonner]", more).into();
    let [mut old, mut straight] = [&game, &edited].map(Host::new);
    for host in [&mut old, &mut straight] {
        host.play("Ada");
        while host.game.interpret("Sonner").is_none() {
            host.play("ok");
        }
    }
    assert_ne!(old.game.interpret("Sonner"), straight.game.interpret("Sonner"));
    old.play("Sonner");
    straight.play("Sonner");
    assert_eq!(carry_over(&mut old, &edited).0.view(), straight.view());
}

#[test]
fn a_save_and_its_restore_are_followed_on_a_corrected_build() {
    let mut old = Host::new(&Game::at(CELLAR));
    assert!(old.play("take die, save, eat die").contains("You choke."));
    old.play("restore, n");
    let old_save = old.saved.clone().unwrap();
    let (mut new, report) = carry_over(&mut old, &Game::at(CORRECTED));
    assert_eq!((report.played, report.left, report.earlier_place), (5, 0, None));
    assert_eq!(new.here().place, "Kitchen");
    assert!(new.play("i").contains("bone die"));
    assert!(new.game.machine().check_save(&old_save).is_err());
    assert_eq!(new.game.remade_save(b"another file"), None);
    new.saved = new.game.remade_save(&old_save).map(Into::into);
    new.play("restore");
    assert_eq!(new.here().place, "Hall");
    // The moves carry over again, from that build to the next.
    let (third, report) = carry_over(&mut new, &Game::at(CORRECTED).release(3));
    assert_eq!((report.played, third.here().place), (7, "Hall".into()));
}

#[test]
fn each_restore_gets_the_save_that_it_had() {
    let mut old = Host::new(&Game::at(SAVES));
    old.play("n, s");
    let first = old.saved.clone();
    old.play("n, s, n");
    let second = std::mem::replace(&mut old.saved, first).unwrap();
    old.play("r");
    old.game.load_save(second).unwrap();
    old.settle();
    let (mut new, report) = carry_over(&mut old, &Game::at(SAVES).release(2));
    assert_eq!((report.played, new.changes_from(&old.route())), (7, 0));
    assert!(new.play("n").contains("Count 3,"));
}

#[test]
fn a_replay_stops_before_a_restore_whose_save_was_made_elsewhere() {
    let mut old = Host::new(&Game::at(SAVES));
    old.play("n, s");
    old.undo(1);
    old.play("n, r, n");
    let (new, report) = carry_over(&mut old, &Game::at(SAVES).release(2));
    assert_eq!((report.played, report.left, report.is_complete), (2, 2, false));
    assert_eq!((report.stopped_before.as_deref(), new.here().moves), (Some("r"), 2));
}

#[test]
fn a_route_taken_at_move_one_of_eight_carries_all_eight() {
    const MOVES: &str = "take lamp, n, open box, take key, s, d, x lamp, open door";
    let mut old = Host::new(&Game::at(CELLAR));
    old.play(MOVES);
    old.undo(7);
    for route in [old.route(), Route::in_log(&old.store.log())] {
        let mut new = Host::new(&Game::at(CORRECTED));
        let report = new.replay(route, Purpose::NewBuild);
        assert_eq!((report.played, new.changes_from(&old.route())), (8, 1));
        assert_eq!((new.here().moves, new.labels()), (1, MOVES.into()));
        assert_eq!(Route::in_log(&new.store.log()).move_count(), 8);
    }
}

#[test]
fn moves_left_unplayed_are_tried_on_the_next_build() {
    let mut first = Host::new(&Game::at(SAVES));
    first.play("a, n, n, b");
    first.undo(1);
    let (mut second, report) = carry_over(&mut first, &broken_build().0);
    assert_eq!((report.played, report.left, second.here().moves), (1, 3, 1));
    assert!(report.fault.is_some());
    let (manifest, history) = second.export();
    let mut elsewhere = Host::new(&broken_build().0);
    elsewhere.import(&manifest, &history).unwrap();
    for route in [second.route(), Route::in_log(&second.store.log()), elsewhere.route()] {
        let mut third = Host::new(&Game::at(SAVES).release(3));
        third.replay(route, Purpose::NewBuild);
        assert_eq!(third.changes_from(&first.route()), 0);
        assert_eq!((third.here().moves, third.labels()), (3, "a, n, n, b".into()));
    }
    // Unless the reader has gone on from there.
    second.play("x");
    assert_eq!(carry_over(&mut second, &Game::at(SAVES).release(3)).0.labels(), "a, x");
}

#[test]
fn unplayed_moves_are_imported_once() {
    let mut first = Host::new(&Game::at(SAVES));
    first.play("a, n, b");
    let game = broken_build().0;
    let (manifest, history) = carry_over(&mut first, &game).0.export();
    let mut elsewhere = Host::new(&game);
    elsewhere.import(&manifest, &history).unwrap();
    // In the next visit, the block with the unplayed moves has not been read.
    let mut next_visit = Host::load(&game, &elsewhere.store, &options(0));
    assert!(!elsewhere.is_changed_by(&manifest, &history));
    assert!(!next_visit.is_changed_by(&manifest, &history));
}

#[test]
fn an_unplayed_restore_still_finds_its_save_on_the_next_build() {
    let mut first = Host::new(&Game::at(SAVES));
    first.play("s, n, r, n");
    let (mut second, _) = carry_over(&mut first, &broken_build().0);
    let (mut third, report) = carry_over(&mut second, &Game::at(SAVES).release(3));
    assert_eq!((report.played, report.left), (4, 0));
    assert!(third.play("n").contains("Count 2,"));
}

#[test]
fn the_move_that_a_build_faulted_on_is_carried_over() {
    let mut old = Host::new(&broken_build().0);
    old.play("a");
    old.game.input(None, line("n")).unwrap();
    run(|budget| old.game.step(budget)).unwrap_err();
    assert!(carry_over(&mut old, &Game::at(SAVES)).0.text().contains("Count 1,"));
}

fn named(game: &Game, moves: &str) -> Host {
    let mut host = Host::new(game);
    host.play(moves);
    host.name("Mine");
    host
}

#[test]
fn a_branch_keeps_its_name_on_a_new_build() {
    let (mut old, game) = (named(&Game::at(SAVES), "a, b, c"), Game::at(SAVES).release(2));
    old.undo(2);
    let stored = Route::from_bytes(&Route::in_log(&old.store.log()).to_bytes()).unwrap();
    for route in [old.route(), stored] {
        let mut new = Host::new(&game);
        new.replay(route, Purpose::NewBuild);
        assert_eq!(new.here().moves, 1);
        assert_eq!(Host::open(&game, &new.store).branches(), ["3 c Mine"]);
        new.play("b, c, d");
        assert_eq!(new.branches(), ["4 d Mine"]);
    }
    old.play("x");
    assert_eq!(carry_over(&mut old, &game).0.branches(), ["2 x"]);
}

#[test]
fn a_name_outlasts_a_replay_that_stops_early() {
    for (moves, stopped, whole) in
        [("a, n, b", "1 a Mine", "3 b Mine"), ("n", "0  Mine", "1 n Mine")]
    {
        let (mut second, _) = carry_over(&mut named(&Game::at(SAVES), moves), &broken_build().0);
        assert_eq!(second.branches(), [stopped]);
        for route in [second.route(), Route::in_log(&second.store.log())] {
            let mut third = Host::new(&Game::at(SAVES).release(3));
            third.replay(route, Purpose::NewBuild);
            assert_eq!(third.branches(), [whole]);
        }
    }
}

#[test]
fn a_move_that_faulted_takes_the_name_only_from_the_end_of_the_branch() {
    for (undone, expected) in [(0, "3 n Mine"), (1, "2 n")] {
        let mut old = named(&broken_build().0, "a, b");
        old.undo(undone);
        old.game.input(None, line("n")).unwrap();
        run(|budget| old.game.step(budget)).unwrap_err();
        assert_eq!(carry_over(&mut old, &Game::at(SAVES)).0.branches(), [expected]);
    }
}

#[test]
fn a_name_given_on_the_new_build_is_not_replaced() {
    let mut old = named(&Game::at(SAVES), "a, b");
    let (mut new, _) = carry_over(&mut old, &Game::at(SAVES).release(2));
    new.play("c");
    new.name("Renamed");
    new.replay(old.route(), Purpose::NewBuild);
    assert_eq!(new.branches(), ["3 c Renamed"]);
}

#[test]
fn a_link_has_no_name() {
    let game = Game::at(SAVES);
    let mut unnamed = Host::new(&game);
    unnamed.play("a, b");
    assert_eq!(named(&game, "a, b").link(), unnamed.link());
}

#[test]
fn a_fault_in_a_replay_can_be_inspected() {
    let mut old = Host::new(&Game::at(SAVES));
    old.play("a, n, b");
    let (game, address) = broken_build();
    let mut new = Host::new(&game);
    new.game.start_replay(old.route(), Purpose::NewBuild, Seed::Own(0));
    while !new.game.replay_some() {}
    let report = new.with_blocks(|it| it.finish_replay(true)).unwrap();
    assert_eq!(report.stopped_before.as_deref(), Some("n"));
    new.shown = new.game.step(1000).unwrap().updates;
    assert_eq!(new.text(), ">a\n>n\nCount 1, roll ");
    assert_eq!(new.game.step(1000).unwrap_err().code, ErrorCode::Fault);
    assert_eq!(new.game.machine().inspect(None).at, Some(address));
    assert_eq!(new.route().move_count(), 3);
    new.undo(1);
    assert_eq!(new.text(), ">a\n>");
}

#[test]
fn a_replay_that_is_stopped_stays_at_its_last_whole_move() {
    let mut host = Host::new(&Game::at(SCREEN));
    let route = Route::from_walkthrough(b"size\nloop\nsize").unwrap();
    host.game.start_replay(route, Purpose::Walkthrough, Seed::Own(0));
    assert!((0..6).all(|_| !host.game.replay_some()));
    let report = host.jump(|it| it.finish_replay(false));
    assert_eq!((report.played, report.stopped_before.as_deref()), (1, Some("loop")));
    assert_eq!(host.text(), ">size\nScreen 80 by 25.\n>");
}

#[test]
fn a_walkthrough_wins_the_sample() {
    let text = String::from_utf8(read("samples/third-panel.walkthrough.txt")).unwrap();
    let (mut host, report) = walk_through("samples/third-panel.z5", &text);
    assert_eq!((report.played, report.is_complete), (11, true));
    let mut straight = Host::new(&Game::at("samples/third-panel.z5"));
    straight.play(&text.trim().replace('\n', ", "));
    assert_eq!(host.transcript(), straight.transcript());
}

#[test]
fn a_walkthrough_restores_its_last_save() {
    let (mut host, report) = walk_through(CELLAR, "save\ntake die\nSAVE\neat die\nRESTORE\n> n");
    assert_eq!((report.played, host.here().place), (6, "Kitchen".into()));
    assert!(host.play("i").contains("bone die"));
    let (host, _) = walk_through(SAVES, "r\nn");
    assert!(host.text().contains("Not restored.\n>n\nCount 1,"));
}

#[test]
fn a_walkthrough_passes_pauses_and_names_keys() {
    let (mut host, _) = walk_through(SCREEN, "# Keys\nkey\nsize\nkey\n[a]\n[b]\nsize");
    assert_eq!((host.labels(), host.here().moves), ("key, size, key, size".into(), 6));
    assert!(["Key 32.", "Key 97."].iter().all(|it| host.transcript().contains(it)));
}

#[test]
fn a_walkthrough_stops_where_the_game_ends_or_has_no_such_choice() {
    let (host, report) = walk_through(SAVES, "n\nq\nn");
    assert_eq!((report.played, report.left, host.state), (2, 1, State::Ended));
    let (_, report) = walk_through(LIGHTHOUSE, "Ada\nfly away");
    assert_eq!(report.stopped_before.as_deref(), Some("fly away"));
}

#[test]
fn prose_and_programs_are_not_walkthroughs() {
    let prose = b"It was a dark night, and the rain fell in torrents on the roofs.".to_vec();
    for file in [prose, read("samples/third-panel.inf"), read(SAVES), Vec::new()] {
        assert!(Route::from_walkthrough(&file).is_none());
    }
}

#[test]
fn a_link_moves_the_resume_point_only_for_a_new_reader_or_once_it_is_played_on() {
    let game = Game::at(SAVES);
    let [mut friend, mut reader, mut newcomer] = [(); 3].map(|()| Host::new(&game));
    friend.play("x, y");
    reader.play("a");
    let opens_at = |host: &mut Host| {
        let named = host.with_blocks(|it| it.resume_point()).unwrap().unwrap();
        assert_eq!(Host::open(&game, &host.store).here(), named);
        named.label
    };
    newcomer.follow(&friend.link());
    assert_eq!(opens_at(&mut newcomer), "y");
    reader.follow(&friend.link());
    assert_eq!(opens_at(&mut reader), "a");
    reader.play("z");
    assert_eq!(opens_at(&mut reader), "z");
}

#[test]
fn a_route_with_a_destination_ends_there_however_far_its_moves_go() {
    let adventure =
        |text: &str| Game::new(vec![protocol::File { name: "a.adv".into(), bytes: text.into() }]);
    let text = "language: en\nobject key\nroom yard\nexit north: hall\nroom hall\n> A [pot].\n\
        on [pot]: take key\nexit up: attic\nroom attic\n> Dust.\nexit down: hall";
    let mut old = Host::new(&adventure(text));
    for label in ["North", "pot", "Up", "Down"] {
        old.play(label);
    }
    old.undo(1);
    let position = old.game.machine().named_position().unwrap();
    for (corrected, labels, place) in [
        (text.replace("Dust", "Cobwebs"), "North, pot, Up", "attic"),
        (text.replace("[pot]", "[vase]"), "North, [Saved position]", "attic"),
        (text.replace(": take key", ""), "North, pot, Up, [Saved position]", "attic"),
        (
            format!("counter a\ncounter b\nwhen a > 0: add 1 to b\nwhen b > 0: add 1 to a\n{text}")
                .replace("take key", "add 1 to a"),
            "North, [Saved position]",
            "attic",
        ),
        // A room that has only been renamed is still reached by the moves.
        (text.replace("attic", "loft"), "North, pot, Up", "loft"),
        (text.replace("exit up: attic\nroom attic", "room cave"), "North, pot", "hall"),
    ] {
        let mut new = Host::new(&adventure(&corrected));
        new.replay(old.route().ending_at(position.clone()), Purpose::NewBuild);
        assert_eq!((new.labels(), new.here().place), (labels.into(), place.into()));
        assert_eq!(new.game.holds("carrying:key"), Some(true));
        let (again, report) = carry_over(&mut new, &adventure(&format!("author: A\n{corrected}")));
        assert_eq!(again.here().place, place, "{report:?}");
    }
}
