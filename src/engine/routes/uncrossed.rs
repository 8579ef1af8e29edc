//! Routes that may not cross themselves. Two steps *cross* if they are the two diagonals of one 2x2 block of cells.
//!
//! The fast engines forget which steps a path took, so they ignore this rule. But their best path gives an upper bound, and
//! can usually be [repaired](uncross) without changing its total. Failing that, and for counting, paths are tried one by
//! one: by [branch and bound](super::exact::BranchAndBound), or if cells may be reused by [`uncrossed_walks`].

use super::answer::{Best, Extent};
use super::exact::uncrossed_walks;
use super::graph::Graph;
use super::incumbent::Goal;
use super::portfolio::{self, Crossings};
use super::problem::Scope;
use super::semiring::{Total, Weights};
use crate::compile::{Automaton, Cell, Stop, Topology};
use crate::engine::Meter;
use crate::engine::support::uncross;

/// The best path that does not cross itself, given `relaxed`, the best of those that may.
pub(super) fn best(
    automaton: &Automaton,
    scope: Scope<'_>,
    weights: Weights<'_>,
    mut relaxed: Best,
    meter: &mut Meter,
) -> Best {
    let topology = automaton.topology();
    let is_repaired = match &mut relaxed {
        Best::None => true,
        // The repair reverses parts of the path, which can reorder the waypoints.
        Best::Found(route) => {
            uncross(topology, &mut route.cells, meter) && has_waypoints_in_order(topology, &route.cells, scope)
        }
        Best::Unbounded => false,
    };
    if is_repaired {
        return relaxed;
    }
    let upper_bound = relaxed.total().unwrap_or(Total::MAX);
    let mut best = Best::None;
    for &move_set in topology.move_sets() {
        let Ok(graph) = Graph::new(automaton, move_set, meter) else { break };
        match search(graph, topology, scope, Goal::Best { weights, best: &mut best }, upper_bound, meter) {
            Ok(Extent::Finite) => {}
            Ok(Extent::Unbounded) => return Best::Unbounded,
            Err(_) => break,
        }
    }
    best
}

fn has_waypoints_in_order(topology: &Topology, path: &[Cell], scope: Scope<'_>) -> bool {
    let Scope::Tours(waypoints) = scope else { return true };
    let mut index_in_path = vec![0; topology.cell_count()];
    for (index, &cell) in path.iter().enumerate() {
        index_in_path[cell as usize] = index;
    }
    waypoints.is_sorted_by_key(|&cell| index_in_path[cell as usize])
}

/// Tries the paths one by one, and stops early at one whose total is `upper_bound`.
pub(super) fn search(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    goal: Goal<'_>,
    upper_bound: Total,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let graph = match scope {
        Scope::Lengths(range) if range.is_empty() => return Ok(Extent::Finite),
        Scope::Lengths(range) if topology.may_reuse() => {
            return uncrossed_walks::run(&graph.trimmed(range.most, meter)?, topology, range, goal, upper_bound, meter);
        }
        Scope::Lengths(range) => graph.trimmed(range.most, meter)?,
        Scope::Tours(_) => graph,
    };
    portfolio::run(graph, topology, scope, goal, Crossings::Forbidden { upper_bound }, meter)?;
    Ok(Extent::Finite)
}
