//! Matches in which up to `k` cells are *swapped*: each stands for any one symbol. With `k` = 0 too, this finds the path that
//! scores most.
//!
//! It is the memoized match with `k + 1` layers for each position: layer `j` holds the slots that a walk can reach with at
//! most `j` swaps. A step keeps its layer on a slot that matches, and goes up one on any cell. For `cot` with one swap:
//!
//! ```text
//! grid      position 0: c     position 1: o     position 2: t
//! c a t     x . .             . . .             . . .           no swap
//!           x x x             . x .             . . x           one: the `a` stands for `o`
//! ```
//!
//! [`PrefixLayers`] keeps those layers, and [`BranchAndBound`] goes back through them to find the walks that are paths. A
//! swapped cell is the slot of its own number, whatever its tile, so the automaton is the same as with no swaps.

mod branch_and_bound;
mod count;
mod limit;
mod next_slots;
mod prefix_layers;
#[cfg(all(test, feature = "words"))]
mod tests;

use std::collections::HashSet;

use branch_and_bound::BranchAndBound;
pub(crate) use branch_and_bound::WildcardSwaps;
pub(super) use count::add_walks_with_swaps;
pub(crate) use limit::SwapLimit;
pub(crate) use next_slots::NextSlots;
pub(crate) use prefix_layers::PrefixLayers;

use super::backtrack::Halt;
use super::query::MatchedPath;
use super::score::{BoundBuffers, PathScorer, Ranking, ScoreBounds, ScoreModel};
use crate::compile::{Automaton, Cell, Stop};
use crate::engine::Meter;
use crate::trie::{EntryId, Symbol};

/// Most searches for a best path end within this many steps, and never think of a table of bounds.
const STEPS_BEFORE_TABLES: u64 = 512;
/// A table is built once the search has taken this many steps for each bound in it. Building takes about twice as many.
const STEPS_PER_BOUND: u64 = 4;

/// Told of each path that scores more than those before, and of its score.
pub(crate) type OnBetterPath<'a> = dyn FnMut(MatchedPath<'_>, u64) + 'a;

/// Whether one sequence of cells may match in two ways. A swap on a tile of several symbols changes where the later tiles fall.
pub(super) fn can_match_cells_twice(automaton: &Automaton, sequence: &[Symbol]) -> bool {
    !automaton.is_plain() || automaton.move_sets_may_share_a_path(sequence.len())
}

#[derive(Default)]
pub(crate) struct SwapSearch {
    /// They hold the sequence that the other methods search for. A search down a trie pushes and pops its symbols.
    pub(crate) layers: PrefixLayers,
    search: BranchAndBound,
    bound_buffers: BoundBuffers,
    /// The cells of the paths listed so far. `None` if no cells can come twice.
    listed: Option<HashSet<Vec<Cell>>>,
}

impl SwapSearch {
    /// Begins to list the paths of `sequence` that have at least `fewest` swaps, those with fewer first.
    pub(super) fn start_listing(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &SwapLimit,
        fewest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.search.abandon();
        self.listed = can_match_cells_twice(automaton, sequence).then(HashSet::new);
        if self.layers.load(automaton, sequence, swaps, meter)? {
            self.search.start(automaton, &self.layers, fewest, WildcardSwaps::Never);
        }
        Ok(())
    }

    /// The next path of the listing whose cells have not come before.
    pub(super) fn next_path(
        &mut self,
        automaton: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<MatchedPath<'_>>, Stop> {
        while self.next_spelling(automaton, meter)?.is_some() {
            let Some(listed) = &mut self.listed else { return Ok(Some(self.search.path())) };
            let cells: Vec<Cell> = automaton.cells_along(self.search.path().slots).collect();
            meter.spend(32 + cells.len())?;
            meter.hold(listed.len() * (96 + size_of_val(&cells[..])))?;
            if listed.insert(cells) {
                return Ok(Some(self.search.path()));
            }
        }
        Ok(None)
    }

    /// Begins to list every way to spell the sequence in [`Self::layers`], those with fewer swaps first.
    #[inline]
    pub(crate) fn start_spellings(&mut self, automaton: &Automaton, wildcard_swaps: WildcardSwaps) {
        self.search.start(automaton, &self.layers, 0, wildcard_swaps);
    }

    /// The next way to spell the sequence. Its cells may have come before, by other faces or swaps or in another move set.
    pub(crate) fn next_spelling(
        &mut self,
        automaton: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<MatchedPath<'_>>, Stop> {
        let halt = self.search.run(automaton, &self.layers, None, u64::MAX, meter)?;
        Ok((halt == Halt::Found).then(|| self.search.path()))
    }

    /// Reports ever better paths of the sequence in [`Self::layers`], which is `entry`, if any score more than `to_beat`. The
    /// last scores most, and of those has the fewest swaps.
    #[inline]
    pub(crate) fn find_best(
        &mut self,
        automaton: &Automaton,
        entry: EntryId,
        ranking: &mut Ranking<'_>,
        to_beat: Option<u64>,
        on_better: &mut OnBetterPath<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        match ranking {
            Ranking::Model(model) => self.find_best_by_bounds(automaton, model, to_beat, on_better, meter),
            Ranking::Custom(scorer) => self.score_each_path(automaton, entry, *scorer, to_beat, on_better, meter),
        }
    }

    fn find_best_by_bounds(
        &mut self,
        automaton: &Automaton,
        model: &ScoreModel<'_>,
        to_beat: Option<u64>,
        on_better: &mut OnBetterPath<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { layers, search, bound_buffers, .. } = self;
        let Some(mut bounds) = ScoreBounds::new(model, automaton, layers, to_beat, bound_buffers, meter)? else {
            return Ok(());
        };
        let wildcard_swaps = if model.has_values() { WildcardSwaps::Tried } else { WildcardSwaps::Never };
        search.start(automaton, layers, 0, wildcard_swaps);
        let mut started_at = meter.steps();
        // Even to size a table may take a step for each slot.
        let mut pause_at = started_at + STEPS_BEFORE_TABLES + automaton.slot_count() as u64;
        while bounds.can_be_beaten() {
            match search.run(automaton, layers, Some(&bounds), pause_at, meter)? {
                Halt::Exhausted => break,
                Halt::Found => {
                    bounds.to_beat = Some(search.score());
                    on_better(search.path(), search.score());
                }
                Halt::Paused => {
                    let size = bounds.next_table_size(automaton, meter)?;
                    pause_at = size.map_or(u64::MAX, |size| started_at + STEPS_PER_BOUND * size as u64);
                    if meter.steps() >= pause_at {
                        bounds.tighten(automaton, meter)?;
                        search.start(automaton, layers, 0, wildcard_swaps);
                        started_at = meter.steps();
                    }
                }
            }
        }
        Ok(())
    }

    fn score_each_path(
        &mut self,
        automaton: &Automaton,
        entry: EntryId,
        scorer: &mut dyn PathScorer,
        mut to_beat: Option<u64>,
        on_better: &mut OnBetterPath<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // The scorer needs a path to give its bound.
        let mut upper_bound = None;
        self.start_spellings(automaton, WildcardSwaps::Tried);
        while upper_bound.is_none_or(|upper_bound| Some(upper_bound) > to_beat)
            && let Some(path) = self.next_spelling(automaton, meter)?
        {
            meter.spend_watching(4 * path.slots.len())?;
            upper_bound.get_or_insert_with(|| scorer.upper_bound(entry, path));
            let score = scorer.score(entry, path);
            if Some(score) > to_beat {
                to_beat = Some(score);
                on_better(path, score);
            }
        }
        Ok(())
    }
}
