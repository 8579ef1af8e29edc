//! The hits of one batch, and the way back from each to its path.

use super::kernel::{Arrival, Item, Shoots};
use super::rings::{Rings, Tip};
use crate::compile::{Automaton, Slot, Way};

pub(in crate::engine) struct Batch<'a> {
    /// One for each path that spells an entry. Under straight rules, a path may come more than once.
    pub(in crate::engine) arrivals: &'a mut [Arrival],
    pub(in crate::engine) tracer: Tracer<'a>,
}

/// Gives the paths of a batch's arrivals.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Tracer<'a> {
    rings: &'a Rings,
    items: &'a [Item],
    shoots: &'a Shoots,
    /// The sites on each path.
    depth: usize,
}

impl<'a> Batch<'a> {
    /// Leaves out the arrivals at which the rules let no path end.
    #[inline]
    pub(super) fn new(
        automaton: &Automaton,
        rings: &'a Rings,
        items: &'a [Item],
        shoots: &'a Shoots,
        arrivals: &'a mut [Arrival],
        depth: usize,
    ) -> Self {
        let mut kept = arrivals.len();
        if !automaton.is_every_slot_an_origin(Way::Backward) {
            kept = 0;
            for place in 0..arrivals.len() {
                let site = Tip(shoots.tips[arrivals[place].shoot as usize]).site();
                arrivals[kept] = arrivals[place];
                kept += usize::from(automaton.can_end(rings.slot_of(site)));
            }
        }
        Self { arrivals: &mut arrivals[..kept], tracer: Tracer { rings, items, shoots, depth } }
    }
}

impl Tracer<'_> {
    /// No path has more slots than this.
    #[inline]
    pub(in crate::engine) fn longest(self) -> usize {
        self.depth
    }

    /// Writes the slots of the path to the start of `room`, which holds [`Self::longest`], and returns them.
    #[inline]
    pub(in crate::engine) fn trace(self, arrival: Arrival, room: &mut [Slot]) -> &[Slot] {
        let (sites, shoot) = (&mut room[..self.depth], arrival.shoot as usize);
        let mut parent = self.shoots.parents[shoot];
        sites[self.depth - 1] = Tip(self.shoots.tips[shoot]).site();
        for site in sites[..self.depth - 1].iter_mut().rev() {
            let item = &self.items[parent as usize];
            (*site, parent) = (item.tip.site(), item.parent);
        }
        if self.rings.has_only_slots() {
            return sites;
        }
        let mut len = 0;
        for place in 0..sites.len() {
            let site = sites[place];
            sites[len] = site;
            len += usize::from(self.rings.slot_of(site) == site);
        }
        &sites[..len]
    }
}
