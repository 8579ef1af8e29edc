//! Picks the engines for the number of paths.

use super::acyclic::Subgrid;
use super::answer::Extent;
use super::graph::Graph;
use super::incumbent::Goal;
use super::listing::{Lister, MOST_LISTED, PATIENCE_PER_CELL};
use super::portfolio::{self, Crossings};
use super::problem::Scope;
use super::semiring::Total;
use super::{uncrossed, walks};
use crate::compile::{Automaton, MoveSet, Stop};
use crate::engine::{CountMode, CountRange, Meter, PathCount};

/// The number of distinct sequences of cells.
pub(crate) fn count(automaton: &Automaton, range: CountRange, mode: CountMode, meter: &mut Meter) -> PathCount {
    let mut total = 0;
    match count_into(automaton, Scope::Lengths(range), mode, &mut total, meter) {
        Ok(Extent::Unbounded) if matches!(mode, CountMode::AtMost(_)) => PathCount::AtLeast(mode.enough()),
        Ok(Extent::Unbounded) => PathCount::Unbounded,
        outcome => mode.answer(total, outcome.map(|_| ())),
    }
}

/// For a count that may stop early, and would otherwise be left to an exponential search. Returns whether listing settled it. If not,
/// `count` is 0 again, unless the meter stopped.
fn count_by_listing(
    automaton: &Automaton,
    scope: Scope<'_>,
    enough: u64,
    count: &mut u64,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    // Tours have been listed already, and a listing has all the move sets at once.
    if enough > MOST_LISTED || matches!(scope, Scope::Tours(_)) || automaton.topology().move_sets().len() > 1 {
        return Ok(false);
    }
    let mut lister = Lister::new(automaton, scope, Vec::new(), meter)?;
    let patience = PATIENCE_PER_CELL * automaton.topology().cell_count() as u64;
    while *count < enough && lister.next_path(meter.steps() + patience, meter)?.is_some() {
        *count += 1;
    }
    let is_settled = *count == enough || lister.is_finished();
    if !is_settled {
        *count = 0;
    }
    Ok(is_settled)
}

/// `total` starts at 0. After an error it is a lower bound.
pub(super) fn count_into(
    automaton: &Automaton,
    mut scope: Scope<'_>,
    mode: CountMode,
    total: &mut u64,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let topology = automaton.topology();
    // If a path could lie in two move sets, a sum over them might count it twice. They then go in one graph.
    let move_sets: Vec<Option<MoveSet>> =
        if topology.may_share_steps() { vec![None] } else { topology.move_sets().iter().copied().map(Some).collect() };
    for move_set in move_sets {
        let mut count = 0;
        let extent = count_in_move_set(automaton, move_set, scope, mode, &mut count, meter);
        *total = mode.add_part(*total, count);
        if extent? == Extent::Unbounded {
            return Ok(Extent::Unbounded);
        }
        // A path of one cell lies in every move set, and is counted only in the first.
        match &mut scope {
            _ if *total >= mode.enough() => break,
            Scope::Lengths(range) => range.least = range.least.max(2),
            Scope::Tours(_) if topology.open_count() == 1 => break,
            Scope::Tours(_) => {}
        }
    }
    Ok(Extent::Finite)
}

/// `None` stands for all the move sets together. `count` starts at 0, and may or may not be left reduced by `mode`.
fn count_in_move_set(
    automaton: &Automaton,
    move_set: Option<MoveSet>,
    scope: Scope<'_>,
    mode: CountMode,
    count: &mut u64,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let topology = automaton.topology();
    // The linear method applies if the bounds on the length rule out nothing, but perhaps the paths of one cell.
    let count_if_acyclic = |range: CountRange, cells: Option<&Graph>, meter: &mut Meter| {
        let is_unbounded = range.least <= 2 && range.most.is_none_or(|most| most >= topology.cell_count());
        let move_set = move_set.filter(|_| is_unbounded && !topology.can_cross_itself())?;
        let subgrid = match cells {
            Some(graph) => Subgrid::of(automaton, move_set, &graph.cells),
            None => Subgrid::whole(automaton, move_set),
        };
        subgrid.count(range.least, mode, meter)
    };
    let finished = |meter: &Meter| meter.stop().map_or(Ok(Extent::Finite), Err);
    if let Scope::Lengths(range) = scope {
        if range.is_empty() {
            return Ok(Extent::Finite);
        }
        if let Some(paths) = count_if_acyclic(range, None, meter) {
            *count = paths;
            return finished(meter);
        }
    }
    let mut graph = match move_set {
        Some(move_set) => Graph::new(automaton, move_set, meter)?,
        None => Graph::of_all_move_sets(automaton, meter)?,
    };
    let enough = mode.enough();
    if topology.can_cross_itself() {
        if !topology.may_reuse() && count_by_listing(automaton, scope, enough, count, meter)? {
            return Ok(Extent::Finite);
        }
        return uncrossed::search(graph, topology, scope, Goal::Count { count, enough }, Total::MAX, meter);
    }
    // Where nodes share cells, even an acyclic graph can lead to one cell twice.
    if let Scope::Lengths(range) = scope
        && (topology.may_reuse() || !graph.repeats_cells)
    {
        // The cycles may all lie off the way from a start to an end.
        graph = graph.trimmed(range.most, meter)?;
        let is_acyclic = graph.is_acyclic(meter)?;
        if is_acyclic && let Some(paths) = count_if_acyclic(range, Some(&graph), meter) {
            *count = paths;
            return finished(meter);
        }
        if is_acyclic || topology.may_reuse() && range.most.is_some() {
            return walks::count(&graph, range, mode, count, meter).map(|()| Extent::Finite);
        }
        if topology.may_reuse() {
            return Ok(Extent::Unbounded);
        }
    }
    if count_by_listing(automaton, scope, enough, count, meter)? {
        return Ok(Extent::Finite);
    }
    let second_try = if let CountMode::Modulo(modulus) = mode { Some((graph.clone(), modulus)) } else { None };
    portfolio::run(graph, topology, scope, Goal::Count { count, enough }, Crossings::Ignored, meter)?;
    if *count == u64::MAX
        && let Some((graph, modulus)) = second_try
    {
        *count = portfolio::remainder(graph, topology, scope, modulus, meter)?.unwrap_or(u64::MAX);
    }
    Ok(Extent::Finite)
}
