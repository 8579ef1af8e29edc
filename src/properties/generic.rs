use std::collections::BTreeSet;
use std::sync::Mutex;

use quickcheck::{Arbitrary, Gen};

use super::setting::Setting;
use super::{below, check, each_left_out, naive, one_in, pick};
use crate::vector::with_each_instruction_set;
use crate::{
    Budget, Class, Enumerate, Found, Four, Grid, InputError, LongestDistinct, PathCount, PathMatch, Pos, Scratch,
    SearchError, Searcher, Shape, Trie,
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
        let mut counter = 0..;
        let is_in_order = one_in(g, 4);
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

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut lists: Vec<Vec<Vec<usize>>> = each_left_out(&self.sequences).collect();
        if let [only] = &self.sequences[..] {
            lists.extend(each_left_out(only).map(|sequence| vec![sequence]));
        }
        let with_lists = lists.into_iter().map(|sequences| Self { sequences, ..self.clone() });
        Box::new(
            with_lists
                .chain(self.setting.simpler().into_iter().map(|setting| self.with_setting(setting)))
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }
}

impl Case {
    /// `setting` has no more rows or columns.
    fn with_setting(&self, setting: Setting) -> Self {
        Self { grid: Grid::from_fn(setting.shape, |pos| self.grid[pos]).unwrap(), setting, ..self.clone() }
    }

    fn searcher(&self) -> Searcher<'_, usize> {
        Searcher::new(&self.grid, self.setting.rules()).unwrap()
    }
}

#[test]
fn path_match_agrees_with_naive() {
    fn property(case: Case) {
        let searcher = case.searcher();
        let mut scratch = Scratch::new();
        for sequence in &case.sequences {
            let Some(wanted) = naive::paths(&case.setting, &case.grid, sequence) else { continue };
            with_each_instruction_set(|vectors| {
                let strategy = PathMatch::new(sequence);
                let first = searcher.search_with(strategy, &mut scratch).unwrap();
                assert!(first.map_or(wanted.is_empty(), |path| wanted.contains(&path[..])), "{sequence:?} {vectors:?}");
                assert_eq!(
                    searcher.search_with(strategy.exists(), &mut scratch),
                    Ok(!wanted.is_empty()),
                    "{sequence:?} {vectors:?}"
                );
                let count = searcher.search_with(strategy.count(), &mut scratch);
                assert_eq!(count, Ok(PathCount::Exact(wanted.len() as u64)), "{sequence:?} {vectors:?}");
                let mut all: Vec<Vec<Pos>> =
                    searcher.search(strategy.paths()).unwrap().map(|path| path.unwrap().to_vec()).collect();
                all.sort_unstable();
                assert!(all.iter().eq(&wanted), "{sequence:?} {vectors:?}");
            });
        }
    }
    check(300, property as fn(Case));
}

#[test]
fn classes_agree_with_naive() {
    fn property(case: Case) {
        let searcher = case.searcher();
        for sequence in case.sequences.iter().map(|sequence| &sequence[..sequence.len().min(7)]) {
            let kind = |position: usize| (position * position + sequence[0] + sequence.len()) % 7;
            let admits = |position: usize, key: usize| match kind(position) {
                0 => true,
                1 => key % 3 == sequence[position] % 3,
                2 => key == sequence[position] || key == 1,
                _ => key == sequence[position],
            };
            let class = |position: usize| match kind(position) {
                0 => Class::any(),
                1 => Class::when(move |&key| admits(position, key)),
                2 => Class::one_of([sequence[position], 1]),
                _ => Class::is(sequence[position]),
            };
            let read =
                |cell, position: usize| Vec::from_iter(admits(position, case.grid[cell]).then_some(position + 1));
            let Some(wanted) = naive::spellings(&case.setting, sequence.len(), &read) else { continue };
            let wanted: BTreeSet<Vec<Pos>> = wanted.into_iter().map(|(path, _)| path).collect();
            let strategy = || PathMatch::classes((0..sequence.len()).map(class));
            let first = searcher.search(strategy()).unwrap();
            assert!(first.map_or(wanted.is_empty(), |path| wanted.contains(&path[..])), "{sequence:?}");
            assert_eq!(searcher.search(strategy().exists()), Ok(!wanted.is_empty()), "{sequence:?}");
            assert_eq!(searcher.search(strategy().count()), Ok(PathCount::Exact(wanted.len() as u64)), "{sequence:?}");
            let mut all: Vec<Vec<Pos>> =
                searcher.search(strategy().paths()).unwrap().map(|path| path.unwrap().into()).collect();
            all.sort_unstable();
            assert!(all.iter().eq(&wanted), "{sequence:?}");
        }
    }
    check(150, property as fn(Case));
}

