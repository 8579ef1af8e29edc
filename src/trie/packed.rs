//! The trie as the engines see it: 8-byte nodes in breadth-first order.

use super::alphabet::{Codebook, Meaning, Symbol};
use super::build::{LaidOut, Source};
use super::strings::Spans;
use super::{EntryId, TrieError};
use crate::bits::ones;

/// A node's children are stored side by side, in the order of their codes. So the child for a code is the first
/// child plus the code's *rank*: the number of lower codes that the node has.
///
/// ```text
/// codes 0b1011, first child 40:    code 0 → 40,  code 1 → 41,  code 3 → 42
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node(u64);

impl Node {
    /// The codes come first in memory, and then the link, so that a vector of nodes can be read as pairs of lanes.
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

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) fn add_code(&mut self, code: u8) {
        self.0 |= u64::from(1_u32 << code) << Self::CODES_SHIFT;
    }

    #[inline]
    pub(crate) fn child(self, code: u32) -> NodeId {
        debug_assert!(self.codes() >> code & 1 != 0);
        NodeId(self.link().node().0 + (self.codes() & ((1 << code) - 1)).count_ones())
    }

    /// Visits those of `nodes` that are one whole symbol below, in symbol order.
    pub(crate) fn for_each_branch(self, nodes: &[Self], codebook: &Codebook, mut visit: impl FnMut(Branch)) {
        self.visit_table(nodes, codebook, 0, &mut visit);
    }

    /// Recurses once per escape code, so at most seven deep.
    fn visit_table(self, nodes: &[Self], codebook: &Codebook, table: usize, visit: &mut impl FnMut(Branch)) {
        for (code, child) in ones(self.codes().into()).zip(self.link().node().0..) {
            match codebook.meaning(table, code as u8) {
                Meaning::Symbol(symbol) => visit(Branch { symbol, node: NodeId(child) }),
                Meaning::Escape { table } => nodes[child as usize].visit_table(nodes, codebook, table, visit),
            }
        }
    }
}

/// A node's number, above a *length class*. That is 0 where no entry ends, and otherwise the entry's length in
/// symbols, up to [`Link::LONG_CLASS`]. Having it at hand saves a cache miss for every word scored.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A child of a node, one whole symbol down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) symbol: Symbol,
    pub(crate) node: NodeId,
}

#[derive(Clone, Debug)]
pub(crate) struct PackedTrie {
    nodes: Vec<Node>,
    /// By node. Meaningful where the length class is not 0.
    entries: Vec<u32>,
    codebook: Codebook,
    codes: Vec<u8>,
    spans: Spans,
}

impl PackedTrie {
    /// Builds from entries, none of them empty. `counts` says how often each symbol occurs.
    pub(crate) fn encode(
        counts: &[u64],
        entries: impl Iterator<Item = impl Iterator<Item = Symbol>>,
    ) -> Result<Self, TrieError> {
        let codebook = Codebook::new(counts);
        let (mut codes, mut spans) = (Vec::new(), Spans::default());
        for entry in entries {
            entry.for_each(|symbol| codebook.codes(symbol).iter().for_each(|&code| codes.push(code)));
            TrieError::check_size(codes.len())?;
            spans.push(codes.len());
        }
        Self::new(codebook, codes, spans)
    }

    /// Builds from entries spelled in `codes`, none of them empty. Sorted entries build fastest.
    pub(crate) fn new(codebook: Codebook, mut codes: Vec<u8>, mut spans: Spans) -> Result<Self, TrieError> {
        codes.shrink_to_fit();
        spans.shrink_to_fit();
        let LaidOut { nodes, entries } = Source { codebook: &codebook, codes: &codes, spans: &spans }.lay_out()?;
        Ok(Self { nodes, entries, codebook, codes, spans })
    }

    /// The same trie, in which no entry of more than `longest` symbols can be reached.
    pub(crate) fn cut_at(&self, longest: usize) -> Self {
        let (mut cut, mut open) = (self.clone(), vec![(NodeId::ROOT, 0)]);
        while let Some((node, len)) = open.pop() {
            if len == longest {
                cut.nodes[node.index()] = Node::new(0, self.node(node).link());
            } else {
                self.for_each_branch(node, |branch| open.push((branch.node, len + 1)));
            }
        }
        cut
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    fn node(&self, id: NodeId) -> Node {
        self.nodes[id.index()]
    }

    #[inline]
    pub(crate) fn codebook(&self) -> &Codebook {
        &self.codebook
    }

    pub(crate) fn symbols(&self, entry: EntryId) -> impl Iterator<Item = Symbol> + '_ {
        self.codebook.decode(&self.codes[self.spans.get(entry.index())])
    }

    /// In symbols.
    #[inline]
    pub(crate) fn entry_len(&self, entry: EntryId) -> usize {
        if self.codebook.has_escapes() { self.symbols(entry).count() } else { self.spans.get(entry.index()).len() }
    }

    #[inline]
    pub(crate) fn length_class(&self, node: NodeId) -> u32 {
        self.nodes[node.index()].link().class()
    }

    #[inline]
    pub(crate) fn entry_at(&self, node: NodeId) -> Option<EntryId> {
        (self.length_class(node) != 0).then(|| self.entry_of(node))
    }

    /// The entry at a node that is known to end one.
    #[inline]
    pub(crate) fn entry_of(&self, node: NodeId) -> EntryId {
        EntryId(self.entries[node.index()])
    }

    #[inline]
    pub(crate) fn is_leaf(&self, node: NodeId) -> bool {
        self.nodes[node.index()].codes() == 0
    }

    pub(crate) fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        let codes = Some(self.codebook.codes(symbol)).filter(|codes| !codes.is_empty())?;
        codes.iter().try_fold(node, |node, &code| {
            let node = self.nodes[node.index()];
            (node.codes() >> code & 1 != 0).then(|| node.child(code.into()))
        })
    }

    /// The entry that is exactly `symbols`.
    pub(crate) fn find(&self, symbols: impl IntoIterator<Item = Option<Symbol>>) -> Option<EntryId> {
        self.entry_at(symbols.into_iter().try_fold(NodeId::ROOT, |node, symbol| self.child(node, symbol?))?)
    }

    /// Visits the nodes one whole symbol below `node`, in symbol order.
    pub(crate) fn for_each_branch(&self, node: NodeId, visit: impl FnMut(Branch)) {
        self.node(node).for_each_branch(&self.nodes, &self.codebook, visit);
    }
}
