//! The instructions that use bitmaps.

use protocol::Color;

use super::{Fault, Pause, Run, WORK_PER_INSTRUCTION};
use crate::bitmap::Bitmap;
use crate::filter::Filter;
use crate::images::{Found, Images};
use crate::program::{BitmapId, Instruction};
use crate::rect::Rect;
use crate::value::Value;

impl Run {
    pub(super) fn use_bitmap(
        &mut self,
        instruction: &Instruction,
        images: &Images,
    ) -> Result<Option<Pause>, Fault> {
        use Instruction::*;
        Ok(match *instruction {
            Define { id, width, height } => {
                self.define(id, width, height, images).map(|()| None)?
            }
            DefineLike(id) => match self.pop_image(images, (0, 0))? {
                Found::Image(image) => {
                    let Rect { width, height, .. } = image.patch.place;
                    self.define(id, width.max(1), height.max(1), images).map(|()| None)?
                }
                Found::Undecoded(file) => Some(Pause::Undecoded(file)),
                Found::Unfetched(_) => self.define(id, 1, 1, images).map(|()| None)?,
                Found::Unknown => None,
            },
            Fetch(id, _) if self.bitmaps[id.0].is_none() => {
                let problem = self.undefined(id);
                self.warn(|| problem + ", so nothing is fetched or popped");
                None
            }
            Fetch(id, offset) => {
                let image = match self.pop_image(images, offset)? {
                    Found::Undecoded(file) => return Ok(Some(Pause::Undecoded(file))),
                    Found::Image(image) => Some(image),
                    Found::Unknown | Found::Unfetched(_) => None,
                };
                self.draw_on(id, |it| {
                    it.replace(image);
                    0
                })
            }
            Colorize(id, named, key) => {
                let color = named.map(|it| self.color(it)).transpose()?.or(self.values.color);
                color
                    .and_then(|color| self.draw_on(id, |it| it.filter(Filter::recolor(key, color))))
            }
            Tint(id, named) => {
                let Color([red, green, blue]) = self.color(named)?;
                self.draw_on(id, |it| it.filter(Filter::Multiply([red, green, blue, 255])))
            }
            Fade(id, alpha) => {
                self.draw_on(id, |it| it.filter(Filter::Multiply([255, 255, 255, alpha])))
            }
            Blend { source, target } => self.bitmaps[source.0]
                .clone()
                .and_then(|source| self.draw_on(target, |it| it.blend(&source))),
            ReturnBitmap(id) => {
                Some(Pause::Finished(self.bitmaps[id.0].take().ok_or_else(|| self.undefined(id))?))
            }
            _ => None,
        })
    }

    /// One that exists is left as it is.
    fn define(
        &mut self,
        id: BitmapId,
        width: u32,
        height: u32,
        images: &Images,
    ) -> Result<(), Fault> {
        if self.bitmaps[id.0].is_none() {
            let bytes = 4 * Rect::sized(width, height).area();
            if bytes > self.bytes_left(images) {
                return Err("the bitmaps and images are past the limit of 512 MiB".into());
            }
            self.bitmap_bytes += bytes;
            self.bitmaps[id.0] = Some(Bitmap::new(width, height, self.is_plain));
        }
        Ok(())
    }

    /// Does nothing if it is undefined. `draw` gives its work.
    fn draw_on(&mut self, id: BitmapId, draw: impl FnOnce(&mut Bitmap) -> u64) -> Option<Pause> {
        /// What noting a step counts as, which bounds the recipes' memory.
        const NOTING: u64 = 10_000;
        let bitmap = self.bitmaps[id.0].as_mut()?;
        match (draw(bitmap), self.is_plain) {
            (work, true) => self.pixel_work += work,
            (work, false) => self.planned_work += work + NOTING,
        }
        bitmap.is_too_long().then_some(Pause::TooLong)
    }

    /// If it has yet to be decoded, the instruction is undone.
    fn pop_image(&mut self, images: &Images, offset: (i32, i32)) -> Result<Found, Fault> {
        let Some(Value::Text(name)) = self.stack.last().cloned() else {
            let mnemonic =
                self.program.statements[self.pc - 1].text.split(' ').next().unwrap_or_default();
            return Err(format!("{mnemonic} needs a string on the stack, to name the image"));
        };
        let found = images.get(&name, offset);
        match found {
            Found::Undecoded(_) => {
                (self.pc, self.instructions) = (self.pc - 1, self.instructions - 1);
                return Ok(found);
            }
            Found::Unknown => {
                self.warn(|| format!("there is no image “{name:.40}”; {}", known_names(images)))
            }
            Found::Unfetched(file) if !self.unfetched.contains(&file) => self.unfetched.push(file),
            _ => {}
        }
        // Looking a name up may mean trying every one.
        self.pixel_work += WORK_PER_INSTRUCTION * images.names().len() as u64;
        self.stack.pop();
        Ok(found)
    }

    fn color(&self, index: usize) -> Result<Color, Fault> {
        self.values.colors[index].ok_or_else(|| {
            format!("the descriptor has no colour “{:.40}”", self.program.colors[index])
        })
    }

    fn undefined(&self, id: BitmapId) -> String {
        format!("the bitmap “{:.40}” has not been defined", self.program.bitmaps[id.0])
    }
}

fn known_names(images: &Images) -> String {
    const MAX_LISTED: usize = 40;
    let listed = images.names().take(MAX_LISTED).collect::<Vec<_>>().join(", ");
    match images.names().len() {
        0 => "none came with the script".into(),
        1..=MAX_LISTED => format!("the images are {listed}"),
        _ => format!("the images are {listed} and more"),
    }
}
