//! Enumeration for grids that are large, wild or hostile.
//!
//! It goes down the trie once for each batch of start slots, carrying at each node the list of slots
//! on which a walk can have spelled it. Walks may reuse cells, so a list never outgrows the grid,
//! however many paths there are. An entry that a walk reaches is then confirmed by the walker.
//! Branches with nothing left to find are not entered again.

use bitvec::vec::BitVec;
use fearless_simd::{Simd, dispatch};

use super::Findings;
use super::frame::{Frame, Waiting};
use super::rings::Rings;
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::path_match::{Matcher, Outcome, Query, Walker};
use crate::search::topology::{Pass, Way};
use crate::search::tuning::Tuning;
use crate::trie::{Branch, NodeId, PackedTrie, Symbol};

/// Larger batches share more of the trie's nodes, until their rings no longer fit the cache.
const LARGEST_BATCH: usize = 1 << 16;
/// Slots that the lists may hold together before the matcher takes over a branch.
const MAX_LISTED: usize = 1 << 21;
const SHORT_LIST: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Sweep {
    rings: Rings,
    frames: Vec<Frame>,
    /// The symbols on the way down.
    prefix: Vec<Symbol>,
    /// By node: it and all below it are settled.
    done: BitVec,
    /// By node: its entry is proved absent.
    absent: BitVec,
    /// By slot. Clear between uses.
    marks: BitVec,
    walker: Walker,
    sequence: Vec<Symbol>,
    trail: Vec<Slot>,
    pending: Vec<NodeId>,
}

pub(super) struct Job<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) trie: &'a PackedTrie,
    pub(super) findings: &'a mut Findings,
    pub(super) matcher: &'a mut Matcher,
    pub(super) meter: &'a mut Meter,
}

fn reset(bits: &mut BitVec, len: usize) {
    let mut words = std::mem::take(bits).into_vec();
    words.clear();
    words.resize(len.div_ceil(usize::BITS as usize), 0);
    *bits = BitVec::from_vec(words);
}

impl Sweep {
    pub(super) fn run(&mut self, job: &mut Job<'_>) -> Result<(), Stop> {
        let (passes, slots) = (job.automaton.topology().passes(), job.automaton.symbols().len());
        reset(&mut self.done, job.trie.nodes().len());
        reset(&mut self.absent, job.trie.nodes().len());
        reset(&mut self.marks, slots);
        self.frames.resize_with(Tuning::get().sweep_depth + 2, Frame::default);
        for (number, &pass) in passes.iter().enumerate() {
            self.rings.build(job.automaton, pass, job.meter)?;
            let (mut first, mut batch) = (0, Tuning::get().first_batch);
            while first < slots && !self.done[0] {
                job.meter.set_fraction(number * slots + first, passes.len() * slots);
                let end = slots.min(first + batch);
                self.begin_batch(job, first as Slot..end as Slot)?;
                dispatch!(Tuning::level(), simd => self.descend(simd, job, pass))?;
                (first, batch) = (end, LARGEST_BATCH.min(2 * batch));
            }
        }
        Ok(())
    }

    fn begin_batch(&mut self, job: &mut Job<'_>, slots: std::ops::Range<Slot>) -> Result<(), Stop> {
        job.meter.spend(slots.len())?;
        let (root, automaton) = (&mut self.frames[0], job.automaton);
        let can_all_begin = automaton.topology().links(Way::Forward).origin_count == automaton.symbols().len();
        root.begin(automaton, slots.filter(|&slot| can_all_begin || automaton.can_begin(Way::Forward, slot)));
        root.open(job.trie, NodeId::ROOT, &self.done);
        self.prefix.clear();
        Ok(())
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, job: &mut Job<'_>, pass: Pass) -> Result<(), Stop> {
        let (max_depth, mut listed) = (Tuning::get().sweep_depth, 0);
        let short_list = SHORT_LIST.min(job.automaton.symbols().len());
        loop {
            let depth = self.prefix.len();
            let [frame, child, ..] = &mut self.frames[depth..] else { unreachable!("the depth is capped") };
            let Some(Waiting { branch: Branch { symbol, node }, length_class }) = frame.branches.pop() else {
                let is_done = frame.is_done;
                listed -= frame.tips.len();
                self.done.set(frame.node.index(), is_done);
                if self.prefix.pop().is_none() {
                    return Ok(());
                }
                self.frames[depth - 1].is_done &= is_done;
                continue;
            };
            frame.select(simd, symbol, &self.rings, child);
            job.meter.spend(1 + frame.tips.len() / 8 + child.tips.len())?;
            if child.tips.is_empty() {
                frame.is_done = false;
                continue;
            }
            // Repeats do no harm in a list that is short, or not growing.
            if child.tips.len() > frame.tips.len().max(short_list) && depth > 0 {
                child.merge_tips(&mut self.marks);
            }
            if depth >= max_depth || listed + child.tips.len() > MAX_LISTED {
                self.settle_branch(job, node)?;
                continue;
            }
            listed += child.tips.len();
            self.prefix.push(symbol);
            let is_settled = length_class == 0 || !self.is_wanted(job, node) || self.confirm(job, pass, node)?;
            let child = &mut self.frames[depth + 1];
            (child.node, child.is_done) = (node, is_settled);
            child.branches.clear();
            if !job.trie.is_leaf(node) {
                child.look_around(&self.rings);
                if self.rings.has_irregular {
                    child.look_closer(job.automaton, pass, &mut self.marks, job.meter)?;
                }
                child.open(job.trie, node, &self.done);
            }
        }
    }

