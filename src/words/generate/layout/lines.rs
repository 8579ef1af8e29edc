//! Packs a word search: the longest word first, each where it shares the most letters, in a direction that has been used
//! least. Each *stage* of runs that fail makes the next care more for sharing, and less for even directions.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::canvas::{Canvas, Content, next_in_line};
use crate::compile::{Cell, MoveSet, Stop, Way};
use crate::engine::Meter;
use crate::random::Random;
use crate::words::generate::answers::lies_within;

/// What sharing one letter is worth, against [`Temper::evenness`].
const SHARED_LETTER: i64 = 8;

/// The first stage in which a word that has no other place may lie wholly within another.
pub(in crate::words::generate) const NESTING_STAGE: u64 = 16;

/// How one run chooses.
#[derive(Clone, Copy)]
struct Temper {
    /// The places compared in each direction.
    samples: usize,
    /// What each earlier word in the same direction costs.
    evenness: i64,
    /// Whether no direction may take more than its share of the words.
    has_quotas: bool,
    may_nest: bool,
}

impl Temper {
    fn of_stage(number: u64) -> Self {
        let (samples, evenness) = match number {
            0 => (24, 1 << 16),
            1..=3 => (1 << 11, 1 << 16),
            4 => (1 << 11, 8),
            5 => (1 << 11, 2),
            _ => (1 << 11, (number / 4 % 2) as i64),
        };
        Self { samples, evenness, has_quotas: number < 3, may_nest: number >= NESTING_STAGE }
    }
}

#[derive(Clone, Copy)]
struct Place {
    start: Cell,
    move_set: usize,
    merit: i64,
    luck: u64,
}

/// Every cell once, in a scattered order.
fn scattered(cells: usize, random: &mut Random) -> impl Iterator<Item = Cell> + use<> {
    let is_coprime = |&stride: &usize| {
        std::iter::successors(Some((cells, stride)), |&(a, b)| (b > 0).then(|| (b, a % b))).last() == Some((1, 0))
    };
    let stride = (1 + random.index(cells)..).find(is_coprime).unwrap_or(1) % cells;
    let next = move |&cell: &usize| Some(if cell + stride < cells { cell + stride } else { cell + stride - cells });
    std::iter::successors(Some(random.index(cells)), next).take(cells).map(|cell| cell as Cell)
}

/// Writes the cells of `word` from `start` on to `line`, and returns whether it fits there.
#[inline]
fn trace(canvas: &Canvas<'_>, word: usize, start: Cell, move_set: MoveSet, line: &mut Vec<Cell>) -> bool {
    let (automaton, len, mut next) = (&canvas.plan.automaton, canvas.tilings[word].len(), Some(start));
    line.clear();
    // On a torus, a line comes back to its start.
    while let Some(cell) = next.filter(|&cell| {
        line.len() < len && (line.is_empty() || cell != start) && canvas.accepts(cell, word, line.len())
    }) {
        line.push(cell);
        next = next_in_line(canvas.topology(), Way::Forward, move_set, cell);
    }
    line.len() == len
        && automaton.origins(Way::Forward).contains(start)
        && line.last().is_some_and(|&end| automaton.origins(Way::Backward).contains(end))
}

