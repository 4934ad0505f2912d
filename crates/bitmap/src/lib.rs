//! The bitmap machine: a stack language whose scripts compose one picture from layers.
//! `docs/pictures.md` defines it, and tells what is known from what is our own reading.
//!
//! Any input starts the script again from the top. So a fault ends one run, not the machine.
//! A run draws nothing: it makes a recipe, and only the tiles where that has changed are drawn.

mod bitmap;
mod blend;
mod canvas;
mod compile;
mod coverage;
mod filter;
mod images;
mod inspect;
mod lanes;
mod limits;
mod load;
mod parse;
mod program;
mod recipe;
mod recolor;
mod rect;
mod run;
mod scanner;
mod settings;
mod surface;
mod tile;
mod value;

use std::rc::Rc;

use formats::png;
use protocol::{
    Error, ErrorCode, FileKind, Input, Layout, Machine, Output, Request, State, Update, WindowId,
    WindowKind, WindowUpdate,
};

use bitmap::Bitmap;
use canvas::{Canvas, Drawing};
use images::Images;
use parse::parse;
use program::Program;
use rect::Rect;
use run::{Pause, Run, WORK_PER_INSTRUCTION};
use settings::Settings;

const WINDOW: WindowId = WindowId(1);
static LAYOUT: Layout = Layout::single(WINDOW, WindowKind::Graphics);

pub struct BitmapMachine {
    /// A script that was loaded for editing may have a mistake in it.
    program: Result<Rc<Program>, Error>,
    images: Images,
    settings: Settings,
    canvas: Canvas,
    phase: Phase,
}

enum Phase {
    /// The next step starts a run.
    NotStarted,
    Running(Run),
    /// Waiting for the host to give the run's unfetched files, in order.
    Fetching(Run),
    /// Waiting for the host to decode the file with this index.
    Decoding(Run, usize),
    Drawing(Drawing),
    Idle,
    /// With the run, if there was one, to be inspected.
    Faulted(Error, Option<Run>),
}

impl BitmapMachine {
    fn new(program: Result<Program, Error>, images: Images, settings: Settings) -> Self {
        Self {
            program: program.map(Rc::new),
            images,
            settings,
            canvas: Canvas::default(),
            phase: Phase::NotStarted,
        }
    }

    fn program(&self) -> Result<Rc<Program>, Error> {
        self.program.clone()
    }

    fn start(&self, updates: &mut Vec<Update>) -> Phase {
        updates.push(self.settings.update(self.program.as_ref().map_or(&[], |it| &it.statuses)));
        match self.program() {
            Ok(program) => Phase::Running(Run::new(&program, self.settings.values(&program))),
            Err(error) => Phase::Faulted(error, None),
        }
    }

    fn advance(&mut self, mut run: Run, budget: &mut u64, updates: &mut Vec<Update>) -> Phase {
        let pause = run.advance(&self.images, budget);
        updates.append(&mut run.warnings);
        match pause {
            Ok(Pause::OutOfFuel) => Phase::Running(run),
            Ok(Pause::Undecoded(file)) => self.decode(run, file, budget),
            Ok(Pause::TooLong) => {
                self.canvas = Canvas::default();
                Phase::Running(run.again(true))
            }
            _ if !run.unfetched.is_empty() => Phase::Fetching(run),
            Ok(Pause::Finished(Bitmap::Recipe(bounds, recipe))) => Phase::Drawing(Drawing {
                bounds,
                recipe,
                room: run.bytes_left(&self.images),
                next_tile: 0,
            }),
            Ok(Pause::Finished(picture)) => {
                // The other bitmaps go first, to make room.
                drop(run);
                updates.extend(picture.into_image());
                Phase::Idle
            }
            Err(fault) => faulted(run, &fault),
        }
    }

    fn decode(&mut self, run: Run, file: usize, budget: &mut u64) -> Phase {
        let Some(bytes) = self.images.files[file].bytes.as_ref().filter(|it| png::recognise(it))
        else {
            return Phase::Decoding(run, file);
        };
        let left = run.bytes_left(&self.images);
        let decoded =
            png::decode(bytes, |width, height| admit(width, height, left, &mut self.canvas));
        *budget = budget.saturating_sub(
            decoded.as_ref().map_or(0, |it| it.1.len() as u64) / WORK_PER_INSTRUCTION,
        );
        self.carry_on(run, file, decoded)
    }

    /// The error completes a sentence about the file.
    fn carry_on(
        &mut self,
        run: Run,
        file: usize,
        decoded: Result<(Rect, Vec<u8>), String>,
    ) -> Phase {
        match decoded {
            Ok((size, pixels)) => {
                self.images.keep(file, size, pixels);
                Phase::Running(run)
            }
            Err(problem) => faulted(run, &format!("“{}” {problem}", self.images.files[file].name)),
        }
    }

