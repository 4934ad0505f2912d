//! Compiles rules to lines of instructions.
//!
//! `on start` goes in `CONDGALE`, a room's rules in its group, and those that hold everywhere in
//! `CONDULTI`, which is tried last. Each line ends with `stop`, so the first rule that fits is the
//! only one to run. After a last `stop` come the lines that only `evaluate` reaches: the `when`
//! rules, and the subtractions.

use std::collections::HashMap;

use super::mistakes::{Mistake, Mistakes};
use super::names::{Names, ScreenId};
use super::sentence::say;
use super::syntax::{Change, Declaration, EVERYWHERE, Ending, Name, Question, Rule, Test, Trigger};
use super::things::{IS_LUCKY, Kind, ROLL, SUBTRACTION, Thing};
use crate::opcodes::{Instruction, Opcode};

/// The bytes of one line.
#[derive(Clone, Default)]
struct Code(Vec<u8>);

impl Code {
    fn put(&mut self, opcode: Opcode, first: u8, second: u16) -> &mut Self {
        Instruction::new(opcode, first, second).encode(&mut self.0);
        self
    }

    fn put_bare(&mut self, opcode: Opcode) -> &mut Self {
        self.put(opcode, 0, 0)
    }

    fn show(&mut self, (section, index): ScreenId) {
        let opcode = if section == EVERYWHERE { Opcode::GlobalScreen } else { Opcode::Screen };
        self.put(opcode, index as u8 + 1, 0);
    }

    fn go_home(&mut self) {
        self.put(Opcode::Screen, 1, 0);
    }

    /// Changes a thing, and its twin the opposite way.
    fn change(&mut self, Thing { number, twin, .. }: Thing, change: Change) -> &mut Self {
        use Opcode::{Add, Drop, Gain, SetCounter, SetFlag, Subtract};
        let (own, opposite) = match change {
            Change::Take => ((Gain, 0), (SetFlag, 0)),
            Change::Drop => ((Drop, 0), (SetFlag, 1)),
            Change::Set => ((SetFlag, 1), (SetFlag, 0)),
            Change::Clear => ((SetFlag, 0), (SetFlag, 1)),
            Change::SetTo(value) => ((SetCounter, value), (SetCounter, !value)),
            Change::Add(amount) => ((Add, amount), (Subtract, amount)),
            Change::Subtract(amount) => ((Subtract, amount), (Add, amount)),
        };
        self.put(own.0, number, own.1);
        match twin {
            Some(twin) => self.put(opposite.0, twin, opposite.1),
            None => self,
        }
    }

    /// Leaves one value, for postfix connectives.
    fn test(&mut self, Thing { number, twin, .. }: Thing, test: &Test) {
        let at_least = |value: u16| value.wrapping_neg();
        match (test.question, twin.filter(|_| test.is_negated)) {
            (Question::Set, None) => self.put(Opcode::IfFlag, number, 0),
            (Question::Carried, None) => self.put(Opcode::IfCarried, number, 0),
            (Question::Equal(value), None) => self.put(Opcode::IfEqual, number, value),
            (Question::Below(value), None) => self.put(Opcode::IfBelow, number, value),
            (Question::Set | Question::Carried, Some(twin)) => self.put(Opcode::IfFlag, twin, 0),
            (Question::Below(value), Some(twin)) => {
                self.put(Opcode::IfBelow, twin, at_least(value))
            }
            (Question::Equal(value), Some(twin)) => (self.put(Opcode::IfBelow, number, value))
                .put(Opcode::IfBelow, twin, at_least(value + 1))
                .put_bare(Opcode::Or),
        };
    }
}

pub struct Line {
    bytes: Vec<u8>,
    /// The line of the source that has its rule. The compiler's own have none.
    pub rule: Option<u32>,
}

impl Line {
    fn generated(Code(bytes): Code) -> Self {
        Self { bytes, rule: None }
    }
}

