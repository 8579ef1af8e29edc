//! Every question about cheapest paths, against the Bellman-Ford algorithm on an explicit graph of nodes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, naive, one_in, pick};
use crate::{Budget, Cheapest, Direction, Grid, InputError, PathCount, Pos, Reuse, SearchError, Searcher, Step};

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    values: Grid<u64>,
    /// A value times this is a cost.
    scale: u64,
    state_count: u64,
    radius: u64,
    /// A budget that is often too small.
    steps: u64,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut setting = if one_in(g, 2) { Setting::random(g) } else { Setting::for_routes(g) };
        let cells: Vec<Pos> = setting.shape.positions().collect();
        for origins in [&mut setting.starts, &mut setting.ends] {
            if !one_in(g, 4) {
                *origins = Some((0..pick(g, &[1, 1, 1, 2, 4])).map(|_| pick(g, &cells)).collect());
            }
        }
        let lowest = pick(g, &[0, 1, 1]);
        let kinds = pick(g, &[1, 2, 3, 9, 200]);
        let values = Grid::from_fn(setting.shape, |_| lowest + below(g, kinds) as u64).unwrap();
        let scale = pick(g, &[1, 1, 1, 1001, 1 << 40, u64::MAX / 4]);
        let state_count = if cells.len() > 100 { 2 } else { pick(g, &[1, 2, 3, 7]) };
        let steps = pick(g, &[10, 100, 1000]);
        Self { setting, values, scale, state_count, radius: below(g, 8) as u64, steps }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let with = |setting: Setting| {
            let values = Grid::from_fn(setting.shape, |pos| self.values[pos]).unwrap();
            Self { setting, values, ..self.clone() }
        };
        Box::new(self.setting.simpler().into_iter().map(with).collect::<Vec<_>>().into_iter())
    }
}

/// A step as the naive search makes it.
#[derive(Clone, Copy)]
struct Move {
    from: Pos,
    to: Pos,
    direction: Option<Direction>,
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Self { from: step.from(), to: step.to(), direction: step.direction() }
    }
}

impl Case {
    fn next_state(&self, state: u64, step: Move) -> Option<u64> {
        let mixed = 3 * state + self.values[step.to] + step.direction.map_or(5, Direction::index) as u64 / 2;
        (mixed % 11 != 7).then_some(if mixed.is_multiple_of(3) { state } else { mixed % self.state_count })
    }

    fn cell_cost(&self, pos: Pos) -> u128 {
        u128::from(self.values[pos]) * u128::from(self.scale)
    }

    fn step_cost(&self, state: u64, step: Move) -> u128 {
        let is_turn = step.direction.is_some_and(|direction| direction.index() as u64 % 3 == state);
        self.cell_cost(if is_turn { step.from } else { step.to }) * (1 + u128::from(is_turn))
    }

    fn is_goal(&self, pos: Pos, state: u64) -> bool {
        (state + pos.col as u64) % 3 != 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    pos: Pos,
    state: u64,
    /// Under straight rules, the direction taken so far.
    line: Option<Direction>,
}

/// What the closures of one [`Cheapest`] do.
struct Model<'a> {
    start_cost: &'a dyn Fn(Pos) -> u128,
    /// The next state, and the cost of the step.
    step: &'a dyn Fn(u64, Move) -> Option<(u64, u128)>,
    is_goal: &'a dyn Fn(Pos, u64) -> bool,
}

/// Every node within reach, with its least cost and the nodes before it on cheapest paths. A start has `None` among those.
struct Naive {
    costs: BTreeMap<Node, u128>,
    parents: BTreeMap<Node, BTreeSet<Option<Node>>>,
    /// Those of the least cost.
    goals: Vec<Node>,
}

