//! Puts a script together with its images and settings.

use std::collections::HashMap;

use protocol::{Color, Error, ErrorCode, File};

use crate::descriptor::{Descriptor, ImageEntry};
use crate::names::{file_name, lacking, stem, subject};
use crate::paths::{Paths, tidy};
use crate::text;

/// The instructions of the script language.
pub const MNEMONICS: &str = "GET_VM_VERSION JMP JMP_TRUE JMP_FALSE SKIP_TRUE SKIP_FALSE CALL ARGUMENT \
    RETURN AND OR XOR NOT LESS MORE EQUAL \
    STORE DROP DUP SWAP SELECT STATUS FORMAT DEFINE_BITMAP \
    FETCH_BITMAP_INTO COLORIZE_BITMAP BLEND_BITMAP RETURN_BITMAP";

/// All that a picture is made of.
pub struct Picture<'a> {
    pub script: &'a File,
    pub images: Vec<Image>,
    /// What the images' `file` indexes.
    pub files: &'a [File],
    /// The images go by their files' names, whose letter case people do not control.
    pub ignores_case: bool,
    pub title: Option<String>,
    pub statuses: HashMap<String, bool>,
    pub color: Option<Color>,
}

/// An image as the script knows it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Image {
    pub name: String,
    /// An index into a list of files: several names may share one.
    pub file: usize,
    pub x: i32,
    pub y: i32,
}

/// A script with a mistake in it is still meant as one if it is named as one.
pub(crate) fn is_script(File { name, bytes }: &File) -> bool {
    name.to_ascii_lowercase().ends_with(".bvm") && !bytes.is_empty()
        || text::decode(bytes).is_ok_and(looks_like_script)
}

/// Each line is an instruction or has a label, and the two that no picture can do without are there.
fn looks_like_script(script: &str) -> bool {
    let is_blank = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let is_statement = |line: &str| {
        let first = line.split(|it: char| it.is_whitespace() || it == '"').next().unwrap_or(line);
        line.contains(':') || MNEMONICS.split(' ').any(|it| it.eq_ignore_ascii_case(first))
    };
    let has = |wanted: &str| {
        let mut words = script.split(|it: char| it.is_whitespace() || it == ':');
        words.any(|it| it.eq_ignore_ascii_case(wanted))
    };
    has("DEFINE_BITMAP")
        && has("RETURN_BITMAP")
        && text::lines(script).map(str::trim).all(|line| is_blank(line) || is_statement(line))
}

/// A picture whose descriptor is the file called `name`.
pub(crate) fn described<'a>(
    files: &'a [File],
    paths: &Paths,
    name: &str,
    mut descriptor: Descriptor,
) -> Result<Picture<'a>, Error> {
    // Only a name that one path has can be told without its folder.
    let bare_name = |path: &str| file_name(path).to_lowercase();
    let mut owners = HashMap::new();
    for entry in descriptor.images.iter().flatten() {
        let path = tidy(&entry.file).to_lowercase();
        let owner = owners.entry(bare_name(&path)).or_insert_with(|| Some(path.clone()));
        owner.take_if(|owner| *owner != path);
    }
    let mut missing = Vec::new();
    let mut find = |path: &str| {
        let is_shared = owners.get(&bare_name(path)) == Some(&None);
        let found = if is_shared { paths.find(name, path) } else { paths.find_loose(name, path) };
        missing.extend(found.is_none().then(|| path.to_owned()));
        found
    };
    let script = find(&descriptor.script);
    let listed = descriptor.images.take().map(|images| {
        let place =
            |ImageEntry { name, file, x, y }| Some(Image { name, file: find(&file)?, x, y });
        images.into_iter().filter_map(place).collect()
    });
    let Some(script) = script.filter(|_| missing.is_empty()) else {
        missing.sort();
        missing.dedup();
        return Err(lacking(missing).about(&subject(name)));
    };
    assemble(files, &files[script], listed, descriptor)
}

/// A picture with no descriptor.
pub(crate) fn bare<'a>(files: &'a [File], script: &'a File) -> Result<Picture<'a>, Error> {
    assemble(files, script, None, Descriptor::default())
}

fn assemble<'a>(
    files: &'a [File],
    script: &'a File,
    listed: Option<Vec<Image>>,
    Descriptor { title, statuses, color, .. }: Descriptor,
) -> Result<Picture<'a>, Error> {
    let ignores_case = listed.is_none();
    let images = listed.map_or_else(|| by_file_name(files), Ok)?;
    Ok(Picture { script, images, files, ignores_case, title, statuses, color })
}

fn is_image(bytes: &[u8]) -> bool {
    crate::png::recognise(bytes)
        || bytes.starts_with(b"\xff\xd8\xff")
        || bytes.get(8..12) == Some(b"WEBP")
}

fn by_file_name(files: &[File]) -> Result<Vec<Image>, Error> {
    let mut images = Vec::new();
    let mut owners = HashMap::new();
    for (index, file) in files.iter().enumerate().filter(|(_, it)| is_image(&it.bytes)) {
        let name = stem(&file.name).to_owned();
        if let Some(other) = owners.insert(name.clone(), index) {
            let message = format!(
                "Both “{}” and “{}” would be the image “{name}”. Rename one, or add a descriptor.",
                files[other].name, file.name
            );
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        images.push(Image { name, file: index, x: 0, y: 0 });
    }
    Ok(images)
}
