//! The bundled list on real boards, against a solver that looks for each word by itself.

use std::collections::BTreeSet;

use gridseek::words::{Board, Generator, LetterValues, Solver, TileSource};
use gridseek::{Eight, Grid, Pos, Scratch, Shape};

use crate::support::{board, english};

/// Adds every path that continues `path` and spells `rest`.
fn add_paths(board: &Board, rest: &str, path: &mut Vec<Pos>, paths: &mut Vec<Vec<Pos>>) {
    if rest.is_empty() {
        return paths.push(path.clone());
    }
    for (pos, tile) in board.neighbours(path[path.len() - 1], Eight) {
        let after = if tile.is_wildcard() { Some(&rest[1..]) } else { rest.strip_prefix(tile.as_str()) };
        if let Some(after) = after.filter(|_| !path.contains(&pos)) {
            path.push(pos);
            add_paths(board, after, path, paths);
            path.pop();
        }
    }
}

fn paths_of(board: &Board, word: &str) -> Vec<Vec<Pos>> {
    let mut paths = Vec::new();
    for (pos, tile) in board.iter() {
        let rest = if tile.is_wildcard() { Some(&word[1..]) } else { word.strip_prefix(tile.as_str()) };
        rest.into_iter().for_each(|rest| add_paths(board, rest, &mut vec![pos], &mut paths));
    }
    paths
}

fn agrees_with_naive(board: &Board) {
    let words =
        english().words().filter(|word| word.length() >= 3).map(|word| (word.text(), paths_of(board, word.text())));
    let wanted: Vec<_> = words.filter(|(_, paths)| !paths.is_empty()).collect();
    assert!(wanted.len() > 50, "{board}");

    let solver = Solver::new(english());
    let solution = solver.solve(board).unwrap();
    assert!(solution.words().map(|found| found.text()).eq(wanted.iter().map(|(word, _)| *word)), "{board}");
    assert!(solution.words().zip(&wanted).all(|(found, (_, paths))| paths.contains(&found.path().to_vec())), "{board}");
    let tally = solver.tally(board, &mut Scratch::new()).unwrap();
    assert_eq!((tally.count(), tally.score()), (wanted.len(), solution.score()), "{board}");

    let mut hints = Grid::from_fn(board.shape(), |_| (0, 0)).unwrap();
    for (_, paths) in &wanted {
        paths.iter().map(|path| path[0]).collect::<BTreeSet<_>>().into_iter().for_each(|pos| hints[pos].0 += 1);
        paths.iter().flatten().collect::<BTreeSet<_>>().into_iter().for_each(|&pos| hints[pos].1 += 1);
    }
    assert_eq!(solver.hints(board, |_| false).unwrap().map(|hint| (hint.starts(), hint.uses())), hints, "{board}");

    let double = Pos::new(1, 2);
    let score = |path: &Vec<Pos>| {
        let letters =
            path.iter().filter(|&&pos| !board[pos].is_wildcard()).map(|&pos| board[pos].as_str().len() as u64);
        letters.sum::<u64>() * if path.contains(&double) { 2 } else { 1 }
    };
    let best = solver.scoring(LetterValues::new(1).word_multiplier(double, 2)).solve(board).unwrap();
    assert!(
        best.words().map(|found| Some(found.score())).eq(wanted.iter().map(|(_, paths)| paths.iter().map(score).max())),
        "{board}"
    );
}

#[test]
fn the_densest_boards() {
    agrees_with_naive(&board("pers/latg/sine/ters"));
    agrees_with_naive(&board("ligdr/manes/ietil/dsrac/sepes"));
}

#[test]
fn boards_with_wildcards_and_long_tiles() {
    agrees_with_naive(&board("pe?s/latg/sine/ters"));
    agrees_with_naive(&board("qu i t e/a ? r s/th e n d/o in a l"));
}

#[test]
fn rolled_boards_on_either_side_of_one_word_of_cells() {
    for (rows, cols) in [(8, 8), (5, 13), (3, 100)] {
        let generator = Generator::new(&Solver::new(english()), Shape::new(rows, cols).unwrap());
        agrees_with_naive(generator.tiles(TileSource::letters_of(english())).generate(1).unwrap().board());
    }
}
