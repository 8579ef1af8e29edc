//! The lazy iterator over routes or tours.

use std::fmt;
use std::iter::FusedIterator;

use super::{SearchError, Stop};
use crate::compile::{Automaton, Interrupt};
use crate::engine::routes::{Lister, Scope, Tours};
use crate::engine::{CountRange, Meter};
use crate::grid::Path;

/// Every route or tour, each found only when asked for. No sequence of cells comes twice.
///
/// It treats the budget as [`Paths`](crate::Paths) does: if that runs out, the last item is a [`SearchError::GaveUp`].
#[must_use = "iterators are lazy"]
pub struct RoutePaths {
    automaton: Automaton,
    source: Source,
    meter: Meter,
}

enum Source {
    /// The search for routes starts when the first is asked for.
    PendingRoutes(CountRange),
    Routes(Box<Lister>),
    Tours(Box<Tours>),
    Done,
}

impl RoutePaths {
    pub(super) fn of_routes(automaton: Automaton, range: CountRange, meter: Meter) -> Self {
        Self { automaton, source: if range.is_empty() { Source::Done } else { Source::PendingRoutes(range) }, meter }
    }

    /// `None` if there are known to be none.
    pub(super) fn of_tours(automaton: Automaton, tours: Option<Tours>, meter: Meter) -> Self {
        Self { automaton, source: tours.map_or(Source::Done, |tours| Source::Tours(tours.into())), meter }
    }

    fn advance(&mut self) -> Result<Option<Path>, Stop> {
        let Self { automaton, source, meter } = self;
        // Other iterators may share the budget, and time has passed since the last path, so both are checked first.
        meter.sync_shared_budget();
        meter.poll()?;
        if let Source::PendingRoutes(range) = *source {
            *source = Source::Routes(Lister::new(automaton, Scope::Lengths(range), Vec::new(), meter)?.into());
        }
        let cells = match source {
            Source::Routes(lister) => lister.next_path(u64::MAX, meter)?,
            Source::Tours(tours) => tours.next_tour(meter)?,
            Source::PendingRoutes(_) | Source::Done => None,
        };
        meter.sync_shared_budget();
        Ok(cells.map(|cells| automaton.path(cells)))
    }
}

impl Iterator for RoutePaths {
    type Item = Result<Path, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.source, Source::Done) {
            return None;
        }
        let item = self.advance().map_err(|reason| SearchError::GaveUp { reason, partial: () }).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.source = Source::Done;
        }
        item
    }
}

impl FusedIterator for RoutePaths {}

impl fmt::Debug for RoutePaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoutePaths").finish_non_exhaustive()
    }
}
