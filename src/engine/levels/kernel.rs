//! The two loops of the levels. The [module above](super) takes a board through them.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u32x8};

use super::rings::{LANES, Lift, Rings, Tip};
use crate::engine::entries::Hit;
use crate::trie::{Node, NodeId, PackedTrie};

/// Shoots after which a batch is closed. With their items, they fit the nearest cache.
const BATCH: usize = 768;
/// About how many shoots a step on to a wildcard makes.
const SHOOTS_PER_WILDCARD: usize = 4;

/// A path that can go on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Item {
    node: Node,
    pub(super) tip: Tip,
    /// The place of the item one code shorter. Meaningless on the first level.
    pub(super) parent: u32,
}

/// A shoot that spells an entry.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Arrival {
    pub(in crate::engine) hit: Hit,
    pub(super) shoot: u32,
}

/// Paths whose nodes have not been read yet, as three columns. Stale rows follow the first `len`.
#[derive(Debug, Default)]
pub(super) struct Shoots {
    len: usize,
    nodes: Vec<u32>,
    pub(super) tips: Vec<u32>,
    pub(super) parents: Vec<u32>,
    /// Steps on to wildcards, which are made into shoots after the others: their tips, and their parents.
    wild_steps: [Vec<u32>; 2],
}

impl Shoots {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.nodes.len() < self.len + more {
            for column in [&mut self.nodes, &mut self.tips, &mut self.parents] {
                column.resize(2 * (self.len + more), 0);
            }
        }
    }

    #[inline]
    pub(super) fn push(&mut self, node: NodeId, tip: Tip, parent: u32) {
        self.make_room(1);
        (self.nodes[self.len], self.tips[self.len], self.parents[self.len]) = (node.0, tip.0, parent);
        self.len += 1;
    }
}

/// How many of each [`visit`] wrote.
pub(super) struct Kept {
    pub(super) items: usize,
    pub(super) arrivals: usize,
}

/// Sorts the shoots into items and arrivals, each of which has room for them all. Only entries of `least_class`
/// or more arrive.
pub(super) fn visit(
    shoots: &Shoots,
    nodes: &[Node],
    rings: &Rings,
    least_class: u32,
    items: &mut [Item],
    arrivals: &mut [Arrival],
) -> Kept {
    let (mut kept, rings) = (Kept { items: 0, arrivals: 0 }, &rings.rings[..]);
    let columns = shoots.nodes[..shoots.len].iter().zip(&shoots.tips).zip(&shoots.parents);
    for (shoot, ((&id, &tip), &parent)) in (0..).zip(columns) {
        let (node, tip) = (nodes[id as usize], Tip(tip));
        // Each is written in any case, and kept by moving past it.
        items[kept.items] = Item { node, tip, parent };
        kept.items += usize::from(node.codes & rings[tip.site() as usize].codes_around != 0);
        arrivals[kept.arrivals] = Arrival { hit: Hit::new(NodeId(id), node.link.class()), shoot };
        kept.arrivals += usize::from(node.link.class() >= least_class);
    }
    kept
}

/// Replaces `shoots` with those of the items from place `first` on, until there is a batch of them. Returns the
/// place of the first item left. No shoot steps on the cell of its item's nearest `ancestors`.
#[inline(always)]
pub(super) fn expand<S: Simd>(
    simd: S,
    items: &[Item],
    first: usize,
    ancestors: usize,
    rings: &Rings,
    trie: &PackedTrie,
    shoots: &mut Shoots,
) -> usize {
    let room = BATCH + LANES * rings.longest_chain;
    shoots.clear();
    shoots.make_room(room);
    if shoots.wild_steps[0].len() < room {
        shoots.wild_steps.iter_mut().for_each(|column| column.resize(room, 0));
    }
    // Most grids have none of these, and get a loop that does not test for them.
    let is_odd = rings.has_wildcards || rings.longest_chain > 1 || !rings.claims.is_empty();
    let Expanded { next_item, wild_steps } = if is_odd {
        expand_lanes::<S, true>(simd, items, first, ancestors, rings, shoots)
    } else {
        expand_lanes::<S, false>(simd, items, first, ancestors, rings, shoots)
    };
    expand_wild_steps(simd, items, wild_steps, trie, shoots);
    next_item
}

struct Expanded {
    next_item: usize,
    wild_steps: usize,
}

