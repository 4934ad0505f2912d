//! A pass's place in the lists of lines.

use super::adventure::{Adventure, CONDGALE, CONDSAL, CONDULTI, FILE_NAMES};
use super::opcodes::Opcode;
use super::readings::LIST_ORDER;
use super::scripts::{Line, List};
use super::snapshot::schema;
use super::world::Event;

#[derive(Clone, Copy)]
pub struct Cursor {
    pub event: Event,
    /// Only the lines that start by testing this counter are tried.
    counter: Option<u8>,
    /// The index in `LIST_ORDER` of the list to try after this one.
    next_list: usize,
    pub list: List,
    /// The room whose lines are meant, and the pass's `moves` when it was the current one.
    room: (usize, u32),
    line: usize,
    pub instruction: usize,
    /// What a `93` earlier in this line gave.
    pub home: Option<u8>,
    /// A `goto` led here, so the line is tried whatever it starts with.
    is_jump_target: bool,
}

impl Cursor {
    pub fn new(event: Event, counter: Option<u8>, room: (usize, u32)) -> Self {
        let list = LIST_ORDER[0];
        Self {
            event,
            counter,
            next_list: 1,
            list,
            room,
            line: 0,
            instruction: 0,
            home: None,
            is_jump_target: false,
        }
    }

    /// A cursor over the lines of a room that has just been entered, and no others.
    pub fn entering(room: (usize, u32)) -> Self {
        Self { list: List::Room, next_list: LIST_ORDER.len(), ..Self::new(Event::None, None, room) }
    }

    fn is_within(&self, adventure: &Adventure) -> bool {
        let (room, _) = self.room;
        let line = || adventure.lines(self.list, room).get(self.line);
        room < adventure.rooms.len() && line().is_none_or(|it| self.instruction <= it.code.len())
    }

    /// Once a room is left, the line under way is the last of its own to run.
    pub fn line<'a>(&self, adventure: &'a Adventure, moves: u32) -> Option<&'a Line> {
        let (room, moves_then) = self.room;
        let is_left = self.list == List::Room && moves != moves_then && self.instruction == 0;
        adventure.lines(self.list, room).get(self.line).filter(|_| !is_left)
    }

    pub fn tries(&self, line: &Line) -> bool {
        let tests = |counter| {
            let first = line.code.first().filter(|it| it.first == counter);
            first.is_some_and(|it| matches!(it.opcode, Opcode::IfEqual | Opcode::IfBelow))
        };
        self.is_jump_target || self.counter.is_none_or(tests)
    }

    fn at_line(self, line: usize) -> Self {
        Self { line, instruction: 0, home: None, is_jump_target: false, ..self }
    }

    pub fn in_next_line(self) -> Self {
        self.at_line(self.line + 1)
    }

    pub fn in_next_list(self) -> Option<Self> {
        let list = *LIST_ORDER.get(self.next_list)?;
        Some(Self { list, next_list: self.next_list + 1, ..self.at_line(0) })
    }

    /// A jump does not return, and the room's lines are not tried a second time after it.
    pub fn in_room_line(self, room: (usize, u32), line: usize) -> Self {
        let after_room =
            LIST_ORDER.iter().position(|&list| list == List::Room).map_or(0, |it| it + 1);
        let next_list = self.next_list.max(after_room);
        Self { list: List::Room, room, next_list, is_jump_target: true, ..self.at_line(line) }
    }

    /// The file, room, line and offset, as the listing gives them.
    pub fn place(&self, adventure: &Adventure) -> String {
        let (room, _) = self.room;
        let list = match self.list {
            List::General => FILE_NAMES[CONDGALE].into(),
            List::Room => format!("{}, room {}", FILE_NAMES[CONDSAL], adventure.room_number(room)),
            List::Ultimate => FILE_NAMES[CONDULTI].into(),
        };
        let line = &adventure.lines(self.list, room)[self.line];
        let offset = line.offset + line.position_of(self.instruction);
        format!(
            "{list}, line {}, offset {offset:04x}",
            self.line + usize::from(adventure.first.line)
        )
    }
}

impl Cursor {
    pub fn to_stored(self) -> schema::Cursor {
        schema::Cursor {
            event: match self.event {
                Event::Control(number, object) => schema::Event::Control(number, object),
                Event::Global(number) => schema::Event::Global(number),
                Event::None => schema::Event::None,
            },
            counter: self.counter,
            next_list: self.next_list as u64,
            list: match self.list {
                List::General => schema::List::General,
                List::Room => schema::List::Room,
                List::Ultimate => schema::List::Ultimate,
            },
            room: self.room.0 as u64,
            moves: self.room.1,
            line: self.line as u64,
            instruction: self.instruction as u64,
            home: self.home,
            is_jump_target: self.is_jump_target,
        }
    }

    pub fn from_stored(stored: schema::Cursor, adventure: &Adventure) -> Option<Self> {
        let cursor = Self {
            event: match stored.event {
                schema::Event::Control(number, object) => Event::Control(number, object),
                schema::Event::Global(number) => Event::Global(number),
                schema::Event::None => Event::None,
            },
            counter: stored.counter,
            next_list: stored.next_list.try_into().ok()?,
            list: match stored.list {
                schema::List::General => List::General,
                schema::List::Room => List::Room,
                schema::List::Ultimate => List::Ultimate,
            },
            room: (stored.room.try_into().ok()?, stored.moves),
            line: stored.line.try_into().ok()?,
            instruction: stored.instruction.try_into().ok()?,
            home: stored.home,
            is_jump_target: stored.is_jump_target,
        };
        cursor.is_within(adventure).then_some(cursor)
    }
}
