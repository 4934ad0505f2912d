//! Gathers a source's mistakes, so that its author can mend several at a time.

use protocol::Error;

/// More would be a wall of text, and most likely all of one cause.
const MAX_LISTED: usize = 10;

#[derive(Default)]
pub struct Mistakes(Vec<Error>);

impl Mistakes {
    /// Notes a mistake, and gives something to carry on with. Fails once there are enough.
    pub fn recover<T: Default>(&mut self, outcome: Result<T, Error>) -> Result<T, Error> {
        outcome.or_else(|mistake| {
            self.0.push(mistake);
            if self.0.len() < MAX_LISTED { Ok(()) } else { self.check() }.map(|()| T::default())
        })
    }

    /// Fails with the first in the source, if there is any. Each other adds a line to its message.
    pub fn check(&self) -> Result<(), Error> {
        let mut in_order: Vec<_> = self.0.iter().collect();
        in_order.sort_by_key(|it| it.line);
        let mut in_order = in_order.into_iter();
        let Some(first) = in_order.next() else { return Ok(()) };
        let others: String = in_order.map(|it| format!("\n{it}")).collect();
        Err(first.clone().with(|it| it.message += &others))
    }
}
