//! The files that a story reads and writes.

use std::collections::BTreeMap;

use protocol::{FileKind, Input, Request};

/// Where files are kept. A file's name is a path from there.
pub trait Folder {
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// Says whether the file was kept. With no bytes, it is removed.
    fn write(&self, name: &str, bytes: Option<&[u8]>) -> bool;
}

/// The names that the player has chosen, by the handles of their files.
pub type Chosen = BTreeMap<u32, String>;

/// Answers a request for a file, unless the player must be asked for its name.
pub fn transfer_unasked(request: &Request, chosen: &Chosen, folder: &impl Folder) -> Option<Input> {
    let (Request::Save { name, handle, .. } | Request::Restore { name, handle, .. }) = request
    else {
        return None;
    };
    Some(transfer(request, name.as_ref().or_else(|| chosen.get(handle.as_ref()?))?, folder))
}

/// Answers a request for a file with what the player has typed. A blank name cancels.
pub fn transfer_typed(
    request: &Request,
    typed: &str,
    is_confined: bool,
    chosen: &mut Chosen,
    folder: &impl Folder,
) -> Input {
    let (&Request::Save { kind, handle, .. } | &Request::Restore { kind, handle, .. }) = request
    else {
        return Input::Cancel;
    };
    let Some(name) = file_name(typed, kind, is_confined) else { return Input::Cancel };
    let answer = transfer(request, &name, folder);
    chosen.extend(handle.map(|it| (it, name)));
    answer
}

fn transfer(request: &Request, name: &str, folder: &impl Folder) -> Input {
    let answer = match request {
        Request::Save { bytes, deletes, .. } => {
            folder.write(name, Some(&bytes[..]).filter(|_| !deletes)).then_some(Input::Saved)
        }
        // A file that the story will add to may be a new one.
        Request::Restore { handle, .. } => {
            folder.read(name).or(handle.map(|_| Vec::new())).map(|bytes| Input::File { bytes })
        }
        _ => None,
    };
    answer.unwrap_or(Input::Cancel)
}

/// By RemGlk's rules. A name that is confined to the folder has no path, and no ending of its own.
fn file_name(typed: &str, kind: FileKind, is_confined: bool) -> Option<String> {
    let mut name = Some(typed.trim()).filter(|it| !it.is_empty())?.replace(char::is_control, "-");
    if is_confined {
        name =
            name.chars().take_while(|&it| it != '.').filter(|&it| !"/\\:".contains(it)).collect();
    }
    let ending = match kind {
        _ if name.rsplit('/').next()?.contains('.') => "",
        FileKind::Position => ".glksave",
        FileKind::Data => ".glkdata",
        FileKind::Commands => ".txt",
    };
    Some(format!("{}{ending}", if name.is_empty() { "null" } else { &name }))
}

#[test]
fn a_confined_name_cannot_leave_its_folder() {
    let name = |typed, is_confined| file_name(typed, FileKind::Position, is_confined);
    for (typed, free, confined) in [
        (" cave\n", "cave.glksave", "cave.glksave"),
        ("../up", "../up.glksave", "null.glksave"),
        ("/tmp/a.sav", "/tmp/a.sav", "tmpa.glksave"),
        ("C:\\b", "C:\\b.glksave", "Cb.glksave"),
    ] {
        assert_eq!([name(typed, false).unwrap(), name(typed, true).unwrap()], [free, confined]);
    }
    assert_eq!(name("  ", true), None);
}
