//! Random mixes of all tiles and rules.

use std::collections::{BTreeMap, BTreeSet};

use quickcheck::{Arbitrary, Gen};

use super::naive::{self, Spelling};
use super::setting::Setting;
use super::{below, check, each_left_out, one_in, pick};
use crate::vector::with_each_instruction_set;
use crate::words::{Board, Dictionary, Finder, LengthTable, LetterValues, Play, Scoring, Solver, Tile};
use crate::{Grid, PathCount, Pos, Scratch};

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) setting: Setting,
    pub(super) board: Board,
    pub(super) words: Vec<String>,
    pub(super) swipe: Vec<Pos>,
}

fn random_tile(g: &mut Gen, letters: &[char], oddness: usize) -> Tile {
    let side = |g: &mut Gen| {
        let text: String = (0..1 + below(g, 5) / 2).map(|_| pick(g, letters)).collect();
        pick(
            g,
            &[text.clone(), text.clone(), text.clone(), text.to_uppercase(), format!("{text}-"), format!("-{text}")],
        )
    };
    let text = match if one_in(g, oddness) { below(g, 7) } else { 7 } {
        0 => "#".to_owned(),
        1 => "?".to_owned(),
        2 | 3 => side(g),
        4..7 => (0..2 + below(g, 2)).map(|_| side(g)).collect::<Vec<_>>().join("|"),
        _ => pick(g, letters).to_string(),
    };
    text.parse().unwrap()
}

impl Arbitrary for Case {
    fn arbitrary(g: &mut Gen) -> Self {
        let setting = Setting::random(g);
        let letters: Vec<char> =
            ('a'..='z').chain('ぁ'..='ゖ').take(pick(g, &[1, 2, 2, 3, 4, 26, 31, 32, 33, 63, 64, 65])).collect();
        let oddness = pick(g, &[1, 2, 4, 12]);
        let board = Board::from(Grid::from_fn(setting.shape, |_| random_tile(g, &letters, oddness)).unwrap());
        let spell = |g: &mut Gen, path: &[Pos]| {
            let read = |&pos: &Pos| match pick(g, &board[pos].as_str().split('|').collect::<Vec<_>>()) {
                "?" | "#" => pick(g, &letters).to_string(),
                side => side.trim_matches('-').to_lowercase(),
            };
            path.iter().map(read).collect::<String>()
        };
        let paths: Vec<Vec<Pos>> = (1..=7).map(|len| setting.wander(g, len)).collect();
        let mut words: Vec<String> = paths.iter().map(|path| spell(g, path)).filter(|word| !word.is_empty()).collect();
        words.extend(letters.iter().map(char::to_string));
        words.push((0..3).map(|_| pick(g, &letters)).collect());
        Self { swipe: pick(g, &paths), setting, board, words }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let with_setting = |setting: Setting| {
            let board = Grid::from_fn(setting.shape, |pos| self.board[pos].clone()).unwrap().into();
            let swipe = self.swipe.iter().copied().take_while(|&pos| setting.shape.contains(pos)).collect();
            Self { setting, board, swipe, words: self.words.clone() }
        };
        let with_words = each_left_out(&self.words).map(|words| Self { words, ..self.clone() });
        Box::new(self.setting.simpler().into_iter().map(with_setting).chain(with_words).collect::<Vec<_>>().into_iter())
    }
}

impl Case {
    /// The positions of `word` that the tile on `cell` can lead to from `position`.
    pub(super) fn read(&self, word: &[char], cell: Pos, position: usize) -> Vec<usize> {
        let read_side = |side: &str| {
            let letters: Vec<char> = side.trim_matches('-').to_lowercase().chars().collect();
            let end = position + letters.len();
            let is_placed = (!side.ends_with('-') || position == 0) && (!side.starts_with('-') || end == word.len());
            (side == "?" || is_placed && word[position..].starts_with(&letters)).then_some(end)
        };
        self.board[cell].as_str().split('|').filter_map(read_side).collect()
    }

    fn spellings(&self, word: &str) -> Option<BTreeSet<Spelling>> {
        let word: Vec<char> = word.chars().collect();
        naive::spellings(&self.setting, word.len(), &|cell, position| self.read(&word, cell, position))
    }

    /// The words that the naive search can settle, with their spellings.
    fn solved(&self) -> BTreeMap<&str, BTreeSet<Spelling>> {
        self.words.iter().filter_map(|word| Some((word.as_str(), self.spellings(word)?))).collect()
    }

    fn solver(&self, solved: &BTreeMap<&str, BTreeSet<Spelling>>) -> Solver<'_> {
        Solver::new(&Dictionary::from_words(solved.keys()).unwrap()).rules(self.setting.rules()).min_len(1)
    }
}

fn paths_of(spellings: &BTreeSet<Spelling>) -> BTreeSet<&[Pos]> {
    spellings.iter().map(|(path, _)| &path[..]).collect()
}

#[test]
fn the_finder_agrees_with_naive() {
    fn property(case: Case) {
        let finder = Finder::new(&case.board, case.setting.rules()).unwrap();
        for (word, spellings) in case.solved().iter().filter(|(word, _)| word.len() > 1 || **word == "a") {
            let wanted = paths_of(spellings);
            with_each_instruction_set(|vectors| {
                let first = finder.find(word).unwrap();
                assert!(first.map_or(wanted.is_empty(), |path| wanted.contains(&path[..])), "{word} {vectors:?}");
                assert_eq!(finder.count(word), Ok(PathCount::Exact(wanted.len() as u64)), "{word} {vectors:?}");
                let mut all: Vec<_> = finder.paths(word).unwrap().map(Result::unwrap).collect();
                all.sort_unstable();
                assert!(all.iter().map(|path| &path[..]).eq(wanted.iter().copied()), "{word} {vectors:?}");
            });
        }
    }
    check(250, property as fn(Case));
}

