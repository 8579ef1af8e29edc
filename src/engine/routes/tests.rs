//! Each engine, called directly, against the naive search.
//!
//! On grids small enough for the naive search, the first engine of the portfolio usually finishes alone, so tests of the
//! public API say little about the others. Each test here also checks that enough of its cases really reached its engine.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;

use quickcheck::Testable;

use super::acyclic::Subgrid;
use super::answer::{Best, Extent};
use super::exact::{BranchAndBound, DepthFirstCounter, Frontier, Memoized, uncrossed_walks};
use super::graph::{ContractedGraph, Corridors, Graph, Link};
use super::incumbent::{Goal, Incumbent};
use super::posa::PosaRotation;
use super::problem::{Engine, Problem, Scope, Status};
use super::scheduling::EngineKind;
use super::semiring::{Counting, MaxPlus, Total, Weights};
use super::{peel, portfolio, walks};
use crate::compile::{Automaton, Cell, MoveSet};
use crate::engine::{BudgetLimits, CountMode, CountRange, Meter, PathCount};
use crate::properties::check;
use crate::properties::routes::{Case, Expected, Optimum, UncrossedWalkCase};
use crate::{Eight, Four, Pos, Reuse, Rules, Shape};

/// A time slice so short that engines pause and resume many times.
const SHORT_SLICE: u64 = 40;

thread_local! {
    static APPLIED: Counter<usize> = const { Counter::new(0) };
}

/// Counts the current case, if the engine had real work to do in it.
fn note_applied(has_applied: bool) {
    APPLIED.set(APPLIED.get() + usize::from(has_applied));
}

/// Runs `cases` seeded cases, of which at least `least_applied` must be [counted](note_applied).
fn check_applied(cases: u64, least_applied: usize, property: impl Testable) {
    APPLIED.set(0);
    check(cases, property);
    assert!(APPLIED.get() >= least_applied, "the engine applied in only {} of {cases} cases", APPLIED.get());
}

/// [`check_applied`], for a closure that takes a plain case.
fn check_engine(cases: u64, least_applied: usize, property: fn(Case)) {
    check_applied(cases, least_applied, property);
}

fn counting(count: &mut u64) -> Goal<'_> {
    Goal::Count { count, enough: u64::MAX }
}

fn unlimited() -> Meter {
    Meter::new(&BudgetLimits::default())
}

/// A case in the form that engines take.
struct Fixture {
    case: Case,
    automaton: Automaton,
    move_set: MoveSet,
    range: CountRange,
    weight_by_cell: Vec<i64>,
}

impl Fixture {
    /// `None` if no engine would be asked about the whole case: it has several move sets, or admits no length.
    fn new(case: Case) -> Option<Self> {
        let shape = case.weights.shape();
        let automaton = case.rules().compile(shape).unwrap();
        let &[move_set] = automaton.topology().move_sets() else { return None };
        let range = CountRange { least: case.least.max(1), most: case.most };
        let weight_by_cell = shape.positions().map(|pos| case.weights[pos]).collect();
        (!range.is_empty()).then_some(Self { case, automaton, move_set, range, weight_by_cell })
    }

    fn graph(&self) -> Graph {
        Graph::new(&self.automaton, self.move_set, &mut unlimited()).unwrap()
    }

    fn problem<'a>(&'a self, scope: Scope<'a>, weights: Weights<'_>) -> Option<Problem<'a>> {
        problem_of(&self.automaton, scope, weights)
    }

    fn positions(&self, cells: &[Cell]) -> Vec<Pos> {
        cells.iter().map(|&cell| self.automaton.topology().pos_of(cell)).collect()
    }

    /// The weights for the longest path and for the heaviest, each with its answer.
    fn objectives(&self, expected: &Expected) -> [(Weights<'_>, Optimum); 2] {
        [(Weights::Cells, expected.longest), (Weights::ByCell(&self.weight_by_cell), expected.heaviest)]
    }

    /// Checks that `best` is a legal path with the total that it claims, and returns that.
    fn verify(&self, best: &Best, weights: Weights<'_>) -> Optimum {
        if let Best::Found(route) = best {
            assert!(self.case.is_route(&self.positions(&route.cells)), "{route:?}");
            assert_eq!(route.total, weights.sum(&route.cells));
        }
        if *best == Best::Unbounded { Optimum::Unbounded } else { Optimum::Bounded(best.total()) }
    }
}

