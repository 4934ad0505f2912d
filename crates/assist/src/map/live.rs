//! Keeps a map in step with a history, as play goes on and as the reader rewinds.

use protocol::{Request, command};
use serde::Serialize;
use tsify::Tsify;

use super::way::{Means, Step};
use super::{Mapper, RoomMap, Turn};
use crate::Dictionary;
use crate::typing::shortcuts;

/// What the map reads of a history. A moment's number is higher than those of the moments before it.
pub trait Moments {
    type Failure;
    /// What makes one moment quicker to read after the last.
    type Cache: Default;

    /// The present moment, and then those that led to it.
    fn line(&self) -> impl Iterator<Item = usize>;

    /// Fails at once if these moments cannot all be read yet.
    fn require(&self, moments: &[usize]) -> Result<(), Self::Failure>;

    /// The turn that led to a moment.
    fn turn(&self, moment: usize, cache: &mut Self::Cache) -> Result<Turn, Self::Failure>;

    fn dictionary(&self) -> &dyn Dictionary;
}

/// One move of a walk.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NextStep {
    /// The room that it should lead to.
    pub to: usize,
    /// What to type or press. There is nothing at a gap in the way.
    pub text: Option<String>,
    /// The step is a direction that has not yet been tried from this room.
    pub is_guess: bool,
}

pub struct LiveMap<M: Moments> {
    mapper: Mapper,
    /// The moments that the mapper has been given, oldest first.
    mapped: Vec<usize>,
    cache: M::Cache,
    /// The map as it was last given out.
    drawn: RoomMap,
}

impl<M: Moments> Default for LiveMap<M> {
    fn default() -> Self {
        let (mapper, mapped, cache, drawn) = Default::default();
        Self { mapper, mapped, cache, drawn }
    }
}

impl<M: Moments> LiveMap<M> {
    /// The rooms visited on the way to the present moment. Reads at most `most` moments, and gives
    /// `None` if there is more to do.
    pub fn update(&mut self, history: &M, most: usize) -> Result<Option<&RoomMap>, M::Failure> {
        let (mut unread, mut shared) = (Vec::new(), 0);
        for moment in history.line() {
            if let Ok(place) = self.mapped.binary_search(&moment) {
                shared = place + 1;
                break;
            }
            unread.push(moment);
        }
        self.mapped.truncate(shared);
        self.mapper.truncate(shared);
        let is_whole = unread.len() <= most;
        unread.reverse();
        unread.truncate(most);
        history.require(&unread)?;
        for moment in unread {
            self.mapper.push(history.turn(moment, &mut self.cache)?, history.dictionary());
            self.mapped.push(moment);
        }
        let Some(map) = is_whole.then(|| self.mapper.draw(most)).flatten() else { return Ok(None) };
        self.drawn = map;
        Ok(Some(&self.drawn))
    }

    /// The next step on the way to a room of the last map. See [`RoomMap::step_towards`].
    pub fn step_towards(
        &self,
        room: usize,
        requests: &[Request],
        dictionary: &dyn Dictionary,
    ) -> Option<NextStep> {
        let Step { to, by } = self.drawn.step_towards(room)?;
        let text = requests.iter().find_map(|request| match (request, by) {
            (Request::Line { .. } | Request::Choice { .. }, Means::Command(it)) => Some(it.into()),
            (Request::Line { .. }, Means::Direction(bearing) | Means::Guess(bearing)) => {
                let directions = shortcuts(dictionary).directions;
                directions.iter().find(|it| it.bearing == bearing).map(|it| it.word.to_owned())
            }
            (
                Request::Choice { choices, .. },
                Means::Direction(bearing) | Means::Guess(bearing),
            ) => {
                let choice =
                    choices.iter().find(|it| it.direction.map(Into::into) == Some(bearing));
                choice.map(|it| it.label.clone())
            }
            _ => None,
        });
        let text = text.filter(|it| command::interpret(it, requests).is_some());
        Some(NextStep { to, text, is_guess: matches!(by, Means::Guess(_)) })
    }
}
