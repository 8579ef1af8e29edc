//! A whole word list on a board. Both sides get boards that have been parsed.

use gridseek::words::{
    Board, Dictionary, Generator, LengthTable, LetterValues, Play, Prover, Scoring, Solver, Tile, TileSource,
};
use gridseek::{Eight, Enumerate, Hex, Neighbourhood, Pos, Rules, Scratch, Shape, Trie, Wrap};

use crate::Table;
use crate::support::inputs::{LIST, bytes};
use crate::support::plain_words::{ArrayTrie, Letters, PerWord, Steps};

/// One word list, for the library and for the plain code.
struct Game {
    solver: Solver<'static>,
    trie: ArrayTrie,
}

/// Square boards, for the library and for the plain code.
struct Boards {
    shape: Shape,
    parsed: Vec<Board>,
    letters: Vec<Letters>,
}

impl Game {
    fn new(list: &str) -> Self {
        Self { solver: Solver::new(&list.parse::<Dictionary>().unwrap()), trie: ArrayTrie::new(list, 3) }
    }

    /// About 30,000 cells in all, with letters as frequent as in the list, and `tile` on `special_cells` of each board.
    fn boards_with(&self, side: usize, tile: &str, special_cells: usize) -> Boards {
        let shape = Shape::new(side, side).unwrap();
        let generator = Generator::new(&self.solver, shape).tiles(TileSource::letters_of(self.solver.dictionary()));
        let board = |seed: usize| {
            let mut board = generator.generate(seed as u64).unwrap().into_board();
            for index in 0..special_cells {
                board.as_mut_slice()[(seed + 7 * index) % shape.cell_count()] = tile.parse::<Tile>().unwrap();
            }
            board
        };
        // Wildcards make a board slow, so each one divides the number of boards by eight.
        let cells = if tile == "?" { 30_000 >> (3 * special_cells) } else { 30_000_usize };
        let parsed: Vec<Board> = (0..cells.div_ceil(shape.cell_count())).map(board).collect();
        Boards { shape, letters: parsed.iter().map(|board| self.trie.letters(board)).collect(), parsed }
    }

    fn boards(&self, side: usize) -> Boards {
        self.boards_with(side, "a", 0)
    }

    fn tally<const N: usize>(
        &self,
        table: &Table,
        name: &str,
        boards: &Boards,
        moves: impl Neighbourhood + Copy + Send + Sync,
    ) {
        let steps = Steps::<N>::new(boards.shape, moves);
        let points = LengthTable::boggle();
        let solver = self.solver.clone().rules(moves);
        let mut scratch = Scratch::new();
        let mut words = PerWord::new(&self.trie);
        let plain = |board: usize| {
            let mut score = 0;
            words.found.clear();
            self.trie.each_path(&steps, &boards.letters[board], |word, _, len| {
                *words.entry(word, || score += points.points(len))
            });
            score
        };
        let library = |board: usize| solver.tally(&boards.parsed[board], &mut scratch).unwrap().score();
        table.row(&format!("tally, {}{name}", boards.shape), boards.parsed.len(), plain, library);
    }

    fn tally_by_word(&self, table: &Table, boards: &Boards) {
        let value_of = |word: &str| word.bytes().map(u64::from).sum::<u64>() % 10;
        let values: Vec<u64> = self.trie.words().iter().map(|word| value_of(word)).collect();
        let steps = Steps::<8>::new(boards.shape, Eight);
        let solver = self.solver.clone().word_values(|word| value_of(word.text()));
        let mut scratch = Scratch::new();
        let mut words = PerWord::new(&self.trie);
        let plain = |board: usize| {
            let mut score = 0;
            words.found.clear();
            self.trie
                .each_path(&steps, &boards.letters[board], |word, _, _| *words.entry(word, || score += values[word]));
            score
        };
        let library = |board: usize| solver.tally(&boards.parsed[board], &mut scratch).unwrap().score();
        table.row(&format!("tally, {}, a value for each word", boards.shape), boards.parsed.len(), plain, library);
    }