/// `None` if the analysis shows that there is no path.
fn problem_of<'a>(automaton: &'a Automaton, scope: Scope<'a>, weights: Weights<'_>) -> Option<Problem<'a>> {
    let meter = &mut unlimited();
    let topology = automaton.topology();
    let graph = Graph::new(automaton, topology.move_sets()[0], meter).unwrap();
    let (graph, range) = scope.prune(graph, topology, meter).unwrap();
    let waypoints = if let Scope::Tours(waypoints) = scope { waypoints } else { &[] };
    Problem::new(graph, range, waypoints, weights, topology, topology.self_crossing_blocks(), meter).unwrap()
}

/// Whether some path has at least three cells.
fn is_nontrivial(expected: &Expected) -> bool {
    !matches!(expected.longest, Optimum::Bounded(None | Some(..3)))
}

#[test]
fn peeling_agrees_with_naive() {
    check_engine(400, 50, |case| {
        let Some(fixture) = Fixture::new(case.with_rising_steps().with_any_length().allowing_crossings()) else {
            return;
        };
        let Some(best) = peel::longest(&fixture.automaton, fixture.move_set, &mut unlimited()).unwrap() else { return };
        let Some(expected) = fixture.case.expected() else { return };
        assert_eq!(fixture.verify(&best, Weights::Cells), expected.longest);
        note_applied(is_nontrivial(&expected));
    });
}

#[test]
fn the_acyclic_pass_agrees_with_naive() {
    check_engine(400, 50, |case| {
        let Some(fixture) = Fixture::new(case.with_rising_steps().with_any_length().allowing_crossings()) else {
            return;
        };
        let Some(expected) = fixture.case.expected() else { return };
        let meter = &mut unlimited();
        let subgrid = Subgrid::whole(&fixture.automaton, fixture.move_set);
        for (weights, optimum) in fixture.objectives(&expected) {
            assert_eq!(
                fixture.verify(&subgrid.best(weights, meter).expect("rising steps make no cycle"), weights),
                optimum
            );
        }
        let paths = fixture.case.all_paths(usize::MAX).unwrap();
        for least in [1, 2] {
            let count = subgrid.count(least, CountMode::Exact, meter).unwrap();
            assert_eq!(count, paths.iter().filter(|path| path.len() >= least).count() as u64);
        }
        note_applied(is_nontrivial(&expected));
    });
}

#[test]
fn walks_agree_with_naive() {
    check_engine(300, 80, |case| {
        let Some(fixture) = Fixture::new(case.allowing_crossings().with_reuse(Reuse::Revisit)) else { return };
        let Some(expected) = fixture.case.expected() else { return };
        let meter = &mut unlimited();
        let graph = fixture.graph().trimmed(fixture.range.most, meter).unwrap();
        for (weights, optimum) in fixture.objectives(&expected) {
            let mut best = Best::None;
            walks::best(&graph, fixture.range, weights, &mut best, meter).unwrap();
            assert_eq!(fixture.verify(&best, weights), optimum);
        }
        if expected.count != PathCount::Unbounded {
            let mut count = 0;
            walks::count(&graph, fixture.range, CountMode::Exact, &mut count, meter).unwrap();
            assert_eq!(expected.count, count);
        }
        note_applied(is_nontrivial(&expected));
    });
}

