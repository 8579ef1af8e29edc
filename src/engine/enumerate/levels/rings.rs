//! A grid as the levels see it: *sites* that each stand for one trie code, and a *ring* of what follows each.
//!
//! A slot is the site of the same number. A symbol that is spelled with an escape has further sites, after the
//! slots'. A ring has eight lanes. For the `a` of `cat/xo#` with four neighbours:
//!
//! ```text
//! lane       0     1     2      3     4 to 7
//! target     +1    +3    -1     none  none        the wiring: what a step adds to the site's number
//! holds      t     o     c      none  none        the ring's own bytes
//! ```
//!
//! Sites with the same steps share a wiring, so a plain grid takes 16 bytes for each cell. A site with more than
//! eight steps has a chain of rings.

use std::sync::Arc;

use super::ring::{LANES, Lift, Ring, Site, Tip, Wiring};
use crate::bits::zero;
use crate::compile::{Automaton, Interrupt, MAX_SLOTS, MoveSet, Slot, Stop, Topology, Way};
use crate::engine::enumerate::query::Outcome;
use crate::trie::{Codebook, Symbol};

/// The memory that irregular steps may take, beyond 16 bytes for each slot. Only a huge grid of long tiles, or with dozens of
/// directions, needs more, and is left to the sweep.
const MOST_IRREGULAR_BYTES: usize = 1 << 28;

const SLOTS_PER_POLL: usize = 1 << 18;

#[derive(Debug, Default)]
pub(super) struct Rings {
    /// By site.
    pub(super) rings: Vec<Ring>,
    /// The rings that are not the first of their site.
    pub(super) chained: Vec<Ring>,
    /// By site, the place in `chained` of its second ring. Empty if no site has one.
    pub(super) chain_starts: Vec<u32>,
    pub(super) wirings: Vec<Wiring>,
    /// By site.
    pub(super) lifts: Vec<Lift>,
    /// For each site past the slots, its slot.
    escape_slots: Vec<Slot>,
    /// The most rings that one site has.
    pub(super) longest_chain: usize,
    has_wildcards: bool,
    pub(super) is_straight: bool,
    /// By site, a number that is the same for the sites that exclude each other: the first ones of a tile's faces.
    /// Empty where comparing tips will do.
    pub(super) claims: Vec<u32>,
    /// The topology that the wirings follow, if they suit any plain grid of it.
    wired_for: Option<Arc<Topology>>,
    /// The rings of the sites past the slots, until the slots have theirs.
    escape_rings: Vec<Ring>,
    /// The wirings of one site, while they are gathered.
    drafts: Vec<Wiring>,
    /// By place in a chain, the last wiring kept there. The next site can usually share it.
    last_wirings: Vec<usize>,
}

impl Rings {
    /// The slot whose symbol `site` is a code of.
    #[inline]
    pub(super) fn slot_of(&self, site: Site) -> Slot {
        let first_escape = self.rings.len() - self.escape_slots.len();
        (site as usize).checked_sub(first_escape).map_or(site, |place| self.escape_slots[place])
    }

    /// Whether each site is a slot.
    #[inline]
    pub(super) fn has_only_slots(&self) -> bool {
        self.escape_slots.is_empty()
    }

