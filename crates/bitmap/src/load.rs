//! Makes a machine of a picture's files.

use std::collections::HashMap;

use formats::names::subject;
use formats::picture::Picture;
use formats::{Load, Program, text};
use protocol::{Error, Info, Kind, Options};

use crate::images::{ImageFile, Images};
use crate::{BitmapMachine, parse};

impl Load for BitmapMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let Program::Picture(picture) = program else { return Err(program.refuse()) };
        let Picture { script, mut images, files, ignores_case, title, statuses, color } = picture;
        let subject = subject(&script.name);
        let source = text::decode(&script.bytes).map_err(|error| error.about(&subject))?;
        let program =
            match parse(source).map_err(|it| it.about(&format!("{subject} cannot be run."))) {
                Err(error) if !options.for_editing => return Err(error),
                program => program,
            };
        // The machine is given each file that it needs, once.
        let (mut needed, mut positions) = (Vec::new(), HashMap::new());
        for image in &mut images {
            image.file = *positions.entry(image.file).or_insert_with_key(|&file| {
                needed.push(ImageFile::new(&files[file].name, &files[file].bytes));
                needed.len() - 1
            });
        }
        let info = Info {
            kind: Kind::Picture,
            id: format!("picture-{:08x}", text::checksum(&[source.as_bytes()])),
            title: title.unwrap_or_default(),
            script: Some(source.to_owned()),
            ..Info::default()
        };
        Ok((Self::new(program, Images::new(images, needed, ignores_case), statuses, color), info))
    }
}
