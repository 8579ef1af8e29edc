//! The first stage of the [kernel](super): extends each prefix of a batch by one step, in every way that the trie allows.
//!
//! One vector holds eight neighbours of one prefix. The lanes that pass are moved to the front (a vector *compress*), the
//! whole vector is stored, and the output advances by the number that passed. So there is no branch on the data. Every
//! function is inlined, since only then is it compiled for the vector instructions that were chosen.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u8x32, u32x8, u64x4};

use super::columns::{Candidates, MAX_PREFIXES, Prefixes, WildcardSteps};
use super::graph::CodeGraph;
use super::vertex::{LANES, Label, PathEnd};
use crate::trie::{Codebook, Node};

/// A batch ends once it has made this many candidates. With all that is derived from them, they fit the first-level cache.
pub(super) const BATCH_SIZE: usize = 512;
/// About how many candidates a step on to a wildcard makes.
const CANDIDATES_PER_WILDCARD: usize = 3;
/// [`Label::WILDCARD`] as [`labels_to_lanes`] gives it.
const WILDCARD_LANE: u32 = u32::from_ne_bytes([Label::WILDCARD.0 as u8; 4]);

/// The prefixes of one level, and what to expand them with.
pub(super) struct Expansion<'a> {
    pub(super) prefixes: &'a Prefixes,
    /// The indices of those that are still to be expanded.
    pub(super) waiting: Range<usize>,
    /// How many of a prefix's ancestors the next step must keep off: all of them, or none if reuse is allowed or impossible.
    pub(super) ancestors_to_avoid: usize,
    pub(super) graph: &'a CodeGraph,
    pub(super) nodes: &'a [Node],
    pub(super) codebook: &'a Codebook,
}

impl Expansion<'_> {
    /// Replaces `candidates` with a new batch, and returns the index of the first prefix that is left waiting.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, candidates: &mut Candidates, wildcards: &mut WildcardSteps) -> usize {
        // The last prefix of a batch may overshoot by all its neighbours.
        let room = BATCH_SIZE + LANES * self.graph.max_groups;
        candidates.len = 0;
        candidates.make_room(room);
        wildcards.make_room(room);
        // Most grids are plain, and get a loop that tests for nothing else.
        if self.graph.is_plain() {
            self.step_to_neighbours::<S, true>(simd, candidates, wildcards)
        } else {
            let next_prefix = self.step_to_neighbours::<S, false>(simd, candidates, wildcards);
            self.expand_wildcard_steps(simd, wildcards, candidates);
            next_prefix
        }
    }

    /// The hot loop. Steps on to wildcards are only set aside in `wildcards`.
    #[inline(always)]
    fn step_to_neighbours<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        candidates: &mut Candidates,
        wildcards: &mut WildcardSteps,
    ) -> usize {
        // Slices are taken once, so that they stay in registers, and cut to one length, so that one bounds check serves
        // several.
        let level_end = self.waiting.end;
        let room = candidates.node_ids.len();
        let codes = &self.prefixes.codes[..level_end];
        let child_bases = &self.prefixes.child_bases[..level_end];
        let ancestors = Ancestors {
            ends: &self.prefixes.ends[..level_end],
            parents: &self.prefixes.parents[..level_end],
            count: self.ancestors_to_avoid,
        };
        let new_nodes = &mut candidates.node_ids[..room];
        let new_ends = &mut candidates.ends[..room];
        let new_parents = &mut candidates.parents[..room];
        let wild_ends = &mut wildcards.ends[..];
        let wild_parents = &mut wildcards.parents[..];
        let first_groups = &self.graph.neighbours[..];
        let all_offsets = &self.graph.offsets[..];
        let is_straight = self.graph.is_straight;
        let has_wildcards = self.graph.has_wildcards;
        let reuse_ids = &self.graph.reuse_ids[..];

        let mut prefix = self.waiting.start;
        let mut len = 0;
        let mut wild_len = 0;
        while prefix < level_end && len + CANDIDATES_PER_WILDCARD * wild_len < BATCH_SIZE {
            let end = PathEnd(ancestors.ends[prefix]);
            let mut group = &first_groups[end.vertex() as usize];
            let mut overflow_index = 0;
            loop {
                let offsets = &all_offsets[group.offsets_index as usize];
                let targets = u32x8::simd_from(simd, offsets.addends) + end.without_direction();
                let mut labels = labels_to_lanes(simd, group.labels);
                if !IS_PLAIN && is_straight {
                    // Every direction but the line's own becomes `Label::NOTHING`.
                    labels |= u32x8::simd_from(simd, *end.forbidden_lanes());
                }
                let is_unused = if IS_PLAIN || reuse_ids.is_empty() {
                    ancestors.unused_lanes(simd, prefix, targets)
                } else {
                    ancestors.unused_lanes_by_id(simd, prefix, targets, reuse_ids)
                };
                // The shift brings the bit of each lane's code to the top, and drops those of higher codes. So the sign says
                // whether the node has that child, and the bits that are left count the children up to it.
                let shifted_codes = u32x8::splat(simd, codes[prefix]) << (labels & 31);
                // `& !labels` clears the sign in the lanes that hold no code, since their labels are negative.
                let can_step = (shifted_codes & !labels).bitcast::<i32x8<S>>().simd_lt(0) & is_unused;
                let children = shifted_codes.count_ones() + child_bases[prefix];

                let kept_children = children.compress(can_step);
                let kept_targets = targets.compress(can_step);
                kept_children.store_slice(&mut new_nodes[len..len + LANES]);
                kept_targets.store_slice(&mut new_ends[len..len + LANES]);
                u32x8::splat(simd, prefix as u32).store_slice(&mut new_parents[len..len + LANES]);
                len += can_step.to_bitmask().count_ones() as usize;
                if IS_PLAIN {
                    break;
                }

                if has_wildcards {
                    let is_wild = labels.simd_eq(WILDCARD_LANE) & is_unused;
                    targets.compress(is_wild).store_slice(&mut wild_ends[wild_len..wild_len + LANES]);
                    u32x8::splat(simd, prefix as u32).store_slice(&mut wild_parents[wild_len..wild_len + LANES]);
                    wild_len += is_wild.to_bitmask().count_ones() as usize;
                }
                if !offsets.has_next_group {
                    break;
                }
                let overflow_start = self.graph.overflow_starts[end.vertex() as usize] as usize;
                group = &self.graph.overflow[overflow_start + overflow_index];
                overflow_index += 1;
            }
            prefix += 1;
        }
        candidates.len = len;
        wildcards.len = wild_len;
        prefix
    }

    /// A wildcard stands for every symbol, so a step on to one makes a candidate for each symbol that the trie allows next.
    #[inline(always)]
    fn expand_wildcard_steps<S: Simd>(&self, simd: S, wildcards: &WildcardSteps, candidates: &mut Candidates) {
        let steps = wildcards.ends[..wildcards.len].iter().zip(&wildcards.parents);
        let codes = &self.prefixes.codes[..];
        let child_bases = &self.prefixes.child_bases[..];
        // If some symbols take several codes, their nodes lie further down than the children, and the trie must be walked.
        if self.codebook.has_escapes() {
            for (&end, &parent) in steps {
                // The kernel will give up anyway, and each further step may add thousands more.
                if candidates.len > MAX_PREFIXES {
                    break;
                }
                self.prefixes.node(parent as usize).for_each_branch(self.nodes, self.codebook, |branch| {
                    candidates.push(branch.node, PathEnd(end), parent)
                });
            }
            return;
        }
        // Otherwise the nodes are the children, at most 32 with consecutive ids, and are written a vector at a time.
        candidates.make_room(u32::BITS as usize * wildcards.len);
        let mut len = candidates.len;
        let room = candidates.node_ids.len();
        let new_nodes = &mut candidates.node_ids[..room];
        let new_ends = &mut candidates.ends[..room];
        let new_parents = &mut candidates.parents[..room];
        let one_to_eight = u32x8::from_fn(simd, |lane| 1 + lane as u32);
        for (&end, &parent) in steps {
            let mut children = one_to_eight + child_bases[parent as usize];
            let mut at = len;
            len += codes[parent as usize].count_ones() as usize;
            while at < len {
                children.store_slice(&mut new_nodes[at..at + LANES]);
                u32x8::splat(simd, end).store_slice(&mut new_ends[at..at + LANES]);
                u32x8::splat(simd, parent).store_slice(&mut new_parents[at..at + LANES]);
                children += LANES as u32;
                at += LANES;
            }
        }
        candidates.len = len;
    }
}

