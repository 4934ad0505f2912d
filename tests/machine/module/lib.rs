//! The test machine as a WebAssembly module, which a test serves in place of the stories’.

triptych::export_machines! {
    with_history: ["story" => test_machine::TestMachine],
}
