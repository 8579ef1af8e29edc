//! Where weights are negative, the heaviest path is a cheapest path, which [Dijkstra's algorithm](crate::engine::cheapest) finds.
//!
//! Positive weights are taken as 0. The path is then no longer sure to be the heaviest, but is a good one to have to beat.

use super::answer::{Best, Route};
use super::semiring::Weights;
use crate::compile::{Automaton, Movement};
use crate::engine::Meter;
use crate::engine::cheapest::{Expander, Memory, Model, Query, Step, cheapest_path};
use crate::grid::{Pos, Shape};

/// How far a weight is below 0.
fn loss(weight: i64) -> u64 {
    weight.min(0).unsigned_abs()
}

/// Each cell costs its [`loss`].
struct Losses<'a> {
    weights: &'a [i64],
    shape: Shape,
}

impl Model for Losses<'_> {
    type State = ();
    const HAS_UNIT_COSTS: bool = false;
    const IS_STATELESS: bool = true;

    fn first_state(&self) {}

    fn next_state(&mut self, (): (), _: Step) -> Option<()> {
        Some(())
    }

    fn start_cost(&mut self, pos: Pos) -> Option<u64> {
        Some(loss(self.weights[self.shape.index_of(pos)]))
    }

    fn cost_after(&mut self, cost: u64, (): (), step: Step) -> Option<u64> {
        Some(loss(self.weights[step.to as usize]).saturating_add(cost))
    }

    fn is_goal(&mut self, _: Pos, (): ()) -> bool {
        true
    }
}

/// The path of any length that loses the least. It has no cell twice, and does not cross itself if it may not. `None` if it could
/// not be found. `movement` is what `automaton` was compiled from.
pub(super) fn least_loss(
    automaton: &Automaton,
    movement: &Movement<'_>,
    weights: &[i64],
    meter: &mut Meter,
) -> Option<Best> {
    let mut expander = Expander::new(Losses { weights, shape: automaton.topology().shape() });
    let found = cheapest_path(Query::new(automaton, movement, &mut expander, &mut Memory::default(), meter));
    let to_route = |cells: Vec<_>| Route { total: Weights::ByCell(weights).sum(&cells), cells };
    Some(found.ok()?.map_or(Best::None, |found| Best::Found(to_route(found.cells))))
}
