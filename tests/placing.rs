//! The generator's placing of words, against trying every board; and what a maker can ask of a layout.

use std::cell::Cell;

use gridseek::words::{Board, Constraint, Finder, GenerateError, Generator, Puzzle, Tile, TileSource};
use gridseek::{Eight, Four, Hex, Path, Pos, Reuse, Rules, Shape, Wrap};

use crate::support::{board, check};

const LETTERS: [&str; 3] = ["a", "b", "c"];

/// A small request, in the letters of [`LETTERS`].
#[derive(Debug)]
struct Case {
    template: Board,
    rules: Rules<'static>,
    required: Vec<String>,
    blocked: Option<String>,
    message: String,
    has_filler: bool,
}

impl Case {
    fn new(mut bits: u128) -> Self {
        let mut below = |limit: u128| {
            let digit = bits % limit;
            bits /= limit;
            digit as usize
        };
        let templates = ["????/", "??/??", "???/???", "???/?#?", "?a?/???", "??/?b/??", "#?#/???/#?#"];
        let template = board(templates[below(7)]);
        let rules = match below(8) {
            0 => Rules::new(Eight),
            1 => Rules::new(Four),
            2 => Rules::new(Hex),
            3 => Rules::new(Eight).straight(),
            4 => Rules::new(Eight).no_crossing(),
            5 => Rules::new(Four).reuse(Reuse::Revisit),
            6 => Rules::new(Four).starts([(0, 1)]),
            _ => Rules::new(Wrap::new(Four)),
        };
        let [words, has_blocked, message_letters, filler] = [1 + below(4), below(3), below(4), below(4)];
        let lengths: Vec<usize> = (0..words).map(|_| 2 + below(3)).collect();
        let mut text = |length: usize| (0..length).map(|_| LETTERS[below(3)]).collect::<String>();
        let mut required: Vec<String> = lengths.into_iter().map(&mut text).collect();
        required.sort();
        required.dedup();
        let blocked = (has_blocked == 0).then(|| text(2)).filter(|word| !required.contains(word));
        Self { template, rules, required, blocked, message: text(message_letters % 3), has_filler: filler > 0 }
    }

    fn generate(&self, seed: u64) -> Result<Puzzle, GenerateError> {
        let tiles = TileSource::frequencies(LETTERS.map(|letter| (letter.parse().unwrap(), 1)));
        let generator = Generator::hiding_in(&self.required, &self.rules, self.template.clone()).unwrap();
        let generator = generator.tiles(tiles).excluding(&self.blocked).message(&self.message).threads(1);
        if self.has_filler { generator } else { generator.without_filler() }.generate(seed)
    }

    fn paths(&self, board: &Board, word: &str) -> Vec<Path> {
        Finder::new(board, &self.rules).unwrap().paths(word).unwrap().map(Result::unwrap).collect()
    }

    /// Whether `board` meets the request, with these paths of the required words as its answers.
    fn is_met(&self, board: &Board, answers: &[Path]) -> bool {
        let is_spare = |pos: Pos| !board[pos].is_hole() && answers.iter().all(|path| !path.contains(&pos));
        let spare: String = board.iter().filter(|&(pos, _)| is_spare(pos)).map(|(_, tile)| tile.as_str()).collect();
        let is_excused = |word: &String, path: &Path| {
            let backward: String = word.chars().rev().collect();
            self.required.iter().zip(answers).any(|(host, answer)| {
                (host.contains(word) || host.contains(&backward)) && path.iter().all(|pos| answer.contains(pos))
            })
        };
        (spare == self.message || self.has_filler && spare.starts_with(&self.message))
            && self.blocked.iter().all(|word| self.paths(board, word).iter().all(|path| is_excused(word, path)))
    }

    /// Tries every choice of answers that begins with `answers`.
    fn can_be_met(&self, board: &Board, answers: &[Path]) -> bool {
        let Some(word) = self.required.get(answers.len()) else { return self.is_met(board, answers) };
        self.paths(board, word).into_iter().any(|path| self.can_be_met(board, &[answers, &[path]].concat()))
    }

    fn every_board(&self) -> impl Iterator<Item = Board> {
        let open: Vec<Pos> = self.template.iter().filter(|(_, tile)| tile.is_wildcard()).map(|(pos, _)| pos).collect();
        (0..3_usize.pow(open.len() as u32)).map(move |number| {
            let mut board = self.template.clone();
            for (digit, &pos) in open.iter().enumerate() {
                board[pos] = LETTERS[number / 3_usize.pow(digit as u32) % 3].parse::<Tile>().unwrap();
            }
            board
        })
    }
}

