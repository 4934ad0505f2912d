//! The markup in messages, parsed. The format has no escapes: a `%`, `\`, `[` or `{` that starts
//! none of the forms is text.

use super::{limits, readings};

#[derive(Debug, PartialEq, Eq)]
pub enum Node {
    Text(String),
    /// `%p`
    FirstName,
    /// `%n`
    Surname,
    /// `%b7`
    Button(u8),
    /// `\o` or `\o7`
    Ok(Option<u8>),
    /// `[7label]`
    Link(u8, Vec<Node>),
    /// `%m7`
    Part(u32),
    /// `%f7` or `%c7`
    Value(Variable),
    /// `{%f7|if 0|if 1~otherwise}`
    Choice {
        variable: Variable,
        branches: Vec<Vec<Node>>,
        otherwise: Vec<Node>,
    },
    /// To be reported when it is displayed. Completes "the text has ...".
    Mistake(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Flag(u8),
    Counter(u8),
}

/// Nothing if the markup is nested past the limit.
pub fn parse(text: &str) -> Option<Vec<Node>> {
    Parser { rest: text }.sequence("", 0)
}

/// Calls `visit` for each node, those inside others included.
pub fn walk(nodes: &[Node], visit: &mut dyn FnMut(&Node)) {
    for node in nodes {
        visit(node);
        match node {
            Node::Link(_, label) => walk(label, visit),
            Node::Choice { branches, otherwise, .. } => {
                branches.iter().chain([otherwise]).for_each(|branch| walk(branch, visit));
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// Up to one of `closers`, which is left unread.
    fn sequence(&mut self, closers: &str, depth: usize) -> Option<Vec<Node>> {
        if depth > limits::DEPTH {
            return None;
        }
        let mut nodes = Vec::new();
        while let Some(next) = self.rest.chars().next().filter(|&next| !closers.contains(next)) {
            if let Some(node) = self.attempt(Self::escape) {
                nodes.push(node);
            } else if let Some(event) = self.attempt(|it| it.number("[", readings::LINK_DIGITS)) {
                nodes.push(Node::Link(event, self.sequence("]", depth + 1)?));
                nodes.extend(self.close("]"));
            } else if let Some(variable) = self.attempt(Self::choice_opening) {
                nodes.push(self.choice(variable, depth + 1)?);
                nodes.extend(self.close("}"));
            } else {
                nodes.extend(self.unknown_markup());
                self.rest = &self.rest[next.len_utf8()..];
                match nodes.last_mut() {
                    Some(Node::Text(text)) => text.push(next),
                    _ => nodes.push(Node::Text(next.into())),
                }
            }
        }
        Some(nodes)
    }

    fn choice(&mut self, variable: Variable, depth: usize) -> Option<Node> {
        let (mut branches, mut otherwise) = (Vec::new(), Vec::new());
        loop {
            if self.take("|") {
                branches.push(self.sequence("|~}", depth)?);
            } else if self.take("~") {
                otherwise = self.sequence("|~}", depth)?;
            } else {
                return Some(Node::Choice { variable, branches, otherwise });
            }
        }
    }

    fn choice_opening(&mut self) -> Option<Variable> {
        let variable = self.take("{").then(|| self.variable())?;
        variable.filter(|_| self.rest.starts_with(['|', '~', '}']))
    }

    fn escape(&mut self) -> Option<Node> {
        Some(match self.rest.get(..2)? {
            "%p" if self.take("%p") => Node::FirstName,
            "%n" if self.take("%n") => Node::Surname,
            "%b" => Node::Button(self.number("%b", usize::MAX)?),
            "%m" => Node::Part(self.number("%m", usize::MAX)?),
            "\\o" if self.rest[2..].starts_with(|it: char| it.is_ascii_digit()) => {
                Node::Ok(Some(self.number("\\o", usize::MAX)?))
            }
            "\\o" if self.take("\\o") => Node::Ok(None),
            _ => Node::Value(self.variable()?),
        })
    }

    fn variable(&mut self) -> Option<Variable> {
        match self.rest.get(..2)? {
            "%f" => self.number("%f", usize::MAX).map(Variable::Flag),
            _ => self.number("%c", usize::MAX).map(Variable::Counter),
        }
    }

    /// What looks like an escape or a link, though it is none that we know.
    fn unknown_markup(&self) -> Option<Node> {
        let length = match self.rest.as_bytes() {
            [b'%' | b'\\', letter, ..] if letter.is_ascii_alphabetic() => 2,
            [b'[', digit, ..] if digit.is_ascii_digit() => 1,
            _ => return None,
        };
        let digits = self.rest.bytes().skip(length).take_while(u8::is_ascii_digit).count();
        Some(Node::Mistake(format!("unknown markup, “{}”", &self.rest[..length + digits])))
    }

    fn close(&mut self, closer: &str) -> Option<Node> {
        (!self.take(closer)).then(|| Node::Mistake(format!("markup with no closing “{closer}”")))
    }

    fn number<T: TryFrom<u32>>(&mut self, prefix: &str, most_digits: usize) -> Option<T> {
        let rest = self.rest.strip_prefix(prefix)?;
        let length = rest.bytes().take(most_digits).take_while(u8::is_ascii_digit).count();
        self.rest = &rest[length..];
        rest[..length].parse::<u32>().ok()?.try_into().ok()
    }

    fn take(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Moves on only if `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        read(&mut trial).inspect(|_| *self = trial)
    }
}
