//! The rules under which a word search is checked for blocked words.
//!
//! A person can spot a word in any of the eight directions, even in a puzzle whose answers only run right and down.

use std::sync::Arc;

use crate::grid::{Pos, Shape};
use crate::neighbourhood::{Direction, Eight, Neighbourhood, Wrap};
use crate::search::Rules;

/// A neighbourhood whose first directions are those of [`Eight`], and whose others are those of `own`.
struct WithEight<N: ?Sized> {
    own: Arc<N>,
    /// Whether the eight directions go on across the edges.
    wraps: bool,
}

impl<N: Neighbourhood + ?Sized> Neighbourhood for WithEight<N> {
    fn directions(&self) -> usize {
        Eight.directions() + self.own.directions()
    }

    fn step(&self, shape: Shape, from: Pos, direction: Direction) -> Option<Pos> {
        match direction.index().checked_sub(Eight.directions()) {
            Some(own) => self.own.step(shape, from, Direction::new(own)),
            None if self.wraps => Wrap::new(Eight).step(shape, from, direction),
            None => Eight.step(shape, from, direction),
        }
    }
}

/// The straight lines of `rules` and those in all eight directions, from any cell and past any bar.
pub(super) fn with_eight_directions<'r>(rules: &Rules<'r>, shape: Shape) -> Rules<'r> {
    let own = &rules.movement().neighbourhood;
    // If `Eight` has all its moves already, it is used alone, since regular moves are quicker to search.
    let is_within_eight = own.regular_moves().is_some_and(|pattern| {
        let [even, odd] = pattern.by_row_parity;
        even == odd && even.iter().all(|offset| offset.down().unsigned_abs() <= 1 && offset.right().unsigned_abs() <= 1)
    });
    let lines = match (is_within_eight, own.joins_edges(shape)) {
        (true, true) => Rules::new(Wrap::new(Eight)),
        (true, false) => Rules::new(Eight),
        (false, wraps) => Rules::new(WithEight { own: Arc::clone(own), wraps }),
    };
    lines.straight().reuse(rules.movement().reuse)
}
