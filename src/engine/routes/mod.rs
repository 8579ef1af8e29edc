//! **Routes**: the best path of any length, and the number of paths. What the cells hold plays no part.
//!
//! Both are one computation under two [semirings](semiring). This file picks the engine for each [`MoveSet`], which is the
//! steps that one path may mix: all of them, or under straight-line rules those of one direction.
//!
//! | The steps | Engine |
//! |---|---|
//! | Run out within a few moves | [`peel`], for the longest path |
//! | Make no cycle | [`acyclic`]; with bounds on the length, [`walks`] |
//! | Make cycles, and cells may be reused | [`walks`] |
//! | Make cycles, with no cell twice | A [`portfolio`] of several engines |
//! | Could cross, and may not | [`uncrossed`] |

mod acyclic;
mod answer;
mod exact;
mod graph;
mod incumbent;
mod peel;
mod portfolio;
mod posa;
mod problem;
mod scheduling;
mod semiring;
#[cfg(test)]
mod tests;
mod uncrossed;
mod walks;

use answer::Extent;
pub(crate) use answer::{Best, Route};
use graph::Graph;
use incumbent::Goal;
use portfolio::Crossings;
pub(crate) use problem::Scope;
use semiring::Total;
pub(crate) use semiring::Weights;

use crate::compile::{Automaton, MoveSet, Stop, Way};
use crate::engine::{CountRange, Meter, PathCount};

/// The path with the greatest total. If the meter stops, it is the best so far.
pub(crate) fn best(automaton: &Automaton, scope: Scope<'_>, weights: Weights<'_>, meter: &mut Meter) -> Best {
    let mut best = Best::None;
    for &move_set in automaton.topology().move_sets() {
        let mut of_move_set = Best::None;
        let outcome = best_of_move_set(automaton, move_set, scope, weights, &mut of_move_set, meter);
        best.keep_better(of_move_set);
        if outcome.is_err() || best == Best::Unbounded {
            break;
        }
    }
    if automaton.topology().can_cross_itself() { uncrossed::best(automaton, scope, weights, best, meter) } else { best }
}

/// Ignores any rule against crossing. The answer goes in `best`, so that a partial one survives an error.
fn best_of_move_set(
    automaton: &Automaton,
    move_set: MoveSet,
    scope: Scope<'_>,
    weights: Weights<'_>,
    best: &mut Best,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let topology = automaton.topology();
    let Scope::Lengths(range) = scope else {
        let graph = Graph::new(automaton, move_set, meter)?;
        return portfolio::run(graph, topology, scope, Goal::Best { weights, best }, Crossings::Ignored, meter);
    };
    if range.is_empty() {
        return Ok(());
    }
    if weights == Weights::Cells
        && let Some(longest) = peel::longest(automaton, move_set, meter)?
        && let Some(fitted) = fit_to_range(automaton, longest, range, weights)
    {
        *best = fitted;
        return Ok(());
    }
    let (graph, order) = Graph::new(automaton, move_set, meter)?.into_ordered(range.most, meter)?;
    if let Some(order) = order {
        if let Some(fitted) = fit_to_range(automaton, acyclic::best(&graph, &order, weights, meter), range, weights) {
            *best = fitted;
            return meter.stop().map_or(Ok(()), Err);
        }
        return walks::best(&graph, range, weights, best, meter);
    }
    // If no weight is positive, the best walk gains nothing by revisiting a cell, so it is a shortest-path problem.
    let is_shortest_path = range.least == 1 && graph.cells.iter().all(|&cell| weights.of(cell) <= 0);
    if !topology.may_reuse() && !is_shortest_path {
        portfolio::run(graph, topology, scope, Goal::Best { weights, best }, Crossings::Ignored, meter)
    } else if weights == Weights::Cells && range.most.is_none() {
        *best = Best::Unbounded;
        Ok(())
    } else {
        walks::best(&graph, range, weights, best, meter)
    }
}

