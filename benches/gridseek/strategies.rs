//! Each strategy beside its textbook version, which also gives the answer to assert.

use criterion::Criterion;
use gridseek::words::{Board, Solver};
use gridseek::{Eight, Four, Grid, LongestDistinct, PathMatch, Pos, Reuse, Rules, Scratch, Searcher, Shape};

use crate::Group;
use crate::inputs::{ENGLISH, LIST, bytes, english_board, uniform_grid};
use crate::textbook::{Framed, Node, WordSets};

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

pub(crate) fn run(criterion: &mut Criterion) {
    let (english, four_letters) = (bytes(&english_board(1000, 1000, 1)), uniform_grid("acgt", 1000, 1000, 1));
    let (revisits, straight) = (Rules::new(Eight).reuse(Reuse::Revisit), Rules::new(Eight).straight());
    // The words are absent, so that neither side wins by a lucky early start.
    path_match(criterion, "revisit/5x5", &uniform_grid("aaab", 5, 5, 1), &revisits, b"aaabaaabac", Framed::has_walk);
    path_match(criterion, "revisit/1000x1000 english", &english, &revisits, b"extraterrestrially", Framed::has_walk);
    path_match(
        criterion,
        "revisit/1000x1000 acgt",
        &four_letters,
        &revisits,
        b"gattacagattacagattacax",
        Framed::has_walk,
    );
    path_match(criterion, "straight/1000x1000 english", &english, &straight, b"strawberries", Framed::has_line);
    path_match(criterion, "straight/1000x1000 acgt", &four_letters, &straight, b"gattacagattacaga", Framed::has_line);

    let stripes =
        Grid::from_fn(Shape::new(20, 20).unwrap(), |pos| b'a' + ((7 * pos.row + pos.col) % 25) as u8).unwrap();
    longest_distinct(
        criterion,
        "random",
        &(0..50).map(|seed| uniform_grid(ALPHABET, 20, 20, seed)).collect::<Vec<_>>(),
    );
    longest_distinct(criterion, "regular", &[stripes]);

    let (sets, mut root) = (WordSets::new(LIST), Node::new(LIST));
    for (side, count) in [(4, 2000), (5, 1000), (8, 200), (10, 100), (100, 1)] {
        let boards: Vec<Board> = (0..count).map(|seed| english_board(side, side, seed)).collect();
        let mut framed: Vec<Framed> = boards.iter().map(|board| Framed::new(&bytes(board))).collect();
        let (solver, mut scratch) = (Solver::new(&ENGLISH).min_len(1), Scratch::new());
        let wanted: usize = framed.iter_mut().map(|board| board.count_by_trie(&mut root)).sum();
        Group::new(criterion, &format!("enumerate/{count} of {side}x{side}"))
            .time("hash sets", wanted, || framed.iter_mut().map(|board| board.count_by_sets(&sets)).sum())
            .time("pointer trie", wanted, || framed.iter_mut().map(|board| board.count_by_trie(&mut root)).sum())
            .time("gridseek", wanted, || {
                boards.iter().map(|board| solver.tally(board, &mut scratch).unwrap().count()).sum()
            });
    }
}

fn path_match(
    criterion: &mut Criterion,
    name: &str,
    grid: &Grid<u8>,
    rules: &Rules<'_>,
    word: &[u8],
    textbook: fn(&Framed, &[u8]) -> bool,
) {
    let (framed, searcher, mut scratch) = (Framed::new(grid), Searcher::new(grid, rules).unwrap(), Scratch::new());
    let strategy = PathMatch::new(word).exists();
    Group::new(criterion, &format!("path match/{name}"))
        .time("textbook", false, || textbook(&framed, word))
        .time("gridseek", false, || searcher.search_with(strategy, &mut scratch).unwrap())
        .time("gridseek, compiling too", false, || grid.search(rules, strategy).unwrap());
}

fn longest_distinct(criterion: &mut Criterion, name: &str, grids: &[Grid<u8>]) {
    let framed: Vec<Framed> = grids.iter().map(Framed::new).collect();
    let textbook = || framed.iter().map(Framed::longest_distinct).sum::<usize>();
    let (mut searcher, mut scratch) =
        (Searcher::new(&grids[0], Rules::new(Four).starts([Pos::new(0, 0)])).unwrap(), Scratch::new());
    let mut longest = |grid| {
        searcher.reload(grid).unwrap();
        searcher.search_with(LongestDistinct::new(), &mut scratch).unwrap().unwrap().len()
    };
    Group::new(criterion, &format!("longest distinct/{name}")).time("textbook", textbook(), textbook).time(
        "gridseek",
        textbook(),
        || grids.iter().map(&mut longest).sum(),
    );
}
