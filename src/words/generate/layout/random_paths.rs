//! Places words along random self-avoiding walks. On a roomy board that is enough, but on a crowded one it shares too few cells.

use super::partial_board::{PartialBoard, PathStart};
use crate::bit_set::BitVec;
use crate::compile::{Cell, Diagonals, Stop};
use crate::engine::Meter;
use crate::random::Random;

const TRIES_PER_WORD: usize = 256;

/// Places each word that is not placed yet, if a path turns up.
pub(in crate::words::generate) fn place_on_random_paths(
    board: &mut PartialBoard<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut diagonals = Diagonals::new(board.topology().self_crossing_blocks());
    for word in 0..board.answers.len() {
        if board.answers[word].is_empty()
            && let Some(path) = random_path(board, word, &mut diagonals, random, meter)?
        {
            board.place(word, path);
        }
    }
    Ok(())
}

/// The set of words for which a path turns up, each taken by itself. The others may still fit.
pub(in crate::words::generate) fn words_known_to_fit(
    board: &PartialBoard<'_>,
    meter: &mut Meter,
) -> Result<BitVec, Stop> {
    let mut diagonals = Diagonals::new(board.topology().self_crossing_blocks());
    let mut random = Random::new(0);
    let mut fits = BitVec::new();
    for word in 0..board.answers.len() {
        fits.push(random_path(board, word, &mut diagonals, &mut random, meter)?.is_some());
    }
    Ok(fits)
}

fn random_path(
    board: &PartialBoard<'_>,
    word: usize,
    diagonals: &mut Diagonals,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, Stop> {
    for _ in 0..TRIES_PER_WORD {
        let origin = random.index(board.contents.len()) as Cell;
        let start = PathStart::random(origin, board.topology(), random);
        if let Some(path) = board.grow_path(word, start, diagonals, |_| true, |_, _| random.next(), meter)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