/// Derives the best path within `range` from the best of any length. `None` if that takes another search.
fn fit_to_range(automaton: &Automaton, of_any_length: Best, range: CountRange, weights: Weights<'_>) -> Option<Best> {
    let Best::Found(mut route) = of_any_length else { return Some(of_any_length) };
    let len = route.cells.len();
    if range.admits(len) {
        return Some(Best::Found(route));
    }
    if weights != Weights::Cells {
        return None;
    }
    let Some(most) = range.most.filter(|&most| len > most) else { return Some(Best::None) };
    // The longest path is too long. A prefix will do if it stops on an end, and a suffix if it begins on a start.
    if automaton.origins(Way::Backward).contains(route.cells[most - 1]) {
        route.cells.truncate(most);
    } else if automaton.origins(Way::Forward).contains(route.cells[len - most]) {
        route.cells.drain(..len - most);
    } else {
        return None;
    }
    Some(Best::Found(Route { total: most as Total, ..route }))
}

/// The number of distinct sequences of cells.
pub(crate) fn count(automaton: &Automaton, scope: Scope<'_>, meter: &mut Meter) -> PathCount {
    let mut total = 0;
    match count_all_move_sets(automaton, scope, &mut total, meter) {
        Ok(Extent::Unbounded) => PathCount::Unbounded,
        outcome => PathCount::of(total, outcome.map(|_| ())),
    }
}

fn count_all_move_sets(
    automaton: &Automaton,
    mut scope: Scope<'_>,
    total: &mut u64,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let topology = automaton.topology();
    if topology.may_share_steps() {
        // A path could lie in two move sets, so a sum over the move sets might count it twice.
        return count_in_graph(Graph::of_all_move_sets(automaton, meter)?, automaton, scope, total, meter);
    }
    for &move_set in topology.move_sets() {
        let graph = Graph::new(automaton, move_set, meter)?;
        let is_one_cell = graph.len() == 1;
        let mut count = 0;
        let extent = count_in_graph(graph, automaton, scope, &mut count, meter);
        *total = total.saturating_add(count);
        if extent? == Extent::Unbounded {
            return Ok(Extent::Unbounded);
        }
        // A path of one cell lies in every move set, and is counted only in the first.
        match &mut scope {
            Scope::Lengths(range) => range.least = range.least.max(2),
            Scope::Tours(_) if is_one_cell => break,
            Scope::Tours(_) => {}
        }
    }
    Ok(Extent::Finite)
}

/// `count` starts at 0. After an error it is a lower bound.
fn count_in_graph(
    graph: Graph,
    automaton: &Automaton,
    scope: Scope<'_>,
    count: &mut u64,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let topology = automaton.topology();
    if topology.can_cross_itself() {
        return uncrossed::search(graph, topology, scope, Goal::Count(count), Total::MAX, meter);
    }
    let graph = match scope {
        Scope::Lengths(range) if range.is_empty() => return Ok(Extent::Finite),
        Scope::Tours(_) => graph,
        // Where nodes share cells, even an acyclic graph can lead to one cell twice.
        Scope::Lengths(_) if graph.repeats_cells && !topology.may_reuse() => graph,
        Scope::Lengths(range) => match graph.into_ordered(range.most, meter)? {
            (graph, Some(order)) if range.least <= 2 && range.most.is_none_or(|most| most >= graph.len()) => {
                return acyclic::count(&graph, &order, range.least, count, meter).map(|()| Extent::Finite);
            }
            (graph, None) if !topology.may_reuse() => graph,
            (_, None) if range.most.is_none() => return Ok(Extent::Unbounded),
            (graph, _) => return walks::count(&graph, range, count, meter).map(|()| Extent::Finite),
        },
    };
    portfolio::run(graph, topology, scope, Goal::Count(count), Crossings::Ignored, meter)?;
    Ok(Extent::Finite)
}
