//! Glk's special keys, by their names in `KeyboardEvent.key`.

use protocol::command::plain_character;

use crate::memory::Width;

const UNKNOWN: u32 = u32::MAX;
/// From -2 down. Glk leaves a gap before the function keys.
const NAMES: [&str; 27] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "Enter",
    "Backspace",
    "Escape",
    "Tab",
    "PageUp",
    "PageDown",
    "Home",
    "End",
    "",
    "",
    "",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "F9",
    "F10",
    "F11",
    "F12",
];
/// Keys that stay the browser's on a web page, or turn the pages.
const RESERVED: [&str; 8] = ["Tab", "PageUp", "PageDown", "Home", "End", "F5", "F11", "F12"];

pub fn name(code: u32) -> Option<&'static str> {
    NAMES.get((UNKNOWN - 1).wrapping_sub(code) as usize).copied().filter(|it| !it.is_empty())
}

/// What a request for a character of this width is answered with.
pub fn code(key: &str, width: Width) -> u32 {
    let key = match key {
        "Delete" | "\x08" | "\x7f" => "Backspace",
        "\n" | "\r" => "Enter",
        "\t" => "Tab",
        "\x1b" => "Escape",
        other => other,
    };
    let mut characters = key.chars().map(|it| u32::from(plain_character(it)));
    match (characters.next(), characters.next()) {
        (Some(only), None) if width.fit(only) == only => only,
        (Some(_), Some(_)) => {
            NAMES.iter().position(|&it| it == key).map_or(UNKNOWN, |it| UNKNOWN - 1 - it as u32)
        }
        _ => UNKNOWN,
    }
}

pub fn can_be_pressed(code: u32) -> bool {
    name(code).is_some_and(|it| !RESERVED.contains(&it))
}

pub fn can_end_line(code: u32) -> bool {
    name(code).is_some_and(|it| it == "Escape" || it.starts_with('F'))
}

#[test]
fn keys_have_the_codes_of_the_specification() {
    let codes = ["ArrowLeft", "Enter", "Delete", "End", "F1", "F12", "é", "π", "Shift", ""];
    let expected = [-2, -6, -7, -13, -17, -28, 0xe9, -1, -1, -1];
    assert_eq!(codes.map(|it| code(it, Width::Byte) as i32), expected);
    assert_eq!(code("π", Width::Word), 0x3c0);
}
