//! All the moves in a log, on every branch.

use super::{Move, Route};
use crate::StoredLog;

pub struct RecordedMove {
    /// The place in the list of the move before it. An opening has none.
    pub parent: Option<usize>,
    pub played: Move,
}

impl StoredLog {
    /// A parent comes before its children. A move whose inputs have been lost is left out, with all
    /// that follows it.
    pub fn moves(&self) -> Vec<RecordedMove> {
        let (turns, mut moves, mut places) = (self.turns(), Vec::new(), Vec::new());
        for (index, moment) in turns.tree().moments.iter().enumerate() {
            let turn = turns.turn(index).unwrap_or_default();
            let parent = moment.parent.and_then(|it| places[it]);
            let is_whole =
                !turn.events.is_empty() && (parent.is_some() || moment.record.parent.is_none());
            places.push(is_whole.then_some(moves.len()));
            let played = Move { reply: turn.reply(), events: turn.events, label: turn.label };
            moves.extend(is_whole.then_some(RecordedMove { parent, played }));
        }
        for &(moment, pointer) in &turns.tree().unplayed {
            let rest = turns.frame(pointer).ok().flatten().and_then(Route::from_frame);
            let Some((mut parent, rest)) = places[moment].zip(rest) else { continue };
            for played in rest.moves {
                moves.push(RecordedMove { parent: Some(parent), played });
                parent = moves.len() - 1;
            }
        }
        moves
    }
}