#[test]
fn impossible_agrees_with_trying_every_board() {
    thread_local!(static OUTCOMES: Cell<[usize; 2]> = const { Cell::new([0, 0]) });
    fn property(bits: u128) {
        // The multiplier spreads quickcheck's small numbers over all the digits.
        let case = Case::new(bits.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835));
        let [made, refused] = OUTCOMES.get();
        match case.generate(bits as u64) {
            Ok(puzzle) => {
                let answers: Vec<Path> = puzzle.answers().iter().map(|answer| answer.path().clone()).collect();
                assert_eq!(answers.len(), case.required.len());
                for (word, path) in case.required.iter().zip(&answers) {
                    assert!(case.paths(puzzle.board(), word).contains(path), "{case:?}: {puzzle:?}");
                }
                assert!(case.is_met(puzzle.board(), &answers), "{case:?}: {puzzle:?}");
                assert!(case.every_board().any(|board| board == *puzzle.board()), "{case:?}: {puzzle:?}");
                OUTCOMES.set([made + 1, refused]);
            }
            Err(GenerateError::Impossible { .. }) => {
                assert_eq!(case.every_board().find(|board| case.can_be_met(board, &[])), None, "{case:?}");
                OUTCOMES.set([made, refused + 1]);
            }
            Err(error) => panic!("{case:?}: {error}"),
        }
    }
    check(500, property as fn(u128));
    assert!(OUTCOMES.get().iter().all(|&count| count > 100), "{:?}", OUTCOMES.get());
}

fn hiding(words: &str, rules: Rules<'static>, rows: usize, cols: usize) -> Generator<'static> {
    Generator::hiding(words.split(' '), rules, Shape::new(rows, cols).unwrap()).unwrap()
}

fn spare_letters(puzzle: &Puzzle) -> String {
    let is_spare = |pos: &Pos| puzzle.answers().iter().all(|answer| !answer.path().contains(pos));
    puzzle.board().iter().filter(|(pos, _)| is_spare(pos)).map(|(_, tile)| tile.as_str()).collect()
}

#[test]
fn tight_fits_are_found_and_misfits_are_proved() {
    let words = "plaster slating strange granites reseat entire pertain salting genitals retains";
    for seed in 0..3 {
        assert_eq!(hiding(words, Rules::new(Eight), 4, 4).generate(seed).unwrap().answers().len(), 10);
    }
    for (words, rows, cols) in [("dog odg", 1, 3), ("ab ac ad ae af", 2, 3)] {
        let result = hiding(words, Rules::new(Four), rows, cols).generate(1);
        assert!(matches!(result, Err(GenerateError::Impossible { .. })), "{result:?}");
    }
}

#[test]
fn a_message_begins_the_spare_cells_or_fills_them() {
    let generator = hiding("otter heron badger stoat beaver marten", Rules::new(Eight).straight(), 7, 7);
    for seed in 0..5 {
        let loose = generator.clone().message("Très bien, 2 jours!").generate(seed).unwrap();
        assert!(spare_letters(&loose).starts_with("trèsbien2jours") && loose.message_cells().len() == 14);
        let exact = generator.clone().message("Down by the river bank").without_filler().generate(seed).unwrap();
        assert_eq!(spare_letters(&exact), "downbytheriverbank");
    }
    let too_short = generator.message("Hi").without_filler().generate(1);
    assert!(matches!(too_short, Err(GenerateError::Impossible { constraint: Constraint::Message, .. })));
}

#[test]
fn the_filler_has_the_letters_of_the_words() {
    let puzzle = hiding("niño araña piña", Rules::new(Eight).straight(), 12, 12).generate(1).unwrap();
    let filler = spare_letters(&puzzle);
    assert!(filler.contains('ñ') && filler.chars().all(|letter| "niñoarp".contains(letter)), "{filler}");
}

#[test]
fn a_word_that_is_required_twice_is_hidden_once() {
    let puzzle = hiding("Otter heron otter", Rules::new(Eight).straight(), 6, 6).each_once().generate(1).unwrap();
    assert!(puzzle.answers().iter().map(|answer| answer.text()).eq(["Otter", "heron"]));
}

#[test]
fn a_blocked_word_may_lie_within_an_answer_that_has_it() {
    let puzzle = hiding("classroom", Rules::new(Eight), 4, 4).excluding(["lass"]).generate(1).unwrap();
    let finder = Finder::new(puzzle.board(), Eight).unwrap();
    let answer = puzzle.answers()[0].path();
    assert!(finder.paths("lass").unwrap().all(|path| path.unwrap().iter().all(|pos| answer.contains(pos))));
}
