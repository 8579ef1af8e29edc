//! Covers, against trying every path on the first open cell.

use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, each_left_out, naive, note_naive, one_in, pick};
use crate::{Budget, Cover, Found, Grid, PathCount, Pos, Reuse, SearchError, Searcher, Trie};

/// An entry's number, and its path.
pub(super) type Piece = (usize, Vec<Pos>);

/// Past this many tries, a case is too large to check.
const PATIENCE: usize = 5_000;

/// Every cover of `cells`.
pub(super) fn covers(setting: &Setting, cells: &[Pos], pieces: &[Piece]) -> Option<BTreeSet<BTreeSet<Piece>>> {
    let (mut found, mut open): (_, Vec<Vec<&Piece>>) = (BTreeSet::new(), vec![Vec::new()]);
    for _ in 0..PATIENCE {
        let Some(taken) = open.pop() else { return note_naive(Some(found)) };
        let is_used = |pos: &Pos| taken.iter().any(|(_, path)| path.contains(pos));
        let crosses = |step: &[Pos]| taken.iter().any(|(_, path)| setting.crosses(path, step[0], step[1]));
        let fits = |path: &[Pos]| {
            !path.iter().any(is_used) && !path.windows(2).any(crosses) && BTreeSet::from_iter(path).len() == path.len()
        };
        match cells.iter().find(|pos| !is_used(pos)) {
            None => _ = found.insert(taken.iter().map(|&piece| piece.clone()).collect()),
            Some(first) => {
                let options = pieces.iter().filter(|(_, path)| path.contains(first) && fits(path));
                open.extend(options.map(|piece| [&taken[..], &[piece]].concat()));
            }
        }
    }
    note_naive(None)
}

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    grid: Grid<usize>,
    entries: Vec<Vec<usize>>,
    least: usize,
    most: usize,
    steps: u64,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::for_covers(g);
        let cells = setting.shape.cell_count();
        let keys = pick(g, &[1, 2]) * setting.shape.cell_count();
        let grid =
            Grid::from_fn(setting.shape, |_| below(g, if cells > 20 { 8 * keys } else { keys.div_ceil(2) })).unwrap();
        // The entries come from a few random ways to split the grid, so that it mostly has covers.
        let mut entries = BTreeSet::from([vec![0]]);
        for round in 0..3 {
            let mut used: BTreeSet<Pos> = setting.barred_cells.iter().copied().collect();
            for start in setting
                .shape
                .positions()
                .skip(cells.saturating_sub(20) * round.min(1) / 3)
                .take(if round == 0 { cells } else { 20 })
            {
                let mut path = Vec::from_iter(used.insert(start).then_some(start));
                while !path.is_empty() && path.len() < 5 && (path.len() == 1 || !one_in(g, 3)) {
                    let moves: Vec<Pos> = setting.moves(&path).into_iter().filter(|pos| !used.contains(pos)).collect();
                    let Some(next) = (!moves.is_empty()).then(|| pick(g, &moves)) else { break };
                    used.insert(next);
                    path.push(next);
                }
                entries.extend((!path.is_empty()).then(|| path.iter().map(|&pos| grid[pos]).collect()));
            }
        }
        let least = if one_in(g, 4) { below(g, 2 + cells / 2) } else { 0 };
        let most = if one_in(g, 4) { below(g, 2 + cells / 2) } else { usize::MAX };
        Self { setting, grid, entries: Vec::from_iter(entries), least, most, steps: 40 * below(g, 200) as u64 }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let with_setting = |setting: Setting| Self {
            grid: Grid::from_fn(setting.shape, |pos| self.grid[pos]).unwrap(),
            setting,
            ..self.clone()
        };
        let with_entries = each_left_out(&self.entries).map(|entries| Self { entries, ..self.clone() });
        Box::new(
            self.setting.simpler().into_iter().map(with_setting).chain(with_entries).collect::<Vec<_>>().into_iter(),
        )
    }
}

#[test]
fn covers_agree_with_naive() {
    fn property(case: Case) {
        let setting = case.setting.with_reuse(Reuse::Never);
        let mut pieces = Vec::new();
        for (number, entry) in case.entries.iter().enumerate() {
            let Some(paths) = naive::paths(&setting, &case.grid, entry) else { return };
            pieces.extend(paths.into_iter().map(|path| (number, path)));
        }
        let cells: Vec<Pos> = setting.shape.positions().filter(|pos| !setting.barred_cells.contains(pos)).collect();
        let Some(mut wanted) = covers(&setting, &cells, &pieces) else { return };
        wanted.retain(|cover| (case.least..=case.most).contains(&cover.len()));
        let trie = Trie::new(case.entries.clone()).unwrap();
        let searcher = Searcher::new(&case.grid, case.setting.rules()).unwrap();
        let strategy = Cover::new(&trie).size(case.least..=case.most);
        let as_set = |cover: Vec<Found>| {
            cover.iter().map(|found| (found.id().index(), found.path().to_vec())).collect::<BTreeSet<_>>()
        };
        assert_eq!(searcher.search(strategy.count()), Ok(PathCount::Exact(wanted.len() as u64)));
        let first = searcher.search(strategy).unwrap().map(as_set);
        assert!(first.map_or(wanted.is_empty(), |cover| wanted.contains(&cover)));
        let mut all: Vec<_> = searcher.search(strategy.covers()).unwrap().map(|cover| as_set(cover.unwrap())).collect();
        all.sort_unstable();
        assert!(all.iter().eq(&wanted));
        for budget in [Budget::new().steps(case.steps), Budget::new().memory(4 * case.steps as usize)] {
            match searcher.clone().budget(budget).search(strategy.count()).map_err(SearchError::into_partial) {
                Err(Some(PathCount::AtLeast(some))) => assert!(some <= wanted.len() as u64),
                whole => assert_eq!(whole, Ok(PathCount::Exact(wanted.len() as u64))),
            }
        }
    }
    check(300, property as fn(Case));
}
