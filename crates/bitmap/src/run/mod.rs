//! One run of a script, from its first instruction to its picture.

use std::fmt::Write;
use std::rc::Rc;

use super::bitmap::Bitmap;
use super::images::Images;
use super::limits::{self, LIVE_BYTES};
use super::program::{Instruction, Program};
use super::settings::Values;
use super::value::Value;
use protocol::Update;

mod bitmaps;

/// About how many pixels or bytes take as long as one instruction.
pub const WORK_PER_INSTRUCTION: u64 = 8;
const MAX_WARNINGS: usize = 50;

/// Completes "Line 3: ...".
pub type Fault = String;

pub enum Pause {
    OutOfFuel,
    /// The instruction runs again once the file with this index has been decoded.
    Undecoded(usize),
    /// The script draws too much for recipes, and must start again plainly.
    TooLong,
    Finished(Bitmap),
}

#[derive(Clone)]
pub struct Run {
    program: Rc<Program>,
    values: Values,
    /// The run's bitmaps are surfaces, and not recipes.
    is_plain: bool,
    /// The files that it has had to do without. With any, its outcome does not count.
    pub unfetched: Vec<usize>,
    pub stack: Vec<Value>,
    pub pc: usize,
    /// Where the current call's argument count is. A frame is three values, so 0 means none.
    bp: usize,
    pub bitmaps: Vec<Option<Bitmap>>,
    bitmap_bytes: u64,
    instructions: u32,
    pixel_work: u64,
    /// The most that its recipes would have cost, if they had been drawn plainly.
    planned_work: u64,
    text_bytes: usize,
    /// The line of the instruction being carried out.
    pub line: u32,
    warned_lines: Vec<u32>,
    pub warnings: Vec<Update>,
}

impl Run {
    pub fn new(program: &Rc<Program>, values: Values) -> Self {
        let mut run = Self {
            program: Rc::clone(program),
            values,
            is_plain: false,
            unfetched: Vec::new(),
            stack: Vec::new(),
            pc: 0,
            bp: 0,
            bitmaps: vec![None; program.bitmaps.len()],
            bitmap_bytes: 0,
            instructions: 0,
            pixel_work: 0,
            planned_work: 0,
            text_bytes: 0,
            line: 1,
            warned_lines: Vec::new(),
            warnings: Vec::new(),
        };
        for statement in &program.statements {
            let label = statement.instruction.label().map(|label| &program.labels[label.0]);
            if let Some(label) = label.filter(|label| label.position.is_none()) {
                run.line = statement.line;
                run.warn(|| {
                    format!("there is no label “{:.40}”, so this goes to the start", label.name)
                });
            }
        }
        run
    }

    /// From the top. No warning is given twice.
    pub fn again(self, is_plain: bool) -> Self {
        let Self { program, values, warned_lines, warnings, .. } = self;
        Self { is_plain, warned_lines, warnings, ..Self::new(&program, values) }
    }

    /// How many more bytes of pixels may be kept.
    pub fn bytes_left(&self, images: &Images) -> u64 {
        LIVE_BYTES.saturating_sub(self.bitmap_bytes + images.decoded_bytes)
    }

    /// Takes what it does from `budget`.
    pub fn advance(&mut self, images: &Images, budget: &mut u64) -> Result<Pause, Fault> {
        let start = self.effort();
        let pause = self.run_until(images, start + *budget);
        *budget = budget.saturating_sub(self.effort() - start);
        pause
    }

    fn run_until(&mut self, images: &Images, end: u64) -> Result<Pause, Fault> {
        let program = Rc::clone(&self.program);
        while self.effort() < end {
            let statement = program.statements.get(self.pc);
            let statement = statement.ok_or("the script ran off its end with no RETURN_BITMAP")?;
            (self.line, self.pc) = (statement.line, self.pc + 1);
            self.instructions += 1;
            if self.instructions > limits::INSTRUCTIONS {
                return Err(
                    "the script is still running at the limit of 10 million instructions".into()
                );
            }
            if let Some(pause) = self.perform(&statement.instruction, images)? {
                return Ok(pause);
            }
            if self.stack.len() > limits::STACK_VALUES {
                return Err("the stack is past its limit of 65,536 values".into());
            }
            if !self.is_plain && self.pixel_work + self.planned_work > limits::PIXEL_WORK {
                return Ok(Pause::TooLong);
            }
            if self.pixel_work > limits::PIXEL_WORK {
                return Err("the script is past the limit of 500 million pixels of drawing".into());
            }
        }
        Ok(Pause::OutOfFuel)
    }

    /// All that has been done so far, in instructions' worth.
    fn effort(&self) -> u64 {
        let work = self.pixel_work + self.text_bytes as u64;
        u64::from(self.instructions) + work / WORK_PER_INSTRUCTION
    }

