//! Routes, tours, flooding and the cursor, each against a naive search.
//!
//! [`Case`] and its naive answers also serve the tests that call each engine for routes directly.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, naive, note_naive, one_in, pick};
use crate::{
    BestPath, Budget, Flood, Grid, InputError, Path, PathCount, Pos, Reuse, Routes, Rules, SearchError, Searcher, Tour,
};

/// All that decides how a walk with revisits can go on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WalkState {
    end: Pos,
    headings: Vec<usize>,
    diagonals: BTreeSet<[Pos; 2]>,
}

impl WalkState {
    fn of(setting: &Setting, path: &[Pos]) -> Self {
        let is_diagonal = |step: &&[Pos]| {
            setting.crosses(step, Pos::new(step[0].row, step[1].col), Pos::new(step[1].row, step[0].col))
        };
        let diagonals = path.windows(2).filter(is_diagonal).map(|step| [step[0].min(step[1]), step[0].max(step[1])]);
        Self { end: path[path.len() - 1], headings: setting.headings(path), diagonals: diagonals.collect() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    setting: Setting,
    pub(crate) weights: Grid<i64>,
    /// Bounds on a path's number of cells.
    pub(crate) least: usize,
    pub(crate) most: Option<usize>,
    /// For tours. They may be barred or repeated.
    pub(crate) waypoints: Vec<Pos>,
    /// Each step must lead to a greater weight, so there are no cycles.
    must_rise: bool,
    /// A budget that is often too small.
    steps: u64,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::for_routes(g);
        Self::for_setting(g, setting)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let with = |setting: Setting| {
            let weights = Grid::from_fn(setting.shape, |pos| self.weights[pos]).unwrap();
            let waypoints = self.waypoints.iter().copied().filter(|&pos| setting.shape.contains(pos)).collect();
            Self { setting, weights, waypoints, ..self.clone() }
        };
        Box::new(self.setting.simpler().into_iter().map(with).collect::<Vec<_>>().into_iter())
    }
}

/// A case in which walks may reuse cells but may not cross themselves. A plain [`Case`] is very seldom one.
#[derive(Clone, Debug)]
pub(crate) struct UncrossedWalkCase(pub(crate) Case);

impl Arbitrary for UncrossedWalkCase {
    fn arbitrary(g: &mut Gen) -> Self {
        loop {
            // These settings mostly have diagonal steps.
            let mut setting = Setting::for_covers(g).with_reuse(pick(g, &[Reuse::Revisit, Reuse::Stay]));
            setting.no_crossing = true;
            // The naive search has a state for each set of diagonals, so the grid must have few of them.
            setting.wraps = false;
            let shape = setting.shape;
            if shape.rows().min(shape.cols()) >= 2 && shape.cell_count() <= 8 {
                let cells: Vec<Pos> = shape.positions().collect();
                setting.starts = one_in(g, 2).then(|| vec![pick(g, &cells)]);
                setting.ends = one_in(g, 2).then(|| vec![pick(g, &cells)]);
                return Self(Case::for_setting(g, setting));
            }
        }
    }
}

/// The greatest total of any path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optimum {
    /// `None` if there is no path.
    Bounded(Option<i128>),
    Unbounded,
}

/// The naive answers to the three questions about routes.
pub(crate) struct Expected {
    pub(crate) longest: Optimum,
    pub(crate) heaviest: Optimum,
    pub(crate) count: PathCount,
}

/// A set of paths: how many there are, and the greatest weight of any.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: u128,
    heaviest: Option<i128>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.heaviest = self.heaviest.max(other.heaviest);
    }
}

