//! Places the required words directly on a [`PartialBoard`], by randomized greedy methods. Annealing is poor at packing.
//!
//! | Module | Places |
//! |---|---|
//! | [`word_search`] | Straight words that may share letters |
//! | [`random_paths`] | Winding words on a roomy board |
//! | [`spanning`] | One word from side to side |
//! | [`cover`] | Words that fill the board, and share nothing |

mod cover;
mod partial_board;
mod random_paths;
mod spanning;
mod tiling;
mod word_search;

pub(super) use cover::build_cover;
pub(super) use partial_board::PartialBoard;
pub(super) use random_paths::{place_on_random_paths, words_known_to_fit};
pub(super) use spanning::place_spanning_word;
pub(super) use tiling::tile_counts;
pub(super) use word_search::{FIRST_NESTING_STAGE, longest_line, pack_word_search};
