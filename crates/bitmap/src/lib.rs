//! The bitmap machine: a stack language whose scripts compose one picture from layers.
//! `docs/pictures.md` defines it, and tells what is known from what is our own reading.
//!
//! Any input starts the script again from the top. So a fault ends one run, not the machine.

mod blend;
mod images;
mod inspect;
mod lanes;
mod limits;
mod load;
mod parse;
mod program;
mod recolor;
mod run;
mod scanner;
mod surface;
mod value;

use std::collections::HashMap;
use std::rc::Rc;

use protocol::{
    Color, Error, ErrorCode, Input, Layout, Machine, Output, Request, State, Status, Update,
    WindowId, WindowKind, WindowUpdate,
};

use images::Images;
use parse::parse;
use program::Program;
use run::{Pause, Run, Settings};

const WINDOW: WindowId = WindowId(1);
static LAYOUT: Layout = Layout::single(WINDOW, WindowKind::Graphics);

pub struct BitmapMachine {
    /// A script that was loaded for editing may have a mistake in it.
    program: Result<Rc<Program>, Error>,
    images: Images,
    /// Also those that the script does not read, since an edit may make it read them.
    statuses: HashMap<String, bool>,
    color: Option<Color>,
    phase: Phase,
}

enum Phase {
    /// The next step starts a run.
    NotStarted,
    /// With the statuses as the program numbers them.
    Running(Run, Vec<bool>),
    /// Waiting for the host to decode the file with this index.
    Decoding(Run, Vec<bool>, usize),
    Idle,
    /// With the run, if there was one, to be inspected.
    Faulted(Error, Option<Run>),
}

impl BitmapMachine {
    fn new(
        program: Result<Program, Error>,
        images: Images,
        statuses: HashMap<String, bool>,
        color: Option<Color>,
    ) -> Self {
        Self { program: program.map(Rc::new), images, statuses, color, phase: Phase::NotStarted }
    }

    fn program(&self) -> Result<Rc<Program>, Error> {
        self.program.clone()
    }

    fn start(&self, updates: &mut Vec<Update>) -> Phase {
        let status =
            |id: &String| Status { id: id.clone(), on: self.statuses.get(id) == Some(&true) };
        let statuses: Vec<Status> =
            self.program.iter().flat_map(|it| &it.statuses).map(status).collect();
        let values = statuses.iter().map(|status| status.on).collect();
        updates.push(Update::Settings { statuses, color: self.color });
        match self.program() {
            Ok(program) => Phase::Running(Run::new(&program), values),
            Err(error) => Phase::Faulted(error, None),
        }
    }

    fn advance(
        &mut self,
        mut run: Run,
        statuses: Vec<bool>,
        budget: u32,
        updates: &mut Vec<Update>,
    ) -> Phase {
        let settings = Settings { statuses: &statuses, color: self.color };
        let pause = run.advance(&settings, &mut self.images, budget);
        updates.append(&mut run.warnings);
        match pause {
            Ok(Pause::OutOfFuel) => Phase::Running(run, statuses),
            Ok(Pause::Undecoded(file)) => Phase::Decoding(run, statuses, file),
            Ok(Pause::Finished(picture)) => {
                // The other bitmaps go first, to make room.
                drop(run);
                let (width, height) = (picture.bounds.width, picture.bounds.height);
                updates.push(Update::Image { width, height, pixels: picture.into_pixels() });
                Phase::Idle
            }
            Err(fault) => {
                let error = Error::new(ErrorCode::Fault, format!("Line {}: {fault}.", run.line));
                Phase::Faulted(error.with(|it| it.line = Some(run.line)), Some(run))
            }
        }
    }

    fn state(&self) -> State {
        match &self.phase {
            Phase::NotStarted | Phase::Running(..) => State::Busy,
            Phase::Decoding(.., file) => State::waiting_for(Request::Decode {
                bytes: self.images.files[*file].bytes.to_vec(),
            }),
            Phase::Idle | Phase::Faulted(..) => State::Waiting { requests: Vec::new() },
        }
    }

    fn take_decoded(&mut self, input: Input) -> Result<(), Error> {
        let Phase::Decoding(run, statuses, file) = &self.phase else {
            return Err(input.does_not_fit(&self.state()));
        };
        let decoded = match input {
            Input::Image { width, height, pixels } => {
                let size = images::check_size(width, height, run.bytes_left(&self.images));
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
            _ => return Err(input.does_not_fit(&self.state())),
        };
        self.images.keep(*file, decoded);
        self.phase = Phase::Running(run.clone(), statuses.clone());
        Ok(())
    }
}

impl Machine for BitmapMachine {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        let mut updates = Vec::new();
        if matches!(self.phase, Phase::NotStarted) {
            self.phase = self.start(&mut updates);
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::Running(run, statuses) => self.advance(run, statuses, budget, &mut updates),
            other => other,
        };
        let fault = if let Phase::Faulted(error, _) = &self.phase { Some(error) } else { None };
        let updates = updates.into_iter().map(|update| WindowUpdate { window: WINDOW, update });
        Output { updates: updates.collect(), state: self.state() }.unless_faulted(fault)
    }

    fn input(&mut self, _: Option<WindowId>, input: Input) -> Result<(), Error> {
        match input {
            Input::Status { id, on } => drop(self.statuses.insert(id, on)),
            Input::Color { color } => self.color = color,
            Input::Script { text } => self.program = Ok(Rc::new(parse(&text)?)),
            Input::Resize { .. } => return Ok(()),
            _ => return self.take_decoded(input),
        }
        self.phase = Phase::NotStarted;
        Ok(())
    }

    fn step_once(&mut self) -> Result<Output, Error> {
        // A run must be seen before its first instruction.
        self.step(u32::from(!matches!(self.phase, Phase::NotStarted)))
    }

    fn layout(&self) -> &Layout {
        &LAYOUT
    }
}
