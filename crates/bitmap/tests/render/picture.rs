//! Runs a script to its picture.

use bitmap::BitmapMachine;
use protocol::{Error, File, Input, Machine, Options, Request, State, Update};

pub type Pixel = [u8; 4];

/// How a JPEG starts. The host decodes those, so a test can give any pixels that it likes.
const JPEG: [u8; 3] = [0xff, 0xd8, 0xff];

#[derive(Debug, Default)]
pub struct Picture {
    pub pixels: Vec<Pixel>,
    /// The line of each warning.
    pub warnings: Vec<u32>,
}

/// Each image is one row of pixels. The inputs are given before the first step.
pub fn render(
    script: &str,
    images: &[(&str, &[Pixel])],
    inputs: &[Input],
) -> Result<Picture, Error> {
    let mut files = vec![File { name: "test.bvm".into(), bytes: script.into() }];
    for (name, pixels) in images {
        files.push(File {
            name: format!("{name}.jpg"),
            bytes: [&JPEG, pixels.as_flattened()].concat(),
        });
    }
    let (mut machine, _) = formats::load::<BitmapMachine>(files, &Options::default())?;
    inputs.iter().try_for_each(|input| machine.input(None, input.clone()))?;
    let mut picture = Picture::default();
    loop {
        let output = machine.step(100_000)?;
        for update in output.updates {
            match update.update {
                Update::Image { pixels, .. } => picture.pixels = pixels.as_chunks().0.to_vec(),
                Update::Warning { line, .. } => picture.warnings.extend(line),
                _ => {}
            }
        }
        if let [Request::Decode { bytes }] = output.state.requests() {
            let pixels = bytes[JPEG.len()..].to_vec();
            machine
                .input(None, Input::Image { width: pixels.len() as u32 / 4, height: 1, pixels })?;
        } else if output.state != State::Busy {
            return Ok(picture);
        }
    }
}
