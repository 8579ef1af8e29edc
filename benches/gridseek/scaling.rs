//! Each strategy at ten times the cells, words or length. Each search compiles its grid. For those that start from nothing, the
//! peak memory is printed before the time.

use std::fmt::Debug;

use criterion::Criterion;
use gridseek::words::{Board, Dictionary, Solver};
use gridseek::{Eight, Four, Grid, LongestDistinct, PathMatch, Pos, Reuse, Rules, Scratch, Shape};

use crate::Group;
use crate::support::inputs::{ENGLISH, LIST, english_board, two_multipliers};
use crate::support::plain_words::{ArrayTrie, count_words};

fn time_with_memory<T: PartialEq + Debug>(group: &mut Group<'_>, name: &str, wanted: T, mut work: impl FnMut() -> T) {
    let mut is_measured = false;
    group.time(name, wanted, || {
        if !is_measured {
            is_measured = true;
            println!("\npeak memory: {} KB", allocation_counter::measure(|| _ = work()).bytes_max / 1024);
        }
        work()
    });
}

pub(crate) fn run(criterion: &mut Criterion) {
    let group = &mut Group::new(criterion, "scaling");
    for (rows, len) in [(100, 100), (1000, 100), (100, 1000)] {
        // The two 1s are not neighbours, so a walk can reach every cell until the last symbol fails.
        let grid = Grid::from_fn(Shape::new(rows, 1000).unwrap(), |pos| {
            u8::from(pos == Pos::new(0, 0) || pos == Pos::new(9, 9))
        })
        .unwrap();
        let rules = Rules::new(Eight).reuse(Reuse::Revisit);
        let absent = [vec![0; len], vec![1, 1]].concat();
        time_with_memory(group, &format!("revisits/{rows}k cells, length {len}"), false, || {
            grid.search(&rules, PathMatch::new(&absent).exists()).unwrap()
        });
        let present = vec![0; 10 * len];
        time_with_memory(group, &format!("no cell twice/{rows}k cells, length {}", 10 * len), true, || {
            grid.search(Eight, PathMatch::new(&present).exists()).unwrap()
        });
    }
    for (rows, symbols) in [(100, 100), (1000, 100), (100, 1000)] {
        let grid = Grid::from_fn(Shape::new(rows, 1000).unwrap(), |pos| pos.col % symbols).unwrap();
        let longest = || grid.search(Four, LongestDistinct::new()).unwrap().unwrap().len();
        time_with_memory(group, &format!("longest distinct/{rows}k cells, {symbols} symbols"), symbols, longest);
    }
    for (rows, every) in [(20, 10), (200, 10), (20, 1)] {
        let board = english_board(rows, 100, 1);
        let list = LIST.lines().step_by(every).collect::<Vec<_>>().join("\n");
        let solver = Solver::new(&list.parse::<Dictionary>().unwrap()).min_len(1);
        let wanted = count_words(&ArrayTrie::new(&list, 1), &board);
        let name = format!("enumerate/{} cells, {} words", rows * 100, solver.dictionary().len());
        time_with_memory(group, &name, wanted, || solver.tally(&board, &mut Scratch::new()).unwrap().count());
    }

    // The smaller board is a corner of the larger, so that both have the same best word near the multipliers.
    let large = english_board(316, 316, 1);
    let solver = Solver::new(&ENGLISH);
    let best_with_a_swap = solver.clone().scoring(two_multipliers()).max_swaps(1).top(1);
    for side in [100, 316] {
        let corner = Pos::new(0, 0);
        let board = Board::from(large.sub_grid(corner, Shape::new(side, side).unwrap()).unwrap());
        let from_corner = solver.clone().rules(Rules::new(Eight).starts([corner])).solve(&board).unwrap().len();
        group.time(&format!("hints/{side}x{side}"), from_corner, || {
            solver.hints(&board, |_| false).unwrap()[corner].starts()
        });
        group.time(&format!("best word with a swap/{side}x{side}"), true, || {
            let solution = best_with_a_swap.solve(&board).unwrap();
            let best = solution.best().unwrap();
            best_with_a_swap.check(&board, best.path()).unwrap().word().score() == best.score()
        });
    }
}
