use std::collections::{BTreeMap, BTreeSet};

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, naive, note_naive, one_in, pick};
use crate::{BestPath, Budget, Flood, Grid, PathCount, Pos, Reuse, Routes, SearchError, Searcher, Tour};

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    weights: Grid<i64>,
    least: usize,
    most: Option<usize>,
    waypoints: Vec<Pos>,
    steps: u64,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::for_routes(g);
        let (lowest, scale) = (pick(g, &[0, -1, -4, -7, -12]), pick(g, &[1, 1, 1, i64::MAX / 12]));
        let weights = Grid::from_fn(setting.shape, |_| (lowest + below(g, 10) as i64) * scale).unwrap();
        let cells: Vec<Pos> = setting.shape.positions().collect();
        let waypoints = (0..pick(g, &[0, 0, 1, 2, 3, 4])).map(|_| pick(g, &cells)).collect();
        // Walks that may not cross are tried one by one.
        let longest = if setting.no_crossing && setting.reuse != Reuse::Never { 7 } else { 12 };
        let (least, most) =
            (if one_in(g, 3) { below(g, longest - 2) } else { 1 }, one_in(g, 3).then(|| below(g, longest)));
        Self { setting, weights, least, most, waypoints, steps: pick(g, &[10, 100, 1000]) * (1 + below(g, 9) as u64) }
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

impl Case {
    fn searcher(&self) -> Searcher<'_, i64> {
        Searcher::new(&self.weights, self.setting.rules()).unwrap()
    }

    fn routes(&self) -> Routes {
        Routes::new().cells(self.least..=self.most.unwrap_or(usize::MAX))
    }

    fn weigh(&self, path: &[Pos]) -> i128 {
        path.iter().map(|&pos| i128::from(self.weights[pos])).sum()
    }

    fn is_route(&self, path: &[Pos]) -> bool {
        self.setting.is_legal(path) && (self.least..=self.most.unwrap_or(usize::MAX)).contains(&path.len())
    }

    /// By length from 1, the number of paths and the greatest weight. With revisits, what can follow a path depends only
    /// on its end and on the lines that it could be in, so paths that agree on those are carried together.
    fn by_length(&self, most: usize) -> Option<Vec<(u128, Option<i128>)>> {
        let mut totals = vec![(0_u128, None); most];
        let mut add = |path: &[Pos], count: u128, weight: i128| {
            let total = &mut totals[path.len() - 1];
            *total = (total.0.saturating_add(count), total.1.max(Some(weight)));
        };
        if self.setting.reuse == Reuse::Never {
            naive::all_paths(&self.setting, most)?.iter().for_each(|path| add(path, 1, self.weigh(path)));
            return Some(totals);
        }
        let mut front = vec![(Vec::new(), 1_u128, 0)];
        for _ in 0..most {
            let mut next = BTreeMap::new();
            for (path, count, weight) in front {
                for cell in self.setting.moves(&path) {
                    let path = [&path[..], &[cell]].concat();
                    let alike = next.entry(self.setting.state(&path)).or_insert((path, 0_u128, i128::MIN));
                    (alike.1, alike.2) = (alike.1.saturating_add(count), alike.2.max(weight + self.weigh(&[cell])));
                }
            }
            front = next.into_values().collect();
            let ended = front.iter().filter(|(path, ..)| self.setting.can_end(path[path.len() - 1]));
            ended.for_each(|(path, count, weight)| add(path, *count, *weight));
        }
        Some(totals)
    }
}

/// `result` is the whole answer, or a partial one that is a real path and no better.
fn assert_best(
    case: &Case,
    result: Result<BestPath, SearchError<BestPath>>,
    total: impl Fn(&[Pos]) -> i128,
    wanted: Option<Option<i128>>,
) {
    let (best, is_whole) = result.map_or_else(|error| (error.into_partial().unwrap(), false), |best| (best, true));
    if let Some(path) = best.path() {
        assert!(case.is_route(path) && Some(total(path)) == best.total(), "{best:?}");
    }
    match wanted {
        None => assert!(best == BestPath::Unbounded || !is_whole, "{best:?}"),
        Some(wanted) => assert!(
            best != BestPath::Unbounded && (best.total() == wanted || !is_whole && best.total() < wanted),
            "{best:?}, not {wanted:?}"
        ),
    }
}