impl Naive {
    fn new(setting: &Setting, model: &Model<'_>) -> Self {
        let mut costs = BTreeMap::new();
        let mut parents: BTreeMap<Node, BTreeSet<Option<Node>>> = BTreeMap::new();
        let start = |pos| (None, Node { pos, state: 0, line: None }, (model.start_cost)(pos));
        let mut offers: VecDeque<_> = setting.moves(&[]).into_iter().map(start).collect();
        while let Some((parent, node, cost)) = offers.pop_front() {
            if costs.get(&node).is_none_or(|&known| cost < known) {
                costs.insert(node, cost);
                parents.remove(&node);
                for (direction, to) in setting.steps(node.pos) {
                    let line = direction.filter(|_| setting.straight).or(node.line);
                    if node.line.is_none_or(|_| line == node.line)
                        && let Some((state, step_cost)) =
                            (model.step)(node.state, Move { from: node.pos, to, direction })
                    {
                        offers.push_back((Some(node), Node { pos: to, state, line }, cost + step_cost));
                    }
                }
            }
            if costs[&node] == cost {
                parents.entry(node).or_default().insert(parent);
            }
        }
        let is_goal = |node: &&Node| setting.can_end(node.pos) && (model.is_goal)(node.pos, node.state);
        let least = costs.keys().filter(is_goal).map(|node| costs[node]).min();
        let goals = costs.keys().filter(is_goal).filter(|node| Some(costs[node]) == least).copied().collect();
        Self { costs, parents, goals }
    }

    /// `Err` if the search would have to go past 64 bits to know.
    fn least_cost(&self) -> Result<Option<u64>, ()> {
        let reached = self.goals.first().map(|goal| self.costs[goal]).or(self.costs.values().copied().max());
        if reached >= Some(u64::MAX.into()) {
            Err(())
        } else {
            Ok(self.goals.first().map(|goal| self.costs[goal] as u64))
        }
    }

    fn cost_by_cell(&self) -> BTreeMap<Pos, u128> {
        let mut by_cell = BTreeMap::new();
        for (node, &cost) in &self.costs {
            by_cell.entry(node.pos).and_modify(|known: &mut u128| *known = cost.min(*known)).or_insert(cost);
        }
        by_cell
    }

    fn on_cheapest_paths(&self) -> BTreeSet<Node> {
        let mut nodes = BTreeSet::new();
        let mut stack = self.goals.clone();
        while let Some(node) = stack.pop() {
            if nodes.insert(node) {
                stack.extend(self.parents[&node].iter().flatten());
            }
        }
        nodes
    }

    /// Modulo `modulus`, or else saturating past 64 bits. `None` if there is a cycle.
    fn count(&self, modulus: Option<u128>) -> Option<u128> {
        let reduce = |count: u128| modulus.map_or(count.min(1 << 64), |modulus| count % modulus);
        let mut counts: BTreeMap<Option<Node>, u128> = BTreeMap::from([(None, 1)]);
        let mut waiting = Vec::from_iter(self.on_cheapest_paths());
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.retain(|node| {
                let count: Option<u128> = self.parents[node].iter().map(|parent| counts.get(parent)).sum();
                counts.extend(count.map(|count| (Some(*node), reduce(count))));
                count.is_none()
            });
            waiting.reverse();
            if waiting.len() == before {
                return None;
            }
        }
        Some(reduce(self.goals.iter().map(|&goal| counts[&Some(goal)]).sum()))
    }

    /// Whether `cells` are those of a cheapest path that ends in `state`.
    fn has_path(&self, cells: &[Pos], state: u64) -> bool {
        let mut nodes: BTreeSet<_> =
            self.goals.iter().filter(|goal| goal.state == state).map(|&goal| Some(goal)).collect();
        for &pos in cells.iter().rev() {
            let here = nodes.iter().flatten().filter(|node| node.pos == pos);
            nodes = here.flat_map(|node| self.parents[node].iter().copied()).collect();
        }
        nodes.contains(&None)
    }
}

