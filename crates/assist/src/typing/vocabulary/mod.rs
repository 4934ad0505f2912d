//! The words that can be suggested: those that the story has shown and that its dictionary has.
//! So they are in its language, and give nothing away.

mod answers;

use protocol::Run;

use super::words::{without_accents, words};
use super::{Keys, Shortcuts, knows, shortcuts};
use crate::Dictionary;
use crate::phrasebook::Phrasebook;

/// Characters of text to look back through.
const REMEMBERED: usize = 40_000;
/// Characters at the end of a reply in which to look for a question.
const LONGEST_QUESTION: usize = 400;
const MAX_SUGGESTIONS: usize = 16;
/// Dictionaries have these, but no one wants them as the thing to examine.
const STOP_WORDS: &str = "the and you your are was his her its him she they them this that these \
    those there here but not for from into onto out off over under which what who some any one \
    can has have more than then very \
    les des une aux vous votre vos ton tes son ses est sont pas par pour qui que ici elle cette \
    ces это как что или его она они вас для под над при тут здесь";

/// Follows a story's text.
#[derive(Default)]
pub struct Vocabulary {
    /// All that has been shown, the last reply, and the player's commands.
    all: RecentText,
    reply: RecentText,
    commands: RecentText,
    /// The words in those, likeliest first. It is worked out only once the player types.
    shown: Option<Vec<String>>,
    shortcuts: Option<Shortcuts>,
    /// The words for what the player holds, as last worked out.
    carried: Vec<String>,
}

impl Vocabulary {
    pub fn read(&mut self, runs: &[Run]) {
        for Run { text, style, .. } in runs {
            self.all.push(text);
            if style.input {
                self.commands.push("\n");
                self.commands.push(text);
                self.reply = RecentText::default();
            } else {
                self.reply.push(text);
            }
        }
        self.shown = None;
    }

    /// Forgets everything, because play has gone to another moment of the game.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Words to finish the last one of `line`, or to follow it. The likeliest is first.
    pub(super) fn suggestions(&mut self, dictionary: &dyn Dictionary, line: &str) -> Vec<String> {
        if line.trim().is_empty() {
            return Vec::new();
        }
        let start = last_word(line);
        let common = self.shortcuts(dictionary).words();
        let fitting = self.fitting(dictionary, &line[..line.len() - start.len()].to_lowercase());
        let shown = fitting.iter().map(String::as_str);
        let pool: Vec<&str> = if start.is_empty() {
            let joiners = self.joiners_after(dictionary, &line.to_lowercase());
            joiners.into_iter().chain(shown.filter(|word| !common.contains(word))).collect()
        } else if start == line.trim() {
            // A command's first word is likely a verb.
            let rarer = self.shortcuts(dictionary).more_verbs.clone();
            common.iter().copied().chain(rarer).chain(shown).collect()
        } else {
            shown.chain(common).collect()
        };
        let start = without_accents(&start.to_lowercase());
        let matches = pool.into_iter().filter(|word| without_accents(word).starts_with(&start));
        let mut found = Vec::new();
        for word in matches.filter_map(|word| spelling(dictionary, word)) {
            if !found.contains(&word) {
                found.push(word);
            }
            if found.len() == MAX_SUGGESTIONS {
                break;
            }
        }
        found
    }

    /// The words that have been shown, with what the player holds first or last as the command wants.
    fn fitting(&mut self, dictionary: &dyn Dictionary, before: &str) -> Vec<String> {
        let book = self.shortcuts(dictionary).book;
        if self.shown.is_none() {
            let shown = distinct_words(&[&self.reply, &self.commands, &self.all]);
            let names = dictionary
                .carried()
                .map_or_else(|| self.last_inventory(book), |it| it.join("\n"))
                .to_lowercase();
            // A story may hide things in the player. A thing's last word is most likely its noun.
            let is_known = |word: &String| shown.contains(word) || self.carried.contains(word);
            let mut carried: Vec<_> = names
                .lines()
                .flat_map(|name| words(name).collect::<Vec<_>>().into_iter().rev().zip(0..))
                .collect();
            carried = carried
                .iter()
                .filter(|it| it.1 == 0)
                .chain(carried.iter().filter(|it| it.1 > 0))
                .copied()
                .collect();
            self.carried = carried.iter().map(|it| it.0.to_owned()).filter(is_known).collect();
            self.shown = Some(shown);
        }
        let (shown, carried) = (self.shown.as_deref().unwrap_or_default(), &self.carried[..]);
        match book.zip(before.split_whitespace().next_back()) {
            Some((book, word)) if book.handling.split(' ').any(|it| it == word) => {
                [carried, shown].concat()
            }
            Some((book, word)) if book.takes(word) => {
                shown.iter().filter(|it| !carried.contains(it)).chain(carried).cloned().collect()
            }
            _ => {
                let (reply, rest) =
                    shown.split_at(distinct_words(&[&self.reply]).len().min(MAX_SUGGESTIONS / 2));
                [reply, carried, rest].concat()
            }
        }
    }

