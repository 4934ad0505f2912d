//! Drawing a picture, in a graphics window or in the text.

use protocol::{Paint, Picture, Placement, Update};

use crate::graphics::area;
use crate::objects::Id;
use crate::windows::Contents;
use crate::{Glk, Result};

/// 1 as a fixed-point fraction.
pub const WHOLE: u32 = 0x10000;
/// Of a picture in the text, in pixels.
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
    /// `place` is a corner in a graphics window, and in text an alignment. Says whether it is drawn.
    pub(crate) fn draw_picture(
        &mut self,
        id: Id,
        number: u32,
        place: [u32; 2],
        scaling: Scaling,
    ) -> Result<bool> {
        let image = self.host.resources.image(number).filter(|_| self.offers_media());
        let (window, Some(image)) = (self.windows.get_mut(id)?, image) else { return Ok(false) };
        match &mut window.contents {
            Contents::Graphics(graphics) => {
                let [width, height] = scaling.size(image.size, window.size[0]);
                let area = area(place[0], place[1], width, height);
                if let Some(name) = image.name {
                    self.batch.work += graphics.draw(area, Paint::Picture(name), image.is_opaque);
                }
            }
            Contents::Text { is_at_line_start } => {
                use Placement::*;
                let placement =
                    [Up, Down, Center, Left, Right].get(place[0].wrapping_sub(1) as usize);
                let placement = *placement.unwrap_or(&Up);
                let is_in_margin = matches!(placement, Left | Right);
                if is_in_margin && !*is_at_line_start {
                    return Ok(false);
                }
                *is_at_line_start = is_in_margin;
                // The screen works out a share, from the picture at its own width.
                let own = scaling.share().map_or(scaling, |_| Scaling { width: WHOLE, ..scaling });
                let [width, height] =
                    own.size(image.size, image.size[0]).map(|it| it.min(LONGEST_SIDE));
                let Some(resource) = image.name.filter(|_| width > 0 && height > 0) else {
                    return Ok(true);
                };
                let description =
                    self.host.resources.description(&resource).unwrap_or_default().into();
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
                    max_share: max_share.filter(|_| share.is_none()),
                    choice: window.pen.link(),
                };
                self.batch.push(id, Update::Picture(picture));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
