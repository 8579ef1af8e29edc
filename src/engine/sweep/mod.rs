//! **The sweep**: the entries of a trie on a grid with too many paths to follow one by one.
//!
//! It goes down the trie, carrying at each node the slots on which a *walk* that spells the node can end. Walks may
//! reuse cells and are merged, so that list never outgrows the grid. With the entries `aab` and `aaab`:
//!
//! ```text
//! grid     slots      node     ends
//! a a      0 1        a        0 1
//! b #      2 3        aa       0 1
//!                     aab      2          confirmed: 0 1 2 is a path
//!                     aaa      0 1
//!                     aaab     2          only a walk, so not found
//! ```
//!
//! An entry that a walk reaches is confirmed by the [walker](super::walker), going back from those ends. If that takes
//! long, the [matcher](super::matcher) settles it for the whole grid. A branch with nothing left to find is not
//! entered again.

mod frame;

use std::ops::Range;

use frame::Frame;

use super::Meter;
use super::choice::{Part, Tuning, note};
use super::entries::{Findings, Quest};
use super::matcher::Matcher;
use super::query::Query;
use super::walker::{Halt, Walker};
use crate::bits::BitSet;
use crate::compile::{Cell, Course, Reuse, Slot, Stop, Way};
use crate::trie::{Branch, NodeId, Symbol};

/// Start cells swept together. More share more of the trie's nodes, but their lists take long to sort.
const BATCH: usize = 1 << 13;

#[derive(Debug, Default)]
pub(super) struct Sweep {
    /// From the root down. The one at place `n` is for the first `n` symbols of `prefix`.
    frames: Vec<Frame>,
    prefix: Vec<Symbol>,
    /// By node: its entry and all below it are found, or proved absent.
    done: BitSet,
    /// By node: its entry is proved absent.
    absent: BitSet,
    /// By slot. Empty between uses.
    marks: BitSet,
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
        self.marks.reset(quest.automaton.slot_count());
        self.frames.resize_with(Tuning::get().depth + 2, Frame::default);
    }

    /// Whether every entry is found, or proved absent.
    pub(super) fn is_done(&self) -> bool {
        self.done.contains(NodeId::ROOT.index())
    }

    /// Finds every entry with a path along one of `courses` that starts on one of `cells`, and perhaps others.
    pub(super) fn run(&mut self, job: &mut Job<'_>, courses: &[Course], cells: Range<Cell>) -> Result<(), Stop> {
        note(Part::Sweep);
        for &course in courses {
            for first in cells.clone().step_by(BATCH) {
                let (root, batch) = (&mut self.frames[0], first..cells.end.min(first + BATCH as Cell));
                job.meter.spend(batch.len())?;
                root.become_root();
                job.quest.automaton.for_each_start(batch, |slot| root.add_start(job.quest.automaton, slot));
                root.open(job.quest.trie, NodeId::ROOT, true, &self.done);
                self.descend(job, course)?;
                if self.is_done() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn descend(&mut self, job: &mut Job<'_>, course: Course) -> Result<(), Stop> {
        let (Quest { automaton, trie, .. }, tuning) = (job.quest, Tuning::get());
        let mut listed = self.frames[0].size();
        self.prefix.clear();
        loop {
            let depth = self.prefix.len();
            let [frame, child, ..] = &mut self.frames[depth..] else { unreachable!("the depth is capped") };
            let Some(Branch { symbol, node }) = frame.branches.pop() else {
                let is_done = frame.is_done;
                listed -= frame.size();
                if is_done {
                    self.done.insert(frame.node.index());
                }
                if self.prefix.pop().is_none() {
                    return Ok(());
                }
                self.frames[depth - 1].is_done &= is_done;
                continue;
            };
            frame.select(symbol, child);
            job.meter.spend(1 + child.ends.len())?;
            if child.ends.is_empty() {
                frame.is_done = false;
            } else if depth >= tuning.depth || listed + child.ends.len() > tuning.held_items {
                self.settle_branch(job, node)?;
            } else {
                self.prefix.push(symbol);
                let is_settled = !self.is_wanted(job, node) || self.confirm(job, course, node)?;
                let child = &mut self.frames[depth + 1];
                if !trie.is_leaf(node) {
                    child.look_around(automaton, course, &mut self.marks, job.meter)?;
                }
                child.open(trie, node, is_settled, &self.done);
                listed += child.size();
            }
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
        match job.quest.automaton.topology().reuse() {
            Reuse::Never => self.confirm_by_walker(job, course, node),
            Reuse::Revisit | Reuse::Stay => Ok(self.take_any_walk(job, node)),
        }
    }

    fn take_any_walk(&mut self, job: &mut Job<'_>, node: NodeId) -> bool {
        let frames = &self.frames[1..=self.prefix.len()];
        let can_end = |end: &frame::WalkEnd| job.quest.automaton.can_end(end.slot);
        let Some(mut place) = frames[frames.len() - 1].ends.iter().position(can_end) else { return false };
        self.slots.clear();
        for frame in frames.iter().rev() {
            self.slots.push(frame.ends[place].slot);
            place = frame.ends[place].source as usize;
        }
        self.slots.reverse();
        job.findings.add(job.quest.trie, node, &self.slots);
        true
    }

    fn confirm_by_walker(&mut self, job: &mut Job<'_>, course: Course, node: NodeId) -> Result<bool, Stop> {
        // The matcher may scan the whole grid, so the walker gets the steps of this many more symbols.
        const SPARE_SYMBOLS: u64 = 64;
        let automaton = job.quest.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let query = Query { automaton, symbols: &self.sequence, way: Way::Backward, course, pin: None };
        let pause_at = job.meter.steps() + Tuning::get().descent_steps * (self.sequence.len() as u64 + SPARE_SYMBOLS);
        self.walker.reset(automaton.cell_count());
        for end in &self.frames[self.prefix.len()].ends {
            self.walker.offer(&query, [end.slot].into_iter(), job.meter)?;
            match self.walker.run(&query, None, pause_at, job.meter)? {
                Halt::Exhausted => continue,
                Halt::Found => {
                    self.walker.write_trail(Way::Backward, &mut self.slots);
                    job.findings.add(job.quest.trie, node, &self.slots);
                }
                Halt::Paused => self.settle(job, node)?,
            }
            return Ok(true);
        }
        Ok(false)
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
