//! A machine's state as bytes that stand alone, for hosts that keep no history.
//! `docs/reference/stored-formats.md` calls them *snapshot files*.

use protocol::{DEFAULT_BUDGET, Error, ErrorCode, Info, Input, Machine, State, WindowId};

use crate::delta;
use crate::schema::{self, Piece};
use crate::turn::{Event, digest, stored_events};

const MAGIC: &[u8] = b"TRYS";
const VERSION: u8 = 1;

/// **This type is a stored format.**
#[derive(borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Contents {
    key: String,
    /// The differences from the machine's original state.
    pieces: Vec<Piece>,
}

/// # Errors
/// The machine has no turns, or `state` is in the middle of one.
pub fn save(machine: &mut dyn Machine, info: &Info, state: &State) -> Result<Vec<u8>, Error> {
    let machine = machine.snapshots().ok_or_else(has_no_turns)?;
    if !state.is_between_turns() {
        let message =
            format!("A snapshot is taken between turns, and the game {}.", state.describe());
        return Err(Error::new(ErrorCode::UnexpectedInput, message));
    }
    let parts = Some(machine.snapshot()).filter(|it| delta::fits(it));
    let pieces = parts.and_then(|it| delta::between(&machine.original(), &it, usize::MAX));
    let pieces = pieces.ok_or_else(|| {
        Error::new(ErrorCode::TooLarge, "The game’s state is too large for a snapshot.")
    })?;
    let contents = schema::encode(&Contents { key: info.key(), pieces });
    Ok([MAGIC, &[VERSION], &digest(&contents).to_le_bytes(), &contents].concat())
}

/// Gives what the machine then waits for.
///
/// # Errors
/// The bytes are not a snapshot of this build. Nothing has changed.
pub fn load(machine: &mut dyn Machine, info: &Info, snapshot: &[u8]) -> Result<State, Error> {
    let refusal = |problem| Error::new(ErrorCode::BadSave, format!("That {problem}."));
    let damaged = || refusal("snapshot is damaged");
    let snapshots = machine.snapshots().ok_or_else(has_no_turns)?;
    let (checksum, contents) = match snapshot.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => rest.split_first_chunk().ok_or_else(damaged)?,
        Some([version, ..]) if *version > VERSION => {
            return Err(refusal("snapshot comes from a newer Triptych"));
        }
        _ => return Err(refusal("is not a snapshot")),
    };
    let contents = Some(contents).filter(|it| digest(it) == u64::from_le_bytes(*checksum));
    let Contents { key, pieces } = contents.and_then(schema::decode).ok_or_else(damaged)?;
    if key != info.key() {
        return Err(refusal("snapshot is of another game, or of another build of this one"));
    }
    let parts = delta::apply(&snapshots.original(), &pieces);
    parts.and_then(|it| snapshots.restore(&it)).ok_or_else(damaged)?;
    // A Glulx story stands before the instruction that waits.
    Ok(machine.step(DEFAULT_BUDGET)?.state)
}

fn has_no_turns() -> Error {
    Error::new(ErrorCode::Unsupported, "A picture has no snapshots.")
}

/// An input, and the window that it was for.
pub type Given = (Option<WindowId>, Input);

/// The inputs since a snapshot lead to any point within the next turn.
pub fn encode_inputs(inputs: &[Given]) -> Vec<u8> {
    let event = |(window, input): &Given| match input {
        Input::Tick => Event::Ticks(1),
        _ => Event::Input(*window, input.clone()),
    };
    schema::encode(&stored_events(&inputs.iter().map(event).collect::<Vec<_>>()))
}

pub fn decode_inputs(bytes: &[u8]) -> Option<Vec<Given>> {
    let given = |event: schema::Event| match event.into() {
        Event::Ticks(1) => Some((None, Input::Tick)),
        Event::Input(window, input) => Some((window, input)),
        _ => None,
    };
    schema::decode::<Vec<_>>(bytes)?.into_iter().map(given).collect()
}