#[test]
fn uncrossed_walks_agree_with_naive() {
    fn property(UncrossedWalkCase(case): UncrossedWalkCase) {
        let Some(fixture) = Fixture::new(case) else { return };
        let topology = fixture.automaton.topology();
        if !topology.can_cross_itself() {
            return;
        }
        let Some(expected) = fixture.case.expected() else { return };
        let graph = fixture.graph().trimmed(fixture.range.most, &mut unlimited()).unwrap();
        let run = |goal: Goal<'_>| {
            uncrossed_walks::run(&graph, topology, fixture.range, goal, Total::MAX, &mut unlimited()).unwrap()
        };
        for (weights, optimum) in fixture.objectives(&expected) {
            let mut best = Best::None;
            if run(Goal::Best { weights, best: &mut best }) == Extent::Unbounded {
                best = Best::Unbounded;
            }
            assert_eq!(fixture.verify(&best, weights), optimum);
        }
        let mut count = 0;
        match run(counting(&mut count)) {
            Extent::Finite => assert_eq!(expected.count, count),
            Extent::Unbounded => assert_eq!(expected.count, PathCount::Unbounded),
        }
        note_applied(is_nontrivial(&expected));
    }
    check_applied(120, 20, property as fn(UncrossedWalkCase));
}

/// Makes an engine for a problem, given whether a count is wanted. `None` if it does not apply.
type Build = for<'a> fn(&'a Problem<'a>, bool) -> Option<Box<dyn Engine + 'a>>;

/// Runs an exact engine to its end, with no upper bound to stop it early. Returns how often it paused, or `None` if it does
/// not apply.
fn run_to_end(build: Build, problem: Option<Problem<'_>>, goal: Goal<'_>, slice: u64) -> Option<usize> {
    // With no problem to solve, the goal keeps its answer of no paths, and that is checked too.
    let Some(problem) = problem else { return Some(0) };
    let mut engine = build(&problem, goal.is_counting())?;
    let mut incumbent = Incumbent::new(goal, Total::MAX);
    let mut meter = unlimited();
    let mut pauses = 0;
    loop {
        match engine.resume(&mut incumbent, meter.steps().saturating_add(slice), &mut meter).unwrap() {
            Status::Paused => pauses += 1,
            Status::Finished => break,
            Status::GaveUp => panic!("a small problem ran out of memory"),
        }
    }
    assert!(incumbent.best_total() <= Some(problem.analysis.upper_bound));
    Some(pauses)
}

/// Asks an exact engine for the longest path, the heaviest, and the count. The case is counted if the engine paused.
fn check_routes(case: Case, build: Build, slice: u64) {
    let Some(fixture) = Fixture::new(case.with_reuse(Reuse::Never)) else { return };
    let Some(expected) = fixture.case.expected() else { return };
    let scope = Scope::Lengths(fixture.range);
    let mut all_pauses = 0;
    for (weights, optimum) in fixture.objectives(&expected) {
        let mut best = Best::None;
        let goal = Goal::Best { weights, best: &mut best };
        if let Some(pauses) = run_to_end(build, fixture.problem(scope, weights), goal, slice) {
            assert_eq!(fixture.verify(&best, weights), optimum);
            all_pauses += pauses;
        }
    }
    let mut count = 0;
    if let Some(pauses) = run_to_end(build, fixture.problem(scope, Weights::Cells), counting(&mut count), slice) {
        assert_eq!(expected.count, count);
        all_pauses += pauses;
    }
    note_applied(all_pauses > 0);
}

/// Asks an exact engine for a tour, and for the number of tours. The case is counted if there are several.
fn check_tours(case: Case, build: Build) {
    let Some(fixture) = Fixture::new(case.with_reuse(Reuse::Never).with_any_length()) else { return };
    let topology = fixture.automaton.topology();
    let waypoints: Vec<Cell> =
        fixture.case.waypoints.iter().map(|&pos| topology.shape().index_of(pos) as Cell).collect();
    let usable: BTreeSet<&Cell> = waypoints.iter().filter(|&&cell| topology.is_open(cell)).collect();
    if usable.len() < waypoints.len() {
        // Barred and repeated waypoints never reach an engine.
        return;
    }
    let Some(tours) = fixture.case.tours() else { return };
    let problem = || fixture.problem(Scope::Tours(&waypoints), Weights::Cells);
    let mut best = Best::None;
    if run_to_end(build, problem(), Goal::Best { weights: Weights::Cells, best: &mut best }, SHORT_SLICE).is_some() {
        match &best {
            Best::Found(route) => assert!(tours.contains(&fixture.positions(&route.cells)), "{route:?}"),
            Best::None | Best::Unbounded => assert!(best == Best::None && tours.is_empty()),
        }
    }
    let mut count = 0;
    if run_to_end(build, problem(), counting(&mut count), SHORT_SLICE).is_some() {
        assert_eq!(count, tours.len() as u64);
        note_applied(count > 1);
    }
}

