//! The entries found so far, each once. The trie itself is never written.

use fearless_simd::prelude::*;

#[cfg(feature = "words")]
use crate::trie::LONG_CLASS;
use crate::trie::{CLASS_BITS, EntryId, NodeId, PackedTrie};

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

    /// The entry's length, or [`LONG_CLASS`] if that is less.
    #[cfg(feature = "words")]
    #[inline]
    pub(crate) fn class(self) -> usize {
        (self.0 & LONG_CLASS) as usize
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
pub(crate) struct Hits {
    /// Its first `len` are the hits. It never shrinks, so that adding need not zero it.
    buffer: Vec<u32>,
    len: usize,
    /// By node, the last round in which it was hit. Unlike a bit, that needs no clearing for each grid.
    stamps: Vec<u8>,
    round: u8,
}

impl Hits {
    #[inline]
    pub(super) fn clear(&mut self, trie: &PackedTrie) {
        if self.stamps.len() < trie.nodes().len() {
            (self.stamps, self.round) = (vec![0; trie.nodes().len()], 0);
        } else if self.round == u8::MAX {
            self.stamps.fill(0);
            self.round = 0;
        }
        (self.len, self.round) = (0, self.round + 1);
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Hit> + Clone {
        self.buffer[..self.len].iter().copied().map(Hit)
    }

    #[cfg(feature = "words")]
    #[inline]
    pub(crate) fn runs(&self, len: usize) -> impl Iterator<Item = impl Iterator<Item = Hit> + Clone> {
        self.buffer[..self.len].chunks(len).map(|run| run.iter().copied().map(Hit))
    }

    #[inline]
    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.stamps[node.index()] == self.round
    }

    /// `hit` is new.
    pub(super) fn add(&mut self, hit: Hit) {
        self.stamps[hit.node().index()] = self.round;
        self.buffer.truncate(self.len);
        self.buffer.push(hit.0);
        self.len += 1;
    }

    /// Adds those that are new, with no branch to mispredict. `hits` has a vector's room after `count`.
    #[inline(always)]
    pub(super) fn add_all<S: Simd>(&mut self, simd: S, hits: &mut [u32], count: usize) {
        let lanes = S::u32s::LEN;
        if self.buffer.len() < self.len + count + lanes {
            self.buffer.resize(2 * (self.len + count + lanes), 0);
        }
        // Repeats are zeroed where they lie. Packing them here would make each load wait for the last.
        let (stamps, round) = (&mut self.stamps[..], self.round);
        for hit in &mut hits[..count] {
            let is_new = std::mem::replace(&mut stamps[Hit(*hit).node().index()], round) != round;
            *hit = std::hint::select_unpredictable(is_new, *hit, 0);
        }
        hits[count..count + lanes].fill(0);
        let (buffer, mut len) = (&mut self.buffer[..], self.len);
        for hits in hits[..count.next_multiple_of(lanes)].chunks_exact(lanes) {
            let hits = S::u32s::from_slice(simd, hits);
            let is_new = !hits.simd_eq(0);
            hits.compress(is_new).store_slice(&mut buffer[len..len + lanes]);
            len += is_new.to_bitmask().count_ones() as usize;
        }
        self.len = len;
    }
}