impl AsRef<[u8]> for Line {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub struct Scripts {
    pub general: Vec<Line>,
    /// The lines of each section. The first section is `CONDULTI`.
    pub sections: Vec<Vec<Line>>,
}

pub fn compile(names: &Names, mistakes: &mut Mistakes) -> Result<Scripts, Vec<Mistake>> {
    let mut compiler = Compiler {
        names,
        triggered: Vec::new(),
        subtractions: HashMap::new(),
        watched: Vec::new(),
    };
    for rule in &names.source.sections[EVERYWHERE].rules {
        if let Trigger::Counter(test) = &rule.trigger
            && let Some(Thing { number, twin, .. }) = names.things.named(&test.subject)
        {
            let tested = twin.filter(|_| test.is_negated).unwrap_or(number);
            if !compiler.watched.contains(&(number, tested)) {
                compiler.watched.push((number, tested));
            }
        }
    }
    let mut scripts = Scripts { general: vec![first_values(names)], sections: Vec::new() };
    for (index, section) in names.source.sections.iter().enumerate() {
        let mut own = Vec::new();
        for rule in &section.rules {
            let lines = mistakes.recover(compiler.rule(rule, index))?.into_iter();
            let lines = lines.map(|Code(bytes)| Line { bytes, rule: Some(rule.place.line) });
            match rule.trigger {
                Trigger::Start => scripts.general.extend(lines),
                Trigger::Counter(_) => compiler.triggered.extend(lines),
                _ => own.extend(lines),
            }
        }
        scripts.sections.push(own);
    }
    scripts.sections[EVERYWHERE].push(Line::generated(Code(vec![Opcode::Stop as u8])));
    scripts.sections[EVERYWHERE].append(&mut compiler.triggered);
    Ok(scripts)
}

fn first_values(names: &Names) -> Line {
    let mut code = Code::default();
    code.put(Opcode::IfGlobalEvent, 0, 0);
    for ((_, declaration), &thing) in names.source.things.iter().zip(&names.things.all) {
        match (declaration, thing.twin) {
            (Declaration::Counter(value), _) => _ = code.change(thing, Change::SetTo(*value)),
            (_, Some(twin)) => _ = code.put(Opcode::SetFlag, twin, 1),
            (_, None) => {}
        }
    }
    code.put_bare(Opcode::NextLine);
    Line::generated(code)
}

struct Compiler<'a> {
    names: &'a Names<'a>,
    /// The lines that only `evaluate` reaches.
    triggered: Vec<Line>,
    /// The number that calls the subtraction of each amount from each counter.
    subtractions: HashMap<(u8, u16), u16>,
    /// Each counter that a `when` is about, and the one that its line starts by testing.
    watched: Vec<(u8, u8)>,
}

