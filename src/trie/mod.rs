//! An immutable set of sequences that share their prefixes.

mod alphabet;
mod build;
mod gather;
mod interner;
mod packed;
mod sort;
mod strings;

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

pub(crate) use alphabet::{Codebook, Symbol};
use gather::Gatherer;
pub(crate) use interner::Interner;
pub(crate) use packed::{Branch, Link, Node, NodeId, PackedTrie};
pub(crate) use strings::{Spans, compare};

/// The sequences that [`Enumerate`](crate::Enumerate) looks for, over any symbol type.
///
/// It never changes once built, so threads share one with no locks. It takes 12 bytes for each
/// distinct prefix, and about a byte for each symbol of each entry. The alphabet has no cap.
///
/// ```
/// use gridseek::Trie;
///
/// let trie = Trie::new([vec![1, 2, 3], vec![1, 4]])?;
/// let id = trie.id([1, 4]).expect("it is an entry");
/// assert_eq!(id.index(), 1);
/// assert_eq!(trie.entry(id), Some(vec![&1, &4]));
/// # Ok::<(), gridseek::TrieError>(())
/// ```
#[derive(Clone)]
pub struct Trie<K> {
    alphabet: Interner<K>,
    packed: PackedTrie,
}

/// An entry's place in the list that its [`Trie`] was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(crate) u32);

impl EntryId {
    /// The place, from 0, for looking up data of your own.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a [`Trie`] could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrieError {
    /// An entry has no symbols, so no path could spell it.
    #[error("the entry at index {index} is empty")]
    #[non_exhaustive]
    EmptyEntry {
        /// Its place in the list, from 0.
        index: usize,
    },
    /// The entries hold more prefixes or symbols than a trie can address.
    #[error("the entries are too large for a trie: their size is {value}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that fit.
        limit: usize,
        /// How many there are, at least.
        value: usize,
    },
}

impl TrieError {
    pub(crate) fn check_size(value: usize) -> Result<(), Self> {
        if value < Spans::MAX_BYTES { Ok(()) } else { Err(Self::TooLarge { limit: Spans::MAX_BYTES - 1, value }) }
    }
}

impl<K: Clone + Eq + Hash> Trie<K> {
    /// A trie of `entries`. A repeated entry is found under the id of its first place.
    ///
    /// # Errors
    /// If an entry is empty, or there are 2<sup>28</sup> distinct prefixes or more.
    pub fn new(entries: impl IntoIterator<Item = impl IntoIterator<Item = K>>) -> Result<Self, TrieError> {
        let mut gatherer = Gatherer::new();
        entries.into_iter().try_for_each(|entry| gatherer.add(entry))?;
        gatherer.finish()
    }

    /// The id of `entry`, if it is one.
    pub fn id(&self, entry: impl IntoIterator<Item: Borrow<K>>) -> Option<EntryId> {
        self.packed.find(entry.into_iter().map(|key| self.alphabet.get(key.borrow())))
    }
}

impl<K> Trie<K> {
    /// The symbols of an entry, or `None` if `id` is past the last one.
    pub fn entry(&self, id: EntryId) -> Option<Vec<&K>> {
        let key = |symbol: Symbol| &self.alphabet.keys()[symbol.index()];
        (id.index() < self.len()).then(|| self.packed.symbols(id).map(key).collect())
    }

    /// How many entries it was built from, repeats included.
    pub fn len(&self) -> usize {
        self.packed.entry_count()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn alphabet(&self) -> &Interner<K> {
        &self.alphabet
    }

    pub(crate) fn packed(&self) -> &PackedTrie {
        &self.packed
    }
}

impl<K> fmt::Debug for Trie<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trie").field("len", &self.len()).finish_non_exhaustive()
    }
}
