//! Finds what an author has written that can have no effect.

use std::collections::HashSet;

use super::names::Names;
use super::syntax::{EVERYWHERE, Name, Trigger};
use crate::protocol::{Error, Update};

pub fn warnings(names: &Names) -> Result<Vec<Update>, Error> {
    let sections = &names.source.sections;
    let reached = reached_rooms(names)?;
    let (mut handled, mut shown) = (HashSet::new(), HashSet::new());
    let mut warnings = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        let mut always_answered = HashSet::new();
        for rule in &section.rules {
            shown.extend(names.shown_by(rule, index)?);
            let Some(event) = names.event_of(rule, index)? else { continue };
            if let Trigger::Label(label) = &rule.trigger {
                handled.insert((home_of(names, label, index), event.0));
            }
            if always_answered.contains(&event) {
                warnings.push(
                    rule.place
                        .warning("this rule never runs, because another always answers first"),
                );
            } else if rule.condition.is_empty() && rule.odds.is_none() {
                always_answered.insert(event);
            }
        }
    }
    for (index, section) in sections.iter().enumerate() {
        let mut warn = |name: &Name, problem: &str| warnings.push(name.warning(problem));
        if !reached[index] {
            warn(&section.name, "is a room that no exit or rule reaches from the first");
        }
        for (event, label) in names.events.sections[index].all() {
            if !handled.contains(&(index, event)) {
                warn(label, &format!("does nothing. Add a rule “on [{:.60}]”", label.text));
            }
        }
        for (number, screen) in section.screens.iter().enumerate() {
            if let Some(name) = screen.name.as_ref().filter(|_| !shown.contains(&(index, number))) {
                warn(name, "is a screen that no rule shows");
            }
        }
    }
    Ok(warnings)
}

/// The section whose link or button this is.
fn home_of(names: &Names, label: &Name, section: usize) -> usize {
    if names.events.sections[section].get(label).is_some() { section } else { EVERYWHERE }
}

/// For each section. Conditions are taken to hold.
fn reached_rooms(names: &Names) -> Result<Vec<bool>, Error> {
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
