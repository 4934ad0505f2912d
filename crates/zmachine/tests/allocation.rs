//! Running code allocates nothing, however many instructions and calls that takes.

use protocol::{File, Input, Machine, Options, State};
use zmachine::ZMachine;

#[test]
fn a_busy_story_allocates_nothing() {
    let bytes = include_bytes!("../../../tests/stories/screen/story.z5").into();
    let files = vec![File { name: String::new(), bytes }];
    let (mut machine, _) = formats::load::<ZMachine>(files, &Options::default()).unwrap();
    machine.step(1_000_000).unwrap();
    machine.input(None, Input::Line { text: "loop".into(), terminator: None }).unwrap();
    machine.step(1_000_000).unwrap();

    let allocations = allocation_counter::measure(|| {
        assert_eq!(machine.step(1_000_000).unwrap().state, State::Busy);
    });
    assert_eq!(allocations.count_total, 0);
}
