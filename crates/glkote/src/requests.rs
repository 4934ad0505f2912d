//! What a machine asks for, as an update's `input` and `specialinput`.

use protocol::{FileKind, Request, State, WindowId};
use serde_json::{Value, json};

use crate::events::glk_key;

/// One for each window that asks for anything. They have no `gen` yet.
pub fn inputs(state: &State) -> Vec<Value> {
    let mut all = Vec::<Value>::new();
    for (WindowId(id), fields) in state.requests().iter().filter_map(fields) {
        let place = all.iter().position(|it| it["id"] == id).unwrap_or(all.len());
        all.extend((place == all.len()).then(|| json!({ "id": id })));
        for (key, value) in fields {
            all[place][key] = value;
        }
    }
    all
}

fn fields(request: &Request) -> Option<(WindowId, Vec<(&'static str, Value)>)> {
    let (window, mut fields, cursor) = match request {
        Request::Line { window, initial, max_length, terminators, cursor } => {
            let mut fields = vec![("type", "line".into()), ("maxlen", (*max_length).into())];
            // The Z-machine has more of them than Glk allows.
            let is_allowed = |it: &&String| *it == "Escape" || it.starts_with('F');
            let keys: Vec<_> =
                terminators.iter().filter(is_allowed).map(|it| glk_key(it)).collect();
            fields.extend((!initial.is_empty()).then(|| ("initial", initial.as_str().into())));
            fields.extend((!keys.is_empty()).then(|| ("terminators", keys.into())));
            (window, fields, *cursor)
        }
        Request::Key { window, cursor } => (window, vec![("type", "char".into())], *cursor),
        Request::Click { window, .. } => (window, vec![("mouse", true.into())], None),
        Request::Link { window } => (window, vec![("hyperlink", true.into())], None),
        _ => return None,
    };
    fields
        .extend(cursor.iter().flat_map(|it| [("xpos", it.column.into()), ("ypos", it.row.into())]));
    Some((*window, fields))
}

/// Present if the machine wants a file that it has not named.
pub fn file_prompt(state: &State) -> Option<Value> {
    let (kind, mode) = match *state.requests().first()? {
        Request::Save { kind, name: None, .. } => (kind, "write"),
        Request::Restore { kind, name: None, handle: None, .. } => (kind, "read"),
        Request::Restore { kind, name: None, .. } => (kind, "readwrite"),
        _ => return None,
    };
    let kind = match kind {
        FileKind::Position => "save",
        FileKind::Data => "data",
        FileKind::Commands => "command",
    };
    Some(json!({ "type": "fileref_prompt", "filemode": mode, "filetype": kind }))
}
