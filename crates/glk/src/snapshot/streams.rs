//! Streams and files, to and from their stored forms.

use protocol::{FileKind, WindowId};

use super::schema;
use crate::encoding::Encoding;
use crate::files::{File, Home, Status};
use crate::memory::{Array, Width};
use crate::objects::{FileId, Id};
use crate::streams::{Counts, FileMode, Stream, Target};

/// In the order of their stored numbers.
const ENCODINGS: [Encoding; 4] =
    [Encoding::Bytes, Encoding::Utf8, Encoding::Words, Encoding::Latin1];
const STATUSES: [Status; 4] = [Status::Unread, Status::Same, Status::Changed, Status::Refused];

fn number_among<T: PartialEq>(all: &[T], wanted: T) -> u8 {
    all.iter().position(|it| *it == wanted).unwrap_or(0) as u8
}

pub fn load_width(is_unicode: bool) -> Width {
    if is_unicode { Width::Word } else { Width::Byte }
}

pub fn store_array(Array { address, length, width }: Array) -> schema::Array {
    schema::Array { address, length, is_unicode: width == Width::Word }
}

pub fn load_array(schema::Array { address, length, is_unicode }: schema::Array) -> Array {
    Array { address, length, width: load_width(is_unicode) }
}

pub fn store_stream(&Stream { target, mode, position, counts }: &Stream) -> schema::Stream {
    let number_of = |encoding| number_among(&ENCODINGS, encoding);
    let target = match target {
        Target::Window(id) => schema::Target::Window(id.0),
        Target::Memory { array, end } => schema::Target::Memory { array: store_array(array), end },
        Target::File(id, it) => schema::Target::File { id: id.number(), encoding: number_of(it) },
        Target::Resource(number, it) => {
            schema::Target::Resource { number, encoding: number_of(it) }
        }
    };
    schema::Stream { target, mode: mode as u32, position, counts: [counts.read, counts.written] }
}

pub fn load_stream(
    schema::Stream { target, mode, position, counts: [read, written] }: schema::Stream,
) -> Option<Stream> {
    let numbered = |number: u8| ENCODINGS.get(usize::from(number)).copied();
    let target = match target {
        schema::Target::Window(id) => Target::Window(WindowId(id)),
        schema::Target::Memory { array, end } => Target::Memory { array: load_array(array), end },
        schema::Target::File { id, encoding } => Target::File(FileId::new(id), numbered(encoding)?),
        schema::Target::Resource { number, encoding } => {
            Target::Resource(number, numbered(encoding)?)
        }
    };
    // Version 1 kept any number that the story gave.
    let mode = FileMode::from_number(mode).unwrap_or(FileMode::ReadWrite);
    Some(Stream { target, mode, position, counts: Counts { read, written } })
}

pub fn store_file(File { home, bytes, status }: &File) -> schema::File {
    let home = match home {
        Home::Named(name) => schema::Home::Named(name.clone()),
        Home::Chosen(FileKind::Position) => schema::Home::Position,
        Home::Chosen(FileKind::Data) => schema::Home::Data,
        Home::Chosen(FileKind::Commands) => schema::Home::Commands,
        Home::Temporary => schema::Home::Temporary,
        Home::Transcript => schema::Home::Transcript,
        Home::Recording => schema::Home::Recording,
    };
    schema::File { home, status: number_among(&STATUSES, *status), bytes: bytes.clone() }
}

pub fn load_file(schema::File { home, status, bytes }: schema::File) -> Option<File> {
    let home = match home {
        schema::Home::Named(name) => Home::Named(name),
        schema::Home::Position => Home::Chosen(FileKind::Position),
        schema::Home::Data => Home::Chosen(FileKind::Data),
        schema::Home::Commands => Home::Chosen(FileKind::Commands),
        schema::Home::Temporary => Home::Temporary,
        schema::Home::Transcript => Home::Transcript,
        schema::Home::Recording => Home::Recording,
    };
    Some(File { home, bytes, status: *STATUSES.get(usize::from(status))? })
}
