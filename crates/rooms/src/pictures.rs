//! Finds the pictures that an adventure's labels name.

use formats::Paths;
use formats::names::{lacking, subject};
use formats::picture::media_type;
use protocol::{Error, ErrorCode, File, Options, Picture, Placement};

use crate::labels::Labels;

/// For each of the labels' pictures, its file. `owner` is the name of the source or the labels.
pub fn find<'a>(
    labels: &Labels,
    owner: &str,
    files: &'a [File],
    options: &Options,
) -> Result<Vec<&'a File>, Error> {
    let (paths, mut missing) = (Paths::new(files, options.compose), Vec::new());
    let found = labels.pictures.iter().filter_map(|it| {
        let index = paths.find_loose(owner, &it.file);
        missing.extend((index.is_none() && !missing.contains(&it.file)).then(|| it.file.clone()));
        Some(&files[index?])
    });
    let found = found.collect();
    if missing.is_empty() { Ok(found) } else { Err(lacking(missing).about(&subject(owner))) }
}

pub fn read(file: &File, description: &str) -> Result<Picture, Error> {
    let size = imagesize::blob_size(&file.bytes).ok().filter(|_| media_type(&file.bytes).is_some());
    let refusal = || Error::new(ErrorCode::Unsupported, "is not a JPEG, PNG or WebP picture.");
    let size = size.ok_or_else(|| refusal().about(&subject(&file.name)))?;
    Ok(Picture {
        aspect: None,
        resource: file.name.clone(),
        description: description.into(),
        placement: Placement::Up,
        width: size.width as u32,
        height: size.height as u32,
        share: None,
        keeps_height: false,
        max_share: None,
        choice: None,
    })
}
