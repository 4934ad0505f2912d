use assist::Locator;
use assist::map::{Bearing, Command, Mapper, Point, RoomMap, Turn};
use protocol::{Input, Machine, Options, Request, Seed, Snapshots, State, Update, text_of};
use zmachine::ZMachine;

use crate::{load, stories};

/// Each with the seed of its walkthrough, and passages that are so in the game's own text.
const GAMES: [(&str, u32, &[&str]); 3] = [
    ("zork1.z3", 12, &["Kitchen West Living Room", "Kitchen Up Attic", "Maze West Maze"]),
    (
        "advent.z5",
        1,
        &["At End Of Road East Inside Building", "Outside Grate Down Below the Grate"],
    ),
    ("snacktime.z8", 1, &["Sitting Room West Food Room", "Sitting Room North Sleeping Room"]),
];

/// Runs to the next request, and notes in `turn` what is shown on the way.
fn finish(machine: &mut ZMachine, turn: &mut Turn) -> State {
    loop {
        let output = machine.step(1_000_000).unwrap();
        for update in output.updates {
            match update.update {
                Update::Text { runs } => turn.text += &text_of(&runs),
                Update::Status { location, .. } => turn.place = location,
                Update::Grid { rows, .. } => {
                    let top = rows.first().map(|row| text_of(row)).unwrap_or_default();
                    turn.place = top.trim().split("  ").next().unwrap().into();
                }
                _ => {}
            }
        }
        if output.state != State::Busy {
            let snapshot = machine.snapshot();
            turn.location = machine.locate(&snapshot).unwrap_or_default();
            return output.state;
        }
    }
}

fn map_of(mut machine: ZMachine, walkthrough: &str) -> RoomMap {
    let (mut mapper, mut turn, mut lines) =
        (Mapper::default(), Turn::default(), walkthrough.lines());
    let (mut known, mut first_exits) = (0, Vec::new());
    loop {
        let state = finish(&mut machine, &mut turn);
        let next = Turn { place: turn.place.clone(), ..Turn::default() };
        mapper.push(std::mem::replace(&mut turn, next), &machine);
        let map = mapper.draw(usize::MAX).unwrap();
        check_that_nothing_overlaps(&map);
        let new = map.passages.iter().filter(|it| it.to >= known);
        first_exits.extend(new.map(|it| (it.from, it.bearing, it.to)));
        known = map.rooms.len();
        check_that_east_stays_east(&map, &first_exits);
        let Some(line) = lines.next() else { return map };
        let input = if let Some(Request::Key { .. }) = state.requests().first() {
            Input::Key { key: line.get(..1).unwrap_or("Enter").into() }
        } else {
            (turn.command, turn.label) = (Some(Command::Line(line.into())), line.into());
            Input::Line { text: line.into(), terminator: None }
        };
        machine.input(None, input).unwrap();
    }
}

fn check_that_nothing_overlaps(RoomMap { rooms, passages, .. }: &RoomMap) {
    let centres: Vec<_> = rooms.iter().map(|it| Point { x: 2 * it.x, y: 2 * it.y }).collect();
    assert!(centres.iter().enumerate().all(|(index, it)| !centres[..index].contains(it)));
    let mut between = passages.iter().flat_map(|it| &it.route[1..it.route.len() - 1]);
    assert!(between.all(|it| !centres.contains(it)));
}

/// The exit by which a room was found is always drawn true.
fn check_that_east_stays_east(map: &RoomMap, first_exits: &[(usize, Option<Bearing>, usize)]) {
    for &(from, bearing, to) in first_exits {
        let (from, to) = (&map.rooms[from], &map.rooms[to]);
        let is_true = match bearing {
            Some(Bearing::North) => to.y < from.y,
            Some(Bearing::South) => to.y > from.y,
            Some(Bearing::East) => to.x > from.x,
            Some(Bearing::West) => to.x < from.x,
            _ => true,
        };
        assert!(is_true, "{} {bearing:?} {}", from.name, to.name);
    }
}

#[test]
#[ignore = "needs third-party stories: see CONTRIBUTING.md"]
fn walkthroughs_are_mapped() {
    let folder = stories();
    for (file, seed, expected) in GAMES {
        let options = Options { seed: Seed::Frotz(seed), ..Options::default() };
        let (machine, _) = load(&folder.join("games").join(file), &options);
        let walkthrough = folder.join("walkthroughs").join(file).with_extension("txt");
        let map = map_of(machine, &std::fs::read_to_string(walkthrough).unwrap());
        let mut found = Vec::new();
        for room in &map.rooms {
            for exit in &room.exits {
                let to = &map.rooms[exit.to].name;
                found.extend(exit.bearing.map(|bearing| format!("{} {bearing:?} {to}", room.name)));
            }
        }
        for &passage in expected {
            assert!(found.iter().any(|it| it == passage), "{file}: {passage}");
        }
    }
}

#[test]
#[ignore = "needs third-party stories: see CONTRIBUTING.md"]
fn the_kitchen_is_inside_the_white_house() {
    let whole = std::fs::read_to_string(stories().join("walkthroughs/zork1.txt")).unwrap();
    for (commands, beside) in [
        ("n\ne\nopen window\nw\nw", "North of House"),
        ("s\ne\nopen window\nw\nw", "South of House"),
        (&whole, "North of House"),
    ] {
        let options = Options { seed: Seed::Frotz(12), ..Options::default() };
        let map = map_of(load(&stories().join("games/zork1.z3"), &options).0, commands);
        let cell =
            |name| map.rooms.iter().find(|it| it.name == name).map(|it| (it.x, it.y)).unwrap();
        let [west, side, kitchen, behind] =
            ["West of House", beside, "Kitchen", "Behind House"].map(cell);
        let is_inside = west.0.max(side.0 - 1) < kitchen.0
            && kitchen.0 < behind.0
            && (kitchen.1 > side.1) == (west.1 > side.1);
        assert!(is_inside && kitchen.1 != side.1, "{:?}", [west, side, kitchen, behind]);
    }
}
