//! A cell of the map's grid, or the way from one to another.

use std::ops::{Add, Mul, Sub};

use serde::Serialize;
use tsify::Tsify;

use super::Bearing;

/// East and south are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub(super) const AXES: [Self; 4] =
        [Self::at(1, 0), Self::at(0, 1), Self::at(-1, 0), Self::at(0, -1)];

    pub(super) const fn at(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(super) fn signum(self) -> Self {
        Self::at(self.x.signum(), self.y.signum())
    }

    /// In a king's moves.
    pub(super) fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    /// In half cells, with a diagonal as three.
    pub(super) fn span(self) -> i32 {
        self.x.abs() + self.y.abs() + self.length()
    }

    /// The points that are `radius` moves from the origin.
    pub(super) fn ring(radius: i32) -> impl Iterator<Item = Self> {
        let side =
            move |along| [(along, -radius), (radius, along), (-along, radius), (-radius, -along)];
        let points = (-radius..radius).flat_map(side).chain((radius == 0).then_some((0, 0)));
        points.map(|(x, y)| Self::at(x, y))
    }
}

impl Bearing {
    /// `None` unless it is a point of the compass.
    pub(super) fn step(self) -> Option<Point> {
        let steps = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];
        steps.get(self as usize).map(|&(x, y)| Point { x, y })
    }
}

/// A sorted list, which takes less code than a hash set.
#[derive(Default)]
pub struct PointSet(Vec<Point>);

impl PointSet {
    pub fn contains(&self, point: Point) -> bool {
        self.0.binary_search(&point).is_ok()
    }

    /// Says whether it is new.
    pub fn insert(&mut self, point: Point) -> bool {
        let Err(index) = self.0.binary_search(&point) else { return false };
        self.0.insert(index, point);
        true
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::at(self.x * factor, self.y * factor)
    }
}
