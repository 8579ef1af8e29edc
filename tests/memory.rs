//! What is allocated, and how much.

use allocation_counter::measure;
use gridseek::words::{Board, BoardReader, Dictionary, Finder, Solver};
use gridseek::{Eight, Enumerate, Grid, Reuse, Rules, Scratch, Searcher, Trie};

use crate::support::{board, english};

/// Allocations in a second round of `work`, whose answer must be that of the first.
fn allocations_when_warm(mut work: impl FnMut() -> u64) -> u64 {
    let wanted = work();
    assert!(wanted > 0);
    measure(|| assert_eq!(work(), wanted)).count_total
}

#[test]
fn parsing_and_scoring_a_board_allocates_nothing() {
    let large = "perslatgsineters/".repeat(16);
    let families = [
        ["pers/latg/sine/ters", "qite/sran/deol/stmp"],
        ["a|o t/ra- -s", "É ß/l·l t"],
        ["pe?s/latg", "????/##te"],
        [&large, &large],
    ];
    for texts in families {
        let solver = Solver::new(english());
        let reader = BoardReader::new().q_as_qu();
        let mut board = Board::default();
        let mut scratch = Scratch::new();
        let mut score = |text| {
            reader.parse_into(text, &mut board).map(|()| solver.tally(&board, &mut scratch).unwrap().score()).unwrap()
        };
        assert_eq!(allocations_when_warm(|| texts.map(&mut score).iter().sum()), 0, "{texts:?}");
    }
}

#[test]
fn a_generic_tally_allocates_nothing() {
    let trie = Trie::new(["cat", "dog"].map(str::chars)).unwrap();
    let grids: [Grid<char>; 2] = ["ca\nxt", "do\ngy"].map(|text| text.parse().unwrap());
    let mut searcher = Searcher::new(&grids[0], Eight).unwrap();
    let mut scratch = Scratch::new();
    let mut score = |grid| {
        searcher.reload(grid).unwrap();
        searcher.search_with(Enumerate::new(&trie).tally(|_| 1), &mut scratch).unwrap().score()
    };
    assert_eq!(allocations_when_warm(|| grids.iter().map(&mut score).sum()), 0);
}

#[test]
fn a_dictionary_takes_under_sixty_bytes_a_word() {
    let mut kept = None;
    let bytes =
        measure(|| kept = include_str!("../examples/data/english.txt").parse::<Dictionary>().ok()).bytes_current;
    assert_eq!(kept.map(|list| list.len()), Some(111_567));
    assert!(bytes < 60 * 111_567, "{bytes}");
}

#[test]
fn a_long_walk_takes_far_less_than_a_bit_for_each_cell_and_letter() {
    // The only way from b to c is far from every origin that a blind walk tries first.
    let board = board(&(("a".repeat(300) + "/").repeat(299) + &"a".repeat(298) + "bc"));
    let finder = Finder::new(&board, Rules::new(Eight).reuse(Reuse::Revisit)).unwrap();
    let word = "a".repeat(2500) + "bc" + &"a".repeat(2500);
    let peak = measure(|| assert!(finder.find(&word).unwrap().is_some())).bytes_max;
    assert!(peak < 300 * 300 * 5000 / 8 / 10, "{peak}");
}
