use std::collections::BTreeSet;

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, naive, one_in, pick, under_every_tuning};
use crate::{
    Budget, Enumerate, Four, Grid, LongestDistinct, PathCount, PathMatch, Pos, Scratch, SearchError, Searcher, Shape,
    Trie,
};

#[derive(Clone, Debug)]
struct Case {
    setting: Setting,
    grid: Grid<usize>,
    sequences: Vec<Vec<usize>>,
    /// Entries of one symbol, which make the trie's alphabet as large as the grid's.
    symbols: usize,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        let symbols = pick(g, &[1, 2, 2, 3, 3, 5, 8, 31, 32, 33, 47, 48, 63, 64, 65, 300]);
        let (mut counter, is_in_order) = (0.., one_in(g, 4));
        let cell = |_| if is_in_order { counter.next().unwrap() % symbols } else { below(g, symbols) };
        let grid = Grid::from_fn(setting.shape, cell).unwrap();
        let sequence = |_| {
            let len = 1 + below(g, if symbols > 2 { 18 } else { 9 });
            let mut sequence: Vec<usize> = setting.wander(g, len).into_iter().map(|pos| grid[pos]).collect();
            if sequence.is_empty() || one_in(g, 3) {
                sequence.insert(below(g, sequence.len() + 1), below(g, symbols + 1));
            }
            sequence
        };
        let sequences = (0..6).map(sequence).collect();
        Self { setting, grid, sequences, symbols }
    }
}

impl Case {
    fn searcher(&self) -> Searcher<'_, usize> {
        Searcher::new(&self.grid, self.setting.rules()).unwrap()
    }
}

#[test]
fn path_match_agrees_with_naive() {
    fn property(case: Case) {
        let (searcher, mut scratch) = (case.searcher(), Scratch::new());
        for sequence in &case.sequences {
            let Some(wanted) = naive::paths(&case.setting, &case.grid, sequence) else { continue };
            under_every_tuning(|tuning| {
                let strategy = PathMatch::new(sequence);
                let first = searcher.search_with(strategy, &mut scratch).unwrap();
                assert!(first.map_or(wanted.is_empty(), |path| wanted.contains(&path[..])), "{sequence:?} {tuning:?}");
                assert_eq!(
                    searcher.search_with(strategy.exists(), &mut scratch),
                    Ok(!wanted.is_empty()),
                    "{sequence:?} {tuning:?}"
                );
                let count = searcher.search_with(strategy.count(), &mut scratch);
                assert_eq!(count, Ok(PathCount::Exact(wanted.len() as u64)), "{sequence:?} {tuning:?}");
                let mut all: Vec<Vec<Pos>> =
                    searcher.search(strategy.paths()).unwrap().map(|path| path.unwrap().to_vec()).collect();
                all.sort_unstable();
                assert!(all.iter().eq(&wanted), "{sequence:?} {tuning:?}");
            });
        }
    }
    check(300, property as fn(Case));
}

#[test]
fn enumeration_agrees_with_naive() {
    fn property(case: Case) {
        let prefixes =
            case.sequences.iter().flat_map(|sequence| [&sequence[..], &sequence[..sequence.len().div_ceil(2)]]);
        let entries: BTreeSet<Vec<usize>> =
            prefixes.map(<[usize]>::to_vec).chain((0..case.symbols).map(|symbol| vec![symbol])).collect();
        let solved = entries
            .into_iter()
            .rev()
            .filter_map(|entry| Some((naive::paths(&case.setting, &case.grid, &entry)?, entry)));
        let (paths, entries): (Vec<_>, Vec<_>) = solved.unzip();
        let wanted: Vec<usize> = (0..entries.len()).filter(|&entry| !paths[entry].is_empty()).collect();
        let (trie, searcher, mut scratch) = (Trie::new(entries).unwrap(), case.searcher(), Scratch::new());
        under_every_tuning(|tuning| {
            let strategy = Enumerate::new(&trie);
            let ids = searcher.search_with(strategy, &mut scratch).unwrap();
            assert_eq!(ids.iter().map(|id| id.index()).collect::<Vec<_>>(), wanted, "{tuning:?}");
            let found = searcher.search_with(strategy.with_paths(), &mut scratch).unwrap();
            assert!(found.iter().map(|found| found.id()).eq(ids), "{tuning:?}");
            assert!(found.iter().all(|found| paths[found.id().index()].contains(&found.path()[..])), "{tuning:?}");
            let tally = searcher.search_with(strategy.tally(|id| id.index() as u64), &mut scratch).unwrap();
            assert_eq!(
                (tally.count(), tally.score()),
                (wanted.len(), wanted.iter().sum::<usize>() as u64),
                "{tuning:?}"
            );
        });
    }
    check(400, property as fn(Case));
}

