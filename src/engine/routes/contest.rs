//! Paths with no cell twice, among cycles. The problem is NP-hard, and no one engine is best, so they take turns.
//!
//! | Engine | Wins when |
//! |---|---|
//! | [`Backtracker`] | Paths are short or few. It needs no tables, so it is also the last resort. The [`Lister`] is its quicker form for counting |
//! | [`Rotor`] | A path reaches the [ceiling](super::ceiling), as a tour does |
//! | [`Frontier`] | The grid is narrow, or a maze |
//! | [`Memoized`] | The grid is small, or falls into small groups |
//!
//! They share one [`Standing`]. The contest ends when an engine has tried everything, or the standing cannot be beaten.

use super::algebra::{Algebra, Band, Greatest, Number, Total, Weights};
use super::backtracker::Backtracker;
use super::ceiling::{self, Survey};
use super::frontier::Frontier;
use super::graph::Graph;
use super::groups::Groups;
use super::lister::Lister;
use super::lists::Node;
use super::memoized::Memoized;
use super::network::{Corridors, Network};
use super::rotor::Rotor;
use super::{Best, Route, Scope};
use crate::compile::{Cell, Stop, Topology};
use crate::engine::Meter;
use crate::engine::choice::{self, RouteEngine, RouteFacts, Share, Tuning};

/// What is wanted, and where it goes.
pub(super) enum Goal<'a> {
    Best { weights: Weights<'a>, best: &'a mut Best },
    Count(&'a mut u64),
}

/// The best path found, or the most paths counted, by any engine.
pub(super) struct Standing<'a> {
    goal: Goal<'a>,
    ceiling: Total,
}

impl Standing<'_> {
    pub(super) fn is_counting(&self) -> bool {
        matches!(self.goal, Goal::Count(_))
    }

    pub(super) fn ceiling(&self) -> Total {
        self.ceiling
    }

    pub(super) fn best_total(&self) -> Option<Total> {
        match &self.goal {
            Goal::Best { best, .. } => best.total(),
            Goal::Count(_) => None,
        }
    }

    pub(super) fn offer_path(&mut self, cells: Vec<Cell>) {
        if let Goal::Best { weights, best } = &mut self.goal {
            best.keep_better(Best::Found(Route { total: weights.sum(&cells), cells }));
        }
    }

    pub(super) fn offer_count(&mut self, at_least: u64) {
        if let Goal::Count(count) = &mut self.goal {
            **count = at_least.max(**count);
        }
    }

    fn is_unbeatable(&self) -> bool {
        match &self.goal {
            Goal::Best { best, .. } => best.total() >= Some(self.ceiling),
            Goal::Count(count) => **count == u64::MAX,
        }
    }
}

/// What the engines are asked.
pub(super) struct Problem<'a> {
    pub(super) network: &'a Network,
    pub(super) band: Band,
    /// The band admits only paths through every node, and there are no corridors.
    pub(super) is_tour: bool,
    /// Cells of the network that a tour meets in this order.
    pub(super) waypoints: &'a [Cell],
    pub(super) topology: &'a Topology,
}

/// How an engine's turn ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Paused,
    /// It has tried everything, and the standing is the answer.
    Settled,
    /// It does not fit, or has run out of memory.
    Withdrew,
}

