//! The common commands that a story knows.

use serde::Serialize;
use tsify::Tsify;

use super::knows;
use crate::Dictionary;
use crate::bearing::Bearing;
use crate::phrasebook::Phrasebook;

/// What can be offered to press in place of typing. The story knows each word.
#[derive(Default, Serialize, Tsify)]
pub struct Shortcuts {
    /// The story's language as a BCP 47 tag, if it can be told.
    pub language: Option<&'static str>,
    pub directions: Vec<Shortcut>,
    pub commands: Vec<&'static str>,
    pub verbs: Vec<&'static str>,
    /// The less common verbs.
    #[serde(skip)]
    pub more_verbs: Vec<&'static str>,
    pub joiners: Vec<&'static str>,
    pub answers: Vec<&'static str>,
    #[serde(skip)]
    pub(super) book: Option<&'static Phrasebook>,
}

/// A direction.
#[derive(Debug, Serialize, Tsify)]
pub struct Shortcut {
    pub word: &'static str,
    pub bearing: Bearing,
    /// If it is a point of the compass.
    pub initials: Option<&'static str>,
}

/// There are none if the story's language cannot be told.
pub fn shortcuts(dictionary: &dyn Dictionary) -> Shortcuts {
    let Some(book) = Phrasebook::find(dictionary) else { return Shortcuts::default() };
    let known = |forms: &'static str| forms.split('/').find(|word| knows(dictionary, word));
    let all_known = |list: &'static str| list.split(' ').filter_map(known).collect();
    let direction = |(forms, bearing): (&'static str, Bearing)| {
        let word = known(forms)?;
        let initials = forms.split('/').find(|it| it.chars().count() <= 2);
        Some(Shortcut { word, bearing, initials: initials.filter(|_| bearing.is_compass_point()) })
    };
    // Stairs are commoner than diagonals, and a phone shows only the first few.
    let ways: Vec<_> = book.directions.split(' ').zip(Bearing::ALL).collect();
    let ways = [&ways[..4], &ways[8..10], &ways[4..8], &ways[10..]].concat();
    Shortcuts {
        language: Some(book.language),
        directions: ways.into_iter().filter_map(direction).collect(),
        commands: all_known(book.commands),
        verbs: all_known(book.verbs),
        more_verbs: all_known(book.more_verbs),
        joiners: all_known(book.joiners),
        answers: all_known(book.answers),
        book: Some(book),
    }
}

impl Shortcuts {
    /// The shortcuts' words, in the order to suggest them.
    pub(super) fn words(&self) -> Vec<&'static str> {
        let directions: Vec<_> = self.directions.iter().map(|it| it.word).collect();
        [&self.verbs[..], &self.commands, &directions, &self.joiners].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_the_words_that_the_story_knows_in_its_language() {
        let all = shortcuts(&"nord sud est ouest nordest monter regarder examiner prendre");
        let labels: Vec<_> =
            all.directions.iter().map(|it| it.initials.unwrap_or(it.word)).collect();
        assert_eq!(all.language, Some("fr"));
        assert_eq!(labels, ["n", "s", "e", "o", "monter", "ne"]);
        assert_eq!((all.commands, all.verbs), (vec!["regarder"], vec!["examiner", "prendre"]));
    }

    #[test]
    fn a_story_in_no_known_language_has_none() {
        let all = shortcuts(&"look xyzzy");
        assert_eq!((all.language, all.words()), (None, vec![]));
    }
}
