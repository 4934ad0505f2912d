//! Does for a playthrough what the shell's autosave and step loop do.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use base64::prelude::*;
use history::export::Manifest;
use history::log::{BlockId, Log};
use history::replay::{Purpose, Report, Route};
use history::transcript::Summary;
use history::{Failure, Playthrough, StoredLog, parse_id};
use protocol::{
    DEFAULT_BUDGET, Error, Input, Options, Output, Request, Seed, State, Update, WindowId,
    WindowUpdate, text_of,
};

use crate::games::Game;

/// The first hexadecimal digit of a block's id.
pub const SNAPSHOTS: u64 = 1;
pub const TURNS: u64 = 2;
pub const INDEX: u64 = 3;

/// A browser's storage. Its clones share their blocks, as tabs do.
#[derive(Clone, Default)]
pub struct Store(pub Rc<RefCell<BTreeMap<BlockId, Vec<u8>>>>);

impl Store {
    /// One that shares nothing.
    pub fn copy(&self) -> Self {
        Self(Rc::new((*self.0).clone()))
    }

    pub fn size(&self) -> usize {
        self.0.borrow().values().map(Vec::len).sum()
    }

    pub fn ids(&self, kind: u64) -> Vec<BlockId> {
        self.0.borrow().keys().copied().filter(|id| id >> 60 == kind).collect()
    }

    pub fn log(&self) -> StoredLog {
        StoredLog::version_2(&self.0.borrow().values().map(Vec::as_slice).collect::<Vec<_>>())
    }
}

/// Later at every call.
fn clock() -> u64 {
    thread_local!(static NOW: Cell<u64> = const { Cell::new(1_800_000_000_000) });
    NOW.replace(NOW.get() + 1000)
}

pub fn options(seed: u32) -> Options {
    let seed = if seed.is_multiple_of(2) { Seed::Own(seed) } else { Seed::Frotz(seed) };
    Options { seed, ..Options::default() }
}

/// All the steps up to the next wait, as one. A timer's serial is given as 0, since it is not stored.
pub fn run(mut step: impl FnMut(u32) -> Result<Output, Error>) -> Result<Output, Error> {
    let mut all = Output::BUSY;
    while all.state == State::Busy {
        let Output { updates, state } = step(DEFAULT_BUDGET)?;
        all.updates.extend(updates);
        all.state = state;
    }
    if let State::Waiting { requests } = &mut all.state {
        for request in requests {
            if let Request::Timer { serial, .. } = request {
                *serial = 0;
            }
        }
    }
    Ok(all)
}

pub struct Host {
    pub game: Playthrough,
    pub store: Store,
    /// Every write fails.
    pub is_full: bool,
    pub state: State,
    /// All that the screen has been given since it was last blank.
    pub shown: Vec<WindowUpdate>,
    /// The file that the game saved last, which is the one that it restores.
    pub saved: Option<Vec<u8>>,
    /// How many blocks were found damaged.
    pub damaged: usize,
}

impl Host {
    /// With the index read, and nothing else done.
    pub fn load(game: &Game, store: &Store, options: &Options) -> Self {
        let (machine, info) = game.load(options);
        let mut game = Playthrough::new(machine, info, options.start(), Log::new(clock()), clock);
        game.read_banner();
        let (is_full, shown, saved, damaged) = Default::default();
        let (store, state) = (store.clone(), State::Busy);
        let mut host = Self { game, store, is_full, state, shown, saved, damaged };
        host.read_index();
        host
    }

    /// At the first prompt, with an empty store.
    pub fn new(game: &Game) -> Self {
        Self::open(game, &Store::default())
    }

    /// Where the game was left, or else at its first prompt.
    pub fn open(game: &Game, store: &Store) -> Self {
        let mut host = Self::load(game, store, &options(0));
        host.with_blocks(|it| it.resume(None)).unwrap();
        host.settle();
        host
    }

    pub fn read_index(&mut self) {
        self.lend(&self.store.ids(INDEX));
    }