impl Compiler<'_> {
    fn rule(&mut self, rule: &Rule, section: usize) -> Result<Vec<Code>, Mistake> {
        let mut code = self.condition(rule, section)?;
        let mut lines = Vec::new();
        if let Some(odds) = rule.odds {
            // A roll of 0 is the lucky one, and there is no test for a flag that is 0.
            let mut roll = code.clone();
            roll.put(Opcode::SetFlag, IS_LUCKY, 1).put(Opcode::Random, odds, ROLL.into());
            roll.put(Opcode::IfFlag, ROLL, 0)
                .put(Opcode::SetFlag, IS_LUCKY, 0)
                .put_bare(Opcode::NextLine);
            lines.push(roll);
            code.put(Opcode::IfFlag, IS_LUCKY, 0).put_bare(Opcode::And);
        }
        let mut changed = Vec::new();
        for (name, change) in &rule.changes {
            changed.extend(self.change(&mut code, name, *change)?);
        }
        if let Trigger::Counter(test) = &rule.trigger {
            let own = self.names.things.subject_of(test)?.number;
            changed.retain(|&counter| counter != own);
        }
        let watched = self.watched.iter().filter(|(counter, _)| changed.contains(counter));
        let to_evaluate: Vec<u8> = watched.map(|&(_, tested)| tested).collect();
        self.outcome(&mut code, rule, section, &to_evaluate)?;
        lines.push(code);
        Ok(lines)
    }

    fn condition(&self, rule: &Rule, section: usize) -> Result<Code, Mistake> {
        let things = &self.names.things;
        let mut code = Code::default();
        match (&rule.trigger, self.names.event_of(rule, section)?) {
            (Trigger::Counter(test), _) => code.test(things.subject_of(test)?, test),
            (_, Some((event, object))) => _ = code.put(Opcode::IfEvent, event, object.into()),
            (_, None) => _ = code.put(Opcode::IfGlobalEvent, 0, 0),
        }
        for (alternative, tests) in rule.condition.iter().enumerate() {
            for (index, test) in tests.iter().enumerate() {
                code.test(things.subject_of(test)?, test);
                code.0.extend((index > 0).then_some(Opcode::And as u8));
            }
            code.0.extend((alternative > 0).then_some(Opcode::Or as u8));
        }
        code.0.extend((!rule.condition.is_empty()).then_some(Opcode::And as u8));
        Ok(code)
    }

    /// Gives the counter that it changes, if it is one.
    fn change(
        &mut self,
        code: &mut Code,
        name: &Name,
        change: Change,
    ) -> Result<Option<u8>, Mistake> {
        let kind = match change {
            Change::Take | Change::Drop => Kind::Object,
            Change::Set | Change::Clear => Kind::Flag,
            Change::SetTo(_) | Change::Add(_) | Change::Subtract(_) => Kind::Counter,
        };
        let thing = self.names.things.find(name, kind)?;
        match change {
            Change::Subtract(amount) => {
                let call = self.subtraction(thing, amount);
                code.put(Opcode::SetCounter, SUBTRACTION, call).put(
                    Opcode::Evaluate,
                    SUBTRACTION,
                    call,
                )
            }
            _ => code.change(thing, change),
        };
        Ok((kind == Kind::Counter).then_some(thing.number))
    }

    /// The machine's own subtraction goes from 0 to 65535, which no author expects. A line cannot
    /// choose and then carry on, so it calls a pair of lines that stop at 0.
    fn subtraction(&mut self, counter: Thing, amount: u16) -> u16 {
        let call = self.subtractions.len() as u16;
        *self.subtractions.entry((counter.number, amount)).or_insert_with(|| {
            let mut enough = Code::default();
            let mut too_few = enough.put(Opcode::IfEqual, SUBTRACTION, call).clone();
            too_few.put(Opcode::IfBelow, counter.number, amount).put_bare(Opcode::And);
            too_few.change(counter, Change::SetTo(0)).put_bare(Opcode::Stop);
            enough.change(counter, Change::Subtract(amount)).put_bare(Opcode::Stop);
            self.triggered.extend([too_few, enough].map(Line::generated));
            call
        })
    }

    /// The rule's own text, then `go`, `show`, and the ending or the `when` rules.
    fn outcome(
        &self,
        code: &mut Code,
        rule: &Rule,
        section: usize,
        to_evaluate: &[u8],
    ) -> Result<(), Mistake> {
        let (room, screen) = (self.names.destination(rule)?, self.names.shown_by(rule, section)?);
        let is_pressed = !matches!(rule.trigger, Trigger::Start | Trigger::Counter(_));
        let moves_on = room.is_some() || screen.is_some();
        // The screen that was being read is done with, unless another of the room's replaces it.
        let first_shown = rule.text.map(|_| section).or(room).or(screen.map(|(owner, _)| owner));
        if is_pressed && first_shown.is_none_or(|owner| owner == EVERYWHERE) {
            code.go_home();
        }
        if let Some(text) = rule.text {
            code.show((section, text));
            let link = self.names.source.sections[section].screens[text].links().next();
            if let Some(link) = link.filter(|_| moves_on || rule.ending.is_some()) {
                return Err(link.mistake(say!(
                    "could never be pressed, since its rule moves on or ends the game"
                )));
            }
            let may_be_replaced = !is_pressed || !to_evaluate.is_empty();
            if moves_on || may_be_replaced && link.is_none() && rule.ending.is_none() {
                code.put_bare(Opcode::Wait);
                if is_pressed && room.is_none() {
                    code.go_home();
                }
            }
        }
        if let Some(room) = room {
            code.put(Opcode::Room, room as u8, 0);
        }
        if let Some(screen) = screen {
            code.show(screen);
        }
        let last = match rule.ending {
            Some(Ending::Win) => Opcode::Win,
            Some(Ending::Lose) => Opcode::Lose,
            None => {
                to_evaluate.iter().for_each(|&counter| _ = code.put(Opcode::Evaluate, counter, 0));
                Opcode::Stop
            }
        };
        code.put_bare(last);
        Ok(())
    }
}
