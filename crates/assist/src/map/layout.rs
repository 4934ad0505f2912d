//! Gives each room a cell of a grid, one move at a time.
//!
//! A passage that is drawn in its true direction is a *tie*, and stays one: rooms only ever slide
//! in ways that keep all ties, so what was east of its neighbour is still east. Rooms that ties
//! join are an *island*. Stairs start a new one, so a cellar need not fit among the rooms above it.

use std::collections::BinaryHeap;

use super::Bearing;
use super::islands::Link;
use super::point::Point;

/// The costs by which one arrangement is preferred to another.
const ROOMS_IN_ONE_CELL: i32 = 10_000;
const LINE_THROUGH_ROOM: i32 = 60;
const LINES_CROSSING: i32 = 24;
const CELL_OF_LINE: i32 = 4;
const ROOM_MOVED: i32 = 1;
/// A passage that would cost more to straighten is left to bend.
const BEND: i32 = 50;
/// The most cells that a room slides to straighten one.
const LONGEST_SLIDE: usize = 5;

#[derive(Clone, Default)]
pub struct Layout {
    pub cells: Vec<Point>,
    /// For each room, the one that stands for its island.
    pub islands: Vec<usize>,
    ties: Vec<(usize, usize)>,
    pub links: Vec<Link>,
}

impl Layout {
    /// Places a new room, which has been reached `from` another.
    pub fn add(&mut self, from: Option<usize>, bearing: Option<Bearing>) {
        let room = self.cells.len();
        if let (Some(from), Some(step)) = (from, bearing.and_then(Bearing::step)) {
            *self = self.grown(from, step);
        } else {
            let near = from.or(room.checked_sub(1)).map(|it| self.cells[it]);
            self.cells.push(near.unwrap_or_default() + side(bearing));
            self.islands.push(room);
        }
        self.settle();
    }

    /// Takes in a passage, as a tie if that can be done neatly.
    pub fn join(&mut self, from: usize, to: usize, bearing: Option<Bearing>) {
        match bearing.and_then(Bearing::step).and_then(|step| self.tied(from, to, step)) {
            Some(layout) => *self = layout,
            None => {
                let is_stairs = matches!(bearing, Some(Bearing::Up | Bearing::Down));
                self.links.push(Link { from, to, step: side(bearing), is_stairs });
            }
        }
        self.settle();
    }

    fn tied(&self, from: usize, to: usize, mut step: Point) -> Option<Self> {
        let mut loose = self.clone();
        loose.ties.retain(|&tie| tie != (from, to) && tie != (to, from));
        if loose.ties.len() < self.ties.len() {
            // East one way and north the other: the passage turns a corner.
            let now = (self.cells[to] - self.cells[from]).signum();
            step = Some(now + step).filter(|sum| sum.length() == 1 && sum.span() == 3)?;
        }
        let ends = [(to, from, step), (from, to, step * -1)];
        let [one, other] = [from, to].map(|room| self.islands[room]);
        let mut options: Vec<_> = match one == other {
            true => ends.into_iter().filter_map(|(a, b, step)| loose.aligned(a, b, step)).collect(),
            false => {
                let (room, anchor, step) = ends[usize::from(self.size(one) < self.size(other))];
                (1..=4).map(|reach| self.merged(room, anchor, step * reach)).collect()
            }
        };
        options.iter_mut().for_each(|option| option.ties.push((from, to)));
        let limit = BEND + self.cost(one) + if one == other { 0 } else { self.cost(other) };
        let cost = |layout: &Self| layout.cost(layout.islands[from]);
        options.into_iter().min_by_key(cost).filter(|best| cost(best) <= limit)
    }