/// The answer, unless it was refused for a reason that `setting` allows. `Err` is an overflow.
fn unless_refused<T>(result: Result<T, SearchError<T>>, setting: &Setting) -> Option<Result<T, ()>> {
    match result {
        Ok(answer) => Some(Ok(answer)),
        Err(SearchError::Invalid(InputError::CostOverflow { .. })) => Some(Err(())),
        Err(SearchError::Invalid(InputError::Crossing { .. })) if setting.no_crossing => None,
        Err(SearchError::Invalid(InputError::Shape(_))) if setting.straight => None,
        Err(error) => panic!("{error}"),
    }
}

/// Asks every question that has a goal. It is a macro since each `Cheapest` has a type of its own.
macro_rules! check_paths {
    ($case:expr, $cheapest:expr, $model:expr, $state_number:expr) => {{
        let setting = &$case.setting;
        let naive = Naive::new(setting, &$model);
        let searcher = Searcher::new(&$case.values, setting.rules()).unwrap();
        let wanted = naive.least_cost();
        if let Some(found) = unless_refused(searcher.search($cheapest), setting) {
            assert_eq!(found.clone().map(|found| found.map(|found| found.cost())), wanted);
            if let Ok(Some(found)) = found {
                assert!(naive.has_path(found.path(), $state_number(found.state())), "{found:?}");
                let reuse = if setting.reuse == Reuse::Stay { Reuse::Stay } else { Reuse::Revisit };
                assert!(setting.with_reuse(reuse).is_legal(found.path()), "{found:?}");
            }
        }
        assert!(unless_refused(searcher.search($cheapest.least_cost()), setting).is_none_or(|cost| cost == wanted));
        if let Some(cells) = unless_refused(searcher.search($cheapest.cells()), setting) {
            let on_paths = BTreeSet::from_iter(naive.on_cheapest_paths().into_iter().map(|node| node.pos));
            assert_eq!(cells, wanted.map(|_| Vec::from_iter(on_paths)));
        }
        for (count, modulus) in [($cheapest.count(), None), ($cheapest.count().modulo(6), Some(6))] {
            let as_count = |count| u64::try_from(count).map_or(PathCount::Overflow, PathCount::Exact);
            let paths = wanted.map(|_| naive.count(modulus).map_or(PathCount::Unbounded, as_count));
            assert!(unless_refused(searcher.search(count), setting).is_none_or(|count| count == paths), "{paths:?}");
        }
        match searcher.clone().budget(Budget::new().steps($case.steps)).search($cheapest.least_cost()) {
            Err(SearchError::GaveUp { partial, .. }) => assert!(partial.is_none() || Ok(partial) == wanted),
            whole => assert!(unless_refused(whole, setting).is_none_or(|cost| cost == wanted)),
        }
        (naive, searcher)
    }};
}

/// Also asks for the costs of the cells.
macro_rules! check_everything {
    ($case:expr, $cheapest:expr, $model:expr, $state_number:expr) => {{
        let (naive, searcher) = check_paths!($case, $cheapest, $model, $state_number);
        let by_cell = naive.cost_by_cell();
        match unless_refused(searcher.search($cheapest.costs()), &$case.setting) {
            Some(Ok(costs)) => {
                assert!(costs.iter().all(|(pos, cost)| cost.map(u128::from) == by_cell.get(&pos).copied()))
            }
            Some(Err(())) => assert!(naive.costs.values().any(|&cost| cost >= u64::MAX.into())),
            None => {}
        }
        if let Some(near) = unless_refused(searcher.search($cheapest.within($case.radius)), &$case.setting) {
            let mut near = near.unwrap();
            assert!(near.is_sorted_by_key(|&(_, cost)| cost));
            near.sort();
            let wanted = by_cell.into_iter().filter(|&(_, cost)| cost <= $case.radius.into());
            assert!(near.into_iter().map(|(pos, cost)| (pos, u128::from(cost))).eq(wanted));
        }
        searcher
    }};
}