#[test]
fn swaps_agree_with_naive() {
    fn property(case: Case) {
        let searcher = case.searcher();
        let most = if case.grid.shape().cell_count() > 20 { 1 } else { 2 };
        let entries: BTreeSet<Vec<usize>> =
            case.sequences.iter().map(|sequence| sequence.iter().take(3).map(|key| key ^ key >> 2).collect()).collect();
        let entries = Vec::from_iter(entries);
        let mut wanted = BTreeSet::new();
        let swaps = |entry: &[usize], path: &[Pos]| {
            Vec::from_iter(path.iter().zip(entry).filter(|&(&pos, &key)| case.grid[pos] != key).map(|(&pos, _)| pos))
        };
        let Some(paths) = naive::all_paths(&case.setting, 3) else { return };
        for (number, entry) in entries.iter().enumerate() {
            let near = paths.iter().filter(|path| path.len() == entry.len() && swaps(entry, path).len() <= most);
            let near: BTreeSet<_> =
                near.map(|path| (number, swaps(entry, path).len(), path.clone(), swaps(entry, path))).collect();
            let by_keys = PathMatch::new(entry).max_swaps(most);
            let by_classes = PathMatch::classes(entry.iter().copied().map(Class::is)).max_swaps(most);
            let counts = [searcher.search(by_keys.count()), searcher.search(by_classes.clone().count())];
            assert!(counts.iter().all(|count| *count == Ok(PathCount::Exact(near.len() as u64))), "{entry:?}");
            for first in [searcher.search(by_keys).unwrap(), searcher.search(by_classes).unwrap()] {
                let first =
                    first.map(|found| (number, found.swaps().len(), found.path().to_vec(), found.swaps().to_vec()));
                assert!(
                    first.map_or(near.is_empty(), |first| near.contains(&first)
                        && near.iter().all(|other| other.1 >= first.1)),
                    "{entry:?}"
                );
            }
            wanted.extend(near);
        }
        let trie = Trie::new(entries).unwrap();
        let summary =
            |found: &Found| (found.id().index(), found.swaps().len(), found.path().to_vec(), found.swaps().to_vec());
        for most in [0, most] {
            let strategy = Enumerate::new(&trie).max_swaps(most);
            let wanted = Vec::from_iter(wanted.iter().filter(|each| each.1 <= most));
            let mut all: Vec<_> = searcher.search(strategy.with_all_paths()).unwrap().iter().map(summary).collect();
            all.sort_unstable();
            assert!(all.iter().eq(wanted.iter().copied()));
            all.dedup_by_key(|each| each.0);
            let firsts = searcher.search(strategy.with_paths()).unwrap();
            assert!(firsts.iter().all(|found| wanted.contains(&&summary(found))));
            assert!(
                firsts
                    .iter()
                    .map(|found| (found.id().index(), found.swaps().len()))
                    .eq(all.iter().map(|each| (each.0, each.1)))
            );
            assert!(searcher.search(strategy).unwrap().into_iter().eq(firsts.iter().map(Found::id)));
        }
    }
    check(150, property as fn(Case));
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
        let trie = Trie::new(entries).unwrap();
        let searcher = case.searcher();
        let mut scratch = Scratch::new();
        with_each_instruction_set(|vectors| {
            let strategy = Enumerate::new(&trie);
            let ids = searcher.search_with(strategy, &mut scratch).unwrap();
            assert_eq!(ids.iter().map(|id| id.index()).collect::<Vec<_>>(), wanted, "{vectors:?}");
            let found = searcher.search_with(strategy.with_paths(), &mut scratch).unwrap();
            assert!(found.iter().map(|found| found.id()).eq(ids), "{vectors:?}");
            assert!(found.iter().all(|found| paths[found.id().index()].contains(&found.path()[..])), "{vectors:?}");
            let tally = searcher.search_with(strategy.tally(|id| id.index() as u64), &mut scratch).unwrap();
            assert_eq!(
                (tally.count(), tally.score()),
                (wanted.len(), wanted.iter().sum::<usize>() as u64),
                "{vectors:?}"
            );
        });
    }
    check(300, property as fn(Case));
}

