//! Iteration over a grid's cells together with their positions.

use std::iter::FusedIterator;
use std::{slice, vec};

use super::{Grid, Pos};

/// Each cell of a [`Grid`] with its position, in row-major order. It is what a `for` loop over a grid goes through.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Cells<I> {
    values: I,
    next: Pos,
    cols: usize,
}

impl<I> Cells<I> {
    fn new(cols: usize, values: I) -> Self {
        Self { values, next: Pos::default(), cols }
    }
}

impl<I: Iterator> Iterator for Cells<I> {
    type Item = (Pos, I::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let value = self.values.next()?;
        let pos = self.next;
        self.next = if pos.col + 1 < self.cols { Pos::new(pos.row, pos.col + 1) } else { Pos::new(pos.row + 1, 0) };
        Some((pos, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Cells<I> {}
impl<I: FusedIterator> FusedIterator for Cells<I> {}

impl<T> IntoIterator for Grid<T> {
    type Item = (Pos, T);
    type IntoIter = Cells<vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.shape.cols(), self.cells.into_iter())
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Pos, &'a T);
    type IntoIter = Cells<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.shape.cols(), self.cells.iter())
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Pos, &'a mut T);
    type IntoIter = Cells<slice::IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.shape.cols(), self.cells.iter_mut())
    }
}
