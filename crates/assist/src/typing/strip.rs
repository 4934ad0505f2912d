//! The buttons under a story that waits for a command.

use serde::Serialize;
use tsify::Tsify;

use super::Vocabulary;
use super::vocabulary::last_word;
use super::words::without_accents;
use crate::Dictionary;
use crate::bearing::Bearing;

/// One button.
#[derive(Debug, PartialEq, Serialize, Tsify)]
pub struct Chip {
    pub kind: ChipKind,
    /// The word is empty for chips that the interface names.
    pub word: String,
    /// To be shown in its place, for a point of the compass.
    pub initials: Option<String>,
    pub bearing: Option<Bearing>,
    /// What the command becomes.
    pub line: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ChipKind {
    /// `Command` and `Send` also enter the command.
    Command,
    Send,
    /// Adds a word.
    Word,
    /// Finishes the word that is being typed.
    Completion,
    /// Deletes the last word.
    Erase,
    /// Shows all the verbs.
    Verbs,
}

/// Which aids the reader has turned on.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub shortcuts: bool,
    pub suggestions: bool,
}

impl Vocabulary {
    /// The strip's rows of chips, for a command that has been typed as far as `line`.
    pub fn strip(
        &mut self,
        dictionary: &dyn Dictionary,
        line: &str,
        wanted: Wanted,
    ) -> Vec<Vec<Chip>> {
        use ChipKind::*;
        let command = |word: &str| chip(Command, word, word.into());
        let adding = |word: &&str| chip(Word, word, with_word(line, word));
        let (start, typed) = line.split_at(line.len() - last_word(line).len());
        let kind = if typed.is_empty() && start.ends_with(' ') { Word } else { Completion };
        if let Some(endings) = self.endings(dictionary) {
            let fitting = endings.iter().filter(|it| it.starts_with(&line.trim().to_lowercase()));
            let offer = |it: &&str| {
                if line.is_empty() { command(it) } else { chip(Completion, it, (*it).into()) }
            };
            return vec![fitting.map(offer).collect()];
        }
        let words = if wanted.suggestions { self.suggestions(dictionary, line) } else { vec![] };
        let suggestions = words.iter().map(|it| chip(kind, it, format!("{start}{it} "))).collect();
        if !wanted.shortcuts {
            return vec![suggestions];
        }
        if !line.trim().is_empty() {
            let erased = line.trim_end().trim_end_matches(|it: char| !it.is_whitespace());
            let ends = [chip(Erase, "", erased.into()), chip(Send, "", line.into())];
            let joiners = self.shortcuts(dictionary).joiners.iter().map(adding);
            return vec![suggestions, ends.into_iter().chain(joiners).collect()];
        }
        let answers = self.answers(dictionary);
        let shortcuts = self.shortcuts(dictionary);
        // A phone shows six buttons at once, and the way to all the verbs is the last of those.
        let (first_commands, other_commands) = split(&shortcuts.commands, 3);
        let (first_verbs, other_verbs) = split(&shortcuts.verbs, 2);
        let all = (answers.iter().map(|it| command(it)))
            .chain(first_commands.iter().map(|it| command(it)))
            .chain(first_verbs.iter().map(adding))
            .chain((!shortcuts.more_verbs.is_empty()).then(|| chip(Verbs, "", String::new())))
            .chain(other_verbs.iter().map(adding))
            .chain(other_commands.iter().map(|it| command(it)));
        let mut actions = Vec::new();
        all.for_each(|new| actions.extend(Some(new).filter(|it| !actions.contains(it))));
        let moves = shortcuts.directions.iter();
        let moves = moves.map(|it| Chip {
            initials: it.initials.map(str::to_uppercase),
            bearing: Some(it.bearing),
            ..command(it.word)
        });
        vec![moves.collect(), actions]
    }