    /// The plain code tries every letter on each of so many `open` cells, which are near the middle of a 4x4 board.
    fn best_filling(&self, table: &Table, open: usize) {
        let boards = self.boards(4);
        let cells = &[5, 10, 6][..open];
        let steps = Steps::<8>::new(boards.shape, Eight);
        let points = LengthTable::boggle();
        let mut words = PerWord::new(&self.trie);
        let plain = |board: usize| {
            let mut letters = boards.letters[board].clone();
            let score_of = |number: usize| {
                for (digit, &cell) in (0..).zip(cells) {
                    letters.set(cell, (1 + number / 26_usize.pow(digit) % 26) as u8);
                }
                let mut score = 0;
                words.found.clear();
                self.trie
                    .each_path(&steps, &letters, |word, _, len| *words.entry(word, || score += points.points(len)));
                score
            };
            (0..26_usize.pow(open as u32)).map(score_of).max()
        };
        let library = |board: usize| {
            let mut template = boards.parsed[board].clone();
            for &cell in cells {
                template.as_mut_slice()[cell] = Tile::WILDCARD;
            }
            Prover::filling(&self.solver, template).threads(1).best().unwrap().first().map(|best| best.score())
        };
        table.row(&format!("best letters for {open} of 4x4"), [40, 4, 2][open - 1], plain, library);
    }

    fn tally_lines(&self, table: &Table, boards: &Boards) {
        let steps = Steps::<8>::new(boards.shape, Eight);
        let points = LengthTable::boggle();
        let solver = self.solver.clone().rules(Rules::new(Eight).straight());
        let mut scratch = Scratch::new();
        let mut words = PerWord::new(&self.trie);
        let plain = |board: usize| {
            let mut score = 0;
            words.found.clear();
            self.trie.each_line(&steps, &boards.letters[board], |word, len| {
                *words.entry(word, || score += points.points(len))
            });
            score
        };
        let library = |board: usize| solver.tally(&boards.parsed[board], &mut scratch).unwrap().score();
        table.row(&format!("tally, {}, straight lines", boards.shape), boards.parsed.len(), plain, library);
    }

    /// The words in order, each with a path. The answer is their number, and the cells on their paths.
    fn plain_solver<'a>(&'a self, boards: &'a Boards) -> impl FnMut(usize) -> (usize, usize) + 'a {
        let steps = Steps::<8>::new(boards.shape, Eight);
        let mut words = PerWord::<Vec<Pos>>::new(&self.trie);
        move |board| {
            let letters = &boards.letters[board];
            self.trie.each_path(&steps, letters, |word, path, _| {
                words.entry(word, || path.iter().map(|&cell| letters.pos(cell)).collect());
            });
            let mut found = std::mem::take(&mut words.found);
            found.sort_unstable_by_key(|(word, _)| *word);
            (found.len(), found.iter().map(|(_, path)| path.len()).sum())
        }
    }

    fn solve(&self, table: &Table, boards: &Boards) {
        table.row(&format!("solve, {}", boards.shape), boards.parsed.len(), self.plain_solver(boards), |board| {
            let solution = self.solver.solve(&boards.parsed[board]).unwrap();
            (solution.len(), solution.words().map(|word| word.path().len()).sum())
        });
    }

    fn enumerate(&self, table: &Table, boards: &Boards) {
        let trie = Trie::new(self.trie.words().iter().map(|word| word.bytes())).unwrap();
        let grids: Vec<_> = boards.parsed.iter().map(bytes).collect();
        table.row(&format!("Enumerate with paths, {}", boards.shape), grids.len(), self.plain_solver(boards), |grid| {
            let found = grids[grid].search(Eight, Enumerate::new(&trie).with_paths()).unwrap();
            (found.len(), found.iter().map(|found| found.path().len()).sum())
        });
    }

    /// The plain code keeps each word's cells as masks where they fit, and otherwise as lists.
    fn hints(&self, table: &Table, boards: &Boards) {
        let steps = Steps::<8>::new(boards.shape, Eight);
        let cells = boards.shape.cell_count();
        let mut masks = PerWord::<[u64; 2]>::new(&self.trie);
        let mut lists = PerWord::<[Vec<u32>; 2]>::new(&self.trie);
        let plain = |board: usize| {
            let mut counts = [vec![0; cells], vec![0; cells]];
            if cells <= 64 {
                self.trie.each_path(&steps, &boards.letters[board], |word, path, _| {
                    let [starts, uses] = masks.entry(word, Default::default);
                    *starts |= 1 << path[0];
                    for cell in path {
                        *uses |= 1 << cell;
                    }
                });
                for (_, masks) in masks.found.drain(..) {
                    for (counts, mut mask) in counts.iter_mut().zip(masks) {
                        while mask != 0 {
                            counts[mask.trailing_zeros() as usize] += 1;
                            mask &= mask - 1;
                        }
                    }
                }
            } else {
                self.trie.each_path(&steps, &boards.letters[board], |word, path, _| {
                    let [starts, uses] = lists.entry(word, Default::default);
                    starts.push(path[0]);
                    uses.extend(path);
                });
                for (_, lists) in lists.found.drain(..) {
                    for (counts, mut list) in counts.iter_mut().zip(lists) {
                        list.sort_unstable();
                        list.dedup();
                        for cell in list {
                            counts[cell as usize] += 1;
                        }
                    }
                }
            }
            counts
        };
        table.row(&format!("hints, {}", boards.shape), boards.parsed.len(), plain, |board| {
            let hints = self.solver.hints(&boards.parsed[board], |_| false).unwrap();
            [hints.map(|hint| hint.starts()).into_vec(), hints.map(|hint| hint.uses()).into_vec()]
        });
    }

