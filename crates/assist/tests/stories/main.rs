//! The aids on third-party stories. Those are not ours to distribute, so the tests run only where
//! `$STORIES` or `../shared/stories` has them.

mod map;
mod titles;

use std::path::{Path, PathBuf};

use protocol::{File, Info, Options};
use zmachine::ZMachine;

fn stories() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.join(std::env::var_os("STORIES").unwrap_or("../shared/stories".into()))
}

/// The file is given no name, so a title can only be the story's own.
fn load(path: &Path, options: &Options) -> (ZMachine, Info) {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    formats::load(vec![File { name: String::new(), bytes }], options).unwrap()
}
