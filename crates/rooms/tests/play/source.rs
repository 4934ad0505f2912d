//! Compiling a source, playing it and packing it, as `docs/adventures.md` describes.

use std::fs;

use protocol::{ErrorCode, File, Kind, Milestone, Options, State, Update};
use rooms::RoomMachine;

use crate::game::{self, Reply, TOWER, play};

const SOURCE: &str = "tests/formats/adventure-1/source.adv";
const PACKED: &str = "tests/formats/adventure-1/packed";

fn packed() -> Vec<File> {
    let names = fs::read_dir(game::path(PACKED)).unwrap().map(|it| it.unwrap().file_name());
    names.map(|name| game::file(&format!("{PACKED}/{}", name.display()))).collect()
}

fn pack(source: File) -> Vec<File> {
    rooms::pack(vec![source], &Options::default()).unwrap().0
}

fn milestone(reply: &Reply) -> Option<Milestone> {
    reply.updates.iter().find_map(|update| match update {
        Update::Milestone { kind, .. } => Some(*kind),
        _ => None,
    })
}

/// Autosaves are found by the id.
#[test]
fn an_adventure_keeps_its_id_as_source_and_packed() {
    for files in [vec![game::file(SOURCE)], packed()] {
        let (_, info) = formats::load::<RoomMachine>(files, &Options::default()).unwrap();
        assert_eq!((info.kind, &*info.id), (Kind::Adventure, "adventure-df7e5c74"));
        assert_eq!((&*info.title, info.author.as_deref()), ("L’œuf", Some("Triptych")));
    }
}

#[test]
fn a_source_packs_to_the_same_bytes_as_ever() {
    let files = pack(game::file(SOURCE));
    assert_eq!(files.len(), packed().len());
    for File { name, bytes } in files {
        assert!(bytes == game::file(&format!("{PACKED}/{name}")).bytes, "{name}");
    }
}

#[test]
fn an_adventure_is_won_from_its_source_and_packed() {
    for files in [vec![game::file(TOWER)], pack(game::file(TOWER))] {
        let mut machine = game::load(files, 1);
        assert!(play(&mut machine, &["Zoé", "Roy"]).text().contains("Hello, Zoé Roy."));
        let objects = vec!["the key".into(), "the rope".into()];
        assert!(play(&mut machine, &["pot"]).updates.contains(&Update::Inventory { objects }));
        let end = play(&mut machine, &["North", "Try the key"]);
        assert_eq!((milestone(&end), &end.state), (Some(Milestone::Won), &State::Ended));
        assert_eq!(end.text().trim(), "The door opens.");
    }
}

#[test]
fn a_lost_game_goes_back_to_its_save_point() {
    let mut machine = game::load(vec![game::file(TOWER)], 1);
    let lost =
        play(&mut machine, &["Ada", "Roy", "North", "Save", "Ring", "Ok", "Ok", "Ring", "Ok"]);
    assert_eq!(
        (milestone(&lost), lost.text().trim()),
        (Some(Milestone::Lost), "The wizard wakes.")
    );
    // The counter has gone back too.
    let reply = play(&mut machine, &["Back to the save point", "Ring", "Ok"]);
    assert_eq!(reply.text().trim(), "A window opens.");
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (line, says) in [
        ("exit north: hal", "hall"),
        ("exit sideways: hall", "north, south"),
        ("on north: take lamp", "lamp"),
        ("> There are {bells} bells.", "bells"),
    ] {
        let bytes = format!("adventure: A\nroom hall: The hall\n> Bare.\n{line}").into();
        let error = rooms::pack(vec![File { name: "a.adv".into(), bytes }], &Options::default())
            .unwrap_err();
        assert_eq!((error.code, error.line), (ErrorCode::Syntax, Some(4)), "{error}");
        assert!(error.message.contains(says), "{error}");
    }
}

#[test]
fn a_story_is_for_another_machine() {
    let files = vec![game::file("samples/third-panel.z5")];
    let error = formats::load::<RoomMachine>(files, &Options::default()).err().unwrap();
    assert_eq!(error.machine, Some("story"));
}
