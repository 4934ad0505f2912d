//! A game with turns, for a host that keeps no history. A story may have taken its first step
//! already, to show its banner.

use protocol::{
    Error, Info, Input, Inspect, Inspection, Layout, Machine, Media, Options, Output, Part,
    Snapshots, Start, WindowId,
};

pub struct HeadStart<M> {
    machine: M,
    start: Start,
    /// The first step's output, until the host asks for that step.
    opening: Option<Output>,
}

impl<M: Machine + Snapshots> HeadStart<M> {
    /// As [`assist::banner::read`], if the options ask for that.
    pub fn new(mut machine: M, info: &mut Info, options: &Options) -> Self {
        let (start, is_wanted) = (options.start(), options.reads_banner && info.lacks_title());
        let opening = is_wanted.then(|| assist::banner::read(&mut machine, info, start)).flatten();
        Self { opening, machine, start }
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

    fn snapshots(&mut self) -> Option<&mut dyn Snapshots> {
        Some(self)
    }
}

impl<M: Snapshots> Snapshots for HeadStart<M> {
    fn restart(&mut self, start: Start) {
        self.opening = None;
        self.machine.restart(start);
    }

    fn original(&self) -> Vec<Part> {
        self.machine.original()
    }

    fn snapshot(&mut self) -> Vec<Part> {
        self.machine.snapshot()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        self.machine.restore(parts).map(|()| self.opening = None)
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
