//! What a reader says to the author about a turn. The host keeps remarks, since they belong to all
//! the builds of a game, and a log to only one.

use protocol::Update;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Playthrough;

/// **A stored format**: a field may be added if it is optional.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct Remark {
    pub text: String,
    /// When it was made, in milliseconds since 1970.
    pub time: u64,
    /// The id, the last move, the place and the count of moves of the moment that it is about.
    pub moment: String,
    pub label: String,
    pub place: String,
    pub count: u32,
    /// The data of a link to that moment, which leads there on any build. It may be empty.
    pub link: String,
}

impl Playthrough {
    /// The unfinished line that the last turn has left in the main window.
    pub fn prompt(&self) -> String {
        let text = self.here.as_ref().map(|it| it.1.plain_text()).unwrap_or_default();
        text.rsplit('\n').next().unwrap_or_default().into()
    }

    /// What a typed remark adds to whatever logs the story is keeping. The game is given nothing.
    pub fn log_remark(&self, text: &str) -> Vec<Update> {
        let (has_transcript, has_recording) = self.machine.is_logging();
        let transcript = Update::Transcript { text: format!("* {text}\n\n{}", self.prompt()) };
        let recording = Update::Recording { text: format!("* {text}\n") };
        has_transcript
            .then_some(transcript)
            .into_iter()
            .chain(has_recording.then_some(recording))
            .collect()
    }
}
