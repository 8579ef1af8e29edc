//! What an enumeration has found: its *hits*, which are the trie nodes of the entries on the grid, and, if they are wanted, a path for each.

use std::ops::Range;

use super::hits::{Hit, Hits};
use super::levels::Batch;
use super::path_list::EntryPath;
use super::query::{MAX_DEPTH, TrieQuery};
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::{MatchedPath, Ranking};
use crate::trie::{EntryId, NodeId, PackedTrie};

#[derive(Clone, Debug)]
struct Record {
    entry: EntryId,
    /// In [`FoundEntries::slots`].
    slots: Range<usize>,
    /// The position that is swapped.
    swap: Option<u32>,
    score: u64,
    /// At this score, no other path of the entry can do better.
    good_enough: u64,
}

#[derive(Default)]
pub(super) struct FoundEntries {
    hits: Hits,
    keeps_paths: bool,
    /// If paths are kept, one for each hit, in the same order.
    records: Vec<Record>,
    slots: Vec<Slot>,
    /// How many of the records have been scored.
    ranked: usize,
    /// For sorting: each record's entry in the high half, and its index in the low half.
    sort_keys: Vec<u64>,
    /// The indices in a batch of the hits that are new, and then of the repeats.
    hit_indices: Vec<u32>,
}

impl FoundEntries {
    /// Begins to gather hits alone.
    #[inline]
    pub(super) fn begin_hits(&mut self, trie: &PackedTrie) {
        self.hits.clear(trie);
        self.keeps_paths = false;
    }

    /// Begins to gather hits with their paths.
    pub(super) fn begin_paths(&mut self, trie: &PackedTrie) {
        self.hits.clear(trie);
        self.keeps_paths = true;
        self.records.clear();
        self.slots.clear();
        self.ranked = 0;
    }

    #[inline]
    pub(super) fn hits(&self) -> &Hits {
        &self.hits
    }

    #[inline]
    pub(super) fn hits_mut(&mut self) -> &mut Hits {
        debug_assert!(!self.keeps_paths);
        &mut self.hits
    }

    /// Adds the entry at `node`, which is new.
    pub(super) fn add(&mut self, trie: &PackedTrie, node: NodeId, slots: &[Slot]) {
        let added = self.hits.add_new([Hit::new(node, trie.length_class(node))].into_iter(), &mut self.hit_indices);
        debug_assert_eq!(added.len(), 1);
        if self.keeps_paths {
            let start = self.slots.len();
            self.slots.extend(slots);
            self.records.push(Record {
                entry: trie.entry_of(node),
                slots: start..self.slots.len(),
                swap: None,
                score: 0,
                good_enough: 0,
            });
        }
    }

    /// Adds the entries of `batch` that are new, each with the first of its paths.
    pub(super) fn add_first_paths(&mut self, trie: &PackedTrie, batch: Batch<'_>) {
        let known = self.hits.len();
        let new = self.hits.add_new(batch.hits(), &mut self.hit_indices);
        if !self.keeps_paths {
            return;
        }
        // Room is made for the longest paths possible, so that each can be traced in place, and then cut back.
        let mut end = self.slots.len();
        self.slots.resize(end + new.len() * batch.max_path_len(), 0);
        self.records.extend(new.iter().zip(self.hits.since(known)).map(|(&hit_index, hit)| {
            let start = end;
            end += batch.trace(hit_index as usize, &mut self.slots[start..]).len();
            Record { entry: hit.entry(trie), slots: start..end, swap: batch.swap(), score: 0, good_enough: 0 }
        }));
        self.slots.truncate(end);
    }

