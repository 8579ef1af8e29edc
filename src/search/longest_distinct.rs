//! The strategy that finds the longest path on which no key comes twice.

use super::{Context, InputError, Searcher, Strategy};
use crate::grid::Path;

/// **Bitmask-state DFS**: what is the longest path on which no symbol comes twice?
///
/// The answer is one such path, or `None` if the rules allow no path at all. It may start anywhere,
/// unless [`Rules::starts`](crate::Rules::starts) names a cell or several.
///
/// ```
/// use gridseek::{Four, Grid, LongestDistinct, Pos, Rules};
///
/// let grid: Grid<char> = "CAAB\nADCB".parse()?;
/// let from_corner = Rules::new(Four).starts([Pos::new(0, 0)]);
/// assert_eq!(
///     grid.search(from_corner, LongestDistinct::new())?.map(|path| path.len()),
///     Some(3)
/// );
/// assert_eq!(
///     grid.search(Four, LongestDistinct::new())?.map(|path| path.len()),
///     Some(4)
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
/// A state is a cell and a bit mask of the symbols used. A memo of states met cuts off the many
/// orders in which the same symbols can be collected, and the search ends as soon as a path holds
/// every symbol within reach of the starts. Up to 47 symbols, a state is one word, and states are
/// expanded in batches with vectors. Past that, the mask is as wide as it need be.
///
/// # Complexity
/// The problem is NP-hard, and time is O(cells × 2<sup>symbols</sup>) states at best and the number
/// of paths at worst, since the memo forgets. With 26 letters a search takes milliseconds; with
/// hundreds of symbols on a large grid, give it a [`Budget`](crate::Budget), and take the partial
/// result. Memory is O(cells), and a memo of at most 8 MB.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct LongestDistinct;

impl LongestDistinct {
    /// Looks for the longest such path.
    pub fn new() -> Self {
        Self
    }
}

impl<K> Strategy<K> for LongestDistinct {
    type Output = Option<Path>;

    fn run(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<Option<Path>, InputError> {
        Ok(scratch.engines.distinct.longest(&searcher.automaton, meter))
    }
}
