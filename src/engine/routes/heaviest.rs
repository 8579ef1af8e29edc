//! Picks the engines for the longest or the heaviest path.

use super::acyclic::Subgrid;
use super::answer::{Best, Route};
use super::graph::Graph;
use super::incumbent::Goal;
use super::portfolio::{self, Crossings};
use super::problem::Scope;
use super::semiring::{Total, Weights};
use super::{lightest, peel, uncrossed, walks};
use crate::compile::{Automaton, MoveSet, Movement, Origins, Reuse, Stop, Way};
use crate::engine::{CountRange, Meter};

/// The path with the most cells. If the meter stops, it is the best so far.
pub(crate) fn longest(automaton: &Automaton, range: CountRange, meter: &mut Meter) -> Best {
    best(automaton, Scope::Lengths(range), Weights::Cells, Best::None, meter)
}

/// The path with the greatest sum of `weights`, which are by cell. `movement` is what `automaton` was compiled from.
pub(crate) fn heaviest(
    automaton: &Automaton,
    movement: &Movement<'_>,
    range: CountRange,
    weights: &[i64],
    meter: &mut Meter,
) -> Best {
    let mut known = Best::None;
    // The bounds on the length are left out at first, since they often rule out nothing that would win.
    // With a free end, the path that loses least is a single cell, which is worth knowing only if no cell gains.
    let has_fixed_ends = Way::BOTH.into_iter().all(|way| matches!(automaton.origins(way), Origins::Only(_)));
    // With no cell twice, every path has the only start and the only end once, so their weights cannot change which is best.
    let is_only = |way, cell| matches!(automaton.origins(way), Origins::Only(cells) if **cells == [cell]);
    let is_on_every_path = |cell| movement.reuse == Reuse::Never && Way::BOTH.into_iter().any(|way| is_only(way, cell));
    let has_gains = (0..).zip(weights).any(|(cell, &weight)| weight > 0 && !is_on_every_path(cell));
    if (has_fixed_ends || !has_gains) && weights.iter().any(|&weight| weight < 0) {
        match lightest::least_loss(automaton, movement, weights, meter) {
            Some(Best::None) => return Best::None,
            Some(Best::Found(route)) if range.admits(route.cells.len()) => known = Best::Found(route),
            Some(Best::Found(_) | Best::Unbounded) | None => {}
        }
        if known != Best::None && !has_gains {
            return known;
        }
    }
    best(automaton, Scope::Lengths(range), Weights::ByCell(weights), known, meter)
}

/// The path with the greatest total. It is no worse than `known`, which is a legal path or none, even if the meter stops.
pub(super) fn best(
    automaton: &Automaton,
    scope: Scope<'_>,
    weights: Weights<'_>,
    known: Best,
    meter: &mut Meter,
) -> Best {
    let topology = automaton.topology();
    let mut best = known.clone();
    for &move_set in topology.move_sets() {
        if best_of_move_set(automaton, move_set, scope, weights, &mut best, meter).is_err() || best == Best::Unbounded {
            break;
        }
    }
    if topology.can_cross_itself() {
        best = uncrossed::best(automaton, scope, weights, best, meter);
        best.keep_better(known);
    }
    best
}

/// Improves on `best`, which therefore survives an error. It ignores any rule against crossing.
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
    // Each of these gives the best path of any length, or `None` if it does not apply.
    let peeled = if weights == Weights::Cells { peel::longest(automaton, move_set, meter)? } else { None };
    let of_any_length = peeled.or_else(|| Subgrid::whole(automaton, move_set).best(weights, meter));
    let is_acyclic = of_any_length.is_some();
    if let Some(fitted) = of_any_length.and_then(|path| fit_to_range(automaton, path, range, weights)) {
        best.keep_better(fitted);
        return meter.stop().map_or(Ok(()), Err);
    }
    let graph = Graph::new(automaton, move_set, meter)?.trimmed(range.most, meter)?;
    if is_acyclic {
        return walks::best(&graph, range, weights, best, meter);
    }
    // The cycles may all lie off the way from a start to an end.
    if graph.is_acyclic(meter)? {
        let of_any_length = Subgrid::of(automaton, move_set, &graph.cells).best(weights, meter);
        let Some(fitted) = of_any_length.and_then(|path| fit_to_range(automaton, path, range, weights)) else {
            return walks::best(&graph, range, weights, best, meter);
        };
        best.keep_better(fitted);
        return meter.stop().map_or(Ok(()), Err);
    }
    // If no weight is positive, the best walk gains nothing by revisiting a cell, and so is a path.
    let is_best_walk_a_path = range.least == 1 && graph.cells.iter().all(|&cell| weights.of(cell) <= 0);
    if !topology.may_reuse() && !is_best_walk_a_path {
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
