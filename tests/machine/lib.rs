//! A machine that asks of the frame what Glulx would: three windows, several requests at once, and
//! 16 MiB of writable memory. It takes any story file as its own.
//!
//! | Input | Does |
//! |---|---|
//! | `fill N` | Writes random bytes to the first N pages |
//! | `poke N` | Writes N random bytes, far apart |
//! | `sum` | Prints a checksum of all memory |
//! | `clock` | Starts or stops a timer |
//! | `side` | Closes the side window, or opens a new one |
//! | `ask` | Asks for a line in the side window too |
//! | `hoard` | Starts or stops having more parts than a history can keep |
//! | A click on the grid, or the side window's link | Says so |

use std::iter::repeat_n;
use std::mem::take;

use formats::{Load, Program};
use protocol::{
    Area, Axis, Choice, ChoiceKind, Error, Info, Input, Inspect, Inspection, Layout, Machine,
    Options, Output, Part, Request, Run, SaveFiles, Seed, Size, Snapshots, SplitMix, Start, State,
    Style, Update, WindowId, WindowKind, WindowUpdate,
};

const PAGE_SIZE: usize = 4 << 10;
const PAGES: usize = 4 << 10;
const HOARD: usize = 1 << 18;
const MAIN: WindowId = WindowId(1);
const GRID: WindowId = WindowId(2);
const BELL: u32 = 7;

pub struct TestMachine {
    blank_page: Part,
    /// A page is copied when it is first written to after a snapshot.
    pages: Vec<Part>,
    registers: Registers,
    timer_serial: u32,
    layout: Layout,
    updates: Vec<WindowUpdate>,
}

#[derive(Clone, Copy, Default)]
struct Registers {
    random: u64,
    turns: u64,
    /// Odd while the side window is closed. Each new one has another id.
    side_changes: u64,
    has_clock: bool,
    is_side_asking: bool,
    is_hoarding: bool,
}

impl Registers {
    fn side(self) -> Option<WindowId> {
        self.side_changes.is_multiple_of(2).then_some(WindowId(3 + self.side_changes as u32 % 1000))
    }

    fn layout(self) -> Layout {
        let window = |id, kind, size| Layout::Window { id, kind, size, rock: 0 };
        let side = self.side().map(|id| window(id, WindowKind::Text, Size::Percent(30)));
        let children = [Layout::single(MAIN, WindowKind::Text)].into_iter().chain(side).collect();
        let row = Layout::Split { axis: Axis::Row, size: Size::Rest, children };
        let children = vec![window(GRID, WindowKind::Grid, Size::Content), row];
        Layout::Split { axis: Axis::Column, size: Size::Rest, children }
    }
}

impl TestMachine {
    pub fn new(start: Start) -> Self {
        let (blank_page, registers) = (Part::from([0; PAGE_SIZE]), Registers::default());
        let (pages, timer_serial, updates) = Default::default();
        let mut machine = Self {
            blank_page,
            pages,
            registers,
            timer_serial,
            layout: registers.layout(),
            updates,
        };
        machine.restart(start);
        machine
    }

    fn put(&mut self, window: WindowId, update: Update) {
        self.updates.push(WindowUpdate { window, update });
    }

    fn print(&mut self, window: WindowId, text: &str, style: Style, choice: Option<u32>) {
        self.put(window, Update::Text { runs: vec![Run { text: text.into(), style, choice }] });
    }

    fn reply(&mut self, text: &str) {
        self.print(MAIN, &format!("\n{text}\n\n>"), Style::default(), None);
        let text = format!("{:80}", format!(" Workshop     Turn {}", self.registers.turns));
        let rows = vec![vec![Run { text, style: Style::default(), choice: None }]];
        self.put(GRID, Update::Grid { columns: 80, rows });
    }

    fn open_side(&mut self) {
        self.layout = self.registers.layout();
        if let Some(side) = self.registers.side() {
            self.print(side, "Notes\n", Style { bold: true, ..Style::default() }, None);
            self.print(side, "Ring the bell", Style::default(), Some(BELL));
            self.print(side, "\n", Style::default(), None);
        }
    }

    fn obey(&mut self, line: &str) -> String {
        let (verb, count) = line.split_once(' ').unwrap_or((line, "1"));
        let (count, mut random) = (count.parse().unwrap_or(1), SplitMix(self.registers.random));
        match verb {
            "fill" => {
                for page in self.pages.iter_mut().take(count) {
                    *page =
                        (0..PAGE_SIZE / 8).flat_map(|_| random.next_u64().to_le_bytes()).collect();
                }
            }
            "poke" => {
                for bits in (0..count).map(|_| random.next_u64()) {
                    let at = (bits >> 8) as usize % (PAGES * PAGE_SIZE);
                    Part::make_mut(&mut self.pages[at / PAGE_SIZE])[at % PAGE_SIZE] = bits as u8;
                }
            }
            "sum" => {
                let pages: Vec<_> = self.pages.iter().map(|page| &**page).collect();
                return format!("The sum is {:08x}.", formats::text::checksum(&pages));
            }
            "clock" => {
                self.registers.has_clock ^= true;
                self.timer_serial += 1;
            }
            "hoard" => self.registers.is_hoarding ^= true,
            "ask" => self.registers.is_side_asking = true,
            "side" => {
                self.registers.side_changes = self.registers.side_changes.wrapping_add(1);
                self.open_side();
            }
            _ => return "Eh?".into(),
        }
        self.registers.random = random.0;
        "Done.".into()
    }

