use std::fmt;

use super::automaton::Automaton;
use super::enumerate::Enumerator;
use super::longest_distinct::Longest;
use super::meter::Meter;
use super::path_match::Matcher;
use super::{InputError, Searcher, Stop};
use crate::trie::Symbol;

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
#[derive(Debug)]
pub struct Context<'s> {
    pub(super) meter: Meter,
    pub(super) scratch: &'s mut Scratch,
}

impl Context<'_> {
    /// Pays for `steps` of work.
    ///
    /// # Errors
    /// If the budget has run out, now or earlier in this search.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.meter.spend(usize::try_from(steps.max(1)).unwrap_or(usize::MAX))
    }
}

/// Working memory, kept from one search to the next so that a hot loop allocates nothing.
///
/// It holds no results and suits any grid, rules and strategy. Each thread needs its own.
///
/// ```
/// use gridseek::{Eight, Grid, PathMatch, Scratch, Searcher};
///
/// let grid: Grid<char> = "ca\nxt".parse()?;
/// let (searcher, mut scratch) = (Searcher::new(&grid, Eight)?, Scratch::new());
/// for word in ["cat", "tax"] {
///     assert!(
///         searcher
///             .search_with(PathMatch::new(word.chars()).exists(), &mut scratch)?
///     );
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Scratch {
    pub(crate) sequence: Vec<Symbol>,
    #[cfg(feature = "words")]
    pub(crate) speller: Speller,
    pub(crate) matcher: Box<Matcher>,
    pub(crate) enumerator: Box<Enumerator>,
    pub(super) longest: Box<Longest>,
    /// A grid in the symbols of the trie or the word list that it was last searched for.
    pub(crate) automaton: Option<Automaton>,
}

/// Buffers for turning text into symbols.
#[cfg(feature = "words")]
#[derive(Debug, Default)]
pub(crate) struct Speller {
    pub(crate) folded: String,
    pub(crate) symbols: Vec<Symbol>,
}

impl Scratch {
    /// Empty. It grows to what the searches need.
    pub fn new() -> Self {
        Self::default()
    }
}

impl fmt::Debug for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scratch").finish_non_exhaustive()
    }
}