    /// Whether no site has a chain of rings or is a wildcard, and there are no headings or claims to heed.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.longest_chain == 1 && !self.has_wildcards && !self.is_straight && self.claims.is_empty()
    }

    /// Where the rules have several move sets, each of `move_sets` gets one lane.
    pub(super) fn load(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        move_sets: &[MoveSet],
        checks_reuse: bool,
        interrupt: &mut impl Interrupt,
    ) -> Result<Outcome, Stop> {
        debug_assert!(move_sets.len() <= LANES);
        self.load_lifts(automaton, codebook, interrupt)?;
        let topology = automaton.shared_topology();
        self.is_straight = topology.move_sets().len() > 1;
        let is_usual = automaton.is_plain() && self.has_only_slots() && move_sets.len() == topology.move_sets().len();
        if !is_usual || !self.wired_for.as_ref().is_some_and(|wired| Arc::ptr_eq(wired, topology)) {
            self.wired_for = None;
            if self.lifts.len() > MAX_SLOTS
                || self.wire(automaton, codebook, move_sets, interrupt)? == Outcome::DoesNotFit
            {
                return Ok(Outcome::DoesNotFit);
            }
            self.wired_for = is_usual.then(|| Arc::clone(topology));
        }
        self.claims.clear();
        if checks_reuse {
            self.find_claims(automaton);
        }
        self.fill(interrupt).map(|()| Outcome::Finished)
    }

    fn load_lifts(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        interrupt: &mut impl Interrupt,
    ) -> Result<(), Stop> {
        let (symbols, direct) = (automaton.symbols(), codebook.direct_symbols());
        self.escape_slots.clear();
        self.lifts.clear();
        // Most symbols are their own codes, and this loop is vectorized.
        let lift =
            |symbol: &Symbol| if symbol.index() < direct { Lift::of_code(symbol.0 as u8) } else { Lift::NOTHING };
        for (number, symbols) in symbols.chunks(SLOTS_PER_POLL).enumerate() {
            if number > 0 {
                interrupt.poll()?;
            }
            self.lifts.extend(symbols.iter().map(lift));
        }
        self.has_wildcards = false;
        for (slot, &symbol) in symbols.iter().enumerate() {
            interrupt.poll_at(slot)?;
            if symbol.index() < direct {
                continue;
            } else if let [first, later @ ..] = codebook.codes(symbol) {
                self.lifts[slot] = Lift::of_code(*first);
                for &code in later {
                    self.lifts.push(Lift::of_code(code));
                    self.escape_slots.push(slot as Slot);
                }
            } else if symbol == Symbol::WILDCARD {
                (self.lifts[slot], self.has_wildcards) = (Lift::WILDCARD, true);
            }
        }
        Ok(())
    }

    /// Gives each site its wirings.
    fn wire(
        &mut self,
        automaton: &Automaton,
        codebook: &Codebook,
        move_sets: &[MoveSet],
        interrupt: &mut impl Interrupt,
    ) -> Result<Outcome, Stop> {
        self.rings.clear();
        self.rings.reserve(self.lifts.len());
        self.escape_rings.clear();
        self.chained.clear();
        self.chain_starts.clear();
        self.wirings.clear();
        self.last_wirings.clear();
        self.longest_chain = 1;
        let (mut next_escape, mut unpolled) = (automaton.slot_count() as Site, 0);
        for (slot, &symbol) in (0..).zip(automaton.symbols()) {
            let mut site = slot;
            for _ in 1..codebook.codes(symbol).len() {
                let mut dealer = Dealer::new(site, self.is_straight, &mut self.drafts);
                (0..move_sets.len()).for_each(|number| dealer.add(number, next_escape));
                self.keep_drafts(site);
                (site, next_escape) = (next_escape, next_escape + 1);
            }
            let mut dealer = Dealer::new(site, self.is_straight, &mut self.drafts);
            for (number, &move_set) in move_sets.iter().enumerate() {
                automaton.for_each_next(Way::Forward, move_set, slot, |next| dealer.add(number, next.slot));
            }
            unpolled += self.drafts.len();
            self.keep_drafts(site);
            if unpolled > 1 << 11 {
                unpolled = 0;
                interrupt.poll()?;
            }
            if size_of_val(&self.chained[..]) + size_of_val(&self.wirings[..]) > MOST_IRREGULAR_BYTES {
                return Ok(Outcome::DoesNotFit);
            }
        }
        self.rings.append(&mut self.escape_rings);
        Ok(Outcome::Finished)
    }

    /// Makes the drafts the wirings of `site`.
    #[inline]
    fn keep_drafts(&mut self, site: Site) {
        let (chain, is_escape) = (self.drafts.len(), site as usize >= self.lifts.len() - self.escape_slots.len());
        if chain > 1 {
            self.longest_chain = self.longest_chain.max(chain);
            if self.chain_starts.is_empty() {
                zero(&mut self.chain_starts, self.lifts.len());
            }
            self.chain_starts[site as usize] = self.chained.len() as u32;
        }
        self.last_wirings.resize(self.longest_chain, usize::MAX);
        for (number, (&draft, last)) in self.drafts.iter().zip(&mut self.last_wirings).enumerate() {
            let wiring = Wiring { has_next: number + 1 < chain, ..draft };
            if self.wirings.get(*last) != Some(&wiring) {
                *last = self.wirings.len();
                self.wirings.push(wiring);
            }
            let ring = Ring { wiring: *last as u32, ..Ring::default() };
            match number {
                0 if !is_escape => self.rings.push(ring),
                0 => self.escape_rings.push(ring),
                _ => self.chained.push(ring),
            }
        }
    }

    fn find_claims(&mut self, automaton: &Automaton) {
        let extras = automaton.cell_count() as Slot..automaton.slot_count() as Slot;
        let is_second_face =
            |slot: Slot| automaton.begins_tile(slot) && automaton.cell_of(slot) == automaton.cell_of(slot - 1);
        // The tips of a straight line differ in their headings, even on one site.
        if self.is_straight || extras.clone().skip(1).any(is_second_face) {
            self.claims.extend(0..self.rings.len() as u32);
            for slot in extras.filter(|&slot| automaton.begins_tile(slot)) {
                self.claims[slot as usize] = automaton.cell_of(slot);
            }
        }
    }

    /// Copies into each ring what its targets hold.
    fn fill(&mut self, interrupt: &mut impl Interrupt) -> Result<(), Stop> {
        let (lifts, wirings) = (&self.lifts[..], &self.wirings[..]);
        for (site, first) in (0..).zip(&mut self.rings) {
            interrupt.poll_at(site as usize)?;
            let mut has_next = first.fill(site, lifts, wirings);
            // A line goes by the one lane ahead, so its rings need no summary.
            first.codes_around = if self.is_straight { u32::MAX } else { first.codes() };
            let mut place = self.chain_starts.get(site as usize).map_or(0, |&start| start as usize);
            while has_next {
                interrupt.poll_at(place)?;
                has_next = self.chained[place].fill(site, lifts, wirings);
                first.codes_around |= self.chained[place].codes();
                place += 1;
            }
        }
        Ok(())
    }
}

