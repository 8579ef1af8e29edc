//! The strategies for exact cover, which split a grid into paths that spell entries of a trie.

use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::RangeBounds;

use super::enumerate::trie_query;
use super::{Context, Found, InputError, PathCount, SearchError, Searcher, Stop, Strategy};
use crate::compile::{Automaton, Cell, Interrupt};
use crate::engine::cover::ExactCover;
use crate::engine::enumerate::{EntryPath, PathList};
use crate::engine::sequence::SwapLimit;
use crate::engine::{CountRange, Meter};
use crate::sort::sort_by_key;
use crate::trie::Trie;

/// Can the grid be split into paths that each spell an entry of a [`Trie`], with every cell that is not barred used once?
///
/// The answer is one such *cover*, with its paths in the order of their first cells, or `None`. An entry may come more than
/// once, and two covers differ if any entry or path does. Under [`Rules::no_crossing`](crate::Rules::no_crossing), no path
/// crosses another. No path has a cell twice, whatever the rules say.
///
/// ```
/// use gridseek::{Cover, Four, Grid, PathCount, Trie};
///
/// let grid: Grid<char> = "ab\ncd".parse()?;
/// let trie = Trie::new(["ab", "cd", "ac", "bd", "abdc"].map(str::chars))?;
/// assert_eq!(grid.search(Four, Cover::new(&trie).count())?, PathCount::Exact(3));
/// let whole = grid.search(Four, Cover::new(&trie).size(..=1))?.expect("there is one");
/// assert_eq!(whole[0].id().index(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method and complexity
/// It lists every path of every entry, and then fills the cell that the fewest of those still fit on. A memo keeps the
/// count for each set of open cells. The problem is NP-hard. A word list on 48 cells takes milliseconds, but each further
/// row multiplies that, so give large grids a [`Budget`](crate::Budget). The paths and the memo keep to its
/// [`memory`](crate::Budget::memory).
#[must_use]
pub struct Cover<'t, K> {
    trie: &'t Trie<K>,
    range: CountRange,
}

/// Answers with a [`PathCount`]. [`Cover::count`] makes one.
#[derive(Debug)]
#[must_use]
pub struct CoverCount<'t, K>(Cover<'t, K>);

/// Answers with [`Covers`]. [`Cover::covers`] makes one.
#[derive(Debug)]
#[must_use]
pub struct CoverListing<'t, K>(Cover<'t, K>);

impl<'t, K> Cover<'t, K> {
    /// Any cover by the entries of `trie`.
    pub fn new(trie: &'t Trie<K>) -> Self {
        Self { trie, range: CountRange::of(..) }
    }

    /// Only covers whose number of paths is in `counts`.
    pub fn size(self, counts: impl RangeBounds<usize>) -> Self {
        Self { range: CountRange::of(counts), ..self }
    }

    /// Asks how many covers there are. They are counted without being listed.
    pub fn count(self) -> CoverCount<'t, K> {
        CoverCount(self)
    }

    /// Asks for every cover, lazily. Every path is still listed first.
    pub fn covers(self) -> CoverListing<'t, K> {
        CoverListing(self)
    }
}

impl<K: Eq + Hash> Cover<'_, K> {
    /// Lists every path of every entry, and sets up the search for covers among them.
    fn start_search(
        self,
        searcher: &Searcher<'_, K>,
        Context { meter, scratch }: &mut Context<'_>,
    ) -> Result<CoverSearch, Stop> {
        let query = trie_query(searcher, self.trie, &mut scratch.buffers.symbols, &mut scratch.automaton, meter)?;
        let paths = scratch.engines.enumerate.all_paths(query, &SwapLimit::default(), None, meter);
        CoverSearch::new(&searcher.automaton, paths, &|_| false, self.range, meter)
    }
}

/// A search for covers in progress. The engine gives a cover as indices into `paths`, and `automaton` gives their cells.
pub(crate) struct CoverSearch {
    automaton: Automaton,
    paths: PathList,
    engine: ExactCover,
}

