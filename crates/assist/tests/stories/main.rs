//! The aids on third-party stories. Those are not ours to distribute, so the tests run only where
//! `$STORIES` or `../shared/stories` has them.

mod map;
mod titles;

use std::io::Write;
use std::path::{Path, PathBuf};

use protocol::{File, Info, Options};
use zmachine::ZMachine;

fn stories(test: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/stories");
    let folder = std::env::var_os("STORIES").map_or_else(beside, PathBuf::from);
    if !folder.is_dir() {
        // The test harness would hide what `eprintln!` prints.
        let _ = writeln!(std::io::stderr(), "skipped {test}: $STORIES names no folder");
        return None;
    }
    Some(folder)
}

/// The file is given no name, so a title can only be the story's own.
fn load(path: &Path, options: &Options) -> (ZMachine, Info) {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    formats::load(vec![File { name: String::new(), bytes }], options).unwrap()
}
