use std::fmt;

use super::{InputError, Scratch, Searcher, Stop};
use crate::engine::Meter;

/// A question to ask of a grid whose cells are compared as `K`.
///
/// [`PathMatch`](crate::PathMatch), [`LongestDistinct`](crate::LongestDistinct) and
/// [`Enumerate`](crate::Enumerate) are built in. One of your own gets the compiled rules from the
/// [`Searcher`], pays for its work through the [`Context`], and may run other strategies with both.
///
/// ```
/// use gridseek::{Context, Four, Grid, InputError, Pos, Searcher, Strategy};
///
/// /// From a cell, always moves to the highest neighbour that the rules allow.
/// struct Greedy(Pos);
///
/// impl Strategy<u32> for Greedy {
///     type Output = Vec<Pos>;
///
///     fn run(
///         self,
///         searcher: &Searcher<'_, u32>,
///         context: &mut Context<'_>,
///     ) -> Result<Vec<Pos>, InputError> {
///         searcher.key(self.0).ok_or(InputError::OffGrid {
///             pos: self.0,
///             shape: searcher.shape(),
///         })?;
///         let mut path = vec![self.0];
///         while let Some(next) =
///             searcher.moves(&path).max_by_key(|&pos| searcher.key(pos))
///         {
///             if context.spend(1).is_err() {
///                 break;
///             }
///             path.push(next);
///         }
///         Ok(path)
///     }
/// }
///
/// let grid = Grid::from_rows([[1, 5], [3, 2]])?;
/// assert_eq!(
///     grid.search(Four, Greedy(Pos::new(0, 0)))?.last(),
///     Some(&Pos::new(1, 0))
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy<K> {
    /// The answer.
    type Output;

    /// Searches. Once [`Context::spend`] fails, return `Ok` with what has been found: the caller
    /// receives it as the partial result of a [`SearchError::GaveUp`](crate::SearchError::GaveUp).
    ///
    /// # Errors
    /// If the question makes no sense on this grid.
    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError>;
}

/// The budget and the working memory of a search in progress.
pub struct Context<'s> {
    pub(super) meter: &'s mut Meter,
    pub(super) scratch: &'s mut Scratch,
}

impl Context<'_> {
    /// Pays for `steps` of work, which may take any time: a time limit is noticed at the next call if calls are
    /// slow, and within 32 calls if they have been quick.
    ///
    /// # Errors
    /// If the budget has run out, now or earlier in this search.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.meter.spend_watching(usize::try_from(steps.max(1)).unwrap_or(usize::MAX))
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("steps", &self.meter.steps()).finish_non_exhaustive()
    }
}
