//! Finds the file that a descriptor's path means, among files as people really have them.

use std::collections::HashMap;

use super::file_name;
use crate::protocol::File;

pub struct Paths {
    /// Each file under its path, its path in lower case, and its bare name in lower case. A key
    /// that two files would share leads nowhere.
    indexes: [HashMap<String, Option<usize>>; 3],
}

impl Paths {
    pub fn new(files: &[File]) -> Self {
        let mut indexes: [HashMap<_, _>; 3] = Default::default();
        for (position, file) in files.iter().enumerate() {
            for (index, key) in indexes.iter_mut().zip(keys(&file.name)) {
                index.entry(key).and_modify(|it| *it = None).or_insert(Some(position));
            }
        }
        Self { indexes }
    }

    /// Files that are dropped loose have lost their folders, so a bare name will do.
    pub fn find(&self, beside: &str, path: &str) -> Option<usize> {
        let folder = &beside[..beside.len() - file_name(beside).len()];
        let keys = keys(&format!("{folder}{path}"));
        self.indexes.iter().zip(keys).find_map(|(index, key)| *index.get(&key)?)
    }
}

fn keys(path: &str) -> [String; 3] {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    let lower_case = path.to_lowercase();
    let bare = file_name(&lower_case).to_owned();
    [path, lower_case, bare]
}
