//! The strategies for one cheapest path, and for its cost alone.

use std::hash::Hash;

use super::builder::Cheapest;
use super::cost::Total;
use super::parts::{Goal, Pricing, Transition};
use super::run::ask;
use crate::engine::cheapest::{Expander, cheapest_path, least_cost};
use crate::grid::Path;
use crate::search::{Context, IgnoresKeys, InputError, Searcher, Strategy};

/// What [`Cheapest`] finds: a path, its cost as a `u64` or an `f64`, and the state `S` that it ends in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheapestPath<Total = u64, S = ()> {
    /// Boxed, so that a `Result` that holds one stays small.
    path: Box<Path>,
    cost: Total,
    state: S,
}

impl<Total: Copy, S: Copy> CheapestPath<Total, S> {
    /// Its cells, from the start to the goal.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes the path out.
    pub fn into_path(self) -> Path {
        *self.path
    }

    /// What it costs. By default that is its number of steps, which is one fewer than its cells.
    pub fn cost(&self) -> Total {
        self.cost
    }

    /// The state on its last cell.
    pub fn state(&self) -> S {
        self.state
    }
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>, G: Goal<S>> Strategy<K, IgnoresKeys>
    for Cheapest<S, T, P, G>
{
    type Output = Option<CheapestPath<P::Total, S>>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        let mut expander = Expander::new(self);
        let found = ask(searcher, &mut expander, context, cheapest_path)?.flatten();
        Ok(found.map(|found| CheapestPath {
            path: searcher.automaton.path(&found.cells).into(),
            cost: Total::decode(found.cost),
            state: expander.state_of(found.goal),
        }))
    }
}

/// Answers with a cost. [`Cheapest::least_cost`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CheapestLeastCost<C>(C);

impl<S, T, P, G> Cheapest<S, T, P, G> {
    /// Asks only for the cost of the cheapest path, or `None` if there is no way. That is a little quicker, and takes far less memory.
    pub fn least_cost(self) -> CheapestLeastCost<Self> {
        CheapestLeastCost(self)
    }
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>, G: Goal<S>> Strategy<K, IgnoresKeys>
    for CheapestLeastCost<Cheapest<S, T, P, G>>
{
    type Output = Option<P::Total>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        Ok(ask(searcher, &mut Expander::new(self.0), context, least_cost)?.flatten().map(Total::decode))
    }
}
