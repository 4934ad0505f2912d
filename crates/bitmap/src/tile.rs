//! Draws one tile of a recipe, leaving out whatever cannot be seen there.
//!
//! All of a tile's steps are done before the next tile's, so its pixels stay in the cache. Each
//! step has a *key*, a hash of all that its pixels depend on. If a step has to be drawn again
//! though its key is unchanged, because a later one has changed, its pixels are kept. So dragging
//! a colour redraws nothing below that layer, and a switch recolours nothing.

use protocol::SplitMix;

use crate::blend::blend_row;
use crate::coverage::Cover;
use crate::filter::Filter;
use crate::recipe::{Recipe, Step};
use crate::rect::Rect;
use crate::surface::Patch;

const MAX_KEPT: usize = 6;
/// In passes over its pixels: a recolouring, or two blends.
const WORTH_KEEPING: u64 = 5;

/// What is remembered of a tile from one picture to the next.
#[derive(Default)]
pub struct Tile {
    /// The key of what the tile shows. A blank tile has 0.
    key: u64,
    /// The keys of the steps that produced the tile's pixels.
    keys: Vec<u64>,
    /// Some steps' pixels, the least recently used first.
    pub kept: Vec<(u64, Vec<u8>)>,
}

/// A recipe's step, as far as it matters to one tile. Numbers are indexes of other nodes.
#[derive(Clone, Copy)]
struct Node<'a> {
    source: Source<'a>,
    area: Rect,
    cover: Cover,
    key: u64,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Image(&'a Patch),
    Filter(&'a Filter, usize),
    Blend(Option<usize>, usize),
}

/// Pixels to draw on, and where they lie.
struct Target<'a>(&'a mut [u8], Rect);

#[derive(Default)]
pub struct Painter<'a> {
    nodes: Vec<Node<'a>>,
    /// Buffers that are not in use.
    spare: Vec<Vec<u8>>,
    /// How many more bytes may be kept.
    pub room: u64,
    pub work: u64,
}

fn mix(one: u64, other: u64) -> u64 {
    SplitMix(SplitMix(one).next_u64() ^ other).next_u64()
}

impl<'a> Painter<'a> {
    pub fn with_room(room: u64) -> Self {
        Self { room, ..Self::default() }
    }

    /// Brings `area` of the picture up to date, and says whether it was not.
    pub fn paint(
        &mut self,
        recipe: Option<&'a Recipe>,
        tile: &mut Tile,
        area: Rect,
        pixels: &mut [u8],
        bounds: Rect,
    ) -> bool {
        const PLANNING_WORK: u64 = 64;
        self.nodes.clear();
        let top = recipe.and_then(|it| self.plan(it, area, false));
        self.work += PLANNING_WORK * (1 + self.nodes.len() as u64);
        let key = top.map_or(0, |it| self.nodes[it].key);
        if key == tile.key {
            return false;
        }
        self.fill(top, tile, &mut Target(pixels, bounds), area, true);
        tile.key = key;
        tile.keys.clear();
        tile.keys.extend(
            self.nodes.iter().filter(|it| !matches!(it.source, Source::Image(_))).map(|it| it.key),
        );
        true
    }

    /// `is_upper` if it is to be blended, so that the colours of its clear pixels do not matter.
    fn plan(&mut self, recipe: &'a Recipe, clip: Rect, is_upper: bool) -> Option<usize> {
        let area = recipe.extent.overlap(clip)?;
        let node = match &*recipe.step {
            Step::Image(image) => {
                let corners = area.x << 48 | area.y << 32 | area.right() << 16 | area.bottom();
                let cover = image.coverage.of(image.patch.place, area);
                Node {
                    source: Source::Image(&image.patch),
                    area,
                    cover,
                    key: mix(recipe.hash, corners as u64),
                }
            }
            Step::Filter(filter, input) => {
                let index = self.plan(input, area, is_upper)?;
                let Node { area, mut cover, key, .. } = self.nodes[index];
                cover.is_solid &= filter.keeps_alpha();
                Node {
                    source: Source::Filter(filter, index),
                    area,
                    cover,
                    key: mix(recipe.hash, key),
                }
            }
            Step::Blend { lower, upper } => {
                let upper =
                    self.plan(upper, area, true).filter(|&it| !self.nodes[it].cover.is_clear);
                let covers = |it: Node| it.cover.is_solid && it.area == area;
                if upper.is_some_and(|it| covers(self.nodes[it])) {
                    return upper;
                }
                let lower = self.plan(lower, area, is_upper);
                let Some(upper) = upper else { return lower };
                let below = lower.map(|it| self.nodes[it]);
                if is_upper && below.is_none_or(|it| it.cover.is_clear) {
                    return Some(upper);
                }
                let cover = Cover { is_clear: false, is_solid: below.is_some_and(covers) };
                let Node { key, area: own, .. } = self.nodes[upper];
                let area = below.map_or(own, |it| it.area.union(own));
                Node {
                    source: Source::Blend(lower, upper),
                    area,
                    cover,
                    key: mix(below.map_or(0, |it| it.key), key),
                }
            }
        };
        self.nodes.push(node);
        Some(self.nodes.len() - 1)
    }

