//! The 8-byte nodes of a bitmap trie, in which a population count finds each child.
//!
//! An edge is labelled with one of 32 *codes*. A symbol is usually one code, but in a large alphabet the [`Codebook`] spells
//! the rare ones with several.

use super::Symbol;
use super::codebook::{Codebook, Meaning};
use crate::bits::ones;

/// A bitmask of the codes that have a child, and a [`Link`] to the first of those children.
///
/// A node's children are stored side by side, in the order of their codes. So the child for a code is the first
/// child plus the code's *rank*: the number of lower codes that the node has.
///
/// ```text
/// codes 0b1011, first child 40:    code 0 → 40,  code 1 → 41,  code 3 → 42
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node(u64);

impl Node {
    /// On any platform the codes come first in memory and the link second, so that SIMD code can load nodes as pairs of
    /// `u32`s.
    const CODES_SHIFT: u32 = if cfg!(target_endian = "little") { 0 } else { 32 };
    const LINK_SHIFT: u32 = 32 - Self::CODES_SHIFT;

    #[inline]
    pub(crate) fn new(codes: u32, link: Link) -> Self {
        Self(u64::from(codes) << Self::CODES_SHIFT | u64::from(link.0) << Self::LINK_SHIFT)
    }

    /// A bit for the code of each child.
    #[inline]
    pub(crate) fn codes(self) -> u32 {
        (self.0 >> Self::CODES_SHIFT) as u32
    }

    /// The first child, with the length class of this node.
    #[inline]
    pub(crate) fn link(self) -> Link {
        Link((self.0 >> Self::LINK_SHIFT) as u32)
    }

    /// The packed form, for SIMD code.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) fn add_code(&mut self, code: u8) {
        self.0 |= u64::from(1_u32 << code) << Self::CODES_SHIFT;
    }

    /// The child for `code`, which must be among [`Self::codes`].
    #[inline]
    pub(crate) fn child(self, code: u32) -> NodeId {
        debug_assert!(self.codes() >> code & 1 != 0);
        NodeId(self.link().node().0 + (self.codes() & ((1 << code) - 1)).count_ones())
    }

    /// Visits the nodes one whole symbol below this one, in symbol order. `nodes` are those of the whole trie.
    pub(crate) fn for_each_branch(self, nodes: &[Self], codebook: &Codebook, mut visit: impl FnMut(Branch)) {
        self.visit_branches(nodes, codebook, 0, &mut visit);
    }

    /// Decodes the children with the codebook's `table`. It recurses once for each escape code, so at most seven deep.
    fn visit_branches(self, nodes: &[Self], codebook: &Codebook, table: usize, visit: &mut impl FnMut(Branch)) {
        for (code, child) in ones(self.codes().into()).zip(self.link().node().0..) {
            match codebook.meaning(table, code as u8) {
                Meaning::Symbol(symbol) => visit(Branch { symbol, node: NodeId(child) }),
                Meaning::Escape { table } => nodes[child as usize].visit_branches(nodes, codebook, table, visit),
            }
        }
    }
}

/// A [`NodeId`] in the high 28 bits, and a *length class* in the low 4.
///
/// The class is 0 where no entry ends, and otherwise the entry's length in symbols, capped at [`Link::LONG_CLASS`].
/// Most scores depend only on length, so having it in the node saves a cache miss for every word scored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    pub(crate) const CLASS_BITS: u32 = 4;
    pub(super) const MAX_NODES: usize = 1 << (u32::BITS - Self::CLASS_BITS);
    /// The class of this length and all greater ones, and also the mask of the class.
    pub(crate) const LONG_CLASS: u32 = (1 << Self::CLASS_BITS) - 1;

    #[inline]
    pub(crate) fn new(node: NodeId, class: u32) -> Self {
        debug_assert!(node.index() < Self::MAX_NODES && class <= Self::LONG_CLASS);
        Self(node.0 << Self::CLASS_BITS | class)
    }

    /// The length class of an entry of `len` symbols.
    #[inline]
    pub(crate) fn class_of(len: usize) -> u32 {
        len.min(Self::LONG_CLASS as usize) as u32
    }

    #[inline]
    pub(crate) fn node(self) -> NodeId {
        NodeId(self.0 >> Self::CLASS_BITS)
    }

    #[inline]
    pub(crate) fn class(self) -> u32 {
        self.0 & Self::LONG_CLASS
    }
}

/// An index into the nodes of a trie. They are in breadth-first order, so a child's is greater than its parent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge labelled with a whole symbol, and the node that it leads to. Any escape codes on the way have been followed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) symbol: Symbol,
    pub(crate) node: NodeId,
}
