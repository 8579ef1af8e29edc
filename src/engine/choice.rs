//! Which engine answers which question, and every threshold at which one hands over to another.
//!
//! | Question | First choice | If it does not fit | If it overruns |
//! |---|---|---|---|
//! | Is a sequence there? | Layers, with revisits | Matcher | |
//! | Where is it? | Matcher | | |
//! | In how many ways? | Counting by slots | With revisits, counting by endings. Without, the matcher lists them | The matcher lists them |
//! | Which entries are there? | Worklist | Levels, then sweep | Sweep |
//! | Where is each? | Levels | Sweep | Sweep |
//! | The best path of each? | Levels | Sweep, then the bounder or the matcher for each entry | The same |
//! | Which cells do they use? | Levels | Sweep, then coverage for each entry | The same |
//! | Every path of each? | Levels | Sweep, then the matcher for each entry | The same |
//! | Any of these, with swaps? | [`swaps`](super::swaps) | | |
//! | The ways to cover the grid? | [`cover`](super::cover) | | |
//! | The longest path of distinct symbols? | Batched | Deep | |
//! | The best path of any length, or the number of paths? | See [`routes`](super::routes) | | |
//!
//! Sizes that only tune one engine's own loops, such as the length of a batch, stay with that engine.

#[cfg(test)]
pub(super) mod forcing;

use super::{Meter, Quest, Swaps};
use crate::compile::{Automaton, Reuse, Stop};
use crate::trie::{PackedTrie, Symbol};

/// How an engine that may decline its work ended. In the last two cases, another engine takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Finished,
    /// The grid is not of a kind that it handles, and it has found nothing.
    DoesNotFit,
    /// It began, but the grid has too many paths for its method. What it found stands.
    Overran,
}

/// The worklist keeps a set of cells in one machine word, and so does the walker's memo of failures.
pub(super) const WORD_CELLS: usize = 64;
/// Items that the worklist's stack may hold: a batch for each of 24 symbols, which only a board of few letters
/// reaches. With more, the stack would not stay in the second-level cache.
pub(super) const WORKLIST_ITEMS: usize = 6144;
/// The batched engine packs a state into one word: 16 bits of cell, a bit for a wall, and this many symbols.
pub(super) const BATCHED_SYMBOLS: usize = 47;

/// The levels give up early if they look like needing this many times their credit. The estimate is rough.
pub(super) const OVERRUN_MARGIN: f64 = 4.0;

/// The thresholds that tests move, to reach every engine on small grids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Cells up to which sets of them are one word. The worklist is then about twice as fast as the levels.
    pub(super) word_cells: usize,
    /// Steps that the worklist or the levels may take on any grid. The densest 5x5 boards take under 20,000, so
    /// a small board that takes this many is repeating itself.
    pub(super) spare_steps: u64,
    /// More steps for the levels, for each trie node. They take about as long as the sweep does on a small board of
    /// wildcards, and let the levels finish one that has five or six.
    steps_per_node: u64,
    /// More steps for the levels, for each start. A cell of English letters takes under 200. With a small trie they get
    /// fewer, since the sweep then costs little.
    steps_per_start: u64,
    /// How many times as many steps the levels get for a question about every path. What takes over from them then
    /// searches for each entry alone, and takes seconds.
    every_path_factor: u64,
    /// Steps for each trie node after which the levels leave out the entries found, and again each time that the steps
    /// double. Doing so costs about two steps for each node.
    pub(super) steps_before_pruning: u64,
    /// Cells whose paths the levels follow together. It is enough to fill their batches.
    pub(super) start_batch: usize,
    /// Depth past which the levels overrun, and the sweep asks the matcher. Their memory grows with depth, and
    /// the matcher's does not. No real word is this long.
    pub(super) depth: usize,
    /// Items that the levels may hold: 16 MB.
    pub(super) held_items: usize,
    /// Memory that the levels may take for irregular steps, beyond 16 bytes for each slot. Only a huge grid of long
    /// tiles, or with dozens of directions, needs more.
    pub(super) ring_bytes: usize,
    /// Cells that the sweep takes from the levels at their first overrun. Each further one doubles it, so that a
    /// hostile patch costs little, and a hostile grid wastes few tries.
    pub(super) first_sweep: usize,
    /// Pairs of an entry and a block of cells that may be held while counting the use of each cell. Their table
    /// then takes 400 MB.
    pub(super) usage_marks: usize,
    /// Bounds that the bounder may hold: 24 MB.
    pub(super) bounds: usize,
    /// Steps that the bounder may walk for each bound that it has computed, before it computes tighter ones.
    pub(super) steps_per_bound: u64,
    /// Steps for each symbol that a walk may take before it pays for a guide or a review: about one descent.
    pub(super) descent_steps: u64,
    /// Whether the steps spent finding origins are excused. They grow with the grid, and are no sign of a hard search.
    pub(super) excuses_scans: bool,
    /// Paths in a row that may bring no new cell before coverage stops listing, and asks about each cell.
    pub(super) useless_paths: usize,
    /// Words of bits that a guide or a lookahead may hold whole: 8 MB.
    pub(super) layer_words: usize,
    /// A layer is stepped slot by slot when it has this many words for each slot in it past two.
    sparse_ratio: usize,
    /// Endings that a count may hold before it lists the paths instead: some tens of megabytes.
    pub(super) endings: usize,
    /// Reachable cells up to which the longest path is searched in batches: what fits 16 bits.
    batched_cells: usize,
    /// Layers that peeling may hold: 8 bytes for each cell. The longest rising path among random numbers has about 15 cells.
    pub(super) peeled_layers: usize,
    /// Cells up to which the backtracker lists paths alone. They are too few to repay a table.
    pub(super) short_route: usize,
    /// Steps in one turn of a contest, for each thousand nodes: some microseconds.
    pub(super) route_slice: u64,
    /// States that the frontier engine's first pass keeps. They stay in the second-level cache.
    pub(super) narrow_states: usize,
    /// An engine that takes every turn of a contest for as long as it can. Tests name one.
    favourite: Option<RouteEngine>,
}

