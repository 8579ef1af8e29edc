//! Scores the boards that no bound has ruled out, and collects those that are good enough.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::letters::Letter;
use super::problem::Problem;
use super::scale::Scale;
use super::tree::Bound;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::search::Scratch;
use crate::words::Board;

/// Until the best score is known, there may be billions of boards that tie with the best so far. Past this many, only a higher score is
/// wanted.
pub(super) const MAX_TIES: usize = 1000;

/// A board that a [`Prover`](super::Prover) found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RatedBoard {
    pub(super) board: Board,
    pub(super) score: u64,
}

impl RatedBoard {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its score, or its number of words under [`Prover::by_word_count`](super::Prover::by_word_count).
    pub fn score(&self) -> u64 {
        self.score
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Best,
    AtLeast(u64),
}

/// Shared by all the threads.
pub(super) struct Results<'p> {
    pub(super) problem: &'p Problem<'p>,
    wanted: Wanted,
    /// The least score that is still wanted.
    threshold: AtomicU64,
    /// For each board, its score inverted and then its letters, so that the best sort first.
    found: Mutex<Vec<(u64, Vec<Letter>)>>,
}

impl<'p> Results<'p> {
    pub(super) fn new(problem: &'p Problem<'p>, wanted: Wanted) -> Self {
        let threshold = match wanted {
            Wanted::Best => 0,
            Wanted::AtLeast(score) => score,
        };
        Self { problem, wanted, threshold: threshold.into(), found: Mutex::default() }
    }

    pub(super) fn threshold(&self) -> u64 {
        self.threshold.load(Ordering::Relaxed)
    }

    pub(super) fn raise_threshold(&self, score: u64) {
        self.threshold.fetch_max(score, Ordering::Relaxed);
    }

    fn add(&self, score: u64, letters: &[Letter], meter: &mut Meter) -> Result<(), Stop> {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have raised it meanwhile.
        if score < self.threshold() {
            return Ok(());
        }
        if self.wanted == Wanted::Best {
            if found.first().is_some_and(|&(inverted, _)| !inverted < score) {
                found.clear();
            }
            self.raise_threshold(score.saturating_add(u64::from(found.len() >= MAX_TIES)));
        }
        let board_bytes = 128 + size_of_val(letters) + size_of_val(self.problem.template.as_slice());
        meter.hold((found.len() + 1).saturating_mul(board_bytes))?;
        found.push((!score, letters.to_vec()));
        Ok(())
    }

    pub(super) fn into_boards(self) -> Vec<RatedBoard> {
        let mut found = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_unstable();
        let rated = |(inverted, letters): (u64, Vec<Letter>)| {
            let mut board = self.problem.template.clone();
            self.problem.write(&letters, &mut board);
            RatedBoard { board, score: !inverted }
        };
        found.into_iter().map(rated).collect()
    }
}

/// One thread's means of scoring boards.
pub(super) struct Judge<'j> {
    results: &'j Results<'j>,
    board: Board,
    scratch: Scratch,
}

impl<'j> Judge<'j> {
    pub(super) fn new(results: &'j Results<'j>) -> Self {
        Self { results, board: results.problem.template.clone(), scratch: Scratch::new() }
    }

    pub(super) fn needed_bound(&self, scale: &Scale) -> Bound {
        scale.bound_for(self.results.threshold())
    }

    pub(super) fn judge(&mut self, letters: &[Letter], meter: &mut Meter) -> Result<(), Stop> {
        let problem = self.results.problem;
        problem.write(letters, &mut self.board);
        let score = problem.score(&self.board, &mut self.scratch, meter)?;
        if score >= self.results.threshold() { self.results.add(score, letters, meter) } else { Ok(()) }
    }
}
