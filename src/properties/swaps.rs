//! Swaps, the best few words and every path, with all tiles and rules.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use quickcheck::{Arbitrary, Gen};

use super::covers::covers;
use super::tiles::{self, OwnScoring};
use super::{below, check, note_naive, one_in, pick};
use crate::words::{Dictionary, Finder, FoundWord, LengthTable, LetterValues, Solver};
use crate::{Grid, PathCount, Pos, Scratch};

/// Past this many tries, a word is too large to check.
const PATIENCE: usize = 6_000;

#[derive(Clone, Debug)]
struct Case {
    tiles: tiles::Case,
    swaps: usize,
    top: usize,
    max_len: usize,
    /// A cell, its letter multiplier and its word multiplier.
    multipliers: Vec<(Pos, u64, u64)>,
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut tiles = tiles::Case::arbitrary(g);
        let cells: Vec<Pos> = tiles.board.shape().positions().collect();
        let swaps = if cells.len() > 25 { below(g, 2) } else { pick(g, &[0, 1, 1, 2, 2, 3, 40]) };
        // The first are spelled from the board. A few letters are changed, so that they need swaps.
        let longest = if swaps > 2 || cells.len() > 25 { 3 } else { 5 };
        // Some cases keep all their words, for the sake of large alphabets.
        let kept = pick(g, &[9, 9, 9, usize::MAX]);
        let mut change = |word: &String| {
            word.chars()
                .take(longest)
                .map(|letter| if one_in(g, 5) { pick(g, &['a', 'b', '7']) } else { letter })
                .collect()
        };
        tiles.words = tiles.words.iter().take(kept).map(&mut change).collect();
        let multipliers = (0..pick(g, &[0, 1, 2, 3, 12]))
            .map(|_| (pick(g, &cells), pick(g, &[0, 1, 2, 3]), pick(g, &[0, 1, 1, 2, 3])))
            .collect();
        Self { tiles, swaps, top: below(g, 4), max_len: pick(g, &[2, 4, usize::MAX, usize::MAX]), multipliers }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let case = self.clone();
        Box::new(self.tiles.shrink().map(move |tiles| Self { tiles, ..case.clone() }))
    }
}

/// A way to spell a word.
#[derive(Clone, Debug, Default)]
struct Spelling {
    path: Vec<Pos>,
    /// For each letter, its cell, and whether it is swapped in.
    letters: Vec<(Pos, bool)>,
}

impl Spelling {
    fn swaps(&self) -> Vec<Pos> {
        self.letters.iter().filter(|(_, is_swap)| *is_swap).map(|&(pos, _)| pos).collect()
    }
}

type Score<'a> = &'a dyn Fn(&str, &Spelling) -> u64;

impl Case {
    fn spellings(&self, word: &str) -> Option<Vec<Spelling>> {
        let (word, setting): (Vec<char>, _) = (word.chars().collect(), &self.tiles.setting);
        let mut found = Vec::new();
        let mut open = vec![Spelling::default()];
        for _ in 0..PATIENCE {
            let Some(spelling) = open.pop() else { return note_naive(Some(found)) };
            let position = spelling.letters.len();
            if position == word.len() {
                found.extend(setting.can_end(spelling.path[spelling.path.len() - 1]).then_some(spelling));
                continue;
            }
            for cell in setting.moves(&spelling.path) {
                let may_swap = spelling.swaps().len() < self.swaps && !self.tiles.board[cell].is_hole();
                let as_held = self.tiles.read(&word, cell, position).into_iter().map(|end| (end, false));
                for (end, is_swap) in as_held.chain(may_swap.then_some((position + 1, true))) {
                    let mut longer = spelling.clone();
                    longer.path.push(cell);
                    longer.letters.resize(end, (cell, is_swap));
                    open.push(longer);
                }
            }
        }
        note_naive(None)
    }

    /// The words that the naive search can settle.
    fn solved(&self) -> BTreeMap<&str, Vec<Spelling>> {
        self.tiles.words.iter().filter_map(|word| Some((word.as_str(), self.spellings(word)?))).collect()
    }

