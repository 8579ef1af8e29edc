//! The level-by-level kernel: a vectorized breadth-first search for every path of every entry of a trie, on a grid of any
//! size.
//!
//! The [worklist kernel](super::worklist) is faster, but takes only small grids and forgets the paths. This one can give
//! each path back. Its cost grows with the number of paths, so it loses on grids of few letters or many wildcards. There
//! it runs out of [`StepAllowance`] and reports an *overrun*, and the [sweep](super::sweep) takes over.
//!
//! The grid is first turned into a [`graph`] whose vertices each hold one *code* (the label of a trie edge, usually a
//! letter). A *prefix* is a path in that graph that spells the way to a trie node. It is stored as the node, the vertex
//! that it ends on, and the index of its parent, which is the prefix one vertex shorter. A *level* is a run of prefixes
//! of one length. With eight neighbours, and the entries `cat` and `car`:
//!
//! ```text
//! grid     vertices    level    prefixes: (node, vertex, parent)
//! c a      0 1         1        #0 (c, 0, -)
//! t r      2 3         2        #1 (ca, 1, #0)
//!                      3        (cat, 2, #1)  (car, 3, #1)       two matches, and no prefix that can go on
//! ```
//!
//! Two stages take turns, and neither branches on the data:
//!
//! - [`expand`] tests the eight neighbours of a prefix's last vertex against its node's codes, as one vector, and follows
//!   the parent links to rule out the cells already used. Each neighbour that is left gives a *candidate*: a path one
//!   step longer, whose trie node is known by number but has not been read.
//! - [`filter`] reads the nodes of all the candidates, so that the cache misses overlap. It reports those that spell an
//!   entry as *matches*, and keeps those that may be able to go on as the next level.
//!
//! A level is expanded a batch at a time, and everything below one batch is finished before the next. So memory is bounded,
//! and the ancestors of a match are still there to give its path.

mod allowance;
mod batch;
mod columns;
mod expand;
mod filter;
mod graph;
mod pruned_trie;
mod swap;
mod vertex;

use std::ops::Range;

pub(crate) use allowance::StepAllowance;
pub(crate) use batch::Batch;
use columns::{Candidates, Fetched, MAX_PREFIXES, Matches, Prefixes, WildcardSteps};
use expand::Expansion;
use graph::CodeGraph;
use pruned_trie::PrunedTrie;
use swap::SwapSteps;
use vertex::{Label, Neighbours, PathEnd};

use super::hits::Hits;
use super::query::{MAX_DEPTH, Outcome, TrieQuery};
use crate::compile::{Cell, Diagonals, MoveSet, Reuse, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::sequence::SwapLimit;
use crate::trie::NodeId;
use crate::vector::dispatch;

/// The most move sets that can be searched together. Under straight-line rules each direction is a move set, and takes a
/// lane.
pub(super) const MAX_MOVE_SETS: usize = vertex::LANES;

/// A path needs two diagonal steps and one between them to cross itself.
const SHORTEST_CROSSING_PATH: usize = 4;

/// Takes the matches of each batch. It may report an overrun of its own.
pub(super) type Collector<'a> = dyn FnMut(Batch<'_>, &mut Meter) -> Result<Outcome, Stop> + 'a;

/// The prefixes of one length, as indices into [`Prefixes`].
#[derive(Clone, Debug)]
struct Level {
    /// The index of its first prefix.
    start: usize,
    /// Those not yet expanded. The level ends where they do.
    waiting: Range<usize>,
    /// The batch that was expanded last runs from here to the start of `waiting`.
    batch_start: usize,
    /// The position at which its prefixes have a [`swap`].
    swap: Option<u32>,
    /// Those not yet expanded by a swap. It is empty unless they may take one.
    waiting_to_swap: Range<usize>,
}

/// The kernel and its working memory. [`Self::load`] a grid, and then [`Self::run`] it over ranges of start cells.
#[derive(Default)]
pub(super) struct Levels {
    graph: CodeGraph,
    pruned_trie: PrunedTrie,
    /// Whether a path must be kept off the cells that it has used.
    checks_reuse: bool,
    /// Present if a path may have one swap.
    swap_limit: Option<SwapLimit>,
    /// The position at which the candidates have a swap.
    swap: Option<u32>,
    diagonals: Diagonals,
    /// Holds one path while it is checked for crossings.
    path_buffer: Vec<Slot>,
    /// A stack, with the longest prefixes on top.
    levels: Vec<Level>,
    prefixes: Prefixes,
    candidates: Candidates,
    wildcard_steps: WildcardSteps,
    fetched: Fetched,
    matches: Matches,
}

