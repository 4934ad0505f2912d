//! Puts a script together with its images and settings.

use std::collections::HashMap;

use super::contents::{checksum, text_of};
use super::descriptor::{Descriptor, ImageEntry};
use super::names::{file_name, lacking, stem, subject};
use super::paths::{Paths, tidy};
use super::{Bundle, Program};
use crate::bitmap::{self, BitmapMachine, Image, ImageFile, Images};
use crate::protocol::{Error, ErrorCode, File, Info, Kind};
use crate::sorted::sorted;

/// A script with a mistake in it is still meant as one if it is named as one.
pub fn is_script(File { name, bytes }: &File) -> bool {
    name.to_ascii_lowercase().ends_with(".bvm") && !bytes.is_empty()
        || text_of(bytes).is_ok_and(bitmap::looks_like_script)
}

/// A picture whose descriptor is the file called `name`.
pub fn described(
    files: &[File],
    paths: &Paths,
    name: &str,
    mut descriptor: Descriptor,
) -> Result<Bundle, Error> {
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
        let mut missing = sorted(missing);
        missing.dedup();
        return Err(lacking(missing).about(&subject(name)));
    };
    descriptor.title.get_or_insert_with(|| stem(name).to_owned());
    assemble(files, &files[script], listed, descriptor)
}

/// A picture with no descriptor.
pub fn bare(files: &[File], script: &File) -> Result<Bundle, Error> {
    assemble(files, script, None, Descriptor::default())
}

fn assemble(
    files: &[File],
    script: &File,
    listed: Option<Vec<Image>>,
    Descriptor { title, statuses, color, .. }: Descriptor,
) -> Result<Bundle, Error> {
    let subject = subject(&script.name);
    let source = text_of(&script.bytes).map_err(|error| error.about(&subject))?;
    let program =
        bitmap::parse(source).map_err(|error| error.about(&format!("{subject} cannot be run.")));

    let ignores_case = listed.is_none();
    let mut images = listed.map_or_else(|| by_file_name(files), Ok)?;
    // The machine is given each file that it needs, once.
    let (mut needed, mut positions) = (Vec::new(), HashMap::new());
    for image in &mut images {
        image.file = *positions.entry(image.file).or_insert_with_key(|&file| {
            needed.push(ImageFile::new(&files[file].name, &files[file].bytes));
            needed.len() - 1
        });
    }
    let machine =
        BitmapMachine::new(program, Images::new(images, needed, ignores_case), statuses, color);
    let id = format!("picture-{:08x}", checksum(&[source.as_bytes()]));
    let title = title.unwrap_or_else(|| stem(&script.name).to_owned());
    let info =
        Info { kind: Kind::Picture, id, title, script: Some(source.to_owned()), ..Info::default() };
    Ok(Bundle { program: Program::Picture(Box::new(machine)), info })
}

fn by_file_name(files: &[File]) -> Result<Vec<Image>, Error> {
    let mut images = Vec::new();
    let mut owners = HashMap::new();
    for (index, file) in files.iter().enumerate().filter(|(_, it)| ImageFile::recognise(&it.bytes))
    {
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
