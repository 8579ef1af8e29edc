//! Takes the [level-by-level kernel](super::levels) over a grid, a batch of starts at a time, and gives the
//! [sweep](super::sweep) the starts on which it overruns.

use std::ops::Range;

use super::found::FoundEntries;
use super::levels::{Batch, Levels, MAX_MOVE_SETS, StepAllowance};
use super::query::{Outcome, TrieQuery};
use super::sweep::{Job, Sweep};
use super::usage::UsageCounter;
use crate::compile::{Cell, MoveSet, Stop};
use crate::engine::Meter;
use crate::engine::sequence::{Matcher, Ranking, SwapLimit};
use crate::trie::EntryId;

/// The cells whose paths the kernel follows together. That is enough to fill its vectors.
const STARTS_PER_BATCH: usize = 256;
/// On a larger grid, each entry has so many paths with a swap that a search for each entry alone is quicker.
const MOST_CELLS_WITH_A_SWAP: usize = 128;
/// The cells that the sweep takes over at the first overrun. Each further overrun doubles it, so that one bad patch costs
/// little, and a grid that is bad all over wastes few tries.
const FIRST_SWEEP_CELLS: usize = 1 << 10;
/// After this many steps for each trie node, and again each time that the steps double, the entries found are pruned from the
/// trie. Doing so costs about two steps for each node.
const STEPS_PER_NODE_BEFORE_PRUNING: u64 = 8;

/// What is wanted of every path, and not just of the first of each entry.
pub(super) enum EveryPath<'a, 'r> {
    Ranking(&'a mut Ranking<'r>),
    /// With the test of which entries are to be counted.
    Usage(&'a mut UsageCounter, &'a mut dyn FnMut(EntryId) -> bool),
    Listing(&'a mut Listener<'r>),
}

pub(super) type Listener<'a> = dyn FnMut(Batch<'_>, &mut Meter) -> Result<(), Stop> + 'a;

#[derive(Default)]
pub(super) struct PathFollower {
    pub(super) found: FoundEntries,
    pub(super) matcher: Matcher,
    levels: Levels,
    sweep: Sweep,
}

impl PathFollower {
    /// Adds every entry on the grid to [`Self::found`]. Only if it finishes with no overrun has `every_path` seen every path.
    pub(super) fn follow_paths(
        &mut self,
        query: TrieQuery<'_>,
        mut every_path: Option<EveryPath<'_, '_>>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let cell_count = query.automaton.cell_count();
        // The kernel takes only so many move sets at once, so it may go over the grid several times.
        let passes = query.automaton.topology().move_sets().chunks(MAX_MOVE_SETS);
        let pass_count = passes.len();
        let mut allowance = match every_path {
            Some(_) => StepAllowance::for_every_path(query.trie),
            None => StepAllowance::for_one_path(query.trie),
        };
        let mut outcome = Outcome::Finished;
        let mut sweep_cells = FIRST_SWEEP_CELLS;
        let steps_before = meter.steps();
        let mut prune_after = STEPS_PER_NODE_BEFORE_PRUNING * query.trie.nodes().len() as u64;
        self.levels.reset();
        for (pass, move_sets) in passes.enumerate() {
            let fits = self.levels.load(query, move_sets, meter)? != Outcome::DoesNotFit;
            let mut first = 0;
            while first < cell_count {
                meter.set_fraction(pass as f64 + first as f64 / cell_count as f64, pass_count as f64);
                let steps = meter.steps() - steps_before;
                if every_path.is_none() && fits && steps > prune_after {
                    self.levels.prune_found(query, self.found.hits(), meter)?;
                    prune_after = 2 * steps;
                }
                // The cells behind the starts can be counted early, which saves memory, but only in the last pass.
                if let Some(EveryPath::Usage(usage, is_wanted)) = &mut every_path
                    && first > 0
                    && pass == pass_count - 1
                {
                    usage.ask_about_new_hits(query, self.found.hits(), is_wanted);
                    usage.count_before(query, first as Cell, meter)?;
                }

                let next_cells = |count: usize| first as Cell..cell_count.min(first + count) as Cell;
                let batch = next_cells(STARTS_PER_BATCH);
                if fits
                    && self.run_levels(query, batch.clone(), &mut every_path, &mut allowance, meter)?
                        == Outcome::Finished
                {
                    first = batch.end as usize;
                    continue;
                }
                if outcome == Outcome::Finished {
                    outcome = Outcome::Overran;
                    every_path = None;
                    allowance.change_to_one_path(query.trie);
                    self.sweep.reset(query);
                }
                let swept = next_cells(sweep_cells);
                self.run_sweep(query, move_sets, swept.clone(), meter)?;
                if self.sweep.is_done() {
                    return Ok(outcome);
                }
                first = swept.end as usize;
                sweep_cells = cell_count.min(2 * sweep_cells);
            }
        }
        Ok(outcome)
    }

    /// Ranks every path that has at most one swap.
    pub(super) fn rank_with_one_swap(
        &mut self,
        query: TrieQuery<'_>,
        limit: &SwapLimit,
        ranking: &mut Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let cell_count = query.automaton.cell_count();
        let move_sets = query.automaton.topology().move_sets();
        self.levels.reset();
        let fits = cell_count <= MOST_CELLS_WITH_A_SWAP
            && move_sets.len() <= MAX_MOVE_SETS
            && self.levels.load(query, move_sets, meter)? == Outcome::Finished
            && self.levels.allow_one_swap(query, limit);
        if !fits {
            return Ok(Outcome::DoesNotFit);
        }
        let allowance = &mut StepAllowance::for_one_swap(query.trie);
        self.run_levels(query, 0..cell_count as Cell, &mut Some(EveryPath::Ranking(ranking)), allowance, meter)
    }

    /// Adds every entry on the grid to [`Self::found`], by the sweep alone.
    pub(super) fn sweep_whole_grid(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> Result<(), Stop> {
        self.sweep.reset(query);
        self.run_sweep(query, query.automaton.topology().move_sets(), 0..query.automaton.cell_count() as Cell, meter)
    }

    fn run_levels(
        &mut self,
        query: TrieQuery<'_>,
        starts: Range<Cell>,
        every_path: &mut Option<EveryPath<'_, '_>>,
        allowance: &mut StepAllowance,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let found = &mut self.found;
        let mut collect = |batch: Batch<'_>, meter: &mut Meter| {
            match every_path {
                None => found.add_first_paths(query.trie, batch),
                Some(EveryPath::Ranking(ranking)) => found.add_best_paths(query, batch, ranking, meter)?,
                Some(EveryPath::Listing(listen)) => {
                    found.add_first_paths(query.trie, batch);
                    listen(batch, meter)?
                }
                Some(EveryPath::Usage(usage, _)) => {
                    found.add_first_paths(query.trie, batch);
                    return usage.mark(query, batch, found.hits_mut(), meter);
                }
            }
            Ok(Outcome::Finished)
        };
        self.levels.run(query, starts, allowance, &mut collect, meter)
    }

    fn run_sweep(
        &mut self,
        query: TrieQuery<'_>,
        move_sets: &[MoveSet],
        starts: Range<Cell>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut job = Job { query, found: &mut self.found, matcher: &mut self.matcher, meter };
        self.sweep.run(&mut job, move_sets, starts)
    }
}
