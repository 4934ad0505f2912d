//! Makes a machine of a picture's files.

use std::collections::HashMap;

use formats::descriptor::ImageEntry;
use formats::names::subject;
use formats::picture::{Image, Picture};
use formats::{Load, Program, text};
use protocol::{Error, ErrorCode, Info, Kind, Options};

use crate::compile::compile;
use crate::images::{ImageFile, Images};
use crate::settings::Settings;
use crate::{BitmapMachine, parse};

impl Load for BitmapMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let Program::Picture(picture) = program else { return Err(program.refuse()) };
        let Picture { script, layers, mut images, unfetched, files, ignores_case, title, settings } =
            *picture;
        let subject = subject(&script.name);
        let mistake = |problem| {
            Error::new(ErrorCode::Syntax, format!("The descriptor has a mistake: {problem}."))
        };
        let source = match layers {
            Some(layers) => compile(&layers, &settings).map_err(mistake)?,
            None => text::decode(&script.bytes).map_err(|error| error.about(&subject))?.to_owned(),
        };
        let settings = Settings::new(settings).map_err(mistake)?;
        let program = match parse(&source, settings.version())
            .map_err(|it| it.about(&format!("{subject} cannot be run.")))
        {
            Err(error) if !options.for_editing => return Err(error),
            program => program,
        };

        // The machine is given each file that it needs, once.
        let (mut needed, mut positions) = (Vec::new(), HashMap::new());
        for image in &mut images {
            image.file = *positions.entry(image.file).or_insert_with_key(|&file| {
                needed.push(ImageFile::new(&files[file].name, Some(&files[file].bytes)));
                needed.len() - 1
            });
        }
        let (mut paths, mut positions) = (Vec::new(), HashMap::new());
        for ImageEntry { name, file, x, y } in unfetched {
            let file = *positions.entry(file).or_insert_with_key(|path| {
                paths.push(path.clone());
                needed.push(ImageFile::new(path, None));
                needed.len() - 1
            });
            images.push(Image { name, file, x, y });
        }
        let info = Info {
            kind: Kind::Picture,
            id: format!("picture-{:08x}", text::checksum(&[source.as_bytes()])),
            title: title.unwrap_or_default(),
            script: Some(source),
            unfetched: paths,
            ..Info::default()
        };
        Ok((Self::new(program, Images::new(images, needed, ignores_case), settings), info))
    }
}
