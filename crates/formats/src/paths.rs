//! Finds the file that a descriptor's path means, among files as people really have them.

use std::collections::HashMap;

use crate::names::file_name;
use protocol::File;

pub struct Paths {
    exact: HashMap<String, usize>,
    /// A path that two files would share leads nowhere.
    lower_case: HashMap<String, Option<usize>>,
    compose: fn(&str) -> String,
}

impl Paths {
    pub fn new(files: &[File], compose: fn(&str) -> String) -> Self {
        let (mut exact, mut lower_case) = (HashMap::new(), HashMap::new());
        for (position, file) in files.iter().enumerate() {
            exact.entry(tidy(&file.name)).or_insert_with_key(|path| {
                let entry = lower_case.entry(path.to_lowercase());
                entry.and_modify(|it| *it = None).or_insert(Some(position));
                position
            });
        }
        Self { exact, lower_case, compose }
    }

    /// `path` is relative to the file called `beside`.
    pub fn find(&self, beside: &str, path: &str) -> Option<usize> {
        let folder = &beside[..beside.len() - file_name(beside).len()];
        let path = tidy(&format!("{folder}{}", (self.compose)(path)));
        self.exact.get(&path).copied().or_else(|| *self.lower_case.get(&path.to_lowercase())?)
    }

    /// Files that are dropped loose have lost their folders.
    pub fn find_loose(&self, beside: &str, path: &str) -> Option<usize> {
        self.find(beside, path).or_else(|| self.find(beside, file_name(path)))
    }
}

/// With forward slashes, and no `.` or needless `..`.
pub fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
