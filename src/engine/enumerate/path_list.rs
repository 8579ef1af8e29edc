//! A list of paths, in which an entry may come any number of times.

use std::collections::HashMap;

use crate::compile::{Automaton, Cell, Slot, Stop};
use crate::engine::Meter;
use crate::engine::sequence::{MatchedPath, PathScorer};
use crate::sort::sort_by_key;
use crate::trie::EntryId;

/// What the memory budget is charged for each path and each of its slots, with the public form that is made of them later.
const PATH_BYTES: usize = 256;
const SLOT_BYTES: usize = 24;

/// An entry, and the path kept for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryPath<'a> {
    pub(crate) entry: EntryId,
    /// One for each symbol.
    pub(crate) slots: &'a [Slot],
    /// The positions that are swapped, in order.
    pub(crate) swaps: &'a [u32],
    /// What the path scores, if that was asked.
    pub(crate) score: u64,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    entry: EntryId,
    /// In [`PathList::slots_and_swaps`], where its slots begin. Its swaps follow.
    first: usize,
    slot_count: u32,
    swap_count: u32,
    score: u64,
}

#[derive(Default)]
pub(crate) struct PathList {
    records: Vec<Record>,
    slots_and_swaps: Vec<u32>,
    /// By an entry and its cells, the index of its record. `None` if no path can be offered twice.
    record_indices: Option<HashMap<(EntryId, Vec<Cell>), usize>>,
}

impl PathList {
    /// One that keeps only the best spelling of each path, even if several are offered.
    pub(crate) fn merging() -> Self {
        Self { record_indices: Some(HashMap::new()), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> EntryPath<'_> {
        let Record { entry, first, slot_count, swap_count, score } = self.records[index];
        let (slots, later) = self.slots_and_swaps[first..].split_at(slot_count as usize);
        EntryPath { entry, slots, swaps: &later[..swap_count as usize], score }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = EntryPath<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    pub(crate) fn push(&mut self, EntryPath { entry, slots, swaps, score }: EntryPath<'_>) {
        let first = self.slots_and_swaps.len();
        self.records.push(Record {
            entry,
            first,
            slot_count: slots.len() as u32,
            swap_count: swaps.len() as u32,
            score,
        });
        self.slots_and_swaps.extend(slots);
        self.slots_and_swaps.extend(swaps);
    }

    /// Keeps the first `len` that were pushed.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.slots_and_swaps.truncate(self.records.get(len).map_or(usize::MAX, |record| record.first));
        self.records.truncate(len);
        if let Some(indices) = &mut self.record_indices {
            indices.retain(|_, index| *index < len);
        }
    }

    /// Adds a path, scored by `scorer`. It replaces another spelling of the same cells only if it scores more.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        automaton: &Automaton,
        entry: EntryId,
        path: MatchedPath<'_>,
        scorer: Option<&mut (dyn PathScorer + '_)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(path.slots.len() * if self.record_indices.is_some() { 16 } else { 2 })?;
        meter.hold(PATH_BYTES * self.records.len() + SLOT_BYTES * self.slots_and_swaps.len())?;
        let mut score = 0;
        if let Some(scorer) = scorer {
            // A caller's own code may take any time.
            meter.spend_watching(1)?;
            score = scorer.score(entry, path);
        }
        let offered = EntryPath { entry, slots: path.slots, swaps: path.swaps, score };
        let new_index = self.len();
        let index = match &mut self.record_indices {
            Some(indices) => *indices.entry((entry, automaton.cells_along(path.slots).collect())).or_insert(new_index),
            None => new_index,
        };
        if index == new_index {
            self.push(offered);
        } else if score > self.records[index].score {
            // The new record moves into the place of the old one, whose slots are left unused.
            self.push(offered);
            self.records.swap_remove(index);
        }
        Ok(())
    }

    /// Orders the paths by their entries, and then as they came.
    pub(crate) fn sorted(mut self) -> Self {
        sort_by_key(&mut self.records, |record| u64::from(record.entry.0));
        self
    }

    /// Lets go of what only adding paths needs.
    pub(crate) fn finished(self) -> Self {
        Self { record_indices: None, ..self }
    }
}