    fn state(&self) -> State {
        let files = &self.images.files;
        match &self.phase {
            Phase::NotStarted | Phase::Running(_) | Phase::Drawing(_) => State::Busy,
            Phase::Fetching(run) => {
                let request = |&file: &usize| Request::Restore {
                    kind: FileKind::Data,
                    name: Some(files[file].name.clone()),
                    suggestion: None,
                    handle: None,
                };
                State::Waiting { requests: run.unfetched.iter().map(request).collect() }
            }
            &Phase::Decoding(_, file) => State::waiting_for(Request::Decode {
                bytes: files[file].bytes.clone().unwrap_or_default(),
            }),
            Phase::Idle | Phase::Faulted(..) => State::Waiting { requests: Vec::new() },
        }
    }

    /// Takes the answer to a request.
    fn answer(&mut self, input: Input) -> Result<Phase, Error> {
        Ok(match (&self.phase, input) {
            (Phase::Fetching(run), Input::File { bytes }) => {
                let mut run = run.clone();
                self.images.files[run.unfetched.remove(0)].bytes = Some(bytes);
                if run.unfetched.is_empty() {
                    Phase::Running(run.again(false))
                } else {
                    Phase::Fetching(run)
                }
            }
            (Phase::Fetching(run), Input::Cancel) => {
                let name = self.images.files[run.unfetched[0]].name.clone();
                let error = Error::new(
                    ErrorCode::MissingFiles,
                    format!("The picture’s image “{name}” could not be fetched."),
                );
                Phase::Faulted(error, None)
            }
            (&Phase::Decoding(ref run, file), Input::Image { width, height, pixels }) => {
                let size = admit(width, height, run.bytes_left(&self.images), &mut self.canvas);
                if size.as_ref().is_ok_and(|size| 4 * size.area() != pixels.len() as u64) {
                    let message =
                        format!("An image of {width} by {height} has four bytes for each pixel.");
                    return Err(Error::new(ErrorCode::BadArgument, message));
                }
                self.carry_on(run.clone(), file, size.map(|size| (size, pixels)))
            }
            (&Phase::Decoding(ref run, file), Input::Cancel) => self.carry_on(
                run.clone(),
                file,
                Err("could not be decoded as a PNG, a JPEG or a WebP".into()),
            ),
            (_, input) => return Err(input.does_not_fit(&self.state())),
        })
    }

    /// A picture that is under way is drawn for at least `least_drawing` pixels' work.
    fn work(&mut self, budget: u32, least_drawing: u64) -> Result<Output, Error> {
        let (mut updates, mut budget) = (Vec::new(), u64::from(budget));
        if matches!(self.phase, Phase::NotStarted) {
            self.phase = self.start(&mut updates);
        }
        while budget > 0 && matches!(self.phase, Phase::Running(_)) {
            if let Phase::Running(run) = std::mem::replace(&mut self.phase, Phase::Idle) {
                self.phase = self.advance(run, &mut budget, &mut updates);
            }
        }
        if let Phase::Drawing(drawing) = &mut self.phase
            && let Some(image) =
                self.canvas.draw(drawing, least_drawing.max(budget * WORK_PER_INSTRUCTION))
        {
            updates.push(image);
            self.phase = Phase::Idle;
        }
        let fault = if let Phase::Faulted(error, _) = &self.phase { Some(error) } else { None };
        let updates = updates.into_iter().map(|update| WindowUpdate { window: WINDOW, update });
        Output { updates: updates.collect(), state: self.state() }.unless_faulted(fault)
    }
}

/// Checks the size of an image, and makes room for it.
fn admit(width: u32, height: u32, bytes_left: u64, canvas: &mut Canvas) -> Result<Rect, String> {
    images::check_size(width, height, bytes_left)
        .inspect(|size| canvas.shrink_to(bytes_left - 4 * size.area()))
}

fn faulted(run: Run, fault: &str) -> Phase {
    let error = Error::new(ErrorCode::Fault, format!("Line {}: {fault}.", run.line));
    Phase::Faulted(error.with(|it| it.line = Some(run.line)), Some(run))
}

impl Machine for BitmapMachine {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        self.work(budget, 0)
    }

    fn input(&mut self, _: Option<WindowId>, input: Input) -> Result<(), Error> {
        match input {
            Input::Status { id, on } => self.settings.set_status(id, on)?,
            Input::Color { color, id } => self.settings.set_color(id, color)?,
            Input::Script { text } => {
                self.program = Ok(Rc::new(parse(&text, self.settings.version())?))
            }
            Input::Resize { .. } => return Ok(()),
            _ => return self.answer(input).map(|phase| self.phase = phase),
        }
        self.phase = Phase::NotStarted;
        Ok(())
    }

    fn step_once(&mut self) -> Result<Output, Error> {
        // A run must be seen before its first instruction.
        self.work(u32::from(!matches!(self.phase, Phase::NotStarted)), u64::MAX)
    }

    fn layout(&self) -> &Layout {
        &LAYOUT
    }
}
