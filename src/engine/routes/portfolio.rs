//! Paths with no cell twice, among cycles. The problem is NP-hard, and no one engine is best, so they take turns.
//!
//! | Engine | Wins when |
//! |---|---|
//! | [`Backtracker`] | Paths are short or few. It needs no tables, so it is the last resort |
//! | [`Lister`] | The same, for counting |
//! | [`Rotor`] | A path reaches the [ceiling](super::ceiling), as a tour does |
//! | [`Frontier`] | The grid is narrow, or a maze |
//! | [`Memoized`] | The grid is small, or falls into small groups |
//!
//! They share one [`Standing`]. The contest ends when an engine has tried everything, or the standing cannot be beaten.

use std::borrow::Cow;

use super::Scope;
use super::exact::{Backtracker, Frontier, Lister, Memoized};
use super::graph::{Corridors, Graph, Groups, Network, upper_bound};
use super::heuristic::Rotor;
use super::problem::{Contestant, Crossings, Goal, Problem, Standing, Turn};
use super::semiring::{Algebra, Greatest, Number, Total, Weights};
use super::shares::{RouteEngine, RouteFacts, share};
use crate::compile::{Stop, Topology};
use crate::engine::support::{CountRange, Meter, Node};

/// Paths of up to this many cells are too few to repay a table.
const SHORT_ROUTE: usize = 7;
/// For each thousand nodes: some microseconds.
const STEPS_PER_TURN: u64 = 1 << 11;

pub(super) fn run(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    goal: Goal<'_>,
    crossings: Crossings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let weights = goal.weights();
    let (blocks, ceiling) = match crossings {
        Crossings::Ignored => (None, Total::MAX),
        Crossings::Heeded { ceiling } => (topology.own_blocks(), ceiling),
    };
    let (graph, mut range, waypoints) = match scope {
        Scope::Lengths(range) if graph.repeats_cells => (graph, range, &[][..]),
        Scope::Lengths(range) => (graph.without_dead_ends(meter)?, range, &[][..]),
        Scope::Tours(waypoints) => {
            (graph.trimmed(None, meter)?, CountRange { least: topology.open_count().max(1), most: None }, waypoints)
        }
    };
    range.most = range.most.filter(|&most| most < graph.len());
    let is_short = range.most.is_some_and(|most| most <= SHORT_ROUTE);
    let to_end = graph.lengths_to_end(meter)?;
    if is_short && blocks.is_none() && matches!((&goal, scope), (Goal::Count(_), Scope::Lengths(_))) {
        let mut lister = Lister::new(&graph, range, &to_end, topology);
        return lister.take_turn(&mut Standing::new(goal, Total::MAX), u64::MAX, meter).map(|_| ());
    }
    let touching = graph.touching(meter)?;
    let survey = upper_bound::survey(&graph, &touching, weights, range.most.unwrap_or(usize::MAX), meter)?;
    if range.least > graph.len() || weights == Weights::Cells && survey.ceiling < range.least as Total {
        return Ok(());
    }
    let is_tour = range.least == graph.len() && !graph.repeats_cells;
    // Only the backtracker knows which steps a path has taken.
    let may_forget_steps = !graph.repeats_cells && blocks.is_none();
    let corridors =
        if range.least <= 2 && !is_tour && may_forget_steps { Corridors::Contracted } else { Corridors::Kept };
    let network = Network::new(&graph, &touching, weights, corridors, meter)?;
    let problem = Problem {
        graph: &graph,
        survey: &survey,
        to_end: &to_end,
        network: &network,
        range,
        is_tour,
        waypoints,
        topology,
        blocks,
    };
    let standing = Standing::new(goal, survey.ceiling.min(ceiling));

    let is_two_way = matches!(touching, Cow::Borrowed(_));
    let is_all_gain = graph.cells.iter().all(|&cell| weights.of(cell) >= 0);
    let may_use_tables = may_forget_steps && !is_short;
    let may_rotate = is_two_way && is_all_gain && !is_short && waypoints.is_empty() && blocks.is_none();
    let engines = [
        (RouteEngine::Backtracker, true),
        (RouteEngine::Rotor, !standing.is_counting() && may_rotate),
        (RouteEngine::Memoized, may_use_tables),
        (RouteEngine::Frontier, may_use_tables && waypoints.is_empty()),
    ];
    let entrants = engines.into_iter().filter(|&(_, applies)| applies).map(|(engine, _)| Entrant::new(engine));
    take_turns(&problem, standing, entrants.collect(), meter)
}

