//! Joins the cases into one tree, and plays it depth first.

use std::collections::HashMap;
use std::iter::successors;
use std::rc::Rc;

use history::Playable;
use history::replay::{Event, digest_of};
use protocol::{Error, Info, Options, Seed, Start};

use crate::blessed;
use crate::case::{Action, After, Case, Expected, Step};
use crate::check::Check;
use crate::client::{Client, Seen};
use crate::player::{Bookmark, Outcome, Player, Stop};
use crate::trial::{Actual, Trial, Verdict};

/// How many seeds a changed reply is tried with. Two would agree on a toss of a coin half the time.
const SEEDS: u32 = 32;

/// Loads the build.
pub type Loader = Box<dyn Fn(&Options) -> Result<(Box<dyn Playable>, Info), Error>>;

pub struct Suite {
    load: Loader,
    options: Options,
    pub(crate) info: Info,
    /// For the cases that have none of their own.
    seed: Option<Seed>,
    pub(crate) cases: Vec<Entry>,
    pub(crate) nodes: Vec<Node>,
    by_key: HashMap<u64, usize>,
    pub(crate) trials: Vec<Trial>,
    /// One with the page's screen, and one with RegTest's if a script has needed it.
    players: Vec<Player>,
    /// How many times the tree has been begun.
    round: u32,
    /// The moves that this round has yet to play, the next one last. A move with no bookmark is an
    /// opening, or follows the one just played.
    waiting: Vec<(usize, Option<Rc<Bookmark>>)>,
    playing: Option<usize>,
    /// How many moves have been played, in all rounds.
    pub(crate) played: usize,
}

pub(crate) struct Entry {
    pub name: String,
    /// What is left of the case once its steps are in the tree, and the node of each.
    pub case: Result<(Case, Vec<usize>), Error>,
}

/// A move that one or more cases have.
pub(crate) struct Node {
    pub key: u64,
    pub parent: Option<usize>,
    pub action: Action,
    /// How its game is started, if its case says so.
    start: Option<Start>,
    children: Vec<usize>,
    trials: Vec<usize>,
    /// This round is to play it.
    is_wanted: bool,
    outcome: Option<Outcome>,
    /// The first time that it was reached.
    pub first: Option<Visit>,
}

pub(crate) struct Visit {
    pub start: Start,
    pub given: Vec<Event>,
    pub place: String,
    pub count: Option<u16>,
}

impl Suite {
    /// `options` are those that the page plays with, and `seed` is for cases that have none.
    pub fn new(load: Loader, options: Options, seed: Option<Seed>) -> Result<Self, Error> {
        let (machine, info) = load(&options)?;
        let (cases, nodes, by_key, trials, round, waiting, playing, played) = Default::default();
        let players = vec![Player::new(machine)];
        Ok(Self {
            load,
            options,
            info,
            seed,
            cases,
            nodes,
            by_key,
            trials,
            players,
            round,
            waiting,
            playing,
            played,
        })
    }

    /// For a suite that has not begun. A case that could not be read is reported as that.
    pub fn add(&mut self, name: String, case: Result<Case, Error>, blessed: Option<&[u8]>) {
        let case = case.and_then(|mut case| {
            let mut blessed =
                blessed.map(|it| blessed::read(it, &name)).transpose()?.unwrap_or_default();
            let is_scripted = case.steps.iter().any(|it| matches!(it.action, Action::Scripted(_)));
            if is_scripted && self.players.len() == 1 {
                self.players.push(Player::new((self.load)(&Client::options(&self.options))?.0));
            }
            let (mut nodes, mut trials) = (Vec::new(), Vec::<usize>::new());
            for Step { after, action, expected, line } in std::mem::take(&mut case.steps) {
                let (parent, start) = match after {
                    After::Step(step) => (Some(step), None),
                    After::Start(start) => (None, start),
                };
                let node = self.node_for(parent.map(|it| nodes[it]), start, action);
                if let Some(before) = parent {
                    self.trials[trials[before]].next.get_or_insert(node);
                }
                nodes.push(node);
                let blessed = blessed.remove(&self.nodes[node].key);
                let (case, verdict) = (self.cases.len(), Verdict::Unplayed);
                trials.push(self.add_trial(Trial {
                    case,
                    node,
                    next: None,
                    line,
                    expected,
                    blessed,
                    actual: None,
                    verdict,
                }));
            }
            Ok((case, nodes))
        });
        self.cases.push(Entry { name, case });
    }

    fn node_for(&mut self, parent: Option<usize>, start: Option<Start>, action: Action) -> usize {
        let started = || start.map_or(0, |it| digest_of(&[Event::Start(it)]));
        let key = action.key(parent.map_or_else(started, |it| self.nodes[it].key));
        *self.by_key.entry(key).or_insert_with(|| {
            let (index, start) =
                (self.nodes.len(), parent.map_or(start, |it| self.nodes[it].start));
            parent.into_iter().for_each(|it| self.nodes[it].children.push(index));
            let (children, trials, is_wanted, outcome, first) = Default::default();
            self.nodes.push(Node {
                key,
                parent,
                action,
                start,
                children,
                trials,
                is_wanted,
                outcome,
                first,
            });
            index
        })
    }

    /// A case has one trial of a move. It expects the first reply that it gave, and all its checks.
    fn add_trial(&mut self, new: Trial) -> usize {
        let own =
            self.nodes[new.node].trials.last().filter(|&&it| self.trials[it].case == new.case);
        let Some(&own) = own else {
            self.nodes[new.node].trials.push(self.trials.len());
            self.trials.push(new);
            return self.trials.len() - 1;
        };
        match (&mut self.trials[own].expected, new.expected) {
            (Expected::Checks(all), Expected::Checks(more)) => all.extend(more),
            (nothing @ Expected::Nothing, expected) => *nothing = expected,
            _ => {}
        }
        own
    }