    /// Sets all of `area`. `is_for_news` says whether the step that uses this one has changed.
    fn fill(
        &mut self,
        node: Option<usize>,
        tile: &mut Tile,
        target: &mut Target,
        area: Rect,
        is_for_news: bool,
    ) {
        if node.is_none_or(|it| self.nodes[it].area != area) {
            target.1.rows(area).for_each(|row| target.0[row].fill(0));
        }
        if let Some(node) = node {
            self.draw(self.nodes[node], tile, target, is_for_news);
        }
    }

    fn draw(
        &mut self,
        Node { source, area, key, .. }: Node<'a>,
        tile: &mut Tile,
        target: &mut Target,
        is_for_news: bool,
    ) {
        let start = self.work;
        self.work += area.work();
        if let Some(pixels) = tile.recall(key) {
            return target.each_row(pixels, area, area, <[u8]>::copy_from_slice);
        }
        let is_new = !tile.keys.contains(&key);
        match source {
            Source::Image(patch) => {
                return target.each_row(&patch.pixels, patch.place, area, <[u8]>::copy_from_slice);
            }
            Source::Filter(filter, input) => {
                self.fill(Some(input), tile, target, area, is_new);
                self.work += filter.work() * area.work();
                if target.1 == area {
                    filter.apply(target.0);
                } else {
                    target.1.rows(area).for_each(|row| filter.apply(&mut target.0[row]));
                }
            }
            Source::Blend(lower, upper) => {
                self.fill(lower, tile, target, area, is_new);
                self.blend(self.nodes[upper], tile, target, is_new);
            }
        }
        if is_for_news && !is_new && self.work - start >= WORTH_KEEPING * area.work() {
            self.keep(tile, key, target, area);
        }
    }

    fn blend(
        &mut self,
        upper @ Node { area, .. }: Node<'a>,
        tile: &mut Tile,
        target: &mut Target,
        is_for_news: bool,
    ) {
        self.work += area.work();
        if let Source::Image(patch) = upper.source {
            target.each_row(&patch.pixels, patch.place, area, blend_row);
        } else if let Some(pixels) = tile.recall(upper.key) {
            target.each_row(pixels, area, area, blend_row);
        } else {
            let mut pixels = self.spare.pop().unwrap_or_default();
            pixels.resize(4 * area.area() as usize, 0);
            self.draw(upper, tile, &mut Target(&mut pixels, area), is_for_news);
            target.each_row(&pixels, area, area, blend_row);
            self.spare.push(pixels);
        }
    }

    fn keep(&mut self, tile: &mut Tile, key: u64, Target(pixels, place): &Target, area: Rect) {
        if tile.kept.len() == MAX_KEPT {
            self.room += tile.kept.remove(0).1.len() as u64;
        }
        let Some(room) = self.room.checked_sub(4 * area.area()) else { return };
        let mut copy = Vec::with_capacity(4 * area.area() as usize);
        place.rows(area).for_each(|row| copy.extend_from_slice(&pixels[row]));
        tile.kept.push((key, copy));
        self.room = room;
    }
}

impl Tile {
    fn recall(&mut self, key: u64) -> Option<&[u8]> {
        let found = self.kept.remove(self.kept.iter().position(|it| it.0 == key)?);
        self.kept.push(found);
        self.kept.last().map(|it| &*it.1)
    }
}

impl Target<'_> {
    /// Acts on each row of `area`, with that of some `pixels` which lie at `place`.
    fn each_row(&mut self, pixels: &[u8], place: Rect, area: Rect, act: fn(&mut [u8], &[u8])) {
        for (to, from) in self.1.rows(area).zip(place.rows(area)) {
            act(&mut self.0[to], &pixels[from]);
        }
    }
}
