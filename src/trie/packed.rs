//! The trie as the engines see it: 8-byte nodes in breadth-first order.

use std::cmp::Ordering;

use super::alphabet::{Codebook, Meaning, Symbol};
use super::strings::{Spans, compare};
use super::{EntryId, TrieError};

/// A mask of the children's codes, then a link: the first child's index, above the length class
/// of the entry that ends here.
pub(crate) type Node = [u32; 2];

/// A length class is 0 where no entry ends, else the length in symbols, up to [`LONG_CLASS`].
/// Having it in the node saves a cache miss for every word scored.
pub(crate) const CLASS_BITS: u32 = 4;
pub(crate) const LONG_CLASS: u32 = (1 << CLASS_BITS) - 1;
const MAX_NODES: usize = 1 << (u32::BITS - CLASS_BITS);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
        let mut trie = Self { nodes: Vec::new(), entries: Vec::new(), codebook, codes, spans };
        if !trie.link(0..trie.spans.len())? {
            let order = trie.spans.sorted_order(&trie.codes);
            trie.link(order.iter().map(|&entry| entry as usize))?;
        }
        Ok(trie)
    }

    /// Makes the nodes, or returns `false` if `order` is not sorted.
    ///
    /// Sorted entries meet each level's nodes from left to right, so counting the nodes of each
    /// level first lets the second pass put every node straight into its final place.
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

        let (mut nodes, mut entries) = (vec![[0; 2]; total], vec![0; total]);
        nodes[0][1] = 1 << CLASS_BITS;
        let has_escapes = self.codebook.direct_symbols() == 0;
        for (entry, shared) in order.zip(shared_prefixes) {
            let (codes, shared) = (&self.codes[self.spans.get(entry)], shared as usize);
            if shared == codes.len() {
                continue;
            }
            let mut node = next_free[shared] as usize - 1;
            for (level, &code) in (shared + 1..).zip(&codes[shared..]) {
                nodes[node][0] |= 1 << code;
                node = next_free[level] as usize;
                next_free[level] += 1;
                nodes[node][1] = next_free[level + 1] << CLASS_BITS;
            }
            let len = if has_escapes { self.codebook.decode(codes).count() } else { codes.len() };
            nodes[node][1] |= len.min(LONG_CLASS as usize) as u32;
            entries[node] = entry as u32;
        }
        (self.nodes, self.entries) = (nodes, entries);
        Ok(true)
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    #[inline]
    pub(crate) fn codebook(&self) -> &Codebook {
        &self.codebook
    }

    pub(crate) fn symbols(&self, entry: EntryId) -> impl Iterator<Item = Symbol> + '_ {
        self.codebook.decode(&self.codes[self.spans.get(entry.index())])
    }

    /// In symbols.
    #[cfg(feature = "words")]
    #[inline]
    pub(crate) fn entry_len(&self, entry: EntryId) -> usize {
        if self.codebook.direct_symbols() > 0 {
            self.spans.get(entry.index()).len()
        } else {
            self.symbols(entry).count()
        }
    }

    #[inline]
    pub(crate) fn length_class(&self, node: NodeId) -> u32 {
        self.nodes[node.index()][1] & LONG_CLASS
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
        self.nodes[node.index()][0] == 0
    }

    pub(crate) fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        let codes = Some(self.codebook.codes(symbol)).filter(|codes| !codes.is_empty())?;
        codes.iter().try_fold(node, |node, &code| {
            let ([mask, link], bit) = (self.nodes[node.index()], 1 << code);
            (mask & bit != 0).then(|| NodeId((link >> CLASS_BITS) + (mask & (bit - 1)).count_ones()))
        })
    }

    /// The entry that is exactly `symbols`.
    pub(crate) fn find(&self, symbols: impl IntoIterator<Item = Option<Symbol>>) -> Option<EntryId> {
        self.entry_at(symbols.into_iter().try_fold(NodeId::ROOT, |node, symbol| self.child(node, symbol?))?)
    }

    /// Visits the children of `node` in symbol order.
    #[inline(always)]
    pub(crate) fn for_each_branch(&self, node: NodeId, visit: impl FnMut(Branch)) {
        self.for_each_branch_among(node, u32::MAX, visit);
    }

    /// Where symbols are their own codes, it leaves out the children that are not among `codes`.
    #[inline(always)]
    pub(crate) fn for_each_branch_among(&self, node: NodeId, mut codes: u32, mut visit: impl FnMut(Branch)) {
        if self.codebook.direct_symbols() == 0 {
            return self.visit_table(node, 0, &mut visit);
        }
        let [mask, link] = self.nodes[node.index()];
        codes &= mask;
        while codes != 0 {
            let child = (link >> CLASS_BITS) + (mask & !codes & (codes - 1)).count_ones();
            visit(Branch { symbol: Symbol(codes.trailing_zeros()), node: NodeId(child) });
            codes &= codes - 1;
        }
    }

    /// Recurses once per escape code, so at most seven deep.
    fn visit_table(&self, node: NodeId, table: usize, visit: &mut impl FnMut(Branch)) {
        let [mut mask, link] = self.nodes[node.index()];
        let mut child = NodeId(link >> CLASS_BITS);
        while mask != 0 {
            match self.codebook.meaning(table, mask.trailing_zeros() as u8) {
                Meaning::Symbol(symbol) => visit(Branch { symbol, node: child }),
                Meaning::Escape { table } => self.visit_table(child, table, visit),
            }
            mask &= mask - 1;
            child.0 += 1;
        }
    }
}
