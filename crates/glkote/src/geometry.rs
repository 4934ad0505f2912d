//! Where each window is, in a client's pixels.

use protocol::{Axis, Layout, Size, WindowId, WindowKind};

use crate::metrics::{Measure, Metrics, Pair};

pub struct Frame {
    pub id: WindowId,
    pub kind: WindowKind,
    pub rock: u32,
    pub corner: Pair,
    pub extent: Pair,
}

pub struct Geometry<'a> {
    pub metrics: &'a Metrics,
    /// The rows that a grid has.
    pub rows_of: &'a dyn Fn(WindowId) -> u32,
}

impl Geometry<'_> {
    /// In the order of the layout.
    pub fn frames(&self, layout: &Layout) -> Vec<Frame> {
        let Metrics { screen, outspacing, .. } = *self.metrics;
        let extent = [0, 1].map(|axis| (screen[axis] - 2.0 * outspacing[axis]).floor().max(0.0));
        self.place(layout, outspacing.map(f64::ceil), extent)
    }

    fn place(&self, layout: &Layout, mut corner: Pair, extent: Pair) -> Vec<Frame> {
        let (axis, children) = match layout {
            &Layout::Window { id, kind, rock, .. } => {
                return vec![Frame { id, kind, rock, corner, extent }];
            }
            Layout::Split { axis, children, .. } => (usize::from(*axis == Axis::Column), children),
        };
        let (total, gap) = (extent[axis], self.metrics.inspacing[axis].ceil());
        let wishes: Vec<_> = children.iter().map(|it| self.wish(it, axis, total)).collect();
        let gaps = gap * (children.len() as f64 - 1.0);
        let rest = (total - gaps - wishes.iter().flatten().sum::<f64>()).max(0.0);
        let (end, mut frames) = (corner[axis] + total, Vec::new());
        for (child, wish) in children.iter().zip(wishes) {
            let mut own = extent;
            own[axis] = wish.unwrap_or(rest).min(end - corner[axis]);
            frames.extend(self.place(child, corner, own));
            corner[axis] = end.min(corner[axis] + own[axis] + gap);
        }
        frames
    }

    /// The pixels that something asks for, of `total`. `None` if it takes the rest.
    fn wish(&self, layout: &Layout, axis: usize, total: f64) -> Option<f64> {
        let windows = layout.windows();
        let measure = self.measure(windows.first()?.1);
        Some(match layout.size() {
            _ if windows.iter().all(|it| it.0 == WindowId::PROMPT) => 0.0,
            Size::Rest => return None,
            Size::Content => self.height_of_grids(layout),
            Size::Percent(percent) => (total * f64::from(percent) / 100.0).round(),
            Size::Characters(count) => measure.extent(count, axis),
            Size::Pixels(0) => 0.0,
            Size::Pixels(count) => self.metrics.graphics.extent(count, axis),
        })
    }

    fn height_of_grids(&self, layout: &Layout) -> f64 {
        let (axis, children) = match layout {
            &Layout::Window { id, .. } => {
                let rows = (self.rows_of)(id);
                return if rows == 0 { 0.0 } else { self.metrics.grid.extent(rows, 1) };
            }
            Layout::Split { axis, children, .. } => (axis, children),
        };
        let join = |above: f64, next: f64| match axis {
            Axis::Row => above.max(next),
            Axis::Column => above + self.metrics.inspacing[1].ceil() + next,
        };
        children.iter().map(|it| self.height_of_grids(it)).reduce(join).unwrap_or(0.0)
    }

    fn measure(&self, kind: WindowKind) -> Measure {
        if kind == WindowKind::Grid { self.metrics.grid } else { self.metrics.buffer }
    }
}
