//! Runs a script to its picture.

use bitmap::BitmapMachine;
use protocol::{Area, Error, File, Input, Machine, Options, Request, State, Update};

pub type Pixel = [u8; 4];

/// How a JPEG starts. The host decodes those, so a test can give any pixels that it likes.
const JPEG: [u8; 3] = [0xff, 0xd8, 0xff];

#[derive(Debug, Default)]
pub struct Picture {
    pub pixels: Vec<Pixel>,
    pub changed: Area,
    /// The line of each warning.
    pub warnings: Vec<u32>,
}

/// Each image is one row of pixels. The inputs are given before the first step.
pub fn render(
    script: &str,
    images: &[(&str, &[Pixel])],
    inputs: &[Input],
) -> Result<Picture, Error> {
    let mut files = vec![text_file("test.bvm", script)];
    files.extend(images.iter().map(|(name, pixels)| image_file(name, pixels, 1)));
    draw(&mut load(files)?, inputs)
}

pub fn text_file(name: &str, text: &str) -> File {
    File { name: name.into(), bytes: text.into() }
}

pub fn image_file(name: &str, pixels: &[Pixel], height: u8) -> File {
    File {
        name: format!("{name}.jpg"),
        bytes: [&JPEG[..], &[height], pixels.as_flattened()].concat(),
    }
}

pub fn load(files: Vec<File>) -> Result<BitmapMachine, Error> {
    formats::load(files, &Options::default()).map(|it| it.0)
}

pub fn draw(machine: &mut BitmapMachine, inputs: &[Input]) -> Result<Picture, Error> {
    inputs.iter().try_for_each(|input| machine.input(None, input.clone()))?;
    let mut picture = Picture::default();
    loop {
        let output = machine.step(100_000)?;
        for update in output.updates {
            match update.update {
                Update::Image { pixels, changed, .. } => {
                    (picture.pixels, picture.changed) = (pixels.as_chunks().0.to_vec(), changed)
                }
                Update::Warning { line, .. } => picture.warnings.extend(line),
                _ => {}
            }
        }
        if let [Request::Decode { bytes }] = output.state.requests() {
            let (height, pixels) = (u32::from(bytes[JPEG.len()]), bytes[JPEG.len() + 1..].to_vec());
            machine.input(
                None,
                Input::Image { width: pixels.len() as u32 / 4 / height, height, pixels },
            )?;
        } else if output.state != State::Busy {
            return Ok(picture);
        }
    }
}

pub fn status(id: &str, on: bool) -> Input {
    Input::Status { id: id.into(), on }
}

pub fn color(id: &str, color: &str) -> Input {
    Input::Color { id: Some(id.into()), color: Some(color.into()) }
}
