//! On a grid of up to 64 plain cells, the cells of an entry's paths are merged as bitmasks. That is one step for each path, where lists
//! take one for each of its cells.

use std::hint::select_unpredictable;

use crate::bits::zero;
use crate::engine::enumerate::levels::Batch;
use crate::trie::NodeId;
use crate::vector::dispatch;

/// The cells that one entry starts on, and uses.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// No entry is at the root, which is 0.
    node: u32,
    starts: u64,
    uses: u64,
}

#[derive(Debug, Default)]
pub(super) struct Masks {
    marks: Vec<Mark>,
    /// By node, the index of its mark. It is never cleared, so an index is valid only if the mark there has that node.
    indexes: Vec<u32>,
}

impl Masks {
    pub(super) fn clear(&mut self) {
        self.marks.clear();
    }

    pub(super) fn add(&mut self, batch: Batch<'_>, node_count: usize) {
        if self.indexes.len() < node_count {
            zero(&mut self.indexes, node_count);
        }
        let mut len = self.marks.len();
        self.marks.resize(len + batch.hits().len(), Mark::default());
        for (hit_index, hit) in batch.hits().enumerate() {
            let node = hit.node().0;
            let mut start = 0;
            let mut cells = 0;
            batch.for_each_slot_backward(hit_index, |cell| {
                start = 1 << (cell % 64);
                cells |= start;
            });
            // Branch-free: a new entry takes the empty mark after the last, and every entry is then merged alike.
            let index = &mut self.indexes[node as usize];
            let is_new = self.marks[len.min(*index as usize)].node != node;
            *index = select_unpredictable(is_new, len as u32, *index);
            len += usize::from(is_new);
            let known = &mut self.marks[*index as usize];
            *known = Mark { node, starts: known.starts | start, uses: known.uses | cells };
        }
        self.marks.truncate(len);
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
        dispatch!(_ => for mark in self.marks.iter().filter(|mark| is_wanted(NodeId(mark.node))) {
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
