//! Lists each room's texts beside its scripts, for anyone studying an adventure. The notation is
//! in `docs/reference/room-machine.md`.

use oem_cp::decode_string_complete_table;

use super::adventure::{Adventure, index_of};
use super::chunks::word;
use super::controls::known_label;
use super::limits;
use super::markup::{self, Node};
use super::messages::{self, Message};
use super::opcodes::{Instruction, Opcode, Operands, why_undecoded};
use super::readings::FIRST_PART;
use super::scripts::{Line, List};
use protocol::{Error, ErrorCode, Row};

const HEADER_BYTES: usize = 80;
const SHORTEST_NAME: usize = 3;
/// How much of a text is quoted beside an instruction.
const QUOTE: usize = 48;

/// All of the adventure, or only the room numbered `at`.
pub fn listing(adventure: &Adventure, at: Option<u32>) -> Result<String, Error> {
    let mut listing = Listing { adventure, text: String::new() };
    match at {
        Some(at) => {
            let room =
                (0..adventure.rooms.len()).find(|&it| adventure.room_number(it) == at as usize);
            let message = format!("There is no room {at:x} (in hexadecimal).");
            listing.room(room.ok_or(Error::new(ErrorCode::BadArgument, message))?);
        }
        None => listing.write_all(),
    }
    Ok(listing.text.trim_start().to_owned())
}

/// The scripts alone, in the order that a pass tries them.
pub fn rows(adventure: &Adventure) -> Vec<Row> {
    let rooms = (0..adventure.rooms.len()).map(|it| (List::Room, Some(it)));
    let mut rows = Vec::new();
    for (list, room) in
        [(List::General, None)].into_iter().chain(rooms).chain([(List::Ultimate, None)])
    {
        let mut listing = Listing { adventure, text: String::new() };
        listing.row(&match (list, room) {
            (_, Some(room)) => format!("Room {}", adventure.room_number(room)),
            (List::General, _) => "CONDGALE.DAT".into(),
            _ => "CONDULTI.DAT".into(),
        });
        listing.lines(adventure.lines(list, room.unwrap_or(0)), room);
        rows.extend(Row::all_of(&listing.text, list.base()));
    }
    rows
}

struct Listing<'a> {
    adventure: &'a Adventure,
    text: String,
}

