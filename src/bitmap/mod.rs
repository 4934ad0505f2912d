//! The bitmap machine: a stack language whose scripts compose one picture from layers.
//! `docs/pictures.md` defines it, and tells what is known from what is our own reading.
//!
//! Any input starts the script again from the top. So a fault ends one run, not the machine.

mod blend;
mod images;
mod inspect;
mod lanes;
mod limits;
mod parse;
mod program;
mod recolor;
mod run;
mod scanner;
mod surface;
mod value;

use std::collections::HashMap;
use std::rc::Rc;

pub use images::{Image, ImageFile, Images};
pub use parse::{looks_like_script, parse};
pub use program::Program;

use crate::protocol::{
    Color, Error, ErrorCode, Input, Inspection, Machine, Status, Step, Update, Wait,
};
use run::{Pause, Run, Settings};

pub struct BitmapMachine {
    /// A script that was loaded for editing may have a mistake in it.
    program: Result<Rc<Program>, Error>,
    images: Images,
    /// Also those that the script does not read, since an edit may make it read them.
    statuses: HashMap<String, bool>,
    color: Option<Color>,
    state: State,
}

enum State {
    /// The next step starts a run.
    Stale,
    /// With the statuses as the program numbers them.
    Running(Run, Vec<bool>),
    /// Waiting for the host to decode the file with this index.
    Decoding(Run, Vec<bool>, usize),
    Idle,
    /// With the run, if there was one, to be inspected.
    Faulted(Error, Option<Run>),
}

impl BitmapMachine {
    pub fn new(
        program: Result<Program, Error>,
        images: Images,
        statuses: HashMap<String, bool>,
        color: Option<Color>,
    ) -> Self {
        Self { program: program.map(Rc::new), images, statuses, color, state: State::Stale }
    }

    pub fn program(&self) -> Result<Rc<Program>, Error> {
        self.program.clone()
    }

    fn start(&self, updates: &mut Vec<Update>) -> State {
        let status =
            |id: &String| Status { id: id.clone(), on: self.statuses.get(id) == Some(&true) };
        let statuses: Vec<Status> =
            self.program.iter().flat_map(|it| &it.statuses).map(status).collect();
        let values = statuses.iter().map(|status| status.on).collect();
        updates.push(Update::Settings { statuses, color: self.color });
        match self.program() {
            Ok(program) => State::Running(Run::new(&program), values),
            Err(error) => State::Faulted(error, None),
        }
    }

    fn advance(
        &mut self,
        mut run: Run,
        statuses: Vec<bool>,
        budget: u32,
        updates: &mut Vec<Update>,
    ) -> State {
        let settings = Settings { statuses: &statuses, color: self.color };
        let pause = run.advance(&settings, &mut self.images, budget);
        updates.append(&mut run.warnings);
        match pause {
            Ok(Pause::OutOfFuel) => State::Running(run, statuses),
            Ok(Pause::Undecoded(file)) => State::Decoding(run, statuses, file),
            Ok(Pause::Finished(picture)) => {
                // The other bitmaps go first, to make room.
                drop(run);
                let (width, height) = (picture.bounds.width, picture.bounds.height);
                updates.push(Update::Image { width, height, pixels: picture.into_pixels() });
                State::Idle
            }
            Err(fault) => {
                let error = Error::new(ErrorCode::Fault, format!("Line {}: {fault}.", run.line));
                State::Faulted(error.with(|it| it.line = Some(run.line)), Some(run))
            }
        }
    }

    fn wait(&self) -> Wait {
        match &self.state {
            State::Stale | State::Running(..) => Wait::Busy,
            State::Decoding(.., file) => {
                Wait::Decode { bytes: self.images.files[*file].bytes.to_vec() }
            }
            State::Idle | State::Faulted(..) => Wait::Idle,
        }
    }

    fn take_decoded(&mut self, input: Input) -> Result<(), Error> {
        let State::Decoding(run, statuses, file) = &self.state else {
            return Err(input.does_not_fit(&self.wait()));
        };
        let decoded = match input {
            Input::Image { width, height, pixels } => {
                let size = images::check_size(width, height, run.room(&self.images));
                if size.as_ref().is_ok_and(|size| 4 * size.area() != pixels.len() as u64) {
                    let message =
                        format!("An image of {width} by {height} has four bytes for each pixel.");
                    return Err(Error::new(ErrorCode::BadArgument, message));
                }
                size.map(|size| (size, pixels))
            }
            Input::Cancel => {
                Err("could not be decoded (PNG works everywhere, JPEG and WebP in a browser)"
                    .into())
            }
            _ => return Err(input.does_not_fit(&self.wait())),
        };
        self.images.keep(*file, decoded);
        self.state = State::Running(run.clone(), statuses.clone());
        Ok(())
    }
}

impl Machine for BitmapMachine {
    fn step(&mut self, budget: u32) -> Result<Step, Error> {
        let mut updates = Vec::new();
        if matches!(self.state, State::Stale) {
            self.state = self.start(&mut updates);
        }
        self.state = match std::mem::replace(&mut self.state, State::Idle) {
            State::Running(run, statuses) => self.advance(run, statuses, budget, &mut updates),
            other => other,
        };
        let fault = if let State::Faulted(error, _) = &self.state { Some(error) } else { None };
        Step::unless_faulted(updates, self.wait(), fault)
    }

    fn input(&mut self, input: Input) -> Result<(), Error> {
        match input {
            Input::Status { id, on } => drop(self.statuses.insert(id, on)),
            Input::Color { color } => self.color = color,
            Input::Script { text } => self.program = Ok(Rc::new(parse(&text)?)),
            Input::Resize { .. } => return Ok(()),
            _ => return self.take_decoded(input),
        }
        self.state = State::Stale;
        Ok(())
    }

    fn next_instruction(&self) -> Option<u32> {
        if let State::Running(run, _) = &self.state { Some(run.pc as u32) } else { None }
    }

    fn step_once(&mut self) -> Result<Step, Error> {
        // A run must be seen before its first instruction.
        self.step(u32::from(!matches!(self.state, State::Stale)))
    }

    fn bitmap(&self, row: usize) -> Option<Update> {
        self.working_bitmap(row)
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        self.inspection(around)
    }
}
