//! Running code allocates nothing, however many instructions and calls that takes.
#![cfg(not(target_arch = "wasm32"))]

use triptych::{File, Input, Options, Wait, load};

#[test]
fn a_busy_story_allocates_nothing() {
    let bytes = std::fs::read("tests/stories/screen/story.z5").unwrap();
    let mut game = load(vec![File { name: String::new(), bytes }], &Options::default()).unwrap();
    game.step(None).unwrap();
    game.input(Input::Line { text: "loop".into(), terminator: None }).unwrap();
    game.step(None).unwrap();

    let allocations = allocation_counter::measure(|| {
        assert_eq!(game.step(None).unwrap().wait, Wait::Busy);
    });
    assert_eq!(allocations.count_total, 0);
}
