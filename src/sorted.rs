//! Sorting. The standard library's is quicker, but takes over a kilobyte of download for each type
//! that is sorted, and none of our lists is long.

use std::collections::BinaryHeap;

pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}

/// Items with equal keys keep their order.
pub fn sorted_by_key<T>(items: &[T], key: impl Fn(&T) -> i64) -> impl Iterator<Item = &T> {
    let order: Vec<(i64, usize)> = items.iter().map(key).zip(0..).collect();
    sorted(order).into_iter().map(|(_, index)| &items[index])
}
