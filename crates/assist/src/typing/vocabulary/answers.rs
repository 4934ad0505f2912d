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

    /// The commands that the story has just offered in capitals, or else yes and no if they answer it.
    pub(crate) fn answers(&mut self, dictionary: &dyn Dictionary) -> Vec<String> {
        let text = self.last_lines();
        let as_command = |phrase: String| {
            let spelt = phrase.split(' ').map(|it| spelling(dictionary, &it.to_lowercase()));
            spelt.collect::<Option<Vec<_>>>().map(|it| it.join(" "))
        };
        // A line that is all in capitals is a heading.
        let prose = text.lines().filter(|it| it.contains(char::is_lowercase));
        let offered: Vec<_> = prose.flat_map(phrases_in_capitals).filter_map(as_command).collect();
        // One word by itself may only be stressed.
        let is_offer = offered.len() > 1 || offered.iter().any(|it| it.contains(' '));
        if is_offer {
            return offered;
        }
        let is_closed = self.asks_yes_or_no(dictionary);
        let answers = self.shortcuts(dictionary).answers.iter();
        answers.filter(|_| is_closed).map(|&it| it.into()).collect()
    }

    fn asks_yes_or_no(&mut self, dictionary: &dyn Dictionary) -> bool {
        let (text, book) = (self.last_lines().to_lowercase(), self.shortcuts(dictionary).book);
        let Some(book) = book else { return false };
        // The story may name both answers, as in "Please answer yes or no."
        let is_named =
            |forms: Option<&str>, word| forms.is_some_and(|it| it.split('/').any(|it| it == word));
        let (yes, no) = (book.answers.split(' ').next(), book.answers.split(' ').nth(1));
        let last_words: Vec<_> = words(text.lines().last().unwrap_or_default()).collect();
        if let [.., first, _, last] = last_words[..]
            && is_named(yes, first)
            && is_named(no, last)
        {
            return true;
        }
        let is_end = |it: char| "?.!\n".contains(it);
        let question = text
            .rsplit_once('?')
            .filter(|it| !it.1.contains(is_end))
            .and_then(|it| it.0.rsplit(is_end).next());
        let is_open = |word: &str| book.questions.split(' ').any(|it| it == word);
        question.is_some_and(|it| !words(it).take(2).any(is_open))
    }
}

/// Words in capitals with only a space between are one command, as in "Try EXAMINE THE SCROLL."
fn phrases_in_capitals(line: &str) -> Vec<String> {
    let is_in_capitals = |word: &&str| word.chars().all(char::is_uppercase);
    let mut phrases = Vec::new();
    for clause in line.split(|it: char| !it.is_alphabetic() && it != ' ') {
        let words: Vec<_> = clause.split_whitespace().collect();
        let runs = words.split(|it| !is_in_capitals(it)).map(|it| it.join(" "));
        // "I" and "A" are capitals anyway.
        phrases.extend(runs.filter(|it| it.chars().count() > 1));
    }
    phrases
}
