//! Reads version 1 of the log and the link. **This reader is frozen**: it describes bytes that
//! released programs have written. `docs/reference/stored-formats.md` has the layout.

use std::ops::Range;

use borsh::BorshDeserialize;
use protocol::{Input, Layout, Part, Update, WindowId, WindowKind, WindowUpdate};

use crate::history::Turns;
use crate::schema::{self, Pointer, decode, values};
use crate::screen::Screen;
use crate::tree::{Index, Tree};
use crate::turn::{self, Event, Turn};
use crate::{Failure, delta, log};

const VERSION: u8 = 1;
/// Every hundredth snapshot was whole.
const LONGEST_CHAIN: usize = 100;

#[derive(BorshDeserialize)]
enum Record {
    /// The moment's [`StoredTurn`] follows, and then its snapshot's pieces.
    Moment {
        id: u64,
        parent: Option<u64>,
        moves: u32,
        time: u64,
        is_whole: bool,
    },
    Here {
        moment: u64,
        tip: u64,
        time: u64,
    },
    /// Names the whole branch that `moment` is on.
    Name {
        moment: u64,
        name: String,
    },
}

#[derive(BorshDeserialize)]
struct StoredTurn {
    events: Vec<StoredEvent>,
    label: String,
    place: String,
    text: Vec<values::Update>,
}

#[derive(BorshDeserialize)]
enum StoredEvent {
    Start(values::Start),
    Input(values::Input),
    Ticks(u32),
    LoadSave(Vec<u8>),
}

#[derive(BorshDeserialize)]
enum Piece {
    Copy { first: u16, count: u16 },
    Patch { model: u16, length: u32, patches: Vec<u8> },
}

/// The first part of every snapshot.
#[derive(BorshDeserialize)]
struct StoredScreen {
    size: (u32, u32),
    updates: Vec<values::Update>,
}

pub struct Log {
    bytes: Vec<u8>,
    tree: Tree,
    /// For each moment, where its turn and pieces are, and whether its snapshot is whole.
    bodies: Vec<(Range<usize>, bool)>,
    /// The snapshot that was read last.
    last: Option<(Index, Vec<Part>)>,
    /// The places of the rows that could not be read whole.
    pub damaged: Vec<usize>,
}

impl Log {
    /// Each row is a whole number of frames.
    pub fn new(rows: &[&[u8]]) -> Self {
        let (tree, bodies, last, damaged) = Default::default();
        let mut log = Self { bytes: rows.concat(), tree, bodies, last, damaged };
        let (mut row_end, mut now) = (0, 0);
        for (number, &(mut rest)) in rows.iter().enumerate() {
            row_end += rest.len();
            let mut is_whole = true;
            while !rest.is_empty() {
                let mut body = take_frame(&mut rest).unwrap_or_default();
                let end = row_end - rest.len();
                match Record::deserialize(&mut body) {
                    Ok(record) => log.add(record, end - body.len()..end, &mut now),
                    Err(_) => is_whole = false,
                }
            }
            log.damaged.extend((!is_whole).then_some(number));
        }
        log
    }

    /// `now` is the latest time so far. A name has no time of its own.
    fn add(&mut self, record: Record, body: Range<usize>, now: &mut u64) {
        let record = match record {
            Record::Moment { id, .. } if self.tree.find(id).is_some() => return,
            Record::Moment { id, parent, moves, time, is_whole } => {
                let tree = &self.tree;
                let is_tip = |it: Index| tree.cursor(it, None).tip == it;
                let continues = parent.and_then(|id| tree.find(id)).is_some_and(is_tip);
                let digest = turn::digest_of(&read_turn(&self.bytes[body.clone()]).events);
                self.bodies.push((body, is_whole));
                *now = time.max(*now);
                schema::Record::Moment(schema::Moment {
                    id,
                    parent,
                    digest,
                    moves,
                    time,
                    starts_branch: !continues,
                    keeps_name: continues,
                    turn: Pointer::default(),
                    snapshot: Pointer::default(),
                })
            }
            Record::Here { moment, tip, time } => {
                *now = time.max(*now);
                schema::Record::ResumePoint { moment, tip, time }
            }
            Record::Name { moment, name } => {
                *now = now.saturating_add(1);
                schema::Record::Name { moment, name, time: *now }
            }
        };
        self.tree.add(record);
    }

