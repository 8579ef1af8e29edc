use std::fmt;

use super::{InputError, Scratch, Searcher, Stop};
use crate::engine::Meter;

/// A question to ask of a grid whose cells are compared as `K`.
///
/// The crate's front page lists those that are built in. One of your own walks the compiled rules with a
/// [`Cursor`](crate::Cursor), pays for its work through the [`Context`], and may run other strategies.
///
/// ```
/// use gridseek::{Context, Four, Grid, InputError, Path, Pos, Rules, Searcher, Strategy};
///
/// /// Always moves to the highest cell that the rules allow.
/// struct Greedy;
///
/// impl Strategy<u32> for Greedy {
///     type Output = Option<Path>;
///
///     fn run(
///         self,
///         searcher: &Searcher<'_, u32>,
///         context: &mut Context<'_>,
///     ) -> Result<Option<Path>, InputError> {
///         let mut cursor = searcher.cursor();
///         while let Some(next) = cursor.moves().max_by_key(|&next| cursor.key(next))
///             && context.spend(1).is_ok()
///         {
///             cursor.push(next);
///         }
///         Ok(cursor.to_path())
///     }
/// }
///
/// let grid = Grid::from_rows([[1, 5], [3, 2]])?;
/// let path = grid.search(Rules::new(Four).starts([Pos::new(0, 0)]), Greedy)?;
/// assert_eq!(path.map(|path| path.end()), Some(Pos::new(1, 0)));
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

    /// Lets [`Grid::search`](crate::Grid::search) skip reading the cells for a built-in strategy that never looks at them.
    #[doc(hidden)]
    fn ignores_keys(&self) -> Option<Keyless> {
        None
    }
}

/// No other crate can make one, so none can be given a searcher that has no keys.
#[derive(Clone, Copy, Debug)]
pub struct Keyless(pub(super) ());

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
