//! What is kept between searches never changes an answer.

use std::sync::atomic::{AtomicUsize, Ordering};

use gridseek::words::{Dictionary, Play, Scoring, Solver};
use gridseek::{Eight, Four, Grid, InputError, Offset, Offsets, PathMatch, Pos, Reuse, Rules, Scratch, Searcher, Wrap};

use crate::support::{board, english};

#[test]
fn plain_calls_and_those_with_a_scratch_agree() {
    let solver = Solver::new(english());
    let mut scratch = Scratch::new();
    for board in ["pers/latg/sine/ters", "ca/ts", "qu i t/e ? s", "pers/latg/sine/ters"].map(board) {
        assert_eq!(solver.solve_with(&board, &mut scratch), solver.solve(&board));
        let is_found = |id: gridseek::words::WordId| id.index().is_multiple_of(3);
        assert_eq!(solver.hints_with(&board, is_found, &mut scratch), solver.hints(&board, is_found));
    }
}

#[test]
fn rules_that_differ_in_one_thing_are_compiled_apart() {
    let grid: Grid<char> = "abc\nfed".parse().unwrap();
    let holds = |rules: Rules<'_>, word: &str| grid.search(rules, PathMatch::new(word.chars()).exists()).unwrap();
    let diagonals = Offsets::new([(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(down, right)| Offset::new(down, right)));
    let others = [
        (Rules::new(diagonals), "ae"),
        (Rules::new(Wrap::new(Four)), "ac"),
        (Rules::new(Four).reuse(Reuse::Revisit), "aba"),
        (Rules::new(Four).straight(), "abe"),
        (Rules::new(Four).starts([Pos::new(1, 1)]), "ab"),
        (Rules::new(Four).bar_cells(|pos| pos.col == 1), "ab"),
    ];
    for (rules, word) in others {
        assert_ne!(holds(Rules::new(Four), word), holds(rules, word), "{word}");
    }
}

#[test]
fn a_plain_call_asks_its_bars_afresh() {
    let barred_col = AtomicUsize::new(9);
    let rules = Rules::new(Eight).bar_cells(|pos| pos.col == barred_col.load(Ordering::Relaxed));
    let solver = Solver::new(&Dictionary::from_words(["cat"]).unwrap()).rules(rules);
    assert_eq!(solver.solve(&board("cat/")).unwrap().len(), 1);
    barred_col.store(1, Ordering::Relaxed);
    assert_eq!(solver.solve(&board("cat/")).unwrap().len(), 0);
}

#[test]
fn a_scoring_may_itself_solve_a_board() {
    struct WordsOnAnotherBoard;
    impl Scoring for WordsOnAnotherBoard {
        fn score(&self, _: &Play<'_>) -> u64 {
            Solver::new(&Dictionary::from_words(["dog", "god"]).unwrap()).solve(&board("dog/")).unwrap().score()
        }
    }
    let solver = Solver::new(&Dictionary::from_words(["cat", "act", "tack"]).unwrap()).scoring(WordsOnAnotherBoard);
    assert_eq!(solver.solve(&board("ca/xt")).unwrap().score(), 4);
}

#[test]
fn hints_ask_about_each_word_once() {
    let solver = Solver::new(english());
    let board = board(&"perslatgsineters/".repeat(40));
    let mut asked = Vec::new();
    let is_found = |id| {
        asked.push(id);
        false
    };
    solver.hints(&board, is_found).unwrap();
    asked.sort_unstable();
    assert!(solver.solve(&board).unwrap().words().map(|found| found.id()).eq(asked));
}

#[test]
fn a_changed_searcher_leaves_its_clones_alone_and_refuses_cells_off_the_grid() {
    let mut searcher = Searcher::new(&Grid::from_rows([[1, 2, 0]]).unwrap(), Four).unwrap();
    let before = searcher.clone();
    searcher.set_key(Pos::new(0, 2), 3).unwrap();
    let holds = |searcher: &Searcher<'_, i32>| searcher.search(PathMatch::new([2, 3]).exists()).unwrap();
    assert_eq!((holds(&before), holds(&searcher)), (false, true));

    let pos = Pos::new(1, 0);
    let shape = searcher.shape();
    assert_eq!(searcher.set_key(pos, 1), Err(InputError::OffGrid { pos, shape }));
    assert_eq!(searcher.starting_at([pos]).unwrap_err(), InputError::OffGrid { pos, shape });
    assert_eq!(searcher.ending_at([pos]).unwrap_err(), InputError::OffGrid { pos, shape });
}
