//! The levels' memory. Each field has a column of its own, so that a vector loads that field of several paths.
//!
//! A vector is always stored whole, whatever part of it is wanted. So columns have room past their ends, hold stale
//! values there, and never shrink.

use super::ring::Tip;
use crate::trie::NodeId;

/// Room past the end of a column: the lanes of the widest vector.
pub(super) const SLACK: usize = 16;

/// The most items that may be held, which take 16 MB. Past that the kernel overruns.
pub(super) const MOST_ITEMS: usize = 1 << 20;

#[inline]
fn make_room<const N: usize>(columns: [&mut Vec<u32>; N], len: usize) {
    if columns[0].len() < len + SLACK {
        columns.into_iter().for_each(|column| column.resize(len + len / 2 + SLACK, 0));
    }
}

/// Paths that can go on. The levels lie end to end in it.
#[derive(Debug, Default)]
pub(super) struct Items {
    /// Those of its node.
    pub(super) codes: Vec<u32>,
    /// The node just before its node's first child, so that adding a count of codes gives a child.
    pub(super) child_bases: Vec<u32>,
    pub(super) tips: Vec<u32>,
    /// The place of the item that is one code shorter. Meaningless on the first level.
    pub(super) parents: Vec<u32>,
}

impl Items {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.codes, &mut self.child_bases, &mut self.tips, &mut self.parents], len);
    }
}

/// Paths whose nodes have not been read yet.
#[derive(Debug, Default)]
pub(super) struct Shoots {
    pub(super) len: usize,
    pub(super) nodes: Vec<u32>,
    pub(super) tips: Vec<u32>,
    pub(super) parents: Vec<u32>,
}

impl Shoots {
    #[inline]
    pub(super) fn make_room(&mut self, more: usize) {
        make_room([&mut self.nodes, &mut self.tips, &mut self.parents], self.len + more);
    }

    #[inline]
    pub(super) fn push(&mut self, node: NodeId, tip: Tip, parent: u32) {
        self.make_room(1);
        (self.nodes[self.len], self.tips[self.len], self.parents[self.len]) = (node.0, tip.0, parent);
        self.len += 1;
    }
}

/// Steps on to wildcards, each of which is still to be made into several shoots.
#[derive(Debug, Default)]
pub(super) struct WildSteps {
    pub(super) len: usize,
    pub(super) tips: Vec<u32>,
    pub(super) parents: Vec<u32>,
}

impl WildSteps {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.tips, &mut self.parents], len);
    }
}

/// What has been read for each shoot.
#[derive(Debug, Default)]
pub(super) struct Readings {
    /// The bits of its node.
    pub(super) nodes: Vec<u64>,
    /// The codes that can follow its tip.
    pub(super) codes_around: Vec<u32>,
}

impl Readings {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.codes_around], len);
        self.nodes.resize(self.codes_around.len(), 0);
    }
}

/// The shoots that spell an entry.
#[derive(Debug, Default)]
pub(super) struct Arrivals {
    pub(super) len: usize,
    pub(super) hits: Vec<u32>,
    /// Their places among the shoots.
    pub(super) shoots: Vec<u32>,
}

impl Arrivals {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.hits, &mut self.shoots], len);
    }

    /// Keeps those for whose shoot `is_kept` is true.
    pub(super) fn retain(&mut self, mut is_kept: impl FnMut(usize) -> bool) {
        for place in 0..std::mem::take(&mut self.len) {
            (self.hits[self.len], self.shoots[self.len]) = (self.hits[place], self.shoots[place]);
            self.len += usize::from(is_kept(self.shoots[place] as usize));
        }
    }
}
