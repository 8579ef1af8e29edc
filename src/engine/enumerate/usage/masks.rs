//! On a grid of up to 64 plain cells, the cells of an entry's paths are merged as bitmasks. That is one step for each path, where lists
//! take one for each of its cells.

use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::levels::Batch;
use crate::trie::NodeId;
use crate::vector::dispatch;

/// The cells that one entry starts on, and uses.
#[derive(Clone, Copy, Debug)]
struct Mark {
    node: NodeId,
    starts: u64,
    uses: u64,
}

#[derive(Default)]
pub(super) struct Masks {
    /// One for each hit, in the order found.
    marks: Vec<Mark>,
}

impl Masks {
    pub(super) fn clear(&mut self) {
        self.marks.clear();
    }

    pub(super) fn add(&mut self, batch: Batch<'_>, hits: &mut Hits) {
        hits.number_all();
        self.marks.extend(hits.since(self.marks.len()).map(|hit| Mark { node: hit.node(), starts: 0, uses: 0 }));
        for (hit_index, hit) in batch.hits().enumerate() {
            let mut start = 0;
            let mut cells = 0;
            batch.for_each_slot_backward(hit_index, |cell| {
                start = 1 << (cell % 64);
                cells |= start;
            });
            let mark = &mut self.marks[hits.index_of(hit)];
            mark.starts |= start;
            mark.uses |= cells;
        }
    }

    /// Adds the wanted entries to the counts, which are by cell and 64 long.
    pub(super) fn count(
        &self,
        is_wanted: impl Fn(NodeId) -> bool,
        cell_count: usize,
        starts: &mut [u32],
        uses: &mut [u32],
    ) {
        if self.marks.is_empty() {
            return;
        }
        let halves = cell_count.div_ceil(32);
        dispatch!(_ => for mark in self.marks.iter().filter(|mark| is_wanted(mark.node)) {
            add_ones(starts, mark.starts, halves);
            add_ones(uses, mark.uses, halves);
        });
    }
}

/// Adds 1 to the count of each cell in `mask`. Going through whole `halves` of 32 is a few vector instructions, and
/// quicker than a loop over the ones, whose end would be mispredicted.
#[inline(always)]
fn add_ones(counts: &mut [u32], mask: u64, halves: usize) {
    let masks = [mask as u32, (mask >> 32) as u32];
    for (counts, half) in counts.as_chunks_mut::<32>().0.iter_mut().zip(masks).take(halves) {
        for (bit, count) in counts.iter_mut().enumerate() {
            *count += u32::from(half & 1 << bit != 0);
        }
    }
}
