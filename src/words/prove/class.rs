//! A class of boards, and the numbering of the classes that make up a proof.

use std::ops::Range;

use super::letters::Letter;
use super::problem::{Permutation, Problem};

/// The boards that have one of certain letters on each open cell.
#[derive(Clone)]
pub(super) struct Class<'p> {
    /// By cell.
    pub(super) letters: Vec<Range<Letter>>,
    /// Those that keep each cell in its bucket. Of the boards that they turn into each other, only the least is wanted.
    pub(super) symmetries: Vec<&'p Permutation>,
    /// The cell that was last split, or one past the last cell.
    last_split: usize,
}

impl<'p> Class<'p> {
    /// Before any is split, and before any is dropped for a symmetry.
    pub(super) fn count(problem: &Problem<'_>) -> u64 {
        (problem.buckets.len() as u64).pow((problem.cells.len() - problem.unbucketed_cells) as u32)
    }

    /// The digits of `number` are a bucket for each cell that takes one, and then a half for each of so many `splits`. `None` if the class is empty,
    /// or a symmetry turns it into a lesser one.
    pub(super) fn numbered(mut number: u64, splits: u32, problem: &'p Problem<'_>) -> Option<Self> {
        let base = problem.buckets.len() as u64;
        let mut letters = vec![0..problem.tiles.len(); problem.unbucketed_cells];
        while letters.len() < problem.cells.len() {
            letters.push(problem.buckets[(number % base) as usize].clone());
            number /= base;
        }
        let firsts: Vec<Letter> = letters.iter().map(|letters| letters.start).collect();
        if problem.symmetries.iter().any(|symmetry| symmetry.compare(&firsts, 0).is_gt()) {
            return None;
        }
        let symmetries = problem.symmetries.iter().filter(|symmetry| symmetry.compare(&firsts, 0).is_eq()).collect();
        let mut class = Self { last_split: letters.len(), letters, symmetries };
        for _ in 0..splits {
            let Some([first, second]) = class.split(problem) else { break };
            class = if number.is_multiple_of(2) { first } else { second };
            number /= 2;
        }
        (number == 0).then_some(class)
    }

    pub(super) fn board_count(&self) -> u64 {
        self.letters.iter().fold(1, |count, letters| count.saturating_mul(letters.len() as u64))
    }

    /// The letters of each of its boards, by cell.
    pub(super) fn boards(&self) -> impl Iterator<Item = Vec<Letter>> {
        (0..self.board_count() as usize).map(|mut number| {
            let next_digit = |letters: &Range<Letter>| {
                let letter = letters.start + number % letters.len();
                number /= letters.len();
                letter
            };
            self.letters.iter().map(next_digit).collect()
        })
    }

    /// Whether a board with these `letters` from cell `first_decided` up may be the least of its family.
    #[inline]
    pub(super) fn may_be_least(&self, letters: &[Letter], first_decided: usize) -> bool {
        self.symmetries.iter().all(|symmetry| symmetry.compare(letters, first_decided).is_le())
    }

    /// Divides the letters of one cell in two, which are about equally common. `None` if it has just one board.
    ///
    /// The terms that do not use the cell are listed for both halves. They are fewest for a cell that has not been split yet, so the
    /// cells take turns.
    pub(super) fn split(&self, problem: &Problem<'_>) -> Option<[Self; 2]> {
        let mut in_turn = (0..self.last_split).rev().chain((0..self.letters.len()).rev());
        let cell = in_turn.find(|&cell| self.letters[cell].len() > 1)?;
        let Range { start, end } = self.letters[cell];
        let count =
            |letters: Range<Letter>| problem.tiles[letters].iter().map(|tile| u64::from(tile.count)).sum::<u64>();
        let middle = (start + 1..end).min_by_key(|&middle| count(start..middle).abs_diff(count(middle..end)))?;
        Some([start..middle, middle..end].map(|half| {
            let mut class = Self { last_split: cell, ..self.clone() };
            class.letters[cell] = half;
            class
        }))
    }
}
