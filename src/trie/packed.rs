//! The trie as the engines see it: 8-byte nodes in breadth-first order.

use std::cmp::Ordering;

use super::alphabet::{Codebook, Meaning, Symbol};
use super::strings::{Spans, compare};
use super::{EntryId, TrieError};
use crate::bits::ones;

/// A node's children are stored side by side, in the order of their codes. So the child for a code is the first
/// child plus the code's *rank*: the number of lower codes that the node has.
///
/// ```text
/// codes 0b1011, first child 40:    code 0 → 40,  code 1 → 41,  code 3 → 42
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct Node {
    /// A bit for the code of each child.
    pub(crate) codes: u32,
    /// The first child, with the length class of this node.
    pub(crate) link: Link,
}

impl Node {
    #[inline]
    pub(crate) fn child(self, code: u32) -> NodeId {
        debug_assert!(self.codes >> code & 1 != 0);
        NodeId(self.link.node().0 + (self.codes & ((1 << code) - 1)).count_ones())
    }
}

/// A node's number, above a *length class*. That is 0 where no entry ends, and otherwise the entry's length in
/// symbols, up to [`Link::LONG_CLASS`]. Having it at hand saves a cache miss for every word scored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    pub(crate) const CLASS_BITS: u32 = 4;
    /// The class of this length and all greater ones, and also the mask of the class.
    pub(crate) const LONG_CLASS: u32 = (1 << Self::CLASS_BITS) - 1;

    #[inline]
    pub(crate) fn new(node: NodeId, class: u32) -> Self {
        debug_assert!(node.index() < MAX_NODES && class <= Self::LONG_CLASS);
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

const MAX_NODES: usize = 1 << (u32::BITS - Link::CLASS_BITS);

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
    /// The most codes in an entry.
    depth: usize,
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
        let mut trie = Self { nodes: Vec::new(), entries: Vec::new(), depth: 0, codebook, codes, spans };
        if !trie.link(0..trie.spans.len())? {
            let order = trie.spans.sorted_order(&trie.codes);
            trie.link(order.iter().map(|&entry| entry as usize))?;
        }
        Ok(trie)
    }

    /// Makes the nodes, or returns `false` if `order` is not sorted.
    ///
    /// Sorted entries meet each level's nodes from left to right, so counting the nodes of each
    /// level first lets the second loop put every node straight into its final place.
    fn link(&mut self, order: impl ExactSizeIterator<Item = usize> + Clone) -> Result<bool, TrieError> {
        let mut shared_prefixes = Vec::with_capacity(order.len());
        let mut width_changes = vec![0_isize; 2];
        let mut previous = 0..0;
        for entry in order.clone() {
            let span = self.spans.get(entry);
            let comparison = compare(&self.codes, previous, span.clone());
            if comparison.order == Ordering::Greater {
                return Ok(false);
            }
            if width_changes.len() < span.len() + 2 {
                width_changes.resize(span.len() + 2, 0);
            }
            width_changes[comparison.shared + 1] += 1;
            width_changes[span.len() + 1] -= 1;
            shared_prefixes.push(comparison.shared as u32);
            previous = span;
        }

        let mut next_free = vec![1_u32];
        let (mut width, mut total) = (0, 1);
        for change in &width_changes[1..] {
            next_free.push(total as u32);
            width += change;
            total += width as usize;
        }
        if total >= MAX_NODES {
            return Err(TrieError::TooLarge { limit: MAX_NODES - 1, value: total });
        }

        let (mut nodes, mut entries) = (vec![Node::default(); total], vec![0; total]);
        nodes[0].link = Link::new(NodeId(1), 0);
        let has_escapes = self.codebook.has_escapes();
        for (entry, shared) in order.zip(shared_prefixes) {
            let (codes, shared) = (&self.codes[self.spans.get(entry)], shared as usize);
            if shared == codes.len() {
                continue;
            }
            let mut node = next_free[shared] as usize - 1;
            for (level, &code) in (shared + 1..).zip(&codes[shared..]) {
                nodes[node].codes |= 1 << code;
                node = next_free[level] as usize;
                next_free[level] += 1;
                nodes[node].link = Link::new(NodeId(next_free[level + 1]), 0);
            }
            let len = if has_escapes { self.codebook.decode(codes).count() } else { codes.len() };
            nodes[node].link = Link::new(nodes[node].link.node(), Link::class_of(len));
            entries[node] = entry as u32;
        }
        (self.nodes, self.entries, self.depth) = (nodes, entries, width_changes.len() - 2);
        Ok(true)
    }

    /// The most codes in an entry.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub(crate) fn node(&self, id: NodeId) -> Node {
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
        self.nodes[node.index()].link.class()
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
        self.nodes[node.index()].codes == 0
    }

    pub(crate) fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        let codes = Some(self.codebook.codes(symbol)).filter(|codes| !codes.is_empty())?;
        codes.iter().try_fold(node, |node, &code| {
            let node = self.nodes[node.index()];
            (node.codes >> code & 1 != 0).then(|| node.child(code.into()))
        })
    }

    /// The entry that is exactly `symbols`.
    pub(crate) fn find(&self, symbols: impl IntoIterator<Item = Option<Symbol>>) -> Option<EntryId> {
        self.entry_at(symbols.into_iter().try_fold(NodeId::ROOT, |node, symbol| self.child(node, symbol?))?)
    }

    /// Visits the nodes one whole symbol below `node`, in symbol order.
    pub(crate) fn for_each_branch(&self, node: Node, mut visit: impl FnMut(Branch)) {
        self.visit_table(node, 0, &mut visit);
    }

    /// Recurses once per escape code, so at most seven deep.
    fn visit_table(&self, node: Node, table: usize, visit: &mut impl FnMut(Branch)) {
        for (code, child) in ones(node.codes.into()).zip(node.link.node().0..) {
            match self.codebook.meaning(table, code as u8) {
                Meaning::Symbol(symbol) => visit(Branch { symbol, node: NodeId(child) }),
                Meaning::Escape { table } => self.visit_table(self.node(NodeId(child)), table, visit),
            }
        }
    }
}
