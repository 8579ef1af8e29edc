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

use super::Meter;
use super::choice::Tuning;
use super::entries::{Findings, Quest};
use super::layers::Layer;
use super::matcher::Matcher;
use super::parts::{Part, note};
use super::query::Query;
use super::walker::{Advice, Halt, Walker};
use crate::bits::{BitSet, zero};
use crate::compile::{Cell, Course, Index, Reuse, Slot, Stop, Way};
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
    done: BitSet,
    /// By node: its entry is proved absent.
    absent: BitSet,
    walker: Walker,
    sequence: Vec<Symbol>,
    slots: Vec<Slot>,
    pending: Vec<NodeId>,
}

/// What a sweep works on and with.
pub(super) struct Job<'a> {
    pub(super) quest: Quest<'a>,
    pub(super) findings: &'a mut Findings,
    pub(super) matcher: &'a mut Matcher,
    pub(super) meter: &'a mut Meter,
}

impl Sweep {
    /// Turns to another grid or trie.
    pub(super) fn reset(&mut self, quest: Quest<'_>) {
        self.done.reset(quest.trie.nodes().len());
        self.absent.reset(quest.trie.nodes().len());
        self.layers.resize_with(Tuning::get().depth, Layer::default);
        zero(&mut self.uses, quest.automaton.symbol_count());
    }

    /// Whether every entry is found, or proved absent.
    pub(super) fn is_done(&self) -> bool {
        self.done.contains(NodeId::ROOT.index())
    }

    /// Finds every entry with a path along one of `courses` that starts on one of `cells`, and perhaps others.
    pub(super) fn run(&mut self, job: &mut Job<'_>, courses: &[Course], cells: Range<Cell>) -> Result<(), Stop> {
        note(Part::Sweep);
        for &course in courses {
            let (mut first, mut batch) = (cells.start, FIRST_BATCH);
            while first < cells.end && !self.is_done() {
                let end = cells.end.min(first + batch);
                job.meter.spend((end - first) as usize)?;
                self.starts.clear();
                job.quest.automaton.for_each_start(first..end, |slot| self.starts.push(slot));
                self.descend(job, course)?;
                (first, batch) = (end, LARGEST_BATCH.min(2 * batch));
            }
        }
        Ok(())
    }

    fn descend(&mut self, job: &mut Job<'_>, course: Course) -> Result<(), Stop> {
        let index = job.quest.automaton.index(job.meter)?;
        let can_reuse = match job.quest.automaton.topology().reuse() {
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
                self.done.insert(node.index());
            } else if self.prefix.len() == self.layers.len() {
                self.settle_branch(job, node)?;
            } else if self.step(job, index, course, symbol)? {
                let is_settled = !self.is_wanted(job, node) || self.confirm(job, course, node)?;
                self.enter(job, node, is_settled, lacking);
            } else {
                self.frames[self.prefix.len()].is_done = false;
            }
        }
        Ok(())
    }

    /// Adds `symbol` to the prefix with its layer, unless that is empty. Returns whether it did.
    fn step(&mut self, job: &mut Job<'_>, index: &Index, course: Course, symbol: Symbol) -> Result<bool, Stop> {
        let (automaton, position) = (job.quest.automaton, self.prefix.len());
        job.meter.spend(4)?;
        self.prefix.push(symbol);
        let (above, [layer, ..]) = self.layers.split_at_mut(position) else { unreachable!("the depth is capped") };
        if let Some(before) = above.last() {
            layer.follow(
                before,
                &Query::forward(automaton, &self.prefix, course),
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
        job.quest.trie.for_each_branch(node, |branch| {
            if !self.done.contains(branch.node.index()) {
                self.branches.push(branch);
            }
        });
        self.branches[first_branch..].reverse();
        self.frames.push(Frame { node, first_branch, is_done, lacking });
    }

    fn leave(&mut self) {
        let Some(left) = self.frames.pop() else { return };
        self.done.insert_if(left.node.index(), left.is_done);
        if let Some((above, symbol)) = self.frames.last_mut().zip(self.prefix.pop()) {
            above.is_done &= left.is_done;
            self.uses[symbol.index()] -= 1;
        }
    }

    #[inline]
    fn is_wanted(&self, job: &Job<'_>, node: NodeId) -> bool {
        job.quest.trie.length_class(node) != 0
            && !job.findings.hits().contains(node)
            && !self.absent.contains(node.index())
    }

    /// Looks for a path among the walks that spell the prefix. Returns whether its entry is now settled.
    fn confirm(&mut self, job: &mut Job<'_>, course: Course, node: NodeId) -> Result<bool, Stop> {
        // The matcher may scan the whole grid, so the walker gets the steps of this many more symbols.
        const SPARE_SYMBOLS: u64 = 16;
        let automaton = job.quest.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let query = Query { automaton, symbols: &self.sequence, way: Way::Backward, course, pin: None };
        let pause_at = job.meter.steps() + Tuning::get().descent_steps * (self.sequence.len() as u64 + SPARE_SYMBOLS);
        self.walker.reset(automaton);
        let (layers, mut is_hard) = (&self.layers[..self.prefix.len()], false);
        for end in layers[query.last()].slots() {
            self.walker.offer(&query, [end].into_iter(), job.meter)?;
            match self.walker.run(&query, Advice::Reversed(layers), pause_at, job.meter)? {
                Halt::Exhausted => {}
                Halt::Found => {
                    self.walker.write_trail(Way::Backward, &mut self.slots);
                    job.findings.add(job.quest.trie, node, &self.slots);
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
        note(Part::SweepHandingOver);
        let Quest { automaton, trie, .. } = job.quest;
        self.sequence.clear();
        self.sequence.extend(trie.symbols(trie.entry_of(node)));
        match job.matcher.first(automaton, &self.sequence, job.meter)? {
            Some(slots) => job.findings.add(trie, node, slots),
            None => _ = self.absent.insert(node.index()),
        }
        Ok(())
    }

    #[cold]
    fn settle_branch(&mut self, job: &mut Job<'_>, top: NodeId) -> Result<(), Stop> {
        let trie = job.quest.trie;
        self.pending.clear();
        self.pending.push(top);
        while let Some(node) = self.pending.pop() {
            job.meter.spend(1)?;
            if self.is_wanted(job, node) {
                self.settle(job, node)?;
            }
            trie.for_each_branch(node, |branch| self.pending.push(branch.node));
        }
        self.done.insert(top.index());
        Ok(())
    }
}
