//! The WebAssembly module for stories that speak GlkOte's JSON: on a page that records transcripts,
//! and in the `remglk` command.

mod remglk;

triptych::export_machines! {
    with_history: ["story" => zmachine::ZMachine, "glulx" => glulx::Glulx],
}
