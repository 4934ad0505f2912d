//! Compiles an adventure's text source to the six DAT files and a label file. The language is in
//! `docs/adventures.md`.
//!
//! `parse` reads it, `names` numbers what it names, `text` and `script` turn it into messages and
//! lines, `dos` spells those for DOS, and `review` finds what to warn of.

mod dos;
mod events;
mod identity;
mod map;
mod mistakes;
mod names;
mod parse;
mod phrases;
mod prose;
mod review;
mod scanner;
mod script;
mod sentence;
mod symbols;
mod syntax;
mod text;
mod things;

use super::adventure::{CONDGALE, CONDSAL, CONDULTI, INIT, MSG, MSGGEN};
use super::chunks;
use super::labels::{Label, Labels, PictureLabel, ResultLabel, RoomLabels};
use dos::Encoder;
pub use identity::{identity_in, split_identity};
pub use map::Plan;
pub use mistakes::Mistake;
use mistakes::Mistakes;
use names::Names;
use protocol::{Direction, Update};
pub use sentence::Sentence;
pub(crate) use sentence::say;
pub use symbols::{Screens, Symbols};
use syntax::{Declaration, EVERYWHERE, Name, Place};
pub use things::{Kind, Thing};

/// The 40 words that are known to open `INIT.DAT`. What they should hold is not.
const BLANK_HEADER: [u8; 80] = [0; 80];

pub struct Compiled {
    /// In the order of [`FILE_NAMES`](formats::adventure::FILE_NAMES).
    pub files: [Vec<u8>; 6],
    pub labels: Labels,
    pub warnings: Vec<Mistake>,
    /// The name of each picture's file, where it is written.
    pub pictures: Vec<Name>,
    pub plan: Plan,
    /// As [`things::Things::ceilings`].
    pub ceilings: [u16; 256],
    /// For each line of `CONDGALE`, `CONDULTI` and then `CONDSAL`, that of its rule in the source.
    pub rules: Vec<Option<u32>>,
    /// What the DAT files would lose without the labels.
    pub spelling_warnings: Vec<Update>,
}

/// A source from before there were French keywords may use them as names. So they are keywords only
/// in a source that cannot do without them.
pub fn compile(text: &str) -> Result<Compiled, Vec<Mistake>> {
    compile_with(text, false).or_else(|_| compile_with(text, true))
}

fn compile_with(text: &str, has_french: bool) -> Result<Compiled, Vec<Mistake>> {
    let source = parse::parse(text, has_french)?;
    let names = Names::new(&source)?;
    let mut labels = labels_of(&names)?;
    let mut encoder = Encoder::new(&labels);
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
            messages.push(group(&parts).ok_or_else(|| too_large(say!("texts")))?);
        }
        texts.push(group(&messages).ok_or_else(|| too_large(say!("texts")))?);
        groups.push(group(lines).ok_or_else(|| too_large(say!("rules")))?);
    }
    mistakes.check()?;
    let general =
        group(&scripts.general).ok_or_else(|| too_large(&Name::default(), say!("rules")))?;

    let file = |groups: &[Vec<u8>]| chunks::write(groups).unwrap_or_default();
    let mut files: [Vec<u8>; 6] = Default::default();
    (files[MSGGEN], files[MSG]) = (file(&texts[..1]), file(&texts[1..]));
    (files[CONDULTI], files[CONDSAL]) = (file(&groups[..1]), file(&groups[1..]));
    (files[CONDGALE], files[INIT]) = (file(&[general]), BLANK_HEADER.into());
    let spelling_warnings = encoder.warnings(&source);
    labels.spellings = encoder.spellings;
    let lines = scripts.general.iter().chain(scripts.sections.iter().flatten());
    let rules = lines.map(|line| line.rule).collect();
    let (warnings, plan) = (review::warnings(&names)?, Plan::of(&names)?);
    let pictures = source.pictures.iter().map(|it| it.0.clone()).collect();
    let ceilings = names.things.ceilings(&source);
    Ok(Compiled { files, labels, warnings, pictures, plan, ceilings, rules, spelling_warnings })
}

/// The payloads as a list that itself fits in a chunk.
fn group(payloads: &[impl AsRef<[u8]>]) -> Option<Vec<u8>> {
    chunks::write(payloads).filter(|list| u16::try_from(list.len() + 2).is_ok())
}

pub fn too_long() -> Mistake {
    Place::START.mistake(say!("the source is over 4 MiB"))
}

fn too_large(room: &Name, what: Sentence) -> Mistake {
    match &*room.text {
        "" => Place::START.mistake(say!("the %1 that are everywhere take over 64 KiB", what)),
        _ => room.mistake(say!("has over 64 KiB of %1, which is all that a room can hold", what)),
    }
}

fn labels_of(names @ Names { source, events, things, .. }: &Names) -> Result<Labels, Mistake> {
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
    let result = |(name, label): &(Name, String)| {
        Ok(ResultLabel { counter: things.find(name, Kind::Counter)?.number, label: label.clone() })
    };
    let picture = |(file, description): &(Name, String)| PictureLabel {
        file: file.text.clone(),
        description: description.clone(),
    };
    // An adventure's id is a hash of its labels, so those that need nothing new stay as they were.
    let needs_2 = source.has_emphasis
        || source.is_for_class
        || source.results.len() + source.pictures.len() > 0;
    let needs_3 = source.allows_undo || source.identity.is_some();
    Ok(Labels {
        version: Some(if needs_3 { 3 } else { 1 + i32::from(needs_2) }),
        classroom: source.is_for_class,
        undo: source.allows_undo,
        id: source.identity.as_ref().map(|it| it.id.clone()),
        former_title: source.identity.as_ref().and_then(|it| it.former_title.clone()),
        pictures: source.pictures.iter().map(picture).collect(),
        results: source.results.iter().map(result).collect::<Result<_, Mistake>>()?,
        title: Some(source.title.clone()).filter(|title| !title.is_empty()),
        author: source.author.clone(),
        language: source.language.clone(),
        code_page: Some(super::readings::CODE_PAGE),
        objects: objects.collect(),
        actions: events.actions.all().map(|(event, name)| label(event, name)).collect(),
        buttons,
        rooms,
        spellings: Vec::new(),
        symbols: Symbols::of(names),
    })
}
