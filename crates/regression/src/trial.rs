//! What one case expects of one move, and how that has turned out.

use crate::blessed::Blessed;
use crate::case::Expected;
use crate::check::{Check, Window};
use crate::compare::{Leeway, is_same};
use crate::player::Stop;

pub struct Trial {
    pub case: usize,
    pub node: usize,
    /// The case's first move after this one, which may have had to pass a new pause.
    pub next: Option<usize>,
    pub line: Option<usize>,
    pub expected: Expected,
    pub blessed: Option<Blessed>,
    /// What happened the first time that the move was reached.
    pub actual: Option<Actual>,
    pub verdict: Verdict,
}

pub struct Actual {
    pub reply: String,
    /// As in [`crate::player::Outcome`].
    pub is_open: bool,
    pub stop: Option<Stop>,
    pub failed: Vec<Check>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Unplayed,
    Same,
    /// No two seeds have led to different replies, so far.
    Changed,
    Chance,
    /// The story has stopped on a fault, which no seed excuses.
    Faulted,
}

impl Trial {
    /// Whether another seed could change the verdict.
    pub fn is_in_doubt(&self) -> bool {
        matches!(self.verdict, Verdict::Unplayed | Verdict::Changed)
    }

    pub fn checks(&self) -> &[Check] {
        if let Expected::Checks(checks) = &self.expected { checks } else { &[] }
    }

    pub fn wants_status(&self) -> bool {
        self.checks().iter().any(|it| it.window == Window::Status)
    }

    /// Takes in what one seed has led to.
    pub fn judge(&mut self, actual: Actual, serial: Option<&str>) {
        let is_right = self.is_met_by(&actual, serial);
        if let Some(Stop::Fault(_)) = actual.stop {
            (self.verdict, self.actual) = (Verdict::Faulted, Some(actual));
        } else if let Some(first) = &self.actual {
            // A script's checks were written to pass whatever else the reply has.
            let has_varied = !matches!(self.expected, Expected::Checks(_))
                && (first.stop != actual.stop || first.reply != actual.reply);
            self.verdict = if is_right || has_varied { Verdict::Chance } else { Verdict::Changed };
        } else {
            self.verdict = if is_right { Verdict::Same } else { Verdict::Changed };
            self.actual = Some(actual);
        }
    }

    fn is_met_by(&self, actual: &Actual, serial: Option<&str>) -> bool {
        match &self.blessed {
            Some(Blessed { reply, stops, .. }) => {
                *stops == actual.stop.is_some()
                    && is_same(reply, &actual.reply, Leeway { serial, ..Leeway::default() })
            }
            None => self.is_as_written(actual, serial).unwrap_or(actual.stop.is_none()),
        }
    }

    /// Whether the case itself agrees. `None` if it does not say what the reply was.
    pub fn is_as_written(&self, actual: &Actual, serial: Option<&str>) -> Option<bool> {
        let is_alike = match &self.expected {
            Expected::Checks(_) => actual.failed.is_empty(),
            Expected::Wrapped { .. } if actual.is_open => return None,
            _ => {
                self.written(serial).map(|(reply, leeway)| is_same(reply, &actual.reply, leeway))?
            }
        };
        Some(is_alike && actual.stop.is_none())
    }

    /// The reply that is expected, if one is.
    pub fn reply<'a>(&self, serial: Option<&'a str>) -> Option<(&str, Leeway<'a>)> {
        let blessed =
            self.blessed.as_ref().map(|it| (&*it.reply, Leeway { serial, ..Leeway::default() }));
        blessed.or_else(|| self.written(serial))
    }

    fn written<'a>(&self, serial: Option<&'a str>) -> Option<(&str, Leeway<'a>)> {
        match &self.expected {
            Expected::Reply(reply) => Some((reply, Leeway { serial, ..Leeway::default() })),
            Expected::Wrapped { reply, is_last } => {
                Some((reply, Leeway { serial, is_wrapped: true, is_cut: *is_last }))
            }
            Expected::Nothing | Expected::Checks(_) => None,
        }
    }
}