    fn values(&self) -> LetterValues {
        let multiply = |values: LetterValues, &(pos, letter, word): &(Pos, u64, u64)| {
            values.letter_multiplier(pos, letter).word_multiplier(pos, word)
        };
        self.multipliers
            .iter()
            .fold(LetterValues::new(1).letters("b", 5).length_bonus(LengthTable::new([0, 0, 4])), multiply)
    }

    fn value(&self, word: &str, Spelling { path, letters }: &Spelling) -> u64 {
        let multiplier =
            |pos| self.multipliers.iter().rfind(|each| each.0 == pos).map_or((1, 1), |each| (each.1, each.2));
        let counted =
            word.chars().zip(letters).filter(|&(_, &(pos, is_swap))| is_swap || !self.tiles.board[pos].is_wildcard());
        let sum: u64 = counted.map(|(letter, &(pos, _))| multiplier(pos).0 * if letter == 'b' { 5 } else { 1 }).sum();
        sum * path.iter().map(|&pos| multiplier(pos).1).product::<u64>() + if letters.len() >= 3 { 4 } else { 0 }
    }
}

/// The best score among `spellings`, with the fewest swaps that get it.
fn best<'a>(
    word: &str,
    spellings: impl Iterator<Item = &'a Spelling>,
    score: Score<'_>,
) -> Option<(u64, Reverse<usize>)> {
    spellings.map(|spelling| (score(word, spelling), Reverse(spelling.swaps().len()))).max()
}

#[test]
fn the_finder_with_swaps_agrees_with_naive() {
    fn property(case: Case) {
        let finder = Finder::new(&case.tiles.board, case.tiles.setting.rules()).unwrap().max_swaps(case.swaps);
        for (word, spellings) in case.solved().iter().take(9) {
            let mut fewest: BTreeMap<&[Pos], usize> = BTreeMap::new();
            for spelling in spellings {
                let swaps = fewest.entry(&spelling.path).or_insert(usize::MAX);
                *swaps = spelling.swaps().len().min(*swaps);
            }
            let real: BTreeSet<(&[Pos], Vec<Pos>)> =
                spellings.iter().map(|spelling| (&spelling.path[..], spelling.swaps())).collect();
            let first = finder.find(word).unwrap();
            assert_eq!(first.as_ref().map(|found| found.swaps().len()), fewest.values().copied().min(), "{word}");
            assert_eq!(finder.count(word), Ok(PathCount::Exact(fewest.len() as u64)), "{word}");
            let all: Vec<_> = finder.paths(word).unwrap().with_swaps().map(Result::unwrap).collect();
            assert!(all.len() == fewest.len() && all.is_sorted_by_key(|found| found.swaps().len()), "{word}");
            assert!(
                all.iter().chain(&first).all(|found| real.contains(&(found.path(), found.swaps().to_vec()))),
                "{word}"
            );
            assert_eq!(
                all.iter().map(|found| (&found.path()[..], found.swaps().len())).collect::<BTreeMap<_, _>>(),
                fewest
            );
        }
    }
    check(200, property as fn(Case));
}

