//! The crate as WebAssembly. Cargo leaves out link-time optimisation, without a word, for a package
//! that is also a Rust library; and the tests need that one to be.

pub use triptych::*;