    /// A moment's snapshot, with its screen as version 2 has it. `original` is the machine's.
    pub fn snapshot(
        &mut self,
        index: Index,
        original: &[Part],
        layout: &Layout,
    ) -> Option<Vec<Part>> {
        let (mut chain, mut parts) = (Vec::new(), None);
        for moment in self.tree.line(index).take(LONGEST_CHAIN + 1) {
            if let Some((_, known)) = self.last.as_ref().filter(|(last, _)| *last == moment) {
                parts = Some(known.clone());
                break;
            }
            chain.push(moment);
            if self.bodies[moment].1 {
                parts = Some(original.to_vec());
                break;
            }
        }
        let mut parts = parts?;
        for &moment in chain.iter().rev() {
            let body = &self.bytes[self.bodies[moment].0.clone()];
            let (_, pieces): (StoredTurn, Vec<Piece>) = decode(body)?;
            parts = delta::apply(&parts, &Vec::from_iter(pieces.into_iter().map(Into::into)))?;
        }
        self.last = Some((index, parts.clone()));
        let StoredScreen { size, updates } = decode(&parts[0])?;
        let updates = updates.into_iter().map(|it| addressed(it.into(), layout)).collect();
        parts[0] = Screen { size, updates, main: None }.to_part();
        Some(parts)
    }
}

impl Turns for Log {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn turn(&self, index: Index) -> Result<Turn, Failure> {
        Ok(read_turn(&self.bytes[self.bodies[index].0.clone()]))
    }
}

/// The events of a link, which is one frame.
pub fn link(mut bytes: &[u8]) -> Option<Vec<Event>> {
    let events: Vec<StoredEvent> = decode(take_frame(&mut bytes)?)?;
    Some(events.into_iter().map(Into::into).collect())
}

/// A frame is as in version 2, after a byte for the version.
fn take_frame<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let version = *bytes.split_off_first()?;
    let frame = log::take_frame(bytes);
    if frame.is_none() {
        *bytes = &[];
    }
    frame?.filter(|_| version == VERSION)
}

fn read_turn(mut body: &[u8]) -> Turn {
    let Ok(StoredTurn { events, label, place, text }) = StoredTurn::deserialize(&mut body) else {
        return Turn::default();
    };
    let events = events.into_iter().map(Into::into).collect();
    Turn { events, label, place, count: None, text: text.into_iter().map(Into::into).collect() }
}

/// Version 1 had no windows, and its machines have at most one of each kind.
fn addressed(update: Update, layout: &Layout) -> WindowUpdate {
    let of_kind = |wanted| layout.windows().iter().find(|it| it.1 == wanted).map(|it| it.0);
    let window = match update {
        Update::Sound { .. } => None,
        Update::Status { .. } | Update::Grid { .. } => {
            of_kind(WindowKind::Grid).or(layout.main_window())
        }
        Update::Canvas { .. } => of_kind(WindowKind::Graphics),
        _ => layout.main_window(),
    };
    WindowUpdate { window: window.unwrap_or(WindowId::NONE), update }
}

impl From<StoredEvent> for Event {
    fn from(event: StoredEvent) -> Self {
        match event {
            StoredEvent::Start(start) => Self::Start(start.into()),
            StoredEvent::Input(values::Input::Saved) => Self::Saved(None),
            StoredEvent::Input(input) => Self::Input(None, Input::from(input)),
            StoredEvent::Ticks(count) => Self::Ticks(count),
            StoredEvent::LoadSave(file) => Self::LoadSave(file),
        }
    }
}

impl From<Piece> for schema::Piece {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Copy { first, count } => Self::Copy { first: first.into(), count: count.into() },
            Piece::Patch { model, length, patches } => {
                Self::Patch { model: model.into(), length, patches }
            }
        }
    }
}
