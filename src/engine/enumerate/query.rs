//! What every engine of the enumeration is asked, and how it can end.

use crate::compile::Automaton;
use crate::trie::{Link, PackedTrie};

/// The engines whose memory grows with the length of a path go no deeper than this. No real word is so long, and longer
/// entries are left to the matcher.
pub(super) const MAX_DEPTH: usize = 64;
/// The steps that a kernel may take on any grid. The densest 5x5 boards take under 20,000, so a small board that takes this
/// many is spelling the same entries again and again.
pub(super) const STEPS_BEFORE_OVERRUN: u64 = 1 << 19;

/// A trie to look for, on a grid that is in the same symbols.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrieQuery<'a> {
    pub(crate) automaton: &'a Automaton,
    pub(crate) trie: &'a PackedTrie,
    /// Entries of fewer symbols are of no interest.
    pub(crate) shortest: usize,
}

impl TrieQuery<'_> {
    /// The least length class, as trie nodes store it, of an entry that may be of interest.
    #[inline]
    pub(super) fn least_class(self) -> u32 {
        Link::class_of(self.shortest.max(1))
    }
}

/// How a kernel ended. In the last two cases, another engine takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Finished,
    /// The grid is not of a kind that it handles, and it has found nothing.
    DoesNotFit,
    /// It began, but the grid has too many paths. What it found stands.
    Overran,
}
