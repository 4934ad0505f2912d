//! What released builds wrote in version 1: autosaves, exports and links.

use base64::prelude::*;
use history::export::{self, Export};
use history::replay::{Purpose, Route};
use history::{StoredLog, parse_id};
use protocol::File;
use serde_json::Value;

use crate::games::{Game, SAVES, read};
use crate::host::{Host, Store, options};

fn json(path: &str) -> Value {
    serde_json::from_slice(&read(&format!("tests/formats/{path}"))).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn export_at(path: &str) -> Export {
    let bytes = read(&format!("tests/formats/{path}"));
    assert!(export::recognise(&bytes));
    export::read(File { name: path.into(), bytes }).unwrap()
}

/// The next visit after an import.
fn imported(export: &Export) -> Host {
    let game = Game::new(export.files.clone());
    let mut host = Host::load(&game, &Store::default(), &options(0));
    host.import(&export.manifest, &export.history).unwrap();
    Host::open(&game, &host.store)
}

fn rows(database: &Value, key: &str) -> Vec<Vec<u8>> {
    let rows = list(&database["history"]).iter().filter(|it| it["key"][0] == key);
    rows.map(bytes_of).collect()
}

fn bytes_of(row: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(text(&row["value"]["bytes"]["base64"])).unwrap()
}

fn stored_key(expected: &Value) -> String {
    let suffix = expected["storage"].as_str().map(|it| format!("@{it}")).unwrap_or_default();
    format!("{}{suffix}", text(&expected["key"]))
}

fn log(rows: &[Vec<u8>]) -> StoredLog {
    StoredLog::version_1(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// The next visit after a migration.
fn migrated(game: &Game, store: &Store, rows: &[Vec<u8>]) -> Host {
    let mut host = Host::load(game, store, &options(0));
    host.game.start_migration(log(rows));
    host.finish_import();
    host.save();
    Host::open(game, store)
}

fn data_of(link: &str) -> &str {
    let rest = link.trim().split_once("moment=").unwrap().1;
    rest.split('&').next().unwrap()
}

/// Each game of `release-1`: what that build showed, its files, and the rows of its autosave.
fn released() -> Vec<(Value, Game, Vec<Vec<u8>>)> {
    let database = json("release-1/database.json");
    let case = |expected: &Value| {
        let file = |name: &Value| File {
            name: text(name).into(),
            bytes: read(&format!("tests/formats/release-1/{}", text(name))),
        };
        let rows = rows(&database, &stored_key(expected));
        (expected.clone(), Game::new(list(&expected["files"]).iter().map(file).collect()), rows)
    };
    json("release-1/expected.json").as_object().unwrap().values().map(case).collect()
}

fn assert_next_reply(host: &mut Host, next: &Value) {
    let before = host.transcript();
    host.play(text(&next["input"]));
    let gained = host.transcript()[before.trim_end().len()..].to_owned();
    assert_eq!(gained.trim(), text(&next["transcriptGains"]).trim());
}

fn assert_whole(host: &mut Host, expected: &Value, saves: &[(&str, &[u8])]) {
    let (current, resumed) = (host.game.current().unwrap(), &expected["resumed"]);
    assert_eq!(host.game.key(), expected["key"]);
    assert_eq!(current.moment.moves, resumed["moves"]);
    assert_eq!(current.can_undo, resumed["canUndo"]);
    assert_eq!(current.can_redo, resumed["canRedo"]);
    assert_eq!(host.transcript(), resumed["transcript"]);
    let branches = host.with_blocks(|it| it.branches()).unwrap();
    assert_eq!(branches.len(), list(&expected["branches"]).len());
    for (branch, expected) in branches.iter().rev().zip(list(&expected["branches"])) {
        assert_eq!(branch.name, expected["name"]);
        assert_eq!(branch.is_current, expected["isCurrent"]);
        assert_eq!(branch.tip.moves, expected["moves"]);
        assert_eq!(branch.tip.label, expected["label"]);
        assert_eq!(branch.tip.place, expected["place"]);
        let parting = text(&expected["listed"]).split_once("after move ").map_or("0", |it| it.1);
        assert_eq!(branch.shared_moves.to_string(), parting);
        host.go_to(&branch.tip.id);
        assert_eq!(host.transcript(), expected["transcript"]);
    }
    host.go_to(&current.moment.id);
    assert_next_reply(host, &expected["next"]);
    for (name, file) in saves {
        let save = list(&expected["saves"]).iter().find(|it| it["name"] == *name).unwrap();
        host.saved = Some(file.to_vec());
        host.play(text(&save["restoreBy"]));
        let words = |it: &str| it.split_whitespace().collect::<String>();
        assert_eq!(words(&host.game.current().unwrap().reply), words(text(&save["restored"])));
    }
}

#[test]
fn released_autosaves_open_whole() {
    for (expected, game, rows) in released() {
        assert!(Host::new(&game).game.start_migration(log(&rows)).is_empty());
        let mut host = migrated(&game, &Store::default(), &rows);
        assert_whole(&mut host, &expected, &[]);
    }
}

#[test]
fn released_exports_open_whole() {
    for (expected, ..) in released() {
        let export = export_at(&format!("release-1/{}", text(&expected["export"])));
        let names = export.manifest.saves.iter().map(|it| &*it.name);
        let saves: Vec<_> = names.zip(export.saves.iter().map(Vec::as_slice)).collect();
        assert_eq!(saves.len(), list(&expected["saves"]).len());
        assert_whole(&mut imported(&export), &expected, &saves);
    }
}

#[test]
fn released_links_lead_where_they_did() {
    for (expected, game, rows) in released() {
        let link = data_of(text(&expected["link"]));
        let mut host = Host::new(&game);
        assert!(host.follow(link).is_complete);
        assert_eq!(host.transcript(), expected["resumed"]["transcript"]);
        assert_next_reply(&mut host, &expected["next"]);
        // The link adds nothing for the reader who made it.
        let mut host = migrated(&game, &Store::default(), &rows);
        let before = (host.here(), host.branches());
        host.follow(link);
        assert_eq!((host.here(), host.branches()), before);
    }
}

#[test]
fn a_second_migration_keeps_newer_moves_and_names() {
    let (_, game, rows) = released().into_iter().find(|it| it.0["title"] == "saves").unwrap();
    let mut host = migrated(&game, &Store::default(), &rows);
    let first = host.with_blocks(|it| it.branches()).unwrap().remove(0);
    host.game.name_branch(parse_id(&first.tip.id), "Renamed".into());
    host.play("new");
    let mut again = migrated(&game, &host.store, &rows);
    assert_eq!((again.here(), again.branches()), (host.here(), host.branches()));
    assert_eq!(again.branches()[0], "5 n Renamed");
}

/// A migration is over in one call, reports no damage and leaves nothing to be kept.
#[track_caller]
fn assert_already_copied(game: &Game, store: &Store, rows: &[Vec<u8>]) {
    let mut host = Host::load(game, store, &options(0));
    assert!(host.game.start_migration(log(rows)).is_empty());
    assert!(host.game.import_some().is_some());
    assert_eq!(host.game.log().unsaved().count(), 0);
}

#[test]
fn a_second_migration_writes_nothing_whatever_the_reader_has_done_since() {
    for (expected, game, rows) in released() {
        let store = Store::default();
        let mut host = migrated(&game, &store, &rows);
        assert_already_copied(&game, &store, &rows);
        host.play(text(&expected["next"]["input"]));
        assert_already_copied(&game, &store, &rows);
        for branch in host.with_blocks(|it| it.branches()).unwrap() {
            host.go_to(&branch.tip.id);
            assert_already_copied(&game, &store, &rows);
            for name in ["Renamed", ""] {
                host.name(name);
                assert_already_copied(&game, &store, &rows);
            }
        }
    }
}

#[test]
fn a_log_that_the_second_release_copied_is_not_copied_again() {
    let database = json("release-2/migrated.json");
    for (expected, game, rows) in released() {
        let (store, key) = (Store::default(), stored_key(&expected));
        for block in list(&database["blocks"]).iter().filter(|it| it["key"][0] == key) {
            store.0.borrow_mut().insert(parse_id(text(&block["key"][1])), bytes_of(block));
        }
        assert_already_copied(&game, &store, &rows);
    }
}

#[test]
fn a_migration_takes_what_an_older_script_has_added_since_the_last() {
    let (expected, game, rows) = released().into_iter().max_by_key(|it| it.2.len()).unwrap();
    let store = Store::default();
    for count in 1..=rows.len() {
        let mut host = Host::load(&game, &store, &options(0));
        host.game.start_migration(log(&rows[..count]));
        host.finish_import();
        host.save();
    }
    assert_already_copied(&game, &store, &rows);
    assert_whole(&mut Host::open(&game, &store), &expected, &[]);
}

#[test]
fn a_damaged_row_is_reported_once_and_the_moments_after_it_are_written_once() {
    let (_, game, whole) = released().into_iter().find(|it| it.0["title"] == "saves").unwrap();
    for place in 0..whole.len() {
        let (mut rows, store) = (whole.clone(), Store::default());
        // The first byte of the first frame's contents.
        rows[place][13] ^= 0xff;
        let mut host = Host::load(&game, &store, &options(0));
        assert_eq!(host.game.start_migration(log(&rows)), [place]);
        host.finish_import();
        host.save();
        let mut host = Host::load(&game, &store, &options(0));
        assert!(host.game.start_migration(log(&rows)).is_empty());
        host.finish_import();
        assert_eq!(host.game.log().unsaved().count(), 0, "row {place}");
    }
}

#[test]
fn a_log_with_nothing_readable_is_reported_until_the_game_is_played() {
    let (game, rows) = (Game::at(SAVES), [b"nonsense".to_vec()]);
    let mut host = Host::new(&game);
    assert_eq!(host.game.start_migration(log(&rows)), [0]);
    host.finish_import();
    host.play("n");
    assert_already_copied(&game, &host.store, &rows);
}

#[test]
fn a_released_autosave_is_a_route_for_a_new_build() {
    for (expected, game, rows) in released() {
        let mut host = Host::new(&game);
        let report = host.replay(Route::in_log(&log(&rows)), Purpose::NewBuild);
        assert_eq!(
            (report.left, host.changes_from(&Route::in_log(&log(&rows)))),
            (0, 0),
            "{report:?}"
        );
        let old = list(&expected["branches"]).iter().find(|it| it["isCurrent"] == true).unwrap();
        let branches = host.with_blocks(|it| it.branches()).unwrap();
        assert_eq!(branches.iter().find(|it| it.is_current).unwrap().name, old["name"]);
        assert_eq!(host.transcript(), expected["resumed"]["transcript"]);
    }
}

#[test]
fn a_name_in_version_1_follows_to_a_new_build() {
    let export = export_at("history-1/status.triptych");
    let route = || Route::in_log(&log(std::slice::from_ref(&export.history)));
    for route in [route(), Route::default().or_longer(route())] {
        let mut new = Host::new(&Game::new(export.files.clone()).release(2));
        new.replay(Route::from_bytes(&route.to_bytes()).unwrap(), Purpose::NewBuild);
        assert_eq!(new.with_blocks(|it| it.branches()).unwrap().last().unwrap().name, "Kept");
    }
}

#[test]
fn the_first_exports_open_where_they_were_and_at_every_earlier_turn() {
    for (name, key, moves, input, reply) in [
        ("screen", "zcode-1-261225-3f3f-6abe1ffb", 21, "a", "Key 97."),
        ("canvas", "zcode-1-261225-4508-a5b9c038", 14, "a", "Key 97 at 10,10"),
        ("sound", "zcode-1-261225-cf03-03f8d7d7", 3, "bleep", "bleep"),
        ("status", "zcode-1-261225-c0b7-37643ec0", 3, "n", "Count 3, roll"),
        ("adventure", "adventure-df7e5c74-00000000", 7, "", "Trop tard"),
    ] {
        let export = export_at(&format!("history-1/{name}.triptych"));
        let mut host = imported(&export);
        let branches = host.with_blocks(|it| it.branches()).unwrap();
        assert_eq!((&*host.game.key(), host.here().moves), (key, moves));
        assert_eq!(branches.last().unwrap().name, "Kept");
        if !input.is_empty() {
            host.play(input);
        }
        assert!(host.transcript().contains(reply), "{name}");
        // A snapshot must mean what its inputs do.
        for branch in branches {
            host.go_to(&branch.tip.id);
            for entry in host.with_blocks(|it| it.transcript()).unwrap() {
                host.go_to(&entry.moment.id);
                let mut replayed = Host::new(&Game::new(export.files.clone()));
                replayed.follow(&host.link());
                assert_eq!(host.view(), replayed.view(), "{name}, move {}", entry.moment.moves);
            }
        }
    }
}

#[test]
fn the_first_autosave_export_and_link_agree() {
    let export = export_at("history-1/counter.triptych");
    let (game, mut from_export) = (Game::new(export.files.clone()), imported(&export));
    let rows = rows(&json("history-1/database.json"), &from_export.game.key());
    let mut from_rows = migrated(&game, &Store::default(), &rows);
    let mut from_link = Host::new(&game);
    from_link.follow(data_of(str::from_utf8(&read("tests/formats/history-1/link.txt")).unwrap()));
    // The shelf in the database has the same number of moves.
    assert_eq!(from_rows.here().moves, 3);
    assert_eq!(from_export.branches(), from_rows.branches());
    assert_eq!(from_export.transcript(), from_rows.transcript());
    assert_eq!(from_link.transcript(), from_rows.transcript());
}

#[test]
fn a_row_that_is_cut_anywhere_opens_at_a_moment_that_it_had() {
    let export = export_at("history-1/status.triptych");
    let (game, mut whole) = (Game::new(export.files.clone()), imported(&export));
    let mut furthest = 0;
    for length in 0..export.history.len() {
        let host = migrated(&game, &Store::default(), &[export.history[..length].to_vec()]);
        if host.here().moves > 0 {
            whole.go_to(&host.here().id);
            assert_eq!(host.view(), whole.view(), "cut at {length}");
            furthest = furthest.max(host.here().moves);
        }
    }
    assert!(furthest >= 3);
}
