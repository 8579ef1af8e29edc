//! A copy of a trie without the entries that have been found.
//!
//! On a huge grid, most short entries are found early, and would then be found again from every other cell. So the trie
//! is now and then copied without those entries, and without the branches that held only them.

use crate::bits::{self, ones, ones_in, window, zero};
use crate::compile::{Interrupt, Stop};
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::TrieQuery;
use crate::trie::{Link, Node, NodeId};

#[derive(Default)]
pub(super) struct PrunedTrie {
    /// In breadth-first order, like those of any trie. Empty while nothing has been pruned.
    nodes: Vec<Node>,
    /// For each of `nodes`, its id in the whole trie.
    original_ids: Vec<u32>,
    /// By node of the whole trie: whether an entry that is still wanted ends there or below.
    ///
    /// It is raw words, since with a `BitVec` a 400x400 board takes a sixth longer to solve.
    is_needed: Vec<u64>,
}

impl PrunedTrie {
    /// Goes back to the whole trie.
    pub(super) fn reset(&mut self) {
        self.nodes.clear();
        self.original_ids.clear();
    }

    /// The nodes to search: the copy if there is one, and otherwise the whole trie.
    #[inline]
    pub(super) fn nodes<'a>(&'a self, query: TrieQuery<'a>) -> &'a [Node] {
        if self.nodes.is_empty() { query.trie.nodes() } else { &self.nodes }
    }

    /// Rewrites packed hits on [`Self::nodes`] as hits on the whole trie.
    #[inline]
    pub(super) fn restore_node_ids(&self, hits: &mut [u32]) {
        if !self.nodes.is_empty() {
            for bits in hits {
                let link = Link(*bits);
                *bits = Link::new(NodeId(self.original_ids[link.node().index()]), link.class()).0;
            }
        }
    }

    /// Copies the trie without the entries in `hits`, and without those that are too short.
    pub(super) fn rebuild_without(
        &mut self,
        query: TrieQuery<'_>,
        hits: &Hits,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        let whole = query.trie.nodes();
        let least_class = query.least_class();
        // A node's length class in the copy. It is 0, which means that no entry ends there, unless its entry is still
        // wanted. Here and below, `&` and `|` avoid branches that could not be predicted.
        let new_class = |id: usize| {
            let class = whole[id].link().class();
            if (class >= least_class) & !hits.contains(NodeId(id as u32)) { class } else { 0 }
        };
        // A bit for each child that is needed, the first child lowest. Children are stored side by side.
        let needed_children = |is_needed: &[u64], node: Node| {
            window(is_needed, node.link().node().0.into()) & ((1 << node.codes().count_ones()) - 1)
        };
        self.reset();
        zero(&mut self.is_needed, whole.len().div_ceil(64));
        // Children are stored after their parents, so going backward decides them first.
        for (id, &node) in whole.iter().enumerate().rev() {
            interrupt.poll_at(id)?;
            let is_needed = (new_class(id) != 0) | (needed_children(&self.is_needed, node) != 0);
            self.is_needed[id / 64] |= u64::from(is_needed) << (id % 64);
        }
        bits::insert(&mut self.is_needed, NodeId::ROOT.index());

        // The nodes keep their order, so each one's children follow those of the one before.
        let mut next_child = NodeId(1);
        for id in ones_in(&self.is_needed).map(|id| id as usize) {
            interrupt.poll_at(self.nodes.len())?;
            let node = whole[id];
            let children = needed_children(&self.is_needed, node);
            let mut codes = 0;
            for (child_index, code) in ones(node.codes().into()).enumerate() {
                codes |= (children >> child_index & 1) << code;
            }
            self.nodes.push(Node::new(codes as u32, Link::new(next_child, new_class(id))));
            self.original_ids.push(id as u32);
            next_child.0 += children.count_ones();
        }
        Ok(())
    }
}
