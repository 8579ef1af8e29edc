//! What an enumeration has found: its hits and, if they are wanted, a path for each.

use std::ops::Range;

use super::hits::{Hit, Hits};
use super::order::Order;
use super::ranking::Ranking;
use crate::compile::{Slot, Stop};
use crate::engine::Meter;
use crate::engine::levels::Batch;
use crate::trie::{EntryId, Interner, NodeId, PackedTrie};

/// An entry, and the path kept for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located<'a> {
    pub(crate) entry: EntryId,
    /// One for each symbol.
    pub(crate) slots: &'a [Slot],
    /// The positions that are swapped, in order.
    pub(crate) swaps: &'a [u32],
    /// What the [`Ranking`] gave the path.
    pub(crate) score: u64,
}

#[derive(Clone, Debug)]
struct Record {
    entry: EntryId,
    /// In [`Findings::slots`].
    slots: Range<usize>,
    score: u64,
    /// No other path of the entry can score more.
    ceiling: u64,
}

#[derive(Debug, Default)]
pub(in crate::engine) struct Findings {
    hits: Hits,
    keeps_paths: bool,
    /// If paths are kept, one for each hit, in the same order.
    records: Vec<Record>,
    slots: Vec<Slot>,
    /// While the levels rank paths, it numbers the nodes as their records are numbered.
    places: Interner<NodeId>,
    order: Order,
    new_arrivals: Vec<u32>,
    traced: Vec<Slot>,
}

impl Findings {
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
        self.places.clear();
    }

    #[inline]
    pub(in crate::engine) fn hits(&self) -> &Hits {
        &self.hits
    }

    #[inline]
    pub(super) fn hits_mut(&mut self) -> &mut Hits {
        debug_assert!(!self.keeps_paths);
        &mut self.hits
    }

    /// Adds the entry at `node`, which is new.
    pub(in crate::engine) fn add(&mut self, trie: &PackedTrie, node: NodeId, slots: &[Slot]) {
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
    pub(super) fn add_first_paths(&mut self, trie: &PackedTrie, batch: Batch<'_>) {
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
    pub(super) fn add_best_paths(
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
            } else if self.can_improve(place) {
                self.offer(place, slots, ranking.score(self.records[place].entry, slots));
            }
        }
        self.traced = traced;
        Ok(())
    }

    /// How many records there are.
    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(super) fn get(&self, place: usize) -> Located<'_> {
        let Record { entry, ref slots, score, .. } = self.records[place];
        Located { entry, slots: &self.slots[slots.clone()], swaps: &[], score }
    }

    /// Ranks the records that [`Self::add_best_paths`] did not make.
    pub(super) fn rank_the_rest(&mut self, shortest: usize, ranking: &mut Ranking<'_>) {
        for place in self.places.keys().len()..self.records.len() {
            if self.records[place].slots.len() >= shortest {
                self.rank(place, ranking);
            }
        }
    }

    pub(super) fn ceiling(&self, place: usize) -> u64 {
        self.records[place].ceiling
    }

    pub(super) fn set_ceiling(&mut self, place: usize, ceiling: u64) {
        self.records[place].ceiling = ceiling;
    }

    /// Gives a new record its score and its ceiling.
    #[inline]
    fn rank(&mut self, place: usize, ranking: &mut Ranking<'_>) {
        let record = &mut self.records[place];
        let slots = &self.slots[record.slots.clone()];
        (record.score, record.ceiling) = (ranking.score(record.entry, slots), ranking.ceiling(record.entry, slots));
    }

    #[inline]
    pub(super) fn can_improve(&self, place: usize) -> bool {
        self.records[place].score < self.records[place].ceiling
    }

    /// Keeps another path of a record's entry, if it scores more.
    #[inline]
    pub(super) fn offer(&mut self, place: usize, slots: &[Slot], score: u64) {
        let record = &mut self.records[place];
        if score > record.score {
            record.score = score;
            self.slots[record.slots.clone()].copy_from_slice(slots);
        }
    }

    /// The entries of at least `shortest` symbols, by id.
    pub(super) fn sorted(&mut self, shortest: usize) -> impl ExactSizeIterator<Item = Located<'_>> {
        debug_assert_eq!(self.records.len(), self.hits.len());
        let long_enough = self.records.iter().enumerate().filter(|(_, record)| record.slots.len() >= shortest);
        self.order.sort(long_enough.map(|(place, record)| (place, record.entry)));
        let findings = &*self;
        findings.order.places().iter().map(move |&place| findings.get(place as usize))
    }
}
