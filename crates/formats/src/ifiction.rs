//! iFiction, the XML record in which a Blorb describes its story (Treaty of Babel).

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use protocol::Info;

/// A broken record is no reason not to play, so this gives whatever can be read of it.
pub fn read(xml: &[u8]) -> Info {
    let xml = String::from_utf8_lossy(xml);
    let bibliography = contents(&xml, "bibliographic").unwrap_or_default();
    let field = |name| paragraphs(&contents(&bibliography, name)?);
    Info {
        title: field("title").unwrap_or_default().join(" "),
        author: field("author").map(|it| it.join(" ")),
        blurb: field("description").map(|it| it.join("\n\n")),
        language: field("language").map(|it| it.join(" ")),
        ifid: contents(&xml, "ifid")
            .map(|it| it.trim().to_ascii_uppercase())
            .filter(|it| !it.is_empty()),
        ..Info::default()
    }
}

/// The IFID that a compiler has put in a story, as `UUID://...//`. One that is worked out from the
/// header would name a single build, and so is of no use to us.
pub fn ifid_in(story: &[u8]) -> Option<String> {
    const LENGTHS: std::ops::RangeInclusive<usize> = 8..=63;
    memchr::memchr_iter(b'U', story).find_map(|start| {
        let rest = story[start..].strip_prefix(b"UUID://")?;
        let is_in_ifid = |it: &&u8| it.is_ascii_alphanumeric() || **it == b'-';
        let (ifid, rest) =
            rest.split_at(rest.iter().take(LENGTHS.end() + 1).take_while(is_in_ifid).count());
        (LENGTHS.contains(&ifid.len()) && rest.starts_with(b"//"))
            .then(|| String::from_utf8_lossy(ifid).to_ascii_uppercase())
    })
}

/// Records that were written by hand have ampersands that start no reference.
fn reader_of(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// What lies between the tags of the first element with this name.
fn contents(xml: &str, name: &str) -> Option<String> {
    let mut reader = reader_of(xml);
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

/// An element's text, which `<br/>` divides. `None` if it is blank.
fn paragraphs(contents: &str) -> Option<Vec<String>> {
    const BREAK: char = '\0';
    let (mut reader, mut text) = (reader_of(contents), String::new());
    loop {
        match reader.read_event() {
            Ok(Event::Text(part)) => text += &part,
            Ok(Event::CData(part)) => text += &part,
            Ok(Event::GeneralRef(name)) => {
                let reference = format!("&{};", &*name);
                text += &unescape(&reference).unwrap_or(reference.as_str().into());
            }
            Ok(Event::Empty(_)) => text.push(BREAK),
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    let all = text.split(BREAK).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    Some(all.filter(|it| !it.is_empty()).collect::<Vec<_>>()).filter(|it| !it.is_empty())
}
