//! What comes with a game.

use formats::document::{is_walkthrough, media_type};
use protocol::File;

#[test]
fn a_document_is_known_by_its_contents_and_a_walkthrough_is_told_from_the_rest() {
    for (name, contents, expected, spoils) in [
        ("MAP", "%PDF-1.4", Some("application/pdf"), false),
        (
            "letter.txt",
            "\u{feff}Dear Ann,\r\nThe key is where you would never think to look for it.",
            Some("text/plain"),
            false,
        ),
        ("notes.txt", "<!DOCTYPE HTML><p>Hello", Some("text/html"), false),
        ("Zork-WalkThru.PDF", "%PDF-1.4", Some("application/pdf"), true),
        (
            "a.txt",
            "A solution, by Ann\nFirst you go to the north of the house.",
            Some("text/plain"),
            true,
        ),
        ("b.txt", "n\ne\nopen window\nw\ntake all", Some("text/plain"), true),
        ("story.z5", "<!doctype html>Not found", None, false),
        ("setup.exe", "MZ\0\0", None, false),
    ] {
        let file = File { name: name.into(), bytes: contents.into() };
        assert_eq!((media_type(&file), is_walkthrough(&file)), (expected, spoils), "{name}");
    }
}
