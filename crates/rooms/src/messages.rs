//! The message files: for each room a list of messages, each of one or more parts.

use std::collections::HashMap;

use oem_cp::decode_string_complete_table;

use super::labels::Labels;
use super::markup::{self, Node};
use super::{chunks, limits};
use protocol::{Error, ErrorCode};

/// What the scripts call a screen.
pub struct Message {
    /// The first is displayed; the others only where `%m` calls for them.
    pub parts: Vec<Part>,
}

pub struct Part {
    /// The text as it is in the file, markup and all.
    pub text: String,
    pub nodes: Vec<Node>,
}

/// A file's rooms. The error's message has no subject.
pub fn read(file: &[u8], labels: &Labels) -> Result<Vec<Vec<Message>>, Error> {
    let spellings: HashMap<&str, &str> =
        labels.spellings.iter().map(|(dos, exact)| (&**dos, &**exact)).collect();
    let mut allowance = 4 * limits::FILE_BYTES;
    let mut rooms = Vec::new();
    for room in chunks::read(file)? {
        let mut messages = Vec::new();
        for message in room.children()? {
            let refuse = |cause: String| {
                let offset = message.offset;
                Error::new(ErrorCode::TooLarge, format!("has {cause}, at offset {offset:04x}."))
            };
            let mut parts = Vec::new();
            for string in message.strings() {
                let text = decode_string_complete_table(string, labels.code_page());
                let exact = spellings.get(&*text).copied().unwrap_or(&text);
                // One long spelling could stand in for any number of short texts.
                allowance = (allowance.checked_sub(exact.len()))
                    .ok_or_else(|| refuse("over 16 MiB of text once it is respelled".into()))?;
                let nodes = markup::parse(&exact.replace("\r\n", "\n").replace('\r', "\n"))
                    .ok_or_else(|| refuse(format!("markup nested over {} deep", limits::DEPTH)))?;
                parts.push(Part { text, nodes });
            }
            messages.push(Message { parts });
        }
        rooms.push(messages);
    }
    Ok(rooms)
}

/// Calls `visit` for all the markup in these messages.
pub fn walk(messages: &[Message], visit: &mut dyn FnMut(&Node)) {
    for part in messages.iter().flat_map(|message| &message.parts) {
        markup::walk(&part.nodes, visit);
    }
}