    /// The story's last reply to the inventory command, without the first line. This serves a story
    /// whose things have no names.
    fn last_inventory(&self, book: Option<&Phrasebook>) -> String {
        let is_asked = |reply: &&str| {
            book.zip(reply.lines().next())
                .is_some_and(|(book, it)| book.is_inventory(&it.trim().to_lowercase()))
        };
        let reply = self.all.text.rsplit('>').find(is_asked).unwrap_or_default();
        reply.split_once(':').map_or("", |it| it.1).into()
    }

    /// The joiners that go with a command's verb, once it has a noun.
    fn joiners_after(&mut self, dictionary: &dyn Dictionary, line: &str) -> Vec<&'static str> {
        let (typed, book) =
            (line.split_whitespace().collect::<Vec<_>>(), self.shortcuts(dictionary).book);
        let ([verb, .., last], Some(book)) = (&typed[..], book) else { return Vec::new() };
        let pair =
            book.pairs.split(' ').filter_map(|it| it.split_once(':')).find(|it| it.0 == *verb);
        let joiners: Vec<_> = pair
            .into_iter()
            .flat_map(|it| it.1.split('/'))
            .filter(|it| knows(dictionary, it))
            .collect();
        let is_due = !STOP_WORDS.split(' ').any(|it| it == *last)
            && !joiners.iter().any(|it| typed.contains(it));
        if is_due { joiners } else { Vec::new() }
    }

    /// `above` is the text of the grid.
    pub fn keys(&self, above: &str) -> Keys {
        let end = last_characters(&self.reply.text, LONGEST_QUESTION);
        Keys::named_in(above, &self.last_lines(), end)
    }

    pub(super) fn shortcuts(&mut self, dictionary: &dyn Dictionary) -> &Shortcuts {
        self.shortcuts.get_or_insert_with(|| shortcuts(dictionary))
    }

    /// The last two lines of the last reply, without a bare prompt.
    fn last_lines(&self) -> String {
        let end = last_characters(&self.reply.text, LONGEST_QUESTION);
        let lines: Vec<_> = end.split('\n').filter(|it| it.contains(char::is_alphabetic)).collect();
        lines[lines.len().saturating_sub(2)..].join("\n")
    }
}

/// The one that is being typed. It may be empty.
pub(super) fn last_word(line: &str) -> &str {
    let is_separator = |it: char| it.is_whitespace() || ",.'’\"".contains(it);
    line.rsplit(is_separator).next().unwrap_or_default()
}

/// French stories often keep their words without accents.
pub(super) fn spelling(dictionary: &dyn Dictionary, word: &str) -> Option<String> {
    [word.to_owned(), without_accents(word)].into_iter().find(|it| knows(dictionary, it))
}

/// The words that may name a thing, from the newest line of each text to its oldest.
fn distinct_words(texts: &[&RecentText]) -> Vec<String> {
    let texts: Vec<_> = texts.iter().map(|it| it.text.to_lowercase()).collect();
    let all = texts.iter().flat_map(|text| text.rsplit('\n')).flat_map(words);
    // A sorted list takes less code than a hash set.
    let mut seen = Vec::new();
    let mut is_new = |word| seen.binary_search(&word).map_err(|at| seen.insert(at, word)).is_err();
    for word in STOP_WORDS.split(' ') {
        is_new(word);
    }
    all.filter(|word| word.chars().count() > 2 && is_new(word)).map(str::to_owned).collect()
}

/// The end of a text that keeps growing.
#[derive(Default)]
struct RecentText {
    text: String,
    characters: usize,
}

impl RecentText {
    fn push(&mut self, more: &str) {
        self.text += more;
        self.characters += more.chars().count();
        if self.characters > 2 * REMEMBERED {
            *self = Self {
                text: last_characters(&self.text, REMEMBERED).into(),
                characters: REMEMBERED,
            };
        }
    }
}

fn last_characters(text: &str, count: usize) -> &str {
    &text[text.char_indices().nth_back(count - 1).map_or(0, |(at, _)| at)..]
}

#[cfg(test)]
mod tests;
