//! Searches the states of the sample adventure. It is here, not in `tests/`, since telling two
//! states apart takes a look inside the machine.

use std::collections::{HashMap, HashSet};

use super::markup::Node;
use super::{Adventure, Phase, RoomMachine, messages, source};
use protocol::SplitMix;
use protocol::{ChoiceKind, Input, Machine, Milestone, Seed, Update, Wait};

const ENGLISH: &str = include_str!("../../../samples/lighthouse/en.adv");
const FRENCH: &str = include_str!("../../../samples/lighthouse/fr.adv");

/// Enough for both results of the sample's dice.
const ROLLS: u64 = 4;

#[derive(Default)]
struct Findings {
    /// A room, or none for a global screen; and the screen.
    screens: HashSet<(Option<usize>, usize)>,
    wins: usize,
    losses: usize,
    states: Vec<State>,
}

#[derive(Default)]
struct State {
    /// The indexes of those that lead to it.
    sources: Vec<usize>,
    is_won: bool,
    leaves_a_choice: bool,
}

impl Findings {
    /// Gives the choices that are worth trying from here.
    fn step(&mut self, machine: &mut RoomMachine) -> Vec<u32> {
        let step = protocol::Step::from(machine.step(u32::MAX).unwrap());
        let world = &machine.world;
        let in_room = (Some(world.room), world.screen.unwrap());
        let screen = world.global_screen.map_or(in_room, |screen| (None, screen));
        self.screens.insert(screen);
        for update in &step.updates {
            match update {
                Update::Warning { message, .. } => panic!("{message}"),
                Update::Milestone { kind: Milestone::Won, .. } => self.wins += 1,
                Update::Milestone { kind: Milestone::Lost, .. } => self.losses += 1,
                _ => {}
            }
        }
        // What can be pressed beside a reply can also be pressed after its Ok.
        let Wait::Choice { choices } = step.wait else { return Vec::new() };
        let has = |kind| choices.iter().any(|choice| choice.kind == kind);
        let kinds = match (has(ChoiceKind::Ok), has(ChoiceKind::Link)) {
            (true, true) => &[ChoiceKind::Link][..],
            (true, false) => &[ChoiceKind::Ok],
            _ => &[ChoiceKind::Link, ChoiceKind::Button, ChoiceKind::Exit, ChoiceKind::Action],
        };
        choices.iter().filter(|choice| kinds.contains(&choice.kind)).map(|it| it.id).collect()
    }

    /// States in which play goes on, though it can no longer be won.
    fn dead_ends(&self) -> usize {
        let mut can_win = vec![false; self.states.len()];
        let mut to_visit: Vec<_> =
            (0..can_win.len()).filter(|&it| self.states[it].is_won).collect();
        while let Some(state) = to_visit.pop() {
            if !std::mem::replace(&mut can_win[state], true) {
                to_visit.extend(&self.states[state].sources);
            }
        }
        self.states
            .iter()
            .zip(can_win)
            .filter(|(it, can_win)| it.leaves_a_choice && !can_win)
            .count()
    }
}

fn start(text: &str) -> RoomMachine {
    let source::Compiled { files, labels, warnings, .. } = source::compile(text).unwrap();
    let adventure = Adventure::new(files.each_ref().map(Vec::as_slice), labels).unwrap();
    let mut machine = RoomMachine::new(adventure, Seed::Own(0), warnings);
    machine.step(1).unwrap();
    machine.input(None, Input::Line { text: "Ada".into(), terminator: None }).unwrap();
    machine
}

fn search(mut first: RoomMachine) -> Findings {
    let (mut findings, mut seen) = (Findings::default(), HashMap::new());
    let choices = findings.step(&mut first);
    findings.states.push(State::default());
    let mut to_visit = vec![(0, first, choices)];
    while let Some((source, machine, choices)) = to_visit.pop() {
        for id in choices {
            for seed in 0..ROLLS {
                let mut next = RoomMachine { random: SplitMix(seed), ..machine.clone() };
                next.input(None, Input::Choice { id }).unwrap();
                let wins = findings.wins;
                let choices = findings.step(&mut next);
                let has_rolled = next.random.0 != seed;
                // The dice leave their last roll behind, and nothing reads it again.
                next.world.flags[..2].fill(0);
                let is_waiting = matches!(next.phase, Phase::Choosing(_, Some(_)));
                let state = *seen.entry((next.world.clone(), is_waiting)).or_insert_with(|| {
                    let (is_won, leaves_a_choice) = (findings.wins > wins, choices.len() > 1);
                    to_visit.push((findings.states.len(), next, choices));
                    findings.states.push(State { is_won, leaves_a_choice, ..State::default() });
                    findings.states.len() - 1
                });
                findings.states[state].sources.push(source);
                if !has_rolled {
                    break;
                }
            }
        }
    }
    findings
}

#[test]
fn the_sample_can_be_won_until_it_is_lost_and_shows_every_screen() {
    let machine = start(ENGLISH);
    let adventure = machine.adventure.clone();
    let findings = search(machine);
    assert_eq!(findings.dead_ends(), 0);
    let Findings { screens, wins, losses, .. } = findings;
    assert!(wins > 0 && losses > 0);
    assert!(adventure.rooms.len() >= 8);
    let rooms =
        adventure.rooms.iter().enumerate().map(|(index, room)| (Some(index), &room.screens));
    for (room, all) in rooms.chain([(None, &adventure.global_screens)]) {
        for (index, message) in all.iter().enumerate() {
            assert!(screens.contains(&(room, index)), "never shown: {}", message.parts[0].text);
        }
    }
}

/// So what the search shows of the English holds for the French.
#[test]
fn the_two_languages_differ_only_in_their_words() {
    let [english, french] = [ENGLISH, FRENCH].map(|text| start(text).adventure);
    let skeleton = |adventure: &Adventure| {
        let mut markup = Vec::new();
        for screens in
            adventure.rooms.iter().map(|it| &it.screens).chain([&adventure.global_screens])
        {
            messages::walk(screens, &mut |node| match node {
                Node::Link(event, _) => markup.push(format!("link {event}")),
                Node::Text(_) => {}
                other => markup.push(format!("{other:?}")),
            });
        }
        let lines = adventure
            .rooms
            .iter()
            .map(|it| &it.lines)
            .chain([&adventure.general, &adventure.ultimate]);
        (markup, lines.flatten().map(|line| line.bytes.clone()).collect::<Vec<_>>())
    };
    assert_eq!(skeleton(&english), skeleton(&french));
}
