//! Hints: for each cell, how many of the words still to find start on it or pass through it.

use super::Solver;
use crate::engine::Meter;
use crate::grid::Grid;
use crate::search::{InputError, Scratch, SearchError};
use crate::words::{Board, WordId};

/// How many of the words still to find involve one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hint {
    starts: u32,
    uses: u32,
}

impl Hint {
    /// The words that have a path starting on the cell.
    pub fn starts(self) -> usize {
        self.starts as usize
    }

    /// The words that have a path through the cell, its ends included.
    pub fn uses(self) -> usize {
        self.uses as usize
    }
}

impl Solver<'_> {
    /// A [`Hint`] for each cell, over all the paths of the words for which `is_found` is false.
    ///
    /// ```
    /// use gridseek::words::{Dictionary, Solver};
    ///
    /// let solver = Solver::new(&Dictionary::from_words(["cat"])?);
    /// let hints = solver.hints(&"cat/xxt".parse()?, |_| false)?;
    /// assert_eq!(hints.map(|hint| hint.uses()).to_string(), "111\n001");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn hints(
        &self,
        board: &Board,
        is_found: impl FnMut(WordId) -> bool,
    ) -> Result<Grid<Hint>, SearchError<Grid<Hint>>> {
        let hints = |scratch: &mut Scratch, meter: &mut Meter| self.hints_on(board, is_found, scratch, meter);
        self.budget.run_with_spare_scratch(board.shape(), hints)
    }

    /// [`Self::hints`], in working memory that you keep.
    ///
    /// # Errors
    /// If the budget runs out, or the rules do not fit the board.
    pub fn hints_with(
        &self,
        board: &Board,
        is_found: impl FnMut(WordId) -> bool,
        scratch: &mut Scratch,
    ) -> Result<Grid<Hint>, SearchError<Grid<Hint>>> {
        self.budget.run_metered(|meter| self.hints_on(board, is_found, scratch, meter))
    }

    /// [`Self::hints`], on the caller's meter.
    pub(in crate::words) fn hints_on(
        &self,
        board: &Board,
        mut is_found: impl FnMut(WordId) -> bool,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Grid<Hint>, InputError> {
        let mut hints = board.map(|_| Hint::default());
        if let Some(query) = self.query(board, &mut scratch.automaton, &mut scratch.buffers, meter)? {
            let mut is_wanted = |entry| !is_found(WordId(entry));
            let usage = scratch.engines.enumerate.usage(query, &self.swap_limit(board), &mut is_wanted, meter);
            for (hint, (&starts, &uses)) in hints.as_mut_slice().iter_mut().zip(usage.starts.iter().zip(usage.uses)) {
                *hint = Hint { starts, uses };
            }
        }
        Ok(hints)
    }
}
