//! The levels' *expand*: makes the shoots of a batch of items. One vector holds the eight lanes of an item's ring.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u8x32, u32x8, u64x4};

use super::columns::{Items, MOST_ITEMS, Shoots, WildSteps};
use super::ring::{LANES, Lift, Tip};
use super::rings::Rings;
use crate::trie::{Codebook, Link, Node, NodeId};

/// Shoots after which a batch is closed. With their readings and items, they fit the nearest cache.
const BATCH: usize = 512;
/// About how many shoots a step on to a wildcard makes.
const SHOOTS_PER_WILDCARD: usize = 3;

/// The items of one level, and what to expand them with.
pub(super) struct Expansion<'a> {
    pub(super) items: &'a Items,
    pub(super) waiting: Range<usize>,
    /// How many of an item's ancestors its shoots must keep off: all or none.
    pub(super) ancestors: usize,
    pub(super) rings: &'a Rings,
    pub(super) nodes: &'a [Node],
    pub(super) codebook: &'a Codebook,
}

impl Expansion<'_> {
    /// Replaces `shoots` with a batch of them, and returns the place of the first item that is left waiting.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, shoots: &mut Shoots, wild_steps: &mut WildSteps) -> usize {
        let room = BATCH + LANES * self.rings.longest_chain;
        shoots.len = 0;
        shoots.make_room(room);
        wild_steps.make_room(room);
        // Most grids are plain, and get a loop that tests for nothing else.
        if self.rings.is_plain() {
            self.take_lanes::<S, true>(simd, shoots, wild_steps)
        } else {
            let next_item = self.take_lanes::<S, false>(simd, shoots, wild_steps);
            self.take_wild_steps(simd, wild_steps, shoots);
            next_item
        }
    }

    #[inline(always)]
    fn take_lanes<S: Simd, const IS_PLAIN: bool>(&self, simd: S, shoots: &mut Shoots, wild: &mut WildSteps) -> usize {
        // Columns are cut to one length, so that one bounds check serves them all.
        let (end, room) = (self.waiting.end, shoots.nodes.len());
        let (codes, child_bases) = (&self.items.codes[..end], &self.items.child_bases[..end]);
        let lineage =
            Lineage { tips: &self.items.tips[..end], parents: &self.items.parents[..end], depth: self.ancestors };
        let (nodes, tips, parents) = (&mut shoots.nodes[..room], &mut shoots.tips[..room], &mut shoots.parents[..room]);
        let (wild_tips, wild_parents) = (&mut wild.tips[..], &mut wild.parents[..]);
        let (rings, wirings) = (&self.rings.rings[..], &self.rings.wirings[..]);
        let (is_straight, claims) = (self.rings.is_straight, &self.rings.claims[..]);

        let (mut item, mut len, mut wild_len) = (self.waiting.start, 0, 0);
        while item < end && len + SHOOTS_PER_WILDCARD * wild_len < BATCH {
            let tip = Tip(lineage.tips[item]);
            let (mut ring, mut chained) = (&rings[tip.site() as usize], 0);
            loop {
                let wiring = &wirings[ring.wiring as usize];
                let targets = u32x8::simd_from(simd, wiring.addends) + tip.without_heading();
                let mut lifts = widen(simd, ring.lifts);
                if !IS_PLAIN && is_straight {
                    lifts |= u32x8::simd_from(simd, *tip.barred_lanes());
                }
                let is_free = if IS_PLAIN || claims.is_empty() {
                    lineage.avoids(simd, item, targets)
                } else {
                    lineage.avoids_claims(simd, item, targets, claims)
                };
                // The top bit says whether the node has the lane's code, and the bits set count the codes up to it.
                let lifted = u32x8::splat(simd, codes[item]) << (lifts & 31);
                let is_open = (lifted & !lifts).bitcast::<i32x8<S>>().simd_lt(0) & is_free;
                let children = lifted.count_ones() + child_bases[item];

                let (children, open_targets) = (children.compress(is_open), targets.compress(is_open));
                children.store_slice(&mut nodes[len..len + LANES]);
                open_targets.store_slice(&mut tips[len..len + LANES]);
                u32x8::splat(simd, item as u32).store_slice(&mut parents[len..len + LANES]);
                len += is_open.to_bitmask().count_ones() as usize;
                if IS_PLAIN {
                    break;
                }

                let is_wild = lifts.simd_eq(u32::from_ne_bytes([Lift::WILDCARD.0 as u8; 4])) & is_free;
                targets.compress(is_wild).store_slice(&mut wild_tips[wild_len..wild_len + LANES]);
                u32x8::splat(simd, item as u32).store_slice(&mut wild_parents[wild_len..wild_len + LANES]);
                wild_len += is_wild.to_bitmask().count_ones() as usize;
                if !wiring.has_next {
                    break;
                }
                ring = &self.rings.chained[self.rings.chain_starts[tip.site() as usize] as usize + chained];
                chained += 1;
            }
            item += 1;
        }
        (shoots.len, wild.len) = (len, wild_len);
        item
    }

    /// A wildcard stands for every symbol, so a step on to one makes a shoot for every branch of the node.
    #[inline(always)]
    fn take_wild_steps<S: Simd>(&self, simd: S, wild: &WildSteps, shoots: &mut Shoots) {
        let steps = wild.tips[..wild.len].iter().zip(&wild.parents);
        let (codes, child_bases) = (&self.items.codes[..], &self.items.child_bases[..]);
        if self.codebook.has_escapes() {
            for (&tip, &parent) in steps {
                // That is an overrun already, and each further step may add thousands more.
                if shoots.len > MOST_ITEMS {
                    break;
                }
                let link = Link::new(NodeId(child_bases[parent as usize] + 1), 0);
                let node = Node::new(codes[parent as usize], link);
                node.for_each_branch(self.nodes, self.codebook, |branch| shoots.push(branch.node, Tip(tip), parent));
            }
            return;
        }
        // With no escapes, the branches are the children, which lie side by side.
        shoots.make_room(u32::BITS as usize * wild.len);
        let (mut len, room) = (shoots.len, shoots.nodes.len());
        let (nodes, tips, parents) = (&mut shoots.nodes[..room], &mut shoots.tips[..room], &mut shoots.parents[..room]);
        let one_up = u32x8::from_fn(simd, |lane| 1 + lane as u32);
        for (&tip, &parent) in steps {
            let (mut children, mut at) = (one_up + child_bases[parent as usize], len);
            len += codes[parent as usize].count_ones() as usize;
            while at < len {
                children.store_slice(&mut nodes[at..at + LANES]);
                u32x8::splat(simd, tip).store_slice(&mut tips[at..at + LANES]);
                u32x8::splat(simd, parent).store_slice(&mut parents[at..at + LANES]);
                (children, at) = (children + LANES as u32, at + LANES);
            }
        }
        shoots.len = len;
    }
}

