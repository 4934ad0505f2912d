//! iFiction, the XML record in which a Blorb describes its story (Treaty of Babel).

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use protocol::Info;

/// A broken record is no reason not to play, so this gives whatever can be read of it.
pub fn read(xml: &[u8]) -> Info {
    let xml = String::from_utf8_lossy(xml);
    let bibliography = contents(&xml, "bibliographic").unwrap_or_default();
    let field = |name| {
        // A description may have paragraphs.
        let text = contents(&bibliography, name)?.replace("<br/>", " ").replace("<br />", " ");
        let text = match text.trim().strip_prefix("<![CDATA[") {
            Some(literal) => literal.trim_end_matches("]]>").into(),
            None => unescape(&text).ok()?,
        };
        Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    };
    Info {
        title: field("title").unwrap_or_default(),
        author: field("author"),
        blurb: field("description"),
        language: field("language"),
        ifid: contents(&xml, "ifid")
            .map(|it| it.trim().to_ascii_uppercase())
            .filter(|it| !it.is_empty()),
        ..Info::default()
    }
}

/// The IFID that a compiler has put in a story, as `UUID://...//`. One that is worked out from the
/// header would name a single build, and so is of no use to us.
pub fn ifid_in(story: &[u8]) -> Option<String> {
    const OPENING: &[u8] = b"UUID://";
    const UUID_LENGTH: usize = 36;
    let start = memchr::memchr_iter(b'U', story).find(|&at| story[at..].starts_with(OPENING))?;
    let (uuid, rest) = story[start + OPENING.len()..].split_at_checked(UUID_LENGTH)?;
    let is_uuid = uuid.iter().all(|&it| it.is_ascii_hexdigit() || it == b'-');
    (is_uuid && rest.starts_with(b"//")).then(|| String::from_utf8_lossy(uuid).to_ascii_uppercase())
}

/// What lies between the tags of the first element with this name.
fn contents(xml: &str, name: &str) -> Option<String> {
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if tag.local_name().as_ref() == name => {
                return Some(reader.read_text(tag.name()).ok()?.to_string());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}
