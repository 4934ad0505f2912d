//! The WebAssembly module that replays testers' files on a build.

triptych::export_suite! {
    "story" => zmachine::ZMachine,
    "glulx" => glulx::Glulx,
    "adventure" => rooms::RoomMachine,
}
