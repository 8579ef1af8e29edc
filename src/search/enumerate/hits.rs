//! The entries found so far, each once. The trie itself is never written.

use bitvec::vec::BitVec;

use crate::trie::{CLASS_BITS, EntryId, LONG_CLASS, NodeId, PackedTrie};

/// A node at which an entry ends, above that entry's length class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit(u32);

impl Hit {
    pub(super) fn new(trie: &PackedTrie, node: NodeId) -> Self {
        Self(node.0 << CLASS_BITS | trie.length_class(node))
    }

    #[inline]
    fn node(self) -> NodeId {
        NodeId(self.0 >> CLASS_BITS)
    }

    #[inline]
    pub(crate) fn entry(self, trie: &PackedTrie) -> EntryId {
        trie.entry_of(self.node())
    }

    /// The entry's length in symbols.
    #[cfg(feature = "words")]
    #[inline]
    pub(crate) fn len(self, trie: &PackedTrie) -> usize {
        match self.0 & LONG_CLASS {
            LONG_CLASS => trie.entry_len(self.entry(trie)),
            class => class as usize,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Hits {
    /// Its first `len` are the hits. It never shrinks, so that adding need not zero it.
    buffer: Vec<Hit>,
    len: usize,
    /// By node.
    seen: BitVec,
}

const WORD: usize = usize::BITS as usize;

impl Hits {
    #[inline]
    pub(super) fn clear(&mut self, trie: &PackedTrie) {
        let seen = self.seen.as_raw_mut_slice();
        self.buffer[..self.len].iter().for_each(|hit| seen[hit.node().index() / WORD] = 0);
        self.len = 0;
        if self.seen.len() < trie.nodes().len() {
            self.seen = BitVec::from_vec(vec![0; trie.nodes().len().div_ceil(WORD)]);
        }
    }

    #[inline]
    pub(super) fn list(&self) -> &[Hit] {
        &self.buffer[..self.len]
    }

    #[inline]
    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.seen[node.index()]
    }

    pub(super) fn add(&mut self, hit: Hit) {
        self.add_all(&[hit.0]);
    }

    /// Adds those that are new, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn add_all(&mut self, hits: &[u32]) {
        if self.buffer.len() < self.len + hits.len() {
            self.buffer.resize(2 * (self.len + hits.len()), Hit::default());
        }
        let (seen, buffer, mut len) = (self.seen.as_raw_mut_slice(), &mut self.buffer[..], self.len);
        for hit in hits.iter().copied().map(Hit) {
            let (word, bit) = (&mut seen[hit.node().index() / WORD], hit.node().index() % WORD);
            buffer[len] = hit;
            len += !*word >> bit & 1;
            *word |= 1 << bit;
        }
        self.len = len;
    }
}