#[test]
fn longest_distinct_agrees_with_naive() {
    fn property(mut case: Case) {
        // A grid of many symbols has too many paths for the naive search, so it is cropped until it has not.
        let wanted = loop {
            match naive::longest_distinct(&case.setting, &case.grid) {
                Some(wanted) => break wanted,
                None => case = case.with_setting(case.setting.simpler().swap_remove(0)),
            }
        };
        let searcher = case.searcher();
        let mut scratch = Scratch::new();
        with_each_instruction_set(|vectors| {
            let path = searcher
                .search_with(LongestDistinct::new(), &mut scratch)
                .unwrap()
                .map_or(Vec::new(), |path| path.to_vec());
            assert_eq!(path.iter().map(|&pos| case.grid[pos]).collect::<BTreeSet<_>>().len(), wanted, "{vectors:?}");
            assert!(path.len() == wanted && case.setting.is_legal(&path), "{path:?} {vectors:?}");
        });
    }
    check(400, property as fn(Case));
}

#[test]
fn longest_distinct_uses_every_symbol_at_each_word_boundary() {
    for symbols in [31, 32, 33, 46, 47, 48, 63, 64, 65, 129] {
        let grid = Grid::from_fn(Shape::new(2, symbols + 3).unwrap(), |pos| pos.col % symbols).unwrap();
        with_each_instruction_set(|vectors| {
            assert_eq!(grid.search(Four, LongestDistinct::new()).unwrap().unwrap().len(), symbols, "{vectors:?}");
        });
    }
}

