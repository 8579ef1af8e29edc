use std::fmt;
use std::iter::FusedIterator;

use super::{SearchError, Stop};
use crate::compile::{Automaton, Interrupt};
use crate::engine::{Engines, Meter};
use crate::grid::Path;
use crate::trie::Symbol;

/// Every path of a sequence, each found only when asked for. No sequence of cells comes twice.
///
/// The budget covers the whole iteration, and a timeout counts from the search's start. If it runs
/// out, the last item is a [`SearchError::GaveUp`]: collect into a `Result`, since `count` and
/// `flatten` would hide it. Inside a strategy of your own, listings draw on the search's
/// budget, and one that gives up makes the whole search give up.
#[must_use = "iterators are lazy"]
pub struct Paths {
    automaton: Automaton,
    engines: Box<Engines>,
    meter: Meter,
    /// Until the first path is asked for.
    unstarted: Option<Vec<Symbol>>,
    is_done: bool,
}

impl Paths {
    pub(crate) fn new(automaton: Automaton, sequence: Vec<Symbol>, meter: Meter) -> Self {
        Self { automaton, engines: Box::default(), meter, unstarted: Some(sequence), is_done: false }
    }

    fn advance(&mut self) -> Result<Option<Path>, Stop> {
        // The caller's own work between two paths is not counted in steps, but its time is.
        self.meter.settle();
        self.meter.poll()?;
        if let Some(sequence) = self.unstarted.take() {
            self.engines.start_listing(&self.automaton, &sequence, None, &mut self.meter)?;
        }
        let path = self.engines.next_path(&self.automaton, &mut self.meter)?.map(|slots| self.automaton.path(slots));
        self.meter.settle();
        Ok(path)
    }
}

impl Iterator for Paths {
    type Item = Result<Path, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let item = self.advance().map_err(|reason| SearchError::GaveUp { reason, partial: () }).transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

impl FusedIterator for Paths {}

impl fmt::Debug for Paths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").finish_non_exhaustive()
    }
}
