//! Leads passages between the rooms, since one that ran behind a room would seem to enter it.
//! The router works in half cells: a room is at even coordinates, and the gaps around it are odd.

use super::point::{Point, PointSet};

/// Among routes that cost the same, this order decides.
const STEPS: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
/// What a step costs beside its length.
const SHARED_POINT: i32 = 7;
const TURN: i32 = 1;

/// One end of a route.
#[derive(Clone, Copy)]
pub struct End {
    pub cell: Point,
    /// The step out of the room, where that is fixed.
    pub door: Option<Point>,
}

/// The last point of a route that the search has begun.
#[derive(Clone, Copy)]
struct Node {
    at: Point,
    cost: i32,
    /// The step that led here, and the index of the node that it was taken from.
    step: Point,
    previous: Option<usize>,
}

#[derive(Default)]
pub struct Router {
    rooms: PointSet,
    /// By the routes found so far.
    used: PointSet,
}

impl Router {
    pub fn new(cells: impl Iterator<Item = Point>) -> Self {
        let mut router = Self::default();
        for cell in cells {
            router.rooms.insert(cell * 2);
        }
        router
    }

    /// The points from one room's centre to another's, along the cheapest way. Later routes keep
    /// clear of it where they can.
    pub fn route(&mut self, from: End, to: End) -> Vec<Point> {
        let route = self.search(from, to).unwrap_or_else(|| vec![from.cell * 2, to.cell * 2]);
        for &point in route.iter().filter(|&&it| !self.rooms.contains(it)) {
            self.used.insert(point);
        }
        route
    }

    /// A*. Costs are small whole numbers, so its queue is a stack of nodes for each estimate.
    fn search(&self, from: End, to: End) -> Option<Vec<Point>> {
        let (start, end) = (from.cell * 2, to.cell * 2);
        let mut nodes = vec![Node { at: start, cost: 0, step: Point::default(), previous: None }];
        let (mut queue, mut lowest) = (vec![vec![0]], 0);
        let mut visited = PointSet::default();
        loop {
            let Some(index) = queue.get_mut(lowest)?.pop() else {
                lowest += 1;
                continue;
            };
            let node = nodes[index];
            if node.at == end {
                return Some(trace(&nodes, index));
            }
            if !visited.insert(node.at) {
                continue;
            }
            for step in STEPS.map(|(x, y)| Point::at(x, y)) {
                let at = node.at + step;
                let can_leave = node.at != start || from.door.is_none_or(|door| door == step);
                let can_enter = match at == end {
                    true => to.door.is_none_or(|door| door == step * -1),
                    false => !self.rooms.contains(at),
                };
                if !can_leave || !can_enter || self.cuts_corner(node.at, at) {
                    continue;
                }
                let shared = if self.used.contains(at) { SHARED_POINT } else { 0 };
                let turn = if step == node.step { 0 } else { TURN };
                let cost = node.cost + step.span() + shared + turn;
                let estimate = (cost + (end - at).span()) as usize;
                queue.resize(queue.len().max(estimate + 1), Vec::new());
                queue[estimate].push(nodes.len());
                nodes.push(Node { at, cost, step, previous: Some(index) });
            }
        }
    }

    /// Between the middles of two sides, a diagonal would cut the corner off a room.
    fn cuts_corner(&self, from: Point, to: Point) -> bool {
        let corners = [Point::at(to.x, from.y), Point::at(from.x, to.y)];
        from.x != to.x && from.y != to.y && corners.iter().any(|&it| self.rooms.contains(it))
    }
}

fn trace(nodes: &[Node], last: usize) -> Vec<Point> {
    let indices = std::iter::successors(Some(last), |&index| nodes[index].previous);
    let mut points: Vec<_> = indices.map(|index| nodes[index].at).collect();
    points.reverse();
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    fn end(x: i32, y: i32, door: Option<(i32, i32)>) -> End {
        End { cell: Point::at(x, y), door: door.map(|(x, y)| Point::at(x, y)) }
    }

    fn row_of(rooms: i32) -> Router {
        Router::new((0..rooms).map(|x| Point::at(x, 0)))
    }

    #[test]
    fn neighbours_are_joined_by_a_straight_line() {
        let route = row_of(2).route(end(0, 0, None), end(1, 0, None));
        assert_eq!(route, [0, 1, 2].map(|x| Point::at(x, 0)));
    }

    #[test]
    fn a_second_route_keeps_clear_of_the_first() {
        let mut router = row_of(2);
        let [first, second] = [(); 2].map(|()| router.route(end(0, 0, None), end(1, 0, None)));
        assert!(!second.contains(&first[1]));
    }

    #[test]
    fn a_route_uses_its_doors_and_goes_around_rooms() {
        let cells: Vec<_> = (0..=2).flat_map(Point::ring).collect();
        for (out, back) in STEPS.into_iter().flat_map(|out| STEPS.map(|back| (out, back))) {
            let (from, to) = (end(-1, 0, Some(out)), end(2, 1, Some(back)));
            let route = Router::new(cells.iter().copied()).route(from, to);
            let last = route.len() - 1;
            assert_eq!([route[0], route[last]], [Point::at(-2, 0), Point::at(4, 2)]);
            assert_eq!(Some(route[1] - route[0]), from.door);
            assert_eq!(Some(route[last - 1] - route[last]), to.door);
            assert!(route.windows(2).all(|pair| (pair[1] - pair[0]).length() == 1));
            for pair in route[1..last].windows(2) {
                let around = [0, 1].map(|a| [0, 1].map(|b| Point::at(pair[a].x, pair[b].y)));
                assert!(cells.iter().all(|&cell| !around.as_flattened().contains(&(cell * 2))));
            }
        }
    }
}