#[test]
fn branch_and_bound_agrees_with_naive() {
    const BUILD: Build = |problem, is_counting| Some(Box::new(BranchAndBound::new(problem, is_counting)));
    check_engine(400, 80, |case| check_routes(case, BUILD, SHORT_SLICE));
    check_engine(600, 60, |case| check_tours(case, BUILD));
}

#[test]
fn the_depth_first_counter_agrees_with_naive() {
    const BUILD: Build = |problem, is_counting| {
        let counter = DepthFirstCounter::new(
            &problem.graph,
            problem.range,
            &problem.cells_to_end,
            problem.topology,
            &mut Meter::new(&BudgetLimits::default()),
        )
        .unwrap();
        if is_counting { Some(Box::new(counter)) } else { None }
    };
    check_engine(400, 80, |case| check_routes(case.allowing_crossings(), BUILD, SHORT_SLICE));
}

fn memoized<'a>(problem: &'a Problem<'a>, is_counting: bool) -> Option<Box<dyn Engine + 'a>> {
    let meter = &mut unlimited();
    Some(if is_counting {
        Box::new(Memoized::<Counting>::new(problem, meter).unwrap()?)
    } else {
        Box::new(Memoized::<MaxPlus>::new(problem, meter).unwrap()?)
    })
}

#[test]
fn the_memoized_search_agrees_with_naive() {
    check_engine(400, 80, |case| check_routes(case.allowing_crossings(), memoized, SHORT_SLICE));
    check_engine(600, 60, |case| check_tours(case.allowing_crossings(), memoized));
}

#[test]
fn the_memoized_search_uses_all_128_bits_and_refuses_more() {
    // From a corner of a ladder of n rungs to the opposite one, each of the first n - 1 rungs may be crossed or not.
    for (rungs, wanted) in [(33, Some(1 << 32)), (64, Some(1 << 63)), (65, None)] {
        let rules = Rules::new(Four).starts([Pos::new(0, 0)]).ends([Pos::new(1, rungs - 1)]);
        let automaton = rules.compile(Shape::new(2, rungs).unwrap()).unwrap();
        // A minimum of 3 cells rules out no path, but keeps the corners from being contracted.
        let problem = problem_of(&automaton, Scope::Lengths(CountRange { least: 3, most: None }), Weights::Cells);
        let mut count = 0;
        let pauses = run_to_end(memoized, problem, counting(&mut count), u64::MAX);
        assert_eq!(pauses.map(|_| count), wanted);
    }
}

fn frontier<'a>(problem: &'a Problem<'a>, is_counting: bool, beam_width: usize) -> Option<Box<dyn Engine + 'a>> {
    if !problem.waypoints.is_empty() {
        return None;
    }
    let meter = &mut unlimited();
    Some(if is_counting {
        Box::new(Frontier::<Counting>::new(problem, beam_width, meter).unwrap()?)
    } else {
        Box::new(Frontier::<MaxPlus>::new(problem, beam_width, meter).unwrap()?)
    })
}

#[test]
fn the_frontier_search_agrees_with_naive() {
    const BUILD: Build = |problem, is_counting| frontier(problem, is_counting, usize::MAX);
    check_engine(400, 80, |case| check_routes(case.allowing_crossings(), BUILD, SHORT_SLICE));
    check_engine(600, 60, |mut case| {
        case.waypoints.clear();
        check_tours(case.allowing_crossings(), BUILD);
    });
}

/// With endless slices it pauses only after a pass that dropped states, so only such cases are counted. So few live traces
/// also make it collect the dead ones often.
#[test]
fn the_frontier_search_recovers_from_a_narrow_beam() {
    const BUILD: Build = |problem, is_counting| frontier(problem, is_counting, 2);
    check_engine(400, 80, |case| check_routes(case.allowing_crossings(), BUILD, u64::MAX));
}