impl Case {
    fn for_setting(g: &mut Gen, setting: Setting) -> Self {
        let lowest = pick(g, &[0, -1, -4, -7, -12]);
        let scale = pick(g, &[1, 1, 1, i64::MAX / 12]);
        let weights = Grid::from_fn(setting.shape, |_| (lowest + below(g, 10) as i64) * scale).unwrap();
        let cells: Vec<Pos> = setting.shape.positions().collect();
        let waypoints = (0..pick(g, &[0, 0, 1, 2, 3, 4])).map(|_| pick(g, &cells)).collect();
        // Walks that may not cross are tried one by one, so they are kept short.
        let longest = if setting.no_crossing && setting.reuse != Reuse::Never { 7 } else { 12 };
        let least = if one_in(g, 3) { below(g, longest - 2) } else { 1 };
        let most = one_in(g, 3).then(|| below(g, longest));
        let steps = pick(g, &[10, 100, 1000]) * (1 + below(g, 9) as u64);
        Self { setting, weights, least, most, waypoints, must_rise: false, steps }
    }

    pub(crate) fn with_reuse(self, reuse: Reuse) -> Self {
        Self { setting: self.setting.with_reuse(reuse), ..self }
    }

    pub(crate) fn allowing_crossings(mut self) -> Self {
        self.setting.no_crossing = false;
        self
    }

    pub(crate) fn with_rising_steps(self) -> Self {
        Self { must_rise: true, ..self.with_reuse(Reuse::Never) }
    }

    pub(crate) fn with_any_length(self) -> Self {
        Self { least: 1, most: None, ..self }
    }

    pub(crate) fn rules(&self) -> Rules<'_> {
        let rules = self.setting.rules();
        if self.must_rise { rules.bar_steps(|from, to| !self.rises(&[from, to])) } else { rules }
    }

    fn searcher(&self) -> Searcher<'_, i64> {
        Searcher::new(&self.weights, self.rules()).unwrap()
    }

    fn routes(&self) -> Routes {
        Routes::new().cells(self.least..=self.most.unwrap_or(usize::MAX))
    }

    fn weigh(&self, path: &[Pos]) -> i128 {
        path.iter().map(|&pos| i128::from(self.weights[pos])).sum()
    }

    fn rises(&self, path: &[Pos]) -> bool {
        path.is_sorted_by(|&from, &to| self.weights[from] < self.weights[to])
    }

    pub(crate) fn is_route(&self, path: &[Pos]) -> bool {
        let has_right_length = (self.least..=self.most.unwrap_or(usize::MAX)).contains(&path.len());
        has_right_length && self.setting.is_legal(path) && (!self.must_rise || self.rises(path))
    }

    /// Every path of at most `most` cells. `None` if there are too many.
    pub(crate) fn all_paths(&self, most: usize) -> Option<Vec<Vec<Pos>>> {
        let mut paths = naive::all_paths(&self.setting, most)?;
        paths.retain(|path| !self.must_rise || self.rises(path));
        Some(paths)
    }

    /// `None` if there are too many paths.
    pub(crate) fn tours(&self) -> Option<BTreeSet<Vec<Pos>>> {
        let paths = self.clone().with_reuse(Reuse::Never).all_paths(usize::MAX)?;
        let open_count = self.setting.shape.positions().filter(|pos| !self.setting.barred_cells.contains(pos)).count();
        let is_in_order = |path: &Vec<Pos>| path.iter().filter(|pos| self.waypoints.contains(pos)).eq(&self.waypoints);
        Some(paths.into_iter().filter(|path| path.len() == open_count && is_in_order(path)).collect())
    }

    /// The paths of each length from 0 to `most`.
    fn tally_by_length(&self, most: usize) -> Option<Vec<Tally>> {
        let mut tallies = vec![Tally::default(); most + 1];
        if self.setting.reuse == Reuse::Never {
            for path in self.all_paths(most)? {
                tallies[path.len()].add(Tally { count: 1, heaviest: Some(self.weigh(&path)) });
            }
            return Some(tallies);
        }
        // Walks are too many to list. But those in the same state can go on in the same ways, so one stands for them all.
        let mut layer = vec![(Vec::new(), Tally { count: 1, heaviest: Some(0) })];
        for _ in 0..most {
            let mut by_state = BTreeMap::new();
            for (walk, tally) in layer {
                for cell in self.setting.moves(&walk) {
                    let longer = [&walk[..], &[cell]].concat();
                    let (_, alike) =
                        by_state.entry(WalkState::of(&self.setting, &longer)).or_insert((longer, Tally::default()));
                    alike.add(Tally { heaviest: tally.heaviest.map(|weight| weight + self.weigh(&[cell])), ..tally });
                }
            }
            layer = by_state.into_values().collect();
            for (walk, tally) in &layer {
                if self.setting.can_end(walk[walk.len() - 1]) {
                    tallies[walk.len()].add(*tally);
                }
            }
        }
        Some(tallies)
    }

    /// `None` if there are too many paths.
    pub(crate) fn expected(&self) -> Option<Expected> {
        // A walk longer than the horizon has been round a cycle that it could repeat.
        let horizon = self.least + 2 * self.setting.shape.cell_count();
        let tallies = self.tally_by_length(self.most.unwrap_or(2 * horizon))?;
        let mut all = Tally::default();
        let mut longest = None;
        for (len, &tally) in tallies.iter().enumerate().skip(self.least).filter(|(_, tally)| tally.count > 0) {
            all.add(tally);
            longest = Some(len as i128);
        }
        if self.most.is_none() && longest > Some(horizon as i128) {
            let heaviest = if self.has_positive_cycle() { Optimum::Unbounded } else { Optimum::Bounded(all.heaviest) };
            return Some(Expected { longest: Optimum::Unbounded, heaviest, count: PathCount::Unbounded });
        }
        let count = u64::try_from(all.count).map_or(PathCount::Overflow, PathCount::Exact);
        Some(Expected { longest: Optimum::Bounded(longest), heaviest: Optimum::Bounded(all.heaviest), count })
    }

    /// Bellman-Ford: whether a cycle of positive weight lies between a start and an end.
    fn has_positive_cycle(&self) -> bool {
        const INFINITE: i128 = i128::MAX / 2;
        let cell_count = self.setting.shape.cell_count();
        let mut best_by_state = BTreeMap::new();
        let mut improved = vec![(Vec::new(), 0)];
        for round in 0..=4 * cell_count + 2 {
            for (walk, weight) in std::mem::take(&mut improved) {
                for cell in self.setting.moves(&walk) {
                    let longer = [&walk[..], &[cell]].concat();
                    let longer_weight = weight + self.weigh(&[cell]);
                    let best = best_by_state.entry(WalkState::of(&self.setting, &longer)).or_insert(i128::MIN);
                    if longer_weight <= *best {
                        continue;
                    }
                    // A state that still improves this late lies on or after such a cycle. It remains to reach an end.
                    let is_after_cycle = round > 2 * cell_count;
                    if is_after_cycle && self.setting.can_end(cell) {
                        return true;
                    }
                    *best = if is_after_cycle { INFINITE } else { longer_weight };
                    improved.push((longer, *best));
                }
            }
        }
        false
    }
}

