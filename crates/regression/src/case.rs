//! A file of any kind, as a tree of moves.

use history::remark::Remark;
use history::replay::{Move, digest_of};
use protocol::Start;
use xxhash_rust::xxh64::xxh64;

use crate::check::Check;
use crate::client::Scripted;

#[derive(Default)]
pub struct Case {
    /// A parent comes before its children.
    pub(crate) steps: Vec<Step>,
    /// Each of these is about a step, and has the number of its line.
    pub(crate) written_remarks: Vec<(usize, usize, String)>,
    pub(crate) remarks: Vec<Remark>,
}

pub struct Step {
    pub after: After,
    pub action: Action,
    pub expected: Expected,
    /// Where its file has it, from 1.
    pub line: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum After {
    Step(usize),
    /// The step is an opening. Only an export and our own transcript say how it was started.
    Start(Option<Start>),
}

pub enum Action {
    /// As a history or a walkthrough has it.
    Recorded(Move),
    /// A command of another interpreter's transcript, or none for the opening. The keys that were
    /// pressed after it are unknown, and the answers to its questions lie somewhere in `reply`.
    Transcribed { command: Option<String>, reply: String },
    /// A knot of a skein: a line or a key, whichever is asked for. The opening has none.
    Knot(Option<String>),
    /// An input of a RegTest script.
    Scripted(Scripted),
}

pub enum Expected {
    /// The move only has to fit.
    Nothing,
    Reply(String),
    /// Another interpreter has broken its lines. If the file ends in it, it may have been cut off.
    Wrapped {
        reply: String,
        is_last: bool,
    },
    Checks(Vec<Check>),
}

impl Case {
    /// Gives the step's place.
    pub(crate) fn add(
        &mut self,
        after: After,
        action: Action,
        expected: Expected,
        line: Option<usize>,
    ) -> usize {
        self.steps.push(Step { after, action, expected, line });
        self.steps.len() - 1
    }
}

impl Expected {
    /// A reply that was not written down is not known to have been empty.
    pub fn unless_blank(reply: String) -> Self {
        if reply.trim().is_empty() { Self::Nothing } else { Self::Reply(reply) }
    }
}

impl Action {
    /// The move as a reader would call it. An opening, and time that passes, have no label.
    pub fn label(&self) -> String {
        match self {
            Self::Recorded(it) => it.label.clone(),
            Self::Transcribed { command, .. } | Self::Knot(command) => {
                command.clone().unwrap_or_default()
            }
            Self::Scripted(it) => it.written.clone(),
        }
    }

    /// Names the way to this action, given the key of the way to the one before. **Blessed replies
    /// are stored under these**, so what goes into one must not change.
    pub fn key(&self, before: u64) -> u64 {
        let text = match self {
            Self::Recorded(it) => format!("recorded {} {}", digest_of(&it.events), it.label),
            Self::Transcribed { command, reply } => {
                let printed: String = reply.split_whitespace().collect();
                format!("transcribed {}\n{printed}", command.as_deref().unwrap_or_default())
            }
            Self::Knot(command) => format!("knot {}", command.as_deref().unwrap_or_default()),
            Self::Scripted(it) => format!("scripted {}\n{}", it.written, it.next_file_name),
        };
        xxh64(text.as_bytes(), before)
    }
}
