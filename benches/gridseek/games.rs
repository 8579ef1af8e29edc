//! What a game asks, and what a budget costs.

use std::sync::Arc;
use std::time::Duration;

use criterion::Criterion;
use gridseek::words::{Board, Dictionary, Generator, Solver};
use gridseek::{Budget, Scratch, Shape};

use crate::Group;
use crate::inputs::{ENGLISH, LIST, bytes, english_board};
use crate::textbook::{Framed, Node};

pub(crate) fn run(criterion: &mut Criterion) {
    let (solver, mut root) = (Solver::new(&ENGLISH).min_len(1), Node::new(LIST));
    let mut words_on = |board: &Board| Framed::new(&bytes(board)).count_by_trie(&mut root);
    let board: Board = "pers/latg/sine/ters".parse().unwrap();
    let (words, solution) = (words_on(&board), solver.solve(&board).unwrap());
    let swipe = solution.get("plaster").unwrap();
    let (generator, mut seeds) = (Generator::new(&solver, Shape::new(4, 4).unwrap()).word_count(300..=310), 0..);
    let mut scratch = Scratch::new();
    Group::new(criterion, "game")
        .time("load the list", LIST.lines().count(), || LIST.parse::<Dictionary>().unwrap().len())
        .time("solve with paths", words, || solver.solve(&board).unwrap().len())
        .time("hints", true, || {
            solver.hints(&board, |_| false).unwrap().as_slice().iter().map(|hint| hint.starts()).sum::<usize>() >= words
        })
        .time("check a swipe", swipe.id(), || solver.check(&board, swipe.path()).unwrap().word().id())
        .time("generate 300 to 310 words", true, || {
            let puzzle = generator.generate(seeds.next().unwrap()).unwrap();
            (300..=310).contains(&solver.tally(puzzle.board(), &mut scratch).unwrap().count())
        });

    let every_limit =
        Budget::new().steps(1 << 60).timeout(Duration::from_secs(60)).cancel_flag(Arc::default()).on_progress(|_| ());
    for (side, count) in [(4, 2000), (100, 1)] {
        let boards: Vec<Board> = (0..count).map(|seed| english_board(side, side, seed)).collect();
        let wanted: usize = boards.iter().map(&mut words_on).sum();
        let mut group = Group::new(criterion, &format!("budget/{count} of {side}x{side}"));
        for (name, budget) in [("none", Budget::new()), ("every limit", every_limit.clone())] {
            let solver = solver.clone().budget(budget);
            group.time(name, wanted, || {
                boards.iter().map(|board| solver.tally(board, &mut scratch).unwrap().count()).sum()
            });
        }
    }
}
