//! One trie node on the sweep's way down: where its walks end, and what lies a step further.

use crate::bits::BitSet;
use crate::compile::{Automaton, Course, Slot, Stop, Way};
use crate::engine::Meter;
use crate::trie::{Branch, NodeId, PackedTrie, Symbol};

/// The last slot of a walk.
#[derive(Clone, Copy, Debug)]
pub(super) struct WalkEnd {
    pub(super) slot: Slot,
    symbol: Symbol,
    /// Where the walk was a step before, as a place in the ends of the frame above.
    pub(super) source: u32,
}

#[derive(Debug, Default)]
pub(super) struct Frame {
    pub(super) node: NodeId,
    /// Still to visit, the next one last.
    pub(super) branches: Vec<Branch>,
    /// Nothing at or below the node is left to find, as far as the branches visited show.
    pub(super) is_done: bool,
    /// One for each slot on which a walk that spells the node can end.
    pub(super) ends: Vec<WalkEnd>,
    /// Those walks one step on, sorted by symbol. The wildcards come last.
    onward: Vec<WalkEnd>,
}

impl Frame {
    /// The slots that it lists.
    pub(super) fn size(&self) -> usize {
        self.ends.len() + self.onward.len()
    }

    /// Becomes the root, with nothing one step on yet.
    pub(super) fn become_root(&mut self) {
        self.ends.clear();
        self.onward.clear();
    }

    pub(super) fn add_start(&mut self, automaton: &Automaton, slot: Slot) {
        self.onward.push(WalkEnd { slot, symbol: automaton.symbols()[slot as usize], source: 0 });
    }

    /// Finds the slots one step on. `marks` is empty before, and after unless the meter stops.
    pub(super) fn look_around(
        &mut self,
        automaton: &Automaton,
        course: Course,
        marks: &mut BitSet,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        debug_assert!(self.onward.is_empty());
        for (source, end) in (0..).zip(&self.ends) {
            let mut tried = 1;
            automaton.for_each_next(Way::Forward, course, end.slot, |next| {
                tried += 1;
                if marks.insert(next.slot as usize) {
                    self.onward.push(WalkEnd { slot: next.slot, symbol: next.symbol, source });
                }
            });
            meter.spend(tried)?;
        }
        self.onward.iter().for_each(|end| marks.remove(end.slot as usize));
        Ok(())
    }

    /// Turns to `node`, and lists its branches that are not `done`.
    pub(super) fn open(&mut self, trie: &PackedTrie, node: NodeId, is_done: bool, done: &BitSet) {
        (self.node, self.is_done) = (node, is_done);
        self.onward.retain(|end| end.symbol.is_ordinary() || end.symbol == Symbol::WILDCARD);
        self.onward.sort_unstable_by_key(|end| u64::from(end.symbol.0) << 32 | u64::from(end.slot));
        self.branches.clear();
        trie.for_each_branch(node, |branch| {
            if !done.contains(branch.node.index()) {
                self.branches.push(branch);
            }
        });
        self.branches.reverse();
    }

    /// Gives `child` the walks one step on that can stand for `symbol`.
    pub(super) fn select(&self, symbol: Symbol, child: &mut Self) {
        child.ends.clear();
        child.onward.clear();
        for symbol in [symbol, Symbol::WILDCARD] {
            let later = &self.onward[self.onward.partition_point(|end| end.symbol < symbol)..];
            child.ends.extend(later.iter().take_while(|end| end.symbol == symbol));
        }
    }
}