impl Tuning {
    const DEFAULT: Self = Self {
        word_cells: WORD_CELLS,
        spare_steps: 1 << 19,
        steps_per_node: 64,
        steps_per_start: 1 << 11,
        every_path_factor: 8,
        steps_before_pruning: 8,
        start_batch: 256,
        depth: 64,
        held_items: 1 << 20,
        ring_bytes: 1 << 28,
        first_sweep: 1 << 10,
        usage_marks: 1 << 22,
        bounds: 1 << 20,
        steps_per_bound: 8,
        descent_steps: 96,
        excuses_scans: true,
        useless_paths: 24,
        layer_words: 1 << 20,
        sparse_ratio: 48,
        endings: 1 << 18,
        batched_cells: 1 << 16,
        peeled_layers: 64,
        short_route: 7,
        route_slice: 1 << 11,
        narrow_states: 1 << 12,
        favourite: None,
    };

    #[inline]
    pub(super) fn get() -> Self {
        #[cfg(test)]
        return forcing::TUNING.get();
        #[cfg(not(test))]
        Self::DEFAULT
    }
}

/// Whether a set of slots is one word, and a step from it a look-up. The layers then take no slot alone.
#[inline]
pub(super) fn steps_by_masks(automaton: &Automaton) -> bool {
    automaton.is_plain() && fits_one_word(automaton)
}

/// Whether the walker can test all of a cell's neighbours as a mask, which knows nothing of crossing.
#[inline]
pub(super) fn walks_by_masks(automaton: &Automaton) -> bool {
    steps_by_masks(automaton) && !automaton.topology().can_cross_itself()
}

/// Whether to step a layer of `count` slots one by one. Stepping them all at once takes `words`, and as long again as
/// stepping `one_by_one` slots, for those that are irregular or that the index only lists.
#[inline]
pub(super) fn steps_each_slot(count: usize, words: usize, one_by_one: usize) -> bool {
    count.saturating_sub(2 + one_by_one).saturating_mul(Tuning::get().sparse_ratio) <= words
}

/// Whether two layers can say if a sequence is there. If not, the matcher looks for a path.
#[inline]
pub(super) fn layers_settle_existence(automaton: &Automaton) -> bool {
    // For straight lines, the matcher's line filter is quicker.
    automaton.topology().is_every_walk_a_path() && automaton.topology().courses().len() == 1
}

#[derive(Clone, Copy, Debug)]
pub(super) enum CountBy {
    Slots,
    Endings,
    Listing,
}

