//! What an enumeration has found: its hits and, if they are wanted, a path for each.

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
    /// No other path of the entry can score more.
    ceiling: u64,
}

#[derive(Debug, Default)]
pub(crate) struct FoundEntries {
    hits: Hits,
    keeps_paths: bool,
    /// If paths are kept, one for each hit, in the same order.
    records: Vec<Record>,
    slots: Vec<Slot>,
    /// While the levels rank paths, it numbers the nodes as their records are numbered.
    places: Interner<NodeId>,
    /// For sorting: each record's entry in the high half, and its index in the low half.
    sort_keys: Vec<u64>,
    new_arrivals: Vec<u32>,
    traced: Vec<Slot>,
}

impl FoundEntries {
    /// Begins to gather hits alone.
    #[inline]
    pub(crate) fn begin_hits(&mut self, trie: &PackedTrie) {
        self.hits.clear(trie);
        self.keeps_paths = false;
    }

    /// Begins to gather hits with their paths.
    pub(crate) fn begin_paths(&mut self, trie: &PackedTrie) {
        self.hits.clear(trie);
        self.keeps_paths = true;
        self.records.clear();
        self.slots.clear();
        self.places.clear();
    }

    #[inline]
    pub(crate) fn hits(&self) -> &Hits {
        &self.hits
    }

    #[inline]
    pub(crate) fn hits_mut(&mut self) -> &mut Hits {
        debug_assert!(!self.keeps_paths);
        &mut self.hits
    }

    /// Adds the entry at `node`, which is new.
    pub(crate) fn add(&mut self, trie: &PackedTrie, node: NodeId, slots: &[Slot]) {
        let added = self.hits.add_new([Hit::new(node, trie.length_class(node))].into_iter(), &mut self.new_arrivals);
        debug_assert_eq!(added.len(), 1);
        if self.keeps_paths {
            let start = self.slots.len();
            self.slots.extend(slots);
            self.records.push(Record {
                entry: trie.entry_of(node),
                slots: start..self.slots.len(),
                score: 0,
                ceiling: 0,
            });
        }
    }

    /// Adds the entries of `batch` that are new, each with the first of its paths.
    pub(crate) fn add_first_paths(&mut self, trie: &PackedTrie, batch: Batch<'_>) {
        let known = self.hits.len();
        let new = self.hits.add_new(batch.hits(), &mut self.new_arrivals);
        if !self.keeps_paths {
            return;
        }
        let mut end = self.slots.len();
        self.slots.resize(end + new.len() * batch.longest(), 0);
        self.records.extend(new.iter().zip(self.hits.since(known)).map(|(&arrival, hit)| {
            let start = end;
            end += batch.trace(arrival as usize, &mut self.slots[start..]).len();
            Record { entry: hit.entry(trie), slots: start..end, score: 0, ceiling: 0 }
        }));
        self.slots.truncate(end);
    }

    /// Adds the entries of `batch` that are new, and keeps for each entry the first path that scores most.
    pub(crate) fn add_best_paths(
        &mut self,
        trie: &PackedTrie,
        shortest: usize,
        batch: Batch<'_>,
        ranking: &mut Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.keeps_paths && self.places.keys().len() == self.records.len());
        let mut traced = std::mem::take(&mut self.traced);
        traced.resize(batch.longest(), 0);
        for (arrival, hit) in batch.hits().enumerate() {
            let (node, next_place) = (hit.node(), self.records.len());
            let slots = &*batch.trace(arrival, &mut traced);
            if slots.len() < shortest {
                continue;
            }
            meter.spend(ranking.steps_for(slots))?;
            let place = self.places.intern(node).index();
            if place == next_place {
                self.add(trie, node, slots);
                self.rank(place, ranking);
            } else if self.can_improve(place, 0) {
                self.offer(place, slots, ranking.score(self.records[place].entry, slots));
            }
        }
        self.traced = traced;
        Ok(())
    }

    /// How many records there are.
    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(crate) fn get(&self, place: usize) -> EntryPath<'_> {
        let Record { entry, ref slots, score, .. } = self.records[place];
        EntryPath { entry, slots: &self.slots[slots.clone()], swaps: &[], score }
    }

    /// Ranks the records that [`Self::add_best_paths`] did not make.
    pub(crate) fn rank_the_rest(&mut self, shortest: usize, ranking: &mut Ranking<'_>) {
        for place in self.places.keys().len()..self.records.len() {
            if self.records[place].slots.len() >= shortest {
                self.rank(place, ranking);
            }
        }
    }

    /// The score of the `count`th best entry of at least `shortest` symbols, or 0 if there are fewer.
    pub(crate) fn nth_best_score(&self, shortest: usize, count: usize) -> u64 {
        let long_enough = self.records.iter().filter(|record| record.slots.len() >= shortest);
        let mut scores: Vec<u64> = long_enough.map(|record| record.score).collect();
        scores.sort_unstable();
        let Some(worse) = scores.len().checked_sub(count) else { return 0 };
        scores.get(worse).copied().unwrap_or(u64::MAX)
    }

    /// Gives a new record its score and its ceiling.
    #[inline]
    fn rank(&mut self, place: usize, ranking: &mut Ranking<'_>) {
        let record = &mut self.records[place];
        let slots = &self.slots[record.slots.clone()];
        (record.score, record.ceiling) = (ranking.score(record.entry, slots), ranking.good_enough(record.entry, slots));
    }

    /// Whether another path of a record's entry could score more than it does, and at least `least`.
    #[inline]
    pub(crate) fn can_improve(&self, place: usize, least: u64) -> bool {
        let Record { score, ceiling, .. } = self.records[place];
        score < ceiling && least <= ceiling
    }

    /// Keeps another path of a record's entry, if it scores more.
    #[inline]
    pub(crate) fn offer(&mut self, place: usize, slots: &[Slot], score: u64) {
        let record = &mut self.records[place];
        if score > record.score {
            record.score = score;
            self.slots[record.slots.clone()].copy_from_slice(slots);
        }
    }

    /// The entries of at least `shortest` symbols, by id.
    pub(crate) fn sorted(&mut self, shortest: usize) -> impl ExactSizeIterator<Item = EntryPath<'_>> {
        debug_assert_eq!(self.records.len(), self.hits.len());
        let long_enough = self.records.iter().enumerate().filter(|(_, record)| record.slots.len() >= shortest);
        self.sort_keys.clear();
        self.sort_keys.extend(long_enough.map(|(index, record)| u64::from(record.entry.0) << 32 | index as u64));
        self.sort_keys.sort_unstable();
        let found = &*self;
        found.sort_keys.iter().map(move |&key| found.get(key as u32 as usize))
    }
}
