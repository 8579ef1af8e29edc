//! For each cell, how many entries have a path that starts on it or uses it.
//!
//! An entry counts once for a cell, however many of its paths go through it. So the cells of its paths are first merged into
//! [marks]: a pair of bitmasks for each block of 64 cells that they touch. Starts are searched in the order of their cells, and a
//! mark is counted and dropped once no later start can reach its block. That bounds the memory on a large grid.

mod marks;

use marks::{Mark, MarkKey, Marks};

use super::hits::Hits;
use super::levels::Batch;
use super::query::{Outcome, TrieQuery};
use crate::bit_set::{self, BitVec};
use crate::bits::zero;
use crate::compile::{Cell, Interrupt, Slot, Stop};
use crate::engine::Meter;
use crate::trie::{EntryId, NodeId};
use crate::vector::dispatch;

/// Past this many marks, whose table takes up to 400 MB, marking overruns.
const MOST_MARKS: usize = 1 << 22;
const MARKS_PER_POLL: usize = 1 << 10;

/// By cell, how many entries involve it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "words"), expect(dead_code))]
pub(crate) struct Usage<'a> {
    pub(crate) starts: &'a [u32],
    pub(crate) uses: &'a [u32],
}

#[derive(Debug, Default)]
pub(super) struct UsageCounter {
    /// By cell, in whole blocks.
    starts: Vec<u32>,
    uses: Vec<u32>,
    marks: Marks,
    /// On their way into `marks`.
    new_marks: Vec<Mark>,
    /// When there are this many marks, those that are final are counted.
    count_at: usize,
    /// By node, the hits that are not to be counted.
    unwanted: BitVec,
    /// The same as a list, so that they can be cleared without going through the whole trie.
    unwanted_nodes: Vec<NodeId>,
    /// How many hits the caller has been asked about, to see whether it wants them counted.
    hits_asked_about: usize,
    path_buffer: Vec<Slot>,
}

impl UsageCounter {
    pub(super) fn begin(&mut self, query: TrieQuery<'_>) {
        for node in self.unwanted_nodes.drain(..) {
            self.unwanted.set(node.index(), false);
        }
        bit_set::make_room(&mut self.unwanted, query.trie.nodes().len());
        self.hits_asked_about = 0;
        self.count_at = 0;
        self.forget_counts(query);
    }

    pub(super) fn forget_counts(&mut self, query: TrieQuery<'_>) {
        for counts in [&mut self.starts, &mut self.uses] {
            zero(counts, query.automaton.cell_count().next_multiple_of(64));
        }
        self.marks.clear();
    }

