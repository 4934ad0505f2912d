//! What one run of the command leaves to the next. `docs/reference/stored-formats.md` describes it.
//!
//! A machine has snapshots only between turns, and a question for a file's name comes within one.
//! So an autosave has the last snapshot, and the inputs since. Those are given again in silence.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use history::state;
use protocol::{DEFAULT_BUDGET, Error, State};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Host;
use super::files::Chosen;
use super::game::{Game, Setup};
use crate::Display;
use crate::metrics::Metrics;

const VERSION: u32 = 1;

/// **This type is a stored format.**
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Autosave {
    version: u32,
    key: String,
    seed: u32,
    support: Vec<String>,
    first_metrics: Value,
    metrics: Value,
    /// The update that answers a refresh.
    update: Value,
    chosen: Chosen,
    /// The snapshot and the inputs are in base64.
    snapshot: Option<String>,
    inputs: String,
}

pub fn write(game: &mut Game) -> Result<String, String> {
    if game.state.is_between_turns() {
        let snapshot = state::save(&mut *game.machine, &game.info, &game.state);
        game.snapshot = Some(snapshot.map_err(|it| it.to_string())?);
    }
    let autosave = Autosave {
        version: VERSION,
        key: game.info.key(),
        seed: game.setup.seed,
        support: game.setup.support.clone(),
        first_metrics: game.setup.metrics.given.clone(),
        metrics: game.display.metrics.given.clone(),
        update: game.refresh(),
        chosen: game.chosen.clone(),
        snapshot: game.snapshot.as_ref().map(|it| STANDARD.encode(it)),
        inputs: STANDARD.encode(state::encode_inputs(&game.inputs)),
    };
    serde_json::to_string(&autosave).map_err(|it| it.to_string())
}

pub fn read(file: &[u8], host: &impl Host) -> Result<Game, String> {
    let damaged = || "The autosave is damaged, or comes from a newer Triptych.".to_owned();
    let autosave = serde_json::from_slice(file).ok().filter(|it: &Autosave| it.version == VERSION);
    let Autosave {
        key,
        seed,
        support,
        first_metrics,
        metrics,
        update,
        chosen,
        snapshot,
        inputs,
        ..
    } = autosave.ok_or_else(damaged)?;
    let [first_metrics, metrics] = [first_metrics, metrics].map(|it| Metrics::read(&it).ok());
    let setup = Setup { seed, support, metrics: first_metrics.ok_or_else(damaged)? };
    let mut game = Game::load(setup, host)?;
    if key != game.info.key() {
        return Err("The autosave is of another game, or of another build of this one.".into());
    }
    game.snapshot = snapshot.map(|it| STANDARD.decode(it)).transpose().map_err(|_| damaged())?;
    let inputs = STANDARD.decode(inputs).ok().and_then(|it| state::decode_inputs(&it));
    (game.chosen, game.inputs) = (chosen, inputs.ok_or_else(damaged)?);
    game.state = replay(&mut game).map_err(|_| damaged())?;
    game.display = Display::resume(metrics.ok_or_else(damaged)?, &update, &game.state);
    Ok(game)
}

fn replay(Game { machine, info, snapshot, inputs, .. }: &mut Game) -> Result<State, Error> {
    if let Some(snapshot) = snapshot {
        state::load(&mut **machine, info, snapshot)?;
    }
    let mut inputs = inputs.iter().cloned();
    loop {
        let state = machine.step(DEFAULT_BUDGET)?.state;
        if state != State::Busy {
            let Some((window, input)) = inputs.next() else { return Ok(state) };
            machine.input(window, input)?;
        }
    }
}
