//! Files that the player chooses, and text mode (§6).

use glk::{FileMode, FileType, Stop, StreamId, Usage, Width};
use protocol::{Input, Request};

use crate::rig::{DESKTOP, Rig, text_of};

const TEXT: Usage = Usage { file_type: FileType::Data, is_text: true };
const BINARY: Usage = Usage { file_type: FileType::SavedGame, is_text: false };

impl Rig {
    /// The player chooses a file with these bytes. Also gives the handle that they were asked with.
    fn choose(&mut self, usage: Usage, mode: FileMode, bytes: &[u8]) -> (StreamId, Option<u32>) {
        assert_eq!(self.glk.create_by_prompt(usage, mode, 0), Err(Stop::Waiting));
        let Request::Restore { handle, .. } = self.request() else { panic!() };
        self.answer(Input::File { bytes: bytes.into() });
        let fileref = self.glk.create_by_prompt(usage, mode, 0).unwrap().unwrap();
        (self.glk.open_file(fileref, mode, Width::Byte, 0).unwrap().unwrap(), handle)
    }

    /// Gives what the host is then asked to keep.
    fn write_and_close(&mut self, stream: StreamId, byte: u8) -> (Vec<u8>, Option<u32>) {
        self.glk.write(&mut self.memory, stream, &[byte.into()]).unwrap();
        assert!(matches!(self.glk.close_stream(stream), Err(Stop::Waiting)));
        let Request::Save { bytes, handle, .. } = self.request() else { panic!() };
        (bytes, handle)
    }

    fn read_all(&mut self, stream: StreamId) -> String {
        let codes = std::iter::from_fn(|| self.glk.read(&self.memory, stream).unwrap());
        text_of(&codes.collect::<Vec<_>>())
    }
}

#[test]
fn a_chosen_file_that_is_appended_to_or_updated_keeps_what_it_had() {
    for (mode, before, after) in [
        (FileMode::Append, "abc", "abcX"),
        (FileMode::ReadWrite, "abc", "Xbc"),
        (FileMode::Append, "", "X"),
    ] {
        let mut rig = Rig::new(DESKTOP);
        let (stream, handle) = rig.choose(TEXT, mode, before.as_bytes());
        assert!(handle.is_some());
        assert_eq!(rig.write_and_close(stream, b'X'), (after.into(), handle));
    }
}

#[test]
fn a_saved_game_may_be_in_any_format() {
    let mut rig = Rig::new(DESKTOP);
    let (stream, handle) = rig.choose(BINARY, FileMode::Read, b"its own");
    assert_eq!((rig.read_all(stream), handle), ("its own".into(), None));
}

#[test]
fn what_is_added_after_a_position_goes_to_the_same_file() {
    let mut rig = Rig::new(DESKTOP);
    let fileref = rig.glk.create_by_prompt(BINARY, FileMode::Write, 0).unwrap().unwrap();
    let stream = rig.glk.open_file(fileref, FileMode::Write, Width::Byte, 0).unwrap().unwrap();
    assert_eq!(rig.glk.save(&mut rig.memory, stream, b"FORM"), Err(Stop::Waiting));
    let Request::Save { handle: handle @ Some(_), .. } = rig.request() else { panic!() };
    rig.answer(Input::Saved);
    assert_eq!(rig.glk.save(&mut rig.memory, stream, b"FORM"), Ok(true));
    assert_eq!(rig.write_and_close(stream, b'!'), (b"FORM!".into(), handle));
}

#[test]
fn text_mode_reads_any_line_break_as_a_newline_and_binary_mode_changes_nothing() {
    let file = b"\xef\xbb\xbfa\r\nb\rc\n";
    for (usage, read) in [(TEXT, "a\nb\nc\n"), (BINARY, "\u{ef}\u{bb}\u{bf}a\r\nb\rc\n")] {
        let mut rig = Rig::new(DESKTOP);
        let (stream, _) = rig.choose(usage, FileMode::Read, file);
        assert_eq!(rig.read_all(stream), read);
    }
}
