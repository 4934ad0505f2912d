//! The machine's insides, for an author.

use super::run::Run;
use super::{BitmapMachine, Phase};
use protocol::{Error, Inspect, Inspection, Row, Update};

impl BitmapMachine {
    /// A finished one is not kept, since its bitmaps may be large.
    fn run(&self) -> Option<&Run> {
        match &self.phase {
            Phase::Running(run) | Phase::Fetching(run) | Phase::Decoding(run, _) => Some(run),
            Phase::Faulted(_, run) => run.as_ref(),
            Phase::NotStarted | Phase::Drawing(_) | Phase::Idle => None,
        }
    }
}

impl Inspect for BitmapMachine {
    fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        self.program()?.listing(at)
    }

    fn next_instruction(&self) -> Option<u32> {
        if let Phase::Running(run) = &self.phase { Some(run.pc as u32) } else { None }
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        let Ok(program) = &self.program else { return Inspection::default() };
        let is_past = matches!(self.phase, Phase::Faulted(..));
        let at = self.run().map(|run| run.pc.saturating_sub(is_past.into()) as u32);
        let rows = Row::all_of(&program.listing(None).unwrap_or_default(), 0).collect();
        let mut stack = self.run().into_iter().flat_map(|run| run.stack.iter().rev());
        let status =
            |id: &String| format!("{id} = {}", self.settings.statuses.get(id) == Some(&true));
        let others = self
            .settings
            .choices
            .iter()
            .chain(&self.settings.colors)
            .map(|it| format!("{} = {}", it.id, it.value));
        let defined =
            self.run().into_iter().flat_map(|run| run.bitmaps.iter().zip(&program.bitmaps));
        let mut bitmaps = defined.filter_map(|(bitmap, id)| {
            bitmap
                .as_ref()
                .map(|it| format!("{id}, {} × {}", it.bounds().width, it.bounds().height))
        });
        Inspection::new(at, around.or(at), rows)
            .with("stack", &mut stack.by_ref().map(|value| format!("{:.200}", value.to_string())))
            .with("variables", &mut program.statuses.iter().map(status).chain(others))
            .with("bitmaps", &mut bitmaps)
    }

    fn bitmap(&self, row: usize) -> Option<Update> {
        self.run()?.bitmaps.iter().flatten().nth(row)?.clone().into_image()
    }
}
