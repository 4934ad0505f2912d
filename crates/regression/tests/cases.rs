//! Cases of each kind, replayed on our own games.

use formats::Load;
use history::Playable;
use protocol::{Error, File, Info, Options, Seed};
use regression::{Change, Side, Stop, Suite, TestReport, read};

const CELLAR: &str = "tests/stories/cellar/story.ulx";
const CORRECTED: &str = "tests/stories/cellar-v2/story.ulx";
const SAVES: &str = "tests/stories/saves/story.z5";
const SCREEN: &str = "tests/stories/screen/story.z5";

fn bytes(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    bytes(&format!("tests/formats/cases-1/{name}"))
}

fn suite_for(game: Vec<u8>, seed: Option<Seed>) -> Suite {
    type Loaded = Result<(Box<dyn Playable>, Info), Error>;
    fn load<M: Load + Playable + 'static>(game: &[u8], options: &Options) -> Loaded {
        let file = File { name: "game".into(), bytes: game.into() };
        let (machine, info) = formats::load::<M>(vec![file], options)?;
        Ok((Box::new(machine), info))
    }
    let load = move |options: &Options| match load::<zmachine::ZMachine>(&game, options) {
        Err(it) if it.machine == Some("glulx") => load::<glulx::Glulx>(&game, options),
        Err(it) if it.machine == Some("adventure") => load::<rooms::RoomMachine>(&game, options),
        loaded => loaded,
    };
    Suite::new(Box::new(load), Options::default(), seed).unwrap()
}

fn run_on(mut suite: Suite, cases: &[&[u8]], blessed: Option<&[u8]>) -> (TestReport, Suite) {
    for &case in cases {
        let file = File { name: "case".into(), bytes: case.into() };
        suite.add("case".into(), read::file(file), blessed);
    }
    while !suite.run_some() {}
    (suite.report(), suite)
}

fn run(game: &str, cases: &[&[u8]]) -> TestReport {
    run_on(suite_for(bytes(game), None), cases, None).0
}

/// Each change's last command, and its old and new words.
fn summary(changes: &[Change]) -> Vec<String> {
    let one = |Change { commands, pieces, .. }: &Change| {
        let words = pieces.iter().filter(|it| it.side != Side::Both).map(|it| it.text.trim());
        commands.last().map(|it| &**it).into_iter().chain(words).collect::<Vec<_>>().join(" | ")
    };
    changes.iter().map(one).collect()
}

#[test]
fn each_kind_of_case_passes_on_its_own_build_and_finds_what_the_next_has_corrected() {
    let both = ["x lamp | smeling | smelling", "open door | lokced. | locked."];
    for (name, machine, expected) in [
        ("frotz.txt", "z5", &both[..]),
        ("glulxe.txt", "ulx", &both),
        ("played.txt", "z5", &both),
        ("tester.triptych", "z5", &both),
        ("Skein.skein", "ulx", &both[..1]),
        ("cellar.regtest", "ulx", &["x lamp"]),
    ] {
        let on = |game: &str| run(&game.replace("ulx", machine), &[&fixture(name)]);
        let (own, next) = (on(CELLAR), on(CORRECTED));
        assert!(own.cases[0].passes && own.cases[0].compared > 1, "{name}: {own:?}");
        assert!(!next.cases[0].passes);
        assert_eq!(summary(&next.changes), expected, "{name}");
    }
}

#[test]
fn a_text_is_read_alike_with_a_bom_and_any_line_ends() {
    for name in ["glulxe.txt", "played.txt", "Skein.skein", "cellar.regtest"] {
        let text = String::from_utf8(fixture(name)).unwrap();
        let game =
            if name == "played.txt" { CORRECTED.replace("ulx", "z5") } else { CORRECTED.into() };
        let outcome = |text: &str| summary(&run(&game, &[text.as_bytes()]).changes);
        for end in ["\r\n", "\r", " \n"] {
            assert_eq!(
                outcome(&format!("\u{feff}{}", text.replace('\n', end))),
                outcome(&text),
                "{name}"
            );
        }
    }
}