impl Levels {
    /// Undoes [`Self::prune_found`]. It must be called before another trie is searched.
    pub(super) fn reset(&mut self) {
        self.pruned_trie.reset();
    }

    /// From now on, follows no path that leads only to entries in `hits`.
    pub(super) fn prune_found(&mut self, query: TrieQuery<'_>, hits: &Hits, meter: &mut Meter) -> Result<(), Stop> {
        self.pruned_trie.rebuild_without(query, hits, meter)
    }

    /// Prepares to search a grid, with at most [`MAX_MOVE_SETS`] of its move sets.
    pub(super) fn load(
        &mut self,
        query: TrieQuery<'_>,
        move_sets: &[MoveSet],
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let topology = query.automaton.topology();
        self.checks_reuse = match topology.reuse() {
            // A path whose steps all lead to later cells, or all to earlier ones, cannot come back.
            Reuse::Never => !move_sets.iter().all(|&move_set| topology.is_monotonic(move_set)),
            Reuse::Revisit | Reuse::Stay => false,
        };
        self.swap_limit = None;
        self.diagonals.reset(topology.self_crossing_blocks());
        self.graph.load(query.automaton, query.trie.codebook(), move_sets, self.checks_reuse, meter)
    }

    /// Lets each path on the grid that was loaded have one swap, and returns whether the kernel can. Nothing has been pruned, and
    /// every move set was loaded.
    pub(super) fn allow_one_swap(&mut self, query: TrieQuery<'_>, limit: &SwapLimit) -> bool {
        // A swap stands on a cell's own slot, which is another vertex than those of its faces.
        if self.checks_reuse && !query.automaton.is_plain() {
            self.graph.assign_reuse_ids(query.automaton);
        }
        // With escape vertices, a prefix's length would not be a position in its entry.
        self.swap_limit = self.graph.has_only_slots().then(|| limit.clone());
        self.swap_limit.is_some()
    }

    /// Gives `collect` every path that starts on one of `cells` and spells an entry.
    pub(super) fn run(
        &mut self,
        query: TrieQuery<'_>,
        cells: Range<Cell>,
        allowance: &mut StepAllowance,
        collect: &mut Collector<'_>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        meter.spend(cells.len())?;
        allowance.earn(cells.len());
        self.levels.clear();
        self.swap = None;
        self.add_starts(query, cells.clone());
        let mut starts_to_swap = Some(cells);
        loop {
            if !allowance.pay(self.candidates.len, || self.share_done()) {
                return Ok(Outcome::Overran);
            }
            meter.spend(self.candidates.len + self.overflow_groups_read())?;
            let level_start = self.levels.last().map_or(0, |level| level.waiting.end);
            if self.levels.len() >= MAX_DEPTH || level_start + self.candidates.len > MAX_PREFIXES {
                return Ok(Outcome::Overran);
            }
            if self.push_level(query, level_start, collect, meter)? == Outcome::Overran {
                return Ok(Outcome::Overran);
            }
            if !self.expand_next_batch(query) {
                let Some((limit, cells)) = self.swap_limit.as_ref().zip(starts_to_swap.take()) else {
                    return Ok(Outcome::Finished);
                };
                SwapSteps { query, limit, candidates: &mut self.candidates }.start(cells);
                self.swap = Some(0);
            }
        }
    }

    /// About how much of this run is behind it, if each prefix has as much below it as the others of its level.
    fn share_done(&self) -> f64 {
        let mut done = 0.0;
        // The share that the level being looked at stands for.
        let mut share_of_level = 1.0;
        for level in &self.levels {
            let share_of_each = share_of_level / (level.waiting.end - level.start) as f64;
            done += share_of_each * (level.batch_start - level.start) as f64;
            share_of_level = share_of_each * (level.waiting.start - level.batch_start) as f64;
        }
        done + share_of_level
    }

    /// An upper bound on the overflow groups of neighbours that the last batch read. They take time even if they give no
    /// candidate, so the meter is charged for them.
    fn overflow_groups_read(&self) -> usize {
        let batch_len = self.levels.last().map_or(0, |level| level.waiting.start - level.batch_start);
        batch_len * (self.graph.max_groups - 1)
    }