pub(super) fn counting(automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> Result<CountBy, Stop> {
    let topology = automaton.topology();
    // Otherwise one sequence of cells may be two walks: by other faces, or in two courses, as a lone tile is.
    let is_each_path_one_walk = !automaton.is_ambiguous() && !courses_may_share_a_path(automaton, sequence.len());
    Ok(match topology.reuse() {
        Reuse::Never | Reuse::Revisit | Reuse::Stay if topology.can_cross_itself() => CountBy::Listing,
        Reuse::Revisit | Reuse::Stay if is_each_path_one_walk => CountBy::Slots,
        Reuse::Revisit | Reuse::Stay => CountBy::Endings,
        Reuse::Never if is_each_path_one_walk && cannot_come_back(automaton, sequence, meter)? => CountBy::Slots,
        Reuse::Never => CountBy::Listing,
    })
}

/// Whether an engine may meet one entry twice on the same cells: by other faces, by other swaps, or in two courses.
pub(super) fn can_spell_twice(Quest { automaton, shortest, .. }: Quest<'_>, swaps: &Swaps) -> bool {
    automaton.is_ambiguous()
        || swaps.most > 0 && (!automaton.is_plain() || automaton.symbols().contains(&Symbol::WILDCARD))
        || courses_may_share_a_path(automaton, shortest)
}

/// Whether a path of `len` symbols may lie on two courses, and so be found twice.
pub(super) fn courses_may_share_a_path(automaton: &Automaton, len: usize) -> bool {
    let topology = automaton.topology();
    topology.courses().len() > 1 && (len <= 1 || !automaton.is_plain() || topology.may_share_steps())
}

/// `true` is a proof that no walk that spells `sequence` uses a cell twice.
fn cannot_come_back(automaton: &Automaton, sequence: &[Symbol], meter: &mut Meter) -> Result<bool, Stop> {
    let topology = automaton.topology();
    if topology.courses().iter().all(|&course| topology.is_one_way(course)) {
        return Ok(true);
    }
    let holds_one_symbol_each = automaton.is_plain() && !automaton.index(meter)?.has_overlaps();
    if !holds_one_symbol_each || sequence.len() > automaton.symbol_count() {
        return Ok(false);
    }
    let mut sorted = sequence.to_vec();
    sorted.sort_unstable();
    Ok(sorted.windows(2).all(|pair| pair[0] != pair[1]))
}

/// Whether to offer a grid to the worklist, which may still find that its tiles do not fit.
#[inline]
pub(super) fn suits_worklist(automaton: &Automaton) -> bool {
    fits_one_word(automaton) && !automaton.topology().can_cross_itself()
}

/// Whether the cells fit one word and have one course.
#[inline]
fn fits_one_word(automaton: &Automaton) -> bool {
    automaton.cell_count() <= Tuning::get().word_cells && automaton.topology().courses().len() == 1
}

/// The steps that the levels get.
#[derive(Clone, Copy, Debug)]
pub(super) struct CreditTerms {
    /// To begin with. No more is carried from one batch of starts to the next, so that a long easy stretch does not pay
    /// for a hostile one.
    pub(super) most_saved: u64,
    pub(super) per_start: u64,
}

impl CreditTerms {
    /// For a question that the sweep can finish.
    pub(super) fn for_one_path(trie: &PackedTrie) -> Self {
        let (tuning, nodes) = (Tuning::get(), trie.nodes().len() as u64);
        // The sweep costs about a step for each node and start, and the levels as much to set out.
        let per_start = tuning.steps_per_start.min(nodes + 64);
        Self { most_saved: tuning.spare_steps + tuning.steps_per_node * nodes, per_start }
    }

    /// For a question about every path.
    pub(super) fn for_every_path(trie: &PackedTrie) -> Self {
        let (tuning, nodes) = (Tuning::get(), trie.nodes().len() as u64);
        let most_saved = tuning.spare_steps + tuning.every_path_factor * tuning.steps_per_node * nodes;
        // What takes over costs entries × cells, so each thousand starts earn the whole sum again.
        Self {
            most_saved,
            per_start: (most_saved / 1000).max(tuning.every_path_factor * Self::for_one_path(trie).per_start),
        }
    }
}

/// Whether the batched engine can hold the part of a grid that is within reach.
pub(super) fn fits_batched(automaton: &Automaton, cells: usize, symbols: usize) -> bool {
    symbols <= BATCHED_SYMBOLS && cells <= Tuning::get().batched_cells && !automaton.topology().has_strays()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RouteEngine {
    Backtracker,
    Rotor,
    Memoized,
    Frontier,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RouteFacts {
    pub(super) nodes: usize,
    pub(super) links_per_node: usize,
    pub(super) is_counting: bool,
    /// Whether an engine with tables is still in the contest.
    pub(super) has_tables: bool,
}

/// An engine's part of a contest. After its head start, it gets steps in inverse proportion to its handicap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) head_start: u64,
    pub(super) handicap: u64,
}

pub(super) fn share(engine: RouteEngine, facts: RouteFacts) -> Share {
    let nodes = facts.nodes as u64;
    // With many links to a node, frontier states multiply faster than sets of free nodes do.
    let suits_memo = facts.nodes <= 36 && facts.links_per_node >= 4 && facts.nodes * facts.links_per_node <= 100;
    let (head_start, handicap) = match engine {
        _ if Tuning::get().favourite == Some(engine) => (u64::MAX, 1),
        _ if Tuning::get().favourite.is_some() => (0, 1),
        // A few descents, or a few attempts.
        RouteEngine::Backtracker if facts.is_counting => (0, 64),
        RouteEngine::Backtracker => (32 * nodes, if facts.has_tables { 32 } else { 4 }),
        RouteEngine::Rotor => (256 * nodes, if facts.has_tables { 32 } else { 1 }),
        RouteEngine::Memoized => (0, if suits_memo { 1 } else { 8 }),
        RouteEngine::Frontier => (0, if suits_memo { 2 } else { 1 }),
    };
    Share { head_start, handicap }
}