/// Lays each word that is not laid yet, where it can.
pub(in crate::words::generate) fn pack(
    canvas: &mut Canvas<'_>,
    stage: u64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (plan, temper, move_sets) = (canvas.plan, Temper::of_stage(stage), canvas.topology().move_sets());
    let mut order: Vec<usize> = (0..plan.required.len()).collect();
    random.shuffle(&mut order);
    order.sort_by_key(|&word| (canvas.answers[word].is_empty(), Reverse(canvas.tilings[word].len())));
    let (mut uses, mut firsts, mut line, mut places) =
        (vec![0; move_sets.len()], HashMap::new(), Vec::new(), Vec::new());
    // The words left over from equal shares go to directions drawn by lot.
    let mut quotas: Vec<usize> = (0..move_sets.len()).map(|turn| (order.len() + turn) / move_sets.len()).collect();
    random.shuffle(&mut quotas);
    for word in order {
        let first = *firsts.entry(&plan.required[word]).or_insert(word);
        if first != word || !canvas.answers[word].is_empty() {
            canvas.answers[word] = canvas.answers[first].clone();
            continue;
        }
        places.clear();
        for (number, &move_set) in
            move_sets.iter().enumerate().filter(|&(number, _)| !temper.has_quotas || uses[number] < quotas[number])
        {
            let enough = places.len() + temper.samples;
            for start in scattered(canvas.contents.len(), random) {
                if trace(canvas, word, start, move_set, &mut line) {
                    let shared = line.iter().filter(|&&cell| canvas.contents[cell as usize] != Content::Free).count();
                    let merit = SHARED_LETTER * shared as i64 - temper.evenness * uses[number] as i64;
                    places.push(Place { start, move_set: number, merit, luck: random.next() });
                }
                meter.spend(1 + line.len())?;
                if places.len() == enough {
                    break;
                }
            }
        }
        if let Some(move_set) = lay_best(canvas, word, &mut places, temper, meter)? {
            uses[move_set] += 1;
        }
    }
    Ok(())
}

/// Lays `word` on the best of `places` that no watch objects to, and returns its move set.
fn lay_best(
    canvas: &mut Canvas<'_>,
    word: usize,
    places: &mut Vec<Place>,
    temper: Temper,
    meter: &mut Meter,
) -> Result<Option<usize>, Stop> {
    let (mut line, mut nest) = (Vec::new(), None);
    'places: while let Some(best) = (0..places.len()).max_by_key(|&index| (places[index].merit, places[index].luck)) {
        meter.spend(places.len())?;
        let Place { start, move_set, .. } = places.swap_remove(best);
        trace(canvas, word, start, canvas.topology().move_sets()[move_set], &mut line);
        if line.iter().all(|&cell| canvas.contents[cell as usize] != Content::Free) {
            meter.spend(8 * canvas.answers.len())?;
            if canvas.answers.iter().any(|answer| lies_within(&line, answer)) {
                nest = Some(line.clone());
                continue;
            }
        }
        let fresh = canvas.lay(word, line.clone());
        for watch in &canvas.plan.watches {
            if watch.objects(canvas, word, &fresh, meter)? {
                canvas.lift(word, &fresh);
                continue 'places;
            }
        }
        return Ok(Some(move_set));
    }
    canvas.answers[word] = nest.filter(|_| temper.may_nest).unwrap_or_default();
    Ok(None)
}

/// The most cells on one straight line.
pub(in crate::words::generate) fn longest_line(canvas: &Canvas<'_>, meter: &mut Meter) -> Result<usize, Stop> {
    let (cells, mut longest) = (0..canvas.contents.len() as Cell, 0);
    let is_usable = |cell: &Cell| canvas.contents[*cell as usize] != Content::Closed;
    for &move_set in canvas.topology().move_sets() {
        let step = |way, cell| next_in_line(canvas.topology(), way, move_set, cell).filter(is_usable);
        // By cell, the first cell of the last line through it.
        let mut firsts = vec![None; cells.len()];
        // What is left after the lines that have a beginning are rings.
        for has_beginning in [true, false] {
            for first in cells.clone().filter(is_usable) {
                let mut len = 0;
                if firsts[first as usize].is_none() && (!has_beginning || step(Way::Backward, first).is_none()) {
                    let line = std::iter::successors(Some(first), |&cell| step(Way::Forward, cell));
                    len = line.take_while(|&cell| firsts[cell as usize].replace(first) != Some(first)).count();
                }
                meter.spend(1 + len)?;
                longest = longest.max(len);
            }
        }
    }
    Ok(longest)
}
