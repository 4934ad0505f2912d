//! Converts the choices on offer, which are the protocol's type.

use super::schema;
use protocol::{Choice, ChoiceKind, Direction};

pub fn to_stored(choice: &Choice) -> schema::Choice {
    let kind = match choice.kind {
        ChoiceKind::Link => schema::ChoiceKind::Link,
        ChoiceKind::Inline => schema::ChoiceKind::Inline,
        ChoiceKind::Ok => schema::ChoiceKind::Ok,
        ChoiceKind::Button => schema::ChoiceKind::Button,
        ChoiceKind::Exit => schema::ChoiceKind::Exit,
        ChoiceKind::Action => schema::ChoiceKind::Action,
        ChoiceKind::Save => schema::ChoiceKind::Save,
        ChoiceKind::Resume => schema::ChoiceKind::Resume,
        ChoiceKind::Restart => schema::ChoiceKind::Restart,
    };
    let direction = choice.direction.map(|direction| match direction {
        Direction::North => schema::Direction::North,
        Direction::South => schema::Direction::South,
        Direction::East => schema::Direction::East,
        Direction::West => schema::Direction::West,
        Direction::Up => schema::Direction::Up,
        Direction::Down => schema::Direction::Down,
        Direction::Out => schema::Direction::Out,
    });
    schema::Choice {
        id: choice.id,
        label: choice.label.clone(),
        kind,
        direction,
        object: choice.object,
    }
}

pub fn from_stored(stored: schema::Choice) -> Choice {
    let kind = match stored.kind {
        schema::ChoiceKind::Link => ChoiceKind::Link,
        schema::ChoiceKind::Inline => ChoiceKind::Inline,
        schema::ChoiceKind::Ok => ChoiceKind::Ok,
        schema::ChoiceKind::Button => ChoiceKind::Button,
        schema::ChoiceKind::Exit => ChoiceKind::Exit,
        schema::ChoiceKind::Action => ChoiceKind::Action,
        schema::ChoiceKind::Save => ChoiceKind::Save,
        schema::ChoiceKind::Resume => ChoiceKind::Resume,
        schema::ChoiceKind::Restart => ChoiceKind::Restart,
    };
    let direction = stored.direction.map(|direction| match direction {
        schema::Direction::North => Direction::North,
        schema::Direction::South => Direction::South,
        schema::Direction::East => Direction::East,
        schema::Direction::West => Direction::West,
        schema::Direction::Up => Direction::Up,
        schema::Direction::Down => Direction::Down,
        schema::Direction::Out => Direction::Out,
    });
    Choice { id: stored.id, label: stored.label, kind, direction, object: stored.object }
}
