//! The strategies that look for every entry of a trie.

use std::fmt;
use std::hash::Hash;

use super::{CachedAutomaton, Context, InputError, Searcher, Stop, Strategy};
use crate::compile::{Automaton, Interrupt};
use crate::engine::Meter;
use crate::engine::enumerate::{EntryPath, Enumerator, PathList, TrieQuery};
use crate::engine::sequence::{Ranking, ScoreModel, SwapLimit};
use crate::grid::{Path, Pos, SwappedCells};
use crate::trie::{EntryId, Symbol, Trie};

/// **Trie-guided enumeration**: which entries of a [`Trie`] lie on the grid?
///
/// The answer holds each entry once, in the order of their ids. [`with_paths`](Self::with_paths)
/// adds a path to each, and [`tally`](Self::tally) only counts and scores them.
///
/// ```
/// use gridseek::{Enumerate, Four, Grid, Trie};
///
/// let grid = Grid::from_rows([[1, 2], [4, 3]])?;
/// let trie = Trie::new([vec![1, 3], vec![1, 2, 3], vec![4]])?;
/// let found = grid.search(Four, Enumerate::new(&trie))?;
/// assert_eq!(found.iter().map(|id| id.index()).collect::<Vec<_>>(), [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
/// It follows every path that is a prefix of an entry, many at a time, with the widest vectors that the CPU has.
/// It has no recursion and does not branch on the data.
///
/// Where a grid has too many such paths, as one of a single symbol does, it goes down the trie instead. Each node
/// gets the list of cells on which it can be spelled if cells may be reused, and each entry reached that way is
/// confirmed as [`PathMatch`](crate::PathMatch) would.
///
/// # Complexity
/// For word lists, time is proportional to the cells. At worst it is O(cells × trie nodes) with revisits. With no
/// cell twice, add a [`PathMatch`](crate::PathMatch) for each entry that is hard to confirm.
///
/// It takes a byte for each trie node, 21 for each cell, and usually 200 KB more: at most some tens of megabytes.
#[derive(Debug)]
#[must_use]
pub struct Enumerate<'t, K> {
    trie: &'t Trie<K>,
    swaps: usize,
}

/// Answers with a list of [`Found`]. [`Enumerate::with_paths`] and [`Enumerate::with_all_paths`] make one.
#[derive(Debug)]
#[must_use]
pub struct EnumeratePaths<'t, K>(Enumerate<'t, K>, Wanted);

#[derive(Clone, Copy, Debug)]
enum Wanted {
    OnePath,
    AllPaths,
}

/// Answers with a [`Tally`]. [`Enumerate::tally`] makes one.
#[must_use]
pub struct EnumerateTally<'t, K, F> {
    entries: Enumerate<'t, K>,
    score: F,
}

/// An entry that is on the grid, and one of its paths.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Found {
    id: EntryId,
    path: Path,
    swaps: SwappedCells,
}

impl Found {
    #[inline]
    pub(super) fn new(automaton: &Automaton, EntryPath { entry, slots, swaps, .. }: EntryPath<'_>) -> Self {
        Self { id: entry, path: automaton.path(slots), swaps: automaton.swapped_cells(slots, swaps) }
    }

    /// Which entry it is.
    pub fn id(&self) -> EntryId {
        self.id
    }

    /// A path that spells it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the path out.
    pub fn into_path(self) -> Path {
        self.path
    }

    /// The cells that [stand for something else](Enumerate::max_swaps), in the order of the path.
    pub fn swaps(&self) -> &[Pos] {
        &self.swaps
    }
}

/// How many entries or words were found, and what they score together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    count: usize,
    score: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn new(count: usize, score: u64) -> Self {
        Self { count, score }
    }

    /// Adds an entry for each of `scores`.
    #[inline]
    pub(crate) fn plus(self, scores: impl Iterator<Item = u64>) -> Self {
        scores.fold(self, |sum, score| Self::new(sum.count + 1, sum.score.saturating_add(score)))
    }

    /// How many were found.
    pub fn count(self) -> usize {
        self.count
    }

    /// The sum of their scores, which stops at `u64::MAX`.
    pub fn score(self) -> u64 {
        self.score
    }
}

impl<'t, K> Enumerate<'t, K> {
    /// Looks for the entries of `trie`.
    pub fn new(trie: &'t Trie<K>) -> Self {
        Self { trie, swaps: 0 }
    }

    /// Lets up to `most` cells of each path stand for any one key, as
    /// [`PathMatch::max_swaps`](crate::PathMatch::max_swaps) does. It then goes down the trie with that method, in
    /// O(cells × trie nodes × `most`) time, and allocates.
    pub fn max_swaps(self, most: usize) -> Self {
        Self { swaps: most, ..self }
    }

    /// Asks for a path with each entry: one with the fewest swaps.
    pub fn with_paths(self) -> EnumeratePaths<'t, K> {
        EnumeratePaths(self, Wanted::OnePath)
    }

    /// Asks for every path of each entry. It gives up if they would pass the budget's [`memory`](crate::Budget::memory),
    /// which by default holds some millions.
    pub fn with_all_paths(self) -> EnumeratePaths<'t, K> {
        EnumeratePaths(self, Wanted::AllPaths)
    }

    /// Asks only for the number of entries and the sum of `score` over them. With a warm
    /// [`Scratch`](crate::Scratch) and [`Searcher::reload`], this allocates nothing for each grid.
    ///
    /// ```
    /// use gridseek::{Eight, Enumerate, Grid, Trie};
    ///
    /// let (words, points) = (["cat", "act", "dog"], [3, 5, 7]);
    /// let trie = Trie::new(words.map(str::chars))?;
    /// let grid: Grid<char> = "ca\nxt".parse()?;
    /// let tally =
    ///     grid.search(Eight, Enumerate::new(&trie).tally(|id| points[id.index()]))?;
    /// assert_eq!((tally.count(), tally.score()), (2, 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally<F: FnMut(EntryId) -> u64>(self, score: F) -> EnumerateTally<'t, K, F> {
        EnumerateTally { entries: self, score }
    }
}

