//! Splits text into words, and drops their accents.

/// Each group is a letter, and then its accented forms.
const ACCENTED: &str = "aàáâãäåāăą cçćĉċč dď eèéêëēĕėęě gĝğġģ hĥ iìíîïĩīĭį jĵ kķ \
    lĺļľ nñńņň oòóôõöōŏő rŕŗř sśŝşšș tţťț uùúûüũūŭůűų wŵ yýÿŷ zźżž";

/// Runs of letters and digits. A single hyphen joins two into one word.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| !it.is_alphanumeric() && it != '-')
        .flat_map(|part| part.split("--"))
        .map(|word| word.trim_matches('-'))
        .filter(|word| !word.is_empty())
}

/// Takes the accents off a word in lower case. Only Latin letters lose theirs: й is not и.
pub fn without_accents(word: &str) -> String {
    let mut plain = String::new();
    for letter in word.chars() {
        let is_combining = ('\u{300}'..='\u{36f}').contains(&letter);
        if !is_combining || !plain.ends_with(|it: char| it.is_ascii_lowercase()) {
            plain.push(base_letter(letter).unwrap_or(letter));
        }
    }
    plain
}

fn base_letter(letter: char) -> Option<char> {
    if !('à'..='ț').contains(&letter) {
        return None;
    }
    ACCENTED.split(' ').find(|group| group.contains(letter))?.chars().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hyphen_joins_and_a_dash_does_not() {
        let all: Vec<_> = words("l’épée, nord-est--b52 ---up- -").collect();
        assert_eq!(all, ["l", "épée", "nord-est", "b52", "up"]);
    }

    #[test]
    fn only_latin_letters_lose_their_accents() {
        let plain = ["épée", "e\u{301}pe\u{301}e", "žluť", "œuf", "зелёный"].map(without_accents);
        assert_eq!(plain, ["epee", "epee", "zlut", "œuf", "зелёный"]);
    }
}
