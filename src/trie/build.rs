//! Builds the nodes of a trie in breadth-first order, in two passes over the sorted entries.
//!
//! Each entry adds a node for every code that it does not share with the entry before:
//!
//! ```text
//! entry    shared    new nodes, as code@depth
//! car      0         c@1 a@2 r@3
//! cat      2         t@3
//! cats     3         s@4
//! ```
//!
//! Sorted entries add the nodes of each depth from left to right. So the first pass counts the nodes at each depth, and the
//! second writes every node straight to its final index, with no queue and no tree of pointers.

use std::cmp::Ordering;

use super::sort::SortedCopy;
use super::strings::{Spans, compare};
use super::{Codebook, Link, Node, NodeId, TrieError};

/// The entries of a trie, spelled in codes. None is empty.
#[derive(Clone, Copy)]
pub(super) struct EncodedEntries<'a> {
    pub(super) codebook: &'a Codebook,
    pub(super) codes: &'a [u8],
    pub(super) spans: &'a Spans,
}

pub(super) struct BuiltNodes {
    pub(super) nodes: Vec<Node>,
    /// By node, the id of the entry that ends there. It is 0 where none does.
    pub(super) entry_ids: Vec<u32>,
}

/// What the first pass finds.
struct NodeCounts {
    /// By entry, how many codes it shares with the entry before.
    shared_lens: Vec<u32>,
    /// By depth, the index of its first node. The root, at depth 0, counts as written already, so its entry is 1.
    depth_starts: Vec<u32>,
    total: usize,
}

impl EncodedEntries<'_> {
    pub(super) fn build_nodes(self) -> Result<BuiltNodes, TrieError> {
        if let Some(counts) = self.count_nodes() {
            return self.write_nodes(counts, |index| index as u32);
        }
        let SortedCopy { bytes, spans, order } = self.spans.sorted_copy(self.codes);
        let sorted = EncodedEntries { codebook: self.codebook, codes: &bytes, spans: &spans };
        let counts = sorted.count_nodes().expect("they have been sorted");
        sorted.write_nodes(counts, |index| order[index])
    }

    /// The first pass. Returns `None` if the entries are not sorted.
    fn count_nodes(self) -> Option<NodeCounts> {
        let mut shared_lens = Vec::with_capacity(self.spans.len());
        // A difference array: how many more nodes each depth has than the one above. An entry adds a node to a whole range of
        // depths, and this records that in two writes.
        let mut width_changes = vec![0_isize; 2];
        let mut previous = 0..0;
        for span in self.spans.iter() {
            let comparison = compare(self.codes, previous, span.clone());
            if comparison.order == Ordering::Greater {
                return None;
            }
            if width_changes.len() < span.len() + 2 {
                width_changes.resize(span.len() + 2, 0);
            }
            width_changes[comparison.shared + 1] += 1;
            width_changes[span.len() + 1] -= 1;
            shared_lens.push(comparison.shared as u32);
            previous = span;
        }

        let mut depth_starts = vec![1];
        let mut width = 0;
        let mut total = 1;
        for change in &width_changes[1..] {
            depth_starts.push(total as u32);
            width += change;
            total += width as usize;
        }
        Some(NodeCounts { shared_lens, depth_starts, total })
    }

    /// The second pass. `id_at` gives the id of the entry at each index of the sorted list.
    fn write_nodes(self, counts: NodeCounts, id_at: impl Fn(usize) -> u32) -> Result<BuiltNodes, TrieError> {
        let NodeCounts { shared_lens, depth_starts: mut next_free, total } = counts;
        if total >= Link::MAX_NODES {
            return Err(TrieError::TooLarge { limit: Link::MAX_NODES - 1, value: total });
        }
        let mut nodes = vec![Node::default(); total];
        let mut entry_ids = vec![0; total];
        nodes[0] = Node::new(0, Link::new(NodeId(1), 0));
        let has_escapes = self.codebook.has_escapes();
        for (index, (span, shared)) in self.spans.iter().zip(shared_lens).enumerate() {
            let codes = &self.codes[span];
            let shared = shared as usize;
            // A repeated entry adds no node, so the node keeps the id of the first copy.
            if shared == codes.len() {
                continue;
            }
            // The shared prefix ends at the latest node of its depth, which gains a child.
            nodes[next_free[shared] as usize - 1].add_code(codes[shared]);
            // A new node's first child, if it gets one, will be the next node to be written one level down.
            let mut add_node = |depth: usize, child_codes: u32, length_class: u32| {
                let node = next_free[depth] as usize;
                nodes[node] = Node::new(child_codes, Link::new(NodeId(next_free[depth + 1]), length_class));
                next_free[depth] += 1;
                node
            };
            for (depth, &code) in codes.iter().enumerate().skip(shared + 1) {
                add_node(depth, 1 << code, 0);
            }
            let symbol_count = if has_escapes { self.codebook.decode(codes).count() } else { codes.len() };
            let last_node = add_node(codes.len(), 0, Link::class_of(symbol_count));
            entry_ids[last_node] = id_at(index);
        }
        Ok(BuiltNodes { nodes, entry_ids })
    }
}