/// Each lift in all four bytes of its lane. So the lane's low bits are the shift, and it is negative if it has no code.
#[inline(always)]
fn widen<S: Simd>(simd: S, lifts: [Lift; LANES]) -> u32x8<S> {
    let in_every_word = u64x4::splat(simd, u64::from_ne_bytes(lifts.map(|lift| lift.0 as u8)));
    in_every_word.swizzle_dyn_within_blocks(u8x32::from_fn(simd, |byte| byte as u8 / 4)).bitcast()
}

/// The way from an item back to its ancestors.
struct Lineage<'a> {
    tips: &'a [u32],
    parents: &'a [u32],
    /// How many ancestors to look at.
    depth: usize,
}

impl Lineage<'_> {
    /// The lanes of `targets` that are the tip of no ancestor of `item`. All tips have one heading.
    #[inline(always)]
    fn avoids<S: Simd>(&self, simd: S, mut item: usize, targets: u32x8<S>) -> mask32x8<S> {
        // A lane's least difference is 0 if any is.
        let mut least_difference = u32x8::splat(simd, u32::MAX);
        for _ in 0..self.depth {
            item = self.parents[item] as usize;
            least_difference = least_difference.min(targets ^ self.tips[item]);
        }
        !least_difference.simd_eq(0)
    }

    /// [`Self::avoids`], comparing the sites' claims.
    #[inline(always)]
    fn avoids_claims<S: Simd>(&self, simd: S, mut item: usize, targets: u32x8<S>, claims: &[u32]) -> mask32x8<S> {
        let claim = |tip: u32| claims[Tip(tip).site() as usize];
        let wanted = u32x8::simd_from(simd, targets.to_array().map(claim));
        let mut is_free = mask32x8::splat(simd, true);
        for _ in 0..self.depth {
            item = self.parents[item] as usize;
            is_free &= !wanted.simd_eq(claim(self.tips[item]));
        }
        is_free
    }
}
