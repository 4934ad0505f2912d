//! What a suite has found, for the command to print and the page to show.

use std::collections::HashMap;

use history::remark::Remark;
use history::replay::{Event, Move, Route};
use serde::Serialize;
use tsify::Tsify;

use crate::blessed::{self, Blessed};
use crate::case::Expected;
use crate::compare::{Piece, Side, pieces, without_prompt};
use crate::player::Stop;
use crate::suite::{Entry, Suite};
use crate::trial::{Trial, Verdict};

/// More changes are of no use to read, and are only counted.
const MAX_LISTED: usize = 200;
/// Two changes are the same if they also have so many characters alike on either side.
const CONTEXT: usize = 12;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TestReport {
    /// In the order that they were added.
    pub cases: Vec<CaseReport>,
    /// The first of the changes, each listed once however many moves show it.
    pub changes: Vec<Change>,
    /// How many there are in all.
    pub changed: usize,
    /// The first of the replies that are put down to chance.
    pub chance: Vec<Change>,
    pub remarks: Vec<RemarkReport>,
    /// How many moves were really played, with every seed.
    pub played: usize,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CaseReport {
    pub name: String,
    /// Why it could not be read.
    pub error: Option<String>,
    pub passes: bool,
    /// How many moves the case has, and how many of them have a reply or a check to go by.
    pub moves: usize,
    pub compared: usize,
    pub changed: usize,
    pub chance: usize,
    /// The moves after one that did not fit.
    pub unplayed: usize,
    /// How many of its changes cannot be blessed: faults, and a script's checks.
    pub lasting: usize,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The place of its case in the report's list.
    pub case: usize,
    pub line: Option<usize>,
    /// All the moves from the beginning. The opening has none.
    pub commands: Vec<String>,
    /// The move's number as History would show it: the story's own count, if it keeps one.
    pub number: usize,
    pub place: String,
    /// The reply, as it was and as it is.
    pub pieces: Vec<Piece>,
    /// The checks of a script that have failed, each with its line.
    pub failed: Vec<(usize, String)>,
    pub stop: Option<Stop>,
    /// How many moves show it.
    pub count: usize,
    /// Leads there on this build.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub route: Vec<u8>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RemarkReport {
    pub case: usize,
    pub line: Option<usize>,
    pub text: String,
    /// The last move before it, and its number.
    pub label: String,
    pub count: usize,
    pub place: String,
    /// Leads there, or as near as this build goes. It may be empty.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub route: Vec<u8>,
}

/// The way to a move, and where it leads.
#[derive(Default)]
struct Directions {
    commands: Vec<String>,
    number: usize,
    place: String,
    route: Vec<u8>,
}

impl Suite {
    pub fn report(&self) -> TestReport {
        let unread = |Entry { name, case }: &Entry| {
            let error = case.as_ref().err().map(|it| it.message.clone());
            CaseReport { name: name.clone(), passes: error.is_none(), error, ..Default::default() }
        };
        let mut cases: Vec<_> = self.cases.iter().map(unread).collect();
        for trial in &self.trials {
            let (case, is_move) = (&mut cases[trial.case], self.nodes[trial.node].parent.is_some());
            let has_failed = matches!(trial.verdict, Verdict::Changed | Verdict::Faulted);
            case.passes &= !has_failed;
            case.moves += usize::from(is_move);
            case.compared += usize::from(trial.reply(None).is_some() || !trial.checks().is_empty());
            case.changed += usize::from(has_failed);
            case.chance += usize::from(trial.verdict == Verdict::Chance);
            case.unplayed += usize::from(trial.verdict == Verdict::Unplayed);
            case.lasting += usize::from(has_failed && !can_be_blessed(trial));
        }
        let (changes, changed) = self.changes(&[Verdict::Faulted, Verdict::Changed]);
        let (chance, remarks) = (self.changes(&[Verdict::Chance]).0, self.remarks());
        TestReport { cases, changes, changed, chance, remarks, played: self.played }
    }

    /// The file that accepts all of a case's replies as they now are, unless the case has them all.
    pub fn bless(&self, case: usize) -> Option<String> {
        let own = self.trials.iter().filter(|it| it.case == case && can_be_blessed(it));
        let blessed = own.filter_map(|trial| {
            let Some(actual) = &trial.actual else { return trial.blessed.clone() };
            let (node, reply) = (&self.nodes[trial.node], without_prompt(&actual.reply));
            let is_new = trial.is_as_written(actual, self.info.serial.as_deref()) != Some(true);
            is_new
                .then(|| Blessed::new(node.key, node.action.label(), reply, actual.stop.is_some()))
        });
        Some(blessed.collect::<Vec<_>>()).filter(|it| !it.is_empty()).map(blessed::write)
    }

    /// The first changes with these verdicts, in that order, and how many there are.
    fn changes(&self, verdicts: &[Verdict]) -> (Vec<Change>, usize) {
        let (mut changes, mut places) = (Vec::<Change>::new(), HashMap::new());
        let with = |verdict| self.trials.iter().filter(move |it| it.verdict == verdict);
        for trial in verdicts.iter().copied().flat_map(with) {
            let Some(actual) = &trial.actual else { continue };
            let (old, leeway) = trial
                .reply(self.info.serial.as_deref())
                .unwrap_or((&actual.reply, Default::default()));
            let pieces = pieces(old, &actual.reply, leeway);
            let mut failed: Vec<_> =
                actual.failed.iter().map(|it| (it.line, it.written.to_string())).collect();
            failed.sort_unstable();
            failed.dedup();
            let count = places.len();
            let stop = actual.stop.as_ref().map(|it| (it, self.nodes[trial.node].action.label()));
            let gist = format!("{} {stop:?} {failed:?}", gist(&pieces));
            let place = *places.entry(gist).or_insert(count);
            if let Some(known) = changes.get_mut(place) {
                known.count += 1;
            } else if place < MAX_LISTED {
                let (case, line, stop) = (trial.case, trial.line, actual.stop.clone());
                let Directions { commands, number, place, route } = self.directions(trial.node);
                changes.push(Change {
                    case,
                    line,
                    commands,
                    number,
                    place,
                    pieces,
                    failed,
                    stop,
                    count: 1,
                    route,
                });
            }
        }
        (changes, places.len())
    }

    fn directions(&self, node: usize) -> Directions {
        let mut way: Vec<_> = self.way_to(node).map(|it| &self.nodes[it]).collect();
        way.reverse();
        let commands: Vec<_> =
            way.iter().map(|it| it.action.label()).filter(|it| !it.is_empty()).collect();
        let visits: Vec<_> =
            way.iter().map_while(|it| Some((it.first.as_ref()?, it.action.label()))).collect();
        let Some((last, _)) = visits.last() else { return Directions::default() };
        let counted = last.count.filter(|_| visits.len() == way.len() && !commands.is_empty());
        let number = counted.map_or(commands.len(), usize::from);
        let mut moves: Vec<_> = visits
            .iter()
            .map(|(it, label)| Move {
                events: it.given.clone(),
                label: label.clone(),
                ..Move::default()
            })
            .collect();
        moves[0].events.insert(0, Event::Start(last.start));
        Directions {
            commands,
            number,
            place: last.place.clone(),
            route: Route::to_the_end(moves).to_bytes(),
        }
    }

    fn remarks(&self) -> Vec<RemarkReport> {
        let mut all = Vec::new();
        for (case, entry) in self.cases.iter().enumerate() {
            let Ok((own, nodes)) = &entry.case else { continue };
            for (step, line, text) in &own.written_remarks {
                let Directions { mut commands, number: count, place, route } =
                    self.directions(nodes[*step]);
                let label = commands.pop().unwrap_or_default();
                all.push(RemarkReport {
                    case,
                    line: Some(*line),
                    text: text.clone(),
                    label,
                    count,
                    place,
                    route,
                });
            }
            for Remark { text, label, place, count, link, .. } in own.remarks.iter().cloned() {
                let route = Route::from_link(&link).map(|it| it.to_bytes()).unwrap_or_default();
                all.push(RemarkReport {
                    case,
                    line: None,
                    text,
                    label,
                    count: count as usize,
                    place,
                    route,
                });
            }
        }
        all
    }
}

fn can_be_blessed(trial: &Trial) -> bool {
    trial.verdict != Verdict::Faulted && !matches!(trial.expected, Expected::Checks(_))
}

/// The changed words and a little around them, by which one change is known in different replies.
fn gist(pieces: &[Piece]) -> String {
    let gist_of = |(index, Piece { side, text }): (usize, &Piece)| {
        let letters: Vec<_> = text.chars().filter(|it| !it.is_whitespace()).collect();
        let start = if index > 0 { &letters[..letters.len().min(CONTEXT)] } else { &[] };
        let end = if index + 1 < pieces.len() {
            &letters[letters.len().saturating_sub(CONTEXT)..]
        } else {
            &[]
        };
        match side {
            Side::Both => start.iter().chain(end).collect(),
            _ => format!("{side:?} {}", String::from_iter(&letters)),
        }
    };
    pieces.iter().enumerate().map(gist_of).collect()
}
