//! What an enumeration has found: its *hits*, which are the trie nodes of the entries on the grid, and, if they are wanted, a path for each.

use std::ops::Range;

use super::hits::{Hit, Hits};
use super::levels::Batch;
use super::path_list::EntryPath;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::Ranking;
use crate::trie::{EntryId, Interner, NodeId, PackedTrie};

#[derive(Clone, Debug)]
struct Record {
    entry: EntryId,
    /// In [`FoundEntries::slots`].
    slots: Range<usize>,
    score: u64,
    /// At this score, no other path of the entry can do better.
    good_enough: u64,
}

#[derive(Debug, Default)]
pub(super) struct FoundEntries {
    hits: Hits,
    keeps_paths: bool,
    /// If paths are kept, one for each hit, in the same order.
    records: Vec<Record>,
    slots: Vec<Slot>,
    /// While paths are ranked as they come, it gives each hit's node the index of its record.
    record_indices: Interner<NodeId>,
    /// For sorting: each record's entry in the high half, and its index in the low half.
    sort_keys: Vec<u64>,
    /// The indices in a batch of the hits that are new.
    new_indices: Vec<u32>,
    path_buffer: Vec<Slot>,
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
        self.record_indices.clear();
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
        let added = self.hits.add_new([Hit::new(node, trie.length_class(node))].into_iter(), &mut self.new_indices);
        debug_assert_eq!(added.len(), 1);
        if self.keeps_paths {
            let start = self.slots.len();
            self.slots.extend(slots);
            self.records.push(Record {
                entry: trie.entry_of(node),
                slots: start..self.slots.len(),
                score: 0,
                good_enough: 0,
            });
        }
    }

    /// Adds the entries of `batch` that are new, each with the first of its paths.
    pub(super) fn add_first_paths(&mut self, trie: &PackedTrie, batch: Batch<'_>) {
        let known = self.hits.len();
        let new = self.hits.add_new(batch.hits(), &mut self.new_indices);
        if !self.keeps_paths {
            return;
        }
        // Room is made for the longest paths possible, so that each can be traced in place, and then cut back.
        let mut end = self.slots.len();
        self.slots.resize(end + new.len() * batch.max_path_len(), 0);
        self.records.extend(new.iter().zip(self.hits.since(known)).map(|(&hit_index, hit)| {
            let start = end;
            end += batch.trace(hit_index as usize, &mut self.slots[start..]).len();
            Record { entry: hit.entry(trie), slots: start..end, score: 0, good_enough: 0 }
        }));
        self.slots.truncate(end);
    }

    /// Adds the entries of `batch` that are new, and keeps for each entry the first path that scores most.
    pub(super) fn add_best_paths(
        &mut self,
        trie: &PackedTrie,
        shortest: usize,
        batch: Batch<'_>,
        ranking: &mut Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.keeps_paths && self.record_indices.keys().len() == self.records.len());
        let mut path_buffer = std::mem::take(&mut self.path_buffer);
        path_buffer.resize(batch.max_path_len(), 0);
        for (hit_index, hit) in batch.hits().enumerate() {
            let node = hit.node();
            let slots = &*batch.trace(hit_index, &mut path_buffer);
            if slots.len() < shortest {
                continue;
            }
            ranking.pay_for(slots, meter)?;
            let index = self.record_indices.intern(node).index();
            if index == self.records.len() {
                self.add(trie, node, slots);
                self.rank(index, ranking);
            } else if self.can_improve(index, 0) {
                self.offer(index, slots, ranking.score(self.records[index].entry, slots));
            }
        }
        self.path_buffer = path_buffer;
        Ok(())
    }

    /// How many records there are.
    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> EntryPath<'_> {
        let Record { entry, ref slots, score, .. } = self.records[index];
        EntryPath { entry, slots: &self.slots[slots.clone()], swaps: &[], score }
    }

    /// Scores the records that [`Self::add_best_paths`] did not make, such as those that the sweep added.
    pub(super) fn rank_the_rest(&mut self, shortest: usize, ranking: &mut Ranking<'_>) {
        for index in self.record_indices.keys().len()..self.records.len() {
            if self.records[index].slots.len() >= shortest {
                self.rank(index, ranking);
            }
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

    /// Scores a new record.
    #[inline]
    fn rank(&mut self, index: usize, ranking: &mut Ranking<'_>) {
        let record = &mut self.records[index];
        let slots = &self.slots[record.slots.clone()];
        record.score = ranking.score(record.entry, slots);
        record.good_enough = ranking.good_enough(record.entry, slots);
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
        debug_assert_eq!(self.records.len(), self.hits.len());
        let long_enough = self.records.iter().enumerate().filter(|(_, record)| record.slots.len() >= shortest);
        self.sort_keys.clear();
        self.sort_keys.extend(long_enough.map(|(index, record)| u64::from(record.entry.0) << 32 | index as u64));
        self.sort_keys.sort_unstable();
        let found = &*self;
        found.sort_keys.iter().map(move |&key| found.get(key as u32 as usize))
    }
}
