//! The hits of one batch, and the way back from each to its path.

use super::columns::{Arrivals, Items, Shoots};
use super::ring::Tip;
use super::rings::Rings;
use crate::compile::Slot;
use crate::engine::enumerate::hits::Hit;

/// One *arrival* for each path that spells an entry. Under straight rules, a path may come more than once.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(super) arrivals: &'a Arrivals,
    pub(super) shoots: &'a Shoots,
    pub(super) items: &'a Items,
    pub(super) rings: &'a Rings,
    /// The sites on each path.
    pub(crate) depth: usize,
}

impl Batch<'_> {
    /// By arrival.
    #[inline]
    pub(crate) fn hits(self) -> impl ExactSizeIterator<Item = Hit> {
        self.arrivals.hits[..self.arrivals.len].iter().map(|&bits| Hit::from_bits(bits))
    }

    /// No path has more slots than this.
    #[inline]
    pub(crate) fn longest(self) -> usize {
        self.depth
    }

    /// Writes the slots of an arrival's path to the start of `room`, which holds [`Self::longest`], and returns them.
    #[inline(always)]
    pub(crate) fn trace(self, arrival: usize, room: &mut [Slot]) -> &mut [Slot] {
        trace(self.shoots, self.items, self.rings, self.arrivals.shoots[arrival] as usize, &mut room[..self.depth])
    }
}

/// Writes the slots of a shoot's path to the start of `sites`, which has room for just its sites, and returns them.
#[inline(always)]
pub(crate) fn trace<'s>(
    shoots: &Shoots,
    items: &Items,
    rings: &Rings,
    shoot: usize,
    sites: &'s mut [Slot],
) -> &'s mut [Slot] {
    let (tips, parents, last) = (&items.tips[..], &items.parents[..items.tips.len()], sites.len() - 1);
    let mut item = shoots.parents[shoot] as usize;
    sites[last] = Tip(shoots.tips[shoot]).site();
    for site in sites[..last].iter_mut().rev() {
        (*site, item) = (Tip(tips[item]).site(), parents[item] as usize);
    }
    if rings.has_only_slots() {
        return sites;
    }
    let mut len = 0;
    for place in 0..sites.len() {
        let site = sites[place];
        sites[len] = site;
        len += usize::from(rings.slot_of(site) == site);
    }
    &mut sites[..len]
}