/// Prepares a search of the searcher's grid for the entries of `trie`.
///
/// The two number their keys differently, so the grid is copied into `kept` with the trie's symbols. A key that the trie lacks
/// becomes a hole. `trie_symbols` is a buffer for the table from one numbering to the other.
pub(super) fn trie_query<'a, K: Eq + Hash>(
    searcher: &Searcher<'_, K>,
    trie: &'a Trie<K>,
    trie_symbols: &mut Vec<Symbol>,
    kept: &'a mut CachedAutomaton,
    meter: &mut Meter,
) -> Result<TrieQuery<'a>, Stop> {
    const CELLS_PER_POLL: usize = 1 << 16;
    trie_symbols.clear();
    for (index, key) in searcher.alphabet.keys().iter().enumerate() {
        meter.poll_at(index)?;
        trie_symbols.push(trie.alphabet().get(key).unwrap_or(Symbol::HOLE));
    }
    let automaton = kept.with_rules_of(&searcher.automaton);
    let mut builder = automaton.rebuild();
    builder.set_symbol_count(trie.alphabet().keys().len());
    for symbols in searcher.automaton.symbols().chunks(CELLS_PER_POLL) {
        meter.poll()?;
        builder.push_cells(symbols.iter().map(|symbol| trie_symbols[symbol.index()]));
    }
    Ok(TrieQuery { automaton, trie: trie.packed(), shortest: 1 })
}

impl<K: Eq + Hash> Enumerate<'_, K> {
    /// Gives `visit` each entry on the grid, in no set order.
    #[inline]
    fn for_each(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
        visit: impl FnMut(EntryId),
    ) {
        let Ok(query) = trie_query(searcher, self.trie, &mut scratch.buffers.symbols, &mut scratch.automaton, meter)
        else {
            return;
        };
        let enumerator = &mut scratch.engines.enumerate;
        if self.swaps == 0 {
            enumerator.hits(query, meter).iter().map(|hit| hit.entry(query.trie)).for_each(visit);
        } else {
            fewest_swaps(enumerator, query, self.swaps, meter).iter().map(|found| found.entry).for_each(visit);
        }
    }
}

/// For each entry that takes at most `most` swaps, a path with the fewest.
fn fewest_swaps(enumerator: &mut Enumerator, query: TrieQuery<'_>, most: usize, meter: &mut Meter) -> PathList {
    // Of paths with equal scores, the engine prefers the one with fewer swaps.
    let all_equal = ScoreModel::by_length(&|_| 0);
    enumerator.best_paths_with_swaps(query, &SwapLimit::new(most), Ranking::Model(&all_equal), None, meter)
}

impl<K: Eq + Hash> Strategy<K> for Enumerate<'_, K> {
    type Output = Vec<EntryId>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Vec<EntryId>, InputError> {
        let mut ids = Vec::new();
        self.for_each(searcher, context, |id| ids.push(id));
        ids.sort_unstable();
        Ok(ids)
    }
}

impl<K: Eq + Hash> Strategy<K> for EnumeratePaths<'_, K> {
    type Output = Vec<Found>;

    fn run(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<Vec<Found>, InputError> {
        let Self(Enumerate { trie, swaps }, wanted) = self;
        let Ok(query) = trie_query(searcher, trie, &mut scratch.buffers.symbols, &mut scratch.automaton, meter) else {
            return Ok(Vec::new());
        };
        let enumerator = &mut scratch.engines.enumerate;
        let found = |entry_path: EntryPath<'_>| Found::new(query.automaton, entry_path);
        Ok(match wanted {
            Wanted::OnePath if swaps == 0 => enumerator.first_paths(query, meter).map(found).collect(),
            Wanted::OnePath => fewest_swaps(enumerator, query, swaps, meter).iter().map(found).collect(),
            Wanted::AllPaths => {
                enumerator.all_paths(query, &SwapLimit::new(swaps), None, meter).sorted().iter().map(found).collect()
            }
        })
    }
}

impl<K: Eq + Hash, F: FnMut(EntryId) -> u64> Strategy<K> for EnumerateTally<'_, K, F> {
    type Output = Tally;

    fn run(mut self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Tally, InputError> {
        let mut tally = Tally::default();
        self.entries.for_each(searcher, context, |id| tally = tally.plus([(self.score)(id)].into_iter()));
        Ok(tally)
    }
}

impl<K, F> fmt::Debug for EnumerateTally<'_, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EnumerateTally").field("trie", self.entries.trie).finish_non_exhaustive()
    }
}

// Not derived, since a reference is `Copy` whatever `K` is.
impl<K> Copy for Enumerate<'_, K> {}
impl<K> Copy for EnumeratePaths<'_, K> {}

impl<K> Clone for Enumerate<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Clone for EnumeratePaths<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}
