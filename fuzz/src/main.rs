//! Gives libFuzzer the target that `$TARGET` names. `tools/fuzz.js` runs it.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use triptych_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("TARGET").unwrap_or_default();
    let names: Vec<_> = TARGETS.iter().map(|it| it.name).collect();
    let found = TARGETS.iter().find(|it| it.name == name);
    found.unwrap_or_else(|| panic!("$TARGET must be one of {}", names.join(", ")))
});

fn write_seeds() {
    let Ok(corpus) = env::var("CORPUS") else { return };
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).expect("$CORPUS must be a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| drop((TARGET.run)(bytes)));
