//! The entries of a trie, on a grid with too many paths to follow one by one. On ordinary boards it is much slower than the kernels.
//!
//! It goes depth-first down the trie, with a [`Layer`] for each node on the way: the slots on which a *walk* that spells the node
//! can end. Walks may reuse cells, so a layer costs the same however many paths there are. With the entries `aab` and `abab`:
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
//! An entry that a walk reaches is confirmed by a [`Backtracker`], going back through those layers. If that takes long, the
//! [`Matcher`] settles it for the whole grid. The starts are taken in batches, and a branch with nothing left to find is not
//! entered again. So on a large grid where every entry is common, it ends after the first batches.

use std::ops::Range;

use super::found::FoundEntries;
use super::query::{MAX_DEPTH, TrieQuery};
use crate::bit_set::{self, BitVec};
use crate::bits::zero;
use crate::compile::{Cell, MoveSet, Slot, Stop, SymbolIndex, Way};
use crate::engine::Meter;
use crate::engine::sequence::{Backtracker, Filter, Halt, Layer, Matcher, STEPS_PER_SYMBOL, SequenceQuery};
use crate::trie::{Branch, NodeId, Symbol};

/// Start cells swept together, at first and at most. A small batch finds the common entries cheaply, and a large one
/// shares more of the trie's nodes.
const FIRST_BATCH: Cell = 1 << 10;
const LARGEST_BATCH: Cell = 1 << 17;
/// The matcher may scan the whole grid, so before it is asked, the backtracker gets the steps of this many more symbols.
const SPARE_SYMBOLS: u64 = 128;

/// A node on the way down.
#[derive(Clone, Copy, Debug)]
struct Frame {
    node: NodeId,
    /// Its branches that are still to visit lie from this index on in [`Sweep::branches`].
    first_branch: usize,
    /// Nothing at or below it is left to find, as far as the branches visited show.
    is_done: bool,
    /// How many symbols of its prefix only wildcards can give, since the grid has run out of them.
    missing: usize,
}

