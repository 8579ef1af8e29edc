//! Picks the engines for each question about a trie, and gathers what they find.

use super::each_entry;
use super::follow::{EveryPath, PathFollower};
use super::hits::Hits;
use super::levels::Batch;
use super::path_list::{EntryPath, PathList};
use super::query::{Outcome, TrieQuery};
use super::top::TopN;
use super::usage::{Usage, UsageCounter};
use super::with_swaps::SwapEnumerator;
use super::worklist::Worklist;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::{CellUsage, MatchedPath, PathScorer, Ranking, SwapLimit};
use crate::trie::{EntryId, Symbol};

#[derive(Default)]
pub(crate) struct Enumerator {
    worklist: Worklist,
    follower: PathFollower,
    with_swaps: SwapEnumerator,
    usage: UsageCounter,
    cell_usage: CellUsage,
}

impl Enumerator {
    /// The entries on the grid, in no set order. Some that are too short may be among them.
    #[inline]
    pub(crate) fn hits(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> &Hits {
        self.follower.found.begin_hits(query.trie);
        let _stopped = self.find_hits(query, meter);
        self.follower.found.hits()
    }

    #[inline]
    fn find_hits(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> Result<(), Stop> {
        match self.worklist.run(query.automaton, query.trie, self.follower.found.hits_mut(), meter)? {
            Outcome::Finished => Ok(()),
            Outcome::DoesNotFit => self.follower.follow_paths(query, None, meter).map(|_| ()),
            // The other kernel would follow the same paths, and overrun too.
            Outcome::Overran => self.follower.sweep_whole_grid(query, meter),
        }
    }

    /// The entries on the grid by id, each with any one path.
    pub(crate) fn first_paths(
        &mut self,
        query: TrieQuery<'_>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = EntryPath<'_>> + use<'_> {
        self.follower.found.begin_paths(query.trie);
        let _stopped = self.follower.follow_paths(query, None, meter);
        self.follower.found.sorted(query.shortest)
    }

    /// The entries on the grid by id, each with a path that scores most. One that is not among the `top` may have a worse path.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn best_paths(
        &mut self,
        query: TrieQuery<'_>,
        mut ranking: Ranking<'_>,
        top: Option<TopN<'_>>,
        meter: &mut Meter,
    ) -> impl ExactSizeIterator<Item = EntryPath<'_>> + use<'_> {
        self.follower.found.begin_paths(query.trie);
        let outcome = self.follower.follow_paths(query, Some(EveryPath::Ranking(&mut ranking)), meter);
        // Every entry has a path before any is searched alone, so that one with endless paths does not keep the others out of
        // a partial result.
        self.follower.found.rank_the_rest(query, &mut ranking);
        if outcome == Ok(Outcome::Overran) {
            let found = &mut self.follower.found;
            let least_wanted = top.map_or(0, |top| found.nth_best_score(query.shortest, top.count));
            let search = &mut self.with_swaps.search;
            let _stopped = each_entry::improve_paths(query, &mut ranking, least_wanted, found, search, meter);
        }
        self.follower.found.sorted(query.shortest)
    }

    /// [`Self::best_paths`], where some cells may be swapped. Of the paths that score most, each has one with the fewest swaps.
    /// An entry that is not among the `top` may be left out.
    pub(crate) fn best_paths_with_swaps(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        mut ranking: Ranking<'_>,
        top: Option<TopN<'_>>,
        meter: &mut Meter,
    ) -> PathList {
        let mut paths = PathList::default();
        // With one swap an entry has few paths, so following them all is quickest, unless bounds can rule out most entries.
        let has_bounds = top.is_some() && matches!(ranking, Ranking::Model(_));
        if swaps.most == 1 && !has_bounds {
            self.follower.found.begin_paths(query.trie);
            if let Ok(Outcome::Finished) | Err(_) = self.follower.rank_with_one_swap(query, swaps, &mut ranking, meter)
            {
                self.follower.found.sorted(query.shortest).for_each(|path| paths.push(path));
                return paths;
            }
        }
        let _stopped = self.with_swaps.best_paths(query, swaps, ranking, top, &mut paths, meter);
        paths.sorted()
    }

    /// Every path of every entry, in the order found. Where a path's cells can spell the entry in several ways, it has the one
    /// that scores most, and then has the fewest swaps.
    pub(crate) fn all_paths(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        scorer: Option<&mut (dyn PathScorer + '_)>,
        meter: &mut Meter,
    ) -> PathList {
        let mut paths = if can_spell_twice(query, swaps) { PathList::merging() } else { PathList::default() };
        let _stopped = match swaps.most {
            0 => self.list_all_paths(query, scorer, &mut paths, meter),
            _ => self.with_swaps.all_paths(query, swaps, scorer, &mut paths, meter),
        };
        paths.finished()
    }

    fn list_all_paths(
        &mut self,
        query: TrieQuery<'_>,
        mut scorer: Option<&mut (dyn PathScorer + '_)>,
        paths: &mut PathList,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let TrieQuery { automaton, trie, shortest } = query;
        let mut buffer = Vec::new();
        let mut add_batch = |batch: Batch<'_>, meter: &mut Meter| {
            buffer.resize(batch.max_path_len(), 0);
            for (index, hit) in batch.hits().enumerate() {
                let slots = batch.trace(index, &mut buffer);
                if slots.len() >= shortest {
                    paths.offer(automaton, hit.entry(trie), MatchedPath::exact(slots), scorer.as_deref_mut(), meter)?;
                }
            }
            Ok(())
        };
        self.follower.found.begin_hits(trie);
        if self.follower.follow_paths(query, Some(EveryPath::Listing(&mut add_batch)), meter)? == Outcome::Finished {
            return Ok(());
        }
        paths.truncate(0);
        let PathFollower { found, matcher, .. } = &mut self.follower;
        each_entry::list_paths(query, found.hits(), scorer, paths, matcher, meter)
    }

    /// By cell, how many of the wanted entries have a path that starts there or goes through it. `is_wanted` is asked once about
    /// each entry on the grid.
    #[cfg_attr(not(feature = "words"), expect(dead_code))]
    pub(crate) fn usage(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        meter: &mut Meter,
    ) -> Usage<'_> {
        self.usage.begin(query);
        let _stopped = match swaps.most {
            0 => self.count_usage(query, is_wanted, meter),
            _ => self.with_swaps.count_usage(query, swaps, is_wanted, &mut self.usage, meter),
        };
        self.usage.counts()
    }

    fn count_usage(
        &mut self,
        query: TrieQuery<'_>,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.follower.found.begin_hits(query.trie);
        let outcome = self.follower.follow_paths(query, Some(EveryPath::Usage(&mut self.usage, is_wanted)), meter);
        self.usage.ask_about_new_hits(query, self.follower.found.hits(), is_wanted);
        match outcome {
            Ok(Outcome::Finished) => self.usage.count_all(query, meter),
            Ok(Outcome::Overran | Outcome::DoesNotFit) => {
                let PathFollower { found, matcher, .. } = &mut self.follower;
                each_entry::count_usage(query, found.hits(), &mut self.usage, &mut self.cell_usage, matcher, meter)
            }
            Err(_) => self.usage.count_all(query, &mut meter.grace()),
        }
    }
}

/// Whether an engine may meet one entry twice on the same cells: by other faces, by other swaps, or in two move sets.
fn can_spell_twice(TrieQuery { automaton, shortest, .. }: TrieQuery<'_>, swaps: &SwapLimit) -> bool {
    let can_swap_two_ways = || !automaton.is_plain() || automaton.symbols().contains(&Symbol::WILDCARD);
    automaton.is_ambiguous() || swaps.most > 0 && can_swap_two_ways() || automaton.move_sets_may_share_a_path(shortest)
}