/// The best path that rotation finds within `steps`.
fn rotate(problem: &Problem<'_>, weights: Weights<'_>, steps: u64) -> Best {
    let mut best = Best::None;
    let mut incumbent = Incumbent::new(Goal::Best { weights, best: &mut best }, problem.analysis.upper_bound);
    PosaRotation::new(problem).resume(&mut incumbent, steps, &mut unlimited()).unwrap();
    best
}

#[test]
fn posa_rotation_finds_legal_paths_and_often_the_best() {
    check_engine(400, 50, |case| {
        let Some(fixture) = Fixture::new(case.with_reuse(Reuse::Never).allowing_crossings()) else { return };
        let Some(expected) = fixture.case.expected() else { return };
        let mut has_found_best = false;
        for (weights, optimum) in fixture.objectives(&expected) {
            if let Some(problem) = fixture.problem(Scope::Lengths(fixture.range), weights)
                && portfolio::applicable_engines(&problem, weights, false).contains(&EngineKind::PosaRotation)
            {
                has_found_best |= fixture.verify(&rotate(&problem, weights, 5000), weights) == optimum;
            }
        }
        note_applied(has_found_best && is_nontrivial(&expected));
    });
}

#[test]
fn posa_rotation_finds_tours_of_open_grids() {
    for (rows, cols) in [(8, 8), (20, 20), (17, 31), (3, 50), (40, 41)] {
        let shape = Shape::new(rows, cols).unwrap();
        // On an even number of cells a tour's ends differ in colour, and on an odd number they do not.
        let end = Pos::new(1, 2 - shape.cell_count() % 2);
        let between = Rules::new(Four).starts([Pos::new(0, 0)]).ends([end]);
        for rules in [Rules::new(Four), Rules::new(Eight), between] {
            let automaton = rules.compile(shape).unwrap();
            let problem = problem_of(&automaton, Scope::Tours(&[]), Weights::Cells).unwrap();
            let Best::Found(route) = rotate(&problem, Weights::Cells, 10_000_000) else {
                panic!("{shape:?}, {rules:?}")
            };
            let cells = &route.cells;
            // Every cell is open, so each has its node's number.
            let graph = &problem.graph;
            assert!(cells.len() == shape.cell_count() && BTreeSet::from_iter(cells).len() == cells.len());
            assert!(cells.windows(2).all(|step| graph.has_edge(step[0], step[1])));
            assert!(graph.role(cells[0]).is_start && graph.role(cells[cells.len() - 1]).is_end);
        }
    }
}

#[test]
fn contracting_corridors_keeps_every_path() {
    check_engine(1000, 40, |case| {
        let Some(fixture) = Fixture::new(case.with_reuse(Reuse::Never).allowing_crossings()) else { return };
        let meter = &mut unlimited();
        let weights = Weights::ByCell(&fixture.weight_by_cell);
        let graph = fixture.graph().without_dead_ends(meter).unwrap();
        let neighbours = graph.neighbours(meter).unwrap();
        let contracted = ContractedGraph::new(&graph, &neighbours, weights, Corridors::Contracted, meter).unwrap();
        if !contracted.has_corridors() {
            return;
        }
        let Some(mut wanted) = fixture.case.all_paths(usize::MAX) else { return };
        let mut found = Vec::new();
        let mut stack: Vec<Vec<Link>> = contracted.starts().map(|start| vec![Link::starting_at(start)]).collect();
        while let Some(links) = stack.pop() {
            let cells = contracted.cells_along(&links);
            assert_eq!(links.iter().map(|&link| contracted.link_len(link)).sum::<usize>(), cells.len());
            assert_eq!(links.iter().map(|&link| contracted.link_weight(link)).sum::<Total>(), weights.sum(&cells));
            let last = links[links.len() - 1].to;
            if contracted.role(last).is_end {
                found.push(fixture.positions(&cells));
            }
            for &next in contracted.edges.of(last) {
                if links.iter().all(|link| link.to != next.to) {
                    stack.push([&links[..], &[next]].concat());
                }
            }
        }
        found.sort();
        wanted.sort();
        assert_eq!(found, wanted);
        note_applied(!found.is_empty());
    });
}
