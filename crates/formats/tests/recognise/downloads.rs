//! How a download is sorted into games, entries that we do not play, and the rest.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use formats::collection::{Item, Line, Reason, plan, sort, worth_sniffing};
use protocol::Options;

use crate::files::{OTHER_STORY, PICTURES, PNG, SOURCE, STORY, blorb, file};

const PAGE: &[u8] = b"<!doctype html><script src=game.js></script>";
const TADS: &[u8] = b"T3-image\r\n\x1a\x01\0";
const TEXT: &[u8] = b"Go north, and then ask the keeper about the lamp.";
const MIB: u64 = 1 << 20;

fn items(files: &[(&str, &[u8])]) -> Vec<Item> {
    files.iter().map(|(name, bytes)| Item::new(name, bytes.len() as u64, Some(bytes))).collect()
}

/// Each game's files, then each line of the report.
fn outcome(items: &[Item]) -> Vec<String> {
    let plan = plan(items);
    let games = plan.games.iter().map(|game| {
        let paths = game.parts.iter().chain(&game.extras).map(|&it| &*items[it].path);
        paths.collect::<Vec<_>>().join(" + ")
    });
    let line = |Line { name, reason, .. }: &Line| format!("{name}: {reason:?}");
    games.chain(plan.unplayed.iter().chain(&plan.passed).map(line)).collect()
}

#[test]
fn each_entry_of_a_competition_gets_one_line_and_keeps_its_files_from_its_neighbours() {
    let files = items(&[
        ("C/index.html", PAGE),
        ("C\\Games\\Ours\\STORY.BIN", STORY),
        ("C/Games/Ours/cover.png", PNG),
        ("C/Games/Ours/.DS_Store", b"\0\0"),
        ("C/Games/Ours/scores.glkdata", TEXT),
        ("C/Games/Web/cover.png", PNG),
        ("C/Games/Web/web.zip/index.html", PAGE),
        ("C/Games/Web/web.zip/one/index.html", PAGE),
        ("C/Games/Web/web.zip/img/story.png", PNG),
        ("C/Games/Tads/game.t3", TADS),
        ("C/Games/Tads/online/play.html", PAGE),
        ("C/Games/Tads/walkthrough.txt", TEXT),
        ("C/Games/Program/game.exe", b"MZ\0\0"),
        ("C/Games/Program/cover.png", PNG),
    ]);
    let expected = [
        "C/Games/Ours/STORY.BIN + C/Games/Ours/cover.png + C/Games/Ours/scores.glkdata",
        "C/Games/Tads: System(\"TADS 3\")",
        "C/Games/Web: WebGame",
        "C/index.html: Stray",
        "C/Games/Program: Strays",
    ];
    assert_eq!(outcome(&files), expected);
}

#[test]
fn other_systems_are_named_by_their_first_bytes() {
    let scott =
        "0\n65\n169\n69\n33\n6\n11\n13\n3\n125\n75\n3\n".to_owned() + &"75 161 386 0\n".repeat(4);
    for (bytes, system) in [
        (&b"TADS2 bin\n\r\x1a\0"[..], "TADS 2"),
        (b"\x1fAB12-31-99\0\0", "Hugo"),
        (b"\x3c\x42\x3f\xc9\x6a\x87\xc2\xcf\0", "ADRIFT"),
        (&blorb(b"ADRI", b"....", ""), "ADRIFT"),
        (b"FORM\0\0\0\x04AAVM", "Å-machine"),
        (scott.as_bytes(), "Scott Adams"),
    ] {
        assert_eq!(plan(&items(&[("game", bytes)])).unplayed[0].reason, Reason::System(system));
    }
}

#[test]
fn a_web_release_is_one_game_that_we_play() {
    let wrapped = blorb(b"ZCOD", STORY, "");
    let script = format!("processBase64Zcode('{}')", STANDARD.encode(&wrapped));
    let site: [(&str, &[u8]); 8] = [
        ("R/interpreter/R.zblorb.js", script.as_bytes()),
        ("R/interpreter/waiting.gif", b"GIF89a"),
        ("R/interpreter/parchment.js", b"run()"),
        ("R/index.html", b"<html>"),
        ("R/play.html", PAGE),
        ("R/solution.txt", TEXT),
        ("R/old.z5", STORY),
        ("R/R.zblorb", &wrapped),
    ];
    assert_eq!(outcome(&items(&site)), ["R/R.zblorb + R/solution.txt"]);
    assert_eq!(outcome(&items(&site[..6])), ["R/interpreter/R.zblorb.js + R/solution.txt"]);
}

#[test]
fn a_copy_that_is_cut_off_is_read_so_that_its_machine_can_say_so() {
    let wrapped = blorb(b"ZCOD", STORY, "");
    let files = items(&[("a.z5", STORY), ("b.z5", &STORY[..999]), ("c.zblorb", &wrapped[..999])]);
    assert_eq!(outcome(&files), ["a.z5", "b.z5", "c.zblorb"]);
}

#[test]
fn a_page_with_no_script_is_a_document_and_a_web_game_beside_a_story_is_not() {
    let files: [(&str, &[u8]); 5] = [
        ("P/a.z5", STORY),
        ("P/feelies/index.html", b"<html>A letter"),
        ("P/hints.html", PAGE),
        ("P/Web/index.html", PAGE),
        ("P/Web/a.png", PNG),
    ];
    let game = "P/a.z5 + P/feelies/index.html + P/hints.html";
    assert_eq!(outcome(&items(&files)), [game, "P/Web: WebGame"]);
    let sorted = sort(files.map(|it| file(it.0, it.1)).into(), &Options::default()).unwrap();
    assert_eq!((sorted.games[0].len(), sorted.strays.len()), (3, 0));
}

#[test]
fn the_limit_is_for_each_game_and_lets_in_what_the_game_needs_first() {
    let sized = |name, size, head| Item::new(name, size * MIB, Some(head));
    let files = [
        sized("a/a.z5", 1, STORY),
        sized("a/atlas.pdf", 100, b"%PDF-"),
        sized("a/a.blb", 200, PICTURES),
        sized("a/map.pdf", 55, b"%PDF-"),
        sized("b/b.z3", 257, OTHER_STORY),
        sized("c/c.adv", 1, SOURCE.as_bytes()),
        sized("c/c.sav", 1, b"FORM\0\0\0\x04IFZS"),
    ];
    let expected = [
        "a/a.z5 + a/a.blb + a/map.pdf",
        "c/c.adv",
        "c/c.sav: SavedPosition",
        "a/a.z5: LeftOut",
        "b/b.z3: TooLarge",
    ];
    assert_eq!(outcome(&files), expected);
}

#[test]
fn only_a_crowd_of_pictures_is_taken_by_its_names() {
    let mut names: Vec<_> = (0..30).map(|it| format!("web/img/{it}.PNG")).collect();
    names.extend(["web/img/story".into(), "ours/story.png".into()]);
    assert_eq!(worth_sniffing(&names)[29..], [false, true, true]);
}