    /// Adds the entries of `batch` that are new, and keeps for each entry the first path that scores most, and then has no swap.
    pub(super) fn add_best_paths(
        &mut self,
        query: TrieQuery<'_>,
        batch: Batch<'_>,
        ranking: &mut Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.keeps_paths && self.ranked == self.records.len());
        self.add_first_paths(query.trie, batch);
        self.hits.number_all();
        let repeats = self.records.len() - self.ranked..batch.hits().len();
        while self.ranked < self.records.len() {
            // A caller's scoring is not called after a stop, so the entries that it has not scored are left out.
            ranking.pay_for(batch.max_path_len(), meter).inspect_err(|_| self.records.truncate(self.ranked))?;
            self.rank_next(query, ranking);
        }
        let mut buffer = [0; MAX_DEPTH];
        let swap = batch.swap();
        for &hit_index in self.hit_indices[repeats].iter().rev() {
            let record = &mut self.records[self.hits.index_of(batch.hit(hit_index as usize))];
            let wins_a_tie = swap.is_none() && record.swap.is_some();
            if record.slots.len() < query.shortest || record.score >= record.good_enough && !wins_a_tie {
                continue;
            }
            ranking.pay_for(batch.max_path_len(), meter)?;
            let slots = &*batch.trace(hit_index as usize, &mut buffer);
            let path = MatchedPath { slots, swaps: swap.as_slice() };
            let score = ranking.score(query.trie, record.entry, path);
            if score > record.score || wins_a_tie && score == record.score {
                record.score = score;
                record.swap = swap;
                self.slots[record.slots.clone()].copy_from_slice(slots);
            }
        }
        Ok(())
    }

    /// How many records there are.
    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> EntryPath<'_> {
        let Record { entry, ref slots, ref swap, score, .. } = self.records[index];
        EntryPath { entry, slots: &self.slots[slots.clone()], swaps: swap.as_slice(), score }
    }

    /// Scores the records that [`Self::add_best_paths`] has not, such as those that the sweep added.
    pub(super) fn rank_the_rest(&mut self, query: TrieQuery<'_>, ranking: &mut Ranking<'_>) {
        while self.ranked < self.records.len() {
            self.rank_next(query, ranking);
        }
    }

    /// The score of the `count`th best entry of at least `shortest` symbols, or 0 if there are fewer.
    pub(super) fn nth_best_score(&self, shortest: usize, count: usize) -> u64 {
        let long_enough = self.records.iter().filter(|record| record.slots.len() >= shortest);
        let mut scores: Vec<u64> = long_enough.map(|record| record.score).collect();
        scores.sort_unstable();
        let Some(worse) = scores.len().checked_sub(count) else { return 0 };
        scores.get(worse).copied().unwrap_or(u64::MAX)
    }

    /// Scores the first record that has no score, unless its entry is too short.
    #[inline]
    fn rank_next(&mut self, query: TrieQuery<'_>, ranking: &mut Ranking<'_>) {
        let record = &mut self.records[self.ranked];
        self.ranked += 1;
        if record.slots.len() >= query.shortest {
            let path = MatchedPath { slots: &self.slots[record.slots.clone()], swaps: record.swap.as_slice() };
            record.score = ranking.score(query.trie, record.entry, path);
            record.good_enough = ranking.good_enough(record.entry, path);
        }
    }

    /// Whether another path of a record's entry could score more than it does, and at least `least`.
    #[inline]
    pub(super) fn can_improve(&self, index: usize, least: u64) -> bool {
        let Record { score, good_enough, .. } = self.records[index];
        score < good_enough && least <= good_enough
    }

    /// Keeps another path of a record's entry, if it scores more.
    #[inline]
    pub(super) fn offer(&mut self, index: usize, slots: &[Slot], score: u64) {
        let record = &mut self.records[index];
        if score > record.score {
            record.score = score;
            self.slots[record.slots.clone()].copy_from_slice(slots);
        }
    }

    /// The entries of at least `shortest` symbols, by id.
    pub(super) fn sorted(&mut self, shortest: usize) -> impl ExactSizeIterator<Item = EntryPath<'_>> {
        // After a stop, the last hits may have no records.
        debug_assert!(self.keeps_paths && self.records.len() <= self.hits.len());
        let long_enough = self.records.iter().enumerate().filter(|(_, record)| record.slots.len() >= shortest);
        self.sort_keys.clear();
        self.sort_keys.extend(long_enough.map(|(index, record)| u64::from(record.entry.0) << 32 | index as u64));
        self.sort_keys.sort_unstable();
        let found = &*self;
        found.sort_keys.iter().map(move |&key| found.get(key as u32 as usize))
    }
}
