//! A page that Triptych has published holds its game's files, as JSON. Nothing of the page is run.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use memchr::memmem::find;
use protocol::File;
use serde_json::Value;

/// The tag that `api/publish.js` writes. A browser that saves the page again keeps it.
const OPENING: &[u8] = br#"<script type="application/json" id="game">"#;

/// The files in such a page, if it has come alone. Among other files it is passed over, since it may
/// lie beside a newer build of its game.
pub fn files_in(files: &[File]) -> Option<Vec<File>> {
    let [File { bytes: page, .. }] = files else { return None };
    // Every story that is opened comes this way, and must not be searched from end to end.
    if !crate::foreign::is_web_page(page) {
        return None;
    }
    let start = find(page, OPENING)? + OPENING.len();
    let length = find(&page[start..], b"</script")?;
    let game: Value = serde_json::from_str(str::from_utf8(&page[start..][..length]).ok()?).ok()?;
    let read = |file: &Value| {
        let bytes = STANDARD.decode(file.get("base64")?.as_str()?).ok()?;
        Some(File { name: file.get("name")?.as_str()?.into(), bytes })
    };
    // The first release put the list in an object.
    game.get("files").unwrap_or(&game).as_array()?.iter().map(read).collect()
}
