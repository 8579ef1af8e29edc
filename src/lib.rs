//! Fast path search in 2D grids.
mod grid;
mod hash;
mod neighbourhood;
#[cfg(test)]
mod properties;
mod search;
mod trie;
#[cfg(feature = "words")]
pub mod words;
pub use grid::*;
pub use neighbourhood::*;
pub use search::*;
pub use trie::*;