impl Listing<'_> {
    fn write_all(&mut self) {
        let adventure = self.adventure;
        let first = &adventure.first;
        self.row(&format!(
            "Rooms count from {}, screens from {}, global screens from {} and lines from {}. \
             Connectives are {}.",
            first.room,
            first.screen,
            first.global_screen,
            first.line,
            if adventure.is_postfix { "postfix" } else { "infix" }
        ));
        (0..adventure.rooms.len()).for_each(|room| self.room(room));
        self.heading("MSGGEN.DAT");
        self.screens(&adventure.global_screens, first.global_screen);
        self.heading("CONDGALE.DAT");
        self.lines(&adventure.general, None);
        self.heading("CONDULTI.DAT");
        self.lines(&adventure.ultimate, None);
        self.init();
    }

    fn room(&mut self, index: usize) {
        let adventure = self.adventure;
        let title = adventure.labels.rooms.get(index).map(|it| format!(": {}", it.title));
        self.heading(&format!(
            "Room {}{}",
            adventure.room_number(index),
            title.unwrap_or_default()
        ));
        self.screens(&adventure.rooms[index].screens, adventure.first.screen);
        self.lines(&adventure.rooms[index].lines, Some(index));
    }

    fn screens(&mut self, screens: &[Message], first: u8) {
        for (number, Message { parts }) in (usize::from(first)..).zip(screens) {
            self.row(&format!("  screen {number}: \"{}\"", parts[0].text));
            for (number, part) in (FIRST_PART..).zip(parts).skip(1) {
                self.row(&format!("    part {number}: \"{}\"", part.text));
            }
        }
    }

    fn lines(&mut self, lines: &[Line], room: Option<usize>) {
        let adventure = self.adventure;
        let links =
            link_labels(room.map_or(&adventure.global_screens, |it| &adventure.rooms[it].screens));
        for (number, line) in (usize::from(adventure.first.line)..).zip(lines) {
            let rule = line.rule.map(|it| format!(" (line {it} of the source)"));
            self.row(&format!("  line {number}{}", rule.unwrap_or_default()));
            let (mut at, mut room) = (0, room);
            while let Some(&byte) = line.bytes.get(at) {
                let instruction = Instruction::decode(&line.bytes[at..]);
                let end = instruction.map_or(line.bytes.len(), |it| at + it.size());
                let bytes: String =
                    line.bytes[at..end].iter().map(|it| format!("{it:02x} ")).collect();
                let meaning = match instruction {
                    Some(it) => {
                        let comment =
                            self.comment(it, &mut room, &links).filter(|it| !it.is_empty());
                        let comment = comment.map(|it| format!("; {it}")).unwrap_or_default();
                        format!("{:22}{comment}", notation(it))
                    }
                    None => format!("({})", why_undecoded(byte)),
                };
                self.row(format!("    {:04x}: {bytes:13}{meaning}", line.offset + at).trim_end());
                at = end;
            }
        }
    }

    /// The text or name that an operand stands for. `room` follows the line from room to room.
    fn comment<'a>(
        &'a self,
        Instruction { opcode, first: operand, second }: Instruction,
        room: &mut Option<usize>,
        links: &[Option<String>],
    ) -> Option<String> {
        let Adventure { rooms, global_screens, labels, first, .. } = self.adventure;
        let quote = |screens: &'a [Message], first| {
            Some(screens[index_of(operand, first, screens.len())?].parts[0].text.trim())
        };
        let comment = match opcode {
            Opcode::IfCarried | Opcode::Gain | Opcode::Drop => labels.object(operand)?,
            Opcode::Screen => quote(&rooms[(*room)?].screens, first.screen)?,
            Opcode::GlobalScreen => quote(global_screens, first.global_screen)?,
            Opcode::Room => {
                *room = index_of(operand, first.room, rooms.len());
                &labels.rooms.get((*room)?)?.title
            }
            Opcode::IfEvent if second != 0 => {
                return Some(format!(
                    "{} {}",
                    labels.action(operand)?,
                    labels.object(second as u8)?
                ));
            }
            Opcode::IfEvent => match &links[usize::from(operand)] {
                Some(label) => label,
                None => known_label(self.adventure, *room, operand)?,
            },
            _ => return None,
        };
        Some(comment.chars().take(QUOTE).collect())
    }

    fn init(&mut self) {
        let init = &self.adventure.init;
        let (header, records) = init.split_at(init.len().min(HEADER_BYTES));
        self.heading("INIT.DAT");
        for (row, words) in header.as_chunks().0.chunks(8).enumerate() {
            let words: String = words.iter().map(|&it| format!(" {:04x}", word(it))).collect();
            self.row(&format!("    {:04x}:{words}", row * 16));
        }
        let mut offset = header.len();
        for run in records.split(u8::is_ascii_control) {
            if run.len() >= SHORTEST_NAME {
                let name = decode_string_complete_table(run, self.adventure.labels.code_page());
                self.row(&format!("    {offset:04x}: \"{name}\""));
            }
            offset += run.len() + 1;
        }
    }

    fn heading(&mut self, heading: &str) {
        self.text.push('\n');
        self.row(heading);
    }

    /// Control characters are spelled out, so that a row stays a row.
    fn row(&mut self, row: &str) {
        for character in row.chars() {
            match character {
                '\r' => self.text.push_str("\\r"),
                '\n' => self.text.push_str("\\n"),
                _ if character.is_control() => self.text += &format!("\\x{:02x}", character as u32),
                _ => self.text.push(character),
            }
        }
        self.text.push('\n');
    }
}

fn notation(Instruction { opcode, first, second }: Instruction) -> String {
    let name = opcode.name();
    match opcode.operands() {
        Operands::None => name.to_owned(),
        Operands::Byte => format!("{name} {first}"),
        Operands::TwoBytes | Operands::ByteAndWord => format!("{name} {first} {second}"),
    }
}

/// For each event, the first link that sends it.
fn link_labels(screens: &[Message]) -> Vec<Option<String>> {
    let mut labels = vec![None; limits::NUMBERS];
    messages::walk(screens, &mut |node| {
        if let Node::Link(event, nodes) = node {
            labels[usize::from(*event)].get_or_insert_with(|| {
                let mut label = String::new();
                markup::walk(nodes, &mut |node| {
                    if let Node::Text(text) = node {
                        label.push_str(text);
                    }
                });
                format!("[{label}]")
            });
        }
    });
    labels
}
