//! What RegTest is to a story: a GlkOte client with a folder for its files.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glkote::remglk::files::{self, Chosen, Folder};
use glkote::{Display, Metrics, browser_key, items};
use history::replay::{DryRun, Event};
use protocol::{Input, Options, Output, State, Support};
use serde_json::Value;

use crate::check::{Window, tag_of};

/// RegTest's own, in pixels.
const CELL: [u32; 2] = [10, 12];
const SCREEN: [u32; 2] = [800, 480];

/// An input of a script.
pub struct Scripted {
    pub written: String,
    kind: Kind,
    /// The next input, if that names a file. A game that is asking for one has no snapshot, so two
    /// tests that name different files must part before this input.
    pub next_file_name: String,
}

enum Kind {
    Opening,
    Event(Event),
    FileName(String),
    Refresh,
}

impl Scripted {
    /// `written` is what follows the `>`, or nothing for an opening. The error is a sentence.
    pub fn read(written: Option<&str>, next: &str) -> Result<Self, String> {
        let next_file_name = if next.starts_with("{fileref_prompt}") { next } else { "" }.into();
        let kind = written.map_or(Ok(Kind::Opening), Kind::read)?;
        Ok(Self { written: written.unwrap_or_default().trim().into(), kind, next_file_name })
    }
}

impl Kind {
    fn read(written: &str) -> Result<Self, String> {
        let (tag, value) = tag_of(written).unwrap_or(("line", written));
        let value = value.trim();
        let numbers: Vec<u32> = value.split_whitespace().map_while(|it| it.parse().ok()).collect();
        let input = match (tag, &numbers[..]) {
            ("line", _) => Input::Line { text: value.into(), terminator: None },
            ("char", _) => {
                Input::Key { key: key_named(value).ok_or(format!("“{value}” is no key."))? }
            }
            ("hyperlink", &[id]) => Input::Link { id, label: None },
            ("mouse", &[x, y]) => {
                Input::Click { x: x as i32, y: y as i32, buttons: None, double: None, text: None }
            }
            ("arrange", size) => {
                let [columns, rows] =
                    [0, 1].map(|it| size.get(it).unwrap_or(&SCREEN[it]) / CELL[it]);
                Input::Resize { columns, rows }
            }
            ("timer", _) => return Ok(Self::Event(Event::Ticks(1))),
            ("fileref_prompt", _) => return Ok(Self::FileName(value.into())),
            ("refresh", _) => return Ok(Self::Refresh),
            _ => return Err(format!("Triptych cannot give the input “{}”.", written.trim())),
        };
        Ok(Self::Event(Event::Input(None, input)))
    }
}

fn key_named(name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let code = lower.strip_prefix("0x").map_or(lower.parse(), |it| u32::from_str_radix(it, 16));
    match code {
        _ if name.chars().count() < 2 => Some(browser_key(name)),
        _ if lower == "space" => Some(" ".into()),
        Ok(10 | 13) => Some("Enter".into()),
        Ok(code) => char::from_u32(code).map(Into::into),
        Err(_) => Some(browser_key(&lower)).filter(|it| it.chars().count() > 1),
    }
}

#[derive(Clone)]
pub struct Client {
    display: Display,
    folder: Memory,
    chosen: Chosen,
}

#[derive(Clone, Default)]
struct Memory(RefCell<BTreeMap<String, Vec<u8>>>);

impl Folder for Memory {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.0.borrow().get(name).cloned()
    }

    fn write(&self, name: &str, bytes: Option<&[u8]>) -> bool {
        let mut files = self.0.borrow_mut();
        files.remove(name);
        files.extend(bytes.map(|it| (name.into(), it.into())));
        true
    }
}

impl Client {
    /// The page's options, with the screen that RegTest has.
    pub fn options(page: &Options) -> Options {
        let [columns, rows] = [0, 1].map(|it| SCREEN[it] / CELL[it]);
        let support = Support { sound: false, ..Support::all(true) };
        let (cell, longest_line, fits_screen) = (Some(CELL), None, false);
        Options { columns, rows, support, cell, longest_line, fits_screen, ..page.clone() }
    }

    pub fn new(columns: u32, rows: u32) -> Self {
        let display = Display::new(Metrics::of_cells(columns, rows, CELL));
        Self { display, folder: Memory::default(), chosen: Chosen::new() }
    }

    pub fn show(&mut self, output: &Output, run: &DryRun) {
        output.updates.iter().for_each(|it| self.display.apply(it, run.layout()));
    }

    /// What a scripted input gives to a game that is in `state`, if anything.
    pub fn event_for(&mut self, scripted: &Scripted, state: &State) -> Option<Event> {
        match (&scripted.kind, state.requests()) {
            (Kind::Event(Event::Ticks(_)), _) if state.timer().is_none() => None,
            (Kind::Event(event), _) => {
                if let &Event::Input(_, Input::Resize { columns, rows }) = event {
                    self.display.metrics = Metrics::of_cells(columns, rows, CELL);
                }
                Some(event.clone())
            }
            (Kind::FileName(name), [request, ..]) => Some(answer(files::transfer_typed(
                request,
                name,
                false,
                &mut self.chosen,
                &self.folder,
            ))),
            _ => None,
        }
    }

    /// The answer to a request for a file that has a name already.
    pub fn transfer(&self, state: &State) -> Option<Event> {
        files::transfer_unasked(state.requests().first()?, &self.chosen, &self.folder).map(answer)
    }

    /// What the script sees once an input has been answered.
    pub fn take_seen(&mut self, scripted: &Scripted, run: &DryRun, wants_status: bool) -> Seen {
        let (layout, state) = (run.layout(), run.state());
        let update = match scripted.kind {
            Kind::Refresh => self.display.refresh(layout, state),
            _ => self.display.update(layout, state),
        };
        // An update has only the lines of the status window that have changed.
        let whole = wants_status.then(|| self.display.clone().refresh(layout, state));
        Seen { update, whole: whole.unwrap_or_default() }
    }
}

fn answer(input: Input) -> Event {
    if input == Input::Saved { Event::Saved(None) } else { Event::Input(None, input) }
}

pub struct Seen {
    update: Value,
    whole: Value,
}

impl Seen {
    /// The paragraphs, rows or drawing operations of all the windows of a kind.
    fn parts(&self, window: Window) -> impl Iterator<Item = &Value> {
        let (update, field) = match window {
            Window::Story => (&self.update, "text"),
            Window::Status => (&self.whole, "lines"),
            Window::Graphics => (&self.update, "draw"),
        };
        items(&update["content"]).iter().flat_map(move |it| items(&it[field]))
    }

    pub fn spans(&self, window: Window) -> impl Iterator<Item = &Value> {
        self.parts(window).flat_map(move |it| match window {
            Window::Graphics => std::slice::from_ref(it),
            _ => items(&it["content"]),
        })
    }

    pub fn lines(&self, window: Window) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for part in self.parts(window) {
            let texts = items(&part["content"]).iter().filter_map(|it| it["text"].as_str());
            match lines.last_mut().filter(|_| part["append"] == true) {
                Some(last) => last.extend(texts),
                None => lines.push(texts.collect()),
            }
        }
        lines
    }
}