#[test]
fn a_shared_beginning_is_played_once_and_one_change_is_listed_once() {
    let transcript = |last: &str| {
        format!(">take lamp\nTaken.\n>x lamp\nA dented lamp, smeling of oil.\n{last}>")
    };
    let cases = [">drop lamp\nDropped.\n", ">xyzzy\nThe answer is 42.\n", ""].map(transcript);
    let suite = suite_for(bytes(CORRECTED), Some(Seed::Own(1)));
    let (report, _) = run_on(suite, &cases.each_ref().map(String::as_bytes), None);
    // The opening, the two shared moves, and the two others.
    assert_eq!((report.played, report.changed, report.changes[0].count), (5, 1, 3));
    assert_eq!(report.changes[0].commands, ["take lamp", "x lamp"]);
}

#[test]
fn each_branch_goes_on_from_its_own_state() {
    let script =
        b"* a\n> n\n> n\nCount 2,\n> n\nCount 3,\n* b\n> n\n> d\n> n\nCount 2,\n> l\nRead 3 a.\n\
                   * c\n> n\n> l\nRead 0 -.\n> n\nCount 2,";
    let report = run(SAVES, &[script]);
    assert_eq!((report.changed, report.played), (0, 9), "{report:?}");
}

#[test]
fn a_reply_that_differs_between_seeds_is_chance_unless_the_case_has_a_seed() {
    let transcript = b">push die\nIt shows 1001.\n>x lamp\nA new lamp.\n>";
    let report = run(CELLAR, &[transcript]);
    assert_eq!((report.chance.len(), summary(&report.changes).len()), (1, 1));
    assert_eq!(report.chance[0].commands, ["push die"]);
    let (seeded, _) = run_on(suite_for(bytes(CELLAR), Some(Seed::Own(1))), &[transcript], None);
    assert_eq!((seeded.chance.len(), seeded.changed), (0, 2));
    let played =
        String::from_utf8(fixture("played.txt")).unwrap().replace("It shows 66.", "It shows 67.");
    let report = run("tests/stories/cellar/story.z5", &[played.as_bytes()]);
    assert_eq!(summary(&report.changes), ["push die | 67. | 66."]);
}

#[test]
fn a_check_is_chance_only_if_some_seed_passes_it() {
    let report =
        run(CELLAR, &[b"* a\n> push die\n/[0-4]\\.\n/[0-9]\n* b\n> wait\n> push die\nIt lands"]);
    assert_eq!(report.changes.len(), 1);
    assert_eq!(report.changes[0].failed, [(8, "It lands".into())]);
    let halves = run(CELLAR, &[b"* a\n> push die\n/[0-4]\\.", b"* a\n> push die\n/[5-9]\\."]);
    assert_eq!((halves.changed, halves.chance.len()), (0, 1));
}

#[test]
fn blessed_replies_take_the_place_of_a_cases_own() {
    let on = |game: &str, case: &[u8], blessed: Option<&[u8]>| {
        run_on(suite_for(bytes(game), None), &[case], blessed)
    };
    let (z_cellar, z_corrected) = (CELLAR.replace("ulx", "z5"), CORRECTED.replace("ulx", "z5"));
    let (transcript, stored) = (fixture("frotz.txt"), fixture("frotz.txt.blessed"));
    assert_eq!(on(&z_corrected, &transcript, Some(&stored)).0.changed, 0);
    assert_eq!(on(&z_cellar, &transcript, Some(&stored)).0.changed, 2);
    let (unblessed, suite) = on(CELLAR, b"x lamp\nn", None);
    assert_eq!((unblessed.cases[0].passes, unblessed.cases[0].compared), (true, 0));
    let (next, _) = on(CORRECTED, b"x lamp\nn\ns", Some(suite.bless(0).unwrap().as_bytes()));
    assert_eq!(summary(&next.changes), ["x lamp | smeling | smelling"]);
    let damaged = on(CELLAR, &transcript, Some(b"{\n\"triptych-blessed\": 1,\n oops")).0;
    assert!(damaged.cases[0].error.as_ref().unwrap().contains("at line 3"));
}

