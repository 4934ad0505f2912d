//! Drawing a picture, in a graphics window or in the text.

use protocol::{Paint, Picture, Placement, Update, WindowId};

use crate::graphics::area;
use crate::resources::Image;
use crate::windows::{Contents, WindowType};
use crate::{Glk, Result};

/// 1 as a fixed-point fraction.
const WHOLE: u32 = 0x10000;
/// The longest side of a picture in the text, in pixels.
const LONGEST_SIDE: u32 = 1 << 14;

/// The arguments of `glk_image_draw_scaled_ext`.
#[derive(Clone, Copy)]
pub struct Scaling {
    pub width: u32,
    pub height: u32,
    pub rule: u32,
    pub max_share: u32,
}

impl Scaling {
    pub const ORIGINAL: Self = Self { width: 0, height: 0, rule: 0x5, max_share: WHOLE };

    pub fn fixed(width: u32, height: u32) -> Self {
        Self { width, height, rule: 0xa, max_share: WHOLE }
    }

    fn share(self) -> Option<u32> {
        (self.rule & 0x3 == 0x3).then_some(self.width)
    }

    fn keeps_aspect(self) -> bool {
        self.rule & 0xc == 0xc
    }

    /// The size at the picture's own width, if the height is a proportion.
    fn aspect(self, original: [u32; 2]) -> Option<[u32; 2]> {
        self.keeps_aspect().then(|| Self { rule: 0xd, ..self }.size(original, 0))
    }

    /// `whole` is the width that a share is of.
    fn size(self, original: [u32; 2], whole: u32) -> [u32; 2] {
        let scaled =
            |length: u32, by: f64| (f64::from(length) * by / f64::from(WHOLE)).round() as u32;
        let width = match self.rule & 0x3 {
            0x2 => self.width,
            0x3 => scaled(whole, self.width.into()),
            _ => original[0],
        };
        let height = match self.rule & 0xc {
            0x8 => self.height,
            0xc => scaled(
                width,
                f64::from(self.height) * f64::from(original[1]) / f64::from(original[0]),
            ),
            _ => original[1],
        };
        [width, height]
    }
}

impl Glk {
    /// In pixels. `None` if there is no such picture.
    pub fn image_size(&self, number: u32) -> Option<[u32; 2]> {
        self.image(number).map(|it| it.size)
    }

    /// Draws in a graphics window, and says whether there is such a picture.
    pub fn draw_image(
        &mut self,
        id: WindowId,
        number: u32,
        [x, y]: [i32; 2],
        scaling: Scaling,
    ) -> Result<bool> {
        let Some(Image { name, size, is_opaque }) = self.image(number) else { return Ok(false) };
        // To draw at a share of the window's width is to allow for any screen.
        if scaling.share().is_some() {
            self.note_measuring();
        }
        let [width, height] = scaling.size(size, self.windows.get(id)?.size[0]);
        if let Some(name) = name {
            let area = area(x, y, width, height);
            self.note_picture(id, area);
            self.batch.work += self.graphics(id)?.draw(area, Paint::Picture(name), is_opaque);
        }
        Ok(true)
    }

    /// Puts a picture in a text buffer, and says whether it could.
    pub fn insert_image(
        &mut self,
        id: WindowId,
        number: u32,
        placement: Placement,
        scaling: Scaling,
    ) -> Result<bool> {
        let (image, window) = (self.image(number), self.windows.get_mut(id)?);
        let (Some(image), Contents::Text { is_at_line_start }) = (image, &mut window.contents)
        else {
            return Ok(false);
        };
        let is_in_margin = matches!(placement, Placement::Left | Placement::Right);
        if is_in_margin && !*is_at_line_start {
            return Ok(false);
        }
        *is_at_line_start = is_in_margin;
        // The screen works out a share, from the picture at its own width.
        let own = scaling.share().map_or(scaling, |_| Scaling { width: WHOLE, ..scaling });
        let [width, height] = own.size(image.size, image.size[0]).map(|it| it.min(LONGEST_SIDE));
        let Some(resource) = image.name.filter(|_| width > 0 && height > 0) else {
            return Ok(true);
        };
        let description = self.host.resources.description(&resource).unwrap_or_default().into();
        let max_share = Some(scaling.max_share).filter(|&it| it != 0);
        let share = scaling.share().map(|it| it.min(max_share.unwrap_or(it)));
        let picture = Picture {
            resource,
            description,
            placement,
            width,
            height,
            share,
            keeps_height: share.is_some() && !scaling.keeps_aspect(),
            aspect: scaling.aspect(image.size),
            max_share: max_share.filter(|_| share.is_none()),
            choice: window.pen.link(),
        };
        self.batch.push(id, Update::Picture(picture));
        Ok(true)
    }

    pub fn break_flow(&mut self, id: WindowId) -> Result<()> {
        if self.window_type(id)? == WindowType::Text && self.support().pictures {
            self.batch.push(id, Update::FlowBreak);
        }
        Ok(())
    }

    fn image(&self, number: u32) -> Option<Image> {
        self.host.resources.image(number).filter(|_| self.support().pictures)
    }
}
