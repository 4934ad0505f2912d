//! The replies that an author has accepted in place of a case's own.
//! `docs/reference/stored-formats.md` describes the file.

use std::collections::HashMap;

use history::{format_id, parse_id};
use protocol::{Error, ErrorCode};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// **These types are a stored format**: a field may be added if it is optional.
#[derive(Serialize, Deserialize)]
struct Contents {
    #[serde(rename = "triptych-blessed")]
    version: u32,
    replies: Vec<Blessed>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blessed {
    key: String,
    /// For whoever reads the file.
    command: String,
    pub reply: String,
    /// The move does not fit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stops: bool,
}

impl Blessed {
    pub fn new(key: u64, command: String, reply: &str, stops: bool) -> Self {
        Self { key: format_id(key), command, reply: reply.into(), stops }
    }
}

/// Each reply by its key. `name` is the case's.
pub fn read(file: &[u8], name: &str) -> Result<HashMap<u64, Blessed>, Error> {
    let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let problem = match serde_json::from_slice(json) {
        Ok(Contents { version: VERSION, replies }) => {
            return Ok(replies.into_iter().map(|it| (parse_id(&it.key), it)).collect());
        }
        Ok(_) => "come from a newer Triptych".into(),
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(Error::new(ErrorCode::Damaged, format!("The blessed replies of “{name}” {problem}.")))
}

pub fn write(replies: Vec<Blessed>) -> String {
    let json = serde_json::to_string_pretty(&Contents { version: VERSION, replies });
    json.expect("strings and numbers are always JSON") + "\n"
}
