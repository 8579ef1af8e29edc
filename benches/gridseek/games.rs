//! Loading a list, checking a swipe, boards of wildcards, and the overhead of a budget.

use std::sync::Arc;
use std::time::Duration;

use criterion::Criterion;
use gridseek::words::{Board, Dictionary, Finder, Solver};
use gridseek::{Budget, Eight, Scratch};

use crate::Group;
use crate::support::inputs::{ENGLISH, LIST, english_board, two_multipliers};
use crate::support::plain_words::{ArrayTrie, count_words};

pub(crate) fn run(criterion: &mut Criterion) {
    let solver = Solver::new(&ENGLISH).min_len(1);
    let trie = ArrayTrie::new(LIST, 1);
    let board: Board = "pers/latg/sine/ters".parse().unwrap();
    let solution = solver.solve(&board).unwrap();
    let swipe = solution.get("plaster").unwrap();
    let mut scratch = Scratch::new();
    Group::new(criterion, "game")
        .time("load the list", LIST.lines().count(), || LIST.parse::<Dictionary>().unwrap().len())
        .time("check a swipe", swipe.id(), || solver.check(&board, swipe.path()).unwrap().word().id());

    // Plain recursion never ends on these, so the words are counted by searching for each alone, with another engine.
    let with_multipliers = solver.clone().scoring(two_multipliers());
    for text in ["?????/?????/?????/?????/?????", "????/?e??/????/????", "?a??/?e??/??t?/???s", "?a?r/ne??/??t?/i??s"] {
        let board: Board = text.parse().unwrap();
        let finder = Finder::new(&board, Eight).unwrap();
        let wanted = LIST.lines().filter(|word| finder.find(word).unwrap().is_some()).count();
        Group::new(criterion, &format!("wildcards/{text}"))
            .time("by length", wanted, || solver.solve(&board).unwrap().len())
            .time("with multipliers", wanted, || with_multipliers.solve(&board).unwrap().len());
    }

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
