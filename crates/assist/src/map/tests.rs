use protocol::Direction;

use super::*;
use crate::Location;

const ENGLISH: &str = "north south east west take";
const ALL: usize = 1_000_000;
/// By their numbers. 0 is no room.
const NAMES: [&str; 7] = ["Darkness", "Hall", "Yard", "Attic", "Maze", "Maze", "Tower"];
const DARK: u16 = 0;
const HALL: u16 = 1;
const YARD: u16 = 2;
const ATTIC: u16 = 3;
const MAZE: u16 = 4;
const DEEP_MAZE: u16 = 5;
const TOWER: u16 = 6;

fn turn(command: &str, room: u16) -> Turn {
    let name = NAMES[usize::from(room)];
    Turn {
        command: (!command.is_empty()).then(|| Command::Line(command.into())),
        label: command.into(),
        place: name.into(),
        text: format!("{name}\n>"),
        is_restore: false,
        location: Location {
            candidates: vec![room],
            likely: 1,
            exits: vec![],
            awaits_command: true,
        },
    }
}

fn mapper_of(turns: impl IntoIterator<Item = Turn>) -> Mapper {
    let mut mapper = Mapper::default();
    turns.into_iter().for_each(|turn| mapper.push(turn, &ENGLISH));
    mapper
}

/// From the hall. Each move is a command and the room that it leads to.
fn turns(moves: &[(&str, u16)]) -> Vec<Turn> {
    [("", HALL)].iter().chain(moves).map(|&(command, room)| turn(command, room)).collect()
}

fn map_of(turns: impl IntoIterator<Item = Turn>) -> RoomMap {
    mapper_of(turns).draw(ALL).unwrap()
}

fn exits(map: &RoomMap) -> Vec<String> {
    let describe = |from: usize, exit: &Exit| {
        let way = exit.bearing.map_or(exit.command.clone(), |it| format!("{it:?}"));
        format!("{from} {way} {}", exit.to)
    };
    let rooms = map.rooms.iter().enumerate();
    rooms.flat_map(|(from, room)| room.exits.iter().map(move |it| describe(from, it))).collect()
}

const TOUR: [(&str, u16); 9] = [
    ("s", YARD),
    ("N", HALL),
    ("west", HALL),
    ("up", ATTIC),
    ("down", HALL),
    ("go east", MAZE),
    ("look", MAZE),
    ("e", DEEP_MAZE),
    ("w", MAZE),
];

#[test]
fn rooms_are_laid_out_by_the_compass_and_those_of_a_maze_are_numbered() {
    let map = map_of(turns(&TOUR));
    let names: Vec<_> = map.rooms.iter().map(|it| (&*it.name, it.number)).collect();
    assert_eq!(names, [("Hall", 1), ("Yard", 1), ("Attic", 1), ("Maze", 1), ("Maze", 2)]);
    assert_eq!(
        exits(&map),
        ["0 South 1", "0 Up 2", "0 East 3", "1 North 0", "2 Down 0", "3 East 4", "4 West 3"]
    );
    let cells: Vec<_> = map.rooms.iter().map(|it| it.cell() - map.rooms[0].cell()).collect();
    assert_eq!(cells, [(0, 0), (0, 1), (0, -1), (1, 0), (2, 0)].map(|(x, y)| Point::at(x, y)));
    assert_eq!(map.here, Some(3));
}

#[test]
fn the_location_is_the_candidate_that_changes_with_the_name() {
    let mut came_from = 0;
    let among_others = turns(&TOUR).into_iter().zip(1..).map(|(mut turn, moves)| {
        let room = turn.location.candidates[0];
        turn.location.candidates = vec![HALL, moves, std::mem::replace(&mut came_from, room), room];
        turn
    });
    assert_eq!(map_of(among_others), map_of(turns(&TOUR)));
}

#[test]
fn names_that_the_text_does_not_bear_out_give_no_map() {
    let unconfirmed = turns(&TOUR).into_iter().map(|mut turn| {
        turn.location.candidates.push(0);
        Turn { text: "Time passes.".into(), ..turn }
    });
    assert_eq!(map_of(unconfirmed), RoomMap::default());
    assert_eq!(map_of([]), RoomMap::default());
}

#[test]
fn no_passage_leads_through_the_dark() {
    assert_eq!(map_of(turns(&[("s", DARK)])).here, None);
    let map = map_of(turns(&[("s", DARK), ("w", YARD)]));
    assert_eq!((map.here, map.passages), (Some(1), vec![]));
}

