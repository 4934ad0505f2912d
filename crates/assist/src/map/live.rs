//! Keeps a map in step with a history, as play goes on and as the reader rewinds.

use protocol::{Request, command};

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

    /// What to type or press next on the way to a room of the last map, and the room that this
    /// should lead to. See [`RoomMap::step_towards`].
    pub fn step_towards(
        &self,
        room: usize,
        may_guess: bool,
        requests: &[Request],
        dictionary: &dyn Dictionary,
    ) -> Option<(String, usize)> {
        let step = self.drawn.step_towards(room, may_guess)?;
        let text = requests.iter().find_map(|request| match (request, step.bearing) {
            (Request::Line { .. } | Request::Choice { .. }, None) => Some(step.command.to_owned()),
            (Request::Line { .. }, Some(bearing)) => shortcuts(dictionary)
                .directions
                .iter()
                .find(|it| it.bearing == bearing)
                .map(|it| it.word.into()),
            (Request::Choice { choices, .. }, bearing) => choices
                .iter()
                .find(|it| it.direction.map(Into::into) == bearing)
                .map(|it| it.label.clone()),
            _ => None,
        });
        Some((text.filter(|it| command::interpret(it, requests).is_some())?, step.to))
    }
}
