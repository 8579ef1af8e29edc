//! Loading a list, checking a swipe, generating a board, boards of wildcards, and the overhead of a budget.

use std::sync::Arc;
use std::time::Duration;

use criterion::Criterion;
use gridseek::words::{Board, Dictionary, Generator, LetterValues, Solver};
use gridseek::{Budget, Scratch, Shape};

use crate::Group;
use crate::support::inputs::{ENGLISH, LIST, english_board};
use crate::support::plain_words::{ArrayTrie, count_words};

pub(crate) fn run(criterion: &mut Criterion) {
    let solver = Solver::new(&ENGLISH).min_len(1);
    let trie = ArrayTrie::new(LIST, 1);
    let board: Board = "pers/latg/sine/ters".parse().unwrap();
    let solution = solver.solve(&board).unwrap();
    let swipe = solution.get("plaster").unwrap();
    let generator = Generator::new(&solver, Shape::new(4, 4).unwrap()).word_count(300..=310);
    let mut seeds = 0..;
    let mut scratch = Scratch::new();
    Group::new(criterion, "game")
        .time("load the list", LIST.lines().count(), || LIST.parse::<Dictionary>().unwrap().len())
        .time("check a swipe", swipe.id(), || solver.check(&board, swipe.path()).unwrap().word().id())
        .time("generate 300 to 310 words", true, || {
            let puzzle = generator.generate(seeds.next().unwrap()).unwrap();
            (300..=310).contains(&solver.tally(puzzle.board(), &mut scratch).unwrap().count())
        });

    // Plain recursion never ends on these, so their answers come from the list. Any word that is short enough fits.
    let wild: Board = "????/????/????/????".parse().unwrap();
    let one_letter: Board = "????/?e??/????/????".parse().unwrap();
    let fitting = || LIST.lines().filter(|word| word.len() <= 16);
    let values = solver.clone().scoring(LetterValues::new(1));
    Group::new(criterion, "wildcards")
        .time("solve", fitting().count(), || solver.solve(&wild).unwrap().len())
        .time("hints", fitting().count(), || solver.hints(&wild, |_| false).unwrap().as_slice()[0].starts())
        .time("letter values", fitting().filter(|word| word.contains('e')).count() as u64, || {
            values.solve(&one_letter).unwrap().score()
        });

    let every_limit =
        Budget::new().steps(1 << 60).timeout(Duration::from_secs(60)).cancel_flag(Arc::default()).on_progress(|_| ());
    for (side, count) in [(4, 2000), (100, 1)] {
        let boards: Vec<Board> = (0..count).map(|seed| english_board(side, side, seed)).collect();
        let wanted: usize = boards.iter().map(|board| count_words(&trie, board)).sum();
        let mut group = Group::new(criterion, &format!("budget/{count} of {side}x{side}"));
        for (name, budget) in [("none", Budget::new()), ("every limit", every_limit.clone())] {
            let solver = solver.clone().budget(budget);
            group.time(name, wanted, || {
                boards.iter().map(|board| solver.tally(board, &mut scratch).unwrap().count()).sum()
            });
        }
    }
}
