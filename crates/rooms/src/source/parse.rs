//! Reads a source line by line. Each line is a comment, a paragraph, or starts with a keyword, so
//! indenting and blank lines mean nothing.

use std::mem::take;

use super::identity::identity_in;
use super::mistakes::{Fix, Mistake, Mistakes};
use super::phrases::{self, LARGEST_NUMBER};
use super::prose;
use super::scanner::Scanner;
use super::sentence::{Sentence, say};
use super::syntax::{
    Declaration, EVERYWHERE, Name, Piece, Place, Rule, Screen, Section, Source, Trigger, Wording,
};
use crate::i18n::is_language;
use crate::marks::MAX_PICTURES;

const VERSION: u16 = 2;
/// Reading stops after so many lines that are no statement, or a pasted book would freeze the page.
const MAX_REFUSED: usize = 5000;

pub fn parse(text: &str, has_french: bool) -> Result<Source, Vec<Mistake>> {
    let has_emphasis =
        lines(text, false).any(|mut it| it.take("version") && it.take(":") && it.rest == "2");
    let (sections, identity) = (vec![Section::default()], identity_in(text));
    let source = Source { sections, has_emphasis, identity, ..Source::default() };
    let mut parser = Parser { source, section: EVERYWHERE, owner: Owner::Nothing };
    let mut mistakes = Mistakes::default();
    let refused = lines(text, has_french).filter_map(|line| {
        let mistake = parser.line(line).err()?;
        parser.owner = Owner::Unknown;
        Some((line, mistake))
    });
    // The reading with French keywords comes second, and only its mistakes are told.
    let (prose, others): (Vec<_>, Vec<_>) = refused
        .take(if has_french { MAX_REFUSED } else { 1 })
        .partition(|(line, _)| prose::reads_as_prose(*line));
    let prose = prose::lacking_signs(prose.iter().map(|(line, _)| line.place).collect());
    for mistake in prose.into_iter().chain(others.into_iter().map(|it| it.1)) {
        mistakes.recover::<()>(Err(mistake))?;
    }
    // Names are not looked up yet, since a line with a mistake may be the one that gives a name.
    mistakes.check()?;
    let mut source = parser.source;
    if source.sections.len() == 1 {
        return Err(Place::START.mistake(say!("an adventure needs at least one “room”")).into());
    }
    for section in &mut source.sections {
        let (exits, others): (Vec<_>, _) =
            take(&mut section.rules).into_iter().partition(|it| it.is_exit);
        section.rules = others;
        section.rules.extend(exits);
    }
    Ok(source)
}

/// The lines that are neither blank nor comments.
fn lines(text: &str, has_french: bool) -> impl Iterator<Item = Scanner<'_>> {
    let lines = formats::text::lines(text);
    (1..)
        .zip(lines)
        .map(move |(number, line)| Scanner::new(line, number, has_french))
        .filter(|line| !line.is_at_end() && !line.rest.starts_with('#'))
}

struct Parser {
    source: Source,
    section: usize,
    owner: Owner,
}

/// Whose text the next paragraph is.
#[derive(Clone, Copy)]
enum Owner {
    Nothing,
    /// The section's last screen.
    Screen,
    /// The section's last rule, which has no text yet.
    Rule,
    /// A line with a mistake in it, which may have been anything.
    Unknown,
}

impl Parser {
    fn line(&mut self, mut line: Scanner) -> Result<(), Mistake> {
        if let Some(at) = line.rest.find(|it: char| it.is_control() && it != '\t') {
            line.cut(at);
            return Err(line.place.mistake(say!("there is an invisible control character here")));
        }
        self.statement(&mut line)?;
        if line.is_at_end() { Ok(()) } else { Err(line.expected(say!("the end of the line"))) }
    }

    fn statement(&mut self, line: &mut Scanner) -> Result<(), Mistake> {
        let place = line.place;
        if line.rest.starts_with('>') || ["if", "else", "picture"].iter().any(|it| line.is_at(it)) {
            return self.paragraph(line);
        }
        self.owner = Owner::Nothing;
        if line.take("room") {
            let name = line.name(say!("the room"))?;
            let title = caption(line, &name, say!("the room’s title"))?;
            let screens = vec![Screen { place, ..Screen::default() }];
            self.source.sections.push(Section { name, title, screens, ..Section::default() });
            (self.section, self.owner) = (self.source.sections.len() - 1, Owner::Screen);
        } else if line.take("everywhere") {
            line.take(":");
            self.section = EVERYWHERE;
        } else if line.take("screen") {
            let name = Some(line.name(say!("the screen"))?);
            line.take(":");
            self.section().screens.push(Screen { place, name, ..Screen::default() });
            self.owner = Owner::Screen;
        } else if line.take("button") {
            let label =
                line.label()?.ok_or_else(|| line.expected(say!("a label in square brackets")))?;
            self.section().buttons.push(label);
        } else if line.take("exit") {
            self.add(phrases::exit(line, place)?)?;
        } else if line.take("on") {
            self.add(phrases::on(line, place)?)?;
        } else if line.take("when") {
            self.add(phrases::when(line, place)?)?;
        } else if !(self.declaration(line)? || self.heading(line)?) {
            return Err(unknown_line(line));
        }
        Ok(())
    }

