//! Compiles an adventure's text source to the six DAT files and a label file. The language is in
//! `docs/adventures.md`.
//!
//! `parse` reads it, `names` numbers what it names, `text` and `script` turn it into messages and
//! lines, `dos` spells those for DOS, and `review` finds what to warn of.

mod dos;
mod events;
mod mistakes;
mod names;
mod parse;
mod phrases;
mod review;
mod scanner;
mod script;
mod syntax;
mod text;
mod things;

use super::adventure::{CONDGALE, CONDSAL, CONDULTI, INIT, MSG, MSGGEN};
use super::chunks;
use super::labels::{self, Label, Labels, RoomLabels};
use dos::Encoder;
use mistakes::Mistakes;
use names::Names;
use protocol::{Direction, Error, Update};
use syntax::{Declaration, EVERYWHERE, Name, Place};

/// The 40 words that are known to open `INIT.DAT`. What they should hold is not.
const BLANK_HEADER: [u8; 80] = [0; 80];

pub struct Compiled {
    /// In the order of [`FILE_NAMES`](formats::adventure::FILE_NAMES).
    pub files: [Vec<u8>; 6],
    pub labels: Labels,
    pub warnings: Vec<Update>,
    /// For each line of `CONDGALE`, `CONDULTI` and then `CONDSAL`, that of its rule in the source.
    pub rules: Vec<Option<u32>>,
    /// What the DAT files would lose without the labels.
    pub spelling_warnings: Vec<Update>,
}

pub fn compile(text: &str) -> Result<Compiled, Error> {
    let source = parse::parse(text)?;
    let names = Names::new(&source)?;
    let mut labels = labels_of(&names)?;
    let mut encoder = Encoder::new(labels.code_page());
    let mut mistakes = Mistakes::default();
    let scripts = script::compile(&names, &mut mistakes)?;

    let (mut texts, mut groups) = (Vec::new(), Vec::new());
    for (index, (section, lines)) in source.sections.iter().zip(&scripts.sections).enumerate() {
        let too_large = |what| too_large(&section.name, what);
        let mut messages = Vec::new();
        for (number, screen) in section.screens.iter().enumerate() {
            let is_home = index != EVERYWHERE && number == 0;
            let parts = mistakes.recover(text::compile(&names, index, screen, !is_home))?;
            let parts: Vec<_> = parts.iter().map(|part| encoder.encode(part)).collect();
            messages.push(group(&parts).ok_or_else(|| too_large("texts"))?);
        }
        texts.push(group(&messages).ok_or_else(|| too_large("texts"))?);
        groups.push(group(lines).ok_or_else(|| too_large("rules"))?);
    }
    mistakes.check()?;
    let general = group(&scripts.general).ok_or_else(|| too_large(&Name::default(), "rules"))?;

    let file = |groups: &[Vec<u8>]| chunks::write(groups).unwrap_or_default();
    let mut files: [Vec<u8>; 6] = Default::default();
    (files[MSGGEN], files[MSG]) = (file(&texts[..1]), file(&texts[1..]));
    (files[CONDULTI], files[CONDSAL]) = (file(&groups[..1]), file(&groups[1..]));
    (files[CONDGALE], files[INIT]) = (file(&[general]), BLANK_HEADER.into());
    let spelling_warnings = encoder.warnings(&source);
    labels.spellings = encoder.spellings;
    let lines = scripts.general.iter().chain(scripts.sections.iter().flatten());
    let rules = lines.map(|line| line.rule).collect();
    Ok(Compiled { files, labels, warnings: review::warnings(&names)?, rules, spelling_warnings })
}

/// The payloads as a list that itself fits in a chunk.
fn group(payloads: &[impl AsRef<[u8]>]) -> Option<Vec<u8>> {
    chunks::write(payloads).filter(|list| u16::try_from(list.len() + 2).is_ok())
}

fn too_large(room: &Name, what: &str) -> Error {
    match &*room.text {
        "" => Place { line: 1, column: 1 }
            .error(&format!("the {what} that are everywhere take over 64 KiB")),
        _ => room.error(&format!("has over 64 KiB of {what}, which is all that a room can hold")),
    }
}

fn labels_of(Names { source, events, things, .. }: &Names) -> Result<Labels, Error> {
    let label =
        |event, name: &Name| Label { event, label: Some(name.text.clone()), direction: None };
    let mut rooms = Vec::new();
    for (index, section) in source.sections.iter().enumerate() {
        let mut buttons: Vec<Label> = Vec::new();
        for button in &section.buttons {
            let event = events.find(index, button)?;
            if buttons.iter().all(|other| other.event != event) {
                buttons.push(label(event, button));
            }
        }
        rooms.push(RoomLabels { title: section.title.clone(), buttons });
    }
    let mut buttons = rooms.remove(EVERYWHERE).buttons;
    buttons.extend(Direction::NAMED.map(|(_, direction)| Label {
        event: events::of_direction(direction),
        label: None,
        direction: Some(direction),
    }));
    let objects = source.things.iter().filter_map(|(_, declaration)| match declaration {
        Declaration::Object(caption) => Some(caption.clone()),
        _ => None,
    });
    let names = source.things.iter().zip(&things.all).map(|((name, _), thing)| {
        let kind = ["carrying", "flag", "counter"][thing.kind as usize];
        (format!("{kind} {}", name.text.to_lowercase()), thing.number)
    });
    let sections = (0..=u8::MAX).zip(&source.sections).skip(1);
    let room_names = sections.map(|(at, it)| (format!("room {}", it.name.text.to_lowercase()), at));
    Ok(Labels {
        version: Some(labels::VERSION),
        title: Some(source.title.clone()).filter(|title| !title.is_empty()),
        author: source.author.clone(),
        language: source.language.clone(),
        code_page: Some(super::readings::CODE_PAGE),
        objects: objects.collect(),
        actions: events.actions.all().map(|(event, name)| label(event, name)).collect(),
        buttons,
        rooms,
        spellings: Vec::new(),
        numbers: names.chain(room_names).collect(),
    })
}