#[inline(always)]
fn expand_lanes<S: Simd, const IS_ODD: bool>(
    simd: S,
    items: &[Item],
    first: usize,
    ancestors: usize,
    all: &Rings,
    shoots: &mut Shoots,
) -> Expanded {
    // Cut to one length, so that one bounds check serves all three.
    let room = shoots.nodes.len();
    let (nodes, tips, parents) = (&mut shoots.nodes[..room], &mut shoots.tips[..room], &mut shoots.parents[..room]);
    let [wild_tips, wild_parents] = &mut shoots.wild_steps;
    let (rings, wirings, claims) = (&all.rings[..], &all.wirings[..], if IS_ODD { &all.claims[..] } else { &[] });
    let (mut place, mut len, mut wild_steps) = (first, 0, 0);
    while place < items.len() && len + SHOOTS_PER_WILDCARD * wild_steps < BATCH {
        let item = items[place];
        let (mut ring, mut chained) = (rings[item.tip.site() as usize], 0);
        loop {
            let wiring = &wirings[ring.wiring as usize];
            let targets = u32x8::simd_from(simd, wiring.addends) + (item.tip.site() << Tip::HEADING_BITS);
            let is_free = !is_used(simd, targets, item, items, ancestors, claims);
            let lifts = (ring.lifts | item.tip.barred_lanes()).to_le_bytes();
            // Widened with their signs, so that a lane with no code is negative.
            let lifts: u32x8<S> = i32x8::simd_from(simd, lifts.map(|lift| i32::from(lift as i8))).bitcast();
            // The top bit says whether the node has the lane's code, and the bits below it give the code's rank.
            let lifted = u32x8::splat(simd, item.node.codes) << (lifts & 31);
            let is_open = (lifted & !lifts).bitcast::<i32x8<S>>().simd_lt(0) & is_free;
            let children = lifted.count_ones() + (item.node.link.node().0 - 1);

            let (children, open_targets) = (children.compress(is_open), targets.compress(is_open));
            children.store_slice(&mut nodes[len..len + LANES]);
            open_targets.store_slice(&mut tips[len..len + LANES]);
            u32x8::splat(simd, place as u32).store_slice(&mut parents[len..len + LANES]);
            len += is_open.to_bitmask().count_ones() as usize;
            if !IS_ODD {
                break;
            }

            let is_wild = (lifts & 0xff).simd_eq(u32::from(Lift::WILDCARD.0)) & is_free;
            targets.compress(is_wild).store_slice(&mut wild_tips[wild_steps..wild_steps + LANES]);
            u32x8::splat(simd, place as u32).store_slice(&mut wild_parents[wild_steps..wild_steps + LANES]);
            wild_steps += is_wild.to_bitmask().count_ones() as usize;
            if !wiring.has_next {
                break;
            }
            ring = all.chained[all.chain_starts[item.tip.site() as usize] as usize + chained];
            chained += 1;
        }
        place += 1;
    }
    shoots.len = len;
    Expanded { next_item: place, wild_steps }
}

/// The lanes of `targets` whose cell is that of one of the nearest `ancestors` of `item`.
#[inline(always)]
fn is_used<S: Simd>(
    simd: S,
    targets: u32x8<S>,
    mut item: Item,
    items: &[Item],
    ancestors: usize,
    claims: &[u32],
) -> mask32x8<S> {
    let claim = |site: u32| claims.get(site as usize).copied().unwrap_or(site);
    let mut wanted = targets >> Tip::HEADING_BITS;
    if !claims.is_empty() {
        wanted = u32x8::simd_from(simd, wanted.to_array().map(claim));
    }
    let mut is_used = mask32x8::splat(simd, false);
    for _ in 0..ancestors {
        item = items[item.parent as usize];
        is_used |= wanted.simd_eq(claim(item.tip.site()));
    }
    is_used
}

/// A wildcard stands for every symbol, so a step on to one makes a shoot for every branch of the node.
#[inline(always)]
fn expand_wild_steps<S: Simd>(simd: S, items: &[Item], count: usize, trie: &PackedTrie, shoots: &mut Shoots) {
    for step in 0..count {
        let (tip, parent) = (shoots.wild_steps[0][step], shoots.wild_steps[1][step]);
        let node = items[parent as usize].node;
        if trie.codebook().has_escapes() {
            trie.for_each_branch(node, |branch| shoots.push(branch.node, Tip(tip), parent));
            continue;
        }
        // The branches are then the children, which lie side by side.
        shoots.make_room(u32::BITS as usize);
        let end = shoots.len + node.codes.count_ones() as usize;
        let mut children = u32x8::from_fn(simd, |lane| lane as u32) + node.link.node().0;
        let mut at = shoots.len;
        while at < end {
            children.store_slice(&mut shoots.nodes[at..at + LANES]);
            u32x8::splat(simd, tip).store_slice(&mut shoots.tips[at..at + LANES]);
            u32x8::splat(simd, parent).store_slice(&mut shoots.parents[at..at + LANES]);
            (children, at) = (children + LANES as u32, at + LANES);
        }
        shoots.len = end;
    }
}
