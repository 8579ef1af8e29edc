//! The questions about a trie when some cells may be swapped.
//!
//! A [`Descent`] stops at each entry that some walk spells, and a [`SwapSearch`] looks for that entry's paths. The two share
//! their layers, so the entries with one prefix share its work.

use super::descent::Descent;
use super::path_list::{EntryPath, PathList};
use super::query::TrieQuery;
use super::top::{TopN, TopScores};
use super::usage::UsageCounter;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::{MatchedPath, PathScorer, Ranking, SwapLimit, SwapSearch, UsedCells, WildcardSwaps};
use crate::trie::EntryId;

#[derive(Default)]
pub(super) struct SwapEnumerator {
    descent: Descent,
    pub(super) search: SwapSearch,
}

impl SwapEnumerator {
    /// Gives `found` each entry with its best path, and of those one with the fewest swaps. It may leave out any entry that is
    /// not among the `top`.
    pub(super) fn best_paths(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        mut ranking: Ranking<'_>,
        top: Option<TopN<'_>>,
        found: &mut PathList,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { descent, search } = self;
        let mut top_scores = TopScores::new(query.trie, top, &ranking, meter)?;
        descent.begin(query, swaps, &mut search.layers, meter)?;
        while let Some(entry) = descent.next_entry(query, &mut search.layers, top_scores.is_promising(), meter)? {
            let index = found.len();
            let mut replace_path = |path: MatchedPath<'_>, score| {
                found.truncate(index);
                found.push(EntryPath { entry, slots: path.slots, swaps: path.swaps, score });
            };
            search.find_best(
                query.automaton,
                entry,
                &mut ranking,
                top_scores.to_beat(entry),
                &mut replace_path,
                meter,
            )?;
            if found.len() > index {
                top_scores.add(entry, found.get(index).score);
            }
        }
        Ok(())
    }

    /// Gives `found` every path of every entry.
    pub(super) fn all_paths(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        mut scorer: Option<&mut (dyn PathScorer + '_)>,
        found: &mut PathList,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { descent, search } = self;
        let wildcard_swaps = if scorer.is_some() { WildcardSwaps::Tried } else { WildcardSwaps::Never };
        descent.begin(query, swaps, &mut search.layers, meter)?;
        while let Some(entry) = descent.next_entry(query, &mut search.layers, |_| true, meter)? {
            search.start_spellings(query.automaton, wildcard_swaps);
            while let Some(path) = search.next_spelling(query.automaton, meter)? {
                found.offer(query.automaton, entry, path, scorer.as_deref_mut(), meter)?;
            }
        }
        Ok(())
    }

    /// Adds the cells of each wanted entry to `usage`. `is_wanted` is asked once about each entry that has a path.
    pub(super) fn count_usage(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        usage: &mut UsageCounter,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Self { descent, search } = self;
        let automaton = query.automaton;
        let mut cells = UsedCells::default();
        descent.begin(query, swaps, &mut search.layers, meter)?;
        while let Some(entry) = descent.next_entry(query, &mut search.layers, |_| true, meter)? {
            cells.clear(automaton.cell_count());
            search.start_spellings(automaton, WildcardSwaps::Never);
            // Once every cell is a start, no path can add anything.
            while cells.starts().len() < automaton.cell_count()
                && let Some(path) = search.next_spelling(automaton, meter)?
            {
                let is_first_path = cells.starts().is_empty();
                if is_first_path && !is_wanted(entry) {
                    break;
                }
                cells.add_path(automaton, path.slots);
            }
            usage.add(cells.starts(), cells.uses(), 1);
        }
        Ok(())
    }
}
