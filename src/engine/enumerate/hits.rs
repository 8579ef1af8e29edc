//! The entries found so far, each once. The trie itself is never written.

use fearless_simd::prelude::*;

use crate::trie::{EntryId, Link, NodeId, PackedTrie};

/// A node at which an entry ends, with that entry's length class. It is never 0, since the root ends no entry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit(Link);

impl Hit {
    #[inline]
    pub(crate) fn new(node: NodeId, class: u32) -> Self {
        Self(Link::new(node, class))
    }

    /// From a lane of a vector.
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

    #[inline]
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

#[derive(Debug, Default)]
pub(crate) struct Hits {
    /// Its first `len` are the hits. It never shrinks, so that adding need not zero it.
    buffer: Vec<u32>,
    len: usize,
    /// By node, the stamp of the last search that hit it. Unlike a bit, that needs no clearing for each grid.
    stamps: Vec<u8>,
    stamp: u8,
}

impl Hits {
    #[inline]
    pub(crate) fn clear(&mut self, trie: &PackedTrie) {
        if self.stamps.len() < trie.nodes().len() {
            (self.stamps, self.stamp) = (vec![0; trie.nodes().len()], 0);
        } else if self.stamp == u8::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        (self.len, self.stamp) = (0, self.stamp + 1);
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

    /// All but the first `known`.
    #[inline]
    pub(crate) fn since(&self, known: usize) -> impl ExactSizeIterator<Item = Hit> + Clone {
        self.buffer[known..self.len].iter().map(|&bits| Hit::from_bits(bits))
    }

    /// The hits, `len` at a time.
    #[inline]
    pub(crate) fn runs(&self, len: usize) -> impl Iterator<Item = impl Iterator<Item = Hit> + Clone> {
        self.buffer[..self.len].chunks(len).map(|run| run.iter().map(|&bits| Hit::from_bits(bits)))
    }

    #[inline]
    pub(crate) fn contains(&self, node: NodeId) -> bool {
        self.stamps[node.index()] == self.stamp
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.buffer.len() < self.len + more {
            self.buffer.resize(2 * (self.len + more), 0);
        }
    }

    /// Adds those of `hits` that are new. Returns their places among `hits`, which it writes in `places`.
    #[inline]
    pub(crate) fn add_new<'p>(
        &mut self,
        hits: impl ExactSizeIterator<Item = Hit>,
        places: &'p mut Vec<u32>,
    ) -> &'p [u32] {
        let count = hits.len();
        self.make_room(count);
        places.resize(places.len().max(count), 0);
        let (buffer, places) = (&mut self.buffer[self.len..][..count], &mut places[..count]);
        let (stamps, stamp, mut kept) = (&mut self.stamps[..], self.stamp, 0);
        for (place, hit) in (0..).zip(hits) {
            // Each is written in any case, and kept by moving past it.
            (buffer[kept], places[kept]) = (hit.0.0, place);
            kept += usize::from(std::mem::replace(&mut stamps[hit.node().index()], stamp) != stamp);
        }
        self.len += kept;
        &places[..kept]
    }

    /// Adds those of the first `count` packed hits that are new. `hits` has a vector's room after them.
    #[inline(always)]
    pub(crate) fn add_all<S: Simd>(&mut self, simd: S, hits: &mut [u32], count: usize) {
        let lanes = S::u32s::LEN;
        self.make_room(count + lanes);
        // Repeats are zeroed where they lie. Packing them here would make each load wait for the last.
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        for hit in &mut hits[..count] {
            let is_new = std::mem::replace(&mut stamps[Link(*hit).node().index()], stamp) != stamp;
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
