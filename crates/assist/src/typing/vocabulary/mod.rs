//! The words that can be suggested: those that the story has shown and that its dictionary has.
//! So they are in its language, and give nothing away.

use protocol::Run;

use super::words::{without_accents, words};
use super::{Keys, Shortcuts, knows, shortcuts};
use crate::Dictionary;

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

    /// For another moment of the game.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Words to finish the last one of `line`, or to follow it. The likeliest is first.
    pub fn suggestions(&mut self, dictionary: &dyn Dictionary, line: &str) -> Vec<String> {
        if line.trim().is_empty() {
            return Vec::new();
        }
        let is_separator = |it: char| it.is_whitespace() || ",.'’\"".contains(it);
        let start = line.rsplit(is_separator).next().unwrap_or_default();
        let common = self.shortcuts(dictionary).words();
        let shown = self.shown().iter().map(String::as_str);
        let pool: Vec<&str> = if start.is_empty() {
            shown.filter(|word| !common.contains(word)).collect()
        } else if start == line.trim() {
            // A command's first word is likely a verb.
            common.iter().copied().chain(shown).collect()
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

    /// Those that the story has just offered in capitals, or else yes and no if it has just asked.
    pub fn answers(&mut self, dictionary: &dyn Dictionary) -> Vec<String> {
        let text = self.last_lines();
        let is_in_capitals =
            |it: &&str| it.chars().count() >= 3 && it.chars().all(char::is_uppercase);
        let capitals = text.split(|it: char| !it.is_alphabetic()).filter(is_in_capitals);
        let offered: Vec<_> =
            capitals.filter_map(|it| spelling(dictionary, &it.to_lowercase())).collect();
        if offered.len() > 1 && text.contains(',') {
            offered
        } else if text.chars().rfind(|&it| "?.!\n".contains(it)) == Some('?') {
            self.shortcuts(dictionary).answers.iter().map(|&it| it.into()).collect()
        } else {
            Vec::new()
        }
    }

    /// A word in lower case, as the story's dictionary has it.
    pub fn spell(&mut self, dictionary: &dyn Dictionary, word: &str) -> Option<String> {
        spelling(dictionary, word)
    }

    /// `above` is the text of the grid.
    pub fn keys(&self, above: &str) -> Keys {
        Keys::named_in(above, &self.last_lines())
    }

    fn shortcuts(&mut self, dictionary: &dyn Dictionary) -> &Shortcuts {
        self.shortcuts.get_or_insert_with(|| shortcuts(dictionary))
    }

    fn shown(&mut self) -> &[String] {
        // What the player has named before is often what they carry.
        self.shown.get_or_insert_with(|| distinct_words([&self.reply, &self.commands, &self.all]))
    }

    /// The last two lines of the last reply, without a bare prompt.
    fn last_lines(&self) -> String {
        let end = last_characters(&self.reply.text, LONGEST_QUESTION);
        let lines: Vec<_> = end.split('\n').filter(|it| it.contains(char::is_alphabetic)).collect();
        lines[lines.len().saturating_sub(2)..].join("\n")
    }
}

/// French stories often keep their words without accents.
fn spelling(dictionary: &dyn Dictionary, word: &str) -> Option<String> {
    [word.to_owned(), without_accents(word)].into_iter().find(|it| knows(dictionary, it))
}

/// Those that may name a thing, from the newest line of each text to its oldest.
fn distinct_words(texts: [&RecentText; 3]) -> Vec<String> {
    let texts = texts.map(|it| it.text.to_lowercase());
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