#[test]
fn the_solver_agrees_with_naive() {
    fn property(case: Case) {
        let solved = case.solved();
        let mut scratch = Scratch::new();
        let solver = case.solver(&solved).min_len(2);
        let present = || solved.iter().filter(|(word, spellings)| !spellings.is_empty() && word.chars().count() >= 2);
        let points: u64 = present().map(|(word, _)| LengthTable::boggle().points(word.chars().count())).sum();
        with_each_instruction_set(|vectors| {
            let solution = solver.solve(&case.board).unwrap();
            assert!(
                solution.words().map(|found| found.text()).eq(present().map(|(word, _)| *word)),
                "{solution:?} {vectors:?}"
            );
            assert!(
                solution.words().all(|found| paths_of(&solved[found.text()]).contains(&found.path()[..])),
                "{vectors:?}"
            );
            let tally = solver.tally(&case.board, &mut scratch).unwrap();
            assert_eq!(
                (tally.count(), tally.score(), solution.score()),
                (present().count(), points, points),
                "{vectors:?}"
            );
        });
    }
    check(400, property as fn(Case));
}

#[test]
fn hints_agree_with_naive() {
    fn property(case: Case) {
        let solved = case.solved();
        let solver = case.solver(&solved);
        let count = |involves: &dyn Fn(&[Pos]) -> bool| {
            solved.values().skip(1).filter(|spellings| spellings.iter().any(|(path, _)| involves(path))).count()
        };
        let wanted = Grid::from_fn(case.board.shape(), |pos| {
            (count(&|path| path[0] == pos), count(&|path| path.contains(&pos)))
        })
        .unwrap();
        with_each_instruction_set(|vectors| {
            let hints = solver.hints(&case.board, |id| id.index() == 0).unwrap();
            assert_eq!(hints.map(|hint| (hint.starts(), hint.uses())), wanted, "{vectors:?}");
        });
    }
    check(200, property as fn(Case));
}

/// A scoring that the solver cannot see into, as a user's own is.
pub(super) struct OwnScoring<'a>(pub(super) &'a LetterValues);

impl Scoring for OwnScoring<'_> {
    fn score(&self, play: &Play<'_>) -> u64 {
        self.0.score(play)
    }
}

#[test]
fn best_paths_and_swipes_agree_with_naive() {
    fn property(case: Case) {
        let solved = case.solved();
        let shape = case.board.shape();
        let letter_factor = |pos: Pos| (1 + pos.row + pos.col) as u64 % 4;
        let word_factor = |pos: Pos| if pos == Pos::new(2, 0) { 0 } else { 1 + u64::from(pos.col == 1) };
        let multiply = |values: LetterValues, pos| {
            values.letter_multiplier(pos, letter_factor(pos)).word_multiplier(pos, word_factor(pos))
        };
        let values = shape.positions().fold(LetterValues::new(1).letters("B", 5), multiply);
        let solver = case.solver(&solved).scoring(&values);
        let judged = case.solver(&solved).scoring(OwnScoring(&values));
        let score = |word: &str, (path, letters): &Spelling| {
            let cells = word
                .chars()
                .zip(letters)
                .map(|(letter, &place)| (letter, path[place]))
                .filter(|&(_, pos)| !case.board[pos].is_wildcard());
            let sum: u64 = cells.map(|(letter, pos)| letter_factor(pos) * if letter == 'b' { 5 } else { 1 }).sum();
            sum * path.iter().map(|&pos| word_factor(pos)).product::<u64>()
        };
        let best_along = |is_allowed: &dyn Fn(&[Pos]) -> bool| -> Vec<(&str, u64)> {
            let best = |word: &str| {
                solved[word].iter().filter(|(path, _)| is_allowed(path)).map(|spelling| score(word, spelling)).max()
            };
            solved.keys().filter_map(|&word| Some((word, best(word)?))).collect()
        };
        let wanted = best_along(&|_| true);
        with_each_instruction_set(|vectors| {
            for solution in [&solver, &judged].map(|solver| solver.solve(&case.board).unwrap()) {
                assert_eq!(
                    solution.words().map(|found| (found.text(), found.score())).collect::<Vec<_>>(),
                    wanted,
                    "{vectors:?}"
                );
                for found in solution.words() {
                    let along_its_path = solved[found.text()].iter().filter(|(path, _)| *path == found.path()[..]);
                    assert_eq!(
                        along_its_path.map(|spelling| score(found.text(), spelling)).max(),
                        Some(found.score()),
                        "{vectors:?}"
                    );
                }
            }
        });
        let solution = solver.solve(&case.board).unwrap();
        for path in solution.words().map(|found| &found.path()[..]).chain([&case.swipe[..]]) {
            let checked = solver.check(&case.board, path);
            let words = checked.iter().flat_map(|words| words.readings()).map(|found| (found.text(), found.score()));
            assert_eq!(words.collect::<Vec<_>>(), best_along(&|other| other == path), "{path:?}");
        }
    }
    check(200, property as fn(Case));
}
