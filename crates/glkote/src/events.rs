//! Between GlkOte's events and a machine's inputs.

use protocol::{Input, Request, State, WindowId};
use serde_json::{Value, json};

use crate::whole_number;

/// Glk's names, and those of `KeyboardEvent.key`. The function keys follow a rule.
const KEYS: [(&str, &str); 12] = [
    ("return", "Enter"),
    ("delete", "Backspace"),
    ("escape", "Escape"),
    ("tab", "Tab"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("pageup", "PageUp"),
    ("pagedown", "PageDown"),
    ("home", "Home"),
    ("end", "End"),
];

pub fn glk_key(key: &str) -> String {
    let named = KEYS.iter().find(|it| it.1 == key).map(|it| it.0.into());
    let function = || Some(format!("func{}", key.strip_prefix('F')?.parse::<u8>().ok()?));
    named.or_else(function).unwrap_or_else(|| key.into())
}

/// As in RemGlk, a word that names no key stands for its first letter.
pub fn browser_key(key: &str) -> String {
    let named = KEYS.iter().find(|it| it.0 == key).map(|it| it.1.into());
    let function = || Some(format!("F{}", key.strip_prefix("func")?.parse::<u8>().ok()?));
    named.or_else(function).unwrap_or_else(|| key.chars().next().map_or("Enter".into(), Into::into))
}

/// The input that an event is, if the player has made it in a window.
pub fn to_input(event: &Value) -> Result<Option<(WindowId, Input)>, String> {
    let lacks = |field, what| format!("The event’s “{field}” must be {what}.");
    let text = |field| event[field].as_str().ok_or_else(|| lacks(field, "a string"));
    let number = |field| whole_number(&event[field]).ok_or_else(|| lacks(field, "a number"));
    let input = match text("type")? {
        "line" => Input::Line {
            text: text("value")?.into(),
            terminator: event["terminator"].as_str().map(browser_key),
        },
        "char" => Input::Key { key: browser_key(text("value")?) },
        "hyperlink" => Input::Link { id: number("value")?, label: None },
        "mouse" => {
            let (x, y) = (number("x")? as i32, number("y")? as i32);
            Input::Click { x, y, buttons: None, double: None, text: None }
        }
        _ => return Ok(None),
    };
    Ok(Some((WindowId(number("window")?), input)))
}

/// The window that asks for such an input: `window`, or with none the first.
pub fn asking(state: &State, window: Option<WindowId>, input: &Input) -> Option<WindowId> {
    let fits = |request: &Request| match (request, input) {
        (Request::Line { window, .. }, Input::Line { .. })
        | (Request::Key { window, .. }, Input::Key { .. })
        | (Request::Link { window }, Input::Link { .. })
        | (Request::Click { window, .. }, Input::Click { .. }) => Some(*window),
        _ => None,
    };
    state.requests().iter().filter_map(fits).find(|&it| window.is_none_or(|window| window == it))
}

/// The event that a client would have sent for an input. It has no `gen` yet, and says nothing of a
/// file but whether there was one.
pub fn from_input(state: &State, window: Option<WindowId>, input: &Input) -> Option<Value> {
    let window = asking(state, window, input);
    let file = |value: Value| {
        crate::requests::file_prompt(state)?;
        Some(json!({ "type": "specialresponse", "response": "fileref_prompt", "value": value }))
    };
    Some(match input {
        Input::Line { text, terminator } => {
            let mut event = json!({ "type": "line", "window": window, "value": text });
            if let Some(key) = terminator {
                event["terminator"] = glk_key(key).into();
            }
            event
        }
        Input::Key { key } => json!({ "type": "char", "window": window, "value": glk_key(key) }),
        Input::Link { id, .. } => json!({ "type": "hyperlink", "window": window, "value": id }),
        Input::Click { x, y, .. } => json!({ "type": "mouse", "window": window, "x": x, "y": y }),
        Input::Tick => json!({ "type": "timer" }),
        Input::Saved | Input::File { .. } => file(json!({ "filename": "file" }))?,
        Input::Cancel => file(Value::Null)?,
        _ => return None,
    })
}

#[test]
fn keys_have_the_names_of_glkotes_documentation() {
    for (glk, browser) in [("return", "Enter"), ("func12", "F12"), ("F", "F"), ("é", "é")] {
        assert_eq!((glk_key(browser), browser_key(glk)), (glk.into(), browser.into()));
    }
    assert_eq!([browser_key("yes"), browser_key("")], ["y", "Enter"]);
}
