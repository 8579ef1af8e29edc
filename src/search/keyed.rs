//! A searcher that compares cells by a key.

use std::fmt;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use super::{Budget, InputError, Rules, Searcher};
use crate::grid::{Grid, Pos};

/// A [`Searcher`] that compares cells of type `T` by a key of type `K`. [`Searcher::by_key`] makes one.
///
/// It derefs to the searcher for every question. It keeps the key function, and its own methods take cells and not
/// keys, so no change can bypass the function.
///
/// ```
/// use gridseek::{Four, Grid, PathMatch, Pos, Searcher};
///
/// let grid: Grid<char> = "Ab".parse()?;
/// let mut searcher = Searcher::by_key(&grid, Four, char::to_ascii_lowercase)?;
/// searcher.reload(&"CD".parse()?)?;
/// searcher.set_cell(Pos::new(0, 1), &'E')?;
/// assert!(searcher.search(PathMatch::new("ce".chars()).exists())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct KeyedSearcher<'r, T, K> {
    searcher: Searcher<'r, K>,
    key: Arc<dyn Fn(&T) -> K + Send + Sync + 'r>,
}

impl<'r, K: Clone + Eq + Hash> Searcher<'r, K> {
    /// A searcher that compares cells by `key`, on this grid and after every change.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn by_key<T>(
        grid: &Grid<T>,
        rules: impl Into<Rules<'r>>,
        key: impl Fn(&T) -> K + Send + Sync + 'r,
    ) -> Result<KeyedSearcher<'r, T, K>, InputError> {
        let mut searcher = Self::without_keys(grid.shape(), rules.into())?;
        searcher.load_keys(grid, &key, None);
        Ok(KeyedSearcher { searcher, key: Arc::new(key) })
    }
}

impl<'r, T, K: Clone + Eq + Hash> KeyedSearcher<'r, T, K> {
    /// As [`Searcher::reload`].
    ///
    /// # Errors
    /// The same. The searcher is then unchanged, as it is if the key function panics.
    pub fn reload(&mut self, grid: &Grid<T>) -> Result<(), InputError> {
        self.searcher.reload_keys(grid, &*self.key)
    }

    /// As [`Searcher::reload_with_rules`].
    ///
    /// # Errors
    /// The same.
    pub fn reload_with_rules(&mut self, grid: &Grid<T>, rules: impl Into<Rules<'r>>) -> Result<(), InputError> {
        self.searcher.reload_keys_with_rules(grid, &*self.key, rules.into())
    }

    /// As [`Searcher::set_key`], with the key of `cell`.
    ///
    /// # Errors
    /// The same.
    pub fn set_cell(&mut self, pos: impl Into<Pos>, cell: &T) -> Result<(), InputError> {
        self.searcher.set_key(pos, (self.key)(cell))
    }
}

impl<'r, T, K> KeyedSearcher<'r, T, K> {
    /// Sets the budget that each search gets.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { searcher: self.searcher.budget(budget), ..self }
    }

    /// As [`Searcher::open_cell`].
    ///
    /// # Errors
    /// If `pos` is off the grid.
    pub fn open_cell(&mut self, pos: impl Into<Pos>) -> Result<(), InputError> {
        self.searcher.open_cell(pos)
    }

    /// As [`Searcher::bar_cell`].
    ///
    /// # Errors
    /// If `pos` is off the grid.
    pub fn bar_cell(&mut self, pos: impl Into<Pos>) -> Result<(), InputError> {
        self.searcher.bar_cell(pos)
    }

    /// As [`Searcher::starting_at`].
    ///
    /// # Errors
    /// If a cell is off the grid.
    pub fn starting_at(&self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        Ok(Self { searcher: self.searcher.starting_at(cells)?, key: Arc::clone(&self.key) })
    }

    /// As [`Searcher::ending_at`].
    ///
    /// # Errors
    /// If a cell is off the grid.
    pub fn ending_at(&self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<Self, InputError> {
        Ok(Self { searcher: self.searcher.ending_at(cells)?, key: Arc::clone(&self.key) })
    }
}

// There is no `DerefMut`: it would let `Searcher::set_key` store a value that the key function never saw.
impl<'r, T, K> Deref for KeyedSearcher<'r, T, K> {
    type Target = Searcher<'r, K>;

    fn deref(&self) -> &Searcher<'r, K> {
        &self.searcher
    }
}

// Deriving it would demand `T: Clone`.
impl<T, K: Clone> Clone for KeyedSearcher<'_, T, K> {
    fn clone(&self) -> Self {
        Self { searcher: self.searcher.clone(), key: Arc::clone(&self.key) }
    }
}

impl<T, K> fmt::Debug for KeyedSearcher<'_, T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("KeyedSearcher").field(&self.searcher).finish()
    }
}
