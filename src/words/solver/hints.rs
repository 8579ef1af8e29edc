use super::Solver;
use crate::grid::Grid;
use crate::search::{Coverage, InputError, Meter, Scratch, SearchError};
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
        let mut meter = Meter::new(&self.budget);
        let hints = self.hints_on(board, is_found, &mut Scratch::new(), &mut meter)?;
        meter.finish(hints)
    }

    pub(in crate::words) fn hints_on(
        &self,
        board: &Board,
        mut is_found: impl FnMut(WordId) -> bool,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Grid<Hint>, InputError> {
        let (mut hints, mut coverage) = (board.map(|_| Hint::default()), Coverage::default());
        let entries = self.entries_on(board, scratch, meter)?;
        let Scratch { automaton: Some(automaton), matcher, sequence, .. } = scratch else { return Ok(hints) };
        for entry in entries.into_iter().filter(|&entry| !is_found(WordId(entry))) {
            sequence.clear();
            sequence.extend(self.dictionary.trie().symbols(entry));
            if coverage.find(matcher, automaton, sequence, meter).is_err() {
                break;
            }
            coverage.starts().iter().for_each(|&cell| hints.as_mut_slice()[cell as usize].starts += 1);
            coverage.uses().iter().for_each(|&cell| hints.as_mut_slice()[cell as usize].uses += 1);
        }
        Ok(hints)
    }
}