    /// The node, and then those that lead to it.
    pub(crate) fn way_to(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&it| self.nodes[it].parent)
    }

    /// Does a step's work, and says whether all has been played.
    pub fn run_some(&mut self) -> bool {
        let Some(index) = self.playing.take().or_else(|| self.begin_move()) else {
            return !self.begin_round();
        };
        let node = &self.nodes[index];
        let player = &mut self.players[player_of(node)];
        match player.advance(&node.action) {
            Some(outcome) => {
                let wants_status = node.trials.iter().any(|&it| self.trials[it].wants_status());
                let seen = player.take_seen(&node.action, wants_status);
                self.end_move(index, outcome, seen);
            }
            None => self.playing = Some(index),
        }
        false
    }

    fn start_of(&self, node: &Node) -> Start {
        let options =
            if player_of(node) == 0 { &self.options } else { &Client::options(&self.options) };
        node.start.unwrap_or(Start {
            seed: self.seed.unwrap_or(Seed::Own(self.round)),
            ..options.start()
        })
    }

    fn begin_move(&mut self) -> Option<usize> {
        while let Some((index, bookmark)) = self.waiting.pop() {
            let (node, start) = (&self.nodes[index], self.start_of(&self.nodes[index]));
            let player = &mut self.players[player_of(node)];
            if node.parent.is_none() {
                player.restart(start, player_of(node) == 1);
            }
            match bookmark.map_or(Ok(()), |it| player.go_to(&it)) {
                Ok(()) => return Some(index),
                Err(error) => self.stop_at(index, Stop::Fault(error.message.clone())),
            }
        }
        None
    }

    fn stop_at(&mut self, index: usize, stop: Stop) {
        self.end_move(index, Outcome { stop: Some(stop), ..Outcome::default() }, None);
    }

    fn end_move(&mut self, index: usize, mut outcome: Outcome, seen: Option<Seen>) {
        self.played += 1;
        let (start, goes_on) = (self.start_of(&self.nodes[index]), outcome.stop.is_none());
        let (given, place) = (std::mem::take(&mut outcome.given), outcome.place.clone());
        self.nodes[index].first.get_or_insert(Visit { start, given, place, count: outcome.count });
        // An update is large, so its checks are made at once.
        for &trial in &self.nodes[index].trials {
            let trial = &mut self.trials[trial];
            if trial.is_in_doubt() && matches!(trial.expected, Expected::Checks(_)) {
                let has_failed =
                    |it: &&Check| goes_on && seen.as_ref().is_some_and(|seen| !it.holds(seen));
                let failed = trial.checks().iter().filter(has_failed).cloned().collect();
                trial.judge(Actual { failed, ..actual_of(&outcome, "") }, None);
            }
        }
        self.nodes[index].outcome = Some(outcome);
        let children = self.nodes[index].children.iter().copied();
        let wanted: Vec<_> = children.filter(|&it| goes_on && self.nodes[it].is_wanted).collect();
        let Some((&first, others)) = wanted.split_first() else { return };
        if !others.is_empty() {
            match self.players[player_of(&self.nodes[index])].bookmark().map(Rc::new) {
                Some(it) => {
                    self.waiting.extend(others.iter().rev().map(|&other| (other, Some(it.clone()))))
                }
                // The game is asking for a file, which none of these moves names.
                None => others.iter().for_each(|&other| self.stop_at(other, Stop::Unfit)),
            }
        }
        self.waiting.push((first, None));
    }

    /// Judges the round that has ended, and says whether another is needed.
    fn begin_round(&mut self) -> bool {
        let serial = self.info.serial.as_deref();
        for trial in self.trials.iter_mut().filter(|it| it.is_in_doubt()) {
            let outcome = |node: usize| self.nodes[node].outcome.as_ref();
            if let Some(own) =
                outcome(trial.node).filter(|_| !matches!(trial.expected, Expected::Checks(_)))
            {
                let lead = trial.next.and_then(outcome).map_or("", |it| &it.lead);
                trial.judge(actual_of(own, lead), serial);
            }
        }
        self.nodes.iter_mut().for_each(|it| (it.outcome, it.is_wanted) = (None, false));
        if self.round == SEEDS {
            return false;
        }
        self.round += 1;
        for trial in self.trials.iter().filter(|it| it.is_in_doubt()) {
            let has_seed = self.seed.is_some() || self.nodes[trial.node].start.is_some();
            for node in trial.next.into_iter().chain([trial.node]) {
                self.nodes[node].is_wanted |= self.round == 1 || !has_seed;
            }
        }
        // A fault has failed its case already, and an endless turn would be waited for at each seed.
        let has_faulted = |it: &usize| self.trials[*it].verdict == Verdict::Faulted;
        for index in (0..self.nodes.len()).rev() {
            match self.nodes[index] {
                Node { is_wanted: false, .. } => {}
                Node { ref trials, .. } if trials.iter().any(has_faulted) => {
                    self.nodes[index].is_wanted = false
                }
                Node { parent: Some(parent), .. } => self.nodes[parent].is_wanted = true,
                Node { parent: None, .. } => self.waiting.push((index, None)),
            }
        }
        !self.waiting.is_empty()
    }
}

fn player_of(node: &Node) -> usize {
    matches!(node.action, Action::Scripted(_)).into()
}

fn actual_of(Outcome { reply, is_open, stop, .. }: &Outcome, lead: &str) -> Actual {
    Actual {
        reply: format!("{reply}\n{lead}"),
        is_open: *is_open,
        stop: stop.clone(),
        failed: Vec::new(),
    }
}