    #[inline]
    fn is_wanted(&self, job: &Job<'_>, node: NodeId) -> bool {
        job.trie.length_class(node) != 0 && !job.findings.hits.contains(node) && !self.absent[node.index()]
    }

    /// Looks for a path among the walks that spell the prefix. Returns whether its entry is now settled.
    fn confirm(&mut self, job: &mut Job<'_>, pass: Pass, node: NodeId) -> Result<bool, Stop> {
        let (automaton, frames) = (job.automaton, &self.frames[1..=self.prefix.len()]);
        let (last, forbids_reuse) = (&frames[frames.len() - 1], automaton.topology().forbids_reuse());
        if forbids_reuse && !last.is_exact {
            return self.confirm_by_walker(job, pass, node);
        }
        for end in (0..last.tips.len()).filter(|&end| automaton.can_begin(Way::Backward, last.tips[end].slot())) {
            job.meter.spend(frames.len())?;
            self.trail.clear();
            let is_path = frames.iter().rev().try_fold(end, |place, frame| {
                let slot = frame.tips[place].slot();
                let is_reused = forbids_reuse && self.trail.contains(&slot);
                self.trail.push(slot);
                (!is_reused).then(|| frame.source_of(place))
            });
            if is_path.is_some() {
                self.trail.reverse();
                job.findings.add(automaton, job.trie, node, &self.trail);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where walks were merged, searches back from the slots at which they end.
    fn confirm_by_walker(&mut self, job: &mut Job<'_>, pass: Pass, node: NodeId) -> Result<bool, Stop> {
        let automaton = job.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let query = Query { automaton, symbols: &self.sequence, way: Way::Backward, pass, pin: None };
        let pause_at = job.meter.steps() + Tuning::get().blind_steps * (self.sequence.len() as u64 + 64);
        self.walker.reset(automaton.cell_count());
        let ends = self.frames[self.prefix.len()].tips.iter().map(|tip| tip.slot());
        for end in ends.filter(|&slot| automaton.can_begin(Way::Backward, slot)) {
            self.walker.offer(&query, [end].into_iter(), job.meter)?;
            match self.walker.run(&query, pause_at, job.meter)? {
                Outcome::Exhausted => continue,
                Outcome::Found => {
                    self.walker.write_trail(Way::Backward, &mut self.trail);
                    job.findings.add(automaton, job.trie, node, &self.trail);
                }
                Outcome::Paused => self.settle(job, node)?,
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Asks the matcher about the entry at `node`, over the whole grid.
    fn settle(&mut self, job: &mut Job<'_>, node: NodeId) -> Result<(), Stop> {
        self.sequence.clear();
        self.sequence.extend(job.trie.symbols(job.trie.entry_of(node)));
        match job.matcher.first(job.automaton, &self.sequence, job.meter)? {
            Some(slots) => job.findings.add(job.automaton, job.trie, node, slots),
            None => self.absent.set(node.index(), true),
        }
        Ok(())
    }

    #[cold]
    fn settle_branch(&mut self, job: &mut Job<'_>, top: NodeId) -> Result<(), Stop> {
        self.pending.clear();
        self.pending.push(top);
        while let Some(node) = self.pending.pop() {
            job.meter.spend(1)?;
            if self.is_wanted(job, node) {
                self.settle(job, node)?;
            }
            job.trie.for_each_branch(node, |branch| self.pending.push(branch.node));
        }
        self.done.set(top.index(), true);
        Ok(())
    }
}
