//! A list of things on the screen, in which those at one place are quick to find.
//!
//! Each new mark looks for those that it hides. Scopa draws a table of cards in 11,000 strokes, and
//! looking at every stroke each time took seconds. Marks that are drawn one after another lie
//! together, so each run of them keeps the rectangle that holds it.

use crate::{Area, Mark};

const RUN_LENGTH: usize = 64;

pub trait Placed {
    fn place(&self) -> Area;
}

impl Placed for Mark {
    fn place(&self) -> Area {
        self.visible
    }
}

#[derive(Clone)]
pub struct DisplayList<T> {
    /// From the bottom up. None is empty.
    runs: Vec<Run<T>>,
    length: usize,
}

#[derive(Clone)]
struct Run<T> {
    /// The run's bounds, which may be larger than they need be.
    bounds: Area,
    items: Vec<T>,
}

impl<T> Default for DisplayList<T> {
    fn default() -> Self {
        Self { runs: Vec::new(), length: 0 }
    }
}

impl<T: Placed> DisplayList<T> {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.runs.iter().flat_map(|run| &run.items)
    }

    pub fn push(&mut self, item: T) {
        self.length += 1;
        match self.runs.last_mut().filter(|run| run.items.len() < RUN_LENGTH) {
            Some(run) => {
                run.bounds = run.bounds.union(item.place());
                run.items.push(item);
            }
            None => self.runs.push(Run { bounds: item.place(), items: vec![item] }),
        }
    }

    pub fn pop_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Option<T> {
        let item = self.runs.last_mut()?.items.pop_if(|it| is_wanted(it))?;
        self.runs.pop_if(|run| run.items.is_empty());
        self.length -= 1;
        Some(item)
    }

    /// Replaces each item that reaches into `area` and `gives_way` with whatever `change` adds to
    /// its list. Gives the number of items replaced.
    pub fn replace(
        &mut self,
        area: Area,
        gives_way: impl Fn(&T) -> bool,
        mut change: impl FnMut(T, &mut Vec<T>),
    ) -> usize {
        let is_changed = |item: &T| item.place().meets(area) && gives_way(item);
        let (mut changed, mut has_long_run) = (0, false);
        for run in self.runs.iter_mut().filter(|run| run.bounds.meets(area)) {
            let Some(first) = run.items.iter().position(is_changed) else { continue };
            self.length -= run.items.len();
            for item in run.items.split_off(first) {
                if is_changed(&item) {
                    changed += 1;
                    change(item, &mut run.items);
                } else {
                    run.items.push(item);
                }
            }
            self.length += run.items.len();
            run.bounds = run.items.iter().map(T::place).reduce(Area::union).unwrap_or_default();
            has_long_run |= run.items.len() > 2 * RUN_LENGTH;
        }
        if changed > 0 {
            self.runs.retain(|run| !run.items.is_empty());
        }
        if has_long_run || self.runs.len() > 4 + 4 * self.length / RUN_LENGTH {
            *self = std::mem::take(&mut self.runs).into_iter().flat_map(|run| run.items).collect();
        }
        changed
    }
}

impl<T: Placed> FromIterator<T> for DisplayList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::SplitMix;

    thread_local!(static LOOKS: Cell<usize> = const { Cell::new(0) });

    impl Placed for Area {
        fn place(&self) -> Area {
            LOOKS.set(LOOKS.get() + 1);
            *self
        }
    }

    #[test]
    fn it_holds_what_a_plain_list_would() {
        let (mut list, mut plain) = (DisplayList::default(), Vec::<Area>::new());
        let mut random = SplitMix(1);
        for count in 0..3000 {
            let side = if count % 200 == 0 { 300 } else { 20 };
            let [x, y, width, height] =
                [400, 400, side, side].map(|it| 1 + (random.next_u64() % it) as i32);
            let new = Area { x, y, width, height };
            let cut = |it: Area| it.around(it.within(new)).collect::<Vec<_>>();
            list.replace(new, |_| true, |it, parts| parts.extend(cut(it)));
            plain = plain
                .into_iter()
                .flat_map(|it| if it.meets(new) { cut(it) } else { vec![it] })
                .collect();
            list.push(new);
            plain.push(new);
            assert!(list.len() == plain.len() && list.iter().eq(&plain), "after {count}");
        }
    }

    #[test]
    fn a_stroke_looks_at_few_of_the_strokes_before_it() {
        let mut list = DisplayList::default();
        for count in 0..10_000 {
            let stroke = Area { x: count % 100, y: count / 100, width: 1, height: 1 };
            list.replace(stroke, |_| true, |_, _| {});
            list.push(stroke);
        }
        assert!(LOOKS.get() < 10_000 * 2 * RUN_LENGTH, "{}", LOOKS.get());
    }
}
