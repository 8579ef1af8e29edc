//! Routes that may not cross themselves.
//!
//! The engines with tables forget which steps a path took, so they cannot heed that. But their best path is a ceiling, and
//! can mostly be [uncrossed](crate::engine::uncross). Failing that, and for counting, paths are tried one by one: by the
//! backtracker, or with revisits by the [winder](super::winder).

use super::exact::uncrossed_walks;
use super::graph::Graph;
use super::problem::{Crossings, Goal};
use super::semiring::{Total, Weights};
use super::{Best, Extent, Scope, portfolio};
use crate::compile::{Automaton, Cell, Stop, Topology};
use crate::engine::support::{Meter, uncross};

/// `free` is the best of the paths that may cross.
pub(super) fn best(
    automaton: &Automaton,
    scope: Scope<'_>,
    weights: Weights<'_>,
    mut free: Best,
    meter: &mut Meter,
) -> Best {
    let topology = automaton.topology();
    let is_legal = match &mut free {
        Best::None => true,
        Best::Found(route) => uncross(topology, &mut route.cells, meter) && keeps_order(topology, &route.cells, scope),
        Best::Unbounded => false,
    };
    if is_legal {
        return free;
    }
    let (mut best, ceiling) = (Best::None, free.total().unwrap_or(Total::MAX));
    for &move_set in topology.move_sets() {
        let goal = Goal::Best { weights, best: &mut best };
        match Graph::of(automaton, move_set, meter)
            .and_then(|graph| try_each(graph, topology, scope, goal, ceiling, meter))
        {
            Ok(Extent::Finite) => {}
            Ok(Extent::Endless) => return Best::Unbounded,
            Err(_) => break,
        }
    }
    best
}

fn keeps_order(topology: &Topology, path: &[Cell], scope: Scope<'_>) -> bool {
    let Scope::Tours(waypoints) = scope else { return true };
    let mut places = vec![0; topology.cell_count()];
    path.iter().enumerate().for_each(|(place, &cell)| places[cell as usize] = place);
    waypoints.is_sorted_by_key(|&cell| places[cell as usize])
}

/// It ends at a path whose total is `ceiling`.
pub(super) fn try_each(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    goal: Goal<'_>,
    ceiling: Total,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let graph = match scope {
        Scope::Lengths(range) if range.is_empty() => return Ok(Extent::Finite),
        Scope::Lengths(range) if topology.may_reuse() => {
            return uncrossed_walks::run(&graph.trimmed(range.most, meter)?, topology, range, goal, ceiling, meter);
        }
        Scope::Lengths(range) => graph.trimmed(range.most, meter)?,
        Scope::Tours(_) => graph,
    };
    portfolio::run(graph, topology, scope, goal, Crossings::Heeded { ceiling }, meter).map(|()| Extent::Finite)
}
