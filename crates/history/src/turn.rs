//! What has gone into the machine and come out of it since the last moment.

use std::collections::VecDeque;

use super::log::{Account, Cause};
use super::scene::running_weight;
use protocol::{Input, Update, Wait};

/// Ticks alone make a moment once they stand for so many milliseconds.
const LONGEST_IDLE: u32 = 30_000;
/// Of a turn that prints without end, the newest text is kept.
const HEAVIEST: usize = 1 << 20;

#[derive(Default)]
pub struct Turn {
    causes: Vec<Cause>,
    /// Present once the player has done something.
    label: Option<String>,
    /// What the ticks stand for.
    milliseconds: u32,
    shown: VecDeque<Update>,
    weight: usize,
}

impl Turn {
    pub fn has_move(&self) -> bool {
        self.label.is_some()
    }

    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// Notes what the machine has taken in at `wait`.
    pub fn add(&mut self, cause: Cause, wait: &Wait) {
        self.label = self.label.take().or_else(|| label(&cause, wait));
        if let Cause::Ticks(_) = cause {
            self.milliseconds = self.milliseconds.saturating_add(timeout(wait).unwrap_or(0));
        }
        join(&mut self.causes, cause);
    }

    pub fn show(&mut self, update: &Update) {
        let Some(weight) = running_weight(update) else { return };
        while self.weight > HEAVIEST {
            self.weight -= self.shown.pop_front().as_ref().and_then(running_weight).unwrap_or(0);
        }
        self.weight += weight;
        self.shown.push_back(update.clone());
    }

    /// Whether it ends now that the machine is at `wait`.
    pub fn ends_at(&self, wait: &Wait) -> bool {
        let has_clock_stopped = self.milliseconds > 0 && timeout(wait).is_none();
        is_rest(wait)
            && (self.has_move()
                || matches!(self.causes.first(), Some(Cause::Start(_)))
                || has_clock_stopped
                || self.milliseconds >= LONGEST_IDLE)
    }

    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    pub fn into_account(self, place: String) -> Account {
        let label = self.label.unwrap_or_default();
        Account { causes: self.causes, label, place, shown: self.shown.into() }
    }
}

/// Whether a machine can be frozen there. A file is asked for within a turn.
pub fn is_rest(wait: &Wait) -> bool {
    matches!(wait, Wait::Line { .. } | Wait::Key { .. } | Wait::Choice { .. } | Wait::Ended)
}

/// Ticks in a row are only counted.
pub fn join(causes: &mut Vec<Cause>, cause: Cause) {
    match (causes.last_mut(), cause) {
        (Some(Cause::Ticks(count)), Cause::Ticks(more)) => *count = count.saturating_add(more),
        (_, cause) => causes.push(cause),
    }
}

fn timeout(wait: &Wait) -> Option<u32> {
    if let Wait::Line { timeout, .. } | Wait::Key { timeout, .. } = wait { *timeout } else { None }
}

/// `None` for what is not a move.
fn label(cause: &Cause, wait: &Wait) -> Option<String> {
    let input = match cause {
        Cause::Input(input) => input,
        Cause::Position(_) => return Some("[Saved position]".into()),
        Cause::Start(_) | Cause::Ticks(_) => return None,
    };
    match (input, wait) {
        (Input::Line { text, .. }, _) => Some(text.clone()),
        (Input::Key { key }, _) => Some(format!("[{}]", if key == " " { "Space" } else { key })),
        (Input::Click { .. }, _) => Some("[Click]".into()),
        (Input::Menu { id, item, .. }, Wait::Line { menus, .. } | Wait::Key { menus, .. }) => {
            menus.iter().find(|menu| menu.id == *id)?.items.get(usize::from(*item)).cloned()
        }
        (Input::Choice { id }, Wait::Choice { choices }) => {
            choices.iter().find(|choice| choice.id == *id).map(|choice| choice.label.clone())
        }
        _ => None,
    }
}
