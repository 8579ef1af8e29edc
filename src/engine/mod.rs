//! The algorithms, grouped by the question that they answer.
//!
//! | Module | Question | Method |
//! |---|---|---|
//! | [`sequence`] | Where is this sequence? | Memoized path match |
//! | [`distinct`] | What is the longest path with no symbol twice? | Bitmask-state depth-first search |
//! | [`enumerate`] | Which entries of this trie are on the grid? | Trie-guided enumeration |
//! | [`cover`] | Can the grid be split into these paths? | Exact cover |
//! | [`pattern`] | Where is this rectangle of values? | Comparing shifted slices |
//! | `cheapest` | What is the cheapest path, and what is within reach? | Breadth-first search, Dijkstra's algorithm, union-find |
//! | `routes` | What is the longest path, and how many are there? | Several, by the shape of the graph |
//!
//! Every engine for paths reads an [`Automaton`](crate::compile::Automaton), which is the compiled grid, and knows nothing of keys,
//! tiles or text. It pays for its work through a [`Meter`]. If that runs out, the engine returns what it has found, and the
//! caller learns from the meter that the result is partial.

// A new kind of reuse must be a compile error wherever it matters.
#![deny(clippy::wildcard_enum_match_arm)]

#[cfg(feature = "routes")]
pub(crate) mod cheapest;
pub(crate) mod cover;
pub(crate) mod distinct;
pub(crate) mod enumerate;
pub(crate) mod pattern;
#[cfg(feature = "routes")]
pub(crate) mod routes;
pub(crate) mod sequence;
mod support;

use std::sync::LazyLock;

#[cfg(feature = "routes")]
pub(crate) use support::CountMode;
pub(crate) use support::{BudgetLimits, CountRange, Meter};
pub use support::{PathCount, Progress};

/// The working memory of the engines that keep any, so that a warm search need not allocate.
///
/// Each is made on its first use, so that starting afresh costs nothing for those that were not used.
pub(crate) struct Engines {
    pub(crate) sequence: LazyLock<Box<sequence::SequenceSearch>>,
    pub(crate) distinct: LazyLock<Box<distinct::DistinctSearch>>,
    pub(crate) enumerate: LazyLock<Box<enumerate::Enumerator>>,
}

#[expect(
    clippy::derivable_impls,
    reason = "a derived one is inlined, so its hundreds of fields would be compiled for each caller"
)]
impl Default for Engines {
    fn default() -> Self {
        Self { sequence: LazyLock::default(), distinct: LazyLock::default(), enumerate: LazyLock::default() }
    }
}
