//! Looks a word up as a story's parser would.

use crate::Dictionary;

/// What a Russian library takes off a verb. The longest ending comes first.
const PREFIXES: &str = "о об по за при вы на под пере раз про у с до от";
const INFINITIVES: &str =
    "оваться нуться аться еться иться яться овать нуть ать еть ить ять ыть ть";

/// Whether the game's parser would take this word, which is in lower case.
pub fn knows(dictionary: &dyn Dictionary, word: &str) -> bool {
    let is_russian = word.starts_with(|letter| ('а'..='ё').contains(&letter));
    dictionary.knows(word) || is_russian && stems(word).any(|it| dictionary.knows(it))
}

/// Russian stories keep stems. They take an ending off what is typed, and a prefix off a verb.
fn stems(word: &str) -> impl Iterator<Item = &str> {
    let ends = word.char_indices().rev().take(4).filter(|&(end, _)| end >= "сло".len());
    let verb = INFINITIVES.split(' ').find_map(|it| word.strip_suffix(it));
    let roots = verb
        .into_iter()
        .flat_map(|verb| PREFIXES.split(' ').filter_map(|it| verb.strip_prefix(it)).chain([verb]));
    ends.map(|(end, _)| &word[..end]).chain(roots.filter(|it| it.len() >= "вз".len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_russian_word_is_known_by_its_stem() {
        let known = ["лампу", "лапу", "epee", "epees"].map(|it| knows(&"ламп ла epee", it));
        assert_eq!(known, [true, false, true, false]);
    }

    /// The stems are those of RInform, as Adventure's dictionary has them.
    #[test]
    fn a_russian_verb_is_known_without_its_prefix_and_its_ending() {
        let dictionary = "смотр вз жд лож толк";
        for verb in ["осмотреться", "осмотреть", "взять", "ждать", "положить", "толкнуть"]
        {
            assert!(knows(&dictionary, verb), "{verb}");
        }
        assert!(!knows(&dictionary, "тянуть"));
    }
}
