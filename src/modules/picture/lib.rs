//! The WebAssembly module for pictures.

triptych::export_machines! {
    without_history: ["picture" => bitmap::BitmapMachine],
}
