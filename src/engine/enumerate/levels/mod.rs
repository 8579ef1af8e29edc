//! **The levels**: every path of every entry of a trie, on a grid of any size.
//!
//! An *item* is a path that spells a trie node: the node, the [site](rings) that it ends on, and its parent item.
//! A *level* is an array of items with paths of one length. With eight neighbours, and the entries `cat` and `car`:
//!
//! ```text
//! grid     sites      level    items: (node, site, parent)
//! c a      0 1          1      #0 (c, 0, -)
//! t r      2 3          2      #1 (ca, 1, #0)
//!                       3      (cat, 2, #1)  (car, 3, #1)       two hits, and no item that can go on
//! ```
//!
//! Two loops take turns, neither with a branch on the data:
//!
//! - [**Expand**](expand) takes an item, and tests the eight lanes of its site's ring against its node's codes as one vector.
//!   It follows the parents to close the lanes that lead to a cell already used. The open lanes are the *shoots*.
//! - [**Visit**](visit) reads each shoot's node, so that the cache misses overlap. It notes the hits, and keeps as items the
//!   shoots whose node has a code that their ring holds.
//!
//! A level is expanded a batch at a time, and the level below is finished before the next batch. So memory is
//! bounded, and the parents of a hit are still there to give its path.

mod batch;
mod columns;
mod credit;
mod expand;
mod remainder;
mod ring;
mod rings;
mod visit;

use std::ops::Range;

pub(crate) use batch::Batch;
use columns::{Arrivals, Items, MOST_ITEMS, Readings, Shoots, WildSteps};
pub(crate) use credit::Credit;
use expand::Expansion;
use remainder::Remainder;
use ring::{Lift, Ring, Tip};
use rings::Rings;

use crate::compile::{Cell, Diagonals, MoveSet, Reuse, Slot, Stop, Way};
use crate::engine::Meter;
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::TrieQuery;
use crate::engine::enumerate::query::{MAX_DEPTH, Outcome};
use crate::trie::NodeId;
use crate::vector::dispatch;

/// The most move sets that can be searched together.
pub(super) const MOVE_SETS: usize = ring::LANES;

/// Takes the hits of each batch. It may report an overrun of its own.
pub(super) type Collector<'a> = dyn FnMut(Batch<'_>, &mut Meter) -> Result<Outcome, Stop> + 'a;

#[derive(Clone, Debug)]
struct Level {
    /// The places of the items not yet expanded. The level ends where they do.
    waiting: Range<usize>,
    /// The place of the first item of the batch that the levels below come from.
    batch: usize,
}

#[derive(Debug, Default)]
pub(super) struct Levels {
    rings: Rings,
    remainder: Remainder,
    /// Whether a path must be kept off the cells that it has used.
    checks_reuse: bool,
    diagonals: Diagonals,
    traced: Vec<Slot>,
    levels: Vec<Level>,
    items: Items,
    shoots: Shoots,
    wild_steps: WildSteps,
    readings: Readings,
    arrivals: Arrivals,
}

impl Levels {
    /// Turns to another trie, or to all of one again.
    pub(super) fn reset(&mut self) {
        self.remainder.reset();
    }

    /// From now on, follows no path that leads only to entries in `hits`.
    pub(super) fn leave_out(&mut self, query: TrieQuery<'_>, hits: &Hits, meter: &mut Meter) -> Result<(), Stop> {
        self.remainder.leave_out(query, hits, meter)
    }

    /// Turns to a grid, and to at most [`MOVE_SETS`] of its move sets.
    pub(super) fn load(
        &mut self,
        query: TrieQuery<'_>,
        move_sets: &[MoveSet],
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let topology = query.automaton.topology();
        self.checks_reuse = match topology.reuse() {
            Reuse::Never => !move_sets.iter().all(|&move_set| topology.is_one_way(move_set)),
            Reuse::Revisit | Reuse::Stay => false,
        };
        self.diagonals.turn_to(topology.own_blocks());
        self.rings.load(query.automaton, query.trie.codebook(), move_sets, self.checks_reuse, meter)
    }