#[test]
fn routes_agree_with_naive() {
    fn property(case: Case) {
        // Past the horizon, a walk has been round a cycle. Well past it, one that gains has overtaken every other.
        let horizon = case.least + 2 * case.setting.shape.cell_count();
        let Some(totals) = note_naive(case.by_length(case.most.unwrap_or(2 * horizon))) else { return };
        let within = |most: usize| (1..=most).zip(&totals).filter(|&(len, total)| len >= case.least && total.0 > 0);
        let is_endless = case.most.is_none() && within(usize::MAX).any(|(len, _)| len > horizon);
        let longest = (!is_endless).then(|| within(usize::MAX).map(|(len, _)| len as i128).max());
        let heaviest = within(usize::MAX).filter_map(|(_, total)| total.1).max();
        let count = match u64::try_from(within(usize::MAX).fold(0_u128, |sum, (_, total)| sum.saturating_add(total.0)))
        {
            _ if is_endless => PathCount::Unbounded,
            count => count.map_or(PathCount::Overflow, PathCount::Exact),
        };
        let gains_for_ever = is_endless && has_gaining_cycle(&case);
        let budgets = [Budget::new(), Budget::new().steps(case.steps), Budget::new().memory(3000)];
        for (number, searcher) in budgets.map(|budget| case.searcher().budget(budget)).iter().enumerate() {
            let results = [
                searcher.search(case.routes().longest()),
                searcher.search(case.routes().heaviest(|pos| case.weights[pos])),
            ];
            assert!(number == 1 || results.iter().all(Result::is_ok));
            let [by_cells, by_weight] = results;
            assert_best(&case, by_cells, |path| path.len() as i128, longest);
            assert_best(&case, by_weight, |path| case.weigh(path), (!gains_for_ever).then_some(heaviest));
            match searcher.search(case.routes().count()).map_err(SearchError::into_partial) {
                Err(Some(PathCount::AtLeast(some))) => {
                    assert!(number == 1 && count.exact().is_none_or(|count| some <= count))
                }
                whole => assert_eq!(whole, Ok(count), "{case:?}"),
            }
        }
    }
    check(1000, property as fn(Case));
}

/// Whether the best walk to an end still improves when any walk without a cycle would have been met.
fn has_gaining_cycle(case: &Case) -> bool {
    const GAINS_FOR_EVER: i128 = i128::MAX / 2;
    let (setting, cells) = (&case.setting, case.setting.shape.cell_count());
    let (mut best, mut open) = (BTreeMap::new(), vec![(Vec::new(), 0)]);
    for round in 0..=4 * cells + 2 {
        let steps = open
            .iter()
            .flat_map(|(path, weight)| setting.moves(path).into_iter().map(move |cell| (path, weight, cell)));
        let longer: Vec<_> =
            steps.map(|(path, weight, cell)| ([&path[..], &[cell]].concat(), weight + case.weigh(&[cell]))).collect();
        open.clear();
        for (path, weight) in longer {
            let end = path[path.len() - 1];
            let known = best.entry(setting.state(&path)).or_insert(i128::MIN);
            if weight > *known {
                *known = weight;
                // A state that still improves lies on or after such a cycle, so it remains to find an end after it.
                if round > 2 * cells {
                    *known = GAINS_FOR_EVER;
                    if setting.can_end(end) {
                        return true;
                    }
                }
                open.push((path, *known));
            }
        }
    }
    false
}

