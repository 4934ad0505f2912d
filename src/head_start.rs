//! A story that has taken its first step already, to show its banner.

use protocol::{
    Error, Info, Input, Inspect, Inspection, Layout, Machine, Media, Output, Snapshots, Start,
    WindowId,
};

pub struct HeadStart<M> {
    machine: M,
    start: Start,
    /// The first step's output, until the host asks for that step.
    opening: Option<Output>,
}

impl<M: Machine + Snapshots> HeadStart<M> {
    /// As [`assist::banner::read`].
    pub fn new(mut machine: M, info: &mut Info, start: Start) -> Self {
        Self { opening: assist::banner::read(&mut machine, info, start), machine, start }
    }
}

impl<M: Machine + Snapshots> Machine for HeadStart<M> {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        self.opening.take().map_or_else(|| self.machine.step(budget), Ok)
    }

    /// An input before the first step, such as a resize, is for a story that has not begun.
    fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        if self.opening.take().is_some() {
            self.machine.restart(self.start);
        }
        self.machine.input(window, input)
    }

    fn layout(&self) -> &Layout {
        self.machine.layout()
    }

    fn resource(&self, name: &str) -> Option<Media> {
        self.machine.resource(name)
    }
}

impl<M: Inspect> Inspect for HeadStart<M> {
    fn listing(&self, at: Option<u32>) -> Result<String, Error> {
        self.machine.listing(at)
    }

    fn next_instruction(&self) -> Option<u32> {
        self.machine.next_instruction()
    }

    fn inspect(&self, around: Option<u32>) -> Inspection {
        self.machine.inspect(around)
    }
}