pub(super) trait Contestant {
    /// Works until the meter has counted about `pause_at` steps. Even if it stops, the standing has what was found.
    fn take_turn(&mut self, standing: &mut Standing<'_>, pause_at: u64, meter: &mut Meter) -> Result<Turn, Stop>;
}

pub(super) fn run(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    goal: Goal<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let weights = if let Goal::Best { weights, .. } = goal { weights } else { Weights::Cells };
    let (graph, mut band, waypoints) = match scope {
        Scope::Lengths(band) if graph.repeats_cells => (graph, band, &[][..]),
        Scope::Lengths(band) => (graph.without_dead_ends(meter)?, band, &[][..]),
        Scope::Tours(waypoints) => {
            (graph.trimmed(None, meter)?, Band { least: topology.open_count().max(1), most: None }, waypoints)
        }
    };
    band.most = band.most.filter(|&most| most < graph.len());
    let is_short = band.most.is_some_and(|most| most <= Tuning::get().short_route);
    if is_short && matches!((&goal, scope), (Goal::Count(_), Scope::Lengths(_))) {
        let mut standing = Standing { goal, ceiling: Total::MAX };
        return Lister::new(&graph, band, topology, meter)?.take_turn(&mut standing, u64::MAX, meter).map(|_| ());
    }
    let touching = graph.touching(meter)?;
    let Survey { ceiling, colours } =
        ceiling::survey(&graph, &touching, weights, band.most.unwrap_or(usize::MAX), meter)?;
    if band.least > graph.len() || weights == Weights::Cells && ceiling < band.least as Total {
        return Ok(());
    }
    let is_tour = band.least == graph.len() && !graph.repeats_cells;
    let corridors =
        if band.least <= 2 && !is_tour && !graph.repeats_cells { Corridors::Contracted } else { Corridors::Kept };
    let network = Network::new(&graph, &touching, weights, corridors, meter)?;
    let problem = Problem { network: &network, band, is_tour, waypoints, topology };
    let mut standing = Standing { goal, ceiling };

    let mut entrants = Vec::new();
    let mut enter = |engine| entrants.push(Entrant::new(engine));
    enter(RouteEngine::Backtracker);
    let is_two_way = std::ptr::eq(&*touching, &graph.steps);
    let is_all_gain = graph.cells.iter().all(|&cell| weights.of(cell) >= 0);
    if !standing.is_counting() && is_two_way && is_all_gain && band.most.is_none() && waypoints.is_empty() {
        enter(RouteEngine::Rotor);
    }
    if !graph.repeats_cells && !is_short {
        enter(RouteEngine::Memoized);
        if waypoints.is_empty() {
            enter(RouteEngine::Frontier);
        }
    }
    let links_per_node = network.links.items.len().div_ceil(network.len().max(1));
    let slice = Tuning::get().route_slice.max(1) * (1 + network.len() as u64 / 1024);
    while !standing.is_unbeatable() {
        let has_tables =
            entrants.iter().any(|entrant| matches!(entrant.engine, RouteEngine::Memoized | RouteEngine::Frontier));
        let facts = RouteFacts { nodes: graph.len(), links_per_node, is_counting: standing.is_counting(), has_tables };
        let place = (0..entrants.len())
            .min_by_key(|&place| entrants[place].lateness(choice::share(entrants[place].engine, facts)));
        let place = place.expect("the backtracker never withdraws");
        let (entrant, steps_before) = (&mut entrants[place], meter.steps());
        if entrant.contestant.is_none() {
            entrant.contestant = match entrant.engine {
                RouteEngine::Backtracker
                    if standing.is_counting() && !is_tour && waypoints.is_empty() && !network.has_corridors() =>
                {
                    Some(Box::new(Lister::new(&graph, band, topology, meter)?))
                }
                RouteEngine::Backtracker => Some(Box::new(Backtracker::new(&problem, &standing))),
                RouteEngine::Rotor => Some(Box::new(Rotor::new(&graph, &colours, topology, band))),
                engine @ (RouteEngine::Memoized | RouteEngine::Frontier) if standing.is_counting() => {
                    exact::<Number>(engine, &problem, meter)?
                }
                engine @ (RouteEngine::Memoized | RouteEngine::Frontier) => exact::<Greatest>(engine, &problem, meter)?,
            };
        }
        let pause_at = meter.steps() + slice;
        match entrant
            .contestant
            .as_mut()
            .map_or(Ok(Turn::Withdrew), |engine| engine.take_turn(&mut standing, pause_at, meter))?
        {
            Turn::Paused => entrant.steps += meter.steps() - steps_before,
            Turn::Settled => break,
            Turn::Withdrew => _ = entrants.remove(place),
        }
    }
    Ok(())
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
    fn lateness(&self, share: Share) -> u64 {
        (self.steps + 1).saturating_sub(share.head_start).saturating_mul(share.handicap)
    }
}

/// `None` if the problem does not fit the engine.
fn exact<'a, A: Algebra + 'a>(
    engine: RouteEngine,
    problem: &'a Problem<'a>,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Contestant + 'a>>, Stop> {
    if engine == RouteEngine::Frontier {
        return Ok(Frontier::<A>::new(problem, meter)?.map(|frontier| Box::new(frontier) as _));
    }
    let groups = if problem.band == Band::ANY {
        Groups::of(problem.network, meter)?
    } else {
        Groups::one(problem.network.len() as Node)
    };
    Ok(match groups.largest() {
        largest if largest <= Tuning::get().word_cells => Some(Box::new(Memoized::<A, 1>::new(problem, groups, meter))),
        ..=256 => Some(Box::new(Memoized::<A, 4>::new(problem, groups, meter))),
        _ => None,
    })
}
