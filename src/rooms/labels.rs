//! `LABELS.JSON`: the title and names that `INIT.DAT` cannot give until its records are understood.
//! The file is our own; its format is in `docs/room-machine.md`.

use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};
use serde::{Deserialize, Serialize};

use super::{limits, readings};
use crate::protocol::{Direction, Error, ErrorCode};

pub const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Labels {
    pub version: Option<u32>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub language: Option<String>,
    pub code_page: Option<u16>,
    /// From object 1.
    pub objects: Vec<String>,
    pub actions: Vec<Label>,
    /// Those that mean the same in every room.
    pub buttons: Vec<Label>,
    /// In the order of `MSG.DAT`.
    pub rooms: Vec<RoomLabels>,
    /// A text as the DAT files have it, and as it is to be shown.
    pub spellings: Vec<(String, String)>,
    /// The number for each of a source's names, as in `flag searched`. The file does not keep them.
    #[serde(skip)]
    pub numbers: Vec<(String, u8)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomLabels {
    pub title: String,
    pub buttons: Vec<Label>,
}

/// What the control that sends an event says, or which point of the compass it is.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub event: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
}

impl Labels {
    /// The error's message has no subject.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut labels: Self = serde_json::from_str(text)
            .map_err(|error| Error::new(ErrorCode::Syntax, format!("has a mistake: {error}.")))?;
        labels.language = labels.language.map(|tag| tag.trim().to_owned());
        let lists = labels.rooms.iter().map(|room| &room.buttons);
        let longest = lists.chain([&labels.buttons, &labels.actions]).map(Vec::len).max();
        let refusal = match (labels.version.unwrap_or(VERSION), labels.code_page) {
            (VERSION, None | Some(437 | 850)) if longest <= Some(limits::NUMBERS) => {
                return Ok(labels);
            }
            (VERSION, None | Some(437 | 850)) => "has a list of over 256 labels.".into(),
            (VERSION, Some(page)) => format!("asks for code page {page}; there are 437 and 850."),
            (version, _) => format!("is of version {version}; Triptych reads version {VERSION}."),
        };
        Err(Error::new(ErrorCode::Unsupported, refusal))
    }

    /// The characters for the bytes from 128 up.
    pub fn code_page(&self) -> &'static [char; 128] {
        match self.code_page.unwrap_or(readings::CODE_PAGE) {
            850 => &DECODING_TABLE_CP850,
            _ => &DECODING_TABLE_CP437,
        }
    }

    pub fn object(&self, number: u8) -> Option<&str> {
        self.objects.get(usize::from(number).checked_sub(1)?).map(String::as_str)
    }

    pub fn action(&self, event: u8) -> Option<&str> {
        self.actions.iter().find(|it| it.event == event)?.label.as_deref()
    }

    pub fn button(&self, room: Option<usize>, event: u8) -> Option<&Label> {
        let own = room.and_then(|room| self.rooms.get(room)).map_or(&[][..], |room| &room.buttons);
        own.iter().chain(&self.buttons).find(|it| it.event == event)
    }
}
