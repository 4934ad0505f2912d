use protocol::{File, Input, Machine, Milestone, Options, Request, Seed, Update, command};

use super::search::{Press, Search};
use super::{Checker, MAX_POSITIONS, Verdict};
use crate::markup::Node;
use crate::{Adventure, RoomMachine, messages, source};

const ENGLISH: &str = include_str!("../../../../samples/lighthouse/en.adv");
const FRENCH: &str = include_str!("../../../../samples/lighthouse/fr.adv");

fn start(text: &str) -> (RoomMachine, [u16; 256]) {
    let source::Compiled { files, labels, ceilings, .. } = source::compile(text).unwrap();
    let adventure = Adventure::new(files.each_ref().map(Vec::as_slice), labels).unwrap();
    (RoomMachine::new(adventure, Seed::Own(0), Vec::new()), ceilings)
}

fn verdict(text: &str, limit: usize) -> Verdict {
    let (machine, ceilings) = start(text);
    let mut search = Search::new(machine, ceilings, limit);
    std::iter::repeat_with(|| search.go_on()).flatten().next().unwrap()
}

fn labels(presses: Option<Vec<Press>>) -> Option<String> {
    let label = |it: Press| it.label + if it.is_lucky { "!" } else { "" };
    presses.map(|all| all.into_iter().map(label).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_sample_can_be_won_until_it_is_lost_and_shows_every_screen() {
    let (machine, ceilings) = start(ENGLISH);
    let adventure = machine.adventure.clone();
    let mut search = Search::new(machine, ceilings, MAX_POSITIONS);
    let verdict = std::iter::repeat_with(|| search.go_on()).flatten().next().unwrap();
    assert!(verdict.is_complete, "{} positions", verdict.positions);
    assert_eq!((verdict.win.is_some(), labels(verdict.stuck)), (true, None));
    let screens = search.screens;
    let rooms =
        adventure.rooms.iter().enumerate().map(|(index, room)| (Some(index), &room.screens));
    for (room, all) in rooms.chain([(None, &adventure.global_screens)]) {
        for (index, message) in all.iter().enumerate() {
            assert!(screens.contains(&(room, index)), "never shown: {}", message.parts[0].text);
        }
    }
}

const DOOR: &str = "language: en\nobject key\nroom yard\n> A [pot].\non [pot]: take key\n> A key!\n\
    exit north: porch\nroom porch\n> A door.\nexit south: yard\n";

#[test]
fn the_way_to_win_is_the_shortest_and_wins() {
    let text = format!("{DOOR}on [Try] key: win");
    let Verdict { win, stuck: None, is_complete: true, .. } = verdict(&text, 100) else { panic!() };
    let win = labels(win).unwrap();
    assert_eq!(win, "pot, North, Try key");
    let mut machine = start(&text).0;
    for label in win.split(", ") {
        let state = machine.step(1000).unwrap().state;
        let [Request::Choice { choices, .. }] = state.requests() else { panic!() };
        machine
            .input(None, Input::Choice { id: command::choose(choices, label).unwrap() })
            .unwrap();
    }
    let last = machine.step(1000).unwrap().updates.pop().unwrap().update;
    assert!(matches!(last, Update::Milestone { kind: Milestone::Won, .. }));
}

#[test]
fn it_finds_how_to_get_stuck_and_a_loss_is_not_that() {
    let pit = format!("{DOOR}on [Try] key: win\non east: lose\nexit down: pit\nroom pit\n> Dark.");
    assert_eq!(labels(verdict(&pit, 100).stuck).unwrap(), "North, Down");
    let hopeless = verdict(DOOR, 100);
    assert!(hopeless.is_complete && hopeless.win.is_none() && hopeless.stuck.is_none());
}

#[test]
fn the_smallest_chance_is_found() {
    let text = "flag a\nroom pond\nbutton [Fish]\non [Fish] if a, one time in 255: win\non [Fish] one time in 255: set a";
    assert_eq!(labels(verdict(text, 100).win).unwrap(), "Fish!, Fish!");
}

#[test]
fn a_counter_that_only_rises_does_not_keep_it_from_finishing() {
    let text = "counter n\ncounter score\nwhen n = 3: win\nroom r\nbutton [A]\nbutton [B]\n\
        on [A]: add 1 to n\non [B]: add 2 to n, add 1 to score";
    let Verdict { win, stuck, is_complete: true, .. } = verdict(text, 100) else { panic!() };
    assert_eq!((labels(win).unwrap(), labels(stuck).unwrap()), ("A, B".into(), "B, B".into()));
}

#[test]
fn it_says_when_it_has_given_up_and_claims_nothing() {
    let text = "counter n\nwhen n = 5000: win\nroom r\nbutton [A]\nbutton [B]\non [A]: add 1 to n\non [B]: subtract 1 from n";
    let short = verdict(text, 100);
    assert!(
        !short.is_complete
            && short.win.is_none()
            && short.stuck.is_none()
            && short.positions <= 101
    );
}

#[test]
fn the_map_has_every_room_on_the_side_that_leads_to_it() {
    let text = format!(
        "{DOOR}exit east: shed\nroom attic\n> Dust.\nroom shed\n> [Hatch]\non [Hatch]: go yard"
    );
    let mut checker = Checker::default();
    checker.check(&File { name: String::new(), bytes: text.into() }, &[], &Options::default());
    let (map, lines) = std::iter::repeat_with(|| checker.map()).flatten().next().unwrap();
    let [yard, porch, shed, attic] = &map.rooms[..] else { panic!() };
    assert_eq!([yard, porch, shed, attic].map(|it| &*it.name), ["yard", "porch", "shed", "attic"]);
    assert!(porch.x == yard.x && porch.y < yard.y && shed.y == porch.y && shed.x > porch.x);
    assert_eq!((lines, map.passages.len()), (vec![3, 8, 14, 12], 3));
}

/// This test makes what the search shows of the English hold for the French.
#[test]
fn the_two_languages_differ_only_in_their_words() {
    let [english, french] = [ENGLISH, FRENCH].map(|text| start(text).0.adventure);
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

#[test]
fn an_attic_is_drawn_above_its_room_and_a_cellar_below() {
    for ways in [
        "exit up: attic\nexit down: cellar",
        "exit north: porch\nexit south: yard\nexit down: cellar\nexit up: attic",
        "exit north: porch\nbutton [Ladder]\non [Ladder]: go attic\nexit down: cellar",
    ] {
        let text = format!(
            "room hall\n{ways}\nroom attic\nexit down: hall\nroom cellar\nroom porch\nroom yard"
        );
        let mut checker = Checker::default();
        checker.check(&File { name: String::new(), bytes: text.into() }, &[], &Options::default());
        let (map, _) = std::iter::repeat_with(|| checker.map()).flatten().next().unwrap();
        let [attic, hall, cellar] = ["attic", "hall", "cellar"]
            .map(|name| map.rooms.iter().find(|it| it.name == name).unwrap().y);
        assert!(attic < hall && hall < cellar, "{ways}: {attic}, {hall}, {cellar}");
    }
}
