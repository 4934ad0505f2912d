//! Tells what a file is from its name, its size and its first bytes.

use std::collections::HashMap;

use protocol::File;
use xxhash_rust::xxh64::xxh64;

use super::folder_of;
use crate::blorb::Blorb;
use crate::descriptor::Descriptor;
use crate::names::{file_name, has_extension};
use crate::paths::tidy;
use crate::survey::Likeness;
use crate::{
    adventure, document, foreign, glulx, picture, resource_map, text, web_release, zcode, zip,
};

/// How many of a file's first bytes are enough to sniff it.
pub const HEAD_SIZE: usize = 4096;

const STORIES: &str = "z1 z2 z3 z4 z5 z6 z7 z8 zblorb zlb ulx gblorb glb";
const IMAGES: &str = "png jpg jpeg webp gif";
const OTHER_MEDIA: &str =
    "svg avif bmp ico mp3 ogg oga opus wav m4a aac flac mid mp4 webm ogv ttf otf woff woff2 eot";
/// Zips that are one document or one program, and not a folder.
const PACKAGES: &str = "docx xlsx pptx odt ods odp epub jar apk";
/// A folder with more pictures and sounds than this holds a game's assets.
const MANY_MEDIA: usize = 20;
/// A Z-machine story has no signature, so a larger file that starts like one is something else.
const LARGEST_ZCODE: u64 = 1 << 20;