/// `result` must be the optimum, or a partial result that is a real path and no better.
fn assert_best(
    case: &Case,
    result: Result<BestPath, SearchError<BestPath>>,
    total_of: impl Fn(&[Pos]) -> i128,
    wanted: Optimum,
) {
    let is_partial = result.is_err();
    let best = result.unwrap_or_else(|error| error.into_partial().unwrap());
    if let Some(path) = best.path() {
        assert!(case.is_route(path) && Some(total_of(path)) == best.total(), "{best:?}");
    }
    let is_right = match wanted {
        Optimum::Unbounded => best == BestPath::Unbounded || is_partial,
        Optimum::Bounded(_) if best == BestPath::Unbounded => false,
        Optimum::Bounded(total) => best.total() == total || is_partial && best.total() < total,
    };
    assert!(is_right, "{best:?}, not {wanted:?}");
}

#[test]
fn routes_agree_with_naive() {
    fn property(case: Case) {
        let Some(expected) = note_naive(case.expected()) else { return };
        // Too little memory only rules out some engines, but too few steps can stop the search.
        let budgets =
            [(Budget::new(), false), (Budget::new().steps(case.steps), true), (Budget::new().memory(3000), false)];
        for (budget, may_stop) in budgets {
            let searcher = case.searcher().budget(budget);
            let longest = searcher.search(case.routes().longest());
            let heaviest = searcher.search(case.routes().heaviest(|pos| case.weights[pos]));
            assert!(may_stop || longest.is_ok() && heaviest.is_ok());
            assert_best(&case, longest, |path| path.len() as i128, expected.longest);
            assert_best(&case, heaviest, |path| case.weigh(path), expected.heaviest);
            match searcher.search(case.routes().count()).map_err(SearchError::into_partial) {
                Err(Some(PathCount::AtLeast(partial))) => {
                    assert!(may_stop && expected.count.exact().is_none_or(|count| partial <= count));
                }
                whole => assert_eq!(whole, Ok(expected.count), "{case:?}"),
            }
        }
    }
    check(1000, property as fn(Case));
}

