//! Fast path search in 2D grids.
mod grid;
mod hash;
mod neighbourhood;
mod trie;
pub use grid::*;
pub use neighbourhood::*;
pub use trie::*;
