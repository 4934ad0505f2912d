//! The screen (Standard §8). Version 6 has a model of its own, and all other versions share one.

mod batch;
mod canvas;
mod font3;
mod grid;
mod pen;
mod split;
mod status;

pub use canvas::Backlog;

use super::execute::Effect;
use super::fault::Fault;
use super::instruction::MAX_OPERANDS;
use super::interrupts::Interrupt;
use super::opcodes::Opcode;
use super::resources::Resources;
use super::snapshot::{Stored, schema};
use super::{Phase, ZMachine};
use batch::Batch;
use canvas::{Canvas, Halt};
use protocol::{Area, Cursor, Update};
use split::SplitScreen;

pub struct Screen {
    /// Empty between turns, so it is not stored.
    pub batch: Batch,
    model: Model,
}

enum Model {
    Split(SplitScreen),
    #[cfg_attr(not(feature = "version-6"), expect(dead_code))]
    Canvas(Box<Canvas>, Version6),
}

/// Without the feature there is no such value, so the compiler leaves out all code for a canvas.
#[cfg(feature = "version-6")]
struct Version6;
#[cfg(not(feature = "version-6"))]
enum Version6 {}

impl Model {
    fn canvas(_make: impl FnOnce() -> Option<Canvas>) -> Option<Self> {
        #[cfg(feature = "version-6")]
        return Some(Self::Canvas(Box::new(_make()?), Version6));
        #[cfg(not(feature = "version-6"))]
        None
    }
}

/// What the header says of the screen.
pub struct Metrics {
    /// Width and height, in units.
    pub screen: [u16; 2],
    pub character: [u16; 2],
}

impl Screen {
    pub fn split(columns: u32, rows: u32) -> Self {
        Self { batch: Batch::default(), model: Model::Split(SplitScreen::new(columns, rows)) }
    }

    /// `counts_lines_late` calls newline interrupts after the cursor has moved.
    pub fn canvas(resources: &Resources, counts_lines_late: bool) -> Self {
        let model =
            Model::canvas(|| Some(Canvas::new(canvas::size_for(resources), counts_lines_late)));
        Self { batch: Batch::default(), model: model.expect("`load` refuses version 6 without it") }
    }

