//! The [kernel's](super) lists of paths, each a struct of arrays, so that one vector load reads one field of several paths.
//!
//! A vector is always stored whole, however few of its lanes are wanted. So the columns have padding past their ends, hold
//! stale values there, and never shrink. Their logical length is kept apart.

use super::vertex::PathEnd;
use crate::trie::{Link, Node, NodeId};

/// Room past the end of a column: the lanes of the widest vector.
pub(super) const PADDING: usize = 16;

/// The most prefixes that may be held, which take 16 MB. Past that the kernel gives up.
pub(super) const MAX_PREFIXES: usize = 1 << 20;

/// Grows `columns`, which are equally long, to hold `len` values and the padding.
#[inline]
fn make_room<const N: usize>(columns: [&mut Vec<u32>; N], len: usize) {
    if columns[0].len() < len + PADDING {
        for column in columns {
            column.resize(len + len / 2 + PADDING, 0);
        }
    }
}

/// Paths that spell the start of an entry, and may be able to go on. The levels lie end to end in it, shortest first.
#[derive(Default)]
pub(super) struct Prefixes {
    /// A bit for the code of each child of the trie node.
    pub(super) codes: Vec<u32>,
    /// One less than the id of the node's first child, so that adding `n` gives the `n`th child, counted from 1.
    pub(super) child_bases: Vec<u32>,
    /// The bits of a [`PathEnd`].
    pub(super) ends: Vec<u32>,
    /// The index of the prefix that is one vertex shorter. Meaningless on the first level.
    pub(super) parents: Vec<u32>,
}

impl Prefixes {
    /// The trie node of a prefix, less its length class.
    #[inline]
    pub(super) fn node(&self, prefix: usize) -> Node {
        Node::new(self.codes[prefix], Link::new(NodeId(self.child_bases[prefix] + 1), 0))
    }

    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.codes, &mut self.child_bases, &mut self.ends, &mut self.parents], len);
    }
}

/// Paths that have just taken a step, and whose trie nodes have not been read yet.
#[derive(Default)]
pub(super) struct Candidates {
    pub(super) len: usize,
    pub(super) node_ids: Vec<u32>,
    /// The bits of a [`PathEnd`].
    pub(super) ends: Vec<u32>,
    /// Indices into [`Prefixes`].
    pub(super) parents: Vec<u32>,
}

impl Candidates {
    #[inline]
    pub(super) fn make_room(&mut self, more: usize) {
        make_room([&mut self.node_ids, &mut self.ends, &mut self.parents], self.len + more);
    }

    #[inline]
    pub(super) fn push(&mut self, node: NodeId, end: PathEnd, parent: u32) {
        self.make_room(1);
        self.node_ids[self.len] = node.0;
        self.ends[self.len] = end.0;
        self.parents[self.len] = parent;
        self.len += 1;
    }
}

/// Steps on to wildcards. Each is still to be made into [`Candidates`], one for each symbol that could come next.
#[derive(Default)]
pub(super) struct WildcardSteps {
    pub(super) len: usize,
    pub(super) ends: Vec<u32>,
    pub(super) parents: Vec<u32>,
}

impl WildcardSteps {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.ends, &mut self.parents], len);
    }
}

/// What has been read from the trie and the graph for each candidate.
#[derive(Default)]
pub(super) struct Fetched {
    /// The bits of its trie [`Node`].
    pub(super) nodes: Vec<u64>,
    /// A bit for each code that the grid may offer next.
    pub(super) next_codes: Vec<u32>,
}

impl Fetched {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.next_codes], len);
        self.nodes.resize(self.next_codes.len(), 0);
    }
}

/// The candidates that spell a whole entry.
#[derive(Default)]
pub(super) struct Matches {
    pub(super) len: usize,
    /// The bits of a [`Hit`](crate::engine::enumerate::Hit).
    pub(super) hits: Vec<u32>,
    /// Indices into [`Candidates`].
    pub(super) candidates: Vec<u32>,
}

impl Matches {
    #[inline]
    pub(super) fn make_room(&mut self, len: usize) {
        make_room([&mut self.hits, &mut self.candidates], len);
    }

    /// Keeps the matches for which `is_kept`, given the index of the candidate, is true.
    pub(super) fn retain(&mut self, mut is_kept: impl FnMut(usize) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            // Branch-free: always write, and advance only to keep it.
            let candidate = self.candidates[index];
            self.hits[self.len] = self.hits[index];
            self.candidates[self.len] = candidate;
            self.len += usize::from(is_kept(candidate as usize));
        }
    }
}
