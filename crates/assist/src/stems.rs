//! Looks a word up as a story's parser would.

use crate::Dictionary;

/// Whether the game's parser would take this word, which is in lower case.
pub fn knows(dictionary: &dyn Dictionary, word: &str) -> bool {
    // Russian stories keep stems, and take an ending off what is typed.
    let is_russian = word.starts_with(|letter| ('а'..='ё').contains(&letter));
    let mut ends = word.char_indices().rev().take(4).filter(|&(end, _)| end >= "сло".len());
    dictionary.knows(word) || is_russian && ends.any(|(end, _)| dictionary.knows(&word[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_russian_word_is_known_by_its_stem() {
        let known = ["лампу", "лапу", "epee", "epees"].map(|it| knows(&"ламп ла epee", it));
        assert_eq!(known, [true, false, true, false]);
    }
}
