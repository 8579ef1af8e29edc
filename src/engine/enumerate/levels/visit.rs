//! The levels' *visit*: reads each shoot's node, and sorts the shoots into items and arrivals.

use fearless_simd::prelude::*;

use super::columns::{Arrivals, Items, Readings, SLACK, Shoots};
use super::ring::{Ring, Tip};
use crate::trie::{Link, Node};

/// Reads the node of each shoot, and the codes that can follow it.
///
/// The loop does nothing else, so that many of its cache misses are under way at once.
#[inline(always)]
pub(super) fn read(
    shoots: &Shoots,
    nodes: &[Node],
    rings: &[Ring],
    codes_after: impl Fn(&Ring, Tip) -> u32,
    readings: &mut Readings,
) {
    readings.make_room(shoots.len);
    let sources = shoots.nodes[..shoots.len].iter().zip(&shoots.tips);
    for ((&id, &tip), (node, around)) in sources.zip(readings.nodes.iter_mut().zip(&mut readings.codes_around)) {
        (*node, *around) = (nodes[id as usize].bits(), codes_after(&rings[Tip(tip).site() as usize], Tip(tip)));
    }
    // The last vector reads past the end. A node with no codes and no class is neither kept nor a hit.
    readings.nodes[shoots.len..shoots.len + SLACK].fill(0);
}

/// Writes the shoots that can go on to `items` from place `first`, and returns where they end. Those that spell an
/// entry of `least_class` or more become the `arrivals`.
#[inline(always)]
pub(super) fn sort<S: Simd>(
    simd: S,
    shoots: &Shoots,
    readings: &Readings,
    least_class: u32,
    items: &mut Items,
    first: usize,
    arrivals: &mut Arrivals,
) -> usize {
    debug_assert!(least_class > 0);
    items.make_room(first + shoots.len);
    arrivals.make_room(shoots.len);
    let lanes = S::u32s::LEN;
    let (mut end, mut arrived, mut at) = (first, 0, 0);
    let mut places = S::u32s::from_fn(simd, |lane| lane as u32);
    while at < shoots.len {
        let (low, high) = readings.nodes[at..at + lanes].split_at(lanes / 2);
        let low: S::u32s = S::u64s::from_slice(simd, low).bitcast();
        let (codes, link) = low.deinterleave(S::u64s::from_slice(simd, high).bitcast::<S::u32s>());
        let (tips, parents) = (load(simd, &shoots.tips, at), load(simd, &shoots.parents, at));

        let goes_on = !(codes & load(simd, &readings.codes_around, at)).simd_eq(0);
        let child_bases = (link >> Link::CLASS_BITS) - 1;
        // All are compressed before any is stored, so that they share one look-up of the shuffle.
        let kept =
            [codes.compress(goes_on), child_bases.compress(goes_on), tips.compress(goes_on), parents.compress(goes_on)];
        kept[0].store_slice(&mut items.codes[end..end + lanes]);
        kept[1].store_slice(&mut items.child_bases[end..end + lanes]);
        kept[2].store_slice(&mut items.tips[end..end + lanes]);
        kept[3].store_slice(&mut items.parents[end..end + lanes]);
        end += goes_on.to_bitmask().count_ones() as usize;

        let class = link & Link::LONG_CLASS;
        let is_hit = class.simd_ge(least_class);
        let hits = load(simd, &shoots.nodes, at) << Link::CLASS_BITS | class;
        let kept = [hits.compress(is_hit), places.compress(is_hit)];
        kept[0].store_slice(&mut arrivals.hits[arrived..arrived + lanes]);
        kept[1].store_slice(&mut arrivals.shoots[arrived..arrived + lanes]);
        arrived += is_hit.to_bitmask().count_ones() as usize;

        (places, at) = (places + lanes as u32, at + lanes);
    }
    arrivals.len = arrived;
    end
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &column[at..at + S::u32s::LEN])
}
