//! What answers the question that a story has just asked.

use super::{Vocabulary, spelling, words};
use crate::Dictionary;

impl Vocabulary {
    /// Whether the next line would be taken as an answer, and not as a command.
    pub fn is_asking(&mut self, dictionary: &dyn Dictionary) -> bool {
        self.endings(dictionary).is_some() || self.asks_yes_or_no(dictionary)
    }

    /// What can be done, if the story has ended and asks what next.
    pub(crate) fn endings(&mut self, dictionary: &dyn Dictionary) -> Option<Vec<&'static str>> {
        let (endings, text) = (self.shortcuts(dictionary).book?.endings, self.last_lines());
        let is_named = |word: &str| text.contains(&word.to_uppercase());
        let is_over =
            text.contains('?') && endings.split(' ').filter(|it| is_named(it)).count() > 1;
        // The player can undo where the story cannot.
        is_over.then(|| endings.split(' ').filter(|it| is_named(it) || *it == "undo").collect())
    }

    /// The words that the story has just offered in capitals, or else yes and no if they answer it.
    pub(crate) fn answers(&mut self, dictionary: &dyn Dictionary) -> Vec<String> {
        let text = self.last_lines();
        let is_in_capitals =
            |it: &&str| it.chars().count() >= 3 && it.chars().all(char::is_uppercase);
        let capitals = text.split(|it: char| !it.is_alphabetic()).filter(is_in_capitals);
        let offered: Vec<_> =
            capitals.filter_map(|it| spelling(dictionary, &it.to_lowercase())).collect();
        if offered.len() > 1 && text.contains(',') {
            return offered;
        }
        let is_closed = self.asks_yes_or_no(dictionary);
        let answers = self.shortcuts(dictionary).answers.iter();
        answers.filter(|_| is_closed).map(|&it| it.into()).collect()
    }

    fn asks_yes_or_no(&mut self, dictionary: &dyn Dictionary) -> bool {
        let (text, book) = (self.last_lines(), self.shortcuts(dictionary).book);
        let is_end = |it: char| "?.!\n".contains(it);
        let question = text
            .rsplit_once('?')
            .filter(|it| !it.1.contains(is_end))
            .and_then(|it| it.0.rsplit(is_end).next());
        let is_open =
            |word: &str| book.is_some_and(|book| book.questions.split(' ').any(|it| it == word));
        question.is_some_and(|it| !words(&it.to_lowercase()).take(2).any(is_open))
    }
}