/// A file of a download.
pub struct Item {
    /// With forward slashes. A zip is a folder of its name.
    pub path: String,
    pub size: u64,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Story(Story),
    /// An adventure's source.
    Source,
    /// A story for the system with this name.
    Foreign(&'static str),
    Page {
        has_script: bool,
    },
    /// A Blorb with no story in it.
    Resources,
    /// A list of the pictures and sounds that lie beside a story.
    ResourceMap,
    /// A picture's script or descriptor.
    Picture,
    Image,
    Document,
    /// A story's data file.
    Data,
    SavedPosition,
    Zip,
    /// A zip or a file that could not be read. The reader is told by whoever tried.
    Unread,
    /// An archive that is not a zip.
    Archive,
    /// A script or a style sheet of a web page.
    Code,
    Clutter,
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Story {
    /// A hash of the story's header, which has its checksum. A Blorb may have that too far in.
    pub header: Option<u64>,
    pub is_blorb: bool,
    /// The story is inside a script of a web release.
    pub is_script: bool,
}

/// Whether each file's first bytes are worth reading. A web game has hundreds of pictures and
/// sounds, and those are taken by their names.
pub fn worth_sniffing(names: &[String]) -> Vec<bool> {
    let is_media = |name: &str| has_extension(name, IMAGES) || has_extension(name, OTHER_MEDIA);
    let mut counts = HashMap::<_, usize>::new();
    for name in names.iter().filter(|it| is_media(it)) {
        *counts.entry(folder_of(name)).or_default() += 1;
    }
    let is_asset = |name: &str| is_media(name) && counts[folder_of(name)] > MANY_MEDIA;
    names.iter().map(|it| !is_asset(it) && !zip::is_clutter(it)).collect()
}

impl Item {
    /// `head` is `None` for a file that was not [worth sniffing](worth_sniffing).
    pub fn new(name: &str, size: u64, head: Option<&[u8]>) -> Self {
        let path = tidy(name);
        let role = match head {
            _ if zip::is_clutter(&path) => Role::Clutter,
            _ if document::is_data_file(&path) => Role::Data,
            Some(head) => {
                let bytes = head[..head.len().min(HEAD_SIZE)].to_vec();
                sniff(File { name: path.clone(), bytes }, size)
            }
            None if has_extension(&path, IMAGES) => Role::Image,
            None => Role::Unknown,
        };
        Self { path, size, role }
    }
}

fn sniff(mut head: File, size: u64) -> Role {
    let length = head.bytes.len();
    web_release::unwrap(&mut head);
    let is_script = head.bytes.len() != length;
    match program(&head, size) {
        // A copy that has been cut off must not pass for a whole one.
        Some(Role::Story(_)) if size < stated_length(&head.bytes) => Role::Story(Story::default()),
        Some(Role::Story(story)) => Role::Story(Story { is_script, ..story }),
        Some(role) => role,
        // A failed download counts as a story, so that its machine says what is wrong with it.
        None if has_extension(&head.name, STORIES) && !zip::is_zip(&head.bytes) => {
            Role::Story(Story::default())
        }
        None => companion(&head),
    }
}

fn program(File { name, bytes }: &File, size: u64) -> Option<Role> {
    if Blorb::recognise(bytes) {
        return Some(blorb(name, bytes));
    }
    let may_be_zcode = size <= LARGEST_ZCODE || has_extension(name, STORIES);
    if glulx::recognise(bytes) || may_be_zcode && zcode::recognise(bytes) {
        return Some(Role::Story(Story { header: header_hash(bytes), ..Story::default() }));
    }
    let system = foreign::system_of(bytes).map(without_article).or(match () {
        _ if is_hugo(bytes) => Some("Hugo"),
        _ if is_scott_adams(bytes) => Some("Scott Adams"),
        _ if has_extension(name, "taf") => Some("ADRIFT"),
        _ if has_extension(name, "quest") => Some("Quest"),
        _ => None,
    });
    system.map(Role::Foreign)
}

/// By the index of resources, which is the first chunk (Blorb 2.0, "Contents of the Resource Index Chunk").
fn blorb(name: &str, head: &[u8]) -> Role {
    const COUNT: usize = 20;
    let number = |bytes: &[u8; 4]| u32::from_be_bytes(*bytes) as usize;
    let unknown = Story { is_blorb: true, ..Story::default() };
    let words = head.get(COUNT..).unwrap_or_default().as_chunks().0;
    let Some((count, fields)) = words.split_first() else { return Role::Story(unknown) };
    let entries = fields.as_chunks::<3>().0;
    let executable = entries.iter().take(number(count)).find(|it| it[0] == *b"Exec");
    let chunk = executable.and_then(|it| head.get(number(&it[2])..)?.split_first_chunk::<4>());
    match chunk {
        Some((id, rest)) => match foreign::system_of_chunk(id) {
            Some(system) => Role::Foreign(without_article(system)),
            None => Role::Story(Story { header: rest.get(4..).and_then(header_hash), ..unknown }),
        },
        None if executable.is_some() => Role::Story(unknown),
        // The story is nearly always listed first. If the index goes on past the head, the name decides.
        None if entries.len() < number(count) && has_extension(name, STORIES) => {
            Role::Story(unknown)
        }
        None => Role::Resources,
    }
}

/// The length that a recognised story or Blorb says that it has.
fn stated_length(head: &[u8]) -> u64 {
    match *head {
        [b'F', _, _, _, a, b, c, d, ..] => u32::from_be_bytes([a, b, c, d]).into(),
        [b'G', ..] => glulx::Header::parse(head).map_or(0, |it| it.file_end.into()),
        _ => zcode::stated_length(head) as u64,
    }
}

fn header_hash(story: &[u8]) -> Option<u64> {
    Some(xxh64(story.first_chunk::<64>()?, 0))
}

fn without_article(system: &str) -> &str {
    system.split_once(' ').map_or(system, |it| it.1)
}

/// Hugo's header is the compiler's version, two letters, and a date such as `12-31-99`.
fn is_hugo(head: &[u8]) -> bool {
    matches!(head, [1..=39, _, _, a, b, b'-', c, d, b'-', e, f, ..]
        if [a, b, c, d, e, f].iter().all(|it| it.is_ascii_digit()))
        && !text::is_text(head)
}

/// A Scott Adams game is a text of numbers: twelve of its header, then eight for each action. The
/// header's eighth is how many letters of a word count.
fn is_scott_adams(head: &[u8]) -> bool {
    const SAMPLE: usize = 12 + 2 * 8;
    let words = head.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).take(SAMPLE);
    let numbers: Vec<i32> = words.map_while(|it| str::from_utf8(it).ok()?.parse().ok()).collect();
    let [_, items, actions, words, rooms, _, start, _, letters, ..] = numbers[..] else {
        return false;
    };
    numbers.len() == SAMPLE
        && [items, actions, words].iter().all(|it| (1..1000).contains(it))
        && (1..=rooms).contains(&start)
        && (3..=9).contains(&letters)
        && !numbers.is_sorted()
}

fn companion(head @ File { name, bytes }: &File) -> Role {
    let start = text::skim(bytes);
    match document::media_type(head) {
        _ if zip::is_zip(bytes) && has_extension(name, PACKAGES) => Role::Unknown,
        _ if zip::is_zip(bytes) => Role::Zip,
        _ if foreign::archive(bytes).is_some() => Role::Archive,
        _ if crate::is_saved_position(bytes) => Role::SavedPosition,
        _ if resource_map::recognise(head) => Role::ResourceMap,
        _ if has_extension(name, "js mjs css wasm") => Role::Code,
        _ if adventure::likeness(head, &start) == Likeness::Sure => Role::Source,
        _ if picture::likeness(head, &start) != Likeness::None
            || Descriptor::recognise(head, &start, false) =>
        {
            Role::Picture
        }
        Some("text/html") if !has_extension(name, "svg") && !is_named_as_reading(name) => {
            let start = start.to_ascii_lowercase();
            // Twine's formats may start with more styles than are read here.
            let clues = ["<script", "twine", "tw-story", "sugarcube", "harlowe", "chapbook"];
            Role::Page { has_script: clues.iter().any(|it| start.contains(it)) }
        }
        Some(media_type) if media_type.starts_with("image/") => Role::Image,
        Some(_) => Role::Document,
        None => Role::Unknown,
    }
}

/// Hints often have a script, which uncovers them one at a time.
fn is_named_as_reading(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    ["walkthr", "solution", "hints", "clues", "readme", "manual"].iter().any(|it| name.contains(it))
}
