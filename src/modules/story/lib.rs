//! The WebAssembly module for Z-machine stories of every version but 6.

triptych::export_machines! {
    with_history: ["story" => zmachine::ZMachine],
}
