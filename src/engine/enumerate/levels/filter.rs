//! The second stage of the [kernel](super): reads each candidate's trie node, and picks out the matches and the next level.
//!
//! One vector holds one field of several candidates. The lanes that are wanted are moved to the front (a vector
//! *compress*), the whole vector is stored, and the output advances by the number wanted. So there is no branch on the
//! data.

use fearless_simd::prelude::*;

use super::columns::{Candidates, Fetched, Matches, PADDING, Prefixes};
use super::vertex::{Neighbours, PathEnd};
use crate::trie::{Link, Node};

/// Reads the trie node of each candidate, and the codes that the grid offers after it, as `codes_after` gives them.
///
/// The loop does nothing else, so that many of its cache misses are under way at once.
#[inline(always)]
pub(super) fn fetch(
    candidates: &Candidates,
    nodes: &[Node],
    neighbours: &[Neighbours],
    codes_after: impl Fn(&Neighbours, PathEnd) -> u32,
    fetched: &mut Fetched,
) {
    fetched.make_room(candidates.len);
    let inputs = candidates.node_ids[..candidates.len].iter().zip(&candidates.ends);
    let outputs = fetched.nodes.iter_mut().zip(&mut fetched.next_codes);
    for ((&id, &end), (node_out, codes_out)) in inputs.zip(outputs) {
        let node = nodes[id as usize].bits();
        let codes = codes_after(&neighbours[PathEnd(end).vertex() as usize], PathEnd(end));
        *node_out = node;
        *codes_out = codes;
    }
    // The last vector of `select` reads past the end. A node of 0 has no child and ends no entry, so it is ignored.
    fetched.nodes[candidates.len..candidates.len + PADDING].fill(0);
}

/// Writes the candidates that may be able to go on to `prefixes`, from index `level_start`, and returns where they end.
/// Those that spell an entry whose [length class](Link) is at least `least_class` become the `matches`. A candidate can
/// be both.
#[inline(always)]
pub(super) fn select<S: Simd>(
    simd: S,
    candidates: &Candidates,
    fetched: &Fetched,
    least_class: u32,
    prefixes: &mut Prefixes,
    level_start: usize,
    matches: &mut Matches,
) -> usize {
    debug_assert!(least_class > 0, "class 0 means that no entry ends at a node");
    prefixes.make_room(level_start + candidates.len);
    matches.make_room(candidates.len);
    let lanes = S::u32s::LEN;
    let mut level_end = level_start;
    let mut match_count = 0;
    let mut at = 0;
    let mut indices = S::u32s::from_fn(simd, |lane| lane as u32);
    while at < candidates.len {
        // A node is a pair of `u32`s, so two vectors of nodes unzip into one of codes and one of links.
        let (low, high) = fetched.nodes[at..at + lanes].split_at(lanes / 2);
        let low: S::u32s = S::u64s::from_slice(simd, low).bitcast();
        let (codes, links) = low.deinterleave(S::u64s::from_slice(simd, high).bitcast::<S::u32s>());
        let ends = load(simd, &candidates.ends, at);
        let parents = load(simd, &candidates.parents, at);

        // Some neighbour holds the code of some child. Whether that neighbour is still unused is left to the expansion.
        let may_go_on = !(codes & load(simd, &fetched.next_codes, at)).simd_eq(0);
        let child_bases = (links >> Link::CLASS_BITS) - 1;
        // All are compressed before any is stored, so that they share one look-up of the shuffle.
        let kept_codes = codes.compress(may_go_on);
        let kept_child_bases = child_bases.compress(may_go_on);
        let kept_ends = ends.compress(may_go_on);
        let kept_parents = parents.compress(may_go_on);
        kept_codes.store_slice(&mut prefixes.codes[level_end..level_end + lanes]);
        kept_child_bases.store_slice(&mut prefixes.child_bases[level_end..level_end + lanes]);
        kept_ends.store_slice(&mut prefixes.ends[level_end..level_end + lanes]);
        kept_parents.store_slice(&mut prefixes.parents[level_end..level_end + lanes]);
        level_end += may_go_on.to_bitmask().count_ones() as usize;

        // The greatest class is also the mask of a link's class bits.
        let classes = links & Link::LONG_CLASS;
        let is_match = classes.simd_ge(least_class);
        let hits = load(simd, &candidates.node_ids, at) << Link::CLASS_BITS | classes;
        let kept_hits = hits.compress(is_match);
        let kept_indices = indices.compress(is_match);
        kept_hits.store_slice(&mut matches.hits[match_count..match_count + lanes]);
        kept_indices.store_slice(&mut matches.candidates[match_count..match_count + lanes]);
        match_count += is_match.to_bitmask().count_ones() as usize;

        indices += lanes as u32;
        at += lanes;
    }
    matches.len = match_count;
    level_end
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &column[at..at + S::u32s::LEN])
}
