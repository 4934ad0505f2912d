//! The instruction set, described once for the machine, the listing and the compiler.

use super::chunks::{bytes_of, word};
use super::readings::{OPERANDS_OF_96, OPERANDS_OF_AE};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    None,
    Byte,
    TwoBytes,
    ByteAndWord,
}

macro_rules! opcodes {
    ($($byte:literal $variant:ident $name:literal $operands:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Opcode {
            $($variant = $byte,)*
        }

        impl Opcode {
            fn of(byte: u8) -> Option<Self> {
                match byte {
                    $($byte => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Our own name for it; the format has none.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn operands(self) -> Operands {
                use Operands::*;
                match self {
                    $(Self::$variant => $operands,)*
                }
            }
        }
    };
}

opcodes! {
    0x00 Return        "return"          None,
    0x01 IfFlag        "if-flag"         Byte,
    0x03 IfCarried     "if-carried"      Byte,
    0x09 IfEqual       "if-equal"        ByteAndWord,
    0x0a IfBelow       "if-below"        ByteAndWord,
    0x0c Random        "random"          TwoBytes,
    0x0d IfEvent       "if-event"        TwoBytes,
    0x0e IfGlobalEvent "if-global-event" Byte,
    0x7e Or            "or"              None,
    0x7f And           "and"             None,
    0x80 Inventory     "inventory"       Byte,
    0x81 InvertFlag    "invert-flag"     Byte,
    0x82 ClearFlag     "clear-flag"      Byte,
    0x83 Gain          "gain"            Byte,
    0x85 Drop          "drop"            Byte,
    0x87 SetCounter    "set-counter"     ByteAndWord,
    0x89 Add           "add"             ByteAndWord,
    0x8a Subtract      "subtract"        ByteAndWord,
    0x8f Room          "room"            Byte,
    0x90 Screen        "screen"          Byte,
    0x91 GlobalScreen  "global-screen"   Byte,
    0x93 Home          "home"            Byte,
    0x95 SetFlag       "set-flag"        TwoBytes,
    0x96 Back          "back"            OPERANDS_OF_96,
    0x97 Wait          "wait"            None,
    0xa0 Evaluate      "evaluate"        ByteAndWord,
    0xae Unexplained   "unexplained"     OPERANDS_OF_AE,
    0xfa Stop          "stop"            None,
    0xfc Lose          "lose"            None,
    0xfd NextLine      "next-line"       None,
    0xfe Goto          "goto"            Byte,
    0xff Win           "win"             None,
}

impl Opcode {
    /// Connectives and `random` count: an unbroken run of these is judged as a whole.
    pub fn is_test(self) -> bool {
        self != Self::Return && (self as u8) < 0x80
    }

    pub fn is_connective(self) -> bool {
        matches!(self, Self::Or | Self::And)
    }

    /// Nothing after it in its line can run.
    pub fn ends_line(self) -> bool {
        use Opcode::*;
        matches!(self, Return | Stop | Lose | NextLine | Goto | Win)
    }
}

/// An operand that the opcode lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    pub first: u8,
    pub second: u16,
}

impl Instruction {
    pub fn new(opcode: Opcode, first: u8, second: u16) -> Self {
        Self { opcode, first, second }
    }

    /// The instruction that `bytes` start with, if it is known and whole.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let opcode = Opcode::of(*bytes.first()?)?;
        let (first, second) = match (opcode.operands(), &bytes[1..]) {
            (Operands::None, _) => (0, 0),
            (Operands::Byte, &[first, ..]) => (first, 0),
            (Operands::TwoBytes, &[first, second, ..]) => (first, second.into()),
            (Operands::ByteAndWord, &[first, a, b, ..]) => (first, word([a, b])),
            _ => return None,
        };
        Some(Self { opcode, first, second })
    }

    pub fn encode(self, bytes: &mut Vec<u8>) {
        bytes.push(self.opcode as u8);
        bytes.extend((self.size() > 1).then_some(self.first));
        match self.opcode.operands() {
            Operands::TwoBytes => bytes.push(self.second as u8),
            Operands::ByteAndWord => bytes.extend(bytes_of(self.second)),
            Operands::None | Operands::Byte => {}
        }
    }

    pub fn size(self) -> usize {
        match self.opcode.operands() {
            Operands::None => 1,
            Operands::Byte => 2,
            Operands::TwoBytes => 3,
            Operands::ByteAndWord => 4,
        }
    }
}

/// Why the instruction that starts with this byte could not be decoded.
pub fn why_undecoded(byte: u8) -> String {
    let state =
        if Opcode::of(byte).is_some() { "cut off by the end of its line" } else { "unknown" };
    format!("opcode {byte:02x} is {state}")
}
