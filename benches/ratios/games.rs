//! Swaps, crossing, every path, covers and packing.

use gridseek::words::{Board, Generator, LetterValues, Solution, Solver};
use gridseek::{Eight, PathMatch, Pos, Rules, Scratch, Shape};

use crate::Table;
use crate::support::inputs::{ENGLISH, LIST, bytes, english_board};
use crate::support::plain_games::{DOUBLE_LETTER, DOUBLE_WORD, SmallBoard, SwapSearch, count_covers, count_misprints};
use crate::support::plain_packing::can_pack;
use crate::support::plain_words::{ArrayTrie, PerWord, Steps};

/// The same boards for the plain code and for the library.
fn boards(rows: usize, cols: usize, count: u64) -> (Vec<SmallBoard>, Vec<Board>) {
    (0..count).map(|seed| english_board(rows, cols, seed)).map(|board| (SmallBoard::new(&bytes(&board)), board)).unzip()
}

fn swaps(table: &Table, trie: &ArrayTrie) {
    let pos_of = |cell| Pos::new(cell / 5, cell % 5);
    let values = ('a'..='z')
        .zip(1..)
        .fold(LetterValues::new(0), |values, (letter, value)| values.letters(&letter.to_string(), value));
    let solver = Solver::new(&ENGLISH)
        .scoring(values.letter_multiplier(pos_of(DOUBLE_LETTER), 2).word_multiplier(pos_of(DOUBLE_WORD), 2));
    for (swaps, count) in [(1, 40), (2, 6), (3, 2)] {
        let (small, boards) = boards(5, 5, count);
        let best_word = ("best word", SwapSearch::for_the_best_word(trie), solver.clone().max_swaps(swaps).top(1));
        let every_word = ("every word", SwapSearch::for_every_word(trie), solver.clone().max_swaps(swaps));
        for (name, mut plain, solver) in [best_word, every_word] {
            table.row(
                &format!("swaps: {swaps}, {name}, 5x5"),
                boards.len(),
                |board| plain.score(&small[board], swaps),
                |board| solver.solve(&boards[board]).unwrap().score(),
            );
        }
    }
    for side in [20, 1000] {
        let grids: Vec<_> = (0..1 + 1000 / side as u64).map(|seed| bytes(&english_board(side, side, seed))).collect();
        let lines = Rules::new(Eight).straight();
        let misprints = PathMatch::new(b"otter").max_swaps(1).count();
        table.row(
            &format!("swaps: counting misprints in lines, {side}x{side}"),
            grids.len(),
            |grid| Some(count_misprints(&grids[grid], b"otter", 1)),
            |grid| grids[grid].search(&lines, misprints).unwrap().exact(),
        );
    }
}

fn paths(table: &Table, trie: &ArrayTrie) {
    let (small, boards) = boards(8, 6, 200);
    let solver = Solver::new(&ENGLISH);
    let uncrossed = solver.clone().rules(Rules::new(Eight).no_crossing());
    let mut scratch = Scratch::new();
    let mut words = PerWord::new(trie);
    let plain = |board: usize| {
        words.found.clear();
        small[board].each_uncrossed_path(trie, &mut |word, _| *words.entry(word, || ()));
        words.found.len()
    };
    table.row("tally, 8x6, no crossing", boards.len(), plain, |board| {
        uncrossed.tally(&boards[board], &mut scratch).unwrap().count()
    });

    let steps = Steps::<8>::new(boards[0].shape(), Eight);
    let letters = Vec::from_iter(boards.iter().map(|board| trie.letters(board)));
    let plain = |board: usize| {
        let mut found: Vec<(usize, Vec<Pos>)> = Vec::new();
        trie.each_path(&steps, &letters[board], |word, path, _| {
            found.push((word, path.iter().map(|&cell| letters[board].pos(cell)).collect()))
        });
        found.sort_by_key(|(word, _)| *word);
        found.len()
    };
    table.row("all_paths, 8x6", boards.len(), plain, |board| solver.all_paths(&boards[board]).unwrap().len());
}

fn covers(table: &Table) {
    let trie = ArrayTrie::new(LIST, 4);
    let solver = Solver::new(&ENGLISH).min_len(4).rules(Rules::new(Eight).no_crossing());
    // Random boards seldom have a cover, so these are made from six words each.
    let coverable_board = |seed: usize| {
        let words = ENGLISH.words().filter(|word| word.length() == 8).skip(100 * seed).step_by(2500).take(6);
        let generator = Generator::new(&solver, Shape::new(8, 6).unwrap()).containing(words.map(|word| word.text()));
        generator.covering().generate(seed as u64).unwrap().into_board()
    };
    let (small, boards): (Vec<_>, Vec<_>) =
        (0..12).map(coverable_board).map(|board| (SmallBoard::new(&bytes(&board)), board)).unzip();
    let plain = |board: usize, enough| {
        let mut paths = Vec::new();
        small[board].each_uncrossed_path(&trie, &mut |_, path| paths.push(path));
        count_covers(&paths, small[board].all(), enough)
    };
    let count = |board: usize| solver.count_covers(&boards[board], ..).unwrap().exact();
    table.row("covers: counting, 8x6", boards.len(), |board| Some(plain(board, u64::MAX)), count);
    let exists = |board: usize| solver.cover(&boards[board], ..).unwrap().is_some();
    table.row("covers: finding one, 8x6", boards.len(), |board| plain(board, 1) == 1, exists);
}

fn packing(table: &Table) {
    // Ten words from one board, so that they are known to fit.
    let solver = Solver::new(&ENGLISH).min_len(5);
    let solutions = (0..).map(|seed| solver.solve(&english_board(4, 4, seed)).unwrap());
    let ten_words = |all: Solution| all.words().step_by(all.len() / 10).take(10).map(|it| it.to_string()).collect();
    let sets: Vec<Vec<String>> = solutions.filter(|all| all.len() >= 20).take(20).map(ten_words).collect();
    let pack = |set: usize| {
        let generator = Generator::hiding(&sets[set], Eight, Shape::new(4, 4).unwrap()).unwrap();
        generator.threads(1).generate(1).is_ok()
    };
    table.row("packing ten words, 4x4", sets.len(), |set| can_pack(&sets[set]), pack);
}

pub(crate) fn run(table: &Table) {
    let trie = ArrayTrie::new(LIST, 3);
    swaps(table, &trie);
    paths(table, &trie);
    covers(table);
    packing(table);
}