    fn heading(&mut self, line: &mut Scanner) -> Result<bool, Mistake> {
        if line.take("adventure") {
            if !self.source.title.is_empty() {
                return Err(line.place.mistake(say!("the adventure has a title already")));
            }
            self.source.title = line.value(say!("the title"))?;
        } else if line.take("author") {
            self.source.author = Some(line.value(say!("the author’s name"))?);
        } else if line.take("language") {
            line.expect(":")?;
            let tag = line.name(say!("a language, such as fr or en"))?;
            if !is_language(&tag.key) {
                return Err(
                    tag.mistake(say!("is not the short code of a language, such as fr or en"))
                );
            }
            self.source.language = Some(tag.key);
        } else if line.take("classroom") {
            self.source.is_for_class = yes_or_no(line)?;
        } else if line.take("undo") {
            self.source.allows_undo = yes_or_no(line)?;
        } else if line.take("result") {
            line.expect(":")?;
            let (counter, label) = line.name_and_quotation(say!("a counter"))?;
            let label = if label.is_empty() { counter.text.clone() } else { label };
            self.source.results.push((counter.without_article(), label));
        } else if line.take("version") {
            line.expect(":")?;
            let place = line.place;
            if line.number(1..=u16::MAX)? > VERSION {
                return Err(place.mistake(say!("this Triptych reads sources of version 1 or 2")));
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn declaration(&mut self, line: &mut Scanner) -> Result<bool, Mistake> {
        let things = &mut self.source.things;
        if line.take("object") {
            let name = line.name(say!("the object"))?;
            let caption = caption(line, &name, say!("what the player sees it called"))?;
            things.push((name, Declaration::Object(caption)));
        } else if line.take("flag") {
            things.push((line.name(say!("the flag"))?, Declaration::Flag));
        } else if line.take("counter") {
            let name = line.name(say!("the counter"))?;
            let value = if line.take(":") { line.number(0..=LARGEST_NUMBER)? } else { 0 };
            things.push((name, Declaration::Counter(value)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn add(&mut self, rule: Rule) -> Result<(), Mistake> {
        if matches!(rule.trigger, Trigger::Start | Trigger::Counter(_))
            && self.section != EVERYWHERE
        {
            let problem = say!(
                "this rule is for the whole adventure. Put it before the first room, or after “everywhere”"
            );
            return Err(rule.place.mistake(problem));
        }
        self.section().rules.push(rule);
        self.owner = Owner::Rule;
        Ok(())
    }

    fn paragraph(&mut self, line: &mut Scanner) -> Result<(), Mistake> {
        let place = line.place;
        let is_alternative = line.take("else");
        // The condition goes before “picture” as it does before a paragraph, or after it as in an exit.
        let is_named_first = line.take("picture");
        let condition = phrases::condition(line, true)?;
        let pieces = if is_named_first || line.take("picture") {
            vec![self.picture(line)?]
        } else {
            line.expect_before_text(">")?;
            phrases::pieces(line, self.source.has_emphasis)?
        };
        let wording = Wording { place, condition, pieces };
        let is_blank = wording.pieces.is_empty() && wording.condition.is_empty() && !is_alternative;
        if is_blank || matches!(self.owner, Owner::Unknown) {
            return Ok(());
        }
        let owner = std::mem::replace(&mut self.owner, Owner::Screen);
        let Section { screens, rules, .. } = self.section();
        if let (Owner::Rule, Some(rule)) = (owner, rules.last_mut()) {
            rule.text = Some(screens.len());
            screens.push(Screen { place, ..Screen::default() });
        }
        let lone_else = match rules.last() {
            Some(rule) if rule.text.map(|it| it + 1) == Some(screens.len()) => {
                say!(
                    "this “else” follows no “if” of a text. For when a rule does not fit, write another below it"
                )
            }
            _ => say!("this “else” follows no “if”"),
        };
        let Some(screen) = screens.last_mut().filter(|_| !matches!(owner, Owner::Nothing)) else {
            return Err(
                place.mistake(say!("text must come straight after its room, screen or rule"))
            );
        };
        let is_open =
            |before: &&mut Vec<Wording>| before.last().is_some_and(|it| !it.condition.is_empty());
        match screen.paragraphs.last_mut().filter(is_open) {
            Some(paragraph) if is_alternative => paragraph.push(wording),
            None if is_alternative => return Err(place.mistake(lone_else)),
            _ => screen.paragraphs.push(vec![wording]),
        }
        Ok(())
    }

    fn picture(&mut self, line: &mut Scanner) -> Result<Piece, Mistake> {
        line.expect(":")?;
        let (file, description) = line.name_and_quotation(say!("the name of a picture’s file"))?;
        if self.source.pictures.len() == MAX_PICTURES {
            return Err(
                file.mistake(say!("is one too many: there can be %1 pictures", MAX_PICTURES))
            );
        }
        self.source.pictures.push((file, description));
        Ok(Piece::Picture(self.source.pictures.len() - 1))
    }

    fn section(&mut self) -> &mut Section {
        &mut self.source.sections[self.section]
    }
}

/// An unknown line is a misspelt keyword, or else text that lacks its sign.
fn unknown_line(line: &Scanner) -> Mistake {
    let mistake = line.expected(say!("“>” for text, or one of room, screen, exit, button, on, when, if, else, picture, object, flag, counter, everywhere, adventure, author and language"));
    let Some(word) = { *line }.word() else { return mistake };
    mistake.fixed_by(match prose::keyword_meant(*line) {
        Some(keyword) if keyword != word.key => Fix::Replace(keyword),
        _ => Fix::MakeText(vec![line.place]),
    })
}

fn yes_or_no(line: &mut Scanner) -> Result<bool, Mistake> {
    line.expect(":")?;
    line.one_of(&[("yes", true), ("no", false)]).ok_or_else(|| line.expected(say!("yes or no")))
}

/// What follows the colon, or else the name itself.
fn caption(line: &mut Scanner, name: &Name, what: Sentence) -> Result<String, Mistake> {
    if line.rest.starts_with(char::is_alphanumeric) {
        return Err(line.expected(say!("“:” after the name, which is one word")));
    }
    if line.is_at_end() { Ok(name.text.clone()) } else { line.value(what) }
}