    pub fn has_same_model(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.model) == std::mem::discriminant(&other.model)
    }

    pub fn metrics(&self) -> Metrics {
        match &self.model {
            Model::Split(screen) => screen.metrics(),
            Model::Canvas(canvas, _) => canvas.metrics(),
        }
    }

    /// A canvas keeps its size, and is scaled to fit.
    pub fn resize(&mut self, columns: u32, rows: u32) {
        if let Model::Split(screen) = &mut self.model {
            screen.resize(columns, rows);
        }
    }

    /// Whether what is printed now belongs in the transcript.
    pub fn is_transcribed(&self) -> bool {
        match &self.model {
            Model::Split(screen) => screen.is_in_main_window(),
            Model::Canvas(canvas, _) => canvas.is_transcribed(),
        }
    }

    /// `force_fixed` is the header's fixed-pitch bit.
    pub fn print(&mut self, text: &str, force_fixed: bool) {
        match &mut self.model {
            Model::Split(screen) => screen.print(text, force_fixed, &mut self.batch),
            Model::Canvas(canvas, _) => canvas.print(text, false, &mut self.batch),
        }
    }

    /// Shows what the player typed.
    pub fn echo(&mut self, text: &str) {
        match &mut self.model {
            Model::Split(screen) => screen.echo(text, &mut self.batch),
            Model::Canvas(canvas, _) => canvas.print(text, true, &mut self.batch),
        }
    }

    /// Takes back the text just printed if it can, and says whether it did.
    pub fn retract(&mut self, text: &str) -> bool {
        match &mut self.model {
            Model::Split(screen) => screen.retract(text, &mut self.batch),
            Model::Canvas(canvas, _) => canvas.retract(text, &mut self.batch),
        }
    }

    /// The column that the cursor is in, for [`Screen::start_row`].
    pub fn column(&self) -> i32 {
        match &self.model {
            Model::Split(screen) => screen.column(),
            Model::Canvas(canvas, _) => canvas.column(),
        }
    }

    /// Moves down to the next row of a table.
    pub fn start_row(&mut self, column: i32) {
        match &mut self.model {
            Model::Split(screen) => screen.start_row(column, &mut self.batch),
            Model::Canvas(canvas, _) => canvas.start_row(column, &mut self.batch),
        }
    }

    /// Where typing goes, if it goes in the grid.
    pub fn typing_cursor(&self) -> Option<Cursor> {
        if let Model::Split(screen) = &self.model { screen.typing_cursor() } else { None }
    }

    pub fn mouse_area(&self) -> Area {
        match &self.model {
            Model::Split(screen) => screen.grid_area(),
            Model::Canvas(canvas, _) => canvas.mouse_area(),
        }
    }

    /// How many characters fit in a line of a window or, if negative, in so many units.
    pub fn characters_in(&self, width: u16) -> Option<usize> {
        if let Model::Canvas(canvas, _) = &self.model { canvas.characters_in(width) } else { None }
    }

    /// The player has answered, and so has read what there is.
    pub fn start_turn(&mut self) {
        if let Model::Canvas(canvas, _) = &mut self.model {
            canvas.start_turn();
        }
    }

    /// Whether there is text still to be set: any at all, or only whole words.
    pub fn has_backlog(&self, flush: bool) -> bool {
        matches!(&self.model, Model::Canvas(canvas, _) if canvas.has_backlog(flush))
    }

    /// Goes back to the text that a newline interrupt put off.
    pub fn resume_backlog(&mut self, backlog: Backlog) {
        if let Model::Canvas(canvas, _) = &mut self.model {
            canvas.resume_backlog(backlog);
        }
    }

    pub fn unsplit(&mut self) {
        if let Model::Split(screen) = &mut self.model {
            screen.split(0, &mut self.batch);
        }
    }

    pub fn reset(&mut self) {
        match &mut self.model {
            Model::Split(screen) => screen.reset(&mut self.batch),
            Model::Canvas(canvas, _) => canvas.reset(&mut self.batch),
        }
    }

    pub fn take_updates(&mut self, is_waiting: bool) -> Vec<Update> {
        if let (Model::Canvas(canvas, _), true) = (&mut self.model, is_waiting) {
            canvas.retell_menu(&mut self.batch);
        }
        let newest = match &mut self.model {
            Model::Split(screen) => screen.take_update(is_waiting),
            Model::Canvas(_, _) if self.batch.is_paused() => None,
            Model::Canvas(canvas, _) if !is_waiting && canvas.is_crowded() => None,
            Model::Canvas(canvas, _) => canvas.take_update(),
        };
        let mut updates = self.batch.take();
        updates.extend(newest);
        updates
    }
}

impl ZMachine {
    /// The instructions whose meaning depends on the model.
    #[inline(never)]
    pub(super) fn perform_on_screen(
        &mut self,
        opcode: Opcode,
        operands: &[u16; MAX_OPERANDS],
        given: usize,
    ) -> Effect {
        let Self { screen: Screen { batch, model }, memory, resources, fuel, .. } = self;
        match model {
            Model::Split(screen) => screen.perform(opcode, operands, memory, batch, fuel),
            Model::Canvas(canvas, _) => {
                let context = canvas::Context { memory, resources, batch };
                let effect = canvas.perform(opcode, operands, given, context);
                fuel.spend(canvas.take_work());
                effect
            }
        }
    }

    /// Sets the backlog on the canvas, until it must pause or call the story.
    pub(super) fn typeset(&mut self, flush: bool) -> Result<(), Fault> {
        let Screen { batch, model: Model::Canvas(canvas, _) } = &mut self.screen else {
            return Ok(());
        };
        let halt = canvas.typeset(flush);
        self.fuel.spend(canvas.take_work());
        match halt {
            // A list of commands is not held up (§10.2.4).
            Some(Halt::Full) if !self.script.is_playing() => canvas.pause(batch),
            Some(Halt::Interrupt(routine, backlog)) => {
                let read =
                    if let Phase::Resuming(read) = &self.phase { Some(read.clone()) } else { None };
                self.interrupt(Interrupt::NewLine(backlog, read), routine)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Stored for Screen {
    type Schema = schema::Screen;

    fn to_stored(&self) -> schema::Screen {
        match &self.model {
            Model::Split(screen) => schema::Screen::Split(screen.to_stored()),
            Model::Canvas(canvas, _) => schema::Screen::Canvas(canvas.to_stored()),
        }
    }

    fn from_stored(stored: schema::Screen) -> Option<Self> {
        let model = match stored {
            schema::Screen::Split(screen) => Model::Split(SplitScreen::from_stored(screen)?),
            schema::Screen::Canvas(canvas) => Model::canvas(|| Canvas::from_stored(canvas))?,
        };
        Some(Self { batch: Batch::default(), model })
    }
}