/// Copies each label into all four bytes of its lane. That takes one byte shuffle, and does as well as sign extension:
/// the low five bits of the lane are those of the label, and so is its sign.
#[inline(always)]
fn labels_to_lanes<S: Simd>(simd: S, labels: [Label; LANES]) -> u32x8<S> {
    // A shuffle cannot reach outside its 16 bytes, so the labels are first repeated all over the vector.
    let repeated = u64x4::splat(simd, u64::from_ne_bytes(labels.map(|label| label.0 as u8)));
    repeated.swizzle_dyn_within_blocks(u8x32::from_fn(simd, |byte| byte as u8 / 4)).bitcast()
}

/// The parent links of the prefixes. Following them finds the cells that a path has used, with no set of cells to store.
struct Ancestors<'a> {
    ends: &'a [u32],
    parents: &'a [u32],
    /// How many links to follow.
    count: usize,
}

impl Ancestors<'_> {
    /// The lanes of `targets` on which no ancestor of `prefix` ends. It compares whole [`PathEnd`]s, so they must all
    /// have the same direction.
    #[inline(always)]
    fn unused_lanes<S: Simd>(&self, simd: S, mut prefix: usize, targets: u32x8<S>) -> mask32x8<S> {
        // XOR gives 0 for equal values, and the minimum keeps any 0. So one comparison at the end serves every ancestor.
        let mut least_difference = u32x8::splat(simd, u32::MAX);
        for _ in 0..self.count {
            prefix = self.parents[prefix] as usize;
            least_difference = least_difference.min(targets ^ self.ends[prefix]);
        }
        !least_difference.simd_eq(0)
    }

    /// [`Self::unused_lanes`], comparing [`CodeGraph::reuse_ids`].
    #[inline(always)]
    fn unused_lanes_by_id<S: Simd>(
        &self,
        simd: S,
        mut prefix: usize,
        targets: u32x8<S>,
        reuse_ids: &[u32],
    ) -> mask32x8<S> {
        let id_of = |end: u32| reuse_ids[PathEnd(end).vertex() as usize];
        let target_ids = u32x8::simd_from(simd, targets.to_array().map(id_of));
        let mut is_unused = mask32x8::splat(simd, true);
        for _ in 0..self.count {
            prefix = self.parents[prefix] as usize;
            is_unused &= !target_ids.simd_eq(id_of(self.ends[prefix]));
        }
        is_unused
    }
}