#[test]
fn searches_with_no_state_agree_with_naive() {
    fn property(case: Case) {
        let unit = Model { start_cost: &|_| 0, step: &|_, _| Some((0, 1)), is_goal: &|_, _| true };
        let searcher = check_everything!(case, Cheapest::new(), unit, |()| 0);
        let by_cell = Cheapest::new().cell_cost(|pos| case.cell_cost(pos));
        let step = &|_, step: Move| Some((0, case.cell_cost(step.to)));
        check_everything!(case, by_cell, Model { start_cost: &|pos| case.cell_cost(pos), step, ..unit }, |()| 0);
        let step = &|_, step| Some((0, case.step_cost(0, step)));
        let by_step = Cheapest::new().cost(|step| case.step_cost(0, step.into()));
        check_everything!(case, by_step, Model { step, ..unit }, |()| 0);

        // Under a rule against crossing, a cost that is given must be that of a path which keeps to it.
        if let Ok(costs) = searcher.search(by_step.costs())
            && case.setting.no_crossing
            && case.setting.reuse == Reuse::Never
            && let Some(paths) = naive::all_paths(&case.setting.without_ends(), usize::MAX)
        {
            for (pos, &cost) in costs.iter().filter(|(_, cost)| cost.is_some()) {
                let least_step = |pair: &[Pos]| {
                    let steps = case.setting.steps(pair[0]).into_iter().filter(|&(_, to)| to == pair[1]);
                    steps.map(|(direction, to)| case.step_cost(0, Move { from: pair[0], to, direction })).min().unwrap()
                };
                let mut ending_here = paths.iter().filter(|path| path.last() == Some(&pos));
                assert!(ending_here.any(|path| Some(path.windows(2).map(least_step).sum()) <= cost.map(u128::from)));
            }
        }

        // Small whole numbers are added exactly as floats.
        let as_floats = searcher.search(Cheapest::new().cost(|step| case.values[step] as f32).costs());
        let as_integers = searcher.search(Cheapest::new().cost(|step| case.values[step.to()]).costs());
        assert_eq!(as_floats.ok(), as_integers.ok().map(|costs| costs.map(|cost| cost.map(|cost| cost as f64))));
        if case.setting.has_every_short_cut() && case.scale == 1 {
            assert!(searcher.search(Cheapest::new().count()).is_ok() && searcher.search(by_cell.costs()).is_ok());
        }
    }
    check(300, property as fn(Case));
}

#[test]
fn searches_with_state_agree_with_naive() {
    fn property(case: Case) {
        let carrying = Cheapest::new().carrying(0, |state, step| case.next_state(state, step.into()));
        let step = &|state, step| Some((case.next_state(state, step)?, 1));
        let unit = Model { start_cost: &|_| 0, step, is_goal: &|_, _| true };
        let searcher = check_everything!(case, carrying, unit, |state| state);

        let priced = carrying.cost_with_state(|state, step| case.step_cost(state, step.into()));
        let step = &|state, step| Some((case.next_state(state, step)?, case.step_cost(state, step)));
        check_everything!(case, priced, Model { step, ..unit }, |state| state);
        let is_goal = &|pos, state| case.is_goal(pos, state);
        check_paths!(case, priced.until(is_goal), Model { step, is_goal, ..unit }, |state| state);

        // A state that only rises leaves no cycle, however the steps go.
        let rise = |state: u64, step: Move| Some(state + 1 + case.values[step.to] % 2).filter(|&state| state < 6);
        let all = Cheapest::new().carrying(0, |state, step| rise(state, step.into())).until(is_goal).count_all();
        let naive =
            Naive::new(&case.setting, &Model { step: &|state, step| Some((rise(state, step)?, 0)), is_goal, ..unit });
        let wanted = PathCount::Exact(naive.count(None).unwrap() as u64);
        assert!(unless_refused(searcher.search(all), &case.setting).is_none_or(|count| count == Ok(wanted)));
    }
    check(250, property as fn(Case));
}
