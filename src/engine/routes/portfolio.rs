//! An algorithm portfolio, for paths that use no cell twice in a graph with cycles.
//!
//! The problem is NP-hard, and no one engine is best, so several run in [time slices](super::scheduling).
//!
//! | Engine | Wins when |
//! |---|---|
//! | [`BranchAndBound`] | Paths are short or few. It needs no tables, so it is the last resort |
//! | [`DepthFirstCounter`] | The same, for counting |
//! | [`PosaRotation`] | A path reaches the [upper bound](super::graph::Analysis), as a tour does |
//! | [`Frontier`] | The grid is narrow, or a maze |
//! | [`Memoized`] | The grid is small, or its strongly connected components are |
//!
//! They share one [`Incumbent`]. The search ends when an engine has tried everything, or the incumbent cannot be beaten.

use super::exact::{BranchAndBound, DepthFirstCounter, Frontier, Memoized};
use super::graph::Graph;
use super::incumbent::{Goal, Incumbent};
use super::posa::PosaRotation;
use super::problem::{Engine, Problem, Scope, Status};
use super::scheduling::{EngineKind, Workload};
use super::semiring::{Counting, MaxPlus, Semiring, Total, Weights};
use crate::compile::{Stop, Topology};
use crate::engine::{CountMode, CountRange, Meter};

/// Paths of up to this many cells are too few to repay a table.
const SHORT_PATH_CELLS: usize = 7;
/// The length of a time slice, for each thousand nodes: some microseconds.
const STEPS_PER_SLICE: u64 = 1 << 11;
/// The states that [`Frontier`] keeps in its first pass. They fit in the second-level cache.
const FIRST_BEAM_WIDTH: usize = 1 << 12;

/// Whether to apply the rule, if there is one, that a path must not cross itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossings {
    Ignored,
    /// `upper_bound` is the best total of the paths that may cross.
    Forbidden {
        upper_bound: Total,
    },
}

pub(super) fn run(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    goal: Goal<'_>,
    crossings: Crossings,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (blocks, upper_bound) = match crossings {
        Crossings::Ignored => (None, Total::MAX),
        Crossings::Forbidden { upper_bound } => (topology.self_crossing_blocks(), upper_bound),
    };
    let (graph, range) = scope.prune(graph, topology, meter)?;
    if goal.is_counting() && is_short(range) && blocks.is_none() {
        // Only the counter would run, and it needs none of the analysis in a `Problem`.
        let cells_to_end = graph.cells_to_end(meter)?;
        let mut counter = DepthFirstCounter::new(&graph, range, &cells_to_end, topology, meter)?;
        let mut incumbent = Incumbent::new(goal, Total::MAX);
        while !incumbent.is_unbeatable()
            && counter.resume(&mut incumbent, meter.steps() + STEPS_PER_SLICE, meter)? == Status::Paused
        {}
        return Ok(());
    }
    let weights = goal.weights();
    let Some(problem) = Problem::new(graph, range, scope.waypoints(), weights, topology, blocks, meter)? else {
        return Ok(());
    };
    let kinds = applicable_engines(&problem, weights, goal.is_counting());
    let incumbent = Incumbent::new(goal, problem.analysis.upper_bound.min(upper_bound));
    run_in_slices(&problem, incumbent, &kinds, meter)
}

/// The number of paths modulo `modulus`, for when it is past 64 bits. Only [`Frontier`] can count so many, and the result is `None` if
/// the graph is too wide for that.
pub(super) fn remainder(
    graph: Graph,
    topology: &Topology,
    scope: Scope<'_>,
    modulus: u64,
    meter: &mut Meter,
) -> Result<Option<u64>, Stop> {
    let (graph, range) = scope.prune(graph, topology, meter)?;
    let problem = Problem::new(graph, range, scope.waypoints(), Weights::Cells, topology, None, meter)?;
    let applies =
        |problem: &Problem<'_>| applicable_engines(problem, Weights::Cells, true).contains(&EngineKind::Frontier);
    let Some(problem) = problem.filter(applies) else { return Ok(None) };
    let Some(mut frontier) = Frontier::<Counting>::new(&problem, usize::MAX, meter)? else { return Ok(None) };
    frontier.mode = CountMode::Modulo(modulus);
    let mut count = 0;
    let mut incumbent = Incumbent::new(Goal::Count { count: &mut count, enough: u64::MAX }, Total::MAX);
    let status = frontier.resume(&mut incumbent, u64::MAX, meter)?;
    Ok((status == Status::Finished).then_some(count))
}

