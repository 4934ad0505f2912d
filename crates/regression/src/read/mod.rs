//! Reads a case. Its contents say what kind it is, whatever it is called.

mod own_transcript;
mod regtest;
mod skein;
mod transcript;

use formats::written::{self, Form};
use history::replay::{Move, RecordedMove};
use history::{StoredLog, export};
use protocol::command::Typed;
use protocol::{Error, ErrorCode, File};

use crate::case::{Action, After, Case, Expected};

/// A case of more moves would take too much memory. Only a script that includes itself many times
/// over comes near.
const MAX_STEPS: usize = 1_000_000;

/// # Errors
/// The file is no case. The message starts with its name, and has the line where there is one.
pub fn file(file: File) -> Result<Case, Error> {
    let subject = format!("“{}”", file.name);
    if export::recognise(&file.bytes) {
        return exported(file).map_err(|it| Error::new(it.code, format!("{subject}: {it}")));
    }
    if !formats::text::is_text(&file.bytes) {
        let message = "is no export, and no plain text either: it has control codes.";
        return Err(Error::new(ErrorCode::Unrecognised, message).about(&subject));
    }
    let text = formats::text::decode(&file.bytes).map_err(|it| it.about(&subject))?;
    let case = match written::form(text) {
        _ if text.trim().is_empty() => Err((1, "The file is empty.".into())),
        Some(Form::OwnTranscript) => own_transcript::read(text),
        Some(Form::Transcript) => transcript::read(text),
        Some(Form::RegTest) => regtest::read(text),
        Some(Form::Skein) => skein::read(text),
        None => walkthrough(text),
    };
    case.map_err(|(line, it)| {
        Error::new(ErrorCode::Syntax, format!("{subject}, line {line}: {it}"))
    })
}

/// The number of a line, and a sentence that says what is wrong with it.
type Mistake = (usize, String);

fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(formats::text::lines(text))
}

fn exported(file: File) -> Result<Case, Error> {
    let export::Export { manifest, history, .. } = export::read(file)?;
    let log = manifest.log(manifest.key.as_deref().unwrap_or_default(), &history)?;
    let mut case = Case { remarks: manifest.remarks, ..Case::default() };
    add_log(&mut case, &log);
    let message = "That playthrough has no move that can be read.";
    Some(case).filter(|it| !it.steps.is_empty()).ok_or(Error::new(ErrorCode::Damaged, message))
}

/// Adds every branch of a log. Of a move that several logs have, the first one's reply is expected.
pub fn add_log(case: &mut Case, log: &StoredLog) {
    let first = case.steps.len();
    for RecordedMove { parent, mut played } in log.moves() {
        let after =
            parent.map_or_else(|| After::Start(played.take_start()), |it| After::Step(first + it));
        let expected = Expected::Reply(std::mem::take(&mut played.reply));
        case.add(after, Action::Recorded(played), expected, None);
    }
}

fn walkthrough(text: &str) -> Result<Case, Mistake> {
    let problem = "This is no command, and the file is no transcript with commands after a “>”.";
    let lines = written::walkthrough(text).map_err(|line| (line, problem.into()))?;
    let mut case = Case::default();
    let mut last =
        case.add(After::Start(None), Action::Recorded(Move::default()), Expected::Nothing, None);
    for (line, typed) in lines {
        match typed {
            Typed::Remark(text) => case.written_remarks.push((last, line, text.into())),
            Typed::Command(command) => {
                let action = Action::Recorded(Move::written(command));
                last = case.add(After::Step(last), action, Expected::Nothing, Some(line));
            }
        }
    }
    Ok(case)
}
