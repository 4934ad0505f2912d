//! The WebAssembly module for Z-machine stories of version 6. It plays the other versions too.

triptych::export_machines! {
    with_history: ["story" => zmachine::ZMachine],
}
