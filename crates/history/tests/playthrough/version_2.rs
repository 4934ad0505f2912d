//! Version 2 as it was first written. `tests/formats/history-2/README.md` says what was played.

use base64::prelude::*;
use history::parse_id;

use crate::games::{Game, read};
use crate::host::{Host, Store};

const FOLDER: &str = "tests/formats/history-2";
const STORY: &str = "tests/formats/release-1/saves.z3";

fn stored() -> Store {
    let store = Store::default();
    let folder = format!("{}/../../{FOLDER}/blocks", env!("CARGO_MANIFEST_DIR"));
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let id = parse_id(entry.file_name().to_str().unwrap());
        store.0.borrow_mut().insert(id, std::fs::read(entry.path()).unwrap());
    }
    store
}

fn played() -> Host {
    let mut host = Host::new(&Game::at(STORY));
    host.play("n, s, n, n");
    host.name("Straight on");
    host.play("look");
    host.undo(2);
    host.play("r, n, n");
    host.undo(1);
    host
}

#[test]
fn the_blocks_open_whole() {
    let (mut host, mut straight) = (Host::open(&Game::at(STORY), &stored()), played());
    assert_eq!(host.branches(), ["5 look Straight on", "6 n"]);
    assert_eq!((host.here().moves, host.labels()), (5, "n, s, n, r, n, n".into()));
    assert_eq!((host.view(), host.damaged), (straight.view(), 0));
    // The same move must still be known for the same.
    assert_eq!(host.play("n"), straight.play("n"));
    assert_eq!(host.branches().len(), 2);
    let first = host.with_blocks(|it| it.branches()).unwrap().remove(0);
    host.go_to(&first.tip.id);
    assert!(host.play("n").contains("Count 4,"));
}

#[test]
fn the_link_leads_to_the_resume_point_of_the_blocks() {
    let mut host = Host::new(&Game::at(STORY));
    let link = BASE64_URL_SAFE_NO_PAD.encode(read(&format!("{FOLDER}/link.deflate")));
    assert!(host.follow(&link).is_complete);
    let resumed = Host::open(&Game::at(STORY), &stored());
    assert_eq!((host.here().id, host.view()), (resumed.here().id, resumed.view()));
}