    /// A button for each common verb that the story knows, in alphabetical order.
    pub fn verbs(&mut self, dictionary: &dyn Dictionary) -> Vec<Chip> {
        let shortcuts = self.shortcuts(dictionary);
        let mut all: Vec<Chip> = Vec::new();
        // Both lists are short, and a sort would add a good deal of code.
        for verb in shortcuts.verbs.iter().chain(&shortcuts.more_verbs) {
            let place = all.partition_point(|it| without_accents(&it.word) < without_accents(verb));
            all.insert(place, chip(ChipKind::Word, verb, with_word("", verb)));
        }
        all
    }

    /// `line` with a word that has been tapped, spelt as the story's dictionary has it.
    pub fn tap(&self, dictionary: &dyn Dictionary, line: &str, word: &str) -> String {
        let word = word.to_lowercase();
        with_word(line, &super::vocabulary::spelling(dictionary, &word).unwrap_or(word))
    }
}

fn chip(kind: ChipKind, word: &str, line: String) -> Chip {
    Chip { kind, word: word.into(), initials: None, bearing: None, line }
}

fn split<T>(all: &[T], most: usize) -> (&[T], &[T]) {
    all.split_at(most.min(all.len()))
}

fn with_word(line: &str, word: &str) -> String {
    format!("{} {word} ", line.trim()).trim_start().into()
}

#[cfg(test)]
mod tests {
    use protocol::Run;

    use super::*;

    const DICTIONARY: &str = "north south east west up look take in lamp epee";

    /// What each button makes of the line. One that enters it ends in a stop.
    fn strip(line: &str, shortcuts: bool) -> Vec<String> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.read(&[Run { text: "A lamp.".into(), style: Default::default(), choice: None }]);
        let rows = vocabulary.strip(&DICTIONARY, line, Wanted { shortcuts, suggestions: true });
        let written = |Chip { kind, line, .. }| match kind {
            ChipKind::Command | ChipKind::Send => line + ".",
            _ => line,
        };
        rows.into_iter()
            .map(|it| it.into_iter().map(written).collect::<Vec<_>>().join("|"))
            .collect()
    }

    #[test]
    fn an_empty_line_has_directions_and_commands() {
        assert_eq!(strip("", true), ["north.|south.|east.|west.|up.|in.", "look.|take |"]);
    }

    #[test]
    fn all_the_verbs_are_the_common_ones_that_the_story_knows() {
        let dictionary = format!("{DICTIONARY} push climb frotz");
        let verbs = Vocabulary::default().verbs(&dictionary.as_str());
        let lines: Vec<_> = verbs.iter().map(|it| &*it.line).collect();
        assert_eq!(lines, ["climb ", "look ", "push ", "take "]);
    }

    #[test]
    fn a_begun_line_can_be_finished_erased_sent_or_added_to() {
        assert_eq!(strip("take la", true), ["take lamp ", "take |take la.|take la in "]);
        assert_eq!(strip("take la", false), ["take lamp "]);
    }

    #[test]
    fn after_the_end_there_is_only_what_can_be_done_then() {
        let mut vocabulary = Vocabulary::default();
        let text = "*** You have died ***\n\nWould you like to RESTART, RESTORE, see the FULL score or QUIT?\n>".into();
        vocabulary.read(&[Run { text, style: Default::default(), choice: None }]);
        let dictionary = format!("{DICTIONARY} restart restore full quit");
        let rows = vocabulary.strip(
            &dictionary.as_str(),
            "",
            Wanted { shortcuts: true, suggestions: true },
        );
        let words: Vec<_> = rows.iter().flatten().map(|it| &*it.word).collect();
        assert_eq!(words, ["restart", "restore", "undo", "quit"]);
    }

    #[test]
    fn a_tapped_word_is_spelt_as_the_story_knows_it() {
        let tap = |line, word| Vocabulary::default().tap(&DICTIONARY, line, word);
        assert_eq!([tap("take", "Épée"), tap("", "Été")], ["take epee ", "été "]);
    }
}
