//! Steps that *swap* a cell: it stands for any one symbol, whatever it holds.
//!
//! The [kernel](super) allows one on each path. A level whose prefixes have none is expanded twice: as usual, and then by swapping.
//! So all the prefixes of a level have their swap at the same position, or have none, and the vector code need not know of swaps.

use std::ops::Range;

use super::columns::{Candidates, MAX_PREFIXES, Prefixes};
use super::expand::BATCH_SIZE;
use super::vertex::PathEnd;
use crate::compile::{Cell, Way};
use crate::engine::enumerate::query::{MAX_DEPTH, TrieQuery};
use crate::engine::sequence::SwapLimit;
use crate::trie::{Node, NodeId};

/// Makes the candidates whose last step is a swap. The graph has no escape vertices, so each vertex is a slot.
pub(super) struct SwapSteps<'a> {
    pub(super) query: TrieQuery<'a>,
    pub(super) limit: &'a SwapLimit,
    pub(super) candidates: &'a mut Candidates,
}

impl SwapSteps<'_> {
    /// Replaces the candidates with those that start by swapping one of `cells`.
    pub(super) fn start(&mut self, cells: Range<Cell>) {
        self.candidates.len = 0;
        let root = self.query.trie.nodes()[NodeId::ROOT.index()];
        for cell in cells.filter(|&cell| self.query.automaton.can_start(cell)) {
            self.add(root, PathEnd::start(cell), 0);
        }
    }

    /// Replaces the candidates with a batch that extends the first few of `waiting`, and returns the first that is left. Each must
    /// keep off the last `cells_to_avoid` cells of its path.
    pub(super) fn extend(&mut self, prefixes: &Prefixes, mut waiting: Range<usize>, cells_to_avoid: usize) -> usize {
        let automaton = self.query.automaton;
        let move_sets = automaton.topology().move_sets();
        let used = &mut [0; MAX_DEPTH][..cells_to_avoid];
        self.candidates.len = 0;
        while self.candidates.len < BATCH_SIZE
            && let Some(prefix) = waiting.next()
        {
            let mut ancestor = prefix;
            for cell in &mut *used {
                *cell = automaton.cell_of(PathEnd(prefixes.ends[ancestor]).vertex());
                ancestor = prefixes.parents[ancestor] as usize;
            }
            let end = PathEnd(prefixes.ends[prefix]);
            for (lane, &move_set) in move_sets.iter().enumerate().filter(|&(lane, _)| end.allows_lane(lane)) {
                let direction = if move_sets.len() > 1 { lane as u32 } else { PathEnd::ANY_DIRECTION };
                automaton.for_each_next_or_swap(Way::Forward, move_set, end.vertex(), |next| {
                    // A swap stands on a cell's own slot, and not on that of a face.
                    if next.slot == next.cell && !used.contains(&next.cell) {
                        self.add(prefixes.node(prefix), PathEnd::new(next.cell, direction), prefix as u32);
                    }
                });
            }
        }
        waiting.start
    }

    /// Adds a candidate for each symbol that can follow `node`, except the one that the cell of `end` holds anyway.
    fn add(&mut self, node: Node, end: PathEnd, parent: u32) {
        let TrieQuery { automaton, trie, .. } = self.query;
        // Past that many the kernel gives up, and with a large alphabet each step may add thousands more.
        if self.limit.is_hole(end.vertex()) || self.candidates.len > MAX_PREFIXES {
            return;
        }
        let held = automaton.symbols()[end.vertex() as usize];
        node.for_each_branch(trie.nodes(), trie.codebook(), |branch| {
            if branch.symbol != held {
                self.candidates.push(branch.node, end, parent);
            }
        });
    }
}
