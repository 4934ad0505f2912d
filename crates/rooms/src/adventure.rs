//! An adventure's files, read: all that never changes during play.

use super::controls::{self, Control};
use super::i18n::Strings;
use super::labels::Labels;
use super::markup::Node;
use super::messages::{self, Message};
use super::opcodes::Opcode;
use super::scripts::{self, Line, List};
use super::{limits, readings};
use protocol::{Error, ErrorCode, File, Picture};

/// The six files of a game.
pub use formats::adventure::FILE_NAMES;

pub const MSG: usize = 0;
pub const MSGGEN: usize = 1;
pub const CONDSAL: usize = 2;
pub const CONDGALE: usize = 3;
pub const CONDULTI: usize = 4;
pub const INIT: usize = 5;

pub struct Adventure {
    /// At least one.
    pub rooms: Vec<Room>,
    pub global_screens: Vec<Message>,
    pub general: Vec<Line>,
    pub ultimate: Vec<Line>,
    /// The controls that the game-wide lists test.
    pub controls: Vec<Control>,
    /// Not understood, so only listed.
    pub init: Vec<u8>,
    pub labels: Labels,
    /// A picture for each one that the labels list, and the files that the pictures are in.
    pub pictures: Vec<Picture>,
    pub picture_files: Vec<File>,
    pub strings: &'static Strings,
    pub first: FirstNumbers,
    pub is_postfix: bool,
    pub uses_first_name: bool,
    pub uses_surname: bool,
}

pub struct Room {
    pub screens: Vec<Message>,
    pub lines: Vec<Line>,
    /// The controls that the room's own lines test.
    pub controls: Vec<Control>,
    /// For each event, whether a text of this room or a global one can send it.
    pub sent_by_text: [bool; limits::NUMBERS],
}

/// What the scripts call the first of each kind.
pub struct FirstNumbers {
    pub room: u8,
    pub screen: u8,
    pub global_screen: u8,
    pub line: u8,
}

impl Adventure {
    /// `files` are in the order of [`FILE_NAMES`]. The error's message starts with one of those.
    pub fn new(files: [&[u8]; 6], labels: Labels) -> Result<Self, Error> {
        let name = |file: usize| move |error: Error| error.about(FILE_NAMES[file]);
        let read_messages = |file| messages::read(files[file], &labels).map_err(name(file));
        let read_scripts = |file| scripts::read(files[file]).map_err(name(file));
        let (screens, groups) = (read_messages(MSG)?, read_scripts(CONDSAL)?);
        check_counts(screens.len(), groups.len())?;
        let global_screens: Vec<_> = read_messages(MSGGEN)?.into_iter().flatten().collect();
        let general: Vec<_> = read_scripts(CONDGALE)?.into_iter().flatten().collect();
        let ultimate: Vec<_> = read_scripts(CONDULTI)?.into_iter().flatten().collect();

        let lines = || groups.iter().chain([&general, &ultimate]).flatten();
        let first = |opcodes: &[Opcode]| {
            let code = lines().flat_map(|line| &line.code);
            readings::first_number(
                code.filter(|it| opcodes.contains(&it.opcode)).map(|it| it.first),
            )
        };
        let uses = |wanted: Node| {
            let mut is_used = false;
            for list in screens.iter().chain([&global_screens]) {
                messages::walk(list, &mut |node| is_used |= *node == wanted);
            }
            is_used
        };
        let sent_anywhere = controls::sent_by(&global_screens, [false; limits::NUMBERS]);
        let room = |(screens, lines): (Vec<Message>, Vec<Line>)| Room {
            controls: controls::tested_by(&[&lines]),
            sent_by_text: controls::sent_by(&screens, sent_anywhere),
            screens,
            lines,
        };
        Ok(Self {
            first: FirstNumbers {
                room: first(&[Opcode::Room]),
                screen: first(&[Opcode::Screen, Opcode::Home]),
                global_screen: first(&[Opcode::GlobalScreen]),
                line: first(&[Opcode::Goto]),
            },
            is_postfix: readings::is_postfix(lines().flat_map(Line::conditions)),
            uses_first_name: uses(Node::FirstName),
            uses_surname: uses(Node::Surname),
            controls: controls::tested_by(&[&general, &ultimate]),
            strings: Strings::of(labels.language.as_deref()),
            init: files[INIT].to_vec(),
            rooms: screens.into_iter().zip(groups).map(room).collect(),
            global_screens,
            general,
            ultimate,
            labels,
            pictures: Vec::new(),
            picture_files: Vec::new(),
        })
    }

    /// `rules` are those of [`Compiled`](super::source::Compiled).
    pub fn trace_to(&mut self, rules: &[Option<u32>]) {
        let in_rooms = self.rooms.iter_mut().flat_map(|room| &mut room.lines);
        let lines = self.general.iter_mut().chain(&mut self.ultimate).chain(in_rooms);
        lines.zip(rules).for_each(|(line, &rule)| line.rule = rule);
    }

    pub fn lines(&self, list: List, room: usize) -> &[Line] {
        match list {
            List::General => &self.general,
            List::Room => &self.rooms[room].lines,
            List::Ultimate => &self.ultimate,
        }
    }

    pub fn object_name(&self, number: u8) -> String {
        let unknown = || format!("{} {number}", self.strings.object);
        self.labels.object(number).map_or_else(unknown, str::to_owned)
    }

    /// The room with this index, as the scripts number it.
    pub fn room_number(&self, room: usize) -> usize {
        room + usize::from(self.first.room)
    }
}

/// The index that an operand means, in a list of `length` whose first is called `first`.
pub fn index_of(operand: u8, first: u8, length: usize) -> Option<usize> {
    Some(usize::from(operand.checked_sub(first)?)).filter(|&index| index < length)
}

fn check_counts(rooms: usize, groups: usize) -> Result<(), Error> {
    let (code, message) = match rooms {
        0 => (ErrorCode::Empty, "MSG.DAT has no rooms.".into()),
        _ if rooms > limits::NUMBERS => {
            (ErrorCode::TooLarge, format!("MSG.DAT has {rooms} rooms; scripts can name only 256."))
        }
        _ if rooms != groups => (
            ErrorCode::Damaged,
            format!(
                "MSG.DAT and CONDSAL.DAT should have the same number of rooms, but have {rooms} \
                 and {groups}. One is cut off, or from another adventure."
            ),
        ),
        _ => return Ok(()),
    };
    Err(Error::new(code, message))
}
