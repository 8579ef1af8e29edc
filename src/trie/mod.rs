//! An immutable trie: a set of sequences, called *entries*, that share their prefixes.
//!
//! The public [`Trie`] is generic over its keys. The engines read the [`PackedTrie`] inside it, which is not:
//!
//! ```text
//! keys  --Interner-->  symbols  --Codebook-->  codes, 0 to 31  --build-->  nodes
//! ```

mod build;
mod codebook;
mod collector;
mod error;
mod interner;
mod node;
mod packed;
mod sort;
mod strings;
mod symbol;

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

pub(crate) use codebook::Codebook;
use collector::Collector;
pub use error::TrieError;
pub(crate) use interner::Interner;
pub(crate) use node::{Branch, Link, Node, NodeId};
pub use packed::EntryId;
pub(crate) use packed::PackedTrie;
pub(crate) use strings::Spans;
#[cfg(feature = "words")]
pub(crate) use strings::compare;
pub(crate) use symbol::Symbol;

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

impl<K: Clone + Eq + Hash> Trie<K> {
    /// A trie of `entries`. A repeated entry is found under the id of its first occurrence.
    ///
    /// # Errors
    /// If an entry is empty, or there are 2<sup>28</sup> distinct prefixes or more.
    pub fn new(entries: impl IntoIterator<Item = impl IntoIterator<Item = K>>) -> Result<Self, TrieError> {
        let mut collector = Collector::new();
        for entry in entries {
            collector.add(entry)?;
        }
        let (alphabet, packed) = collector.finish()?;
        Ok(Self { alphabet, packed })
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