#[test]
fn a_spell_is_a_passage_but_an_undo_a_death_and_a_restore_are_not() {
    let mut all = turns(&[("s", YARD), ("xyzzy", TOWER), ("undo", YARD)]);
    all.push(Turn { text: "*** You have died ***".into(), ..turn("up", HALL) });
    all.push(Turn { is_restore: true, ..turn("restore", ATTIC) });
    assert_eq!(exits(&map_of(all)), ["0 South 1", "1 xyzzy 2"]);
}

#[test]
fn a_room_that_comes_after_a_key_belongs_to_the_command_before() {
    let mut all = turns(&[("pause", HALL), ("", YARD)]);
    all[1].location.awaits_command = false;
    assert_eq!(exits(&map_of(all)), ["0 pause 1"]);
}

#[test]
fn a_choice_goes_the_way_that_the_room_before_gave_it_also_after_a_rewind() {
    let mut hall = turn("", HALL);
    hall.location.exits = vec![(7, Direction::North), (8, Direction::East)];
    let choose = |id, room| Turn { command: Some(Command::Choice(id)), ..turn("Go", room) };
    let mut mapper = mapper_of([hall, choose(7, YARD)]);
    assert_eq!(exits(&mapper.draw(ALL).unwrap()), ["0 North 1"]);
    mapper.truncate(1);
    mapper.push(choose(8, MAZE), &ENGLISH);
    assert_eq!(exits(&mapper.draw(ALL).unwrap()), ["0 East 1"]);
}

#[test]
fn after_a_rewind_the_map_is_as_if_the_later_turns_had_never_been() {
    for kept in 0..=TOUR.len() {
        for (command, room) in [("xyzzy", MAZE), ("g", TOWER)] {
            let mut mapper = mapper_of(turns(&TOUR));
            mapper.draw(ALL);
            mapper.truncate(kept + 1);
            let mut expected = turns(&TOUR[..kept]);
            // With no work allowed, it can only come from a layout that was kept.
            assert_eq!(mapper.draw(0), Some(map_of(expected.clone())));
            expected.push(turn(command, room));
            mapper.push(turn(command, room), &ENGLISH);
            assert_eq!(mapper.draw(ALL), Some(map_of(expected)));
        }
    }
}

#[test]
fn drawing_in_slices_gives_the_same_map() {
    let mut mapper = mapper_of(turns(&TOUR));
    assert_eq!(mapper.draw(1), None);
    assert_eq!((0..20).find_map(|_| mapper.draw(1)), Some(map_of(turns(&TOUR))));
}

#[test]
fn exits_pair_into_passages_and_opposites_pair_first() {
    use Bearing::*;
    let moves =
        [("up", YARD), ("n", HALL), ("s", YARD), ("xyzzy", TOWER), ("w", YARD), ("e", MAZE)];
    let map = map_of(turns(&moves));
    let summary = |it: &Passage| (it.from, it.to, it.bearing, it.is_two_way, it.back_bearing);
    let passages: Vec<_> = map.passages.iter().map(summary).collect();
    assert_eq!(passages.len(), 4);
    for expected in [
        (0, 1, Some(South), true, Some(North)),
        (0, 1, Some(Up), false, None),
        (1, 2, None, true, Some(West)),
        (1, 3, Some(East), false, None),
    ] {
        assert!(passages.contains(&expected), "{expected:?}");
    }
    let walked_back = map.rooms.iter().flat_map(|it| &it.exits).map(|it| it.is_walked_back);
    assert_eq!(walked_back.collect::<Vec<_>>(), [true, true, true, true, false, true]);
}

#[test]
fn in_a_twisty_maze_routes_leave_by_their_bearings_and_cross_no_room() {
    let words = ["n", "s", "e", "w", "ne", "nw", "se", "sw", "u", "d", "xyzzy"];
    let moves = (0..80_usize).map(|count| {
        let mut turn = turn(words[count * 7 % words.len()], MAZE);
        turn.location.candidates = vec![1 + (count * count * count + count / 3) as u16 % 23];
        turn
    });
    let RoomMap { rooms, passages, .. } = map_of(moves);
    assert!(passages.len() > 40);
    let centres: Vec<_> = rooms.iter().map(|it| it.cell() * 2).collect();
    for Passage { from, to, bearing, route, .. } in passages {
        let [first, between @ .., last] = &route[..] else { panic!("{route:?}") };
        assert_eq!((*first, *last), (centres[from], centres[to]));
        assert!(between.iter().all(|it| !centres.contains(it)));
        assert!(bearing.and_then(Bearing::step).is_none_or(|step| between[0] == *first + step));
    }
}