    fn lend(&mut self, ids: &[BlockId]) {
        let store = self.store.0.borrow();
        let blocks: Vec<_> = ids.iter().filter_map(|id| store.get(id)).map(Vec::as_slice).collect();
        self.damaged += self.game.load_blocks(&blocks).damaged.len();
    }

    pub fn with_blocks<T>(
        &mut self,
        mut call: impl FnMut(&mut Playthrough) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let result = loop {
            match call(&mut self.game) {
                Ok(value) => break Ok(value),
                Err(Failure::Error(error)) => break Err(error),
                Err(Failure::NotLoaded(ids)) => {
                    self.lend(&ids);
                    ids.into_iter().for_each(|id| self.game.log().mark_lost(id));
                }
            }
        };
        self.game.log().trim();
        result
    }

    pub fn save(&mut self) {
        if !self.is_full {
            self.store.0.borrow_mut().extend(self.game.take_unsaved(usize::MAX).blocks);
        }
        self.game.log().trim();
    }

    /// Steps to the next wait, and saves.
    pub fn settle(&mut self) -> Output {
        let output = run(|budget| self.game.step(budget)).unwrap();
        self.state = output.state.clone();
        self.shown.extend(output.updates.iter().cloned());
        self.save();
        output
    }

    /// Gives the main window's new text. A SAVE or RESTORE on the way is answered.
    pub fn send(&mut self, window: Option<WindowId>, input: Input) -> String {
        self.game.input(window, input).unwrap();
        let output = self.settle();
        let text = self.text_in(&output.updates);
        let answer = match self.state.requests() {
            [Request::Save { bytes, .. }] => {
                self.saved = Some(bytes.clone());
                Input::Saved
            }
            [Request::Restore { .. }] => {
                self.saved.clone().map_or(Input::Cancel, |bytes| Input::File { bytes })
            }
            _ => return text,
        };
        text + &self.send(None, answer)
    }

    /// Commands, keys or choices, with commas between. Gives the text of the last.
    pub fn play(&mut self, moves: &str) -> String {
        let play = |_, text| {
            let (window, input) = self.game.interpret(text).expect(text);
            self.send(Some(window), input)
        };
        moves.split(", ").fold(String::new(), play)
    }

    /// Makes a call that leaves the screen to be drawn again.
    pub fn jump<T>(&mut self, call: impl FnMut(&mut Playthrough) -> Result<T, Failure>) -> T {
        let value = self.with_blocks(call).unwrap();
        self.shown.clear();
        self.settle();
        value
    }

    pub fn go_to(&mut self, id: &str) {
        self.jump(|it| it.go_to(parse_id(id)));
    }

    pub fn undo(&mut self, count: usize) {
        (0..count).for_each(|_| self.jump(Playthrough::undo));
    }

    pub fn replay(&mut self, route: Route, purpose: Purpose) -> Report {
        self.game.start_replay(route, purpose, Seed::Own(0));
        while !self.game.replay_some() {}
        self.jump(|it| it.finish_replay(false))
    }

    /// How many replies on the line being followed are not those of a route.
    pub fn changes_from(&mut self, old: &Route) -> usize {
        let pairs = old.moves.iter().zip(self.route().moves);
        pairs.filter(|(a, b)| !a.reply.split_whitespace().eq(b.reply.split_whitespace())).count()
    }

    /// The route, passed through bytes as it is when it crosses to the next build.
    pub fn route(&mut self) -> Route {
        Route::from_bytes(&self.with_blocks(|it| it.route()).unwrap().to_bytes()).unwrap()
    }

    /// Deflated.
    pub fn link(&mut self) -> String {
        packed(&self.with_blocks(|it| it.link(None)).unwrap())
    }

    pub fn follow(&mut self, link: &str) -> Report {
        self.replay(Route::from_link(link).unwrap(), Purpose::Link)
    }

    /// The manifest and the entry `history`.
    pub fn export(&mut self) -> (Manifest, Vec<u8>) {
        let mut blocks = self.store.0.borrow().clone();
        blocks.extend(self.game.log().unsaved().map(|(id, bytes)| (id, bytes.to_vec())));
        let manifest = serde_json::json!({
            "version": 2,
            "key": self.game.key(),
            "moment": self.here().id,
            "blocks": blocks.values().map(Vec::len).collect::<Vec<_>>(),
            "files": [],
            "saves": [],
        });
        let manifest = Manifest::parse(manifest.to_string().as_bytes()).unwrap();
        (manifest, blocks.into_values().flatten().collect())
    }

