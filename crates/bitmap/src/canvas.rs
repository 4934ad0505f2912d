//! The last picture, which is brought up to date a tile at a time.

use std::rc::Rc;

use protocol::{Area, Update};

use crate::recipe::Recipe;
use crate::rect::Rect;
use crate::tile::{Painter, Tile};

/// 16 KB. At 640 by 8, noise was drawn a tenth faster, but shapes took twice as long.
const TILE: Rect = Rect { x: 0, y: 0, width: 128, height: 32 };
/// Past this, keeping more would cost a phone more than it saves.
const MOST_KEPT: u64 = 96 << 20;

#[derive(Default)]
pub struct Canvas {
    bounds: Rect,
    pixels: Rc<Vec<u8>>,
    tiles: Vec<Tile>,
    /// Since the picture was last given out.
    changed: Option<Rect>,
}

/// One that is being drawn.
pub struct Drawing {
    pub bounds: Rect,
    pub recipe: Option<Recipe>,
    /// How many bytes may be kept besides the picture.
    pub room: u64,
    pub next_tile: usize,
}

impl Canvas {
    /// Does about so many pixels' work. Gives the picture if that finishes it.
    pub fn draw(&mut self, drawing: &mut Drawing, work: u64) -> Option<Update> {
        let Drawing { bounds, room, .. } = *drawing;
        let columns = bounds.width.div_ceil(TILE.width) as usize;
        if self.bounds != bounds {
            *self = Self { bounds, changed: Some(bounds), ..Self::default() };
            self.pixels = Rc::new(vec![0; 4 * bounds.area() as usize]);
            self.tiles
                .resize_with(columns * bounds.height.div_ceil(TILE.height) as usize, Tile::default);
        }
        let room = room.min(MOST_KEPT);
        if self.kept_bytes() > room {
            self.tiles.iter_mut().for_each(|it| it.kept.clear());
        }
        let mut painter = Painter::with_room(room - self.kept_bytes());
        let pixels = Rc::make_mut(&mut self.pixels);
        for (index, tile) in self.tiles.iter_mut().enumerate().skip(drawing.next_tile) {
            if painter.work >= work {
                drawing.next_tile = index;
                return None;
            }
            let (x, y) =
                ((index % columns) as u32 * TILE.width, (index / columns) as u32 * TILE.height);
            let area = Rect { x: x.into(), y: y.into(), ..TILE }.overlap(bounds)?;
            if painter.paint(drawing.recipe.as_ref(), tile, area, pixels, bounds) {
                self.changed = Some(self.changed.unwrap_or(area).union(area));
            }
        }
        Some(image(self.pixels.clone(), bounds, self.changed.take().unwrap_or_default()))
    }

    /// Forgets everything, unless it fits in so many bytes.
    pub fn shrink_to(&mut self, room: u64) {
        if self.pixels.len() as u64 + self.kept_bytes() > room {
            *self = Self::default();
        }
    }

    fn kept_bytes(&self) -> u64 {
        self.tiles.iter().flat_map(|it| &it.kept).map(|it| it.1.len() as u64).sum()
    }
}

pub fn image(pixels: Rc<Vec<u8>>, bounds: Rect, Rect { x, y, width, height }: Rect) -> Update {
    let changed = Area { x: x as i32, y: y as i32, width: width as i32, height: height as i32 };
    Update::Image { width: bounds.width, height: bounds.height, pixels, changed }
}
