//! Picks the method for each question about one sequence. The sequence is never empty.

use super::count::{WalkCounter, is_each_walk_one_path};
use super::layers::{Layer, has_walk};
use super::matcher::Matcher;
use super::query::{MatchedPath, SequenceQuery};
use super::swaps::{SwapLimit, SwapSearch, add_walks_with_swaps, can_match_cells_twice};
use crate::compile::{Automaton, Stop};
use crate::engine::{Meter, PathCount};
use crate::trie::Symbol;

#[derive(Default)]
pub(crate) struct SequenceSearch {
    /// Lists the paths that have no swaps.
    pub(crate) matcher: Matcher,
    swap_search: SwapSearch,
    counter: WalkCounter,
    layers: [Layer; 2],
}

impl SequenceSearch {
    #[inline]
    pub(crate) fn exists(&mut self, automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> bool {
        let topology = automaton.topology();
        match *topology.move_sets() {
            // Straight lines have several move sets. They go to the matcher, whose line filter is quicker.
            [move_set] if topology.is_every_walk_a_path() => {
                let query = SequenceQuery::forward(automaton, sequence, move_set);
                has_walk(&query, &mut self.layers, meter).unwrap_or(false)
            }
            _ => matches!(self.matcher.first(automaton, sequence, meter), Ok(Some(_))),
        }
    }

    /// A path with the fewest swaps.
    pub(crate) fn first(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> Option<MatchedPath<'_>> {
        // The matcher copes better with hard cases, so it looks for the paths with no swap.
        match self.matcher.first(automaton, sequence, meter).ok()? {
            None if swaps.most > 0 => {
                self.swap_search.start_listing(automaton, sequence, swaps, 1, meter).ok()?;
                self.swap_search.next_path(automaton, meter).ok()?
            }
            slots => slots.map(MatchedPath::exact),
        }
    }

    /// The number of distinct sequences of cells that spell `sequence`.
    pub(crate) fn count(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> PathCount {
        let mut total = 0;
        let outcome = self.add_paths(automaton, sequence, swaps, &mut total, meter);
        PathCount::of(total, outcome)
    }

    fn add_paths(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if swaps.most == 0 && is_each_walk_one_path(automaton, sequence, meter)? {
            return self.counter.add_walks(automaton, sequence, total, meter);
        }
        if swaps.most > 0 && automaton.topology().is_every_walk_a_path() && !can_match_cells_twice(automaton, sequence)
        {
            return add_walks_with_swaps(automaton, sequence, swaps, total, meter);
        }
        self.start_listing(automaton, sequence, swaps, meter)?;
        while self.next_path(automaton, swaps, meter)?.is_some() {
            *total += 1;
        }
        Ok(())
    }

    /// Begins to list the paths of `sequence`, those with fewer swaps first. The listing lasts until the next question.
    pub(crate) fn start_listing(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match swaps.most {
            0 => self.matcher.start(automaton, sequence, None, meter),
            _ => self.swap_search.start_listing(automaton, sequence, swaps, 0, meter),
        }
    }

    /// The next path of the listing. `automaton` and `swaps` are those that it began with.
    #[inline]
    pub(crate) fn next_path(
        &mut self,
        automaton: &Automaton,
        swaps: &SwapLimit,
        meter: &mut Meter,
    ) -> Result<Option<MatchedPath<'_>>, Stop> {
        match swaps.most {
            0 => Ok(self.matcher.next_path(automaton, meter)?.map(MatchedPath::exact)),
            _ => self.swap_search.next_path(automaton, meter),
        }
    }
}