fn is_short(range: CountRange) -> bool {
    range.most.is_some_and(|most| most <= SHORT_PATH_CELLS)
}

/// The engines that are correct for `problem`, and worth running.
pub(super) fn applicable_engines(problem: &Problem<'_>, weights: Weights<'_>, is_counting: bool) -> Vec<EngineKind> {
    let mut kinds = vec![EngineKind::Backtracking];
    // Only backtracking knows which steps a path has taken, and so whether it crosses itself.
    if is_short(problem.range) || problem.blocks.is_some() {
        return kinds;
    }
    // Rotation only makes paths longer, which is no use if that can lower their total.
    let is_longer_better = problem.graph.cells.iter().all(|&cell| weights.of(cell) >= 0);
    if !is_counting && is_longer_better && problem.is_undirected && problem.waypoints.is_empty() {
        kinds.push(EngineKind::PosaRotation);
    }
    // Tables record the nodes used, not the cells.
    if !problem.graph.repeats_cells {
        kinds.push(EngineKind::Memoized);
        if problem.waypoints.is_empty() {
            kinds.push(EngineKind::Frontier);
        }
    }
    kinds
}

/// An engine, and its account with the scheduler.
struct Task<'a> {
    kind: EngineKind,
    /// It is built at its first slice, since an easy problem is solved before then.
    engine: Option<Box<dyn Engine + 'a>>,
    steps_used: u64,
}

fn run_in_slices(
    problem: &Problem<'_>,
    mut incumbent: Incumbent<'_>,
    kinds: &[EngineKind],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let contracted = &problem.contracted;
    let is_counting = incumbent.is_counting();
    let links_per_node = contracted.edges.items.len().div_ceil(contracted.len().max(1));
    let slice = STEPS_PER_SLICE * (1 + contracted.len() as u64 / 1024);
    let mut tasks: Vec<Task<'_>> = kinds.iter().map(|&kind| Task { kind, engine: None, steps_used: 0 }).collect();
    while !incumbent.is_unbeatable() {
        let has_tables = tasks.iter().any(|task| task.kind.uses_tables());
        let workload = Workload { nodes: problem.graph.len(), links_per_node, is_counting, has_tables };
        let (index, task) = (tasks.iter_mut().enumerate())
            .min_by_key(|(_, task)| task.kind.virtual_time(task.steps_used, workload))
            .expect("backtracking never gives up");
        let steps_before = meter.steps();
        if task.engine.is_none() {
            task.engine = build_engine(task.kind, problem, is_counting, meter)?;
        }
        let status = match &mut task.engine {
            Some(engine) => engine.resume(&mut incumbent, meter.steps().saturating_add(slice), meter)?,
            None => Status::GaveUp,
        };
        match status {
            Status::Paused => task.steps_used += meter.steps() - steps_before,
            Status::Finished => break,
            Status::GaveUp => _ = tasks.remove(index),
        }
    }
    Ok(())
}

/// `None` if the problem is too large for the engine.
fn build_engine<'a>(
    kind: EngineKind,
    problem: &'a Problem<'a>,
    is_counting: bool,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Engine + 'a>>, Stop> {
    // The counter is quicker than branch and bound, but knows nothing of these.
    let is_plain = !problem.is_tour
        && problem.waypoints.is_empty()
        && !problem.contracted.has_corridors()
        && problem.blocks.is_none();
    Ok(match kind {
        EngineKind::Backtracking if is_counting && is_plain => Some(Box::new(DepthFirstCounter::new(
            &problem.graph,
            problem.range,
            &problem.cells_to_end,
            problem.topology,
            meter,
        )?)),
        EngineKind::Backtracking => Some(Box::new(BranchAndBound::new(problem, is_counting))),
        EngineKind::PosaRotation => Some(Box::new(PosaRotation::new(problem))),
        EngineKind::Memoized | EngineKind::Frontier if is_counting => {
            build_with_tables::<Counting>(kind, problem, meter)?
        }
        EngineKind::Memoized | EngineKind::Frontier => build_with_tables::<MaxPlus>(kind, problem, meter)?,
    })
}

fn build_with_tables<'a, S: Semiring + 'a>(
    kind: EngineKind,
    problem: &'a Problem<'a>,
    meter: &mut Meter,
) -> Result<Option<Box<dyn Engine + 'a>>, Stop> {
    Ok(if kind == EngineKind::Frontier {
        Frontier::<S>::new(problem, FIRST_BEAM_WIDTH, meter)?.map(|engine| Box::new(engine) as _)
    } else {
        Memoized::<S>::new(problem, meter)?.map(|engine| Box::new(engine) as _)
    })
}
