//! Reads the words, signs and numbers of one line of a source.

use std::ops::RangeInclusive;

use super::mistakes::Mistake;
use super::sentence::{Sentence, say};
use super::syntax::{Name, Place, is_invisible};
use formats::keywords;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub rest: &'a str,
    /// Where `rest` starts.
    pub place: Place,
    /// French words are keywords too.
    has_french: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, line: u32, has_french: bool) -> Self {
        let mut scanner =
            Self { rest: text.trim_end(), place: Place { line, column: 1 }, has_french };
        scanner.skip_blanks();
        scanner
    }

    /// Reads this many bytes, and nothing after them.
    pub fn cut(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.place.column += taken.chars().count() as u32;
        taken
    }

    pub fn skip_spaces(&mut self) {
        self.cut(self.rest.len() - self.rest.trim_start().len());
    }

    /// Between words, what cannot be seen counts as a space. In text it is kept.
    fn skip_blanks(&mut self) {
        let rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || is_invisible(it));
        self.cut(self.rest.len() - rest.len());
    }

    fn token(&mut self, length: usize) -> &'a str {
        let token = self.cut(length);
        self.skip_blanks();
        token
    }

    fn next_word(&self) -> &'a str {
        let is_in_word =
            |it: char| it.is_alphanumeric() || "-‑_'’".contains(it) || is_invisible(it);
        self.rest.split(|it| !is_in_word(it)).next().unwrap_or_default()
    }

    /// Reads `keyword` if it is next, in any letter case.
    pub fn take(&mut self, keyword: &str) -> bool {
        let next = match keyword.starts_with(|it: char| it.is_ascii_alphabetic()) {
            true => Some(self.next_word()).filter(|word| self.means(word, keyword)),
            false => Some(keyword).filter(|sign| self.rest.starts_with(sign)),
        };
        next.map(|it| self.token(it.len())).is_some()
    }

    pub fn means(&self, word: &str, keyword: &str) -> bool {
        if word.contains(is_invisible) {
            return self.means(&word.replace(is_invisible, ""), keyword);
        }
        word.eq_ignore_ascii_case(keyword)
            || self.has_french && keywords::is_french_for(word, keyword)
    }

    /// Whether `keyword` is next.
    pub fn is_at(mut self, keyword: &str) -> bool {
        self.take(keyword)
    }

    /// Reads whichever of these keywords is next.
    pub fn one_of<T: Copy>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        keywords.iter().find(|(keyword, _)| self.take(keyword)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, keyword: &'static str) -> Result<(), Mistake> {
        // The editor has the French for a keyword under the English.
        let word = Sentence { template: keyword, arguments: Vec::new() };
        if self.take(keyword) { Ok(()) } else { Err(self.expected(say!("“%1”", word))) }
    }

    /// Reads the sign that text follows.
    pub fn expect_before_text(&mut self, sign: &'static str) -> Result<(), Mistake> {
        { *self }.expect(sign)?;
        self.cut(sign.len());
        self.skip_spaces();
        Ok(())
    }

    pub fn expected(&self, what: Sentence) -> Mistake {
        let word = self.next_word();
        let found = match (word, self.rest.chars().next()) {
            (_, None) => say!("the end of the line"),
            (_, Some('#')) => say!("“#”. A comment needs a line of its own"),
            ("", Some(sign)) => say!("“%1”", &self.rest[..sign.len_utf8()]),
            _ => say!("“%1”", word),
        };
        let mistake = self.place.mistake(say!("expected %1, but found %2", what, found));
        Mistake { length: word.chars().count(), ..mistake }
    }

    pub fn word(&mut self) -> Option<Name> {
        let (place, length) = (self.place, self.next_word().len());
        (length > 0).then(|| Name::new(self.token(length), place))
    }

    /// `kind` completes "the name of ...".
    pub fn name(&mut self, kind: Sentence) -> Result<Name, Mistake> {
        self.noun().ok_or_else(|| self.expected(say!("the name of %1", kind)))
    }

    /// A word, with any article before it. An article that no such word follows is itself a name.
    pub fn noun(&mut self) -> Option<Name> {
        let (start, mut name) = (*self, self.word()?);
        if keywords::is_article(&name.key) && self.is_at_name() {
            let length = start.rest.len() - self.rest.len() + self.word()?.text.len();
            name = Name::new(&start.rest[..length], start.place);
        }
        Some(name.without_article())
    }

    /// Whether a word is next that is not one of the keywords which may follow a name.
    fn is_at_name(&self) -> bool {
        let after_name = ["if", "and", "or", "to", "one", "picture"];
        !self.next_word().is_empty() && !after_name.iter().any(|it| self.is_at(it))
    }

    pub fn number(&mut self, range: RangeInclusive<u16>) -> Result<u16, Mistake> {
        let word = self.next_word();
        let number = word.replace(is_invisible, "").parse().ok();
        let number = number.filter(|number| range.contains(number));
        let wanted = || {
            self.expected(say!(
                "a number from %1 to %2",
                usize::from(*range.start()),
                usize::from(*range.end())
            ))
        };
        number.ok_or_else(wanted).inspect(|_| _ = self.token(word.len()))
    }

    /// What stands between the bracket that is next and `closer`.
    pub fn bracketed(&mut self, closer: &str) -> Result<Name, Mistake> {
        let (place, opener) = (self.place, self.cut(1));
        let problem = match self.rest.find(closer) {
            Some(length) if !self.rest[..length].trim().is_empty() => {
                self.skip_spaces();
                let (place, length) = (self.place, self.rest.find(closer).unwrap_or(length));
                return Ok(Name::new(self.cut(length + 1)[..length].trim_end(), place));
            }
            Some(_) => say!("there is nothing between “%1” and “%2”", opener, closer),
            None => {
                say!("this “%1” has no “%2”. For the sign itself, write it twice", opener, closer)
            }
        };
        Err(place.mistake(problem))
    }

    /// A label in square brackets, if one is next, with or without an article.
    pub fn label(&mut self) -> Result<Option<Name>, Mistake> {
        let mut after = *self;
        let word = after.word().map(|it| it.key).unwrap_or_default();
        if keywords::is_article(word.trim_end_matches('\'')) && after.rest.starts_with('[') {
            *self = after;
        }
        let label = self.rest.starts_with('[').then(|| self.bracketed("]")).transpose();
        self.skip_blanks();
        label
    }

    /// The rest of the line, after a colon. `what` says what that is.
    pub fn value(&mut self, what: Sentence) -> Result<String, Mistake> {
        self.expect_before_text(":")?;
        match self.cut(self.rest.len()) {
            "" => Err(self.expected(what)),
            value => Ok(value.to_owned()),
        }
    }

    /// The rest of the line: a name that may have spaces in it, and then perhaps a quotation.
    pub fn name_and_quotation(&mut self, what: Sentence) -> Result<(Name, String), Mistake> {
        const QUOTES: [char; 5] = ['"', '“', '”', '«', '»'];
        let (place, length) = (self.place, self.rest.find(QUOTES).unwrap_or(self.rest.len()));
        if length == 0 {
            return Err(self.expected(what));
        }
        let name = Name::new(self.cut(length).trim_end(), place);
        let mut inside = self.cut(self.rest.len()).chars();
        inside.next();
        Ok((name, inside.as_str().strip_suffix(QUOTES).unwrap_or(inside.as_str()).trim().into()))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }
}
