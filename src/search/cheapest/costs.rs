//! The strategies for the cost of reaching each cell.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::builder::Cheapest;
use super::cost::{Sealed, Total};
use super::parts::{Pricing, Transition};
use super::run::ask;
use crate::engine::cheapest::{Expander, Model, for_each_level};
use crate::grid::{Grid, Pos};
use crate::hash::FastMap;
use crate::search::{Context, IgnoresKeys, InputError, Searcher, Strategy};

/// Answers with a grid of costs. [`Cheapest::costs`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CheapestCosts<C>(C);

/// Answers with cells and their costs. [`Cheapest::within`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct CheapestWithin<C> {
    cheapest: C,
    /// In the engine's form. `None` if it is negative, so that nothing is within it.
    radius: Option<u64>,
}

impl<S, T, P: Pricing<S>> Cheapest<S, T, P> {
    /// Asks for the cost of the cheapest path to each cell, in any state, or `None` where there is no path. The rules' ends play no
    /// part. In a partial result, every cost is right, and far cells have none yet.
    ///
    /// ```
    /// use gridseek::{Cheapest, Four, Grid, Rules};
    ///
    /// let mud = Grid::from_rows([[1.0, 2.5], [0.5, 1.0]])?;
    /// let costs = mud.search(Rules::new(Four).starts([(0, 0)]), Cheapest::new().cost(|step| mud[step]).costs())?;
    /// assert_eq!(costs[(1, 1)], Some(1.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn costs(self) -> CheapestCosts<Self> {
        CheapestCosts(self)
    }

    /// Asks for the cells that cost at most `radius` to reach, each with its cost, from the cheapest. The rules' ends play no part.
    /// A partial result is the start of that list.
    ///
    /// ```
    /// use gridseek::{Cheapest, Four, Searcher, Shape};
    ///
    /// let map = Searcher::of_shape(Shape::new(100, 100)?, Four)?;
    /// assert_eq!(map.starting_at([(50, 50)])?.search(Cheapest::new().within(2))?.len(), 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn within(self, radius: P::Total) -> CheapestWithin<Self> {
        CheapestWithin {
            cheapest: self,
            radius: radius.added_to(0).map(|radius| radius.saturating_add(P::Total::TOLERANCE)),
        }
    }
}

/// By cell, `convert` of its least cost.
pub(in crate::search) fn costs_by_cell<K, M: Model, C: Copy>(
    searcher: &Searcher<'_, K>,
    model: M,
    context: &mut Context<'_>,
    convert: impl Fn(u64) -> C,
) -> Result<Grid<Option<C>>, InputError> {
    let topology = searcher.automaton.topology();
    let mut costs = vec![None; topology.cell_count()];
    let may_repeat_cells = !M::IS_STATELESS || searcher.rules.movement().is_straight;
    // Once every cell has a cost, further states can change nothing.
    let mut cells_left = topology.open_count();
    ask(searcher, &mut Expander::new(model), context, |query| {
        for_each_level(query, None, &mut |cost, visits| {
            let cost = convert(cost);
            if may_repeat_cells {
                for visit in visits {
                    let known = &mut costs[visit.cell as usize];
                    cells_left -= usize::from(known.is_none());
                    known.get_or_insert(cost);
                }
            } else {
                // Only writing is far quicker, since it need not wait for memory.
                visits.iter().for_each(|visit| costs[visit.cell as usize] = Some(cost));
                cells_left -= visits.len();
            }
            if cells_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })?;
    Ok(Grid::from_vec(searcher.shape(), costs).expect("there is an entry for each cell"))
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>> Strategy<K, IgnoresKeys>
    for CheapestCosts<Cheapest<S, T, P>>
{
    type Output = Grid<Option<P::Total>>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        costs_by_cell(searcher, self.0, context, Total::decode)
    }
}

impl<K, S: Copy + Eq + Hash, T: Transition<S>, P: Pricing<S>> Strategy<K, IgnoresKeys>
    for CheapestWithin<Cheapest<S, T, P>>
{
    type Output = Vec<(Pos, P::Total)>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        let Some(radius) = self.radius else { return Ok(Vec::new()) };
        let topology = searcher.automaton.topology();
        let may_repeat_cells = !T::IS_STATELESS || searcher.rules.movement().is_straight;
        let mut listed = FastMap::default();
        let mut cells = Vec::with_capacity(topology.cell_count().min(256));
        ask(searcher, &mut Expander::new(self.cheapest), context, |query| {
            for_each_level(query, Some(radius), &mut |cost, visits| {
                let level = visits.iter().map(|visit| visit.cell);
                let with_cost = |cell| (topology.pos_of(cell), Total::decode(cost));
                if may_repeat_cells {
                    cells.extend(level.filter(|&cell| listed.insert(cell, ()).is_none()).map(with_cost));
                } else {
                    cells.extend(level.map(with_cost));
                }
                ControlFlow::Continue(())
            })
        })?;
        Ok(cells)
    }
}
