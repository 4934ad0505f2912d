//! Reads what stands within a line: rules, conditions and text.

use super::mistakes::Mistake;
use super::scanner::Scanner;
use super::sentence::say;
use super::syntax::{Change, Condition, Ending, Name, Piece, Place, Question, Rule, Test, Trigger};
use protocol::Direction;

pub const LARGEST_NUMBER: u16 = 9999;

/// `exit north if lit: cellar`
pub fn exit(line: &mut Scanner, place: Place) -> Result<Rule, Mistake> {
    let direction = line
        .one_of(&Direction::NAMED)
        .ok_or_else(|| line.expected(say!("north, south, east, west, up, down or out")))?;
    let rule = guarded(line, place, Trigger::Direction(direction))?;
    line.expect(":")?;
    let room = Some(line.name(say!("a room"))?);
    if line.is_at("if") {
        return Err(line
            .place
            .mistake(say!("a condition goes before the colon: “exit north if lit: cave”")));
    }
    Ok(Rule { room, is_exit: true, ..rule })
}

/// `on [Dig] if carrying spade, one time in 3: take key, go cave`
pub fn on(line: &mut Scanner, place: Place) -> Result<Rule, Mistake> {
    let trigger = if let Some(label) = line.label()? {
        let mut next = *line;
        let is_condition = line.is_at("if") || next.take("one") && next.take("time");
        match if is_condition { None } else { line.noun() } {
            Some(object) => Trigger::Action(label, object),
            None => Trigger::Label(label),
        }
    } else if line.take("start") {
        Trigger::Start
    } else if let Some(direction) = line.one_of(&Direction::NAMED) {
        Trigger::Direction(direction)
    } else {
        return Err(line.expected(say!(
            "a label in square brackets, start, north, south, east, west, up, down or out"
        )));
    };
    let rule = guarded(line, place, trigger)?;
    commands(line, rule)
}

/// `when oil = 0 if not lit: lose`
pub fn when(line: &mut Scanner, place: Place) -> Result<Rule, Mistake> {
    let subject = line.name(say!("a counter"))?;
    let test = comparison(line, subject, false)?
        .ok_or_else(|| line.expected(say!("=, <, >, <= or >=, since “when” is for counters")))?;
    let rule = guarded(line, place, Trigger::Counter(test))?;
    commands(line, rule)
}

fn guarded(line: &mut Scanner, place: Place, trigger: Trigger) -> Result<Rule, Mistake> {
    let condition = condition(line, false)?;
    let mut odds = None;
    if line.take(",") || line.is_at("one") {
        ["one", "time", "in"].iter().try_for_each(|word| line.expect(word))?;
        odds = Some(line.number(2..=u8::MAX.into())? as u8);
    }
    let (changes, text, room, screen, ending) = Default::default();
    Ok(Rule {
        place,
        trigger,
        condition,
        odds,
        changes,
        text,
        room,
        screen,
        ending,
        is_exit: false,
    })
}

fn commands(line: &mut Scanner, mut rule: Rule) -> Result<Rule, Mistake> {
    if !line.is_at_end() {
        line.expect(":")?;
    }
    while !line.is_at_end() {
        let place = line.place;
        let is_repeated = if line.rest.starts_with('>') {
            return Err(place.mistake(say!("a rule’s text goes on the next line")));
        } else if line.take("go") {
            rule.room.replace(destination(line)?).is_some()
        } else if line.take("show") {
            rule.screen.replace(line.name(say!("a screen"))?).is_some()
        } else if let Some(ending) = line.one_of(&[("win", Ending::Win), ("lose", Ending::Lose)]) {
            rule.ending.replace(ending).is_some()
        } else {
            rule.changes.push(change(line)?);
            false
        };
        if is_repeated {
            return Err(place.mistake(say!(
                "a rule has at most one “go”, one “show”, and one “win” or “lose”"
            )));
        }
        if !line.is_at_end() && !line.rest.starts_with('>') {
            line.expect(",")?;
        }
    }
    Ok(rule)
}

/// `go cave` or `go to cave`. A room may be called “to”.
fn destination(line: &mut Scanner) -> Result<Name, Mistake> {
    let mut after = *line;
    if after.take("to") && after.clone().word().is_some() {
        *line = after;
    }
    line.name(say!("a room"))
}

fn change(line: &mut Scanner) -> Result<(Name, Change), Mistake> {
    let number = |line: &mut Scanner| line.number(0..=LARGEST_NUMBER);
    if let Some(change) = line.one_of(&[("take", Change::Take), ("drop", Change::Drop)]) {
        Ok((line.name(say!("an object"))?, change))
    } else if line.take("clear") {
        Ok((line.name(say!("a flag"))?, Change::Clear))
    } else if line.take("set") {
        let name = line.name(say!("a flag or counter"))?;
        Ok((name, if line.take("to") { Change::SetTo(number(line)?) } else { Change::Set }))
    } else if let Some(preposition) = line.one_of(&[("add", "to"), ("subtract", "from")]) {
        let amount = number(line)?;
        line.expect(preposition)?;
        let change =
            if preposition == "to" { Change::Add(amount) } else { Change::Subtract(amount) };
        Ok((line.name(say!("a counter"))?, change))
    } else {
        Err(line.expected(say!("take, drop, set, clear, add, subtract, go, show, win or lose")))
    }
}

