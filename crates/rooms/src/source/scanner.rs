//! Reads the words, signs and numbers of one line of a source.

use std::ops::RangeInclusive;

use super::syntax::{Name, Place};
use protocol::Error;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub rest: &'a str,
    /// Where `rest` starts.
    pub place: Place,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, line: u32) -> Self {
        let mut scanner = Self { rest: text.trim_end(), place: Place { line, column: 1 } };
        scanner.skip_spaces();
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

    fn token(&mut self, length: usize) -> &'a str {
        let token = self.cut(length);
        self.skip_spaces();
        token
    }

    fn next_word(&self) -> &'a str {
        let is_in_word = |it: char| it.is_alphanumeric() || "-‑_'’".contains(it);
        self.rest.split(|it| !is_in_word(it)).next().unwrap_or_default()
    }

    /// Reads `keyword` if it is next, in any letter case.
    pub fn take(&mut self, keyword: &str) -> bool {
        let is_next = match keyword.starts_with(|it: char| it.is_ascii_alphabetic()) {
            true => self.next_word().eq_ignore_ascii_case(keyword),
            false => self.rest.starts_with(keyword),
        };
        if is_next {
            self.token(keyword.len());
        }
        is_next
    }

    /// Reads whichever of these keywords is next.
    pub fn one_of<T: Copy>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        keywords.iter().find(|(keyword, _)| self.take(keyword)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, keyword: &str) -> Result<(), Error> {
        if self.take(keyword) { Ok(()) } else { Err(self.expected(&format!("“{keyword}”"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match (self.next_word(), self.rest.chars().next()) {
            (_, None) => "the end of the line".into(),
            (_, Some('#')) => "“#”. A comment needs a line of its own".into(),
            ("", Some(sign)) => format!("“{sign}”"),
            (word, _) => format!("“{word:.60}”"),
        };
        self.place.error(&format!("expected {what}, but found {found}"))
    }

    /// `kind` completes "the name of ...".
    pub fn name(&mut self, kind: &str) -> Result<Name, Error> {
        let place = self.place;
        match self.next_word() {
            "" => Err(self.expected(&format!("the name of {kind}"))),
            word => Ok(Name::new(self.token(word.len()), place)),
        }
    }

    pub fn number(&mut self, range: RangeInclusive<u16>) -> Result<u16, Error> {
        let word = self.next_word();
        let number = word.parse().ok().filter(|number| range.contains(number));
        let wanted =
            || self.expected(&format!("a number from {} to {}", range.start(), range.end()));
        number.ok_or_else(wanted).inspect(|_| _ = self.token(word.len()))
    }

    /// What stands between the bracket that is next and `closer`.
    pub fn bracketed(&mut self, closer: char) -> Result<Name, Error> {
        let (place, opener) = (self.place, self.cut(1));
        let problem = match self.rest.find(closer) {
            Some(length) if !self.rest[..length].trim().is_empty() => {
                self.skip_spaces();
                let (place, length) = (self.place, self.rest.find(closer).unwrap_or(length));
                return Ok(Name::new(self.cut(length + 1)[..length].trim_end(), place));
            }
            Some(_) => format!("there is nothing between “{opener}” and “{closer}”"),
            None => {
                format!("this “{opener}” has no “{closer}”. For the sign itself, write it twice")
            }
        };
        Err(place.error(&problem))
    }

    /// A label in square brackets, if one is next.
    pub fn label(&mut self) -> Result<Option<Name>, Error> {
        let label = self.rest.starts_with('[').then(|| self.bracketed(']')).transpose();
        self.skip_spaces();
        label
    }

    /// The rest of the line, after a colon. `what` says what that is.
    pub fn value(&mut self, what: &str) -> Result<String, Error> {
        self.expect(":")?;
        match self.cut(self.rest.len()) {
            "" => Err(self.expected(what)),
            value => Ok(value.to_owned()),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }
}
