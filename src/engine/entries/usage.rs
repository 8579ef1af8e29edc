//! For each cell, how many entries have a path that starts on it or uses it.
//!
//! An entry counts once for a cell, however many of its paths go through it. So its paths are first merged into
//! *marks*: two masks for each *block* of 64 cells that they touch. A block's marks are counted once no later start
//! can reach it, which bounds the memory on a large grid.

use fearless_simd::dispatch;

use super::Quest;
use super::hits::Hits;
use crate::bits::{BitSet, zero};
use crate::compile::{Cell, Interrupt, Slot, Stop};
use crate::engine::Meter;
use crate::engine::choice::{Outcome, Tuning};
use crate::engine::levels::Batch;
use crate::engine::parts::{Part, note};
use crate::trie::{EntryId, Interner, NodeId, Symbol};
use crate::vector::instruction_set;

const MARKS_PER_POLL: usize = 1 << 12;

/// By cell, how many entries involve it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage<'a> {
    pub(crate) starts: &'a [u32],
    pub(crate) uses: &'a [u32],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EntryInBlock {
    node: NodeId,
    block: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    starts: u64,
    uses: u64,
    /// No path of the entry has more cells.
    longest: usize,
}

#[derive(Debug, Default)]
pub(super) struct UsageCounter {
    /// By cell, in whole blocks.
    starts: Vec<u32>,
    uses: Vec<u32>,
    /// Numbers the marks.
    keys: Interner<EntryInBlock>,
    marks: Vec<Marks>,
    /// Those of one batch, not yet merged, and their places in `marks`.
    fresh: Vec<(EntryInBlock, Marks)>,
    places: Vec<Symbol>,
    /// When there are this many marks, those that are final are counted.
    count_at: usize,
    /// By node, the hits that are not to be counted.
    unwanted: BitSet,
    unwanted_nodes: Vec<NodeId>,
    /// The hits that the caller has been asked about.
    screened: usize,
    traced: Vec<Slot>,
}

impl UsageCounter {
    pub(super) fn begin(&mut self, quest: Quest<'_>) {
        self.unwanted_nodes.drain(..).for_each(|node| self.unwanted.remove(node.index()));
        self.unwanted.make_room(quest.trie.nodes().len());
        (self.screened, self.count_at) = (0, 0);
        self.forget_counts(quest);
    }

    pub(super) fn forget_counts(&mut self, quest: Quest<'_>) {
        for counts in [&mut self.starts, &mut self.uses] {
            zero(counts, quest.automaton.cell_count().next_multiple_of(64));
        }
        self.keys.clear();
        self.marks.clear();
    }

