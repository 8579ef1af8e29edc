//! Enumeration for grids that are large, wild or hostile.
//!
//! It goes down the trie once for each batch of start slots, carrying at each node the list of slots
//! on which a walk can have spelled it. Walks may reuse cells, so a list never outgrows the grid,
//! however many paths there are. An entry that a walk reaches is then confirmed by the walker.
//! Branches with nothing left to find are not entered again.

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::Findings;
use super::rings::{IRREGULAR, NOTHING, Ring, Rings, ring_byte};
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

/// A node on the way down the trie.
#[derive(Debug, Default)]
struct Frame {
    node: NodeId,
    /// Still to visit, the next one last.
    branches: Vec<Branch>,
    is_done: bool,
    slots: Vec<Slot>,
    /// Those of `slots`, in order, padded to whole vectors.
    rings: Vec<Ring>,
    /// The slots after the irregular ones, sorted. Wildcards come last.
    others: Vec<(Symbol, Slot)>,
}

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
    bits.clear();
    bits.resize(len, false);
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
        root.slots.clear();
        root.rings.clear();
        root.others.clear();
        let starts = slots.filter(|&slot| automaton.can_begin(Way::Forward, slot));
        root.others.extend(starts.map(|slot| (automaton.symbols()[slot as usize], slot)));
        sort_others(&mut root.others);
        root.open(job.trie, NodeId::ROOT, &self.done);
        self.prefix.clear();
        Ok(())
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, job: &mut Job<'_>, pass: Pass) -> Result<(), Stop> {
        let (max_depth, mut listed) = (Tuning::get().sweep_depth, 0);
        loop {
            let depth = self.prefix.len();
            let [frame, child, ..] = &mut self.frames[depth..] else { unreachable!("the depth is capped") };
            let Some(Branch { symbol, node }) = frame.branches.pop() else {
                let is_done = frame.is_done;
                listed -= frame.slots.len();
                self.done.set(frame.node.index(), is_done);
                if self.prefix.pop().is_none() {
                    return Ok(());
                }
                self.frames[depth - 1].is_done &= is_done;
                continue;
            };
            frame.select(simd, symbol, &self.rings.offsets, &mut child.slots);
            job.meter.spend(1 + frame.slots.len() / 8 + child.slots.len())?;
            if child.slots.is_empty() {
                frame.is_done = false;
                continue;
            }
            // Repeats do no harm in a list that shrinks.
            if child.slots.len() >= frame.slots.len() && depth > 0 {
                child.slots.retain(|&slot| !self.marks.replace(slot as usize, true));
                child.slots.iter().for_each(|&slot| self.marks.set(slot as usize, false));
            }
            if depth >= max_depth || listed + child.slots.len() > MAX_LISTED {
                self.settle_branch(job, node)?;
                continue;
            }
            listed += child.slots.len();
            self.prefix.push(symbol);
            let is_settled = !self.is_wanted(job, node) || self.confirm(job, pass, node)?;
            let child = &mut self.frames[depth + 1];
            child.open(job.trie, node, &self.done);
            child.is_done = is_settled;
            if !child.branches.is_empty() {
                child.look_around(simd, &self.rings, &mut self.marks, job, pass)?;
            }
        }
    }

    #[inline]
    fn is_wanted(&self, job: &Job<'_>, node: NodeId) -> bool {
        job.trie.length_class(node) != 0 && !job.findings.hits.contains(node) && !self.absent[node.index()]
    }

    /// Walks back from the slots at which the prefix ends. Returns whether its entry is now settled.
    fn confirm(&mut self, job: &mut Job<'_>, pass: Pass, node: NodeId) -> Result<bool, Stop> {
        let automaton = job.automaton;
        self.sequence.clear();
        self.sequence.extend(self.prefix.iter().rev());
        let query = Query { automaton, symbols: &self.sequence, way: Way::Backward, pass, pin: None };
        let pause_at = job.meter.steps() + Tuning::get().blind_steps * (self.sequence.len() as u64 + 64);
        self.walker.reset(automaton.cell_count());
        for &end in
            self.frames[self.prefix.len()].slots.iter().filter(|&&slot| automaton.can_begin(Way::Backward, slot))
        {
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

fn sort_others(others: &mut Vec<(Symbol, Slot)>) {
    others.retain(|(symbol, _)| symbol.is_ordinary() || *symbol == Symbol::WILDCARD);
    others.sort_unstable_by_key(|&(symbol, slot)| u64::from(symbol.0) << 32 | u64::from(slot));
}

/// The bytes equal to `byte` in eight rings, as a bit each.
#[inline(always)]
fn matches<S: Simd>(simd: S, rings: &[Ring; 8], byte: u8) -> u64 {
    u8x64::from_slice(simd, rings.as_flattened()).simd_eq(byte).to_bitmask()
}

impl Frame {
    #[inline(always)]
    fn open(&mut self, trie: &PackedTrie, node: NodeId, done: &BitVec) {
        (self.node, self.is_done) = (node, true);
        self.branches.clear();
        trie.for_each_branch(node, |branch| {
            if !done[branch.node.index()] {
                self.branches.push(branch);
            }
        });
    }

    /// Gathers what lies one step from the slots.
    #[inline(always)]
    fn look_around<S: Simd>(
        &mut self,
        simd: S,
        rings: &Rings,
        marks: &mut BitVec,
        job: &mut Job<'_>,
        pass: Pass,
    ) -> Result<(), Stop> {
        self.rings.clear();
        self.rings.extend(self.slots.iter().map(|&slot| rings.rings[slot as usize]));
        self.rings.extend([[NOTHING; 8]; 7]);
        self.others.clear();
        for (group, rings) in self.rings.as_chunks().0.iter().enumerate() {
            let mut irregular = matches(simd, rings, IRREGULAR);
            while irregular != 0 {
                let (slot, mut tried) = (self.slots[8 * group + irregular.trailing_zeros() as usize / 8], 1);
                irregular &= irregular - 1;
                job.automaton.for_each_next(Way::Forward, pass, slot, |next| {
                    tried += 1;
                    if !marks.replace(next.slot as usize, true) {
                        self.others.push((next.symbol, next.slot));
                    }
                });
                job.meter.spend(tried)?;
            }
        }
        if !self.others.is_empty() {
            self.others.iter().for_each(|&(_, slot)| marks.set(slot as usize, false));
            sort_others(&mut self.others);
        }
        Ok(())
    }

    /// Replaces `selected` with the slots one step on that can stand for `symbol`.
    #[inline(always)]
    fn select<S: Simd>(&self, simd: S, symbol: Symbol, offsets: &[i32; 8], selected: &mut Vec<Slot>) {
        selected.clear();
        if let Some(byte) = ring_byte(symbol) {
            for (group, rings) in self.rings.as_chunks().0.iter().enumerate() {
                let mut found = matches(simd, rings, byte);
                while found != 0 {
                    let place = found.trailing_zeros() as usize;
                    found &= found - 1;
                    selected.push(self.slots[8 * group + place / 8].wrapping_add_signed(offsets[place % 8]));
                }
            }
        }
        for symbol in [symbol, Symbol::WILDCARD].into_iter().take_while(|_| !self.others.is_empty()) {
            let holders = &self.others[self.others.partition_point(|other| other.0 < symbol)..];
            selected.extend(holders.iter().take_while(|other| other.0 == symbol).map(|other| other.1));
        }
    }
}
