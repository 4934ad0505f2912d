//! The machine's insides, for an author.

use super::run::Run;
use super::{BitmapMachine, State};
use crate::protocol::{Inspection, Row, Update};

impl BitmapMachine {
    /// A finished one is not kept, since its bitmaps may be large.
    fn run(&self) -> Option<&Run> {
        match &self.state {
            State::Running(run, _) | State::Decoding(run, ..) => Some(run),
            State::Faulted(_, run) => run.as_ref(),
            State::Stale | State::Idle => None,
        }
    }

    pub(super) fn inspection(&self, around: Option<u32>) -> Inspection {
        let Ok(program) = &self.program else { return Inspection::default() };
        let is_past = matches!(self.state, State::Faulted(..));
        let at = self.run().map(|run| run.pc.saturating_sub(is_past.into()) as u32);
        let rows = Row::all_of(&program.listing(None).unwrap_or_default(), 0).collect();
        let mut stack = self.run().into_iter().flat_map(|run| run.stack.iter().rev());
        let status = |id: &String| format!("{id} = {}", self.statuses.get(id) == Some(&true));
        let defined =
            self.run().into_iter().flat_map(|run| run.bitmaps.iter().zip(&program.bitmaps));
        let mut bitmaps = defined.filter_map(|(bitmap, id)| {
            bitmap.as_ref().map(|it| format!("{id}, {} × {}", it.bounds.width, it.bounds.height))
        });
        Inspection::new(at, around.or(at), rows)
            .with("stack", &mut stack.by_ref().map(|value| format!("{:.200}", value.to_string())))
            .with("variables", &mut program.statuses.iter().map(status))
            .with("bitmaps", &mut bitmaps)
    }

    pub(super) fn working_bitmap(&self, row: usize) -> Option<Update> {
        let bitmap = self.run()?.bitmaps.iter().flatten().nth(row)?.clone();
        let (width, height) = (bitmap.bounds.width, bitmap.bounds.height);
        Some(Update::Image { width, height, pixels: bitmap.into_pixels() })
    }
}