/// What `at_most` should give.
fn capped(count: PathCount, most: u64) -> PathCount {
    if count.exact().is_some_and(|count| count < most) { count } else { PathCount::AtLeast(most) }
}

fn sorted(paths: impl Iterator<Item = Result<Path, SearchError>>) -> Vec<Vec<Pos>> {
    let mut paths: Vec<Vec<Pos>> = paths.map(|path| path.unwrap().into()).collect();
    paths.sort();
    paths
}

#[test]
fn counts_that_are_capped_or_reduced_agree_with_naive() {
    fn property(case: Case, must_rise: bool) {
        let case = if must_rise { case.with_rising_steps() } else { case };
        let Some(Expected { count, .. }) = note_naive(case.expected()) else { return };
        let searcher = case.searcher();
        for number in [1, 2, 7, 1000] {
            assert_eq!(searcher.search(case.routes().count().at_most(number)), Ok(capped(count, number)));
            let reduced = searcher.search(case.routes().count().modulo(number)).unwrap();
            match count {
                PathCount::Exact(count) => assert_eq!(reduced, count % number),
                PathCount::Unbounded => assert_eq!(reduced, count),
                _ => assert!(reduced.exact().is_some_and(|rest| rest < number)),
            }
        }
    }
    check(400, property as fn(Case, bool));
}

#[test]
fn listed_routes_agree_with_naive() {
    fn property(mut case: Case) {
        if case.setting.reuse != Reuse::Never {
            case.most = Some(case.most.map_or(4, |most| most.min(4)));
        }
        let Some(mut wanted) = note_naive(case.all_paths(case.most.unwrap_or(usize::MAX))) else { return };
        wanted.retain(|path| path.len() >= case.least);
        wanted.sort();
        assert_eq!(sorted(case.searcher().search(case.routes().paths()).unwrap()), wanted);
    }
    check(400, property as fn(Case));
}

#[test]
fn tours_agree_with_naive() {
    fn property(case: Case, is_closed: bool) {
        let Some(mut tours) = note_naive(case.tours()) else { return };
        let mut tour = Tour::new().through(case.waypoints.clone());
        if is_closed {
            let revisiting = case.setting.with_reuse(Reuse::Revisit);
            tours.retain(|path| revisiting.moves(path).contains(&path[0]));
            tour = tour.closed();
        }
        let searcher = case.searcher();
        let found = searcher.search(tour.clone()).unwrap();
        assert!(found.as_ref().map_or(tours.is_empty(), |path| tours.contains(&path[..])), "{found:?}");
        let count = PathCount::Exact(tours.len() as u64);
        assert_eq!(searcher.search(tour.clone().count()), Ok(count));
        assert_eq!(searcher.search(tour.clone().count().modulo(5)), Ok(PathCount::Exact(tours.len() as u64 % 5)));
        for most in [2, 100] {
            assert_eq!(searcher.search(tour.clone().count().at_most(most)), Ok(capped(count, most)));
        }
        assert_eq!(sorted(searcher.search(tour.paths()).unwrap()), Vec::from_iter(tours));
    }
    check(1200, property as fn(Case, bool));
}

/// Rules on a grid of any size, and the beginning of a path that obeys them.
#[derive(Clone, Debug)]
struct AnySetting(Setting, Vec<Pos>);

impl Arbitrary for AnySetting {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        let path = setting.wander(g, 8);
        Self(setting, path)
    }
}

