//! Lays required words out directly, on a [`Canvas`] of cells that are still free. Annealing is poor at packing.
//!
//! | Part | Lays out |
//! |---|---|
//! | [`lines`] | A word search: straight words that may share letters |
//! | [`scatter`](mod@scatter) | Winding words on a roomy board |
//! | [`spanning`] | One word from side to side |
//! | [`quilt`](mod@quilt) | Words that fill the board, and share nothing |

mod canvas;
mod lines;
mod quilt;
mod scatter;
mod spanning;
mod tiling;
mod watch;

pub(super) use canvas::Canvas;
pub(super) use lines::{NESTING_STAGE, longest_line, pack};
pub(super) use quilt::run as quilt;
pub(super) use scatter::{scatter, sure_fits};
pub(super) use spanning::{Bounds, place as place_spanning};
pub(super) use tiling::tile_counts;
pub(super) use watch::Watch;