    fn state(&self) -> State {
        let line = |window| Request::Line {
            window,
            initial: String::new(),
            max_length: 100,
            terminators: Vec::new(),
            cursor: None,
        };
        let area = Area { x: 0, y: 0, width: 80, height: 1 };
        let mut requests = vec![line(MAIN), Request::Click { window: GRID, area }];
        if let Some(window) = self.registers.side() {
            let label = "Ring the bell".into();
            let bell =
                Choice { id: BELL, label, kind: ChoiceKind::Link, direction: None, object: None };
            requests.push(Request::Choice { window, choices: vec![bell] });
            requests.extend(self.registers.is_side_asking.then(|| line(window)));
        }
        let timer = Request::Timer { milliseconds: 200, serial: self.timer_serial };
        requests.extend(self.registers.has_clock.then_some(timer));
        State::Waiting { requests }
    }
}

impl Machine for TestMachine {
    fn step(&mut self, _: u32) -> Result<Output, Error> {
        Ok(Output { updates: take(&mut self.updates), state: self.state() })
    }

    fn input(&mut self, window: Option<WindowId>, input: Input) -> Result<(), Error> {
        let echo = Style { input: true, ..Style::default() };
        let reply = match (input, self.registers.side()) {
            (Input::Resize { .. }, _) => return Ok(()),
            (Input::Line { text, .. }, Some(side))
                if window == Some(side) && self.registers.is_side_asking =>
            {
                self.registers.is_side_asking = false;
                self.print(side, &format!("{text}\n"), echo, None);
                format!("You note “{text}”.")
            }
            (Input::Line { text, .. }, _) if window.is_none_or(|it| it == MAIN) => {
                self.print(MAIN, &text, echo, None);
                self.obey(&text)
            }
            (Input::Click { x, .. }, _) => format!("You click column {x}."),
            (Input::Choice { id: BELL }, Some(side)) => {
                self.print(
                    side,
                    &format!("Rung in turn {}.\n", self.registers.turns),
                    Style::default(),
                    None,
                );
                "The bell rings.".into()
            }
            (Input::Tick, _) if self.registers.has_clock => "Tick.".into(),
            (input, _) => return Err(input.does_not_fit(&self.state())),
        };
        self.registers.turns = self.registers.turns.wrapping_add(1);
        self.reply(&reply);
        Ok(())
    }

    fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl Snapshots for TestMachine {
    fn restart(&mut self, start: Start) {
        let (Seed::Own(seed) | Seed::Frotz(seed)) = start.seed;
        self.registers = Registers { random: seed.into(), ..Registers::default() };
        (self.pages, self.updates) = (self.original(), Vec::new());
        self.timer_serial += 1;
        self.open_side();
        self.reply("A workshop with three windows.");
    }

    fn original(&self) -> Vec<Part> {
        vec![self.blank_page.clone(); PAGES]
    }

    fn snapshot(&mut self) -> Vec<Part> {
        let Registers { random, turns, side_changes, has_clock, is_side_asking, is_hoarding } =
            self.registers;
        let words = [random, turns, side_changes, has_clock.into(), is_side_asking.into()];
        self.pages
            .iter()
            .chain(repeat_n(&self.blank_page, if is_hoarding { HOARD } else { 0 }))
            .cloned()
            .chain([words.iter().flat_map(|it| it.to_le_bytes()).collect()])
            .collect()
    }

    fn restore(&mut self, parts: &[Part]) -> Option<()> {
        let (words, pages) = parts.split_last()?;
        let words: [[u8; 8]; 5] = words.as_chunks().0.try_into().ok()?;
        let [random, turns, side_changes, clock, asking] = words.map(u64::from_le_bytes);
        if pages.len() != PAGES || pages.iter().any(|page| page.len() != PAGE_SIZE) {
            return None;
        }
        self.registers = Registers {
            random,
            turns,
            side_changes,
            has_clock: clock != 0,
            is_side_asking: asking != 0,
            is_hoarding: false,
        };
        (self.pages, self.layout, self.updates) =
            (pages.into(), self.registers.layout(), Vec::new());
        self.timer_serial += 1;
        Some(())
    }
}

impl Load for TestMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let Program::Story { .. } = program else { return Err(program.refuse()) };
        let info = Info { id: "workshop".into(), title: "The Workshop".into(), ..Info::default() };
        Ok((Self::new(options.start()), info))
    }
}

impl Inspect for TestMachine {
    fn listing(&self, _: Option<u32>) -> Result<String, Error> {
        Ok(String::new())
    }

    fn next_instruction(&self) -> Option<u32> {
        None
    }

    fn inspect(&self, _: Option<u32>) -> Inspection {
        Inspection::default()
    }
}

impl SaveFiles for TestMachine {}
impl assist::Locator for TestMachine {}
impl assist::Dictionary for TestMachine {}
impl assist::Facts for TestMachine {}
