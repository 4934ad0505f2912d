//! What a choice's id stands for. Ids are part of a recorded game, so they must never change.

use protocol::{Choice, ChoiceKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Press {
    /// An event, and the object acted on or else 0.
    Control(u8, u8),
    /// With no number.
    Ok,
    Save,
    Resume,
    Restart,
}

impl Press {
    pub fn id(self) -> u32 {
        match self {
            Self::Control(event, object) => u16::from_le_bytes([event, object]).into(),
            Self::Ok => 0x1_0000,
            Self::Save => 0x1_0001,
            Self::Resume => 0x1_0002,
            Self::Restart => 0x1_0003,
        }
    }

    pub fn of(id: u32) -> Self {
        let special = [Self::Ok, Self::Save, Self::Resume, Self::Restart];
        let [event, object, ..] = id.to_le_bytes();
        special.into_iter().find(|it| it.id() == id).unwrap_or(Self::Control(event, object))
    }
}

pub fn choice(press: Press, kind: ChoiceKind, label: &str) -> Choice {
    Choice { id: press.id(), label: printable(label), kind, direction: None, object: None }
}

/// Control characters could drive a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\n' && it != '\t', "\u{fffd}")
}