/// From its `if`. Without one it always holds.
pub fn condition(line: &mut Scanner, text_follows: bool) -> Result<Condition, Mistake> {
    let mut condition = Vec::new();
    while line.take(if condition.is_empty() { "if" } else { "or" }) {
        let mut tests = vec![test(line, text_follows)?];
        while line.take("and") {
            tests.push(test(line, text_follows)?);
        }
        condition.push(tests);
    }
    Ok(condition)
}

fn test(line: &mut Scanner, text_follows: bool) -> Result<Test, Mistake> {
    // French has one word for “not carrying”, which English has not.
    let is_without = line.take("not carrying");
    let is_negated = is_without || line.take("not");
    let test = if is_without || line.take("carrying") {
        Test {
            subject: line.name(say!("an object"))?,
            question: Question::Carried,
            is_negated: false,
        }
    } else {
        let subject = line.name(say!("a flag or counter, or “carrying”"))?;
        if line.means(&subject.key, "one") && line.take("time") {
            return Err(subject
                .place
                .mistake(say!("“one time in” comes after a comma, with no “if”, “and” or “or”")));
        }
        let has_object =
            { *line }.word().is_some_and(|it| !matches!(&*it.key, "and" | "or" | "one"));
        if has_object && matches!(&*subject.key, "has" | "have") {
            return Err(subject.mistake(say!("is no test. For an object, write “carrying”")));
        }
        let flag = Test { subject: subject.clone(), question: Question::Set, is_negated: false };
        comparison(line, subject, text_follows)?.unwrap_or(flag)
    };
    Ok(Test { is_negated: test.is_negated != is_negated, ..test })
}

/// The machine knows only "equal" and "below"; the rest are those, moved by one or negated.
fn comparison(
    line: &mut Scanner,
    subject: Name,
    text_follows: bool,
) -> Result<Option<Test>, Mistake> {
    if text_follows && starts_text(*line) {
        return Ok(None);
    }
    let (at_most, at_least) = ((1, false), (0, true));
    let signs = [
        ("<=", at_most),
        ("≤", at_most),
        (">=", at_least),
        ("≥", at_least),
        ("<", (0, false)),
        (">", (1, true)),
    ];
    let (question, is_negated) = if let Some(is_negated) =
        line.one_of(&[("==", false), ("=", false), ("!=", true), ("≠", true)])
    {
        (Question::Equal(line.number(0..=LARGEST_NUMBER)?), is_negated)
    } else if let Some((shift, is_negated)) = line.one_of(&signs) {
        (Question::Below(line.number(1 - shift..=LARGEST_NUMBER)? + shift), is_negated)
    } else {
        return Ok(None);
    };
    Ok(Some(Test { subject, question, is_negated }))
}

/// Tells the `>` of `if lit > 3 bats fly off.` from the first in `if bats > 3 > They fly off.`
fn starts_text(mut line: Scanner) -> bool {
    if line.rest.starts_with(">=") || !line.take(">") {
        return false;
    }
    let is_number = line.number(0..=u16::MAX).is_ok();
    let goes_on =
        line.take(">") || (line.take("and") || line.take("or")) && line.rest.contains('>');
    !(is_number && goes_on)
}

/// The rest of the line, as text.
pub fn pieces(line: &mut Scanner, has_emphasis: bool) -> Result<Vec<Piece>, Mistake> {
    const SIGNS: [char; 4] = ['[', ']', '{', '}'];
    let (whole, mut pieces, mut is_emphatic) = (line.rest, Vec::new(), false);
    while let Some(next) = line.rest.chars().next() {
        let (place, before) = (line.place, &whole[..whole.len() - line.rest.len()]);
        pieces.push(match next {
            '*' if has_emphasis
                && if is_emphatic {
                    !before.ends_with(' ')
                } else {
                    opens_emphasis(before, line.rest)
                } =>
            {
                line.cut(line.rest.len() - line.rest.trim_start_matches('*').len());
                is_emphatic = !is_emphatic;
                Piece::Emphasis
            }
            _ if SIGNS.contains(&next) && line.rest[1..].starts_with(next) => {
                Piece::Text(line.cut(2)[1..].into(), place)
            }
            '[' => Piece::Link(line.bracketed("]")?),
            '{' => match line.bracketed("}")? {
                name if line.means(&name.key, "first name") => Piece::FirstName,
                name if line.means(&name.key, "surname") => Piece::Surname,
                name if name.key.contains(' ') => {
                    return Err(name
                        .mistake(say!("is not “first name”, “surname” or the name of a counter")));
                }
                name => Piece::Counter(name.without_article()),
            },
            _ => {
                let length = line
                    .rest
                    .find(|it| SIGNS.contains(&it) || has_emphasis && it == '*')
                    .unwrap_or(line.rest.len());
                Piece::Text(line.cut(length.max(1)).into(), place)
            }
        });
    }
    pieces.extend(is_emphatic.then_some(Piece::Emphasis));
    Ok(pieces)
}

/// Whether the asterisks that `rest` starts with are at the start of a word, and have a partner.
pub fn opens_emphasis(before: &str, rest: &str) -> bool {
    // The search for a partner must not make a line of asterisks take quadratic time.
    let inside = rest.trim_start_matches('*');
    let mut pairs = inside.chars().zip(inside.chars().skip(1)).take(2000);
    !before.ends_with(|it: char| it.is_alphanumeric() || it == '*')
        && !inside.starts_with(' ')
        && pairs.any(|(a, b)| a != ' ' && b == '*')
}