#[test]
fn checks_follow_the_rules() {
    #[derive(Clone, Debug)]
    struct Swipe(Case, Vec<Pos>, Pos);
    impl Arbitrary for Swipe {
        fn arbitrary(g: &mut Gen) -> Self {
            let case = Case::arbitrary(g);
            let len = below(g, 8);
            let path = case.setting.wander(g, len);
            let shape = case.grid.shape();
            Self(case, path, Pos::new(below(g, shape.rows() + 1), below(g, shape.cols())))
        }
    }
    fn property(Swipe(case, path, next): Swipe) {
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
        let trie = Trie::new(case.sequences.clone()).unwrap();
        let full = case.searcher();
        let strategy = Enumerate::new(&trie).with_paths();
        let limited = case.searcher().budget(Budget::new().steps(u64::from(steps) * 4));
        with_each_instruction_set(|vectors| {
            let mut scratch = Scratch::new();
            let all = full.search_with(strategy, &mut scratch).unwrap();
            let some = limited.search_with(strategy, &mut scratch);
            assert_eq!(some, limited.search_with(strategy, &mut Scratch::new()), "{vectors:?}");
            match some {
                Ok(found) => assert_eq!(found, all, "{vectors:?}"),
                Err(SearchError::GaveUp { partial, .. }) => {
                    assert!(partial.iter().all(|found| all.contains(found)), "{vectors:?}")
                }
                Err(error) => panic!("{error}"),
            }
            let first = PathMatch::new(&case.sequences[0]);
            if let Ok(path) = limited.search_with(first, &mut scratch) {
                assert_eq!(Ok(path), full.search_with(first, &mut scratch), "{vectors:?}");
            }
            if let Ok(path) = limited.search_with(LongestDistinct::new(), &mut scratch) {
                assert_eq!(Ok(path), full.search(LongestDistinct::new()), "{vectors:?}");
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
        with_each_instruction_set(|_| {
            results.push((
                searcher.search(Enumerate::new(&trie)),
                searcher.search(Enumerate::new(&trie).with_paths()),
                searcher.search(LongestDistinct::new()),
            ))
        });
        assert!(results.iter().all(|result| *result == results[0]));
    }
    check(200, property as fn(Case, u8));
}

/// A searcher that has been changed answers as one made afresh for the same grid and rules does.
#[test]
fn changed_keys_and_origins_agree_with_a_new_searcher() {
    #[derive(Clone, Debug)]
    struct Changes(Case, Vec<(Pos, usize)>);
    impl Arbitrary for Changes {
        fn arbitrary(g: &mut Gen) -> Self {
            let case = Case::arbitrary(g);
            let cells = case.grid.shape().positions().collect::<Vec<_>>();
            let keys = case.symbols + pick(g, &[1, 1000]);
            let changes = (0..pick(g, &[3, 30, 400])).map(|_| (pick(g, &cells), below(g, keys))).collect();
            Self(case, changes)
        }
    }
    fn property(Changes(mut case, changes): Changes) {
        let setting = case.setting.clone();
        let mut plain = case.setting.clone();
        (plain.starts, plain.ends) = (None, None);
        // The cells of `changed` are the keys of `case` plus one, so a change that skipped the key function would show.
        let raised = |grid: &Grid<usize>| grid.map(|key| key + 1);
        let mut changed = Searcher::by_key(&raised(&case.grid), plain.rules(), |cell| cell - 1).unwrap();
        let answers = |searcher: &Searcher<'_, usize>, sequence: &[usize]| {
            let strategy = PathMatch::new(&sequence[..sequence.len().min(3)]);
            let tested = Mutex::new(BTreeSet::new());
            let class = Class::when(|&key: &usize| tested.lock().unwrap().insert(key) && key % 2 == 0);
            let even_cells = searcher.search(PathMatch::classes([class]).count());
            let is_small = searcher.shape().cell_count() <= 12;
            let paths = (searcher.search(strategy), is_small.then(|| searcher.search(LongestDistinct::new())));
            (searcher.search(strategy.count()), paths, even_cells, tested.into_inner().unwrap())
        };
        for (number, &(pos, key)) in changes.iter().enumerate() {
            case.grid[pos] = key;
            let outcome =
                if number % 5 == 4 { changed.reload(&raised(&case.grid)) } else { changed.set_cell(pos, &(key + 1)) };
            if let Err(error) = outcome {
                assert!(error == InputError::StaleBars && plain.has_fixed_bars);
                changed.reload_with_rules(&raised(&case.grid), plain.rules()).unwrap();
            }
            let mut narrowed = changed.clone();
            if let Some(starts) = &setting.starts {
                narrowed = narrowed.starting_at(starts.clone()).unwrap();
            }
            if let Some(ends) = &setting.ends {
                narrowed = narrowed.ending_at(ends.clone()).unwrap();
            }
            let sequence = if number % 2 == 0 { &[key][..] } else { &case.sequences[number % case.sequences.len()] };
            assert_eq!(answers(&narrowed, sequence), answers(&case.searcher(), sequence), "after {number}");
            assert_eq!(narrowed.key(pos), Some(&key));
        }
    }
    check(60, property as fn(Changes));
}

#[test]
fn a_failing_case_shrinks_to_a_small_one() {
    let fails =
        |case: &Case| case.grid.shape().cell_count() >= 2 && case.sequences.iter().any(|sequence| sequence.len() >= 3);
    let mut random = Gen::from_size_and_seed(100, 1);
    let mut case = std::iter::repeat_with(|| Case::arbitrary(&mut random)).find(fails).unwrap();
    while let Some(smaller) = case.shrink().find(fails) {
        case = smaller;
    }
    assert_eq!((case.grid.shape().cell_count(), case.sequences.len(), case.sequences[0].len()), (2, 1, 3));
}
