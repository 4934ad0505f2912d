//! The mistakes that an adventure survives during one event.

use super::limits;
use protocol::Update;

#[derive(Clone, Default)]
pub struct Warnings {
    messages: Vec<String>,
    /// Repeats count too, so that a loop stops paying for their wording.
    count: usize,
    delivered: usize,
}

impl Warnings {
    pub fn add(&mut self, message: impl FnOnce() -> String) {
        if self.count < limits::WARNINGS {
            self.count += 1;
            let message = message();
            if !self.messages.contains(&message) {
                self.messages.push(message);
            }
        }
    }

    /// Hands over the warnings that are new.
    pub fn deliver(&mut self, updates: &mut Vec<Update>) {
        let new = &self.messages[self.delivered..];
        updates.extend(new.iter().map(|it| Update::Warning { message: it.clone(), line: None }));
        self.delivered = self.messages.len();
    }
}