fn take_turns<'a>(
    problem: &'a Problem<'a>,
    mut standing: Standing<'_>,
    mut entrants: Vec<Entrant<'a>>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (network, is_counting) = (problem.network, standing.is_counting());
    let links_per_node = network.links.items.len().div_ceil(network.len().max(1));
    let slice = STEPS_PER_TURN * (1 + network.len() as u64 / 1024);
    while !standing.is_unbeatable() {
        let has_tables =
            entrants.iter().any(|entrant| matches!(entrant.engine, RouteEngine::Memoized | RouteEngine::Frontier));
        let facts = RouteFacts { nodes: problem.graph.len(), links_per_node, is_counting, has_tables };
        let place = (0..entrants.len()).min_by_key(|&place| entrants[place].lateness(facts));
        let place = place.expect("the backtracker never withdraws");
        let (entrant, steps_before) = (&mut entrants[place], meter.steps());
        if entrant.contestant.is_none() {
            entrant.contestant = set_up(entrant.engine, problem, &standing, meter)?;
        }
        let turn = match &mut entrant.contestant {
            Some(contestant) => contestant.take_turn(&mut standing, meter.steps().saturating_add(slice), meter)?,
            None => Turn::Withdrew,
        };
        match turn {
            Turn::Paused => entrant.steps += meter.steps() - steps_before,
            Turn::Settled => break,
            Turn::Withdrew => _ = entrants.remove(place),
        }
    }
    Ok(())
}

/// `None` if the problem does not fit the engine.
fn set_up<'a>(
    engine: RouteEngine,
    problem: &'a Problem<'a>,
    standing: &Standing<'_>,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Contestant + 'a>>, Stop> {
    let Problem { graph, to_end, network, range, is_tour, waypoints, topology, blocks, .. } = *problem;
    let only_lists =
        standing.is_counting() && !is_tour && waypoints.is_empty() && !network.has_corridors() && blocks.is_none();
    match engine {
        RouteEngine::Backtracker if only_lists => Ok(Some(Box::new(Lister::new(graph, range, to_end, topology)))),
        RouteEngine::Backtracker => Ok(Some(Box::new(Backtracker::new(problem, standing)))),
        RouteEngine::Rotor => Ok(Some(Box::new(Rotor::new(problem)))),
        RouteEngine::Memoized | RouteEngine::Frontier if standing.is_counting() => {
            set_up_exact::<Number>(engine, problem, meter)
        }
        RouteEngine::Memoized | RouteEngine::Frontier => set_up_exact::<Greatest>(engine, problem, meter),
    }
}

/// An engine is set up at its first turn, since an easy problem is over before then.
struct Entrant<'a> {
    engine: RouteEngine,
    contestant: Option<Box<dyn Contestant + 'a>>,
    steps: u64,
}

impl Entrant<'_> {
    fn new(engine: RouteEngine) -> Self {
        Self { engine, contestant: None, steps: 0 }
    }

    /// The entrant with the least goes next.
    fn lateness(&self, facts: RouteFacts) -> u64 {
        let share = share(self.engine, facts);
        (self.steps + 1).saturating_sub(share.head_start).saturating_mul(share.handicap)
    }
}

fn set_up_exact<'a, A: Algebra + 'a>(
    engine: RouteEngine,
    problem: &'a Problem<'a>,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Contestant + 'a>>, Stop> {
    if engine == RouteEngine::Frontier {
        return Ok(Frontier::<A>::new(problem, meter)?.map(|frontier| Box::new(frontier) as _));
    }
    let groups = if problem.range == CountRange::ANY {
        Groups::of(problem.network, meter)?
    } else {
        Groups::one(problem.network.len() as Node)
    };
    Ok(match groups.largest() {
        ..=64 => Some(Box::new(Memoized::<A, 1>::new(problem, groups, meter))),
        65..=256 => Some(Box::new(Memoized::<A, 4>::new(problem, groups, meter))),
        _ => None,
    })
}