    pub(super) fn counts(&self) -> Usage<'_> {
        Usage { starts: &self.starts, uses: &self.uses }
    }

    /// Asks about each hit that is new since the last call.
    pub(super) fn ask_about_new_hits(
        &mut self,
        query: TrieQuery<'_>,
        hits: &Hits,
        is_wanted: &mut dyn FnMut(EntryId) -> bool,
    ) {
        for hit in hits.since(std::mem::replace(&mut self.hits_asked_about, hits.len())) {
            if hit.len(query.trie) < query.shortest || !is_wanted(hit.entry(query.trie)) {
                self.unwanted.set(hit.node().index(), true);
                self.unwanted_nodes.push(hit.node());
            }
        }
    }

    /// For a hit that has been asked about.
    pub(super) fn is_wanted(&self, node: NodeId) -> bool {
        !self.unwanted[node.index()]
    }

    /// Marks the cells of every path of `batch`.
    pub(super) fn mark(&mut self, query: TrieQuery<'_>, batch: Batch<'_>, meter: &mut Meter) -> Result<Outcome, Stop> {
        meter.spend(batch.hits().len() * batch.max_path_len())?;
        self.new_marks.clear();
        if query.automaton.cell_count() <= 64 && query.automaton.is_plain() {
            // Each path is one mark.
            self.new_marks.extend(batch.hits().enumerate().map(|(hit_index, hit)| {
                let mut mark = Mark { key: MarkKey::new(hit.node(), 0, hit.len(query.trie)), starts: 0, uses: 0 };
                batch.for_each_slot_backward(hit_index, |cell| {
                    mark.starts = 1 << (cell % 64);
                    mark.uses |= mark.starts;
                });
                mark
            }));
            self.marks.merge_all_by_node(&self.new_marks, query.trie.nodes().len());
        } else {
            self.split_into_blocks(query, batch);
            self.marks.merge_all(&self.new_marks, meter)?;
        }
        Ok(if self.marks.len() > MOST_MARKS { Outcome::Overran } else { Outcome::Finished })
    }

    /// Adds to [`Self::new_marks`] one for each stretch of a path that keeps to one block.
    fn split_into_blocks(&mut self, query: TrieQuery<'_>, batch: Batch<'_>) {
        self.path_buffer.resize(batch.max_path_len(), 0);
        let is_plain = query.automaton.is_plain();
        for (hit_index, hit) in batch.hits().enumerate() {
            let cells = batch.trace(hit_index, &mut self.path_buffer);
            if !is_plain {
                cells.iter_mut().for_each(|slot| *slot = query.automaton.cell_of(*slot));
            }
            let key = |block| MarkKey::new(hit.node(), block, cells.len());
            let bit = |cell: Cell| 1 << (cell % 64);
            let mut block = cells[0] / 64;
            let mut mark = Mark { key: key(block), starts: bit(cells[0]), uses: 0 };
            for &cell in &*cells {
                if cell / 64 != block {
                    self.new_marks.push(mark);
                    block = cell / 64;
                    mark = Mark { key: key(block), starts: 0, uses: 0 };
                }
                mark.uses |= bit(cell);
            }
            self.new_marks.push(mark);
        }
    }

    /// Whether enough marks have piled up to look for those that are final.
    pub(super) fn is_due(&self) -> bool {
        self.marks.len() >= self.count_at
    }

    /// Counts and drops the marks that no path can add to, if all those to come start on `next_start` or later.
    pub(super) fn count_before(
        &mut self,
        query: TrieQuery<'_>,
        next_start: Cell,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let topology = query.automaton.topology();
        let longest_step = topology.longest_step();
        let joins_ends = topology.joins_ends();
        let is_final = |key: MarkKey| {
            // No path of the entry gets further than this from its start, in cell numbers.
            let reach = key.entry_len().saturating_mul(longest_step);
            let first_cell = 64 * key.block();
            // On a torus, the last starts reach the first cells.
            (first_cell >= reach || !joins_ends) && (first_cell + 64).saturating_add(reach) <= next_start as usize
        };
        self.count(query, &is_final, meter)?;
        self.count_at = 2 * self.marks.len();
        Ok(())
    }

    pub(super) fn count_all(&mut self, query: TrieQuery<'_>, meter: &mut Meter) -> Result<(), Stop> {
        self.count(query, &|_| true, meter)
    }

    /// Counts the marks that are final, and keeps the rest. Every hit that has a mark has been asked about. If the meter
    /// stops, the rest stay, and none is ever counted twice.
    fn count(
        &mut self,
        query: TrieQuery<'_>,
        is_final: &dyn Fn(MarkKey) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let halves = if query.automaton.cell_count() <= 32 { 1 } else { 2 };
        let starts = self.starts.as_chunks_mut().0;
        let uses = self.uses.as_chunks_mut().0;
        dispatch!(_ => {
            for (turn, mark) in self.marks.take(is_final).enumerate() {
                if !self.unwanted[mark.key.node().index()] {
                    add_ones(&mut starts[mark.key.block()], mark.starts, halves);
                    add_ones(&mut uses[mark.key.block()], mark.uses, halves);
                }
                if turn % MARKS_PER_POLL == MARKS_PER_POLL - 1 {
                    meter.poll()?;
                }
            }
            Ok(())
        })
    }

    /// Counts `entries` entries that all start on `starts` and use `uses`.
    pub(super) fn add(&mut self, starts: &[Cell], uses: &[Cell], entries: usize) {
        for &cell in starts {
            self.starts[cell as usize] += entries as u32;
        }
        for &cell in uses {
            self.uses[cell as usize] += entries as u32;
        }
    }
}

/// Adds 1 to the count of each cell in `mask`. Going through whole `halves` of 32 is a few vector instructions, and
/// quicker than a loop over the ones, whose end would be mispredicted.
#[inline(always)]
fn add_ones(counts: &mut [u32; 64], mask: u64, halves: usize) {
    let masks = [mask as u32, (mask >> 32) as u32];
    for (counts, half) in counts.as_chunks_mut::<32>().0.iter_mut().zip(masks).take(halves) {
        for (bit, count) in counts.iter_mut().enumerate() {
            *count += u32::from(half & 1 << bit != 0);
        }
    }
}
