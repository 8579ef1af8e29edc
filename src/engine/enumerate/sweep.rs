//! **The sweep**: the entries of a trie on a grid with too many paths to follow one by one.
//!
//! It goes down the trie, with a [layer](super::layers) for each node on the way: the slots on which a *walk* that spells
//! the node can end. Walks may reuse cells, so that costs the same however many paths there are. With the entries `aab`
//! and `abab`:
//!
//! ```text
//! grid     slots      node     layer
//! a a      0 1        a        0 1
//! b b      2 3        aa       0 1
//!                     aab      2 3        confirmed: 1 0 2 is a path
//!                     ab       2 3
//!                     aba      0 1
//!                     abab     2 3        with four neighbours only a walk, such as 0 2 0 2: not found
//! ```
//!
//! An entry that a walk reaches is confirmed by the [walker](super::walker), going back through those layers. If that takes
//! long, the [matcher](super::matcher) settles it for the whole grid. A branch with nothing left to find is not
//! entered again.

use std::ops::Range;

use super::found::FoundEntries;
use super::query::{MAX_DEPTH, TrieQuery};
use crate::bit_set::{self, BitVec};
use crate::bits::zero;
use crate::compile::{Cell, MoveSet, Reuse, Slot, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::engine::sequence::{Backtracker, Filter, Halt, Layer, Matcher, STEPS_PER_SYMBOL, SequenceQuery};
use crate::trie::{Branch, NodeId, Symbol};

/// Start cells swept together, at first and at most. A small batch finds the common entries cheaply, and a large one
/// shares more of the trie's nodes.
const FIRST_BATCH: Cell = 1 << 10;
const LARGEST_BATCH: Cell = 1 << 17;

/// A node on the way down.
#[derive(Clone, Copy, Debug)]
struct Frame {
    node: NodeId,
    /// Its branches that are still to visit lie from here on in [`Sweep::branches`].
    first_branch: usize,
    /// Nothing at or below it is left to find, as far as the branches visited show.
    is_done: bool,
    /// The symbols of its prefix that only wildcards can give, since the grid has too few of them.
    lacking: usize,
}

#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// From the root down.
    frames: Vec<Frame>,
    /// The next to visit is the last.
    branches: Vec<Branch>,
    /// The symbols on the way down, each with its layer.
    prefix: Vec<Symbol>,
    layers: Vec<Layer>,
    /// By symbol, how often the prefix has it.
    uses: Vec<u32>,
    starts: Vec<Slot>,
    /// By node: its entry and all below it are found, or proved absent.
    done: BitVec,
    /// By node: its entry is proved absent.
    absent: BitVec,
    walker: Backtracker,
    sequence: Vec<Symbol>,
    slots: Vec<Slot>,
    pending: Vec<NodeId>,
}

/// What a sweep works on and with.
pub(super) struct Job<'a> {
    pub(super) query: TrieQuery<'a>,
    pub(super) found: &'a mut FoundEntries,
    pub(super) matcher: &'a mut Matcher,
    pub(super) meter: &'a mut Meter,
}

impl Sweep {
    /// Turns to another grid or trie.
    pub(super) fn reset(&mut self, query: TrieQuery<'_>) {
        bit_set::reset(&mut self.done, query.trie.nodes().len());
        bit_set::reset(&mut self.absent, query.trie.nodes().len());
        self.layers.resize_with(MAX_DEPTH, Layer::default);
        zero(&mut self.uses, query.automaton.symbol_count());
    }

    /// Whether every entry is found, or proved absent.
    pub(super) fn is_done(&self) -> bool {
        self.done[NodeId::ROOT.index()]
    }

    /// Finds every entry with a path along one of `move_sets` that starts on one of `cells`, and perhaps others.
    pub(super) fn run(&mut self, job: &mut Job<'_>, move_sets: &[MoveSet], cells: Range<Cell>) -> Result<(), Stop> {
        for &move_set in move_sets {
            let (mut first, mut batch) = (cells.start, FIRST_BATCH);
            while first < cells.end && !self.is_done() {
                let end = cells.end.min(first + batch);
                job.meter.spend((end - first) as usize)?;
                self.starts.clear();
                job.query.automaton.for_each_start(first..end, |slot| self.starts.push(slot));
                self.descend(job, move_set)?;
                (first, batch) = (end, LARGEST_BATCH.min(2 * batch));
            }
        }
        Ok(())
    }

    fn descend(&mut self, job: &mut Job<'_>, move_set: MoveSet) -> Result<(), Stop> {
        let index = job.query.automaton.symbol_index(job.meter)?;
        let can_reuse = match job.query.automaton.topology().reuse() {
            Reuse::Never => false,
            Reuse::Revisit | Reuse::Stay => true,
        };
        self.frames.clear();
        self.branches.clear();
        self.prefix.clear();
        self.enter(job, NodeId::ROOT, true, 0);
        while let Some(&frame) = self.frames.last() {
            let has_branch = self.branches.len() > frame.first_branch;
            let Some(Branch { symbol, node }) = self.branches.pop_if(|_| has_branch) else {
                self.leave();
                continue;
            };
            let lacking =
                frame.lacking + usize::from(!can_reuse && self.uses[symbol.index()] as usize >= index.count(symbol));
            if lacking > index.count(Symbol::WILDCARD) {
                self.done.set(node.index(), true);
            } else if self.prefix.len() == self.layers.len() {
                self.settle_branch(job, node)?;
            } else if self.step(job, index, move_set, symbol)? {
                let is_settled = !self.is_wanted(job, node) || self.confirm(job, move_set, node)?;
                self.enter(job, node, is_settled, lacking);
            } else {
                self.frames[self.prefix.len()].is_done = false;
            }
        }
        Ok(())
    }

