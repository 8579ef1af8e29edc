//! The [`Strategy`] trait, which every question implements, and the `search` methods that run one.

use std::fmt;

use super::{InputError, KeyAccess, ReadsKeys, Rules, Scratch, SearchError, Searcher, Stop};
use crate::engine::Meter;
use crate::grid::Grid;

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
///
/// A strategy that never looks at a key implements `Strategy<K, IgnoresKeys>` for every `K`, with the mark
/// [`strategies::IgnoresKeys`](crate::strategies::IgnoresKeys). [`Grid::search`] then does not read
/// the cells, so they can be of any type.
pub trait Strategy<K, Access = ReadsKeys> {
    /// The answer.
    type Output;

    /// Searches. Once [`Context::spend`] fails, return `Ok` with what has been found: the caller
    /// receives it as the partial result of a [`SearchError::GaveUp`].
    ///
    /// # Errors
    /// If the question makes no sense on this grid.
    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError>;
}

impl<T> Grid<T> {
    /// Answers one question about the paths that `rules` allow.
    ///
    /// A question that compares cells needs them to be `Clone + Eq + Hash`. Any other, such as the longest path, takes
    /// cells of any type. This reads the whole grid each time, at a few nanoseconds for each cell. To ask
    /// many questions, set a budget or compare cells by a key, make a [`Searcher`].
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch};
    ///
    /// let grid: Grid<char> = "ca\nxt".parse()?;
    /// assert!(grid.search(Eight, PathMatch::new("cat".chars()))?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::Invalid`], if the rules or the question do not fit the grid.
    pub fn search<'r, Access: KeyAccess<T>, S: Strategy<Access::Key, Access>>(
        &self,
        rules: impl Into<Rules<'r>>,
        strategy: S,
    ) -> Result<S::Output, SearchError<S::Output>> {
        Access::searcher(self, rules.into())?.search(strategy)
    }
}

impl<K> Searcher<'_, K> {
    /// Answers a question.
    ///
    /// # Errors
    /// If the budget runs out, or the question makes no sense.
    pub fn search<Access, S: Strategy<K, Access>>(&self, strategy: S) -> Result<S::Output, SearchError<S::Output>> {
        let run = |scratch: &mut Scratch, meter: &mut Meter| strategy.run(self, &mut Context { meter, scratch });
        self.budget.run_with_spare_scratch(self.shape(), run)
    }

    /// [`Self::search`], in working memory that you keep.
    ///
    /// # Errors
    /// If the budget runs out, or the question makes no sense.
    #[inline]
    pub fn search_with<Access, S: Strategy<K, Access>>(
        &self,
        strategy: S,
        scratch: &mut Scratch,
    ) -> Result<S::Output, SearchError<S::Output>> {
        self.budget.run_metered(|meter| strategy.run(self, &mut Context { meter, scratch }))
    }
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
        // At least one step is charged, so that a loop that pays nothing still meets a limit on steps.
        self.meter.spend_watching(usize::try_from(steps.max(1)).unwrap_or(usize::MAX))
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("steps", &self.meter.steps()).finish_non_exhaustive()
    }
}
