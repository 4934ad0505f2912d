//! Works out what another interpreter's transcript does not say: the keys that were pressed, and
//! what was typed where the story had no `>` for a prompt.

use history::replay::{Event, MAX_PAUSES};
use protocol::{Input, Request, State};

/// One of these leaves most menus.
const WAYS_OUT: [&str; 6] = ["q", "Escape", "q", "Escape", "q", "Escape"];
const MAX_TICKS: usize = 2000;
/// A question is found in the transcript by so many of its last characters.
const QUESTION_END: usize = 20;

/// How far one turn of a transcript has been followed.
#[derive(Default)]
pub struct Follower {
    keys: usize,
    ticks: usize,
    /// How many bytes of the reply lie before the next question.
    passed: usize,
}

impl Follower {
    /// What takes the story on towards its next prompt, if it is not at one.
    pub fn onward(&mut self, state: &State) -> Option<Event> {
        if state.asks_for_line() {
            return None;
        }
        if state.requests().iter().any(|it| matches!(it, Request::Key { .. })) {
            let key =
                self.keys.checked_sub(MAX_PAUSES).map_or(Some(&" "), |it| WAYS_OUT.get(it))?;
            self.keys += 1;
            return Some(Event::Input(None, Input::Key { key: key.to_string() }));
        }
        self.ticks += 1;
        (state.timer().is_some() && self.ticks < MAX_TICKS).then_some(Event::Ticks(1))
    }

    /// Whether the story has shown a menu, of which the tester may have read any part.
    pub fn has_left_menu(&self) -> bool {
        self.keys > MAX_PAUSES
    }

    /// What `reply` has after the question that the story has just `said`, unless that ends with a
    /// prompt.
    pub fn answer<'a>(&mut self, said: &str, reply: &'a str) -> Option<&'a str> {
        if said.rsplit('\n').next()?.trim_start().starts_with('>') {
            return None;
        }
        let printed = |it: &char| !it.is_whitespace();
        let mut question: Vec<_> = said.chars().rev().filter(printed).take(QUESTION_END).collect();
        question.reverse();
        let rest = &reply[self.passed..];
        let letters: Vec<_> = rest.char_indices().filter(|it| printed(&it.1)).collect();
        let is_question = |it: &[(usize, char)]| it.iter().map(|it| &it.1).eq(&question);
        let place = letters.windows(question.len().max(1)).position(is_question)?;
        let start = letters.get(place + question.len())?.0;
        let answer = formats::text::lines(&rest[start..]).next()?;
        self.passed += start + answer.len();
        Some(answer.trim_end())
    }
}

#[test]
fn an_answer_is_found_after_its_question_however_that_is_wrapped() {
    let (mut follower, reply) =
        (Follower::default(), "Are you\nsure? yes\r\nSure?\n\nno way\nFine.");
    assert_eq!(follower.answer("Taken.\n\n> ", reply), None);
    assert_eq!(follower.answer("Are you sure? ", reply), Some("yes"));
    assert_eq!(follower.answer("Sure?\n", reply), Some("no way"));
    assert_eq!(follower.answer("Sure?\n", reply), None);
}