    /// Adds `symbol` to the prefix with its layer, unless that is empty. Returns whether it did.
    fn step(
        &mut self,
        job: &mut Job<'_>,
        index: &SymbolIndex,
        move_set: MoveSet,
        symbol: Symbol,
    ) -> Result<bool, Stop> {
        let (automaton, position) = (job.query.automaton, self.prefix.len());
        job.meter.spend(4)?;
        self.prefix.push(symbol);
        let (above, [layer, ..]) = self.layers.split_at_mut(position) else { unreachable!("the depth is capped") };
        if let Some(before) = above.last() {
            layer.follow(
                before,
                &SequenceQuery::forward(automaton, &self.prefix, move_set),
                Way::Forward,
                position,
                job.meter,
            )?;
        } else {
            job.meter.spend(self.starts.len())?;
            layer.clear(index.words());
            let matching = self.starts.iter().filter(|&&slot| automaton.symbols()[slot as usize].matches(symbol));
            matching.for_each(|&slot| layer.insert(slot));
        }
        if layer.is_empty() {
            self.prefix.pop();
        } else {
            self.uses[symbol.index()] += 1;
        }
        Ok(!layer.is_empty())
    }

    fn enter(&mut self, job: &Job<'_>, node: NodeId, is_done: bool, lacking: usize) {
        let first_branch = self.branches.len();
        job.query.trie.for_each_branch(node, |branch| {
            if !self.done[branch.node.index()] {
                self.branches.push(branch);
            }
        });
        self.branches[first_branch..].reverse();
        self.frames.push(Frame { node, first_branch, is_done, lacking });
    }

    fn leave(&mut self) {
        let Some(left) = self.frames.pop() else { return };
        if left.is_done {
            self.done.set(left.node.index(), true);
        }
        if let Some((above, symbol)) = self.frames.last_mut().zip(self.prefix.pop()) {
            above.is_done &= left.is_done;
            self.uses[symbol.index()] -= 1;
        }
    }

    #[inline]
    fn is_wanted(&self, job: &Job<'_>, node: NodeId) -> bool {
        job.query.trie.length_class(node) != 0 && !job.found.hits().contains(node) && !self.absent[node.index()]
    }

    /// Looks for a path among the walks that spell the prefix. Returns whether its entry is now settled.
    fn confirm(&mut self, job: &mut Job<'_>, move_set: MoveSet, node: NodeId) -> Result<bool, Stop> {
        // The matcher may scan the whole grid, so the walker gets the steps of this many more symbols.
        const SPARE_SYMBOLS: u64 = 16;
        let automaton = job.query.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let sequence_query =
            SequenceQuery { automaton, symbols: &self.sequence, way: Way::Backward, move_set, pin: None };
        let pause_at = job.meter.steps() + STEPS_PER_SYMBOL * (self.sequence.len() as u64 + SPARE_SYMBOLS);
        self.walker.reset(automaton);
        let (layers, mut is_hard) = (&self.layers[..self.prefix.len()], false);
        for end in layers[sequence_query.last()].slots() {
            self.walker.offer(&sequence_query, [end].into_iter(), job.meter)?;
            match self.walker.run(&sequence_query, Filter::Reversed(layers), pause_at, job.meter)? {
                Halt::Exhausted => {}
                Halt::Found => {
                    self.walker.write_path(Way::Backward, &mut self.slots);
                    job.found.add(job.query.trie, node, &self.slots);
                    return Ok(true);
                }
                Halt::Paused => {
                    is_hard = true;
                    break;
                }
            }
        }
        if is_hard {
            self.settle(job, node)?;
        }
        Ok(is_hard)
    }

    /// Asks the matcher about the entry at `node`, over the whole grid.
    fn settle(&mut self, job: &mut Job<'_>, node: NodeId) -> Result<(), Stop> {
        let TrieQuery { automaton, trie, .. } = job.query;
        self.sequence.clear();
        self.sequence.extend(trie.symbols(trie.entry_of(node)));
        match job.matcher.first(automaton, &self.sequence, job.meter)? {
            Some(slots) => job.found.add(trie, node, slots),
            None => self.absent.set(node.index(), true),
        }
        Ok(())
    }

    #[cold]
    fn settle_branch(&mut self, job: &mut Job<'_>, top: NodeId) -> Result<(), Stop> {
        let trie = job.query.trie;
        self.pending.clear();
        self.pending.push(top);
        while let Some(node) = self.pending.pop() {
            job.meter.spend(1)?;
            if self.is_wanted(job, node) {
                self.settle(job, node)?;
            }
            trie.for_each_branch(node, |branch| self.pending.push(branch.node));
        }
        self.done.set(top.index(), true);
        Ok(())
    }
}