    fn rooms_of(&self, island: usize) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&room| self.islands[room] == island)
    }

    fn size(&self, island: usize) -> usize {
        self.rooms_of(island).count()
    }

    /// With a room more, a `step` or several `from` another.
    fn grown(&self, from: usize, step: Point) -> Self {
        if let Some(layout) = self.grown_past_a_corner(from, step) {
            return layout;
        }
        let (island, wanted) = (self.islands[from], self.cells[from] + step);
        let with_room = |base: &Self, reach: i32| {
            let mut layout = base.clone();
            layout.ties.push((from, layout.cells.len()));
            layout.cells.push(layout.cells[from] + step * reach);
            layout.islands.push(island);
            layout
        };
        let plain = with_room(self, 1);
        if plain.cost(island) <= self.cost(island) + CELL_OF_LINE {
            return plain;
        }
        let near = self.rooms_of(island).filter(|&it| (self.cells[it] - wanted).length() <= 1);
        let slid = near.flat_map(|room| Point::AXES.map(|axis| self.slid(room, axis)));
        let bases: Vec<_> = slid.chain([self.clone()]).collect();
        let is_free = |&reach: &i32| !self.cells.contains(&(self.cells[from] + step * reach));
        let beyond = with_room(self, (1..).find(is_free).unwrap_or(1));
        let options = bases.iter().flat_map(|base| [1, 2].map(|reach| with_room(base, reach)));
        let cost = |it: &Self| {
            let moved = self.cells.iter().zip(&it.cells).filter(|(old, new)| old != new);
            it.cost(island) + ROOM_MOVED * moved.count() as i32
        };
        options.chain([beyond]).min_by_key(cost).unwrap_or(plain)
    }

    /// If a neighbour already lies that way, and yet this is another room, then the passage from
    /// the neighbour turns a corner. So it is in Zork I, from North of House to Behind House.
    fn grown_past_a_corner(&self, from: usize, step: Point) -> Option<Self> {
        let is_in_the_way = |&(a, b): &(usize, usize)| {
            (a == from || b == from)
                && (self.cells[a + b - from] - self.cells[from]).signum() == step
        };
        let mut loose = self.clone();
        let tie = loose
            .ties
            .remove(self.ties.iter().position(is_in_the_way).filter(|_| step.span() == 2)?);
        let (neighbour, island) = (tie.0 + tie.1 - from, self.islands[from]);
        // The passage most likely goes round something, and so turns the way that the path to the
        // neighbour did.
        let across = Point::at(step.y.abs(), step.x.abs());
        let aside = |&(a, b): &(usize, usize)| {
            let offset = self.cells[if a == neighbour { b } else { a }] - self.cells[neighbour];
            Some((offset.x * across.x + offset.y * across.y).signum())
                .filter(|&it| it != 0 && (a == neighbour || b == neighbour))
        };
        let side = loose.ties.iter().find_map(aside).unwrap_or(1);
        let slid = [side, -side].into_iter().map(|side| loose.slid(from, across * side));
        let mut turned = slid
            .filter(|it| it.cells[neighbour] == self.cells[neighbour])
            .find(|it| it.cost(island) < ROOMS_IN_ONE_CELL)?;
        turned.ties.push(tie);
        Some(turned.grown(from, step))
    }

    /// With `room` a cell further along `axis`, and all that must then go with it.
    fn slid(&self, room: usize, axis: Point) -> Self {
        let mut layout = self.clone();
        let mut pending = vec![room];
        while let Some(room) = pending.pop() {
            let (old, new) = (self.cells[room], self.cells[room] + axis);
            if std::mem::replace(&mut layout.cells[room], new) == new {
                continue;
            }
            let ends = self.ties.iter().filter(|&&(a, b)| a == room || b == room);
            let is_strained = |&other: &usize| {
                (self.cells[other] - new).signum() != (self.cells[other] - old).signum()
            };
            pending.extend(ends.map(|&(a, b)| a + b - room).filter(is_strained));
            pending.extend(self.rooms_of(self.islands[room]).filter(|&it| self.cells[it] == new));
        }
        layout
    }

    /// With `room` slid until it lies in the direction `step` from `anchor`.
    fn aligned(&self, room: usize, anchor: usize, step: Point) -> Option<Self> {
        let mut layout = self.clone();
        for _ in 0..=LONGEST_SLIDE {
            let axis = match (step - (layout.cells[room] - layout.cells[anchor]).signum()).signum()
            {
                Point { x: 0, y: 0 } => return Some(layout),
                Point { x: 0, y } => Point::at(0, y),
                Point { x, .. } => Point::at(x, 0),
            };
            layout = Some(layout.slid(room, axis))
                .filter(|it| it.cells[anchor] == self.cells[anchor])?;
        }
        None
    }

    /// With the island of `room` made part of that of `anchor`, and the two an `offset` apart.
    fn merged(&self, room: usize, anchor: usize, offset: Point) -> Self {
        let mut layout = self.clone();
        layout.shift(self.islands[room], self.cells[anchor] + offset - self.cells[room]);
        self.rooms_of(self.islands[room]).for_each(|it| layout.islands[it] = self.islands[anchor]);
        layout
    }

    pub fn shift(&mut self, island: usize, by: Point) {
        for (cell, _) in self.cells.iter_mut().zip(&self.islands).filter(|it| *it.1 == island) {
            *cell = *cell + by;
        }
    }

    /// What an island's rooms and ties cover, in half cells and in order. Each comes with whether
    /// it is a room.
    pub fn footprint(&self, island: usize) -> Vec<(Point, bool)> {
        let mut points: Vec<_> =
            self.rooms_of(island).map(|it| (self.cells[it] * 2, true)).collect();
        for &(a, b) in self.ties.iter().filter(|tie| self.islands[tie.0] == island) {
            let span = (self.cells[b] - self.cells[a]) * 2;
            let part = |whole: i32, index: i32| whole * index / span.length();
            let along = |index| Point::at(part(span.x, index), part(span.y, index));
            points.extend((1..span.length()).map(|it| (self.cells[a] * 2 + along(it), false)));
        }
        // A heap sorts in much less code than a slice does.
        BinaryHeap::from(points).into_sorted_vec()
    }

    fn cost(&self, island: usize) -> i32 {
        let points = self.footprint(island);
        let clash = |pair: &[(Point, bool)]| match (pair[0].1, pair[1].1) {
            _ if pair[0].0 != pair[1].0 => 0,
            (true, true) => ROOMS_IN_ONE_CELL,
            (false, false) => LINES_CROSSING,
            _ => LINE_THROUGH_ROOM,
        };
        points.len() as i32 * CELL_OF_LINE / 2 + points.windows(2).map(clash).sum::<i32>()
    }
}

/// Where a room had best lie from the one that this way leads out of.
fn side(bearing: Option<Bearing>) -> Point {
    let stairs = Point::at(0, if bearing == Some(Bearing::Up) { -1 } else { 1 });
    bearing.and_then(Bearing::step).unwrap_or(stairs)
}