    fn perform(
        &mut self,
        instruction: &Instruction,
        images: &Images,
    ) -> Result<Option<Pause>, Fault> {
        use Instruction::*;
        use Value::{Boolean, Integer, Text};
        let result = match instruction {
            Version => Integer(self.program.version),
            And => Boolean(self.boolean() & self.boolean()),
            Or => Boolean(self.boolean() | self.boolean()),
            Xor => Boolean(self.boolean() ^ self.boolean()),
            Not => Boolean(!self.boolean()),
            // The top value, popped first, is the left operand.
            Less => Boolean(self.integer() < self.integer()),
            More => Boolean(self.integer() > self.integer()),
            Equal => Boolean(self.integer() == self.integer()),
            Store(text) => Text(Rc::clone(text)),
            Select(yes, no) => Text(Rc::clone(if self.boolean() { yes } else { no })),
            Status(index) => Boolean(self.values.statuses[*index]),
            Choice(index) => {
                let unknown = || {
                    format!("the descriptor has no choice “{:.40}”", self.program.choices[*index])
                };
                Text(self.values.choices[*index].clone().ok_or_else(unknown)?)
            }
            Match(text) => {
                self.pixel_work += text.len() as u64;
                Boolean(match self.pop() {
                    Text(it) => it == *text,
                    other => other.to_string() == **text,
                })
            }
            Format { values, pieces } => Text(self.format(*values, pieces)?),
            Argument(index) => self.argument(*index)?,
            Return => self.leave()?,
            Dup => self.stack.last().cloned().unwrap_or(Boolean(false)),
            Swap => {
                let (top, second) = (self.pop(), self.pop());
                self.stack.push(top);
                second
            }
            Drop | Jump(_) | JumpIf(..) | SkipIf(_) | Call { .. } => {
                self.act(instruction);
                return Ok(None);
            }
            _ => return self.use_bitmap(instruction, images),
        };
        self.stack.push(result);
        Ok(None)
    }

    /// The instructions that push no result, and use no bitmap.
    fn act(&mut self, instruction: &Instruction) {
        use Instruction::*;
        match *instruction {
            Drop => drop(self.pop()),
            Jump(label) => self.pc = self.program.position(label),
            JumpIf(when, label) if self.boolean() == when => self.pc = self.program.position(label),
            SkipIf(when) if self.boolean() == when => self.pc += 1,
            Call { label, arguments } => {
                self.stack.extend([self.pc as i32, self.bp as i32, arguments].map(Value::Integer));
                (self.pc, self.bp) = (self.program.position(label), self.stack.len() - 1);
            }
            _ => {}
        }
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Boolean(false))
    }

    fn boolean(&mut self) -> bool {
        self.pop().to_boolean()
    }

    fn integer(&mut self) -> i32 {
        let value = self.pop();
        value.to_integer().unwrap_or_else(|| {
            self.warn(|| format!("“{value:.40}” is not an integer, so it counts as 0"));
            0
        })
    }

    fn argument(&self, index: i32) -> Result<Value, Fault> {
        let position = usize::try_from(self.bp as i64 - i64::from(index) - 3).ok();
        let value = position.and_then(|position| self.stack.get(position)).cloned();
        value.ok_or_else(|| format!("argument {index} lies outside the stack"))
    }

    /// Takes down the current call's frame, and returns its result.
    fn leave(&mut self) -> Result<Value, Fault> {
        use Value::Integer;
        let start = self.bp.checked_sub(2).ok_or("RETURN has no CALL to return from")?;
        let Some(&[Integer(pc @ 0..), Integer(bp @ 0..), Integer(arguments @ 0..)]) =
            self.stack.get(start..=self.bp)
        else {
            return Err("RETURN found that what its CALL had pushed was popped or changed".into());
        };
        let result = self.stack[self.bp + 1..].last().cloned().unwrap_or(Integer(0));
        self.stack.truncate(start.saturating_sub(arguments as usize));
        (self.pc, self.bp) = (pc as usize, bp as usize);
        Ok(result)
    }

    fn format(&mut self, values: usize, pieces: &[String]) -> Result<Rc<str>, Fault> {
        let mut popped = self.stack.drain(self.stack.len().saturating_sub(values)..).rev();
        let mut text = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            if let Some(value) = popped.by_ref().take(index.min(1)).next() {
                write!(text, "{value}").ok();
            }
            text.push_str(piece);
            if text.len() > limits::LONGEST_STRING {
                return Err("FORMAT made a string longer than the limit of 1 MiB".into());
            }
        }
        self.text_bytes += text.len() + pieces.len();
        if self.text_bytes > limits::TEXT_BYTES {
            return Err("FORMAT is past the limit of 64 MiB of text in all".into());
        }
        Ok(text.into())
    }

    fn warn(&mut self, problem: impl FnOnce() -> String) {
        let line = self.line;
        if self.warned_lines.len() < MAX_WARNINGS && !self.warned_lines.contains(&line) {
            self.warned_lines.push(line);
            let message = format!("Line {line}: {}.", problem());
            self.warnings.push(Update::Warning { message, line: Some(line) });
        }
    }
}
