//! Results of a search for one sequence: a [`Match`], and the lazy iterator over all its [`Paths`].

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Deref;

use super::{SearchError, Stop};
use crate::compile::{Automaton, Interrupt};
use crate::engine::Meter;
use crate::engine::sequence::{MatchedPath, SequenceSearch, SwapLimit};
use crate::grid::{Path, Pos, SwappedCells};
use crate::trie::Symbol;

/// A path that spells a sequence, and the cells of it that had to be swapped. It derefs to its [`Path`], and prints as that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    /// Boxed, so that a `Result` that holds a match stays small.
    path: Box<Path>,
    swaps: SwappedCells,
}

impl Match {
    #[inline]
    pub(crate) fn new(automaton: &Automaton, MatchedPath { slots, swaps }: MatchedPath<'_>) -> Self {
        Self { path: automaton.path(slots).into(), swaps: automaton.swapped_cells(slots, swaps) }
    }

    /// All its cells.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the path out.
    pub fn into_path(self) -> Path {
        *self.path
    }

    /// The cells that stand for something else, in the order of the path.
    pub fn swaps(&self) -> &[Pos] {
        &self.swaps
    }
}

impl Deref for Match {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}

/// Every path of a sequence, each found only when asked for. No sequence of cells comes twice.
///
/// The budget covers the whole iteration, and a timeout counts from the search's start. If it runs
/// out, the last item is a [`SearchError::GaveUp`]: collect into a `Result`, since `count` and
/// `flatten` would hide it. Inside a strategy of your own, listings draw on the search's
/// budget, and one that gives up makes the whole search give up.
#[must_use = "iterators are lazy"]
pub struct Paths {
    automaton: Automaton,
    swaps: SwapLimit,
    search: Box<SequenceSearch>,
    meter: Meter,
    /// The sequence, until the first path is asked for and the search starts.
    pending_sequence: Option<Vec<Symbol>>,
    is_done: bool,
}

impl Paths {
    pub(crate) fn new(automaton: Automaton, sequence: Vec<Symbol>, swaps: SwapLimit, meter: Meter) -> Self {
        Self { automaton, swaps, search: Box::default(), meter, pending_sequence: Some(sequence), is_done: false }
    }

    /// The same paths, each with the cells that it swaps. Those with fewer swaps come first.
    pub fn with_swaps(mut self) -> impl FusedIterator<Item = Result<Match, SearchError>> {
        std::iter::from_fn(move || self.next_as(Match::new)).fuse()
    }

    #[inline]
    fn next_as<T>(&mut self, convert: impl FnOnce(&Automaton, MatchedPath<'_>) -> T) -> Option<Result<T, SearchError>> {
        if self.is_done {
            return None;
        }
        let item = self.advance(convert).map_err(|reason| SearchError::GaveUp { reason, partial: () }).transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }

    #[inline]
    fn advance<T>(&mut self, convert: impl FnOnce(&Automaton, MatchedPath<'_>) -> T) -> Result<Option<T>, Stop> {
        let Self { automaton, swaps, search, meter, .. } = self;
        // Other iterators may share the budget, and time has passed since the last path, so both are checked first.
        meter.sync_shared_budget();
        meter.poll()?;
        if let Some(sequence) = self.pending_sequence.take() {
            search.start_listing(automaton, &sequence, swaps, meter)?;
        }
        let item = search.next_path(automaton, swaps, meter)?.map(|path| convert(automaton, path));
        meter.sync_shared_budget();
        Ok(item)
    }
}

impl Iterator for Paths {
    type Item = Result<Path, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_as(|automaton, path| automaton.path(path.slots))
    }
}

impl FusedIterator for Paths {}

impl fmt::Debug for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").finish_non_exhaustive()
    }
}
