//! Inputs that hang a plain backtracker. Work is bounded in steps, so that no test depends on a clock.

use gridseek::words::{Board, Dictionary, Finder, LetterValues, Play, Scoring, Solver};
use gridseek::{
    Budget, Eight, Four, Grid, LongestDistinct, Offset, Offsets, PathCount, PathMatch, Pos, Reuse, Rules, Scratch,
    Searcher, Shape,
};

use crate::support::{board, english};

fn square(tile: &str, side: usize) -> Board {
    board(&format!("{}/", format!("{tile} ").repeat(side)).repeat(side))
}

fn holds(board: &Board, rules: impl Into<Rules<'static>>, word: &str, steps: u64) -> bool {
    Finder::new(board, rules).unwrap().budget(Budget::new().steps(steps)).find(word).unwrap().is_some()
}

fn count_words(board: &Board, rules: impl Into<Rules<'static>>, dictionary: &Dictionary, steps: u64) -> usize {
    let solver = Solver::new(dictionary).rules(rules).min_len(1).budget(Budget::new().steps(steps));
    solver.tally(board, &mut Scratch::new()).unwrap().count()
}

fn a(count: usize) -> String {
    "a".repeat(count)
}

#[test]
fn one_letter_with_words_of_every_length() {
    let runs = Dictionary::from_words((1..200).map(a)).unwrap();
    for side in [4, 5, 7, 8, 12, 13] {
        assert_eq!(count_words(&square("a", side), Eight, &runs, 20_000_000), side * side);
        assert_eq!(count_words(&square("a", side), Four, &runs, 20_000_000), side * side);
    }
}

#[test]
fn letters_that_are_missing_too_few_or_never_adjacent() {
    let apart = board("baaaaa/aaaaaa/aaaaaa/aaaaaa/aaaaaa/aaaaac");
    for word in [a(12) + "z" + &a(11), a(12) + "b" + &a(12) + "b", a(15) + "bc" + &a(15)] {
        assert!(!holds(&apart, Eight, &word, 100_000), "{word}");
    }
}

#[test]
fn a_letter_needed_twice_in_one_place() {
    let board = board("aaaaab/aaaaaa/aaaaaa/aaaaaa/baaaaa/caaaaa");
    assert!(!holds(&board, Eight, &(a(14) + "bcb" + &a(14)), 100_000));
}

/// Found by hill-climbing on the number of steps.
#[test]
fn runs_that_do_not_pack_and_trouble_at_the_far_end() {
    let cases = [
        ("aaaaa/aaaaa/bbbbb/aaaaa/aabcc", "aaaaaaaabaaaabaaaa", false),
        ("aaaa#a/aaaaaa/aaabab/aaabba/#aacaa/abaaab", "aabcaaaaaaaaaaaaaaaabaaaaaaba", true),
    ];
    for (text, word, is_there) in cases {
        assert_eq!(holds(&board(text), Eight, word, 50_000_000), is_there, "{text}");
    }
}

#[test]
fn a_chessboard_without_two_corners_has_no_tour() {
    let mut board = square("a", 8);
    (board[Pos::new(0, 0)], board[Pos::new(7, 7)]) = ("#".parse().unwrap(), "#".parse().unwrap());
    assert!(!holds(&board, Four, &a(62), 20_000_000));
    assert!(holds(&board, Four, &a(61), 20_000_000));
}

#[test]
fn either_or_tiles_give_one_letter_each() {
    assert!(!holds(&square("a|b", 5), Eight, &"ab".repeat(13), 1_000_000));
}

#[test]
fn wildcards_against_a_full_list() {
    let playable = english().words().filter(|word| word.length() <= 25).count();
    assert_eq!(count_words(&square("?", 5), Eight, english(), 300_000_000), playable);
}