impl CoverSearch {
    pub(crate) fn new(
        automaton: &Automaton,
        paths: PathList,
        is_hole: &dyn Fn(Cell) -> bool,
        range: CountRange,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let engine = ExactCover::new(automaton, &paths, is_hole, range, meter)?;
        Ok(Self { automaton: automaton.clone(), paths, engine })
    }

    /// The number of covers. If the meter stopped while the search was set up, nothing is known of it.
    pub(crate) fn count(covering: Result<Self, Stop>, meter: &mut Meter) -> PathCount {
        covering.map_or(PathCount::AtLeast(0), |covering| covering.engine.count(meter))
    }

    /// The next cover, with its paths in the order of their first cells, each passed through `convert`.
    pub(crate) fn next<T>(
        &mut self,
        meter: &mut Meter,
        convert: impl Fn(&Automaton, EntryPath<'_>) -> T,
    ) -> Result<Option<Vec<T>>, Stop> {
        let Some(mut indices) = self.engine.next(meter)? else { return Ok(None) };
        sort_by_key(&mut indices, |&index| u64::from(self.automaton.cell_of(self.paths.get(index).slots[0])));
        Ok(Some(indices.into_iter().map(|index| convert(&self.automaton, self.paths.get(index))).collect()))
    }
}

/// Finds the next cover. It is a closure so that [`Covers`] can yield the words of a dictionary too.
type NextCover<T> = Box<dyn FnMut(&mut Meter) -> Result<Option<T>, Stop> + Send + Sync>;

/// Every cover, each found only when asked for. Its budget works as that of [`Paths`](crate::Paths) does.
#[must_use = "iterators are lazy"]
pub struct Covers<T = Vec<Found>> {
    /// `None` once it has ended.
    next_cover: Option<NextCover<T>>,
    meter: Meter,
}

impl<T> Covers<T> {
    /// If `covering` is an error, that is the iterator's only item.
    pub(crate) fn new(
        mut covering: Result<CoverSearch, Stop>,
        meter: Meter,
        next: impl Fn(&mut CoverSearch, &mut Meter) -> Result<Option<T>, Stop> + Send + Sync + 'static,
    ) -> Self {
        let next_cover = move |meter: &mut Meter| next(covering.as_mut().map_err(|stop| *stop)?, meter);
        Self { next_cover: Some(Box::new(next_cover)), meter }
    }
}

impl<T> Iterator for Covers<T> {
    type Item = Result<T, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next_cover = self.next_cover.as_mut()?;
        // Other iterators may share the budget, so the steps are exchanged with them before and after.
        self.meter.sync_shared_budget();
        let item = self.meter.poll().and_then(|()| next_cover(&mut self.meter));
        self.meter.sync_shared_budget();
        if !matches!(item, Ok(Some(_))) {
            self.next_cover = None;
        }
        item.map_err(|reason| SearchError::GaveUp { reason, partial: () }).transpose()
    }
}

impl<T> FusedIterator for Covers<T> {}

impl<K: Eq + Hash> Strategy<K> for Cover<'_, K> {
    type Output = Option<Vec<Found>>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        let first =
            self.start_search(searcher, context).and_then(|mut covering| covering.next(context.meter, Found::new));
        // The meter remembers a stop, and the caller learns of it from there.
        Ok(first.unwrap_or(None))
    }
}

impl<K: Eq + Hash> Strategy<K> for CoverCount<'_, K> {
    type Output = PathCount;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<PathCount, InputError> {
        Ok(CoverSearch::count(self.0.start_search(searcher, context), context.meter))
    }
}

impl<K: Eq + Hash> Strategy<K> for CoverListing<'_, K> {
    type Output = Covers;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Covers, InputError> {
        let covering = self.0.start_search(searcher, context);
        Ok(Covers::new(covering, context.meter.lend(), |covering, meter| covering.next(meter, Found::new)))
    }
}

impl<T> fmt::Debug for Covers<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Covers").finish_non_exhaustive()
    }
}

impl<K> fmt::Debug for Cover<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cover").field("trie", self.trie).field("range", &self.range).finish()
    }
}

// Not derived, since a reference is `Copy` whatever `K` is.
impl<K> Copy for Cover<'_, K> {}

impl<K> Clone for Cover<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}
