//! Puts a script together with its images and settings.

use std::collections::HashMap;

use protocol::{Error, ErrorCode, File};

use crate::descriptor::{Descriptor, ImageEntry, Settings};
use crate::layers::Layers;
use crate::names::{file_name, lacking, stem, subject};
use crate::paths::{Paths, tidy};
use crate::survey::Likeness;
use crate::text;

/// The instructions of the script language.
pub const MNEMONICS: &str = "GET_VM_VERSION JMP JMP_TRUE JMP_FALSE SKIP_TRUE SKIP_FALSE CALL ARGUMENT \
    RETURN AND OR XOR NOT LESS MORE EQUAL \
    STORE DROP DUP SWAP SELECT STATUS FORMAT DEFINE_BITMAP \
    FETCH_BITMAP_INTO COLORIZE_BITMAP BLEND_BITMAP RETURN_BITMAP \
    OPTION MATCH DEFINE_BITMAP_LIKE FETCH_BITMAP_AT TINT_BITMAP RECOLOR_BITMAP FADE_BITMAP";

/// All that a picture is made of.
pub struct Picture<'a> {
    /// With `layers`, their descriptor.
    pub script: &'a File,
    pub layers: Option<Layers>,
    pub images: Vec<Image>,
    /// The images that are listed and did not come.
    pub unfetched: Vec<ImageEntry>,
    /// What the images' `file` indexes.
    pub files: &'a [File],
    /// The images go by their files' names, whose letter case people do not control.
    pub ignores_case: bool,
    pub title: Option<String>,
    pub settings: Settings,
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

impl<'a> Picture<'a> {
    /// The files of the picture's script and images.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &'a File> {
        self.images.iter().map(|it| &self.files[it.file]).chain([self.script])
    }
}

pub(crate) fn is_script_or_image(file: &File) -> bool {
    is_image(file) || likeness(file, &text::skim(&file.bytes)) == Likeness::Sure
}

/// A file surely is a script if it is named as one. It also is if each line is an instruction or
/// has a label, and the two instructions that no picture can do without are there. `script` is the
/// file, [skimmed](text::skim).
pub(crate) fn likeness(File { name, bytes }: &File, script: &str) -> Likeness {
    if name.to_ascii_lowercase().ends_with(".bvm") && !bytes.is_empty() {
        return Likeness::Sure;
    }
    let is_blank = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let is_statement = |line: &str| {
        let first = line.split(|it: char| it.is_whitespace() || it == '"').next().unwrap_or(line);
        line.contains(':') || MNEMONICS.split(' ').any(|it| it.eq_ignore_ascii_case(first))
    };
    let has = |wanted: &str| {
        let mut words = script.split(|it: char| it.is_whitespace() || it == ':');
        words.any(|it| it.eq_ignore_ascii_case(wanted))
    };
    let lines = || text::lines(script).map(str::trim).filter(|line| !is_blank(line));
    let strays = || lines().filter(|line| !is_statement(line)).count();
    match (has("DEFINE_BITMAP") || has("DEFINE_BITMAP_LIKE"), has("RETURN_BITMAP")) {
        (false, false) => Likeness::None,
        (true, true) if strays() == 0 => Likeness::Sure,
        _ if 2 * strays() <= lines().count() => Likeness::Near,
        _ => Likeness::None,
    }
}

/// `file` is the descriptor, or a script that has none.
pub(crate) fn assemble<'a>(
    files: &'a [File],
    paths: &Paths,
    file @ File { name, .. }: &'a File,
    descriptor: Option<Box<Descriptor>>,
    fetches_images: bool,
) -> Result<Picture<'a>, Error> {
    let Some(mut descriptor) = descriptor else {
        return with_images(files, file, None, Vec::new(), Descriptor::default());
    };
    // Only a name that one path has can be told without its folder.
    let bare_name = |path: &str| file_name(path).to_lowercase();
    let mut owners = HashMap::new();
    for entry in descriptor.images.iter().flatten() {
        let path = tidy(&entry.file).to_lowercase();
        let owner = owners.entry(bare_name(&path)).or_insert_with(|| Some(path.clone()));
        owner.take_if(|owner| *owner != path);
    }
    let find = |path: &str| {
        let is_shared = owners.get(&bare_name(path)) == Some(&None);
        if is_shared { paths.find(name, path) } else { paths.find_loose(name, path) }
    };
    let script =
        descriptor.script.as_ref().map_or(Some(file), |it| find(it).map(|index| &files[index]));
    let mut unfetched = Vec::new();
    let listed = descriptor.images.take().map(|images| {
        let place = |entry: ImageEntry| match find(&entry.file) {
            Some(file) => Some(Image { name: entry.name, file, x: entry.x, y: entry.y }),
            None => {
                unfetched.push(entry);
                None
            }
        };
        images.into_iter().filter_map(place).collect()
    });
    let mut missing: Vec<_> =
        unfetched.iter().filter(|_| !fetches_images).map(|it| it.file.clone()).collect();
    missing.extend(descriptor.script.clone().filter(|_| script.is_none()));
    let Some(script) = script.filter(|_| missing.is_empty()) else {
        missing.sort();
        missing.dedup();
        return Err(lacking(missing).about(&subject(name)));
    };
    with_images(files, script, listed, unfetched, *descriptor)
}

fn with_images<'a>(
    files: &'a [File],
    script: &'a File,
    listed: Option<Vec<Image>>,
    unfetched: Vec<ImageEntry>,
    Descriptor { title, layers, settings, .. }: Descriptor,
) -> Result<Picture<'a>, Error> {
    let ignores_case = listed.is_none();
    let images = listed.map_or_else(|| by_file_name(files), Ok)?;
    Ok(Picture { script, layers, images, unfetched, files, ignores_case, title, settings })
}

pub(crate) fn is_image(file: &File) -> bool {
    media_type(&file.bytes).is_some()
}

/// The media type of a PNG, a JPEG or a WebP.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        _ if bytes.get(8..12) == Some(b"WEBP") => Some("image/webp"),
        _ => crate::png::recognise(bytes).then_some("image/png"),
    }
}

fn by_file_name(files: &[File]) -> Result<Vec<Image>, Error> {
    let mut images = Vec::new();
    let mut owners = HashMap::new();
    for (index, file) in files.iter().enumerate().filter(|(_, it)| is_image(it)) {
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
