//! Marker types that say whether a strategy looks at the cells. [`Grid::search`] needs hashable cells only if it does.

use std::hash::Hash;

use super::{InputError, Rules, Searcher};
use crate::grid::Grid;

/// Marks a [`Strategy`](crate::Strategy) that compares cells. It is the default.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReadsKeys;

/// Marks a [`Strategy`](crate::Strategy) whose answer does not depend on the keys.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct IgnoresKeys;

/// How [`Grid::search`] reads a grid of `T` for a strategy marked [`ReadsKeys`] or [`IgnoresKeys`]. A function that passes any
/// strategy on to it needs this as a bound:
///
/// ```
/// use gridseek::strategies::KeyAccess;
/// use gridseek::{Four, Grid, PathMatch, Strategy};
///
/// fn ask<A: KeyAccess<char>, S: Strategy<A::Key, A>>(grid: &Grid<char>, strategy: S) -> Option<S::Output> {
///     grid.search(Four, strategy).ok()
/// }
///
/// assert_eq!(ask(&"ab".parse()?, PathMatch::new(['b', 'a']).exists()), Some(true));
/// # Ok::<(), gridseek::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "this question compares cells, so `{T}` must be `Clone + Eq + Hash`",
    note = "`Searcher::by_key` compares cells by a key that you choose"
)]
pub trait KeyAccess<T> {
    /// What the strategy sees of each cell.
    type Key;

    /// The searcher that the strategy is given.
    ///
    /// # Errors
    /// As for [`Searcher::new`].
    fn searcher<'r>(grid: &Grid<T>, rules: Rules<'r>) -> Result<Searcher<'r, Self::Key>, InputError>;
}

impl<T: Clone + Eq + Hash> KeyAccess<T> for ReadsKeys {
    type Key = T;

    #[inline]
    fn searcher<'r>(grid: &Grid<T>, rules: Rules<'r>) -> Result<Searcher<'r, T>, InputError> {
        Searcher::new(grid, rules)
    }
}

impl<T> KeyAccess<T> for IgnoresKeys {
    type Key = ();

    fn searcher<'r>(grid: &Grid<T>, rules: Rules<'r>) -> Result<Searcher<'r, ()>, InputError> {
        Searcher::of_shape(grid.shape(), rules)
    }
}
