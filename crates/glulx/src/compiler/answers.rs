//! Remembers what accelerated functions have answered, until memory is next written to.
//!
//! A long loop in Inform 7 is usually a search among objects, which asks again and again for the
//! same few properties. Finding Zork's routes takes nearly twice as long without this.

use super::emitter::{Emitter, Value};

const MAX_QUESTIONS: usize = 8;

/// An accelerated function's number, and its arguments.
type Question = (u32, [Value; 2]);

pub struct Answers {
    /// A local with a bit for each answer that still holds. After it come two for each question: the
    /// object that it was last asked about, and the answer.
    known: u32,
    questions: Vec<Question>,
}

impl Answers {
    pub fn new(out: &mut Emitter) -> Self {
        let known = out.add_locals(1 + 2 * MAX_QUESTIONS);
        out.cleared_by_writes = Some(known);
        Self { known, questions: Vec::new() }
    }

    /// Leaves the answer, as `ask` does.
    pub fn recall(
        &mut self,
        out: &mut Emitter,
        question: Question,
        ask: impl FnOnce(&mut Emitter),
    ) {
        let Some(index) = self.index_of(question) else { return ask(out) };
        let (known, bit, (_, [object, _])) = (self.known, 1 << index, question);
        let [asked, answer] = [1, 2].map(|it| known + 2 * index as u32 + it);
        out.op().local_get(known).i32_const(bit).i32_and().i32_eqz();
        out.push(object).local_get(asked).i32_ne().i32_or();
        out.when();
        ask(out);
        out.op().local_set(answer);
        out.push(object).local_set(asked);
        out.op().local_get(known).i32_const(bit).i32_or().local_set(known);
        out.end();
        out.op().local_get(answer);
    }

    fn index_of(&mut self, question: Question) -> Option<usize> {
        let (_, [_, Value::Constant(_)]) = question else { return None };
        if !self.questions.contains(&question) && self.questions.len() < MAX_QUESTIONS {
            self.questions.push(question);
        }
        self.questions.iter().position(|&it| it == question)
    }
}