#[test]
fn longest_distinct_agrees_with_naive() {
    fn property(case: Case) {
        let Some(wanted) = naive::longest_distinct(&case.setting, &case.grid) else { return };
        let (searcher, mut scratch) = (case.searcher(), Scratch::new());
        under_every_tuning(|tuning| {
            let path = searcher
                .search_with(LongestDistinct::new(), &mut scratch)
                .unwrap()
                .map_or(Vec::new(), |path| path.to_vec());
            assert_eq!(path.iter().map(|&pos| case.grid[pos]).collect::<BTreeSet<_>>().len(), wanted, "{tuning:?}");
            assert!(path.len() == wanted && case.setting.is_legal(&path), "{path:?} {tuning:?}");
        });
    }
    check(400, property as fn(Case));
}

#[test]
fn longest_distinct_uses_every_symbol_at_each_word_boundary() {
    for symbols in [31, 32, 33, 46, 47, 48, 63, 64, 65, 129] {
        let grid = Grid::from_fn(Shape::new(2, symbols + 3).unwrap(), |pos| pos.col % symbols).unwrap();
        under_every_tuning(|tuning| {
            assert_eq!(grid.search(Four, LongestDistinct::new()).unwrap().unwrap().len(), symbols, "{tuning:?}");
        });
    }
}

#[test]
fn moves_and_checks_follow_the_rules() {
    #[derive(Clone, Debug)]
    struct Swipe(Case, Vec<Pos>, Pos);
    impl Arbitrary for Swipe {
        fn arbitrary(g: &mut Gen) -> Self {
            let (case, len) = (Case::arbitrary(g), below(g, 8));
            let (path, shape) = (case.setting.wander(g, len), case.grid.shape());
            Self(case, path, Pos::new(below(g, shape.rows() + 1), below(g, shape.cols())))
        }
    }
    fn property(Swipe(case, path, next): Swipe) {
        assert_eq!(case.searcher().moves(&path).collect::<Vec<_>>(), case.setting.moves(&path));
        for next in case.setting.moves(&path).into_iter().chain(path.clone()).chain([next]) {
            let longer = [&path[..], &[next]].concat();
            assert_eq!(
                case.setting.rules().check(case.grid.shape(), &longer).is_ok(),
                case.setting.is_legal(&longer),
                "{next}"
            );
        }
    }
    check(1000, property as fn(Swipe));
}

/// Whatever the budget, an answer is the full one, or is marked as partial and is part of it. It
/// is the same with warm scratch as with cold.
#[test]
fn a_spent_budget_is_never_taken_for_an_answer() {
    fn property(case: Case, steps: u8) {
        let (trie, mut scratch) = (Trie::new(case.sequences.clone()).unwrap(), Scratch::new());
        let (full, strategy) = (case.searcher(), Enumerate::new(&trie).with_paths());
        let limited = case.searcher().budget(Budget::new().steps(u64::from(steps) * 4));
        under_every_tuning(|tuning| {
            let (all, some) = (full.search(strategy).unwrap(), limited.search_with(strategy, &mut scratch));
            assert_eq!(some, limited.search(strategy), "{tuning:?}");
            match some {
                Ok(found) => assert_eq!(found, all, "{tuning:?}"),
                Err(SearchError::GaveUp { partial, .. }) => {
                    assert!(partial.iter().all(|found| all.contains(found)), "{tuning:?}")
                }
                Err(error) => panic!("{error}"),
            }
            let first = PathMatch::new(&case.sequences[0]);
            if let Ok(path) = limited.search_with(first, &mut scratch) {
                assert_eq!(Ok(path), full.search_with(first, &mut scratch), "{tuning:?}");
            }
            if let Ok(path) = limited.search_with(LongestDistinct::new(), &mut scratch) {
                assert_eq!(Ok(path), full.search(LongestDistinct::new()), "{tuning:?}");
            }
        });
    }
    check(200, property as fn(Case, u8));
}

#[test]
fn steps_do_not_depend_on_the_vector_width() {
    fn property(case: Case, steps: u8) {
        let trie = Trie::new(case.sequences.clone()).unwrap();
        let searcher = case.searcher().budget(Budget::new().steps(u64::from(steps) * 2));
        let mut results = Vec::new();
        under_every_tuning(|_| {
            results.push((searcher.search(Enumerate::new(&trie)), searcher.search(LongestDistinct::new())))
        });
        // The tunings come in threes, one three for each width.
        assert!(results.chunks(3).all(|width| width == &results[..3]));
    }
    check(200, property as fn(Case, u8));
}
