//! Keeps the islands of a [`Layout`] apart, and each near the larger ones that it hangs from.

use super::layout::Layout;
use super::point::{Point, PointSet};

/// Between two islands of at least so many rooms, a cell is left empty.
const REGION: usize = 4;
/// An island stays where it is unless moving would shorten its links by more half cells.
const INERTIA: i32 = 4;
/// What it costs, in the same half cells, for an upper room not to be higher on the map.
const WRONG_FLOOR: i32 = 20;

/// A passage that is not a tie.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// Where the one had best lie from the other.
    pub step: Point,
    /// The passage leads up or down, so one room belongs higher on the map than the other.
    pub is_stairs: bool,
}

/// The half cells that the islands settled so far have taken.
#[derive(Default)]
struct Taken {
    all: PointSet,
    /// The half cells that regions have taken, with the margin around them.
    regions: PointSet,
}

impl Layout {
    /// From the largest to the smallest, so it is the small ones that give way.
    pub(super) fn settle(&mut self) {
        let mut sizes = vec![0; self.cells.len()];
        self.islands.iter().for_each(|&island| sizes[island] += 1);
        let mut is_settled = vec![false; sizes.len()];
        let mut taken = Taken::default();
        let waiting = |sizes: &[usize]| (0..sizes.len()).rev().max_by_key(|&island| sizes[island]);
        while let Some(island) = waiting(&sizes).filter(|&island| sizes[island] > 0) {
            let is_region = std::mem::take(&mut sizes[island]) >= REGION;
            let own: Vec<_> = self.footprint(island).into_iter().map(|it| it.0).collect();
            let by = self.best_shift(island, &is_settled, &|by| {
                let points = if is_region { &taken.regions } else { &taken.all };
                own.iter().all(|&it| !points.contains(it + by * 2))
            });
            self.shift(island, by);
            is_settled[island] = true;
            for point in own.into_iter().map(|it| it + by * 2) {
                taken.all.insert(point);
                let margin = (0..=2).flat_map(Point::ring).filter(|_| is_region);
                for step in margin {
                    taken.regions.insert(point + step);
                }
            }
        }
    }

    fn best_shift(
        &self,
        island: usize,
        is_settled: &[bool],
        is_clear: &dyn Fn(Point) -> bool,
    ) -> Point {
        let wish = |link: &Link| {
            let [from, to] = [link.from, link.to].map(|room| self.islands[room]);
            let by = self.cells[link.from] + link.step - self.cells[link.to];
            (to == island && is_settled[from])
                .then_some(by)
                .or((from == island && is_settled[to]).then_some(by * -1))
                .map(|by| (by, link.step.y * if to == island { 1 } else { -1 }, link.is_stairs))
        };
        // Each is a shift, with whether that leaves the island below (1) or above (-1) the other.
        let wishes: Vec<(Point, i32, bool)> = self.links.iter().filter_map(wish).collect();
        let strain = |by: Point| {
            let own = |&(wish, side, is_stairs): &(Point, i32, bool)| {
                let is_on_wrong_floor = is_stairs && (by.y - wish.y) * side < 0;
                (wish - by).span() + if is_on_wrong_floor { WRONG_FLOOR } else { 0 }
            };
            wishes.iter().map(own).sum::<i32>()
        };
        let first = wishes.iter().find(|it| it.2).or(wishes.first());
        let (stay, start) = (Point::default(), first.map(|it| it.0).unwrap_or_default());
        let ring = |radius| Point::ring(radius).map(|it| start + it).filter(|&it| is_clear(it));
        let nearest = (0..).find(|&radius| ring(radius).next().is_some()).unwrap_or(0);
        let options = (nearest..=nearest + 1).flat_map(ring).chain(is_clear(stay).then_some(stay));
        let cost = |&by: &Point| (strain(by) + if by == stay { 0 } else { INERTIA }, by.span());
        options.min_by_key(cost).unwrap_or(stay)
    }
}
