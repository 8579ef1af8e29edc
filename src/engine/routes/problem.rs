//! The input that the engines of the [portfolio](super::portfolio) share, and the trait that they implement.

use std::borrow::Cow;

use super::graph::{Analysis, ContractedGraph, Corridors, Graph};
use super::incumbent::Incumbent;
use super::semiring::{Total, Weights};
use crate::compile::{Blocks, Cell, Reuse, Stop, Topology};
use crate::engine::{CountRange, Meter};

/// Which paths count, beyond the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    /// Those whose number of cells is in this range.
    Lengths(CountRange),
    /// Those through every open cell once, and through these *waypoints* in order. They are open, and all different.
    Tours(&'a [Cell]),
}

impl<'a> Scope<'a> {
    pub(super) fn waypoints(self) -> &'a [Cell] {
        if let Self::Tours(waypoints) = self { waypoints } else { &[] }
    }

    /// Drops the nodes of `graph` that no path in scope can use. Also returns the number of cells that a path may have,
    /// with no maximum if the graph is too small to exceed it.
    pub(super) fn prune(
        self,
        graph: Graph,
        topology: &Topology,
        meter: &mut Meter,
    ) -> Result<(Graph, CountRange), Stop> {
        let (graph, mut range) = match self {
            Self::Lengths(range) if graph.repeats_cells => (graph, range),
            Self::Lengths(range) => (graph.without_dead_ends(meter)?, range),
            Self::Tours(_) => {
                // A tour never stays on a cell, and such steps would make the graph look one-way.
                let graph = if topology.reuse() == Reuse::Stay { graph.without_loops(meter)? } else { graph };
                (graph.trimmed(None, meter)?, CountRange { least: topology.open_count().max(1), most: None })
            }
        };
        range.most = range.most.filter(|&most| most < graph.len());
        Ok((graph, range))
    }
}

/// A search among the paths that use no cell twice.
pub(super) struct Problem<'a> {
    pub(super) graph: Graph,
    /// The same graph, with its corridors contracted where that is sound.
    pub(super) contracted: ContractedGraph,
    pub(super) analysis: Analysis,
    /// By node of `graph`, the cells on a shortest path to an end, its own included.
    pub(super) cells_to_end: Vec<u32>,
    /// The number of cells that a path may have.
    pub(super) range: CountRange,
    /// The range admits only paths through every node. No corridor is then contracted.
    pub(super) is_tour: bool,
    /// Whether every step can also be taken in reverse.
    pub(super) is_undirected: bool,
    /// Cells that a tour must visit in this order.
    pub(super) waypoints: &'a [Cell],
    pub(super) topology: &'a Topology,
    /// The 2x2 blocks in which a path must not cross itself, if it must not.
    pub(super) blocks: Option<Blocks>,
}

impl<'a> Problem<'a> {
    /// `graph` and `range` come from [`Scope::prune`]. Returns `None` if it is already plain that no path is long enough.
    pub(super) fn new(
        graph: Graph,
        range: CountRange,
        waypoints: &'a [Cell],
        weights: Weights<'_>,
        topology: &'a Topology,
        blocks: Option<Blocks>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let cells_to_end = graph.cells_to_end(meter)?;
        let neighbours = graph.neighbours(meter)?;
        let is_undirected = matches!(neighbours, Cow::Borrowed(_));
        let analysis = Analysis::new(&graph, &neighbours, weights, range.most.unwrap_or(usize::MAX), meter)?;
        if range.least > graph.len() || weights == Weights::Cells && analysis.upper_bound < range.least as Total {
            return Ok(None);
        }
        let is_tour = range.least == graph.len() && !graph.repeats_cells;
        // Contraction hides a corridor's cells and steps, which are needed to detect a repeated cell or a crossing. It also
        // stops the engines from pruning paths that cannot get long enough, since that counts one cell for each node.
        let may_contract = range.least <= 2 && !is_tour && !graph.repeats_cells && blocks.is_none();
        let corridors = if may_contract { Corridors::Contracted } else { Corridors::Kept };
        let contracted = ContractedGraph::new(&graph, &neighbours, weights, corridors, meter)?;
        Ok(Some(Self {
            graph,
            contracted,
            analysis,
            cells_to_end,
            range,
            is_tour,
            is_undirected,
            waypoints,
            topology,
            blocks,
        }))
    }
}

/// How an engine's time slice ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Paused,
    /// The search is exhaustive, so the incumbent is the answer.
    Finished,
    /// The problem does not fit the engine, or the engine has run out of memory.
    GaveUp,
}

/// A search that can be paused and resumed.
pub(super) trait Engine {
    /// Works until the meter has counted about `pause_at` steps. Even after an error, the incumbent has what was found.
    fn resume(&mut self, incumbent: &mut Incumbent<'_>, pause_at: u64, meter: &mut Meter) -> Result<Status, Stop>;
}
