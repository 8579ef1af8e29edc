//! **Routes**: the best path of any length, and the number of paths. What the cells hold plays no part.
//!
//! Both are one computation under two [algebras](algebra), on a [`Graph`] of one move set's steps:
//!
//! | The steps | Engine |
//! |---|---|
//! | Run out within a few moves | [`peel`], for the longest path |
//! | Make no cycle | [`acyclic`]; with bounds on the length, [`walks`] |
//! | Make cycles, and cells may be reused | [`walks`] |
//! | Make cycles, with no cell twice | A [`contest`] of several engines |
//! | Could cross, and may not | [`uncrossed`] |

mod acyclic;
mod exact;
mod graph;
mod heuristic;
mod peel;
mod portfolio;
mod problem;
mod semiring;
mod shares;
mod uncrossed;
mod walks;

use graph::Graph;
use problem::{Crossings, Goal};
use semiring::Total;
pub(crate) use semiring::Weights;

use super::support::{CountRange, Meter, PathCount};
use crate::compile::{Automaton, Cell, MoveSet, Stop, Way};

/// Which paths count, beyond the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    Lengths(CountRange),
    /// Through every open cell once, and through these in order. They are open, and all different.
    Tours(&'a [Cell]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    /// Not empty.
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: Total,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Best {
    #[default]
    None,
    Found(Route),
    Unbounded,
}

impl Best {
    fn total(&self) -> Option<Total> {
        match self {
            Self::None => None,
            Self::Found(route) => Some(route.total),
            Self::Unbounded => Some(Total::MAX),
        }
    }

    fn keep_better(&mut self, other: Self) {
        if other.total() > self.total() {
            *self = other;
        }
    }
}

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

fn best_of_move_set(
    automaton: &Automaton,
    move_set: MoveSet,
    scope: Scope<'_>,
    weights: Weights<'_>,
    best: &mut Best,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Scope::Lengths(range) = scope else {
        let graph = Graph::of(automaton, move_set, meter)?;
        return portfolio::run(
            graph,
            automaton.topology(),
            scope,
            Goal::Best { weights, best },
            Crossings::Ignored,
            meter,
        );
    };
    if range.is_empty() {
        return Ok(());
    }
    let fit = |free: Best, best: &mut Best| {
        fit_to_band(automaton, free, range, weights).map(|fitted| *best = fitted).is_some()
    };
    if weights == Weights::Cells
        && let Some(longest) = peel::longest(automaton, move_set, meter)?
        && fit(longest, best)
    {
        return Ok(());
    }
    let (graph, order) = Graph::of(automaton, move_set, meter)?.into_ordered(range.most, meter)?;
    // If no cell gains, the best walk gains nothing by coming back to one.
    let is_lightest = range.least == 1 && graph.cells.iter().all(|&cell| weights.of(cell) <= 0);
    match order {
        Some(order) if fit(acyclic::best(&graph, &order, weights, meter), best) => meter.stop().map_or(Ok(()), Err),
        None if !automaton.topology().may_reuse() && !is_lightest => {
            portfolio::run(graph, automaton.topology(), scope, Goal::Best { weights, best }, Crossings::Ignored, meter)
        }
        None if weights == Weights::Cells && range.most.is_none() => {
            *best = Best::Unbounded;
            Ok(())
        }
        Some(_) | None => walks::best(&graph, range, weights, best, meter),
    }
}

/// The best path within `range`, if it follows from `free`, the best of any length.
fn fit_to_band(automaton: &Automaton, free: Best, range: CountRange, weights: Weights<'_>) -> Option<Best> {
    let Best::Found(mut route) = free else { return Some(free) };
    let (len, most) = (route.cells.len(), range.most.unwrap_or(usize::MAX));
    let is_origin = |way, place: usize| automaton.origins(way).contains(route.cells[place]);
    match weights {
        _ if range.admits(len) => return Some(Best::Found(route)),
        Weights::Cells if len < range.least => return Some(Best::None),
        Weights::Cells if is_origin(Way::Backward, most - 1) => route.cells.truncate(most),
        Weights::Cells if is_origin(Way::Forward, len - most) => _ = route.cells.drain(..len - most),
        Weights::Cells | Weights::ByCell(_) => return None,
    }
    Some(Best::Found(Route { total: most as Total, ..route }))
}

/// The number of distinct sequences of cells.
pub(crate) fn count(automaton: &Automaton, scope: Scope<'_>, meter: &mut Meter) -> PathCount {
    let mut total = 0;
    match add_paths(automaton, scope, &mut total, meter) {
        Ok(Extent::Endless) => PathCount::Unbounded,
        outcome => PathCount::of(total, outcome.map(|_| ())),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Finite,
    Endless,
}

fn add_paths(automaton: &Automaton, mut scope: Scope<'_>, total: &mut u64, meter: &mut Meter) -> Result<Extent, Stop> {
    let topology = automaton.topology();
    if topology.may_share_steps() {
        return add_paths_of(Graph::of_lines(automaton, meter)?, automaton, scope, total, meter);
    }
    for &move_set in topology.move_sets() {
        let graph = Graph::of(automaton, move_set, meter)?;
        let is_one_cell = graph.len() == 1;
        if add_paths_of(graph, automaton, scope, total, meter)? == Extent::Endless {
            return Ok(Extent::Endless);
        }
        // A path of one cell lies in every move set, and counts in the first.
        match &mut scope {
            Scope::Lengths(range) => range.least = range.least.max(2),
            Scope::Tours(_) if is_one_cell => break,
            Scope::Tours(_) => {}
        }
    }
    Ok(Extent::Finite)
}

fn add_paths_of(
    graph: Graph,
    automaton: &Automaton,
    scope: Scope<'_>,
    total: &mut u64,
    meter: &mut Meter,
) -> Result<Extent, Stop> {
    let mut count = 0;
    if automaton.topology().can_cross_itself() {
        let extent =
            uncrossed::try_each(graph, automaton.topology(), scope, Goal::Count(&mut count), Total::MAX, meter);
        *total = total.saturating_add(count);
        return extent;
    }
    let outcome = match scope {
        Scope::Lengths(range) if range.is_empty() => Ok(()),
        Scope::Tours(_) => {
            portfolio::run(graph, automaton.topology(), scope, Goal::Count(&mut count), Crossings::Ignored, meter)
        }
        // An order of such nodes does not show that no cell comes twice.
        Scope::Lengths(_) if graph.repeats_cells && !automaton.topology().may_reuse() => {
            portfolio::run(graph, automaton.topology(), scope, Goal::Count(&mut count), Crossings::Ignored, meter)
        }
        Scope::Lengths(range) => match graph.into_ordered(range.most, meter)? {
            (graph, Some(order)) if range.least <= 2 && range.most.is_none_or(|most| most >= graph.len()) => {
                acyclic::count(&graph, &order, range.least, &mut count, meter)
            }
            (graph, None) if !automaton.topology().may_reuse() => {
                portfolio::run(graph, automaton.topology(), scope, Goal::Count(&mut count), Crossings::Ignored, meter)
            }
            (_, None) if range.most.is_none() => return Ok(Extent::Endless),
            (graph, _) => walks::count(&graph, range, &mut count, meter),
        },
    };
    *total = total.saturating_add(count);
    outcome.map(|()| Extent::Finite)
}