    pub(super) fn counts(&self) -> Usage<'_> {
        Usage { starts: &self.starts, uses: &self.uses }
    }

    /// Asks about each hit that is new since the last call.
    pub(super) fn screen(&mut self, quest: Quest<'_>, hits: &Hits, is_wanted: &mut dyn FnMut(EntryId) -> bool) {
        for hit in hits.since(std::mem::replace(&mut self.screened, hits.len())) {
            if hit.len(quest.trie) < quest.shortest || !is_wanted(hit.entry(quest.trie)) {
                self.unwanted.insert(hit.node().index());
                self.unwanted_nodes.push(hit.node());
            }
        }
    }

    /// For a hit that has been screened.
    pub(super) fn is_wanted(&self, node: NodeId) -> bool {
        !self.unwanted.contains(node.index())
    }

    /// Marks the cells of every path of `batch`.
    pub(super) fn mark(&mut self, quest: Quest<'_>, batch: Batch<'_>, meter: &mut Meter) -> Result<Outcome, Stop> {
        meter.spend(batch.hits().len() * batch.longest())?;
        let (is_plain, fresh) = (quest.automaton.is_plain(), &mut self.fresh);
        self.traced.resize(batch.longest(), 0);
        for (arrival, hit) in batch.hits().enumerate() {
            let cells = batch.trace(arrival, &mut self.traced);
            if !is_plain {
                cells.iter_mut().for_each(|slot| *slot = quest.automaton.cell_of(*slot));
            }
            let (mut block, first_bit) = (cells[0] / 64, 1 << (cells[0] % 64));
            let mut marks = Marks { starts: first_bit, uses: first_bit, longest: cells.len() };
            for &cell in &cells[1..] {
                if cell / 64 != block {
                    fresh.push((EntryInBlock { node: hit.node(), block }, marks));
                    (block, marks.starts, marks.uses) = (cell / 64, 0, 0);
                }
                marks.uses |= 1 << (cell % 64);
            }
            fresh.push((EntryInBlock { node: hit.node(), block }, marks));
        }
        self.merge_fresh();
        Ok(if self.marks.len() > Tuning::get().usage_marks { Outcome::Overran } else { Outcome::Finished })
    }

    /// Looking the keys up in a loop of their own overlaps its cache misses and its mispredictions.
    fn merge_fresh(&mut self) {
        self.places.resize(self.fresh.len(), Symbol(0));
        self.keys.intern_all(self.fresh.iter().map(|&(key, _)| key), &mut self.places);
        self.marks.resize(self.keys.keys().len(), Marks::default());
        for (place, (_, marks)) in self.places.iter().zip(self.fresh.drain(..)) {
            let known = &mut self.marks[place.index()];
            *known = Marks { starts: known.starts | marks.starts, uses: known.uses | marks.uses, ..marks };
        }
    }

    /// Whether enough marks have piled up to look for those that are final.
    pub(super) fn is_due(&self) -> bool {
        self.marks.len() >= self.count_at
    }

    /// Counts and drops the marks that no path can add to, if all those to come start on `next_start` or later.
    pub(super) fn count_before(&mut self, quest: Quest<'_>, next_start: Cell, meter: &mut Meter) -> Result<(), Stop> {
        let longest_step = quest.automaton.topology().longest_step();
        let is_final = |key: &EntryInBlock, marks: &Marks| {
            let (reach, first_cell) = (marks.longest.saturating_mul(longest_step), 64 * key.block as usize);
            // On a torus, the last starts reach the first cells.
            first_cell >= reach && (first_cell + 64).saturating_add(reach) <= next_start as usize
        };
        let known = self.marks.len();
        self.count(is_final, meter)?;
        if self.marks.len() < known {
            note(Part::EarlyUsage);
        }
        self.count_at = 2 * self.marks.len();
        Ok(())
    }

    pub(super) fn count_all(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.count(|_, _| true, meter)
    }

    /// Counts the marks that are final, and keeps the rest. Every hit that has a mark has been screened. If the meter
    /// stops, some marks are lost, but none is ever counted twice.
    fn count(&mut self, is_final: impl Fn(&EntryInBlock, &Marks) -> bool, meter: &mut Meter) -> Result<(), Stop> {
        let (starts, uses) = (self.starts.as_chunks_mut().0, self.uses.as_chunks_mut().0);
        let mut all = self.keys.keys().iter().zip(&self.marks);
        let (mut kept, mut result) = (Vec::new(), Ok(()));
        while all.len() > 0 && result.is_ok() {
            dispatch!(instruction_set(), _ => {
                for (key, marks) in all.by_ref().take(MARKS_PER_POLL) {
                    if !is_final(key, marks) {
                        kept.push((*key, *marks));
                    } else if !self.unwanted.contains(key.node.index()) {
                        add_ones(&mut starts[key.block as usize], marks.starts);
                        add_ones(&mut uses[key.block as usize], marks.uses);
                    }
                }
            });
            result = if all.len() > 0 { meter.poll() } else { Ok(()) };
        }
        self.keys.clear_keeping_room();
        self.marks.clear();
        for chunk in kept.chunks(MARKS_PER_POLL) {
            meter.poll()?;
            self.fresh.extend(chunk);
            self.merge_fresh();
        }
        result
    }

    /// Counts `entries` entries that all start on `starts` and use `uses`.
    pub(super) fn add(&mut self, starts: &[Cell], uses: &[Cell], entries: usize) {
        starts.iter().for_each(|&cell| self.starts[cell as usize] += entries as u32);
        uses.iter().for_each(|&cell| self.uses[cell as usize] += entries as u32);
    }
}

/// Adds 1 to the count of each cell in `mask`. Going through all 64 is a few vector instructions, and quicker than
/// a loop over the ones, whose end would be mispredicted.
#[inline(always)]
fn add_ones(counts: &mut [u32; 64], mask: u64) {
    for (counts, half) in counts.as_chunks_mut::<32>().0.iter_mut().zip([mask as u32, (mask >> 32) as u32]) {
        for (bit, count) in counts.iter_mut().enumerate() {
            *count += u32::from(half & 1 << bit != 0);
        }
    }
}