#[test]
fn the_solver_with_swaps_agrees_with_naive() {
    fn property(case: Case) {
        let mut solved = case.solved();
        let values = case.values();
        let board = &case.tiles.board;
        let Ok(dictionary) = Dictionary::from_words(solved.keys()) else { return };
        solved.retain(|word, _| word.chars().count() <= case.max_len);
        let plain = Solver::new(&dictionary)
            .rules(case.tiles.setting.rules())
            .min_len(1)
            .max_len(case.max_len)
            .max_swaps(case.swaps);
        let by_length = |_: &str, spelling: &Spelling| LengthTable::boggle().points(spelling.letters.len());
        let by_value = |word: &str, spelling: &Spelling| case.value(word, spelling);
        let solvers: [(_, Score<'_>); 3] = [
            (plain.clone(), &by_length),
            (plain.clone().scoring(&values), &by_value),
            (plain.clone().scoring(OwnScoring(&values)), &by_value),
        ];
        for (solver, score) in solvers {
            let real: BTreeSet<_> = solved
                .iter()
                .flat_map(|(&word, all)| {
                    all.iter().map(move |each| (word, &each.path[..], each.swaps(), score(word, each)))
                })
                .collect();
            let summary = |found: FoundWord<'_>| {
                assert!(
                    real.contains(&(found.text(), found.path(), found.swaps().to_vec(), found.score())),
                    "{found:?}"
                );
                (found.text().to_owned(), (found.score(), Reverse(found.swaps().len())))
            };
            let best_along = |path: Option<&[Pos]>| -> Vec<_> {
                let is_along = |spelling: &&Spelling| path.is_none_or(|path| spelling.path == path);
                solved
                    .iter()
                    .filter_map(|(&word, all)| Some((word.to_owned(), best(word, all.iter().filter(is_along), score)?)))
                    .collect()
            };
            let wanted = best_along(None);
            let mut each_path = BTreeMap::new();
            let mut top = wanted.clone();
            top.sort_by_key(|&(_, (score, _))| Reverse(score));
            top.truncate(case.top);
            for (word, path, swaps, score) in &real {
                let best =
                    each_path.entry(((*word).to_owned(), path.to_vec())).or_insert((*score, Reverse(swaps.len())));
                *best = (*score, Reverse(swaps.len())).max(*best);
            }
            let shortlister = solver.clone().top(case.top);
            assert_eq!(Vec::from_iter(solver.solve(board).unwrap().words().map(summary)), wanted);
            assert_eq!(Vec::from_iter(shortlister.solve(board).unwrap().words().map(summary)), top);
            let tally = shortlister.tally(board, &mut Scratch::new()).unwrap();
            assert_eq!((tally.count(), tally.score()), (top.len(), top.iter().map(|(_, (score, _))| score).sum()));
            let all = solver.all_paths(board).unwrap();
            let listed = all.words().map(|found| ((found.text().to_owned(), found.path().to_vec()), summary(found).1));
            assert!(all.len() == each_path.len() && listed.collect::<BTreeMap<_, _>>() == each_path);
            for path in solver
                .solve(board)
                .unwrap()
                .words()
                .take(4)
                .map(|found| &found.path()[..])
                .chain([&case.tiles.swipe[..]])
            {
                let checked = solver.check(board, path);
                assert_eq!(
                    Vec::from_iter(checked.iter().flat_map(|swipe| swipe.readings()).map(summary)),
                    best_along(Some(path)),
                    "{path:?}"
                );
            }
        }
        let count = |involves: &dyn Fn(&[Pos]) -> bool| {
            solved.values().filter(|all| all.iter().any(|each| involves(&each.path))).count()
        };
        let hints =
            Grid::from_fn(board.shape(), |pos| (count(&|path| path[0] == pos), count(&|path| path.contains(&pos))));
        assert_eq!(plain.hints(board, |_| false).unwrap().map(|hint| (hint.starts(), hint.uses())), hints.unwrap());

        let setting = &case.tiles.setting;
        let cells: Vec<Pos> = board
            .iter()
            .filter(|(pos, tile)| !tile.is_hole() && !setting.barred_cells.contains(pos))
            .map(|(pos, _)| pos)
            .collect();
        let pieces: BTreeSet<_> = solved
            .values()
            .enumerate()
            .flat_map(|(word, all)| all.iter().map(move |each| (word, each.path.clone())))
            .collect();
        if cells.len() <= 4 && pieces.len() <= 32 {
            let wanted =
                covers(setting, &cells, &Vec::from_iter(pieces)).map(|covers| PathCount::Exact(covers.len() as u64));
            assert!(wanted.is_none_or(|wanted| plain.count_covers(board, ..) == Ok(wanted)), "{wanted:?}");
        }
    }
    check(200, property as fn(Case));
}
