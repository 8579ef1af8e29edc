//! Turns scores, which may have 64 bits, into bounds, which have 15.
//!
//! The words that the template has without its open cells are on every board. They get no terms, and their score is taken off the
//! threshold. The others' points are counted in *units*, rounded up, so that no bound is too low.

use super::problem::Problem;
use super::tree::Bound;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::search::Scratch;
use crate::words::Tile;

/// The threshold is at most this many units, which leaves room for bounds that are several times as high.
const THRESHOLD_UNITS: u64 = 1 << 12;

pub(super) struct Scale {
    /// The score of the words that are on every board.
    base: u64,
    unit: u64,
    /// By word, in units. It is 0 for those on every board, and for those that the solver does not play.
    pub(super) points: Vec<u16>,
    /// How many bits the most points take.
    pub(super) point_bits: u32,
    /// The most letters in a word that has points.
    pub(super) longest_word: usize,
}

impl Scale {
    pub(super) fn new(problem: &Problem<'_>, threshold: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let solver = problem.solver;
        let mut values = Vec::with_capacity(solver.dictionary.len());
        let mut longest_word = 0;
        for word in solver.dictionary.words() {
            meter.spend(2)?;
            let length = word.length();
            let value = solver.score_on_any_path(word).filter(|_| (solver.min_len..=solver.max_len).contains(&length));
            values.push(value.unwrap_or(0));
            longest_word = longest_word.max(length);
        }
        let closed = problem.template.map(|tile| if tile.is_wildcard() { Tile::HOLE } else { tile.clone() });
        let on_every_board = solver.solve_on(&closed.into(), &mut Scratch::new(), meter).expect("the rules fit");
        meter.spend(1)?;
        for found in on_every_board.words() {
            values[found.id().index()] = 0;
        }

        let base = on_every_board.score();
        let most = values.iter().copied().max().unwrap_or(0);
        let spare_bits = (128 - 5 * problem.cells.len() as u32).min(Bound::BITS - 1);
        let unit =
            threshold.saturating_sub(base).div_ceil(THRESHOLD_UNITS).max(most.div_ceil((1 << spare_bits) - 1)).max(1);
        let points = values.iter().map(|value| value.div_ceil(unit) as u16).collect();
        Ok(Self { base, unit, points, point_bits: most.div_ceil(unit).max(1).ilog2() + 1, longest_word })
    }

    /// The least bound that a board with `score` can have.
    pub(super) fn bound_for(&self, score: u64) -> Bound {
        Bound::try_from(score.saturating_sub(self.base).div_ceil(self.unit)).unwrap_or(Bound::MAX)
    }
}
