//! For each cell, how many entries have a path that starts on it or uses it.
//!
//! An entry counts once for a cell, however many of its paths go through it. So its paths are first merged into
//! *marks*: two masks for each *block* of 64 cells that they touch. A block's marks are counted once no later start
//! can reach it, which bounds the memory on a large grid.

use super::Quest;
use super::hits::Hits;
use crate::bits::{BitSet, ones_at};
use crate::compile::{Cell, Interrupt, Slot, Stop};
use crate::engine::Meter;
use crate::engine::choice::{Outcome, Tuning};
use crate::engine::levels::Batch;
use crate::hash::FastMap;
use crate::trie::{EntryId, NodeId};

/// How many entries involve one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) starts: u32,
    pub(crate) uses: u32,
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
}

#[derive(Debug, Default)]
pub(super) struct UsageCounter {
    /// By cell.
    counts: Vec<Usage>,
    marks: FastMap<EntryInBlock, Marks>,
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
        crate::bits::zero(&mut self.counts, quest.automaton.cell_count());
        crate::hash::clear(&mut self.marks);
    }

    pub(super) fn counts(&self) -> &[Usage] {
        &self.counts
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
    pub(super) fn mark(&mut self, quest: Quest<'_>, batch: &Batch<'_>, meter: &mut Meter) -> Result<Outcome, Stop> {
        meter.spend(batch.arrivals.len() * batch.tracer.longest())?;
        self.traced.resize(batch.tracer.longest(), 0);
        for &arrival in &*batch.arrivals {
            let mut cells =
                batch.tracer.trace(arrival, &mut self.traced).iter().map(|&slot| quest.automaton.cell_of(slot));
            let Some(first) = cells.next() else { continue };
            let mut merge = |block, marks: Marks| {
                let known = self.marks.entry(EntryInBlock { node: arrival.hit.node(), block }).or_default();
                *known = Marks { starts: known.starts | marks.starts, uses: known.uses | marks.uses };
            };
            let (mut block, mut marks) = (first / 64, Marks { starts: 1 << (first % 64), uses: 1 << (first % 64) });
            for cell in cells {
                if cell / 64 != block {
                    merge(std::mem::replace(&mut block, cell / 64), std::mem::take(&mut marks));
                }
                marks.uses |= 1 << (cell % 64);
            }
            merge(block, marks);
        }
        Ok(if self.marks.len() > Tuning::get().usage_marks { Outcome::Overran } else { Outcome::Finished })
    }

    /// Whether enough marks have piled up to look for those that are final.
    pub(super) fn is_due(&self) -> bool {
        self.marks.len() >= self.count_at
    }

    /// Counts the marks that no path can add to, if all the paths still to come start on `next_start` or later.
    pub(super) fn count_before(&mut self, quest: Quest<'_>, next_start: Cell, meter: &mut Meter) -> Result<(), Stop> {
        let sites = quest.trie.depth().min(Tuning::get().depth);
        let reach = sites.saturating_mul(quest.automaton.topology().longest_step());
        // On a torus, the last starts reach the first cells.
        let blocks = reach.div_ceil(64)..(next_start as usize).saturating_sub(reach) / 64;
        if !blocks.is_empty() {
            self.count(|block| blocks.contains(&block), meter)?;
        }
        self.count_at = 2 * self.marks.len();
        Ok(())
    }

    pub(super) fn count_all(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.count(|_| true, meter)
    }

    /// Every hit that has a mark has been screened.
    fn count(&mut self, is_final: impl Fn(usize) -> bool, meter: &mut Meter) -> Result<(), Stop> {
        for (turn, (key, marks)) in self.marks.extract_if(|key, _| is_final(key.block as usize)).enumerate() {
            meter.poll_at(turn)?;
            if !self.unwanted.contains(key.node.index()) {
                let block = key.block as usize;
                ones_at(block, marks.starts).for_each(|cell| self.counts[cell as usize].starts += 1);
                ones_at(block, marks.uses).for_each(|cell| self.counts[cell as usize].uses += 1);
            }
        }
        Ok(())
    }

    /// Counts `entries` entries that all start on `starts` and use `uses`.
    pub(super) fn add(&mut self, starts: &[Cell], uses: &[Cell], entries: usize) {
        starts.iter().for_each(|&cell| self.counts[cell as usize].starts += entries as u32);
        uses.iter().for_each(|&cell| self.counts[cell as usize].uses += entries as u32);
    }
}
