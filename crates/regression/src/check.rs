//! A check of a RegTest script, on the GlkOte update that answered a command.

use std::rc::Rc;

use regex_lite::Regex;
use serde_json::Value;

use crate::client::Seen;

/// A script that includes a test many times shares its checks.
#[derive(Clone)]
pub struct Check {
    pub line: usize,
    pub written: Rc<str>,
    pub window: Window,
    is_inverted: bool,
    wanted: Rc<Wanted>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    Story,
    Status,
    Graphics,
}

enum Wanted {
    /// At least so many times.
    Text(String, usize),
    Pattern(Regex),
    /// A span with these fields, and this in its text.
    Span(Vec<(String, Value)>, String),
}

impl Check {
    /// The error is a sentence.
    pub fn read(written: &str, line: usize) -> Result<Self, String> {
        let (mut rest, mut window, mut is_inverted) = (written, Window::Story, false);
        loop {
            let tagged = rest.strip_prefix('!').map(|it| ("invert", it)).or_else(|| tag_of(rest));
            let is_modifier = |it: &(&str, _)| it.0.bytes().all(|it| it.is_ascii_lowercase());
            let Some((modifier, after)) = tagged.filter(is_modifier) else { break };
            match modifier {
                "invert" => is_inverted = true,
                "status" => window = Window::Status,
                "graphics" | "graphic" => window = Window::Graphics,
                // Every check is tried, so none has to end its test.
                "vital" => {}
                _ => return Err(format!("There is no modifier “{{{modifier}}}”.")),
            }
            rest = after.trim_start();
        }
        let wanted = Rc::new(Wanted::read(rest)?);
        Ok(Self { line, written: written.into(), window, is_inverted, wanted })
    }

    pub fn holds(&self, seen: &Seen) -> bool {
        let is_found = match &*self.wanted {
            Wanted::Text(text, count) => {
                let lines = seen.lines(self.window);
                lines.iter().map(|it| it.matches(text).count()).sum::<usize>() >= *count
            }
            Wanted::Pattern(pattern) => {
                seen.lines(self.window).iter().any(|it| pattern.is_match(it))
            }
            Wanted::Span(fields, text) => seen.spans(self.window).any(|span| {
                let is_equal =
                    |a: &Value, b: &Value| a == b || a.is_number() && a.as_f64() == b.as_f64();
                fields
                    .iter()
                    .all(|(key, value)| span.get(key).is_some_and(|it| is_equal(it, value)))
                    && span["text"].as_str().unwrap_or_default().contains(text)
            }),
        };
        is_found != self.is_inverted
    }
}

/// What lies between the braces that a text starts with, and what follows them.
pub fn tag_of(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('{')?.split_once('}')
}

impl Wanted {
    fn read(text: &str) -> Result<Self, String> {
        if let Some(pattern) = text.strip_prefix('/') {
            let refusal = |error| format!("Triptych cannot read this regular expression: {error}.");
            return Regex::new(pattern.trim()).map(Self::Pattern).map_err(refusal);
        }
        let (tag, rest) = tag_of(text).map_or(("", ""), |(tag, rest)| (tag, rest.trim()));
        let fields = |text| fields_in(text).ok_or(format!("“{{{tag}}}” cannot be read."));
        Ok(match tag.split_once(['=', ' ']) {
            Some(("count", count)) => Self::Text(
                rest.into(),
                count.parse().map_err(|_| format!("“{count}” is no count."))?,
            ),
            Some(("hyperlink", _)) => Self::Span(fields(tag)?, rest.into()),
            Some(("image", _)) => Self::Span(fields(tag)?, String::new()),
            Some(("json", pairs)) => Self::Span(fields(pairs)?, String::new()),
            _ => Self::Text(text.into(), 1),
        })
    }
}

/// Pairs such as `width=32`, `color:'#FF0000'` and `text: "two words"`.
fn fields_in(mut text: &str) -> Option<Vec<(String, Value)>> {
    let mut fields = Vec::new();
    while !text.trim().is_empty() {
        let (key, rest) = text.split_once(['=', ':'])?;
        let rest = rest.trim_start();
        let value;
        (value, text) = match rest.chars().next()? {
            quote @ ('"' | '\'') => {
                rest[1..].split_once(quote).map(|(it, rest)| (it.into(), rest))?
            }
            _ => {
                let (word, rest) = rest.split_once(' ').unwrap_or((rest, ""));
                (serde_json::from_str(word).unwrap_or_else(|_| word.into()), rest)
            }
        };
        fields.push((key.trim().into(), value));
    }
    Some(fields)
}
