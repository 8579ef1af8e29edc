//! Picks the engines for each question about a trie, and gathers what they find.

use super::equivalent::{self, Equivalent};
use super::follow::{EveryPath, PathFollower};
use super::hits::Hits;
use super::levels::Batch;
use super::path_list::{EntryPath, PathList};
use super::query::{Outcome, TrieQuery};
use super::top::TopN;
use super::usage::{Usage, UsageCounter};
use super::with_swaps::SwapEnumerator;
use super::worklist::Worklist;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::{CellUsage, MatchedPath, Matcher, PathScorer, Ranking, SwapLimit};
use crate::trie::{EntryId, Symbol};

#[derive(Debug, Default)]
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
        self.follower.found.rank_the_rest(query.shortest, &mut ranking);
        if outcome == Ok(Outcome::Overran) {
            let _stopped = self.improve_each_path(query, &mut ranking, top, meter);
        }
        self.follower.found.sorted(query.shortest)
    }

    /// After an overrun, searches for the best path of each entry by itself.
    fn improve_each_path(
        &mut self,
        query: TrieQuery<'_>,
        ranking: &mut Ranking<'_>,
        top: Option<TopN<'_>>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let found = &mut self.follower.found;
        let search = &mut self.with_swaps.search;
        let least_wanted = top.map_or(0, |top| found.nth_best_score(query.shortest, top.count));
        let improvable = (0..found.len()).filter(|&index| found.can_improve(index, least_wanted));
        let entry_of = |index| found.get(index).entry;
        let groups = match ranking {
            // A symbol that only wildcards can play has no value, so equivalent entries have the same best path.
            Ranking::Model(_) => equivalent::group(query, improvable, entry_of, meter)?,
            Ranking::Custom(_) => improvable.map(|index| Equivalent::alone(query, entry_of(index), index)).collect(),
        };
        let mut best_slots: Vec<Slot> = Vec::new();
        for Equivalent { sequence, members } in groups {
            let EntryPath { entry, slots, score: mut best_score, .. } = found.get(members[0]);
            slots.clone_into(&mut best_slots);
            let to_beat = best_score.max(least_wanted.saturating_sub(1));
            let is_hopeless =
                matches!(ranking, Ranking::Model(model) if model.upper_bound(model.totals(&sequence)) <= to_beat);
            let mut outcome = meter.spend(members.len() + sequence.len());
            if !is_hopeless && search.layers.load(query.automaton, &sequence, &SwapLimit::default(), meter)? {
                let mut keep = |path: MatchedPath<'_>, score| {
                    path.slots.clone_into(&mut best_slots);
                    best_score = score;
                };
                outcome = search.find_best(query.automaton, entry, ranking, Some(to_beat), &mut keep, meter);
            }
            for index in members {
                found.offer(index, &best_slots, best_score);
            }
            outcome?;
        }
        Ok(())
    }

    /// [`Self::best_paths`], where some cells may be swapped. Of the paths that score most, each has one with the fewest swaps.
    /// An entry that is not among the `top` may be left out.
    pub(crate) fn best_paths_with_swaps(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        ranking: Ranking<'_>,
        top: Option<TopN<'_>>,
        meter: &mut Meter,
    ) -> PathList {
        let mut paths = PathList::default();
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
            buffer.resize(batch.longest(), 0);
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
        // A scorer must see every way to spell a path, to keep the best.
        let next = if scorer.is_some() { Matcher::next_spelling } else { Matcher::next_path };
        for hit in found.hits().iter().filter(|hit| hit.len(trie) >= shortest) {
            let entry = hit.entry(trie);
            matcher.start(automaton, &Vec::from_iter(trie.symbols(entry)), None, meter)?;
            while let Some(slots) = next(matcher, automaton, meter)? {
                paths.offer(automaton, entry, MatchedPath::exact(slots), scorer.as_deref_mut(), meter)?;
            }
        }
        Ok(())
    }

    /// By cell, how many of the wanted entries have a path that starts there or goes through it. `is_wanted` is asked once about
    /// each entry on the grid.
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
        self.usage.screen(query, self.follower.found.hits(), is_wanted);
        match outcome {
            Ok(Outcome::Finished) => self.usage.count_all(query, meter),
            Ok(Outcome::Overran | Outcome::DoesNotFit) => self.count_usage_of_each(query, meter),
            Err(_) => self.usage.count_all(query, &mut meter.grace()),
        }
    }

    /// After an overrun, counts the cells of each entry by itself.
    fn count_usage_of_each(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let PathFollower { found, matcher, .. } = &mut self.follower;
        self.usage.forget_counts(query);
        let wanted = found.hits().iter().filter(|hit| self.usage.is_wanted(hit.node()));
        for group in equivalent::group(query, wanted, |hit| hit.entry(query.trie), meter)? {
            let cells = self.cell_usage.find(matcher, query.automaton, &group.sequence, meter)?;
            self.usage.add(cells.starts(), cells.uses(), group.members.len());
        }
        Ok(())
    }
}

/// Whether an engine may meet one entry twice on the same cells: by other faces, by other swaps, or in two move sets.
fn can_spell_twice(TrieQuery { automaton, shortest, .. }: TrieQuery<'_>, swaps: &SwapLimit) -> bool {
    let can_swap_two_ways = || !automaton.is_plain() || automaton.symbols().contains(&Symbol::WILDCARD);
    automaton.is_ambiguous() || swaps.most > 0 && can_swap_two_ways() || automaton.move_sets_may_share_a_path(shortest)
}
