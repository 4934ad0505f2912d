//! Finds the text that an author is to edit among some files.

use std::cmp::Reverse;

use protocol::{Error, ErrorCode, File, Kind, Options};
use serde_json::Value;

use crate::descriptor::Descriptor;
use crate::names::{file_name, subject};
use crate::picture::is_image;
use crate::survey::Likeness;
use crate::{adventure, foreign, picture, png, published, text, zip};

/// Unpacks the files, and puts that text first. Images with no such text are given a descriptor.
///
/// # Errors
/// There is neither such a text nor an image, or there are several adventures.
pub fn for_editing(files: Vec<File>, options: &Options) -> Result<(Kind, Vec<File>), Error> {
    let mut files = unpack(files, options)?;
    let (source, drawing) = find_texts(&files);
    let (kind, index) = match (source, drawing) {
        (None, Some(index)) => (Kind::Picture, index),
        (None, None) if has_own_images(&files) => {
            files.retain(is_image);
            files.insert(0, starter(&files));
            (Kind::Picture, 0)
        }
        _ => {
            let source = crate::find_source(&files, None).map_err(|error| match error.code {
                ErrorCode::Unrecognised => error.with(|it| it.message = "There is no adventure’s source here, and no picture’s descriptor or script.".into()),
                _ => error,
            })?;
            (Kind::Adventure, files.iter().position(|it| std::ptr::eq(it, source)).unwrap_or(0))
        }
    };
    text::decode(&files[index].bytes).map_err(|it| it.about(&subject(&files[index].name)))?;
    files[..=index].rotate_right(1);
    Ok((kind, files))
}

/// The images among the files, if there is no text to edit beside them. Notes are passed over.
///
/// # Errors
/// A zip cannot be read, or the files are past a limit.
pub fn images_alone(files: Vec<File>, options: &Options) -> Result<Vec<File>, Error> {
    let mut files = unpack(files, options)?;
    let are_alone = find_texts(&files) == (None, None) && has_own_images(&files);
    files.retain(|it| are_alone && is_image(it));
    Ok(files)
}

fn unpack(files: Vec<File>, options: &Options) -> Result<Vec<File>, Error> {
    let files = zip::flatten(files, options.compose)?;
    published::files_in(&files).map_or(Ok(files), |it| zip::flatten(it, options.compose))
}

/// The places of an adventure's source, and of a picture's script or descriptor.
fn find_texts(files: &[File]) -> (Option<usize>, Option<usize>) {
    let find = |is_it: fn(&File, &str) -> bool| {
        files.iter().position(|it| is_it(it, &text::skim(&it.bytes)))
    };
    let source = find(|file, text| adventure::likeness(file, text) == Likeness::Sure);
    let drawing = find(|file, text| picture::likeness(file, text) == Likeness::Sure)
        .or_else(|| find(|file, text| Descriptor::recognise(file, text, false)))
        .or_else(|| find(|file, text| picture::likeness(file, text) == Likeness::Near));
    (source, drawing)
}

/// A word processor's document is a zip, and its images are not what its author means.
fn has_own_images(files: &[File]) -> bool {
    files.iter().any(is_image) && !foreign::is_document(files)
}

/// How many pixels an image has, and how many are not clear. Only a PNG of a usual size is decoded.
fn coverage(image: &[u8]) -> (u64, u64) {
    const MOST_PIXELS: u64 = 16 << 20;
    let area = imagesize::blob_size(image).map_or(0, |it| it.width as u64 * it.height as u64);
    let decoded =
        png::decode(image, |_, _| (area <= MOST_PIXELS).then_some(()).ok_or_else(String::new));
    (area, decoded.map_or(area, |(_, all)| all.chunks(4).filter(|it| it[3] > 0).count() as u64))
}

/// A layer for each image, the largest and fullest at the bottom. Those named like
/// `wheels_steel.png` and `wheels_sport.png` make a choice, and any other above the first has a
/// switch. A prefix that all the images share, as in `mug_body.png` and `mug_handle.png`, makes none.
fn starter(images: &[File]) -> File {
    let quoted = |text: &str| Value::from(text).to_string();
    let mut images: Vec<_> = images.iter().collect();
    images.sort_by_cached_key(|it| (Reverse(coverage(&it.bytes)), it.name.to_lowercase()));
    // Each layer's path, its option's name, and that option's values.
    let mut layers: Vec<(String, String, Vec<&str>)> = Vec::new();
    let first = file_name(&images[0].name);
    let prefixes = first.rmatch_indices(['_', '-']).map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| images.iter().all(|it| file_name(&it.name).starts_with(start));
    let shared = prefixes.filter(is_shared).map(str::len).next().unwrap_or(0);
    for File { name, .. } in &images {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let own = (name.len() - file_name(name).len() + shared).min(stem.len());
        let id = |text: &str| text[own..].replace(['=', '!', '{', '}'], "");
        let is_alike = |start: &str| {
            images
                .iter()
                .filter(|it| it.name.starts_with(start) && it.name.ends_with(extension))
                .count()
                > 1
        };
        match stem.rfind(['_', '-']).filter(|&at| at > own && is_alike(&stem[..=at])) {
            Some(at) => {
                let (id, value) = (id(&stem[..at]), &stem[at + 1..]);
                let path = format!("{}{{{id}}}{extension}", &stem[..=at]);
                match layers.iter_mut().find(|it| it.0 == path) {
                    Some(known) => known.2.push(value),
                    None => layers.push((path, id, vec![value])),
                }
            }
            None => layers.push((name.clone(), id(stem), Vec::new())),
        }
    }
    let (mut options, mut lines) = (Vec::new(), Vec::new());
    layers.iter_mut().for_each(|it| it.2.sort_unstable());
    for (index, (path, id, values)) in layers.iter().enumerate() {
        let mut more = if index == 0 { r#", "tint": "paint""#.into() } else { String::new() };
        if !values.is_empty() {
            options.push(format!(
                "{}: [{}]",
                quoted(id),
                values.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ")
            ));
        } else if index > 0 && layers.iter().filter(|it| it.1 == *id).count() == 1 {
            options.push(format!("{}: true", quoted(id)));
            more = format!(r#", "when": {}"#, quoted(id));
        }
        lines.push(format!(r#"    {{ "image": {}{more} }}"#, quoted(path)));
    }
    let (options, lines) = (options.join(", "), lines.join(",\n"));
    let text = format!(
        "{{\n  \"version\": 2,\n  \"options\": {{ {options} }},\n  \"colors\": {{ \"paint\": \"white\" }},\n  \"layers\": [\n{lines}\n  ]\n}}\n"
    );
    File { name: "picture.json".into(), bytes: text.into() }
}
