//! What a screen must be told again to look as it did: a machine says each thing only once.

use std::mem::discriminant;

use protocol::{Channel, Run, Update};
use protocol::stored::{Load, Store};

/// The updates that hold until they are replaced.
#[derive(Default, Store, Load)]
pub struct Scene {
    /// The columns and rows that the machine was last told of.
    pub size: (u32, u32),
    pub updates: Vec<Update>,
}

impl Scene {
    pub fn take_in(&mut self, update: &Update) {
        use Update::*;
        match update {
            Status { .. } | Grid { .. } | Canvas { .. } | Inventory { .. } | Clear { .. } => {
                match self.updates.iter_mut().find(|it| discriminant(*it) == discriminant(update)) {
                    Some(old) => *old = update.clone(),
                    None => self.updates.push(update.clone()),
                }
            }
            Sound { channel, .. } => {
                self.silence(*channel);
                self.updates.push(update.clone());
            }
            Silence { channel } => self.silence(*channel),
            _ => {}
        }
    }

    pub fn end_sound(&mut self, ended: u32) {
        self.updates.retain(|it| !matches!(it, Update::Sound { id, .. } if *id == ended));
    }

    fn silence(&mut self, silent: Channel) {
        self.updates
            .retain(|it| !matches!(it, Update::Sound { channel, .. } if *channel == silent));
    }

    /// The start of the status line, which is nearly always where the player is.
    pub fn place(&self) -> String {
        let status = self.updates.iter().find_map(|update| match update {
            Update::Status { location, .. } => Some(location.clone()),
            _ => None,
        });
        let top_row = || {
            self.updates.iter().find_map(|update| match update {
                Update::Grid { rows, .. } => {
                    rows.iter().take(2).map(|row| text_of(row)).find(|it| !it.trim().is_empty())
                }
                Update::Canvas { captions, .. } => {
                    captions.iter().find(|it| !it.starts_with('[')).cloned()
                }
                _ => None,
            })
        };
        let line = status.or_else(top_row).unwrap_or_default();
        // A clock may come first, and an action game's top row is part of a drawing.
        let is_clock = |it: &str| it.starts_with(char::is_numeric) && it.contains(':');
        let first = line.split("  ").map(str::trim).find(|it| !it.is_empty() && !is_clock(it));
        first.filter(|it| it.contains(char::is_alphanumeric)).unwrap_or_default().to_owned()
    }
}

/// About how many bytes `update` adds to the running text, if it is part of that.
pub fn running_weight(update: &Update) -> Option<usize> {
    const OVERHEAD: usize = 40;
    let weigh = |runs: &Vec<Run>| runs.iter().map(|run| OVERHEAD + run.text.len()).sum();
    match update {
        Update::Text { runs } => Some(weigh(runs)),
        Update::Box { rows } => Some(rows.iter().map(weigh).sum()),
        Update::Clear { .. } | Update::Milestone { .. } => Some(OVERHEAD),
        _ => None,
    }
}

pub fn text_of(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}
