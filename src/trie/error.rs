//! The errors of building a trie.

use super::Spans;

/// Why a [`Trie`](super::Trie) could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrieError {
    /// An entry has no symbols, so no path could spell it.
    #[error("the entry at index {index} is empty")]
    #[non_exhaustive]
    EmptyEntry {
        /// Its index in the list, from 0.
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
    /// Checks that `value` symbols or bytes can be addressed by [`Spans`].
    pub(crate) fn check_size(value: usize) -> Result<(), Self> {
        if value < Spans::MAX_BYTES { Ok(()) } else { Err(Self::TooLarge { limit: Spans::MAX_BYTES - 1, value }) }
    }
}