/// The fewest steps to each cell, by breadth-first search over states.
fn naive_distances(setting: &Setting) -> Grid<Option<u32>> {
    let mut distances = Grid::filled(setting.shape, None).unwrap();
    let mut seen = BTreeSet::new();
    let mut queue = VecDeque::from([Vec::new()]);
    while let Some(path) = queue.pop_front() {
        for cell in setting.moves(&path) {
            distances[cell].get_or_insert(path.len() as u32);
            let longer = [&path[..], &[cell]].concat();
            if seen.insert(WalkState::of(setting, &longer)) {
                queue.push_back(longer);
            }
        }
    }
    distances
}

/// The connected regions, in the order of their first cells.
fn naive_regions(setting: &Setting) -> Vec<Vec<Pos>> {
    let mut regions: Vec<BTreeSet<Pos>> = Vec::new();
    for pos in setting.shape.positions().filter(|pos| !setting.barred_cells.contains(pos)) {
        let mut joined: BTreeSet<Pos> = setting.moves(&[pos]).into_iter().chain([pos]).collect();
        for mut touched in regions.extract_if(.., |region| !region.is_disjoint(&joined)).collect::<Vec<_>>() {
            joined.append(&mut touched);
        }
        regions.push(joined);
    }
    regions.sort();
    regions.into_iter().map(Vec::from_iter).collect()
}

#[test]
fn flooding_agrees_with_naive() {
    fn property(AnySetting(mut setting, _): AnySetting, small: Case) {
        // Under a rule against crossing, the naive search copes only with tiny grids.
        setting.no_crossing = false;
        check_flood(&setting);
        if small.setting.shape.cell_count() <= 9 {
            check_flood(&small.setting);
        }
    }
    fn check_flood(setting: &Setting) {
        let grid = Grid::filled(setting.shape, ()).unwrap();
        // A shortest path has no cell twice, so reuse makes no difference. Without it, the sets of diagonals are fewer.
        let naive_setting = setting.with_reuse(if setting.no_crossing { Reuse::Never } else { Reuse::Revisit });
        match grid.search(setting.rules(), Flood::new()) {
            Err(SearchError::Invalid(InputError::Crossing { .. })) => {
                assert!(setting.no_crossing && !setting.has_every_short_cut());
            }
            distances => assert_eq!(distances, Ok(naive_distances(&naive_setting))),
        }

        let regions = naive_regions(&naive_setting);
        let found = grid.search(setting.rules(), Flood::new().regions()).unwrap();
        assert_eq!(found.to_cells(), regions);
        assert!(found.sizes().iter().copied().eq(regions.iter().map(Vec::len)));
        for pos in setting.shape.positions() {
            assert_eq!(found.region_of(pos), regions.iter().position(|region| region.binary_search(&pos).is_ok()));
        }
    }
    check(300, property as fn(AnySetting, Case));
}

#[test]
fn a_cursor_agrees_with_naive_going_out_and_coming_back() {
    fn property(AnySetting(setting, path): AnySetting) {
        let searcher = Searcher::new(&Grid::from_fn(setting.shape, |pos| pos).unwrap(), setting.rules()).unwrap();
        let mut cursor = searcher.cursor();
        for len in (0..=path.len()).chain((0..path.len()).rev()) {
            if len > cursor.len() {
                cursor.push(cursor.move_to(path[len - 1]).unwrap());
            } else if len < cursor.len() {
                assert_eq!(cursor.pop(), Some(path[len]));
            }
            let path = &path[..len];
            let moves = setting.moves(path);
            assert!(cursor.moves().map(|next| next.pos()).eq(moves.clone()));
            assert!(cursor.moves().all(|next| *cursor.key(next) == next.pos()));
            for pos in setting.shape.positions() {
                assert_eq!(cursor.move_to(pos).is_some(), moves.contains(&pos));
                assert_eq!(cursor.is_visited(pos), path.contains(&pos));
            }
            assert_eq!(cursor.end(), path.last().copied());
            assert_eq!(cursor.can_end(), path.last().is_some_and(|&end| setting.can_end(end)));
            assert_eq!(cursor.to_path().map_or(Vec::new(), Vec::from), path);
        }
    }
    check(300, property as fn(AnySetting));
}
