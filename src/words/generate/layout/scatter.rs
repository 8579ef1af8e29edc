//! Lays words along random paths, which on a roomy board is all that it takes.

use super::canvas::{Canvas, Growth};
use crate::compile::{Cell, Diagonals, Stop};
use crate::engine::Meter;
use crate::random::Random;

const TRIES: usize = 256;

fn random_path(
    canvas: &Canvas<'_>,
    word: usize,
    diagonals: &mut Diagonals,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, Stop> {
    for _ in 0..TRIES {
        let growth = Growth::at_random(random.index(canvas.contents.len()) as Cell, canvas.topology(), random);
        if let Some(path) = canvas.grow(word, growth, diagonals, |_| true, |_, _| random.next(), meter)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// Lays each word that is not laid yet, if a path turns up.
pub(in crate::words::generate) fn scatter(
    canvas: &mut Canvas<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut diagonals = Diagonals::new(canvas.topology().own_blocks());
    for word in 0..canvas.answers.len() {
        if canvas.answers[word].is_empty()
            && let Some(path) = random_path(canvas, word, &mut diagonals, random, meter)?
        {
            canvas.lay(word, path);
        }
    }
    Ok(())
}

/// By word, `true` is a proof that it fits on the canvas by itself.
pub(in crate::words::generate) fn sure_fits(canvas: &Canvas<'_>, meter: &mut Meter) -> Result<Vec<bool>, Stop> {
    let (mut diagonals, mut random) = (Diagonals::new(canvas.topology().own_blocks()), Random::new(0));
    (0..canvas.answers.len())
        .map(|word| Ok(random_path(canvas, word, &mut diagonals, &mut random, meter)?.is_some()))
        .collect()
}