    /// Each word's best path. `score` gets the path's cells.
    fn best_paths(
        &self,
        table: &Table,
        name: &str,
        boards: &Boards,
        scoring: impl Scoring + Send + Sync,
        score: impl Fn(&[u32]) -> u64,
    ) {
        let steps = Steps::<8>::new(boards.shape, Eight);
        let mut bests = PerWord::<(u64, Vec<u32>)>::new(&self.trie);
        let plain = |board: usize| {
            self.trie.each_path(&steps, &boards.letters[board], |word, path, _| {
                let score = score(path);
                let best = bests.entry(word, Default::default);
                if score > best.0 {
                    *best = (score, path.to_vec());
                }
            });
            bests.found.sort_unstable_by_key(|(word, _)| *word);
            bests.found.drain(..).map(|(_, best)| best.0).sum()
        };
        let solver = self.solver.clone().scoring(scoring);
        let library = |board: usize| solver.solve(&boards.parsed[board]).unwrap().score();
        table.row(&format!("solve, {}, {name}", boards.shape), boards.parsed.len(), plain, library);
    }
}

/// A point for each column from the left that a word ends in.
struct EndingRight;

impl Scoring for EndingRight {
    fn score(&self, play: &Play<'_>) -> u64 {
        play.path().last().map_or(0, |end| 1 + end.col as u64)
    }
}

pub(crate) fn run(table: &Table) {
    let game = Game::new(LIST);
    for side in [4, 5, 12, 200] {
        game.solve(table, &game.boards(side));
    }
    for side in [4, 200] {
        let values = LetterValues::new(1).letter_multiplier(Pos::new(0, 1), 3).word_multiplier(Pos::new(0, 2), 2);
        game.best_paths(table, "with multipliers", &game.boards(side), values, |path| {
            (path.len() as u64 + 2 * u64::from(path.contains(&1))) << u32::from(path.contains(&2))
        });
    }
    game.best_paths(table, "own scoring", &game.boards(4), EndingRight, |path| 1 + u64::from(path[path.len() - 1] % 4));
    for side in [5, 200] {
        game.hints(table, &game.boards(side));
    }
    for side in [4, 5, 8, 9, 20, 200] {
        game.tally::<8>(table, "", &game.boards(side), Eight);
    }
    for side in [4, 20] {
        game.tally_by_word(table, &game.boards(side));
    }
    game.tally::<8>(table, ", one wildcard", &game.boards_with(4, "?", 1), Eight);
    game.tally::<8>(table, ", three wildcards", &game.boards_with(5, "?", 3), Eight);
    game.tally::<8>(table, ", three Qu tiles", &game.boards_with(12, "qu", 3), Eight);
    game.tally::<6>(table, ", hex", &game.boards(12), Hex);
    game.tally::<8>(table, ", wrapped", &game.boards(12), Wrap::new(Eight));
    game.tally_lines(table, &game.boards(15));
    for open in 1..=3 {
        game.best_filling(table, open);
    }
    for side in [4, 12] {
        game.enumerate(table, &game.boards(side));
    }

    // English with accents on every third letter stands in for a language with a large alphabet.
    let accented = |(index, letter): (usize, char)| match "acdeinorsu".find(letter) {
        Some(found) if index % 3 == 2 => "áčďéíňóřšú".chars().nth(found).unwrap(),
        _ => letter,
    };
    let list: String = LIST.lines().flat_map(|word| word.chars().enumerate().map(accented).chain(['\n'])).collect();
    let game = Game::new(&list);
    for side in [4, 12] {
        game.tally::<8>(table, ", 36 letters", &game.boards(side), Eight);
    }
}
