//! The set of entries that a search has found, in the order found.
//!
//! The kernels meet an entry once for each of its paths. Repeats are dropped by a generation stamp for each trie node,
//! which is kept here so that the trie is never written, and can be shared between threads.

use fearless_simd::prelude::*;

use crate::trie::{EntryId, Link, NodeId, PackedTrie};

/// An entry that is on the grid: the trie node at which it ends, packed with its [length class](Link). Its bits are never 0,
/// since the root ends no entry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit(Link);

impl Hit {
    #[inline]
    pub(crate) fn new(node: NodeId, class: u32) -> Self {
        Self(Link::new(node, class))
    }

    /// From `node << Link::CLASS_BITS | class`, as the kernels compute it in a lane of a vector.
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(Link(bits))
    }

    #[inline]
    pub(crate) fn node(self) -> NodeId {
        self.0.node()
    }

    #[inline]
    pub(crate) fn entry(self, trie: &PackedTrie) -> EntryId {
        trie.entry_of(self.node())
    }

    /// The entry's length in symbols, capped at [`Link::LONG_CLASS`].
    #[inline]
    #[cfg(feature = "words")]
    pub(crate) fn class(self) -> usize {
        self.0.class() as usize
    }

    /// The entry's length in symbols.
    #[inline]
    pub(crate) fn len(self, trie: &PackedTrie) -> usize {
        match self.0.class() {
            Link::LONG_CLASS => trie.entry_len(self.entry(trie)),
            class => class as usize,
        }
    }
}

#[derive(Default)]
pub(crate) struct Hits {
    /// Its first `len` values are the bits of the hits. It never shrinks, so that adding need not zero it.
    buffer: Vec<u32>,
    len: usize,
    /// By node, the stamp of the last search that hit it. Unlike a bit, that needs no clearing for each grid.
    stamps: Vec<u8>,
    /// The stamp of the current search. It is never 0, which is the stamp of a node that no search has hit.
    stamp: u8,
    /// By node, its hit's index in the order found. It is never cleared, and holds for the first `numbered` hits.
    indices: Vec<u32>,
    numbered: usize,
}

impl Hits {
    /// Empties the set, for a search of `trie`.
    #[inline]
    pub(crate) fn clear(&mut self, trie: &PackedTrie) {
        if self.stamps.len() < trie.nodes().len() {
            self.stamps = vec![0; trie.nodes().len()];
            self.stamp = 0;
        } else if self.stamp == u8::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.len = 0;
        self.numbered = 0;
        self.stamp += 1;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// In the order found.
    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Hit> + Clone {
        self.since(0)
    }

    /// Those added since the set had `old_len` hits.
    #[inline]
    pub(crate) fn since(&self, old_len: usize) -> impl ExactSizeIterator<Item = Hit> + Clone {
        self.buffer[old_len..self.len].iter().map(|&bits| Hit::from_bits(bits))
    }

    /// The hits in chunks of `len`.
    #[inline]
    #[cfg(feature = "words")]
    pub(crate) fn runs(&self, len: usize) -> impl Iterator<Item = impl Iterator<Item = Hit> + Clone> {
        self.buffer[..self.len].chunks(len).map(|run| run.iter().map(|&bits| Hit::from_bits(bits)))
    }

    #[inline]
    pub(crate) fn contains(&self, node: NodeId) -> bool {
        self.stamps[node.index()] == self.stamp
    }

    /// Makes [`Self::index_of`] hold for every hit so far.
    #[inline]
    pub(super) fn number_all(&mut self) {
        if self.indices.len() < self.stamps.len() {
            self.indices = vec![0; self.stamps.len()];
        }
        for index in self.numbered..self.len {
            self.indices[Link(self.buffer[index]).node().index()] = index as u32;
        }
        self.numbered = self.len;
    }

    /// How many hits were found before this one.
    #[inline]
    pub(super) fn index_of(&self, hit: Hit) -> usize {
        self.indices[hit.node().index()] as usize
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.buffer.len() < self.len + more {
            self.buffer.resize(2 * (self.len + more), 0);
        }
    }

    /// Adds those of `hits` that are new. Returns their indices in `hits`, from the start of the buffer `indices`. Those of the repeats
    /// follow them there, the last first.
    #[inline]
    pub(crate) fn add_new<'p>(
        &mut self,
        hits: impl ExactSizeIterator<Item = Hit>,
        indices: &'p mut Vec<u32>,
    ) -> &'p [u32] {
        let count = hits.len();
        self.make_room(count);
        indices.resize(indices.len().max(count), 0);
        let buffer = &mut self.buffer[self.len..][..count];
        let indices = &mut indices[..count];
        let stamps = &mut self.stamps[..];
        let stamp = self.stamp;
        let mut kept = 0;
        for (index, hit) in (0..).zip(hits) {
            // Branch-free: always write, and advance only to keep it.
            buffer[kept] = hit.0.0;
            indices[kept] = index;
            indices[count - 1 - (index as usize - kept)] = index;
            kept += usize::from(std::mem::replace(&mut stamps[hit.node().index()], stamp) != stamp);
        }
        self.len += kept;
        &indices[..kept]
    }

    /// Adds those of the first `count` packed hits that are new. `hits` must have a vector's room after them, and is
    /// overwritten.
    #[inline(always)]
    pub(super) fn add_all<S: Simd>(&mut self, simd: S, hits: &mut [u32], count: usize) {
        let lanes = S::u32s::LEN;
        self.make_room(count + lanes);
        // The first pass zeroes the repeats where they lie. If it also closed the gaps, the address of each write would
        // have to wait for the stamp before it to be loaded.
        let stamps = &mut self.stamps[..];
        let stamp = self.stamp;
        for hit in &mut hits[..count] {
            let is_new = std::mem::replace(&mut stamps[Link(*hit).node().index()], stamp) != stamp;
            *hit = std::hint::select_unpredictable(is_new, *hit, 0);
        }
        // The second pass copies what is not zero, a vector at a time.
        hits[count..count + lanes].fill(0);
        let buffer = &mut self.buffer[..];
        let mut len = self.len;
        for hits in hits[..count.next_multiple_of(lanes)].chunks_exact(lanes) {
            let hits = S::u32s::from_slice(simd, hits);
            let is_new = !hits.simd_eq(0);
            hits.compress(is_new).store_slice(&mut buffer[len..len + lanes]);
            len += is_new.to_bitmask().count_ones() as usize;
        }
        self.len = len;
    }
}
