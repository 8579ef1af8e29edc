//! What the [kernel](super) hands to its caller: a batch of matches, whose paths can be rebuilt from parent links.
//!
//! A path is given as *slots*: one for each symbol, so that a tile such as `qu` has two.

use super::columns::{Candidates, Matches, Prefixes};
use super::graph::CodeGraph;
use super::vertex::PathEnd;
use crate::compile::Slot;
use crate::engine::enumerate::hits::Hit;

/// Paths that each spell an entry. Under straight-line rules, a path may come once for each direction that it follows.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(super) matches: &'a Matches,
    pub(super) candidates: &'a Candidates,
    pub(super) prefixes: &'a Prefixes,
    pub(super) graph: &'a CodeGraph,
    /// The number of vertices on each of the paths.
    pub(super) depth: usize,
    pub(super) swap: Option<u32>,
}

impl Batch<'_> {
    /// The position at which each of the paths has a swapped cell.
    #[inline]
    pub(crate) fn swap(self) -> Option<u32> {
        self.swap
    }

    /// The entry that the path at `index` spells.
    #[inline]
    pub(crate) fn hit(self, index: usize) -> Hit {
        Hit::from_bits(self.matches.hits[index])
    }

    /// The entry that each path spells.
    #[inline]
    pub(crate) fn hits(self) -> impl ExactSizeIterator<Item = Hit> {
        self.matches.hits[..self.matches.len].iter().map(|&bits| Hit::from_bits(bits))
    }

    /// No path has more slots than this.
    #[inline]
    pub(crate) fn max_path_len(self) -> usize {
        self.depth
    }

    /// Writes the slots of the path at `index` in [`Self::hits`] to the start of `buffer`, and returns them. The buffer
    /// has room for [`Self::max_path_len`].
    #[inline(always)]
    pub(crate) fn trace(self, index: usize, buffer: &mut [Slot]) -> &mut [Slot] {
        let candidate = self.matches.candidates[index] as usize;
        trace(self.candidates, self.prefixes, self.graph, candidate, &mut buffer[..self.depth])
    }

    /// Visits the slots of the same path, from its last to its first, which saves writing them out.
    #[inline(always)]
    pub(crate) fn for_each_slot_backward(self, index: usize, mut visit: impl FnMut(Slot)) {
        let candidate = self.matches.candidates[index] as usize;
        let has_only_slots = self.graph.has_only_slots();
        let ends = &self.prefixes.ends[..];
        let parents = &self.prefixes.parents[..ends.len()];
        let mut visit_if_slot = |end| {
            let vertex = PathEnd(end).vertex();
            if has_only_slots || self.graph.slot_of(vertex) == vertex {
                visit(vertex);
            }
        };
        visit_if_slot(self.candidates.ends[candidate]);
        let mut prefix = self.candidates.parents[candidate] as usize;
        for _ in 1..self.depth {
            visit_if_slot(ends[prefix]);
            prefix = parents[prefix] as usize;
        }
    }
}

/// Writes the slots of a candidate's path to the start of `path`, and returns them. `path` is exactly as long as the
/// candidate.
#[inline(always)]
pub(super) fn trace<'p>(
    candidates: &Candidates,
    prefixes: &Prefixes,
    graph: &CodeGraph,
    candidate: usize,
    path: &'p mut [Slot],
) -> &'p mut [Slot] {
    // The columns are cut to one length, so that one bounds check serves both.
    let ends = &prefixes.ends[..];
    let parents = &prefixes.parents[..ends.len()];
    let last = path.len() - 1;
    let mut prefix = candidates.parents[candidate] as usize;
    path[last] = PathEnd(candidates.ends[candidate]).vertex();
    for vertex in path[..last].iter_mut().rev() {
        let end = PathEnd(ends[prefix]);
        prefix = parents[prefix] as usize;
        *vertex = end.vertex();
    }
    if graph.has_only_slots() {
        return path;
    }
    // Drop the vertices that are not slots. Branch-free: always write, and advance only to keep it.
    let mut len = 0;
    for index in 0..path.len() {
        let vertex = path[index];
        path[len] = vertex;
        len += usize::from(graph.slot_of(vertex) == vertex);
    }
    &mut path[..len]
}
