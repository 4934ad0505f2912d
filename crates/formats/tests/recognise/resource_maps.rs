//! Pictures that lie beside a story, as in Inform's web releases.

use protocol::File;

use crate::files::{PNG, STORY, file};
use crate::probe::{Found, find, used};

/// A resource map as Quixe's `blorbtool.py` writes it, with a call that must not be run.
const SCRIPT: &str = "/* resourcemap.js: it's generated */
StaticImageInfo = {
3: { image:3, url:'interpreter/red%20door.png', alttext:'It\\'s {red}', width:1, height:1 }
};
alert(1);";
/// A resource map as Inform writes it on Windows.
const JSON: &str = r#"[{"id": 3, "url": "interpreter\\red door.png", "format": "PNG"}]"#;

fn release(map: &str, contents: &str) -> Vec<File> {
    vec![
        file("web/story.z5", STORY),
        file(map, contents),
        file("web/interpreter/red door.png", PNG),
    ]
}

#[test]
fn a_map_brings_its_pictures_however_it_was_saved() {
    for (name, text) in
        [("web/interpreter/resourcemap.js", SCRIPT), ("web/story.ResourceMap.json", JSON)]
    {
        for text in [text.into(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n\r\n"))] {
            let (found, info) = find(release(name, &text)).unwrap();
            assert_eq!(found, Found::Story { length: STORY.len(), has_blorb: true });
            assert!(info.warnings.is_empty(), "{:?}", info.warnings);
            assert_eq!(used(release(name, &text), "web/story.z5").len(), 3);
        }
    }
}

#[test]
fn a_picture_that_did_not_come_is_named() {
    let mut files = release("web/resourcemap.js", SCRIPT);
    files.pop();
    let warnings = find(files).unwrap().1.warnings;
    assert!(warnings.concat().contains("red%20door.png"), "{warnings:?}");
}

#[test]
fn a_map_that_is_cut_off_anywhere_does_not_spoil_the_story() {
    for end in 0..SCRIPT.len() {
        assert!(find(release("web/resourcemap.js", &SCRIPT[..end])).is_ok());
    }
}
