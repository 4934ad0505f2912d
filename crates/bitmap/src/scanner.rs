//! Reads the words, strings and numbers of one line of a script.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::value::decimal;
use protocol::Error;

pub struct Scanner<'a> {
    line: &'a str,
    pub number: u32,
    rest: &'a str,
    /// Where the last token started, which is where an error points.
    token_start: usize,
    /// The operands so far, as written.
    pub operands: String,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str, number: u32) -> Self {
        Self { line, number, rest: line, token_start: 0, operands: String::new() }
    }

    pub fn error(&self, problem: impl Display) -> Error {
        let column = self.line[..self.token_start].chars().count() as u32 + 1;
        Error::syntax(self.number, column, &problem.to_string())
    }

    /// Moves to the next token, and says whether there is none.
    pub fn is_at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.token_start = self.line.len() - self.rest.len();
        self.rest.is_empty() || starts_comment(self.rest)
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Takes `name:` if that comes next.
    pub fn label(&mut self) -> Result<Option<String>, Error> {
        if self.is_at_end() {
            return Ok(None);
        }
        let before = self.rest;
        let name = match self.rest.starts_with('"') {
            true => self.unescape()?,
            false => self.take_until(|it| it == ':' || it.is_whitespace()).to_owned(),
        };
        let after = self.rest.trim_start().strip_prefix(':').filter(|_| before != self.rest);
        self.rest = after.unwrap_or(before);
        Ok(after.map(|_| name))
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Error> {
        if self.is_at_end() || self.rest.starts_with('"') {
            return Err(self.expected(what));
        }
        let word = self.take_until(|it| it == '"' || it.is_whitespace());
        if word.contains(char::is_control) {
            return Err(self.error("this word has an invisible control character in it"));
        }
        self.note_operand();
        Ok(word)
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), Error> {
        let is_next = self.word(keyword)?.eq_ignore_ascii_case(keyword);
        if is_next { Ok(()) } else { Err(self.expected(keyword)) }
    }

    pub fn string(&mut self) -> Result<String, Error> {
        if self.is_at_end() || !self.rest.starts_with('"') {
            return Err(self.expected("a string in straight double quotes"));
        }
        let text = self.unescape()?;
        self.note_operand();
        Ok(text)
    }

    /// A label or an id, quoted or not.
    pub fn name(&mut self, what: &str) -> Result<String, Error> {
        let is_quoted = !self.is_at_end() && self.rest.starts_with('"');
        if is_quoted { self.string() } else { self.word(what).map(str::to_owned) }
    }

    /// A string, or else all that comes before any comment.
    pub fn string_or_rest(&mut self) -> Result<String, Error> {
        if self.is_at_end() || self.rest.starts_with('"') {
            return self.string();
        }
        let text = self.take_until(|_| false).trim_end();
        self.note_operand();
        Ok(text.to_owned())
    }

    /// `what` should name the range.
    pub fn decimal(&mut self, what: &str, range: RangeInclusive<f64>) -> Result<f64, Error> {
        let number = decimal(self.word(what)?).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(what))
    }

    /// `what` should name the range.
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, Error> {
        let number = self.word(what)?.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(what))
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.line[self.token_start..].split_whitespace().next();
        match found.filter(|found| !starts_comment(found)) {
            Some(found) => self.error(format_args!("expected {what}, not “{found:.40}”")),
            None => self.error(format_args!("expected {what}")),
        }
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let mut characters = self.rest.char_indices();
        let end = characters.find(|&(at, it)| ends(it) || starts_comment(&self.rest[at..]));
        let taken;
        (taken, self.rest) = self.rest.split_at(end.map_or(self.rest.len(), |(at, _)| at));
        taken
    }

    fn unescape(&mut self) -> Result<String, Error> {
        let mut characters = self.rest[1..].chars();
        let mut text = String::new();
        loop {
            text.push(match characters.next() {
                None => return Err(self.error("this string has no closing quote")),
                Some('"') => break,
                Some('\\') => match characters.next() {
                    Some('n') => '\n',
                    Some(escaped @ ('"' | '\\')) => escaped,
                    _ => return Err(self.error(r#"in a string, \ must be followed by ", \ or n"#)),
                },
                Some(character) => character,
            });
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    fn note_operand(&mut self) {
        self.operands.push(' ');
        self.operands
            .push_str(self.line[self.token_start..self.line.len() - self.rest.len()].trim_end());
    }
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}
