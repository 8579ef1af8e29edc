//! The trie as the engines see it: an array of [`Node`]s in breadth-first order, over symbols and not the caller's keys.

use super::build::{BuiltNodes, EncodedEntries};
use super::{Branch, Codebook, Link, Node, NodeId, Spans, Symbol, TrieError};
use crate::bits::ones;

/// An entry's index in the list that its [`Trie`](super::Trie) was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(crate) u32);

impl EntryId {
    /// The index, from 0, for looking up data of your own.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PackedTrie {
    nodes: Vec<Node>,
    /// By node, the entry that ends there, if its length class is not 0. A search reads few of these, so they are kept out of
    /// the nodes.
    entry_ids: Vec<u32>,
    codebook: Codebook,
    /// Every entry spelled in codes, end to end, in order of id. Nodes have no parent links to recover an entry from.
    codes: Vec<u8>,
    /// Where each entry is in `codes`.
    spans: Spans,
}

impl PackedTrie {
    /// Builds from entries, none of them empty. `counts` says how often each symbol occurs.
    pub(crate) fn encode(
        counts: &[u64],
        entries: impl Iterator<Item = impl Iterator<Item = Symbol>>,
    ) -> Result<Self, TrieError> {
        let codebook = Codebook::new(counts);
        let mut codes = Vec::new();
        let mut spans = Spans::default();
        for entry in entries {
            entry.for_each(|symbol| {
                // A symbol has too few codes to repay a call to `memcpy`.
                for &code in codebook.codes(symbol) {
                    codes.push(code);
                }
            });
            TrieError::check_size(codes.len())?;
            spans.push(codes.len());
        }
        Self::new(codebook, codes, spans)
    }

    /// Builds from entries spelled in `codes`, none of them empty. Sorted entries build fastest.
    pub(crate) fn new(codebook: Codebook, mut codes: Vec<u8>, mut spans: Spans) -> Result<Self, TrieError> {
        codes.shrink_to_fit();
        spans.shrink_to_fit();
        let entries = EncodedEntries { codebook: &codebook, codes: &codes, spans: &spans };
        let BuiltNodes { nodes, entry_ids } = entries.build_nodes()?;
        Ok(Self { nodes, entry_ids, codebook, codes, spans })
    }

    /// A copy whose nodes lead only to the entries that pass `is_kept`. Ids stay the same.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn filtered(&self, is_kept: &mut dyn FnMut(EntryId) -> bool) -> Self {
        // Children are stored after their parents, so going backward settles them first.
        let mut pruned = self.nodes.clone();
        let is_live = |node: Node| node.codes() != 0 || node.link().class() != 0;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let live_codes = ones(node.codes().into()).filter(|&code| is_live(pruned[node.child(code).index()]));
            let codes = live_codes.map(|code| 1 << code).sum();
            let class =
                if self.entry_at(NodeId(index as u32)).is_some_and(&mut *is_kept) { node.link().class() } else { 0 };
            pruned[index] = Node::new(codes, Link::new(node.link().node(), class));
        }
        // The live nodes keep their order, so each one's new index is the number of them before it. The root always stays.
        let mut new_indices = vec![0, 1];
        for &node in &pruned[1..] {
            new_indices.push(new_indices[new_indices.len() - 1] + u32::from(is_live(node)));
        }
        let mut nodes = Vec::new();
        let mut entry_ids = Vec::new();
        for (index, &node) in pruned.iter().enumerate().filter(|&(index, &node)| index == 0 || is_live(node)) {
            let first_child = NodeId(new_indices[node.link().node().index()]);
            nodes.push(Node::new(node.codes(), Link::new(first_child, node.link().class())));
            entry_ids.push(self.entry_ids[index]);
        }
        Self { nodes, entry_ids, codebook: self.codebook.clone(), codes: self.codes.clone(), spans: self.spans.clone() }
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

    #[inline]
    pub(crate) fn symbol_at(&self, entry: EntryId, position: usize) -> Symbol {
        if self.codebook.has_escapes() {
            self.symbols(entry).nth(position).expect("the position is within the entry")
        } else {
            Symbol(self.codes[self.spans.get(entry.index())][position].into())
        }
    }

    /// The number of symbols in `entry`.
    #[inline]
    pub(crate) fn entry_len(&self, entry: EntryId) -> usize {
        if self.codebook.has_escapes() { self.symbols(entry).count() } else { self.spans.get(entry.index()).len() }
    }

    /// See [`Link`]. It is 0 if no entry ends at `node`.
    #[inline]
    pub(crate) fn length_class(&self, node: NodeId) -> u32 {
        self.node(node).link().class()
    }

    /// The entry that ends at `node`, if one does.
    #[inline]
    pub(crate) fn entry_at(&self, node: NodeId) -> Option<EntryId> {
        (self.length_class(node) != 0).then(|| self.entry_of(node))
    }

    /// The entry at a node that is known to end one.
    #[inline]
    pub(crate) fn entry_of(&self, node: NodeId) -> EntryId {
        EntryId(self.entry_ids[node.index()])
    }

    #[inline]
    #[cfg(feature = "words")]
    pub(crate) fn is_leaf(&self, node: NodeId) -> bool {
        self.node(node).codes() == 0
    }

    /// The node reached from `node` by all the codes of `symbol`.
    pub(crate) fn child(&self, node: NodeId, symbol: Symbol) -> Option<NodeId> {
        let codes = self.codebook.codes(symbol);
        if codes.is_empty() {
            return None;
        }
        codes.iter().try_fold(node, |node, &code| {
            let node = self.node(node);
            (node.codes() >> code & 1 != 0).then(|| node.child(code.into()))
        })
    }

    /// The entry that is exactly `symbols`. A `None` among them is a key outside the alphabet, which is in no entry.
    pub(crate) fn find(&self, symbols: impl IntoIterator<Item = Option<Symbol>>) -> Option<EntryId> {
        let node = symbols.into_iter().try_fold(NodeId::ROOT, |node, symbol| self.child(node, symbol?))?;
        self.entry_at(node)
    }

    /// Visits the nodes one whole symbol below `node`, in symbol order.
    pub(crate) fn for_each_branch(&self, node: NodeId, visit: impl FnMut(Branch)) {
        self.node(node).for_each_branch(&self.nodes, &self.codebook, visit);
    }
}