/// Deals the steps of one site into lanes.
struct Dealer<'a> {
    site: Site,
    is_straight: bool,
    wirings: &'a mut Vec<Wiring>,
    /// By move set, the steps dealt so far.
    dealt: [usize; LANES],
}

impl<'a> Dealer<'a> {
    #[inline]
    fn new(site: Site, is_straight: bool, wirings: &'a mut Vec<Wiring>) -> Self {
        wirings.clear();
        wirings.push(Wiring::EMPTY);
        Self { site, is_straight, wirings, dealt: [0; LANES] }
    }

    /// A straight move set keeps to the lane of its number. A winding one fills the lanes in turn.
    #[inline]
    fn add(&mut self, move_set_number: usize, target: Site) {
        let earlier = self.dealt[move_set_number];
        self.dealt[move_set_number] += 1;
        let (ring, lane, heading) = if self.is_straight {
            (earlier, move_set_number, move_set_number as u32)
        } else {
            (earlier / LANES, earlier % LANES, Tip::ANY_LANE)
        };
        if ring == self.wirings.len() {
            self.wirings.push(Wiring::EMPTY);
        }
        let wiring = &mut self.wirings[ring];
        wiring.addends[lane] = target.wrapping_sub(self.site) << Tip::HEADING_BITS | heading;
        wiring.unused[lane] = 0;
    }
}
