//! The limit on the kernel's steps, past which it overruns and the sweep takes over.

use crate::engine::enumerate::query::STEPS_BEFORE_OVERRUN;
use crate::trie::PackedTrie;

/// Further steps for each trie node. They take about as long as the sweep does on a small board of wildcards, and let the
/// kernel finish one that has five or six.
const STEPS_PER_NODE: u64 = 64;
/// The most that each start earns. A cell of English letters takes under 200 steps.
const STEPS_PER_START: u64 = 1 << 11;
/// A question about every path gets this many times as much, since what takes over then searches for each entry alone.
const EVERY_PATH_FACTOR: u64 = 8;

/// A token bucket of steps, which each batch of starts refills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Credit {
    left: u64,
    /// No more than this is carried from one batch to the next, so that a long easy stretch does not pay for a bad one.
    most_saved: u64,
    per_start: u64,
}

impl Credit {
    /// For a question that the sweep can finish.
    pub(crate) fn for_one_path(trie: &PackedTrie) -> Self {
        let nodes = trie.nodes().len() as u64;
        let most_saved = STEPS_BEFORE_OVERRUN + STEPS_PER_NODE * nodes;
        // The sweep costs about a step for each node and start, so with a small trie it takes over sooner.
        Self { left: most_saved, most_saved, per_start: STEPS_PER_START.min(nodes + 64) }
    }

    /// For a question about every path.
    pub(crate) fn for_every_path(trie: &PackedTrie) -> Self {
        let most_saved = STEPS_BEFORE_OVERRUN + EVERY_PATH_FACTOR * STEPS_PER_NODE * trie.nodes().len() as u64;
        // What takes over costs entries × cells, so each thousand starts earn the whole sum again.
        let per_start = (most_saved / 1000).max(EVERY_PATH_FACTOR * Self::for_one_path(trie).per_start);
        Self { left: most_saved, most_saved, per_start }
    }

    /// Goes on with what is left, and earns as [`Self::for_one_path`] does.
    pub(crate) fn change_to_one_path(&mut self, trie: &PackedTrie) {
        *self = Self { left: self.left, ..Self::for_one_path(trie) };
    }

    /// Begins a batch of starts.
    pub(super) fn earn(&mut self, starts: usize) {
        self.left = self.left.min(self.most_saved) + self.per_start * starts as u64;
    }

    /// Returns whether there was enough.
    #[inline]
    pub(super) fn pay(&mut self, steps: usize) -> bool {
        let has_enough = self.left >= steps as u64;
        self.left = self.left.saturating_sub(steps as u64);
        has_enough
    }
}
