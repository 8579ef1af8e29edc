//! One trie node on the sweep's way down: where its walks end, and what lies a step further.

use bitvec::vec::BitVec;
use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::rings::{IRREGULAR, NOTHING, Ring, Rings, Tip, ring_byte};
use crate::search::Stop;
use crate::search::automaton::{Automaton, Slot};
use crate::search::meter::Meter;
use crate::search::topology::{Pass, Way};
use crate::trie::{Branch, NodeId, PackedTrie, Symbol};

#[derive(Debug, Default)]
pub(super) struct Frame {
    pub(super) node: NodeId,
    /// Still to visit, the next one last.
    pub(super) branches: Vec<Waiting>,
    /// Nothing at or below the node is left to find, as far as the branches visited show.
    pub(super) is_done: bool,
    pub(super) tips: Vec<Tip>,
    /// For each tip, eight times the place in the frame above of the tip that it came from, plus the
    /// place in that one's ring. Stale entries follow, so that it need not be zeroed to grow.
    sources: Vec<u32>,
    /// There is a tip for every walk: none have been merged.
    pub(super) is_exact: bool,
    /// Those of `tips`, in order, padded to whole vectors.
    rings: Vec<Ring>,
    /// The slots after the irregular ones, sorted. Wildcards come last.
    others: Vec<Other>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub(super) branch: Branch,
    /// Read early, so that the node's cache miss overlaps other work.
    pub(super) length_class: u32,
}

#[derive(Clone, Copy, Debug)]
struct Other {
    symbol: Symbol,
    slot: Slot,
    source: u32,
}

/// The bytes equal to `byte` in eight rings, as a bit each.
#[inline(always)]
fn matches<S: Simd>(simd: S, rings: &[Ring; 8], byte: u8) -> u64 {
    u8x64::from_slice(simd, rings.as_flattened()).simd_eq(byte).to_bitmask()
}

impl Frame {
    /// Becomes the root, with `starts` one step further.
    pub(super) fn begin(&mut self, automaton: &Automaton, starts: impl Iterator<Item = Slot>) {
        self.tips.clear();
        self.rings.clear();
        self.others.clear();
        starts.for_each(|slot| self.others.push(Other { symbol: automaton.symbols()[slot as usize], slot, source: 0 }));
        (self.node, self.is_exact, self.is_done) = (NodeId::ROOT, true, true);
        self.sort_others();
    }

    fn sort_others(&mut self) {
        self.others.retain(|other| other.symbol.is_ordinary() || other.symbol == Symbol::WILDCARD);
        self.others.sort_unstable_by_key(|other| u64::from(other.symbol.0) << 32 | u64::from(other.slot));
    }

    /// Lists the branches of `node` that are not `done`, once the frame has looked around.
    #[inline(always)]
    pub(super) fn open(&mut self, trie: &PackedTrie, node: NodeId, done: &BitVec) {
        // With few tips, most branches lead nowhere, and finding that out one by one is slow.
        const FEW: usize = 12;
        let mut codes = u32::MAX;
        if self.tips.len() <= FEW && self.others.is_empty() && trie.codebook().direct_symbols() > 0 {
            codes = self.rings[..self.tips.len()]
                .as_flattened()
                .iter()
                .fold(0_u64, |codes, &byte| codes | 1 << (byte % 64)) as u32;
            self.is_done &= trie.nodes()[node.index()][0] & !codes == 0;
        }
        self.branches.clear();
        trie.for_each_branch_among(node, codes, |branch| {
            if !done[branch.node.index()] {
                self.branches.push(Waiting { branch, length_class: trie.length_class(branch.node) });
            }
        });
        self.branches.reverse();
    }

    /// Merges the walks that end on one slot. `marks` is clear before and after.
    pub(super) fn merge_tips(&mut self, marks: &mut BitVec) {
        let mut kept = 0;
        for place in 0..self.tips.len() {
            let slot = self.tips[place].slot();
            // With no side barred, since they may have come from different ones.
            (self.tips[kept], self.sources[kept]) = (Tip::at(slot), self.sources[place]);
            kept += usize::from(!marks.replace(slot as usize, true));
        }
        self.tips.truncate(kept);
        self.tips.iter().for_each(|tip| marks.set(tip.slot() as usize, false));
        self.is_exact = false;
    }

    /// The place, in the frame above, of the tip that the one at `place` came from.
    #[inline]
    pub(super) fn source_of(&self, place: usize) -> usize {
        self.sources[place] as usize / 8
    }

    /// Gathers the rings around the tips.
    #[inline(always)]
    pub(super) fn look_around(&mut self, rings: &Rings) {
        self.others.clear();
        self.rings.clear();
        self.rings.extend(self.tips.iter().map(|&tip| rings.around(tip)));
        self.rings.extend([[NOTHING; 8]; 7]);
    }

    /// Gathers what the rings leave out. `marks` is clear before, and after unless the meter stops.
    pub(super) fn look_closer(
        &mut self,
        automaton: &Automaton,
        pass: Pass,
        marks: &mut BitVec,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        // A tip blanks one byte of its ring at most.
        for ((place, tip), _) in
            (0..).zip(&self.tips).zip(&self.rings).filter(|(_, ring)| ring[0].min(ring[1]) == IRREGULAR)
        {
            let mut tried = 1;
            automaton.for_each_next(Way::Forward, pass, tip.slot(), |next| {
                tried += 1;
                if !marks.replace(next.slot as usize, true) {
                    self.others.push(Other { symbol: next.symbol, slot: next.slot, source: 8 * place });
                }
            });
            meter.spend(tried)?;
        }
        self.others.iter().for_each(|other| marks.set(other.slot as usize, false));
        self.sort_others();
        Ok(())
    }

    /// Gives `child` the tips one step on that can stand for `symbol`.
    #[inline(always)]
    pub(super) fn select<S: Simd>(&self, simd: S, symbol: Symbol, all_rings: &Rings, child: &mut Self) {
        let mut count = 0;
        let groups = ring_byte(symbol).map_or(&[][..], |_| self.rings.as_chunks().0);
        for (first, rings) in (0_u32..).step_by(64).zip(groups) {
            if child.sources.len() < count + 64 {
                child.sources.resize(2 * count + 64, 0);
            }
            let mut found = matches(simd, rings, symbol.0 as u8);
            let room = &mut child.sources[count..count + 64];
            count += found.count_ones() as usize;
            // Four at a time, found or not: a branch for each would be mispredicted.
            for sources in room.as_chunks_mut::<4>().0 {
                for source in sources {
                    *source = first + found.trailing_zeros();
                    found &= found.wrapping_sub(1);
                }
                if found == 0 {
                    break;
                }
            }
        }
        child.tips.clear();
        child.tips.extend(
            child.sources[..count]
                .iter()
                .map(|&source| all_rings.step(self.tips[source as usize / 8], source as usize)),
        );
        child.is_exact = self.is_exact;
        if !self.others.is_empty() {
            self.select_others(symbol, child);
        }
    }

    fn select_others(&self, symbol: Symbol, child: &mut Self) {
        child.sources.truncate(child.tips.len());
        for symbol in [symbol, Symbol::WILDCARD] {
            let holders = &self.others[self.others.partition_point(|other| other.symbol < symbol)..];
            for other in holders.iter().take_while(|other| other.symbol == symbol) {
                child.tips.push(Tip::at(other.slot));
                child.sources.push(other.source);
            }
        }
        child.is_exact &= self.node == NodeId::ROOT;
    }
}
