//! Lays out the nodes of a trie, in breadth-first order.
//!
//! Sorted entries meet each depth's nodes from left to right. So once the nodes of each depth have been counted,
//! every node can go straight to its final place. An entry adds a node for each code that it does not share with
//! the entry before:
//!
//! ```text
//! entry    shared    new nodes, as code@depth
//! car      0         c@1 a@2 r@3
//! cat      2         t@3
//! cats     3         s@4
//! ```

use std::cmp::Ordering;

use super::sort::SortedCopy;
use super::strings::{Spans, compare};
use super::{Codebook, Link, Node, NodeId, TrieError};

pub(super) struct LaidOut {
    pub(super) nodes: Vec<Node>,
    /// By node.
    pub(super) entries: Vec<u32>,
}

/// Entries spelled in codes, none of them empty.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) codebook: &'a Codebook,
    pub(super) codes: &'a [u8],
    pub(super) spans: &'a Spans,
}

impl Source<'_> {
    pub(super) fn lay_out(self) -> Result<LaidOut, TrieError> {
        if let Some(layout) = self.lay_out_if_sorted(|place| place as u32)? {
            return Ok(layout);
        }
        let SortedCopy { bytes, spans, order } = self.spans.sorted_copy(self.codes);
        let sorted = Source { codebook: self.codebook, codes: &bytes, spans: &spans };
        Ok(sorted.lay_out_if_sorted(|place| order[place])?.expect("they have been sorted"))
    }

    /// `entry_at` gives the id of the entry at each place.
    fn lay_out_if_sorted(self, entry_at: impl Fn(usize) -> u32) -> Result<Option<LaidOut>, TrieError> {
        let mut shared_prefixes = Vec::with_capacity(self.spans.len());
        // By depth, how many more nodes it has than the depth above.
        let mut width_changes = vec![0_isize; 2];
        let mut previous = 0..0;
        for span in self.spans.iter() {
            let comparison = compare(self.codes, previous, span.clone());
            if comparison.order == Ordering::Greater {
                return Ok(None);
            }
            if width_changes.len() < span.len() + 2 {
                width_changes.resize(span.len() + 2, 0);
            }
            width_changes[comparison.shared + 1] += 1;
            width_changes[span.len() + 1] -= 1;
            shared_prefixes.push(comparison.shared as u32);
            previous = span;
        }

        // By depth, the next node to be used.
        let mut next_free = vec![1_u32];
        let (mut width, mut total) = (0, 1);
        for change in &width_changes[1..] {
            next_free.push(total as u32);
            width += change;
            total += width as usize;
        }
        if total >= Link::MAX_NODES {
            return Err(TrieError::TooLarge { limit: Link::MAX_NODES - 1, value: total });
        }

        let (mut nodes, mut entries) = (vec![Node::default(); total], vec![0; total]);
        nodes[0] = Node::new(0, Link::new(NodeId(1), 0));
        let has_escapes = self.codebook.has_escapes();
        for (place, (span, shared)) in self.spans.iter().zip(shared_prefixes).enumerate() {
            let (codes, shared) = (&self.codes[span], shared as usize);
            // A repeated entry adds no node, so the first of its kind keeps the place.
            if shared == codes.len() {
                continue;
            }
            // The shared prefix ends at the latest node of its depth.
            nodes[next_free[shared] as usize - 1].add_code(codes[shared]);
            let mut take_node = |depth: usize, child_codes: u32, class: u32| {
                let node = next_free[depth] as usize;
                nodes[node] = Node::new(child_codes, Link::new(NodeId(next_free[depth + 1]), class));
                next_free[depth] += 1;
                node
            };
            for (depth, &code) in codes.iter().enumerate().skip(shared + 1) {
                take_node(depth, 1 << code, 0);
            }
            let len = if has_escapes { self.codebook.decode(codes).count() } else { codes.len() };
            entries[take_node(codes.len(), 0, Link::class_of(len))] = entry_at(place);
        }
        Ok(Some(LaidOut { nodes, entries }))
    }
}
