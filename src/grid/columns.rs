//! Columns and rays: the lines through a grid that are not slices.

use super::{Grid, Offset, Pos};

impl<T> Grid<T> {
    /// [`Self::col`], for a column that is known to exist.
    fn col_on_grid(&self, col: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.cells[col..].iter().step_by(self.shape.cols())
    }

    /// One column from the top, or `None` off the grid.
    pub fn col(&self, col: usize) -> Option<impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone> {
        (col < self.shape.cols()).then(|| self.col_on_grid(col))
    }

    /// One column from the top, to change, or `None` off the grid.
    pub fn col_mut(&mut self, col: usize) -> Option<impl DoubleEndedIterator<Item = &mut T> + ExactSizeIterator> {
        let cols = self.shape.cols();
        self.cells.get_mut(col..).filter(|_| col < cols).map(|cells| cells.iter_mut().step_by(cols))
    }

    /// The columns, from the left.
    pub fn cols(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone>
    + ExactSizeIterator
    + Clone {
        (0..self.shape.cols()).map(|col| self.col_on_grid(col))
    }

    /// The cell at `from`, and then one for each `step` up to the edge. A step of zero gives only the first.
    ///
    /// ```
    /// use gridseek::{Grid, Offset, Pos};
    ///
    /// let grid: Grid<char> = "abc\ndef".parse()?;
    /// let word: String = grid.ray(Pos::new(1, 2), Offset::LEFT).map(|(_, cell)| cell).collect();
    /// assert_eq!(word, "fed");
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    pub fn ray(&self, from: Pos, step: Offset) -> impl Iterator<Item = (Pos, &T)> + Clone {
        let next = move |&pos: &Pos| step.step(self.shape, pos).filter(|&next| next != pos);
        std::iter::successors(Some(from), next).map_while(|pos| Some((pos, self.get(pos)?)))
    }
}
