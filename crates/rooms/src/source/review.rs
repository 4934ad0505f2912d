//! Finds what an author has written that can have no effect.

use std::collections::{HashMap, HashSet};

use super::mistakes::{Fix, Mistake};
use super::names::Names;
use super::phrases::opens_emphasis;
use super::sentence::say;
use super::syntax::{Change, Declaration, EVERYWHERE, Name, Piece, Place, Source, Trigger};

pub fn warnings(names: &Names) -> Result<Vec<Mistake>, Mistake> {
    let sections = &names.source.sections;
    let reached = reached_rooms(names)?;
    let (mut handled, mut shown) = (HashSet::new(), HashSet::new());
    let mut warnings = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        let mut always_answered = HashMap::new();
        for rule in &section.rules {
            shown.extend(names.shown_by(rule, index)?);
            let start = matches!(rule.trigger, Trigger::Start).then_some((0, 0));
            let Some(event) = names.event_of(rule, index)?.or(start) else { continue };
            if let Trigger::Label(label) = &rule.trigger {
                handled.insert((home_of(names, label, index), event.0));
            }
            if let Some(line) = always_answered.get(&event) {
                warnings.push(rule.place.mistake(say!(
                    "this rule never runs, because the one on line %1 always answers first",
                    *line as usize
                )));
            } else if rule.condition.is_empty() && rule.odds.is_none() {
                always_answered.insert(event, rule.place.line);
            }
        }
    }
    for (index, section) in sections.iter().enumerate() {
        let mut warn = |name: &Name, problem| warnings.push(name.mistake(problem));
        if !reached[index] {
            warn(&section.name, say!("is a room that no exit or rule reaches from the first"));
        }
        if index != EVERYWHERE && section.screens[0].paragraphs.is_empty() {
            warn(&section.name, say!("has no text. That goes straight after the “room” line"));
        }
        for (event, label) in names.events.sections[index].all() {
            if !handled.contains(&(index, event)) {
                warn(label, say!("does nothing. Add a rule “on [%1]”", &*label.text));
            }
        }
        for (number, screen) in section.screens.iter().enumerate() {
            if let Some(name) = screen.name.as_ref().filter(|_| !shown.contains(&(index, number))) {
                warn(name, say!("is a screen that no rule shows"));
            }
        }
    }
    warnings.extend(unused_things(names.source));
    warnings.extend(braces_outside_text(names));
    warnings.extend(missing_headings(names.source));
    warnings.sort_by_key(|it| it.place.line);
    Ok(warnings)
}

fn missing_headings(source: &Source) -> impl Iterator<Item = Mistake> {
    let language = source.language.is_none().then(|| {
        Place::START.mistake(say!("there is no “language:” line, so the player’s own words will be French. Add “language: fr” or “language: en”"))
    });
    let mut pieces = source.screens().flat_map(|it| it.pieces()).filter(|_| !source.has_emphasis);
    let starred = pieces.find_map(|it| match it {
        Piece::Text(text, place)
            if text.match_indices('*').any(|(at, _)| opens_emphasis(&text[..at], &text[at..])) =>
        {
            Some(*place)
        }
        _ => None,
    });
    let emphasis = starred.map(|place| {
        let sentence =
            say!("asterisks are shown as they stand. For emphasis, add the line “version: 2”");
        place.mistake(sentence).fixed_by(Fix::Declare("version", ": 2".into()))
    });
    language.into_iter().chain(emphasis)
}

fn unused_things(source: &Source) -> impl Iterator<Item = Mistake> {
    let changes = source.sections.iter().flat_map(|it| &it.rules).flat_map(|it| &it.changes);
    let given: HashSet<_> = changes
        .filter(|(_, change)| matches!(change, Change::Take | Change::Set))
        .map(|(name, _)| &name.key)
        .collect();
    source.things.iter().filter_map(move |(name, declaration)| match declaration {
        _ if given.contains(&name.key) => None,
        Declaration::Object(_) => Some(name.mistake(say!("is an object that no rule takes"))),
        Declaration::Flag => Some(name.mistake(say!("is a flag that no rule sets"))),
        Declaration::Counter(_) => None,
    })
}

fn braces_outside_text<'a>(
    Names { source, events, .. }: &'a Names,
) -> impl Iterator<Item = Mistake> + 'a {
    let titles = source.sections.iter().map(|it| (it.name.place, &it.title));
    let captions = source.things.iter().filter_map(|(name, declaration)| match declaration {
        Declaration::Object(caption) => Some((name.place, caption)),
        _ => None,
    });
    let labels = events.sections.iter().chain([&events.actions]).flat_map(|it| it.all());
    (titles.chain(captions).chain(labels.map(|(_, it)| (it.place, &it.text))))
        .filter(|(_, text)| text.contains('{') && text.contains('}'))
        .map(|(place, _)| {
            place.mistake(say!("“{…}” is not filled in within a title, a name or a label"))
        })
}

/// The section whose link or button this is.
fn home_of(names: &Names, label: &Name, section: usize) -> usize {
    if names.events.sections[section].get(label).is_some() { section } else { EVERYWHERE }
}

/// Whether each section can be reached. Conditions are taken to hold.
fn reached_rooms(names: &Names) -> Result<Vec<bool>, Mistake> {
    let sections = &names.source.sections;
    let mut reached = vec![false; sections.len()];
    let mut to_visit = vec![EVERYWHERE, EVERYWHERE + 1];
    while let Some(section) = to_visit.pop() {
        if !std::mem::replace(&mut reached[section], true) {
            for rule in &sections[section].rules {
                to_visit.extend(names.destination(rule)?);
            }
        }
    }
    Ok(reached)
}