#[test]
fn tours_agree_with_naive() {
    fn property(case: Case) {
        let setting = case.setting.with_reuse(Reuse::Never);
        let Some(paths) = note_naive(naive::all_paths(&setting, usize::MAX)) else { return };
        let open = setting.shape.positions().filter(|pos| !setting.barred_cells.contains(pos)).count();
        let is_in_order = |path: &Vec<Pos>| path.iter().filter(|pos| case.waypoints.contains(pos)).eq(&case.waypoints);
        let tours: BTreeSet<Vec<Pos>> =
            paths.into_iter().filter(|path| path.len() == open && is_in_order(path)).collect();
        let (searcher, tour) = (case.searcher(), Tour::new().through(case.waypoints.clone()));
        let found = searcher.search(tour.clone()).unwrap();
        assert!(found.as_ref().map_or(tours.is_empty(), |path| tours.contains(&path[..])), "{found:?}");
        assert_eq!(searcher.search(tour.clone().count()), Ok(PathCount::Exact(tours.len() as u64)));
    }
    check(1000, property as fn(Case));
}

#[derive(Clone, Debug)]
struct AnySetting(Setting, Vec<Pos>);

impl Arbitrary for AnySetting {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        let path = setting.wander(g, 8);
        Self(setting, path)
    }
}

#[test]
fn flooding_agrees_with_naive() {
    fn property(AnySetting(mut setting, _): AnySetting, small: Case) {
        setting.no_crossing = false;
        check_flood(&setting);
        if small.setting.shape.cell_count() <= 9 {
            check_flood(&small.setting);
        }
    }
    fn check_flood(setting: &Setting) {
        let grid = Grid::filled(setting.shape, ()).unwrap();
        // A shortest way has no cell twice, and without revisits the sets of diagonals are fewer.
        let walking = setting.with_reuse(if setting.no_crossing { Reuse::Never } else { Reuse::Revisit });
        let (mut wanted, mut seen, mut front) = (grid.map(|()| None), BTreeSet::new(), vec![Vec::new()]);
        while let Some(path) = (!front.is_empty()).then(|| front.remove(0)) {
            for cell in walking.moves(&path) {
                wanted[cell].get_or_insert(path.len() as u32);
                let path = [&path[..], &[cell]].concat();
                front.extend(seen.insert(walking.state(&path)).then_some(path));
            }
        }
        assert_eq!(grid.search(setting.rules(), Flood::new()), Ok(wanted));

        let open = || setting.shape.positions().filter(|pos| !setting.barred_cells.contains(pos));
        let mut regions: Vec<BTreeSet<Pos>> = Vec::new();
        for pos in open() {
            let mut joined: BTreeSet<Pos> = walking.moves(&[pos]).into_iter().chain([pos]).collect();
            regions.retain_mut(|region| {
                region.is_disjoint(&joined) || {
                    joined.append(region);
                    false
                }
            });
            regions.push(joined);
        }
        regions.sort();
        let found = grid.search(setting.rules(), Flood::new().regions()).unwrap();
        assert_eq!(
            found.to_cells(),
            regions.iter().map(|region| region.iter().copied().collect()).collect::<Vec<Vec<_>>>()
        );
        assert!(found.sizes().iter().copied().eq(regions.iter().map(BTreeSet::len)));
        assert!(
            setting
                .shape
                .positions()
                .all(|pos| found.region_of(pos) == regions.iter().position(|region| region.contains(&pos)))
        );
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
            let (path, moves) = (&path[..len], setting.moves(&path[..len]));
            assert!(
                cursor.moves().map(|next| next.pos()).eq(moves.clone())
                    && cursor.moves().all(|next| *cursor.key(next) == next.pos())
            );
            assert!(setting.shape.positions().all(|pos| cursor.move_to(pos).is_some() == moves.contains(&pos)
                && cursor.is_visited(pos) == path.contains(&pos)));
            assert_eq!(
                (cursor.end(), cursor.can_end()),
                (path.last().copied(), path.last().is_some_and(|&end| setting.can_end(end)))
            );
            assert_eq!(cursor.to_path().map_or(Vec::new(), Vec::from), path);
        }
    }
    check(300, property as fn(AnySetting));
}
