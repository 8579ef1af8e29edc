//! The part of a trie that is still to be found.
//!
//! On a huge grid, most short entries are found early, and would then be found again from every other cell. So the
//! levels now and then copy the trie without those entries, and without the branches that held only them.

use crate::bits::{BitSet, ones, ones_at, window};
use crate::compile::{Interrupt, Stop};
use crate::engine::entries::{Hits, Quest};
use crate::trie::{Link, Node, NodeId};

#[derive(Debug, Default)]
pub(super) struct Remainder {
    /// Laid out as a trie's are. Empty while the whole trie remains.
    nodes: Vec<Node>,
    /// By node, the same node in the whole trie.
    originals: Vec<u32>,
    /// By node of the whole trie: an entry that is still wanted ends there or below.
    is_needed: BitSet,
}

impl Remainder {
    pub(super) fn reset(&mut self) {
        self.nodes.clear();
        self.originals.clear();
    }

    #[inline]
    pub(super) fn nodes<'a>(&'a self, quest: Quest<'a>) -> &'a [Node] {
        if self.nodes.is_empty() { quest.trie.nodes() } else { &self.nodes }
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
        quest: Quest<'_>,
        hits: &Hits,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        let (whole, least_class) = (quest.trie.nodes(), quest.least_class());
        let class = |id: usize| {
            let class = whole[id].link().class();
            if (class >= least_class) & !hits.contains(NodeId(id as u32)) { class } else { 0 }
        };
        // A bit for each child that is needed, the first child lowest.
        let needed_children = |is_needed: &BitSet, node: Node| {
            window(is_needed.row(), node.link().node().0.into()) & ((1 << node.codes().count_ones()) - 1)
        };
        self.reset();
        self.is_needed.reset(whole.len());
        for (id, &node) in whole.iter().enumerate().rev() {
            interrupt.poll_at(id)?;
            self.is_needed.insert_if(id, (class(id) != 0) | (needed_children(&self.is_needed, node) != 0));
        }
        self.is_needed.insert(NodeId::ROOT.index());

        let mut next_child = NodeId(1);
        for id in (0..).zip(self.is_needed.row()).flat_map(|(place, &word)| ones_at(place, word)) {
            interrupt.poll_at(self.nodes.len())?;
            let (node, children) = (whole[id as usize], needed_children(&self.is_needed, whole[id as usize]));
            let codes = ones(node.codes().into())
                .enumerate()
                .fold(0, |codes, (rank, code)| codes | (children >> rank & 1) << code);
            self.nodes.push(Node::new(codes as u32, Link::new(next_child, class(id as usize))));
            self.originals.push(id);
            next_child.0 += children.count_ones();
        }
        Ok(())
    }
}
