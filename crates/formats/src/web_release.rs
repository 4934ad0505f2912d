//! Inform's web releases hold the story as base64 in a script. Each interpreter's template wraps it
//! in other code, so the code is ignored, and nothing of it is run.

use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
use protocol::File;

use crate::blorb::Blorb;
use crate::{foreign, glulx, text, zcode};

/// No story is smaller than its header and its table of globals.
const SHORTEST: usize = 512;

/// A script that has been cut off should give a story that has been.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Replaces such a script by its story. A page is left alone: one of our own may lie beside a newer
/// build of its story.
pub fn unwrap(file: &mut File) {
    if !text::is_text(&file.bytes) || foreign::is_web_page(&file.bytes) {
        return;
    }
    let strings = file.bytes.split(|byte| b"'\"`,".contains(byte));
    if let Some(story) = strings.filter(|it| it.len() >= SHORTEST).find_map(story_in) {
        file.bytes = story;
        if file.name.to_ascii_lowercase().ends_with(".js") {
            file.name.truncate(file.name.len() - ".js".len());
        }
    }
}

fn story_in(string: &[u8]) -> Option<Vec<u8>> {
    // Long lines may be broken, and JSON may put a backslash before a slash.
    let is_data = |byte: &u8| !byte.is_ascii_whitespace() && !b"\\=".contains(byte);
    let mut data: Vec<_> = string.iter().copied().filter(is_data).collect();
    data.truncate(data.len() - usize::from(data.len() % 4 == 1));
    let is_story = |it: &Vec<u8>| {
        zcode::recognise(it)
            || glulx::recognise(it)
            || Blorb::recognise(it)
            || foreign::other_system(it).is_some()
    };
    BASE64.decode(data).ok().filter(is_story)
}