    /// Makes a candidate for each way to start on one of `cells`.
    fn add_starts(&mut self, query: TrieQuery<'_>, cells: Range<Cell>) {
        let nodes = self.pruned_trie.nodes(query);
        let root = nodes[NodeId::ROOT.index()];
        let codebook = query.trie.codebook();
        self.candidates.len = 0;
        query.automaton.for_each_start(cells, |slot| {
            // That is an overrun already, and with a large alphabet each wildcard would add thousands more.
            if self.candidates.len > MAX_PREFIXES {
                return;
            }
            let label = self.graph.labels[slot as usize];
            let end = PathEnd::start(slot);
            if label == Label::WILDCARD {
                root.for_each_branch(nodes, codebook, |branch| self.candidates.push(branch.node, end, 0));
            } else if root.codes() & label.codes() != 0 {
                self.candidates.push(root.child(label.codes().trailing_zeros()), end, 0);
            }
        });
    }

    /// Filters the candidates into a new level, which begins at index `level_start`, and gives their matches to `collect`.
    fn push_level(
        &mut self,
        query: TrieQuery<'_>,
        level_start: usize,
        collect: &mut Collector<'_>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let Self { graph, prefixes, candidates, fetched, matches, diagonals, path_buffer, .. } = self;
        let nodes = self.pruned_trie.nodes(query);
        let may_swap = self.swap_limit.is_some() && self.swap.is_none();
        let by_a_swap = if may_swap { u32::MAX } else { 0 };
        // A straight line that has taken a step can go on to one neighbour only, which makes for a tighter filter.
        if graph.is_straight && graph.max_groups == 1 && !self.levels.is_empty() && !may_swap {
            filter::fetch(candidates, nodes, &graph.neighbours, Neighbours::codes_ahead, fetched);
        } else {
            filter::fetch(candidates, nodes, &graph.neighbours, |group, _| group.next_codes | by_a_swap, fetched);
        }
        let least_class = query.least_class();
        let level_end =
            dispatch!(simd => filter::select(simd, candidates, fetched, least_class, prefixes, level_start, matches));
        self.levels.push(Level {
            start: level_start,
            waiting: level_start..level_end,
            batch_start: level_start,
            swap: self.swap,
            waiting_to_swap: if may_swap { level_start..level_end } else { 0..0 },
        });
        let depth = self.levels.len();

        // The rules name the cells on which a path may end.
        if !query.automaton.is_every_slot_an_origin(Way::Backward) {
            matches.retain(|index| query.automaton.can_end(graph.slot_of(PathEnd(candidates.ends[index]).vertex())));
        }
        // Few paths cross themselves, so it is cheapest to follow them like the rest, and drop their matches here.
        if diagonals.forbids_crossing() && depth >= SHORTEST_CROSSING_PATH {
            meter.spend(matches.len * depth)?;
            path_buffer.resize(depth, 0);
            matches.retain(|index| {
                let path = batch::trace(candidates, prefixes, graph, index, path_buffer);
                for slot in path.iter_mut() {
                    *slot = query.automaton.cell_of(*slot);
                }
                diagonals.allows_path(path)
            });
        }
        self.pruned_trie.restore_node_ids(&mut matches.hits[..matches.len]);
        collect(Batch { matches, candidates, prefixes, graph, depth, swap: self.swap }, meter)
    }

    /// Expands a batch of the longest prefixes that are waiting into candidates. Returns `false` if none are waiting.
    fn expand_next_batch(&mut self, query: TrieQuery<'_>) -> bool {
        while self.levels.pop_if(|level| level.waiting.is_empty() && level.waiting_to_swap.is_empty()).is_some() {}
        let depth = self.levels.len();
        let Some(Level { waiting, batch_start, swap, waiting_to_swap, .. }) = self.levels.last_mut() else {
            return false;
        };
        *batch_start = waiting.start;
        if let Some(limit) = &self.swap_limit
            && waiting.start == waiting.end
        {
            let mut steps = SwapSteps { query, limit, candidates: &mut self.candidates };
            let cells_to_avoid = if self.checks_reuse { depth } else { 0 };
            waiting_to_swap.start = steps.extend(&self.prefixes, waiting_to_swap.clone(), cells_to_avoid);
            self.swap = Some(depth as u32);
            return true;
        }
        self.swap = *swap;
        let ancestors_to_avoid = if self.checks_reuse { depth - 1 } else { 0 };
        let expansion = Expansion {
            prefixes: &self.prefixes,
            waiting: waiting.clone(),
            ancestors_to_avoid,
            graph: &self.graph,
            nodes: self.pruned_trie.nodes(query),
            codebook: query.trie.codebook(),
        };
        waiting.start = dispatch!(simd => expansion.run(simd, &mut self.candidates, &mut self.wildcard_steps));
        true
    }
}
