//! Finding the game among files as people have them.

use protocol::{ErrorCode, File};

use crate::files::{
    OTHER_STORY, PICTURES, PNG, SCRIPT, SOURCE, STORY, blorb, dat_files, file, zip,
};
use crate::probe::{Found, find, pick, used};

fn found(files: Vec<File>) -> Found {
    find(files).unwrap().0
}

fn story(code: &[u8], has_blorb: bool) -> Found {
    Found::Story { length: code.len(), has_blorb }
}

fn picture(images: &[&str]) -> Found {
    Found::Picture(images.iter().map(|&it| it.into()).collect())
}

#[test]
fn content_decides_whatever_the_name() {
    for name in ["", "notes.txt", "game.zip"] {
        assert_eq!(found(vec![file(name, STORY)]), story(STORY, false));
        assert_eq!(found(vec![file(name, blorb(b"ZCOD", STORY, ""))]), story(STORY, true));
        assert_eq!(found(vec![file(name, SOURCE)]), Found::Source);
        assert_eq!(found(vec![file(name, SCRIPT), file("red.gif", PNG)]), picture(&["red"]));
        let descriptor = file(name, r#"{ "script": "s", "images": { "lamp": "red" } }"#);
        assert_eq!(
            found(vec![descriptor, file("s", SCRIPT), file("red", PNG)]),
            picture(&["lamp"])
        );
    }
}

#[test]
fn text_may_have_a_bom_and_any_line_ending_or_letter_case() {
    for ending in ["\n", "\r\n", "\r"] {
        let saved = |text: String| file("", format!("\u{feff}{}", text.replace('\n', ending)));
        assert_eq!(found(vec![saved(SOURCE.to_uppercase())]), Found::Source);
        assert_eq!(found(vec![saved(SCRIPT.to_lowercase())]), picture(&[]));
        let descriptor = saved("\n{\n\"script\": \"s\", \"images\": { \"a\": \"p\" } }".into());
        assert_eq!(found(vec![descriptor, file("s", SCRIPT), file("p", PNG)]), picture(&["a"]));
    }
}

#[test]
fn dat_files_are_found_in_any_letter_case_and_named_after_their_folder() {
    let (found, info) =
        find(dat_files(|name| format!("disk/Tour/{}", name.to_lowercase()))).unwrap();
    assert_eq!((found, &*info.title), (Found::DatFiles, "Tour"));
    let (found, info) = find(vec![file("Cave.zip", zip(&dat_files(str::to_owned)))]).unwrap();
    assert_eq!((found, &*info.title), (Found::DatFiles, "Cave"));
}

#[test]
fn a_zip_may_have_folders_and_what_macos_adds() {
    let archive = zip(&[
        file("Game/", ""),
        file("Game/readme.txt", "Have fun."),
        file("Game/Tale.z5", STORY),
        file("Game/._Tale.z5", OTHER_STORY),
        file("__MACOSX/Game/Tale.z5", OTHER_STORY),
    ]);
    let (found, info) = find(vec![file("download.zip", archive)]).unwrap();
    assert_eq!((found, &*info.title, info.has_own_title), (story(STORY, false), "Tale", false));
}

#[test]
fn a_descriptors_paths_are_relative_to_it_and_in_any_letter_case() {
    let descriptor = r#"{ "script": "./Lamp.BVM", "images": { "on": "..\\art\\On.png" } }"#;
    let files = vec![
        file("a/b/lamp.json", descriptor),
        file("a/b/lamp.bvm", SCRIPT),
        file("a/art/on.PNG", PNG),
    ];
    assert_eq!(found(files), picture(&["on"]));
}

#[test]
fn a_story_takes_the_only_blorb_or_the_one_named_like_it() {
    let with = |names: &[&str]| {
        let blorbs = names.iter().map(|name| file(name, PICTURES));
        found(blorbs.chain([file("tale.z5", STORY)]).collect())
    };
    assert_eq!(with(&["art.blb"]), story(STORY, true));
    assert_eq!(with(&["art.blb", "TALE.BLB"]), story(STORY, true));
    assert_eq!(with(&["art.blb", "music.blb"]), story(STORY, false));
}

#[test]
fn a_story_that_comes_bare_and_in_a_blorb_is_one_game() {
    let files = vec![file("a.z5", STORY), file("a.zblorb", blorb(b"ZCOD", STORY, ""))];
    assert_eq!(found(files), story(STORY, true));
}

#[test]
fn one_of_several_games_must_be_picked() {
    let files = vec![file("game", STORY), file("game", OTHER_STORY), file("door.adv", SOURCE)];
    let error = find(files.clone()).unwrap_err();
    assert_eq!(error.code, ErrorCode::SeveralGames);
    assert_eq!(error.games, ["game", "game (2)", "door.adv"]);
    let picked: Vec<_> = error.games.iter().map(|it| pick(files.clone(), it).unwrap().0).collect();
    assert_eq!(picked, [story(STORY, false), story(OTHER_STORY, false), Found::Source]);
    assert_eq!(pick(files, "other").unwrap_err().code, ErrorCode::SeveralGames);
}

#[test]
fn a_picture_beside_a_story_is_its_illustration() {
    let files = vec![file("tale.z5", STORY), file("map.bvm", SCRIPT)];
    let (found, info) = find(files.clone()).unwrap();
    assert_eq!((found, info.illustration.as_deref()), (story(STORY, false), Some("map.bvm")));
    assert_eq!(pick(files, "map.bvm").unwrap().0, picture(&[]));
}

#[test]
fn a_game_is_made_of_only_the_files_that_it_uses() {
    let descriptor = r#"{ "script": "map.bvm", "images": { "a": "a.png" } }"#;
    let files = [
        file("tale.z5", STORY),
        file("tale.blb", PICTURES),
        file("tale.inf", "[ Main; ];"),
        file("other.z3", OTHER_STORY),
        file("map.json", descriptor),
        file("map.bvm", SCRIPT),
        file("a.png", PNG),
        file("sketch.png", PNG),
    ];
    let zipped = || vec![file("all.zip", zip(&files))];
    assert_eq!(used(zipped(), "tale.z5"), ["tale.z5", "tale.blb", "map.json", "map.bvm", "a.png"]);
    assert_eq!(used(zipped(), "map.json"), ["map.json", "map.bvm", "a.png"]);
    let adventure = vec![file("Cave.zip", zip(&dat_files(str::to_owned)))];
    assert_eq!(used(adventure, "")[..2], ["Cave/MSG.DAT", "Cave/MSGGEN.DAT"]);
}
