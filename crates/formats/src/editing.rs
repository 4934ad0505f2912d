//! Finds the text that an author is to edit among some files.

use protocol::{Error, ErrorCode, File, Kind, Options};
use serde_json::Value;

use crate::descriptor::Descriptor;
use crate::names::{file_name, subject};
use crate::survey::Likeness;
use crate::{adventure, picture, text, zip};

/// Unpacks the files, and puts that text first. Images alone are given a descriptor.
///
/// # Errors
/// There is no such text, or there are several adventures.
pub fn for_editing(files: Vec<File>, options: &Options) -> Result<(Kind, Vec<File>), Error> {
    let mut files = zip::flatten(files, options.compose)?;
    let find = |is_it: fn(&File, &str) -> bool| {
        files.iter().position(|it| is_it(it, &text::skim(&it.bytes)))
    };
    let source = find(|file, text| adventure::likeness(file, text) == Likeness::Sure);
    let drawing = find(|file, text| picture::likeness(file, text) == Likeness::Sure)
        .or_else(|| find(|file, text| Descriptor::recognise(file, text, false)))
        .or_else(|| find(|file, text| picture::likeness(file, text) == Likeness::Near));
    let is_image = |it: &File| picture::media_type(&it.bytes).is_some();
    let (kind, index) = match (source, drawing) {
        (None, Some(index)) => (Kind::Picture, index),
        (None, None) if !files.is_empty() && files.iter().all(is_image) => {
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

/// A layer for each image, the largest at the bottom. Those named like `wheels_steel.png` and
/// `wheels_sport.png` make a choice, and any other above the first has a switch.
fn starter(images: &[File]) -> File {
    let quoted = |text: &str| Value::from(text).to_string();
    let mut images: Vec<_> = images.iter().collect();
    images.sort_by_cached_key(|it| {
        let area =
            imagesize::blob_size(&it.bytes).map_or(0, |it| it.width as u64 * it.height as u64);
        (u64::MAX - area, it.name.to_lowercase())
    });
    // Each layer's path, its option's name, and that option's values.
    let mut layers: Vec<(String, String, Vec<&str>)> = Vec::new();
    for File { name, .. } in &images {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let id = |text| file_name(text).replace(['=', '!', '{', '}'], "");
        let is_alike = |start: &str| {
            images
                .iter()
                .filter(|it| it.name.starts_with(start) && it.name.ends_with(extension))
                .count()
                > 1
        };
        match stem
            .rfind(['_', '-'])
            .filter(|&at| !stem[at..].contains('/') && is_alike(&stem[..=at]))
        {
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
