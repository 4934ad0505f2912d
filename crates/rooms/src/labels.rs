//! `LABELS.JSON`: the title and names that `INIT.DAT` cannot give until its records are understood.
//! The file is our own; its format is in `docs/reference/room-machine.md`.

use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};
use serde::Serialize;

use super::source::Symbols;
use super::{i18n, limits, readings};
use formats::json::{Document, Field};
use protocol::{Direction, Error, ErrorCode, Identity};

const VERSION: i32 = 3;
const FIELDS: [&str; 16] = [
    "version",
    "title",
    "author",
    "language",
    "codePage",
    "objects",
    "actions",
    "buttons",
    "rooms",
    "spellings",
    "pictures",
    "results",
    "classroom",
    "undo",
    "id",
    "formerTitle",
];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Labels {
    pub version: Option<i32>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub language: Option<String>,
    pub code_page: Option<i32>,
    /// From object 1.
    pub objects: Vec<String>,
    pub actions: Vec<Label>,
    /// The buttons that mean the same in every room.
    pub buttons: Vec<Label>,
    /// In the order of `MSG.DAT`.
    pub rooms: Vec<RoomLabels>,
    /// A text as the DAT files have it, and as it is to be shown.
    pub spellings: Vec<(String, String)>,
    // Version 2 adds the next three fields.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<PictureLabel>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<ResultLabel>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub classroom: bool,
    // Version 3 adds the next three fields.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former_title: Option<String>,
    /// Empty unless the adventure was loaded from its source. The file does not keep them.
    #[serde(skip)]
    pub symbols: Symbols,
}

#[derive(Default, Serialize)]
pub struct RoomLabels {
    pub title: String,
    pub buttons: Vec<Label>,
}

#[derive(Serialize)]
pub struct PictureLabel {
    pub file: String,
    pub description: String,
}

/// A counter that is shown at the end.
#[derive(Serialize)]
pub struct ResultLabel {
    pub counter: u8,
    pub label: String,
}

/// What the control that sends an event says, or which point of the compass it is.
#[derive(Serialize)]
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
        let document = Document::parse(text)?;
        let version = document.root().version(VERSION)?;
        let root = document.root().only(&FIELDS)?;
        let code_page = root.get("codePage")?.optional(Field::integer)?;
        if let Some(page) = code_page.filter(|page| ![437, 850].contains(page)) {
            let message = format!("asks for code page {page}; there are 437 and 850.");
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        Ok(Self {
            version: Some(version),
            pictures: root.get("pictures")?.list(read_picture)?,
            results: root.get("results")?.list(read_result)?,
            classroom: root.get("classroom")?.optional(Field::boolean)?.unwrap_or(false),
            undo: root.get("undo")?.optional(Field::boolean)?.unwrap_or(false),
            id: root.get("id")?.optional(Field::text)?,
            former_title: root.get("formerTitle")?.optional(Field::text)?,
            title: root.get("title")?.optional(Field::text)?,
            author: root.get("author")?.optional(Field::text)?,
            language: root.get("language")?.optional(read_language)?,
            code_page,
            objects: root.get("objects")?.list(Field::text)?,
            actions: read_labels(root.get("actions")?)?,
            buttons: read_labels(root.get("buttons")?)?,
            rooms: root.get("rooms")?.list(read_room)?,
            spellings: root.get("spellings")?.list(read_spelling)?,
            symbols: Symbols::default(),
        })
    }

    /// Whether [`marks`](crate::marks) in its spellings mean anything.
    pub fn has_marks(&self) -> bool {
        self.version >= Some(2)
    }

    pub fn identity(&self) -> Option<Identity> {
        Some(Identity { id: self.id.clone()?, former_title: self.former_title.clone() })
    }

    pub fn to_file(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).unwrap_or_default() + "\n").into()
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

fn read_language(field: Field) -> Result<String, Error> {
    let tag = Some(field.text()?.trim().to_owned()).filter(|tag| i18n::is_language(tag));
    tag.ok_or_else(|| field.must_be(i18n::LANGUAGE_FORM))
}

fn read_picture(picture: Field) -> Result<PictureLabel, Error> {
    let file = picture.only(&["file", "description"])?.get("file")?.text()?;
    let description = picture.get("description")?.optional(Field::text)?.unwrap_or_default();
    Ok(PictureLabel { file, description })
}

fn read_result(result: Field) -> Result<ResultLabel, Error> {
    let counter = read_byte(result.only(&["counter", "label"])?.get("counter")?)?;
    Ok(ResultLabel { counter, label: result.get("label")?.text()? })
}

fn read_byte(field: Field) -> Result<u8, Error> {
    field.integer()?.try_into().map_err(|_| field.must_be("from 0 to 255"))
}

fn read_room(room: Field) -> Result<RoomLabels, Error> {
    let title = room.only(&["title", "buttons"])?.get("title")?.optional(Field::text)?;
    Ok(RoomLabels { title: title.unwrap_or_default(), buttons: read_labels(room.get("buttons")?)? })
}

fn read_labels(list: Field) -> Result<Vec<Label>, Error> {
    let labels = Some(list.list(read_label)?).filter(|it| it.len() <= limits::NUMBERS);
    labels.ok_or_else(|| Error::new(ErrorCode::Unsupported, "has a list of over 256 labels."))
}

fn read_label(label: Field) -> Result<Label, Error> {
    let event = label.only(&["event", "label", "direction"])?.get("event")?;
    Ok(Label {
        event: read_byte(event)?,
        label: label.get("label")?.optional(Field::text)?,
        direction: label.get("direction")?.optional(read_direction)?,
    })
}

fn read_direction(field: Field) -> Result<Direction, Error> {
    let name = field.text()?;
    let found = Direction::NAMED.iter().find(|it| it.0 == name).map(|it| it.1);
    found.ok_or_else(|| field.must_be(Direction::FORM))
}

fn read_spelling(pair: Field) -> Result<(String, String), Error> {
    let texts = <[String; 2]>::try_from(pair.list(Field::text)?);
    Ok(texts.map_err(|_| pair.must_be("pairs of texts"))?.into())
}
