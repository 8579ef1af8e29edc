//! Swaps, the best words and covers, on boards too large for a naive search.

use gridseek::words::{Dictionary, LengthTable, LetterValues, Play, Scoring, Solution, Solver, SwipeError};
use gridseek::{
    Budget, Cover, Eight, Four, Grid, Offset, Offsets, PathCount, PathMatch, Pos, Reuse, Rules, SearchError, Searcher,
    Shape, Stop, Trie,
};

use crate::support::{board, english};

fn values() -> LetterValues {
    let values = LetterValues::new(1)
        .letters("bcfhmpvwy", 4)
        .letters("jkqxz", 8)
        .length_bonus(LengthTable::new([0, 0, 0, 0, 0, 10]));
    values.letter_multiplier(Pos::new(1, 1), 2).word_multiplier(Pos::new(3, 3), 2)
}

fn ranked(solution: &Solution) -> Vec<(u64, &str)> {
    let mut words: Vec<_> = solution.words().map(|word| (word.score(), word.text())).collect();
    words.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    words
}

#[test]
fn the_top_words_are_the_best_of_all_and_cost_less() {
    let solver = Solver::new(english()).scoring(values());
    for (text, swaps) in [("argon/cbdlt/revoi/tveem/nlecf", 2), ("a r g qu/c ? d l/r e # o/t v e|i e", 1)] {
        let solver = solver.clone().max_swaps(swaps);
        let board = board(text);
        let all = solver.solve(&board).unwrap();
        let top = solver.clone().top(20).solve(&board).unwrap();
        assert_eq!(ranked(&top), ranked(&all)[..20]);
    }
    let limited = solver.max_swaps(3).budget(Budget::new().steps(2_000_000));
    let board = board("argon/cbdlt/revoi/tveem/nlecf");
    assert!(limited.solve(&board).is_err() && limited.top(1).solve(&board).is_ok());
}

#[test]
fn the_best_word_among_wildcards_needs_no_search_of_the_others() {
    let solver = Solver::new(english()).scoring(values());
    let board = board("????/?e??/????/????");
    assert_eq!(ranked(&solver.clone().top(3).solve(&board).unwrap()), ranked(&solver.solve(&board).unwrap())[..3]);
}

/// In Thai, the second of these sorts first as text, and last letter by letter.
#[test]
fn ties_go_by_the_folded_text() {
    let solver = Solver::new(&Dictionary::from_words(["กเก", "กักก"]).unwrap()).max_swaps(3).top(1);
    assert_eq!(ranked(&solver.solve(&board("xyz/")).unwrap()), [(1, "กักก")]);
}

#[test]
fn a_scoring_sees_the_swaps() {
    struct PerSwap;
    impl Scoring for PerSwap {
        fn score(&self, play: &Play<'_>) -> u64 {
            play.swaps().map(|pos| 10 + pos.col as u64).sum()
        }
    }
    let solver = Solver::new(&Dictionary::from_words(["cot"]).unwrap()).max_swaps(1).scoring(PerSwap);
    assert_eq!(solver.solve(&board("cat/")).unwrap().score(), 11);
}

#[test]
fn a_swipe_is_read_as_it_stands_if_it_can_be_and_keeps_to_the_longest_length() {
    let solver = Solver::new(&Dictionary::from_words(["cat", "cats", "zat"]).unwrap()).scoring(values()).max_swaps(1);
    let board = board("cats/");
    let path = [0, 1, 2, 3].map(|col| Pos::new(0, col));
    let swipe = solver.check(&board, &path[..3]).unwrap();
    assert_eq!((swipe.word().text(), swipe.readings().len()), ("cat", 2));
    assert_eq!(solver.max_len(3).check(&board, &path), Err(SwipeError::TooLong));
}

#[test]
fn a_misprint_on_a_large_grid_and_tables_that_would_not_fit() {
    let mut grid = Grid::filled(Shape::new(500, 500).unwrap(), '.').unwrap();
    "otxer".chars().enumerate().for_each(|(place, letter)| grid[Pos::new(400 - place, 300 + place)] = letter);
    let searcher = Searcher::new(&grid, Rules::new(Eight).straight()).unwrap().budget(Budget::new().steps(1_000_000));
    let otter = PathMatch::new("otter".chars()).max_swaps(1);
    assert_eq!(searcher.search(otter.clone()).unwrap().unwrap().swaps(), [Pos::new(398, 302)]);
    let cramped = searcher.budget(Budget::new().memory(1 << 20)).search(otter);
    assert!(matches!(cramped, Err(SearchError::GaveUp { reason: Stop::Memory, partial: None })));

    let pair = Grid::from_rows([[0, 1]]).unwrap();
    let walks = PathMatch::new([0; 40]).max_swaps(usize::MAX).count();
    assert_eq!(pair.search(Rules::new(Four).reuse(Reuse::Stay), walks), Ok(PathCount::Exact(1 << 40)));
}

/// The counts are sequence A004003 of the On-Line Encyclopedia of Integer Sequences.
#[test]
fn domino_tilings_are_counted_without_being_listed() {
    let domino = Trie::new([[(), ()]]).unwrap();
    let rules = Rules::new(Offsets::new([Offset::RIGHT, Offset::DOWN]));
    let searcher = |side| {
        let grid = Grid::filled(Shape::new(side, side).unwrap(), ()).unwrap();
        Searcher::new(&grid, &rules).unwrap().budget(Budget::new().steps(100_000_000))
    };
    for (side, tilings) in [(8, 12_988_816), (10, 258_584_046_368)] {
        assert_eq!(searcher(side).search(Cover::new(&domino).count()), Ok(PathCount::Exact(tilings)));
    }
    assert_eq!(searcher(200).search(Cover::new(&domino)).unwrap().map(|cover| cover.len()), Some(20_000));
    let mut endless = searcher(20).budget(Budget::new().steps(100_000)).search(Cover::new(&domino).covers()).unwrap();
    assert!(endless.next().is_some_and(|cover| cover.is_ok()));
    assert!(matches!(endless.last(), Some(Err(SearchError::GaveUp { reason: Stop::Steps, .. }))));
}

#[test]
fn too_many_paths_are_a_stop_and_no_cover_is_claimed() {
    let solver = Solver::new(&Dictionary::from_words(["a".repeat(12)]).unwrap()).budget(Budget::new().memory(1 << 22));
    let board = board(&"aaaaaa/".repeat(6));
    assert!(matches!(solver.all_paths(&board), Err(SearchError::GaveUp { reason: Stop::Memory, .. })));
    assert!(matches!(solver.cover(&board, ..), Err(SearchError::GaveUp { reason: Stop::Memory, .. })));
    assert!(matches!(solver.covers(&board, ..).unwrap().next(), Some(Err(SearchError::GaveUp { .. }))));
}

#[test]
fn swaps_on_boards_of_wildcards_or_of_one_letter() {
    let solver = Solver::new(english()).scoring(values()).budget(Budget::new().steps(200_000_000));
    // An 8 on the double letter, and the double word and the bonus; then a second 8.
    for (swaps, points) in [(1, 42), (2, 58)] {
        assert_eq!(
            solver.clone().max_swaps(swaps).top(1).solve(&board("????/????/????/????")).unwrap().score(),
            points
        );
    }
    let runs = Dictionary::from_words((3..40).map(|len| "a".repeat(len))).unwrap();
    let solver = Solver::new(&runs).max_swaps(2).budget(Budget::new().steps(1_000_000));
    assert_eq!(solver.solve(&board(&"aaaaa/".repeat(5))).unwrap().len(), 23);
}
