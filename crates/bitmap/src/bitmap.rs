//! A script's bitmap. All those of a run are recipes, or else all are plain surfaces.

use crate::canvas::{self, Canvas, Drawing};
use crate::filter::Filter;
use crate::images::Placed;
use crate::recipe::Recipe;
use crate::rect::Rect;
use crate::surface::Surface;
use protocol::Update;

/// The methods that draw return their work. For a recipe, that is no less than a surface's.
#[derive(Clone)]
pub enum Bitmap {
    Recipe(Rect, Option<Recipe>),
    Surface(Surface),
}

impl Bitmap {
    pub fn new(width: u32, height: u32, is_plain: bool) -> Self {
        match is_plain {
            true => Self::Surface(Surface::new(width, height)),
            false => Self::Recipe(Rect::sized(width, height), None),
        }
    }

    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Recipe(bounds, _) | Self::Surface(Surface { bounds, .. }) => bounds,
        }
    }

    pub fn replace(&mut self, image: Option<Placed>) {
        match self {
            Self::Recipe(bounds, recipe) => {
                *recipe = image.and_then(|it| Recipe::image(it).clipped(*bounds))
            }
            Self::Surface(surface) => surface.replace(image.as_ref().map(|it| &it.patch)),
        }
    }

    pub fn blend(&mut self, source: &Self) -> u64 {
        match (self, source) {
            (Self::Surface(target), Self::Surface(source)) => target.blend(source),
            (Self::Recipe(bounds, lower), Self::Recipe(_, Some(upper))) => {
                let Some(upper) = upper.clipped(*bounds) else { return 0 };
                *lower = Some(match lower.take() {
                    Some(it) => upper.over(it),
                    None => upper,
                });
                2 * bounds.work()
            }
            _ => 0,
        }
    }

    pub fn filter(&mut self, filter: Filter) -> u64 {
        match self {
            Self::Surface(surface) => surface.filter(&filter),
            Self::Recipe(bounds, recipe) => {
                let work = (1 + filter.work()) * bounds.work();
                *recipe = recipe.take().map(|it| it.filtered(filter));
                work
            }
        }
    }

    pub fn is_too_long(&self) -> bool {
        matches!(self, Self::Recipe(_, Some(recipe)) if recipe.is_too_long())
    }

    /// All at once.
    pub fn into_image(self) -> Option<Update> {
        let bounds = self.bounds();
        match self {
            Self::Surface(surface) => {
                Some(canvas::image(surface.into_pixels().into(), bounds, bounds))
            }
            Self::Recipe(_, recipe) => Canvas::default()
                .draw(&mut Drawing { bounds, recipe, room: 0, next_tile: 0 }, u64::MAX),
        }
    }
}
