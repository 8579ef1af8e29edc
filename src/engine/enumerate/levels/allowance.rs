//! A token bucket that limits the [kernel's](super) steps.
//!
//! The kernel follows every path, and a grid of few letters has exponentially many. The
//! [sweep](crate::engine::enumerate::sweep) is slower on ordinary grids, but has no such bad case. So the kernel gets
//! about as many steps as the sweep would be worth, and hands over when they run out. This is apart from the caller's
//! budget, which the meter enforces.

use crate::engine::enumerate::query::STEPS_BEFORE_OVERRUN;
use crate::trie::PackedTrie;

/// The bucket holds this many further steps for each trie node. They take about as long as the sweep does on a small
/// board of wildcards, and let the kernel finish a board that has five or six.
const STEPS_PER_NODE: u64 = 64;
/// The same for paths with one swap: about what an ordinary 12x12 board takes.
const STEPS_PER_NODE_WITH_A_SWAP: u64 = 16;
/// The most that each start cell earns. A cell of English letters takes under 200 steps.
const MAX_STEPS_PER_START: u64 = 1 << 11;
/// A question about every path gets this many times as much, since its fallback is slower: a search for each entry alone.
const EVERY_PATH_FACTOR: u64 = 8;
/// The kernel gives up early if it looks like needing this many times its allowance. The estimate is rough.
const EARLY_OVERRUN_MARGIN: f64 = 4.0;

/// The steps that the kernel may still take. Each batch of start cells adds some.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepAllowance {
    steps_left: u64,
    /// No more than this is carried from one batch to the next, so that a long easy stretch does not pay for a bad one.
    capacity: u64,
    steps_per_start: u64,
    /// On the current batch of starts.
    steps_spent: u64,
}

impl StepAllowance {
    /// For a question that needs at most one path of each entry, which the sweep can answer.
    pub(crate) fn for_one_path(trie: &PackedTrie) -> Self {
        let node_count = trie.nodes().len() as u64;
        let capacity = STEPS_BEFORE_OVERRUN + STEPS_PER_NODE * node_count;
        // The sweep costs about a step for each node and start, so with a small trie it takes over sooner.
        Self {
            steps_left: capacity,
            capacity,
            steps_per_start: MAX_STEPS_PER_START.min(node_count + 64),
            steps_spent: 0,
        }
    }

    /// For a question about every path.
    pub(crate) fn for_every_path(trie: &PackedTrie) -> Self {
        let capacity = STEPS_BEFORE_OVERRUN + EVERY_PATH_FACTOR * STEPS_PER_NODE * trie.nodes().len() as u64;
        // The fallback costs entries × cells, so each thousand starts earn a full bucket again.
        let steps_per_start = (capacity / 1000).max(EVERY_PATH_FACTOR * Self::for_one_path(trie).steps_per_start);
        Self { steps_left: capacity, capacity, steps_per_start, steps_spent: 0 }
    }

    /// For every path with one swap, in one batch of starts.
    pub(crate) fn for_one_swap(trie: &PackedTrie) -> Self {
        let capacity = STEPS_BEFORE_OVERRUN + STEPS_PER_NODE_WITH_A_SWAP * trie.nodes().len() as u64;
        Self { steps_left: capacity, capacity, steps_per_start: 0, steps_spent: 0 }
    }

    /// Keeps the steps that are left, but from now on earns as [`Self::for_one_path`] does.
    pub(crate) fn change_to_one_path(&mut self, trie: &PackedTrie) {
        *self = Self { steps_left: self.steps_left, ..Self::for_one_path(trie) };
    }

    /// Begins a batch of start cells.
    pub(super) fn earn(&mut self, start_count: usize) {
        self.steps_left = self.steps_left.min(self.capacity) + self.steps_per_start * start_count as u64;
        self.steps_spent = 0;
    }

    /// Returns whether there was enough, and looks like being enough for the rest of the batch of starts. `share_done` estimates
    /// the part of that which is behind. On a board of wildcards, seeing the overrun coming saves seconds.
    #[inline]
    pub(super) fn pay(&mut self, steps: usize, share_done: impl FnOnce() -> f64) -> bool {
        let has_enough = self.steps_left >= steps as u64;
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
        self.steps_spent += steps as u64;
        // The estimate is worthless at first.
        if self.steps_spent > STEPS_BEFORE_OVERRUN {
            let allowed = (self.steps_spent + self.steps_left) as f64;
            if self.steps_spent as f64 > EARLY_OVERRUN_MARGIN * allowed * share_done() {
                self.steps_left = 0;
                return false;
            }
        }
        has_enough
    }
}