#[test]
fn letter_values_need_not_try_every_path() {
    let runs = Dictionary::from_words((3..30).map(a)).unwrap();
    let solver = Solver::new(&runs).scoring(LetterValues::new(1)).budget(Budget::new().steps(10_000_000));
    assert_eq!(solver.solve(&square("a", 5)).unwrap().score(), 25 * 26 / 2 - 3);
    assert_eq!(solver.solve(&square("?", 5)).unwrap().len(), 23);
    let doubled = solver.scoring(LetterValues::new(1).word_multiplier(Pos::new(2, 2), 2));
    assert_eq!(doubled.solve(&square("a", 5)).unwrap().score(), 2 * (25 * 26 / 2 - 3));
}

#[test]
fn letter_values_on_wildcards_steer_to_the_few_letters() {
    let solver = Solver::new(english()).budget(Budget::new().steps(300_000_000));
    let fitting = || english().words().filter(|word| (3..=16).contains(&word.length()));
    let with_e = fitting().filter(|word| word.text().contains('e')).count() as u64;
    let board = board("????/?e??/????/????");
    let values = LetterValues::new(1);
    assert_eq!(solver.clone().scoring(values.clone()).solve(&board).unwrap().score(), with_e);
    let multiplied = values.letter_multiplier(Pos::new(1, 1), 3).word_multiplier(Pos::new(2, 2), 2);
    assert_eq!(solver.scoring(multiplied).solve(&board).unwrap().score(), 6 * with_e);
}

#[test]
fn letter_values_are_bounded_around_a_patch_of_wildcards_on_a_large_board() {
    let mut board = square("x", 300);
    board
        .shape()
        .positions()
        .filter(|pos| pos.row / 10 == 9 && pos.col / 10 == 9)
        .for_each(|pos| board[pos] = "?".parse().unwrap());
    // The board has two of the word's letters, too far apart for one path.
    (board[Pos::new(89, 95)], board[Pos::new(0, 0)]) = ("c".parse().unwrap(), "t".parse().unwrap());
    let solver = Solver::new(&Dictionary::from_words(["characteristics"]).unwrap()).scoring(LetterValues::new(1));
    assert_eq!(solver.budget(Budget::new().steps(10_000_000)).solve(&board).unwrap().score(), 1);
}

#[test]
fn a_rare_key_on_a_large_grid_costs_only_its_own_patch() {
    let key = |pos: Pos| if pos.row < 8 && pos.col < 8 { 0 } else { (pos.row * 31 + pos.col * 7) % 100 };
    let searcher = Searcher::new(
        &Grid::from_fn(Shape::new(1000, 1000).unwrap(), key).unwrap(),
        Rules::new(Eight).reuse(Reuse::Revisit),
    );
    let from_patch = searcher.unwrap().starting_at([Pos::new(0, 0)]).unwrap().budget(Budget::new().steps(2_000_000));
    assert_eq!(from_patch.search(PathMatch::new([0; 1000]).exists()), Ok(true));
}

#[test]
fn hints_on_wildcards_against_a_full_list() {
    let fitting = english().words().filter(|word| (3..=25).contains(&word.length())).count();
    let hints =
        Solver::new(english()).budget(Budget::new().steps(100_000_000)).hints(&square("?", 5), |_| false).unwrap();
    assert!(hints.as_slice().iter().all(|hint| (hint.starts(), hint.uses()) == (fitting, fitting)));
}

#[test]
fn a_hostile_patch_does_not_hide_the_rest_of_a_large_board() {
    let mut board = square("x", 150);
    board.as_mut_slice()[..3].clone_from_slice(self::board("cat/").as_slice());
    board.as_mut_slice()[22_497..].clone_from_slice(self::board("dog/").as_slice());
    board
        .shape()
        .positions()
        .filter(|pos| pos.row / 10 == 7 && pos.col < 10)
        .for_each(|pos| board[pos] = "a".parse().unwrap());
    let dictionary = Dictionary::from_words(["cat".to_owned(), "dog".to_owned(), a(30), a(30) + "b"]).unwrap();
    assert_eq!(count_words(&board, Eight, &dictionary, 5_000_000), 3);
}