    pub fn import(&mut self, manifest: &Manifest, history: &[u8]) -> Result<(), Error> {
        let log = manifest.log(&self.game.key(), history)?;
        self.game.start_import(log, manifest.moment.as_deref().map(parse_id))?;
        let moment = self.finish_import();
        self.jump(|it| it.go_to(moment));
        Ok(())
    }

    /// Copies an export's log, and says whether that wrote anything.
    pub fn is_changed_by(&mut self, manifest: &Manifest, history: &[u8]) -> bool {
        let log = manifest.log(&self.game.key(), history).unwrap();
        self.game.start_import(log, None).unwrap();
        self.finish_import();
        self.game.log().unsaved().count() > 0
    }

    pub fn finish_import(&mut self) -> u64 {
        std::iter::repeat_with(|| self.game.import_some()).flatten().next().unwrap()
    }

    pub fn here(&self) -> Summary {
        self.game.current().unwrap().moment
    }

    /// Names the branch that is being followed.
    pub fn name(&mut self, name: &str) {
        let branches = self.with_blocks(|it| it.branches()).unwrap();
        let tip = &branches.iter().find(|it| it.is_current).unwrap().tip;
        self.game.name_branch(parse_id(&tip.id), name.into());
        self.save();
    }

    /// Each as its moves, its last move and any name, oldest first.
    pub fn branches(&mut self) -> Vec<String> {
        let branches = self.with_blocks(|it| it.branches()).unwrap().into_iter();
        branches
            .map(|it| format!("{} {} {}", it.tip.moves, it.tip.label, it.name).trim().into())
            .collect()
    }

    /// The moves of the line being followed, with those that have been undone.
    pub fn labels(&mut self) -> String {
        let entries = self.with_blocks(|it| it.transcript()).unwrap().into_iter().skip(1);
        entries.map(|it| it.moment.label).collect::<Vec<_>>().join(", ")
    }

    pub fn transcript(&mut self) -> String {
        self.with_blocks(|it| it.transcript_text()).unwrap()
    }

    /// The main window's.
    pub fn text(&self) -> String {
        self.text_in(&self.shown)
    }

    fn text_in(&self, updates: &[WindowUpdate]) -> String {
        let main = self.game.machine().layout().main_window();
        let text = |it: &WindowUpdate| match &it.update {
            Update::Text { runs } if Some(it.window) == main => text_of(runs),
            _ => String::new(),
        };
        updates.iter().map(text).collect()
    }

    /// What the open windows show, however many updates it took.
    pub fn view(&self) -> View {
        let layout = self.game.machine().layout();
        let mut panes = BTreeMap::<_, Vec<Update>>::new();
        for WindowUpdate { window, update } in &self.shown {
            let kind = match update {
                _ if layout.windows().iter().all(|it| it.0 != *window) => continue,
                Update::Text { .. } | Update::Box { .. } | Update::Clear { .. } => "text",
                Update::Status { .. } => "status",
                Update::Grid { .. } => "grid",
                Update::Canvas { .. } => "canvas",
                Update::Inventory { .. } => "inventory",
                _ => continue,
            };
            let pane = panes.entry((window.0, kind)).or_default();
            if kind != "text" {
                pane.clear();
            }
            pane.push(update.clone());
            // Version 1 did not note which marks are running text.
            if let Some(Update::Canvas { marks, .. }) = pane.last_mut() {
                marks.iter_mut().for_each(|it| it.running = false);
            }
        }
        View { panes, state: self.state.clone() }
    }
}

#[derive(Debug, PartialEq)]
pub struct View {
    panes: BTreeMap<(u32, &'static str), Vec<Update>>,
    state: State,
}

/// A link's data as it stands in an address.
pub fn packed(link: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(link, 1))
}