#[test]
fn a_move_that_does_not_fit_fails_and_so_does_a_fault_which_cannot_be_blessed() {
    let ended = run(SAVES, &[b"n\nq\nn\nn"]);
    assert_eq!((&ended.changes[0].stop, ended.changes[0].line), (&Some(Stop::Unfit), Some(3)));
    assert_eq!((ended.cases[0].unplayed, ended.cases[0].lasting), (1, 0));
    let mut broken = bytes(SAVES);
    // `@random 30000` becomes 2OP:0, which is no instruction.
    let at = broken.windows(4).position(|it| it == [0xe7, 0x3f, 0x75, 0x30]).unwrap();
    broken[at] = 0;
    let (report, _) = run_on(suite_for(broken.clone(), None), &[b"a\nn"], None);
    assert!(matches!(report.changes[0].stop, Some(Stop::Fault(_))) && report.cases[0].lasting == 1);
    // The same instruction becomes a jump to itself.
    broken[at..at + 3].copy_from_slice(&[0x8c, 0xff, 0xff]);
    let (report, _) = run_on(suite_for(broken, None), &[b"n\na"], None);
    assert_eq!(report.played, 2, "no other seed is tried");
    assert_eq!(
        report.changes[0].stop,
        Some(Stop::Fault("The story runs on without answering.".into()))
    );
}

#[test]
fn our_own_transcript_says_which_save_is_restored_even_from_another_branch() {
    let hall = "> x lamp\nA dented lamp, smeling of oil.\n";
    let text = format!(
        "[Triptych transcript 1]\n[== 5]\n> save\n[++ 1]\nOk.\n[<< 1]\n[>> n]\n> save\nOk.\n\
         > restore\n[-- 1]\nOk.\n{hall}[>> n]\n> [Saved position]\n[-- 1]\nOk.\n{hall}"
    );
    for game in [CELLAR, "tests/stories/cellar/story.z5"] {
        let report = run(game, &[text.as_bytes()]);
        assert_eq!((report.changed, report.cases[0].compared), (0, 6), "{report:?}");
    }
}

#[test]
fn a_transcript_is_followed_past_a_key_that_it_does_not_show() {
    let report = run(SCREEN, &[b">key\nKey 32.\n>size\nScreen 80 by 25.\n>size\nScreen 80 b"]);
    assert_eq!((report.changed, report.cases[0].compared), (0, 3), "{report:?}");
}

#[test]
fn an_adventure_is_replayed_by_its_labels() {
    let source = "language: en\nroom a: Hall\n> A hall.\nexit north: b\nroom b: Yard\n> Grass.";
    let (_, suite) = run_on(suite_for(source.into(), None), &[b"North"], None);
    let blessed = suite.bless(0).unwrap();
    let corrected = suite_for(source.replace("Grass", "Mud").into(), None);
    let (report, _) = run_on(corrected, &[b"North"], Some(blessed.as_bytes()));
    assert_eq!(summary(&report.changes), ["North | Grass. | Mud."]);
}

#[test]
fn a_case_that_cannot_be_read_is_named_with_its_line_and_the_rest_run() {
    let skein = String::from_utf8(fixture("Skein.skein")).unwrap();
    let circle = skein.replace("<child nodeId=\"node-4\">", "<child nodeId=\"node-1\">");
    let doubling: String = (0..40)
        .map(|it| format!("* t{it}\n>{{include}} t{0}\n>{{include}} t{0}\n", it + 1))
        .collect();
    for (case, expected) in [
        ("* a\n> n\n/(?<=x)y", "line 3: Triptych cannot read this regular expression"),
        ("* a\n>{include} a\nHall", "line 2: The test “a” includes itself."),
        ("* a\nHall\n>{char} banana", "line 3: “banana” is no key."),
        ("** checkclass: more.py\n* a", "line 1: Triptych has no option “checkclass”."),
        (&format!("{doubling}* t40\nHall"), "The script has too many moves"),
        (&circle, "line 23: The knot “node-1” is missing, or has two parents."),
        (&skein[..skein.len() - 10], "The skein has been cut off."),
        ("n\ne\nfn main() {}", "line 3: This is no command"),
        ("Welcome.\n>\nTaken.\n>\nDropped.\n>", "line 2: Most prompts have no command"),
        ("[Triptych transcript 2]", "line 1: This transcript comes from a newer Triptych."),
        ("[Triptych transcript 1]\n[== 5]\n> n\n[<< 2]", "line 4: More moves are undone"),
        (" \n", "The file is empty."),
        ("\0\u{1}", "“case” is no export"),
    ] {
        let report = run(CELLAR, &[case.as_bytes(), b">take lamp\nTaken."]);
        let error = report.cases[0].error.as_deref().unwrap_or_default();
        assert!(error.contains(expected), "{error}, and not {expected}");
        assert_eq!([0, 1].map(|it| report.cases[it].passes), [false, true]);
    }
}
