//! **Trie-guided enumeration**: questions about every entry of a trie.
//!
//! | Engine | Serves | Method |
//! |---|---|---|
//! | [`worklist`] | Which entries are on a grid of up to 64 letters | A vector kernel, with the free cells as a bitmask |
//! | [`levels`] | Every question, on any grid, and best paths with one swap on a small one | A vector kernel that follows every path, and can give it back |
//! | [`sweep`] | The starts from which those two meet too many paths | Down the trie, with a set of slots for each node |
//! | [`with_swaps`] | Every other question with swaps | The same, with a set for each count of swaps |
//!
//! The [`Enumerator`] picks among them. The two kernels cost as much as there are paths, which on a board of one letter is
//! without end. So each has a limit on its steps, past which it is said to *overrun*. What it found stands. The sweep then finds
//! the other entries, and whatever needs every path is worked out for [each entry by itself](each_entry).

mod descent;
mod each_entry;
mod enumerator;
mod equivalent;
mod follow;
mod found;
mod hits;
mod levels;
mod path_list;
mod query;
mod sweep;
#[cfg(all(test, feature = "words"))]
mod tests;
mod top;
mod usage;
mod with_swaps;
mod worklist;

pub(crate) use enumerator::Enumerator;
#[cfg(feature = "words")]
pub(crate) use hits::{Hit, Hits};
pub(crate) use path_list::{EntryPath, PathList};
pub(crate) use query::TrieQuery;
#[cfg(feature = "words")]
pub(crate) use top::{TopN, TrieBounds};
