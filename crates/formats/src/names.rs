//! The parts of a file's name, and names in messages.

use protocol::{Error, ErrorCode};

/// The error's message has no subject.
pub fn lacking(missing: Vec<String>) -> Error {
    let message = format!("needs files that did not come with it: {}.", summary(&missing));
    Error::new(ErrorCode::MissingFiles, message).with(|it| it.missing = missing)
}

/// How a sentence about this file starts.
pub fn subject(name: &str) -> String {
    if name.is_empty() { "This file".to_owned() } else { format!("“{name}”") }
}

pub fn summary(names: &[String]) -> String {
    const MAX_LISTED: usize = 8;
    let listed = names[..names.len().min(MAX_LISTED)].join(", ");
    if names.len() > MAX_LISTED { listed + " and more" } else { listed }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `extensions` are separated by spaces.
pub fn has_extension(path: &str, extensions: &str) -> bool {
    let own = file_name(path).rsplit_once('.').map(|it| it.1);
    own.is_some_and(|own| extensions.split(' ').any(|it| it.eq_ignore_ascii_case(own)))
}

pub fn is_named_alike(name: &str, other: &str) -> bool {
    stem(name).eq_ignore_ascii_case(stem(other))
}