#[derive(Default)]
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
    /// The slots on which this batch's paths start.
    starts: Vec<Slot>,
    /// By node: its entry and all below it are found, or proved absent.
    is_done: BitVec,
    /// By node: its entry is proved absent.
    is_absent: BitVec,
    backtracker: Backtracker,
    sequence: Vec<Symbol>,
    slots: Vec<Slot>,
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
        bit_set::reset(&mut self.is_done, query.trie.nodes().len());
        bit_set::reset(&mut self.is_absent, query.trie.nodes().len());
        self.layers.resize_with(MAX_DEPTH, Layer::default);
        zero(&mut self.uses, query.automaton.symbol_count());
    }

    /// Whether every entry is found, or proved absent.
    pub(super) fn is_done(&self) -> bool {
        self.is_done[NodeId::ROOT.index()]
    }

    /// Finds every entry with a path in one of `move_sets` that starts on one of `cells`, and perhaps others.
    pub(super) fn run(&mut self, job: &mut Job<'_>, move_sets: &[MoveSet], cells: Range<Cell>) -> Result<(), Stop> {
        for &move_set in move_sets {
            let mut first = cells.start;
            let mut batch = FIRST_BATCH;
            while first < cells.end && !self.is_done() {
                let end = cells.end.min(first + batch);
                job.meter.spend((end - first) as usize)?;
                self.starts.clear();
                job.query.automaton.for_each_start(first..end, |slot| self.starts.push(slot));
                self.descend(job, move_set)?;
                first = end;
                batch = LARGEST_BATCH.min(2 * batch);
            }
        }
        Ok(())
    }

    fn descend(&mut self, job: &mut Job<'_>, move_set: MoveSet) -> Result<(), Stop> {
        let index = job.query.automaton.symbol_index(job.meter)?;
        let may_reuse = job.query.automaton.topology().may_reuse();
        self.frames.clear();
        self.branches.clear();
        self.prefix.clear();
        self.enter(job, Frame { node: NodeId::ROOT, first_branch: 0, is_done: true, missing: 0 });
        while let Some(&frame) = self.frames.last() {
            let has_branch = self.branches.len() > frame.first_branch;
            let Some(Branch { symbol, node }) = self.branches.pop_if(|_| has_branch) else {
                self.leave();
                continue;
            };
            let has_run_out = !may_reuse && self.uses[symbol.index()] as usize >= index.count(symbol);
            let missing = frame.missing + usize::from(has_run_out);
            if missing > index.count(Symbol::WILDCARD) {
                self.is_done.set(node.index(), true);
            } else if self.prefix.len() == MAX_DEPTH {
                self.ask_matcher_about_branch(job, node)?;
            } else if self.push_symbol(job, index, move_set, symbol)? {
                let is_done = !self.is_wanted(job, node) || self.confirm(job, move_set, node)?;
                let frame = Frame { node, first_branch: self.branches.len(), is_done, missing };
                let lacks_path = job.query.trie.length_class(node) != 0 && !job.found.hits().contains(node);
                if lacks_path && job.query.automaton.is_every_slot_an_origin(Way::Backward) {
                    // A path of any entry below would begin with a path of this one, so its branches are skipped.
                    self.frames.push(frame);
                } else {
                    self.enter(job, frame);
                }
            } else {
                // No walk from this batch spells it, but one from a later batch may.
                self.frames[self.prefix.len()].is_done = false;
            }
        }
        Ok(())
    }

    /// Adds `symbol` to the prefix with its layer, unless that is empty. Returns whether it did.
    fn push_symbol(
        &mut self,
        job: &mut Job<'_>,
        index: &SymbolIndex,
        move_set: MoveSet,
        symbol: Symbol,
    ) -> Result<bool, Stop> {
        let automaton = job.query.automaton;
        let position = self.prefix.len();
        job.meter.spend(4)?;
        self.prefix.push(symbol);
        let (earlier, later) = self.layers.split_at_mut(position);
        let layer = &mut later[0];
        if let Some(previous) = earlier.last() {
            let query = SequenceQuery::forward(automaton, &self.prefix, move_set);
            layer.follow(previous, &query, Way::Forward, position, job.meter)?;
        } else {
            job.meter.spend(self.starts.len())?;
            layer.clear(index.words());
            for &slot in &self.starts {
                if automaton.symbols()[slot as usize].matches(symbol) {
                    layer.insert(slot);
                }
            }
        }
        if layer.is_empty() {
            self.prefix.pop();
        } else {
            self.uses[symbol.index()] += 1;
        }
        Ok(!layer.is_empty())
    }

    fn enter(&mut self, job: &Job<'_>, frame: Frame) {
        job.query.trie.for_each_branch(frame.node, |branch| {
            if !self.is_done[branch.node.index()] {
                self.branches.push(branch);
            }
        });
        self.branches[frame.first_branch..].reverse();
        self.frames.push(frame);
    }

    fn leave(&mut self) {
        let Some(left) = self.frames.pop() else { return };
        if left.is_done {
            self.is_done.set(left.node.index(), true);
        }
        if let Some((parent, symbol)) = self.frames.last_mut().zip(self.prefix.pop()) {
            parent.is_done &= left.is_done;
            self.uses[symbol.index()] -= 1;
        }
    }

    /// Whether an entry ends at `node` that is neither found nor proved absent.
    #[inline]
    fn is_wanted(&self, job: &Job<'_>, node: NodeId) -> bool {
        job.query.trie.length_class(node) != 0 && !job.found.hits().contains(node) && !self.is_absent[node.index()]
    }

    /// Looks for a path among the walks that spell the prefix. Returns whether its entry is now found or proved absent.
    fn confirm(&mut self, job: &mut Job<'_>, move_set: MoveSet, node: NodeId) -> Result<bool, Stop> {
        let automaton = job.query.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let query = SequenceQuery { automaton, symbols: &self.sequence, way: Way::Backward, move_set, pin: None };
        let pause_at = job.meter.steps() + STEPS_PER_SYMBOL * (self.sequence.len() as u64 + SPARE_SYMBOLS);
        let layers = &self.layers[..self.prefix.len()];
        self.backtracker.reset(automaton);
        self.backtracker.wants_one_path = true;
        let mut halt = Halt::Exhausted;
        for end in layers[query.last()].slots() {
            self.backtracker.offer(&query, [end].into_iter(), job.meter)?;
            halt = self.backtracker.run(&query, Filter::Reversed(layers), pause_at, job.meter)?;
            if halt != Halt::Exhausted {
                break;
            }
        }
        match halt {
            Halt::Found => {
                self.backtracker.write_path(Way::Backward, &mut self.slots);
                job.found.add(job.query.trie, node, &self.slots);
            }
            Halt::Paused => self.ask_matcher(job, node)?,
            // A path from a later batch of starts may still spell it.
            Halt::Exhausted => return Ok(false),
        }
        Ok(true)
    }

    /// Settles the entry at `node`, over the whole grid.
    fn ask_matcher(&mut self, job: &mut Job<'_>, node: NodeId) -> Result<(), Stop> {
        let TrieQuery { automaton, trie, .. } = job.query;
        self.sequence.clear();
        self.sequence.extend(trie.symbols(trie.entry_of(node)));
        match job.matcher.first(automaton, &self.sequence, job.meter)? {
            Some(slots) => job.found.add(trie, node, slots),
            None => self.is_absent.set(node.index(), true),
        }
        Ok(())
    }

    /// Settles every entry at `top` or below it.
    #[cold]
    fn ask_matcher_about_branch(&mut self, job: &mut Job<'_>, top: NodeId) -> Result<(), Stop> {
        let mut pending = vec![top];
        while let Some(node) = pending.pop() {
            job.meter.spend(1)?;
            if self.is_wanted(job, node) {
                self.ask_matcher(job, node)?;
            }
            job.query.trie.for_each_branch(node, |branch| pending.push(branch.node));
        }
        self.is_done.set(top.index(), true);
        Ok(())
    }
}
