//! The part of a trie that is still to be found.
//!
//! On a huge grid, most short entries are found early, and would then be found again from every other cell. So the
//! levels now and then copy the trie without those entries, and without the branches that held only them.

use crate::bit_set::{self, BitVec};
use crate::bits::ones;
use crate::compile::{Interrupt, Stop};
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::TrieQuery;
use crate::trie::{Link, Node, NodeId};

#[derive(Debug, Default)]
pub(super) struct Remainder {
    /// Laid out as a trie's are. Empty while the whole trie remains.
    nodes: Vec<Node>,
    /// By node, the same node in the whole trie.
    originals: Vec<u32>,
    /// By node of the whole trie: an entry that is still wanted ends there or below.
    is_needed: BitVec,
}

impl Remainder {
    pub(super) fn reset(&mut self) {
        self.nodes.clear();
        self.originals.clear();
    }

    #[inline]
    pub(super) fn nodes<'a>(&'a self, query: TrieQuery<'a>) -> &'a [Node] {
        if self.nodes.is_empty() { query.trie.nodes() } else { &self.nodes }
    }

    /// Turns hits on its nodes into hits on the whole trie's.
    #[inline]
    pub(super) fn translate(&self, hits: &mut [u32]) {
        if !self.nodes.is_empty() {
            for bits in hits {
                let link = Link(*bits);
                *bits = Link::new(NodeId(self.originals[link.node().index()]), link.class()).0;
            }
        }
    }

    /// Leaves out the entries in `hits`, and those that are too short.
    pub(super) fn leave_out(
        &mut self,
        query: TrieQuery<'_>,
        hits: &Hits,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        let (whole, least_class) = (query.trie.nodes(), query.least_class());
        let class = |id: usize| {
            let class = whole[id].link().class();
            if (class >= least_class) & !hits.contains(NodeId(id as u32)) { class } else { 0 }
        };
        // A bit for each child that is needed, the first child lowest.
        let needed_children = |is_needed: &BitVec, node: Node| {
            bit_set::window(is_needed, node.link().node().0.into()) & ((1 << node.codes().count_ones()) - 1)
        };
        self.reset();
        bit_set::reset(&mut self.is_needed, whole.len());
        for (id, &node) in whole.iter().enumerate().rev() {
            interrupt.poll_at(id)?;
            let is_needed = (class(id) != 0) | (needed_children(&self.is_needed, node) != 0);
            self.is_needed.set(id, is_needed);
        }
        self.is_needed.set(NodeId::ROOT.index(), true);

        let mut next_child = NodeId(1);
        for id in self.is_needed.iter_ones() {
            interrupt.poll_at(self.nodes.len())?;
            let (node, children) = (whole[id], needed_children(&self.is_needed, whole[id]));
            let codes = ones(node.codes().into())
                .enumerate()
                .fold(0, |codes, (rank, code)| codes | (children >> rank & 1) << code);
            self.nodes.push(Node::new(codes as u32, Link::new(next_child, class(id))));
            self.originals.push(id as u32);
            next_child.0 += children.count_ones();
        }
        Ok(())
    }
}
