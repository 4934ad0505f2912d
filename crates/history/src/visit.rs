//! A *visit* is a command and the keys that are pressed until the next prompt, as in a menu of
//! hints. The log has a moment for each key, but History, Undo and Redo take a visit as one step.

use crate::history::Turns;
use crate::tree::Index;
use crate::turn::Turn;
use crate::{Failure, Playthrough};

/// More keys in a row are a game in themselves.
const MAX_KEYS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum MoveKind {
    Command,
    Key,
    /// A key that is known to have led back to a prompt.
    LastKey,
    Other,
}

/// How many of the moves after the first belong to it.
pub fn keys_in_visit(moves: &[MoveKind]) -> usize {
    use MoveKind::*;
    let [Command, rest @ ..] = moves else { return 0 };
    let keys = rest.iter().take(MAX_KEYS).take_while(|it| matches!(it, Key | LastKey)).count();
    let is_over = moves[keys] == LastKey || rest.get(keys) == Some(&Command);
    if is_over { keys } else { 0 }
}

impl Playthrough {
    pub(crate) fn kind_of(&self, index: Index, turn: &Turn) -> MoveKind {
        let is_at_prompt = || match self.cursor() {
            Some(here) if here.moment == index && self.state.is_between_turns() => {
                self.state.asks_for_line()
            }
            _ => turn.plain_text().trim_end().ends_with('>'),
        };
        match (turn.is_command(), turn.is_key()) {
            (true, _) => MoveKind::Command,
            (_, true) if is_at_prompt() => MoveKind::LastKey,
            (_, true) => MoveKind::Key,
            _ => MoveKind::Other,
        }
    }

    /// The moments that moves led to on the line to `tip`, from the last.
    fn moves_to(&self, tip: Index) -> impl Iterator<Item = Index> {
        let tree = &self.history.tree;
        tree.line(tip).filter(|&it| {
            tree.moments[it].parent.is_some_and(|parent| tree.moves(parent) < tree.moves(it))
        })
    }

    /// Where the player was before the visit that has just ended, if one has.
    pub(crate) fn before_visit(&self) -> Result<Option<Index>, Failure> {
        let Some(here) = self.cursor().filter(|_| self.turn.label.is_none()) else {
            return Ok(None);
        };
        for (count, index) in self.moves_to(here.moment).take(MAX_KEYS + 1).enumerate() {
            match (count, self.kind_of(index, &self.history.turn(index)?)) {
                (0, MoveKind::LastKey) | (1.., MoveKind::Key | MoveKind::LastKey) => {}
                (1.., MoveKind::Command) => return Ok(self.history.tree.moments[index].parent),
                _ => break,
            }
        }
        Ok(None)
    }

    /// Where the next move or visit leads.
    pub(crate) fn after_next_step(&self) -> Result<Option<Index>, Failure> {
        let Some(here) = self.cursor() else { return Ok(None) };
        let mut ahead: Vec<_> =
            self.moves_to(here.tip).take_while(|&it| it > here.moment).collect();
        ahead.reverse();
        let mut kinds = Vec::new();
        for &index in ahead.iter().take(MAX_KEYS + 2) {
            kinds.push(self.kind_of(index, &self.history.turn(index)?));
            if !matches!(
                kinds[..],
                [MoveKind::Command] | [_, .., MoveKind::Key | MoveKind::LastKey]
            ) {
                break;
            }
        }
        Ok(ahead.get(keys_in_visit(&kinds)).copied())
    }
}
