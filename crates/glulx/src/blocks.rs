//! The blocks of the heap, in a binary trie on their addresses.
//!
//! Each branch knows the widest gap between its blocks, so the first gap that is long enough is
//! found without a look at the others. A change makes new branches only on the way to its block, and
//! the levels of undo share the rest.

use std::rc::Rc;

/// Blocks that lie apart.
#[derive(Clone, Default)]
pub struct Blocks(Option<Rc<Node>>);

struct Node {
    /// The addresses of the first and last blocks, and where the last one ends.
    first: u32,
    last: u32,
    end: u32,
    count: usize,
    widest_gap: u32,
    /// The highest bit in which any addresses differ is clear in one half, and set in the other.
    halves: Option<[Rc<Node>; 2]>,
}

impl Blocks {
    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(0, |it| it.count)
    }

    /// Each block's address and length, in order.
    pub fn to_vec(&self) -> Vec<[u32; 2]> {
        let (mut pending, mut all) = (Vec::from_iter(&self.0), Vec::new());
        while let Some(node) = pending.pop() {
            match &node.halves {
                Some([low, high]) => pending.extend([high, low]),
                None => all.push([node.first, node.end - node.first]),
            }
        }
        all
    }

    /// The lowest address from `start` on where so many bytes are free. No block is before `start`.
    pub fn first_gap(&self, start: u32, length: u32) -> u32 {
        let Some(mut node) = self.0.as_ref().filter(|it| it.first - start < length) else {
            return start;
        };
        while let Some([low, high]) = node.halves.as_ref().filter(|_| node.widest_gap >= length) {
            node = if low.widest_gap.max(high.first - low.end) >= length { low } else { high };
        }
        node.end
    }

    /// The place must be free.
    pub fn insert(&mut self, address: u32, length: u32) {
        let (first, last, end) = (address, address, address + length);
        let block = Rc::new(Node { first, last, end, count: 1, widest_gap: 0, halves: None });
        self.0 = Some(self.0.iter().fold(block, |block, root| with(root, block)));
    }

    /// Says whether a block started there.
    pub fn remove(&mut self, address: u32) -> bool {
        let count = self.count();
        self.0 = self.0.as_ref().and_then(|it| without(it, address));
        self.count() < count
    }
}

fn join(low: Rc<Node>, high: Rc<Node>) -> Rc<Node> {
    Rc::new(Node {
        first: low.first,
        last: high.last,
        end: high.end,
        count: low.count + high.count,
        widest_gap: low.widest_gap.max(high.widest_gap).max(high.first - low.end),
        halves: Some([low, high]),
    })
}

fn with(node: &Rc<Node>, block: Rc<Node>) -> Rc<Node> {
    let shared_bits = |address: u32| (node.first ^ address).leading_zeros();
    let (own, blocks) = (shared_bits(node.last), shared_bits(block.first));
    match &node.halves {
        Some([low, high]) if blocks > own => join(with(low, block), high.clone()),
        Some([low, high]) if blocks == own => join(low.clone(), with(high, block)),
        _ if block.first < node.first => join(block, node.clone()),
        _ => join(node.clone(), block),
    }
}

fn without(node: &Rc<Node>, address: u32) -> Option<Rc<Node>> {
    let halves = match &node.halves {
        Some([low, high]) if address < high.first => [without(low, address), Some(high.clone())],
        Some([low, high]) => [Some(low.clone()), without(high, address)],
        None => return (node.first != address).then(|| node.clone()),
    };
    halves.into_iter().flatten().reduce(join)
}

#[cfg(test)]
mod tests {
    use protocol::SplitMix;

    use super::*;

    #[test]
    fn a_block_goes_where_a_search_from_the_start_would_put_it() {
        const START: u32 = 0x1f00;
        let (mut dice, mut blocks) = (SplitMix(1), Blocks::default());
        let mut list = Vec::<[u32; 2]>::new();
        for _ in 0..5000 {
            let roll = dice.next_u64() as usize;
            if roll % 5 < 2 && !list.is_empty() {
                let [address, length] = list.remove(roll / 5 % list.len());
                assert!(length == 1 || !blocks.remove(address + 1));
                assert!(blocks.remove(address) && !blocks.remove(address));
            } else {
                let (length, mut address, mut index) = (1 + (roll / 5 % 40) as u32, START, 0);
                while let Some([next, taken]) =
                    list.get(index).filter(|it| it[0] - address < length)
                {
                    (address, index) = (next + taken, index + 1);
                }
                assert_eq!(blocks.first_gap(START, length), address);
                list.insert(index, [address, length]);
                blocks.insert(address, length);
            }
            assert_eq!((blocks.to_vec(), blocks.count()), (list.clone(), list.len()));
        }
    }
}