#[test]
fn steps_grow_with_the_directions_and_no_faster() {
    let grid = Grid::from_fn(Shape::new(50, 50).unwrap(), |_| ()).unwrap();
    for reach in [7, 8, 49] {
        let jumps = (1..=reach).flat_map(|by| [(by, 0), (-by, 0), (0, by), (0, -by)]);
        let rules = Rules::new(Offsets::new(jumps.map(|(down, right)| Offset::new(down, right)))).reuse(Reuse::Revisit);
        let searcher = Searcher::new(&grid, rules).unwrap().budget(Budget::new().steps(100_000 * reach as u64));
        assert_eq!(searcher.search(PathMatch::new([(); 2501]).exists()), Ok(true));
    }
}

#[test]
fn a_scoring_with_no_ceiling_gives_up_with_every_word_found() {
    struct EndingLow;
    impl Scoring for EndingLow {
        fn score(&self, play: &Play<'_>) -> u64 {
            play.path().last().map_or(0, |end| end.row as u64)
        }
    }
    let runs = Dictionary::from_words((3..30).map(a)).unwrap();
    let solver = Solver::new(&runs).scoring(EndingLow).budget(Budget::new().steps(10_000_000));
    assert_eq!(solver.solve(&square("a", 5)).unwrap_err().into_partial().map(|words| words.len()), Some(23));
}

#[test]
fn walks_are_counted_without_being_listed() {
    let count = |board: &Board, rules: Rules<'_>, word: &str| {
        Finder::new(board, rules).unwrap().budget(Budget::new().steps(1_000_000)).count(word).unwrap()
    };
    let revisits = Rules::new(Eight).reuse(Reuse::Revisit);
    let stays = Rules::new(Eight).reuse(Reuse::Stay);
    assert_eq!(count(&square("a", 2), revisits.clone(), &a(40)), PathCount::Exact(4 * 3_u64.pow(39)));
    assert_eq!(count(&square("a", 2), revisits, &a(41)), PathCount::Overflow);
    assert_eq!(count(&board("aa/"), stays.straight(), &a(50)), PathCount::Exact(100));
}

#[test]
fn diagonal_stripes_need_the_memo() {
    let stripes = Grid::from_fn(Shape::new(30, 30).unwrap(), |pos| pos.row + pos.col).unwrap();
    let rules = Rules::new(Four).starts([Pos::new(0, 0)]).ends([Pos::new(20, 20)]);
    let searcher = Searcher::new(&stripes, rules).unwrap().budget(Budget::new().steps(100_000));
    assert_eq!(searcher.search(LongestDistinct::new()).unwrap().unwrap().len(), 41);
}

#[test]
fn nothing_recurses_on_the_input() {
    let job = || {
        let row = board(&(a(100_000) + "/"));
        let word = a(20_000);
        let dictionary = Dictionary::from_words([&word]).unwrap();
        for reuse in [Reuse::Never, Reuse::Revisit] {
            let rules = Rules::new(Eight).reuse(reuse);
            assert!(holds(&row, rules.clone(), &word, u64::MAX));
            let solver = Solver::new(&dictionary).rules(rules);
            let solution = solver.solve(&row).unwrap();
            assert_eq!(solver.check(&row, solution.longest().unwrap().path()).unwrap().word().text(), word);
        }
        assert!(!holds(&row, Eight, &(a(10_000) + "b" + &a(9_999)), 100_000));
        assert_eq!(
            Solver::new(english()).solve(&board("pers/latg/sine/ters")).unwrap().longest().unwrap().word().length(),
            10
        );
        let distinct = Grid::from_fn(Shape::new(1, 100_000).unwrap(), |pos| pos.col).unwrap();
        assert_eq!(distinct.search(Four, LongestDistinct::new()).unwrap().unwrap().len(), 100_000);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(job).unwrap().join().unwrap();
}
