//! A cell of the map's grid, or the way from one to another. South is down the page.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const AXES: [Self; 4] = [Self::at(1, 0), Self::at(0, 1), Self::at(-1, 0), Self::at(0, -1)];

    pub const fn at(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn signum(self) -> Self {
        Self::at(self.x.signum(), self.y.signum())
    }

    /// In a king's moves.
    pub fn length(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    /// In half cells, with a diagonal as three.
    pub fn span(self) -> i32 {
        self.x.abs() + self.y.abs() + self.length()
    }

    /// Those that are so many moves from the origin.
    pub fn ring(radius: i32) -> impl Iterator<Item = Self> {
        let side =
            move |along| [(along, -radius), (radius, along), (-along, radius), (-radius, -along)];
        let points = (-radius..radius).flat_map(side).chain((radius == 0).then_some((0, 0)));
        points.map(|(x, y)| Self::at(x, y))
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
