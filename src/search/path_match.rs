//! The strategies that look for one sequence.

use std::borrow::Borrow;
use std::hash::Hash;

use super::{Context, InputError, Limit, LimitError, PathCount, Paths, Searcher, Strategy};
use crate::compile::MAX_SLOTS;
use crate::engine::Meter;
use crate::grid::Path;
use crate::trie::Symbol;

/// **Memoized path match**: does this sequence lie along a path, and where?
///
/// The answer is the first path found, or `None`. [`exists`](Self::exists), [`count`](Self::count)
/// and [`paths`](Self::paths) ask the related questions.
///
/// ```
/// use gridseek::{Eight, Grid, PathCount, PathMatch, Reuse, Rules};
///
/// let grid: Grid<char> = "URLPM\nXPRET\nGIAET\nXTNZY\nXOQRS".parse()?;
/// let revisits = Rules::new(Eight).reuse(Reuse::Revisit);
/// let path = grid.search(revisits, PathMatch::new("REPEAT".chars()))?;
/// assert_eq!(path.map(|path| path.len()), Some(6));
/// assert_eq!(
///     grid.search(Eight, PathMatch::new("GIRL".chars()).count())?,
///     PathCount::Exact(1)
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
/// The memo is a set of cells for each position: those on which the sequence can stand there. Each
/// set is the one before, shifted one step in every direction and masked by the next symbol, 64
/// cells at a time.
///
/// With revisits that is the whole answer. With no cell twice it is only a filter, and a
/// backtracking walk does the rest, from the rarer end, trying first the cell with the fewest onward
/// moves. A walk that is getting nowhere has its trail reviewed: if the positions to come cannot
/// each have a free cell of their own, it backs out at once. A second walk from the other end then takes
/// turns with it, and on up to 64 cells both remember the sets of cells from which they failed.
///
/// # Complexity
/// With revisits, O(cells × length) time. With no cell twice the problem is NP-hard: long sequences
/// of few symbols on grids full of holes can take exponential time, as can counting or listing
/// their paths. Give such searches a [`Budget`](crate::Budget).
///
/// Memory is O(cells + length) for `exists` on winding paths with revisits. Otherwise it is a bit for each cell
/// and position up to 8 MB, and 3√length bits for each cell past that.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatch<I>(I);

/// Answers with a `bool`. [`PathMatch::exists`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchExists<I>(I);

/// Answers with a [`PathCount`]. [`PathMatch::count`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchCount<I>(I);

/// Answers with [`Paths`]. [`PathMatch::paths`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PathMatchPaths<I>(I);

impl<I: IntoIterator> PathMatch<I> {
    /// Looks for `sequence`, which holds keys or references to them. A search refuses an empty one.
    pub fn new(sequence: I) -> Self {
        Self(sequence)
    }

    /// Asks only whether there is a path, which with revisits is quicker.
    pub fn exists(self) -> PathMatchExists<I> {
        PathMatchExists(self.0)
    }

    /// Asks how many paths there are. They are counted without being listed if cells may be revisited,
    /// if the lines are straight, or if the sequence has no key twice.
    pub fn count(self) -> PathMatchCount<I> {
        PathMatchCount(self.0)
    }

    /// Asks for every path, lazily.
    ///
    /// ```
    /// use gridseek::{Eight, Grid, PathMatch};
    ///
    /// let grid: Grid<char> = "to\not".parse()?;
    /// for path in grid.search(Eight, PathMatch::new("too".chars()).paths())?.take(2) {
    ///     assert_eq!(path?.len(), 3);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paths(self) -> PathMatchPaths<I> {
        PathMatchPaths(self.0)
    }
}

/// The symbols of `sequence`, or `None` if the meter stopped first.
#[inline]
fn spell<'s, K: Eq + Hash>(
    sequence: impl IntoIterator<Item: Borrow<K>>,
    searcher: &Searcher<'_, K>,
    symbols: &'s mut Vec<Symbol>,
    meter: &mut Meter,
) -> Result<Option<&'s [Symbol]>, InputError> {
    const RUN: usize = 1 << 10;
    let mut keys = sequence.into_iter().map(|key| searcher.alphabet.get(key.borrow()).unwrap_or(Symbol::UNKNOWN));
    symbols.clear();
    loop {
        let before = symbols.len();
        symbols.extend(keys.by_ref().take(RUN));
        LimitError::check(Limit::WordLength, MAX_SLOTS, symbols.len())?;
        if symbols.len() - before < RUN {
            return if symbols.is_empty() { Err(InputError::EmptySequence) } else { Ok(Some(symbols)) };
        } else if meter.spend(RUN).is_err() {
            return Ok(None);
        }
    }
}

impl<K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>> Strategy<K> for PathMatch<I> {
    type Output = Option<Path>;

    fn run(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<Option<Path>, InputError> {
        let sequence = spell(self.0, searcher, &mut scratch.speller.symbols, meter)?;
        Ok(sequence.and_then(|sequence| scratch.engines.first_path(&searcher.automaton, sequence, meter)))
    }
}

impl<K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>> Strategy<K> for PathMatchExists<I> {
    type Output = bool;

    #[inline]
    fn run(self, searcher: &Searcher<'_, K>, Context { meter, scratch }: &mut Context<'_>) -> Result<bool, InputError> {
        let sequence = spell(self.0, searcher, &mut scratch.speller.symbols, meter)?;
        Ok(sequence.is_some_and(|sequence| scratch.engines.exists(&searcher.automaton, sequence, meter)))
    }
}

impl<K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>> Strategy<K> for PathMatchCount<I> {
    type Output = PathCount;

    fn run(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<PathCount, InputError> {
        let sequence = spell(self.0, searcher, &mut scratch.speller.symbols, meter)?;
        Ok(sequence
            .map_or(PathCount::AtLeast(0), |sequence| scratch.engines.count(&searcher.automaton, sequence, meter)))
    }
}

impl<K: Eq + Hash, I: IntoIterator<Item: Borrow<K>>> Strategy<K> for PathMatchPaths<I> {
    type Output = Paths;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Paths, InputError> {
        let mut sequence = Vec::new();
        // If the meter has stopped, the listing says so before it looks at the sequence.
        spell(self.0, searcher, &mut sequence, context.meter)?;
        Ok(Paths::new(searcher.automaton.clone(), sequence, context.meter.lend()))
    }
}
