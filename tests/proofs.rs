//! Proofs of the best boards, with a real list and with odd ones.

use std::sync::{Arc, Mutex};

use gridseek::words::{Board, Dictionary, LetterValues, Prover, RatedBoard, Shard, Solver};
use gridseek::{Budget, Eight, InputError, Reuse, Rules, Scratch, SearchError, Shape, Stop, Unprovable};

use crate::support::{board, english};

fn scores(boards: &[RatedBoard]) -> Vec<u64> {
    boards.iter().map(RatedBoard::score).collect()
}

/// The scores of all the boards that put one of `letters` on each `?`, the best first.
fn every_score(solver: &Solver<'_>, template: &str, letters: &[char]) -> Vec<u64> {
    let mut texts = vec![template.to_owned()];
    for _ in template.matches('?') {
        texts = texts.iter().flat_map(|text| letters.iter().map(|it| text.replacen('?', &it.to_string(), 1))).collect();
    }
    let mut scratch = Scratch::new();
    let mut scores: Vec<u64> =
        texts.iter().map(|text| solver.tally(&board(text), &mut scratch).unwrap().score()).collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    scores
}

#[test]
fn three_open_cells_agree_with_trying_every_letter() {
    let solver = Solver::new(english()).rules(Rules::new(Eight).no_crossing());
    let template = "s?t/e?n/r#?";
    let wanted = every_score(&solver, template, &Vec::from_iter('a'..='z'));
    let found = Prover::filling(&solver, board(template)).at_least(wanted[30]).unwrap();
    assert!(scores(&found).iter().eq(wanted.iter().take_while(|&&score| score >= wanted[30])));
}

#[test]
fn an_alphabet_may_have_more_letters_than_a_term_has_room_for() {
    let letters: Vec<char> = ('一'..).take(80).collect();
    let word =
        |number: usize| (0..3).map(|place| letters[(number * number / 7 + number * place * place) % 80]).collect();
    let words: Vec<String> = (0..3000).map(word).chain(letters.iter().map(char::to_string)).collect();
    let solver = Solver::new(&Dictionary::from_words(words).unwrap());
    let template = "一?丁/七?万";
    let wanted = every_score(&solver, template, &letters);
    let found = Prover::filling(&solver, board(template)).at_least(wanted[10]).unwrap();
    assert!(wanted[10] > wanted[1000] && scores(&found).iter().eq(wanted.iter().take_while(|&&it| it >= wanted[10])));
}

#[test]
fn a_board_with_many_open_cells_and_few_words_is_proved() {
    let solver = Solver::new(&Dictionary::from_words(["abcdefghijklmn", "dcb", "ijk"]).unwrap());
    let best = Prover::new(&solver, Shape::new(1, 14).unwrap()).at_least(12).unwrap();
    assert_eq!(scores(&best), [13]);
}

#[test]
fn every_tie_is_given_however_many() {
    let solver = Solver::new(&Dictionary::from_words(["cat", "abcdefghijkl"]).unwrap());
    let best = Prover::filling(&solver, board("c?t#?#?#?/")).best().unwrap();
    assert_eq!(scores(&best), [1; 13 * 13 * 13]);
}

#[test]
fn a_template_with_nothing_to_choose_is_its_own_best() {
    let solver = Solver::new(english());
    assert_eq!(Prover::filling(&solver, board("ca/t#")).best().unwrap()[0].board(), &board("ca/t#"));
    let no_letters =
        Solver::new(&Dictionary::builder().layout(gridseek::words::ListLayout::Lines).build(["''"]).unwrap());
    assert_eq!(Prover::new(&no_letters, Shape::new(2, 2).unwrap()).best(), Ok(Vec::new()));
}

#[test]
fn what_cannot_be_bounded_is_refused() {
    let solver = Solver::new(english());
    let cases = [
        (solver.clone().max_swaps(1), Unprovable::Swaps),
        (solver.clone().top(3), Unprovable::Top),
        (solver.clone().rules(Rules::new(Eight).reuse(Reuse::Revisit)), Unprovable::Reuse),
        (solver.clone().scoring(LetterValues::new(1).word_multiplier((0, 0), 2)), Unprovable::Scoring),
    ];
    for (solver, setting) in cases {
        assert_eq!(Prover::filling(&solver, board("ca/t?")).best(), Err(InputError::Unprovable(setting).into()));
    }
    let huge = Prover::new(&solver, Shape::new(10_000, 10_000).unwrap()).best();
    assert_eq!(huge, Err(InputError::Unprovable(Unprovable::OpenCells { count: 100_000_000, most: 25 }).into()));
    assert_eq!([Shard::new(0, 3), Shard::new(4, 3)], [None, None]);
}

#[test]
fn a_stopped_proof_gives_the_boards_so_far_and_is_an_error() {
    let solver = Solver::new(english());
    for side in [4, 5] {
        let prover = Prover::new(&solver, Shape::new(side, side).unwrap()).budget(Budget::new().steps(2_000_000));
        let Err(SearchError::GaveUp { reason: Stop::Steps, partial }) = prover.best() else {
            panic!("it cannot finish")
        };
        assert_eq!(solver.solve(partial[0].board()).unwrap().score(), partial[0].score());
        assert!(matches!(prover.at_least(3000), Err(SearchError::GaveUp { reason: Stop::Steps, .. })));
    }
    let too_many = Prover::new(&solver, Shape::new(3, 3).unwrap()).budget(Budget::new().memory(100_000)).at_least(0);
    assert!(matches!(too_many, Err(SearchError::GaveUp { reason: Stop::Memory, .. })));
}

#[test]
fn progress_rises_toward_one() {
    let fractions = Arc::new(Mutex::new(Vec::new()));
    let watched = Arc::clone(&fractions);
    let budget = Budget::new().on_progress(move |progress| watched.lock().unwrap().extend(progress.fraction()));
    let template: Board = board("???/??s/??#");
    Prover::filling(&Solver::new(english()), template).threads(1).budget(budget).at_least(200).unwrap();
    let fractions = fractions.lock().unwrap();
    assert!(fractions.is_sorted() && fractions[0] < 0.5 && fractions.last() > Some(&0.5), "{fractions:?}");
}