    /// Gives `collect` every path that starts on one of `cells`.
    pub(super) fn run(
        &mut self,
        query: TrieQuery<'_>,
        cells: Range<Cell>,
        credit: &mut Credit,
        collect: &mut Collector<'_>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        meter.spend(cells.len())?;
        credit.earn(cells.len());
        self.levels.clear();
        self.seed(query, cells);
        loop {
            if !credit.pay(self.shoots.len) {
                return Ok(Outcome::Overran);
            }
            meter.spend(self.shoots.len + self.chained_rings_read())?;
            let (first, depth) = (self.levels.last().map_or(0, |level| level.waiting.end), self.levels.len() + 1);
            if depth > MAX_DEPTH || first + self.shoots.len > MOST_ITEMS {
                return Ok(Outcome::Overran);
            }
            if self.visit(query, first, collect, meter)? == Outcome::Overran {
                return Ok(Outcome::Overran);
            }
            if !self.expand_next_batch(query) {
                return Ok(Outcome::Finished);
            }
        }
    }

    /// At most how many rings past each item's first the last batch looked at.
    fn chained_rings_read(&self) -> usize {
        self.levels.last().map_or(0, |level| level.waiting.start - level.batch) * (self.rings.longest_chain - 1)
    }

    /// Makes a shoot for each way to start on one of `cells`.
    fn seed(&mut self, query: TrieQuery<'_>, cells: Range<Cell>) {
        let nodes = self.remainder.nodes(query);
        let (root, codebook) = (nodes[NodeId::ROOT.index()], query.trie.codebook());
        self.shoots.len = 0;
        query.automaton.for_each_start(cells, |slot| match self.rings.lifts[slot as usize] {
            // That is an overrun already, and with a large alphabet each wildcard adds thousands more.
            _ if self.shoots.len > MOST_ITEMS => {}
            Lift::WILDCARD => {
                root.for_each_branch(nodes, codebook, |branch| self.shoots.push(branch.node, Tip::start(slot), 0))
            }
            lift if root.codes() & lift.codes() != 0 => {
                self.shoots.push(root.child(lift.codes().trailing_zeros()), Tip::start(slot), 0)
            }
            _ => {}
        });
    }

    /// Makes a new level of the shoots, from place `first` on, and hands over their hits.
    fn visit(
        &mut self,
        query: TrieQuery<'_>,
        first: usize,
        collect: &mut Collector<'_>,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let Self { rings, items, shoots, readings, arrivals, diagonals, traced, .. } = self;
        // A line that has taken a step can go on in one lane only.
        if rings.is_straight && rings.longest_chain == 1 && !self.levels.is_empty() {
            visit::read(shoots, self.remainder.nodes(query), &rings.rings, Ring::codes_ahead, readings);
        } else {
            visit::read(shoots, self.remainder.nodes(query), &rings.rings, |ring, _| ring.codes_around, readings);
        }
        let least_class = query.least_class();
        let end = dispatch!(simd => visit::sort(simd, shoots, readings, least_class, items, first, arrivals));
        self.levels.push(Level { waiting: first..end, batch: first });
        if !query.automaton.is_every_slot_an_origin(Way::Backward) {
            arrivals.retain(|shoot| query.automaton.can_end(rings.slot_of(Tip(shoots.tips[shoot]).site())));
        }
        // Few paths cross, so they are followed like the rest, and dropped here.
        if diagonals.is_watching() && self.levels.len() >= 4 {
            meter.spend(arrivals.len * self.levels.len())?;
            traced.resize(self.levels.len(), 0);
            arrivals.retain(|shoot| {
                let cells = batch::trace(shoots, items, rings, shoot, traced);
                cells.iter_mut().for_each(|slot| *slot = query.automaton.cell_of(*slot));
                diagonals.allows_path(cells)
            });
        }
        self.remainder.translate(&mut arrivals.hits[..arrivals.len]);
        collect(Batch { arrivals, shoots, items, rings, depth: self.levels.len() }, meter)
    }

    /// Makes the shoots of the deepest items that are waiting. Returns `false` if none are.
    fn expand_next_batch(&mut self, query: TrieQuery<'_>) -> bool {
        while self.levels.pop_if(|level| level.waiting.is_empty()).is_some() {}
        let ancestors = if self.checks_reuse { self.levels.len().saturating_sub(1) } else { 0 };
        let Some(Level { waiting, batch, .. }) = self.levels.last_mut() else { return false };
        *batch = waiting.start;
        let expansion = Expansion {
            items: &self.items,
            waiting: waiting.clone(),
            ancestors,
            rings: &self.rings,
            nodes: self.remainder.nodes(query),
            codebook: query.trie.codebook(),
        };
        waiting.start = dispatch!(simd => expansion.run(simd, &mut self.shoots, &mut self.wild_steps));
        true
    }
}
