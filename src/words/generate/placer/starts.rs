//! Ranks the starts of a word before any is tried.
//!
//! Where words may share cells, the best start is the one whose first path writes the fewest new tiles, in a direction that has
//! been used least. In a cover it is the most enclosed one, which must be filled before it is cut off.

use super::context::Context;
use super::layout::Layout;
use super::paths::{Progress, Start, WordPaths};
use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::random::{Random, coprime_at_least};
use crate::words::generate::tiles::TileId;

/// The most starts that are ranked for one word. With more that fit, no search could try them all.
pub(super) const MAX_SAMPLE: usize = 1 << 14;
const NEW_TILE_COST: u64 = 8;
/// Of a start that is to be tried only after all the others.
const LAST_RESORT_COST: u64 = u64::MAX / 2;
/// A start whose first path takes more than this many steps for each letter to find is a last resort.
const PROBE_STEPS_PER_LETTER: u64 = 512;

/// Fills `ranked` with the starts for the word of `paths`, the best last. It leaves out only those that have no path, or that are
/// past the sample.
pub(super) fn rank_starts(
    paths: &mut WordPaths,
    ranked: &mut Vec<Start>,
    context: &mut Context<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let Context { layout, settings, random, .. } = context;
    let problem = layout.problem;
    let word = paths.word;
    let is_plain_line = problem.plan.is_word_search()
        && !problem.topology.may_reuse()
        && problem.tile_count(word).fewest == problem.spelling(word, paths.way).len()
        && (!settings.may_nest || problem.relatives[word].is_empty());
    let (sample_size, direction_cost) =
        if problem.may_share() { (settings.sample_size, settings.direction_cost) } else { (MAX_SAMPLE, 0) };

    let directions = problem.topology.move_sets().len();
    let mut starts = Vec::new();
    let mut costs: Vec<(u64, usize)> = Vec::new();
    for index in in_random_order(layout.tiles.len() * directions, random) {
        if starts.len() == sample_size {
            context.has_skipped_starts = true;
            break;
        }
        meter.spend(3)?;
        let start = Start { cell: (index / directions) as Cell, direction: (index % directions) as u32 };
        if !problem.may_start(start.cell, paths.way) || !problem.may_share() && !layout.is_vacant(start.cell) {
            continue;
        }
        let cost = if is_plain_line {
            cost_of_line(paths, start, layout, meter)?
        } else if problem.hugs_edges(word) {
            Some(layout.vacant_neighbours(start.cell).count() as u64)
        } else {
            cost_of_first_path(paths, start, layout, random, meter)?
        };
        if let Some(cost) = cost {
            costs.push((cost + direction_cost * layout.words_in_direction[start.direction as usize], starts.len()));
            starts.push(start);
        }
    }
    meter.spend(12 * costs.len())?;
    costs.sort_unstable();
    ranked.clear();
    ranked.extend(costs.iter().rev().map(|&(_, index)| starts[index]));
    Ok(())
}

/// `None` if there is no path.
#[inline]
fn cost_of_first_path(
    paths: &mut WordPaths,
    start: Start,
    layout: &mut Layout<'_>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<u64>, Stop> {
    let letters = layout.problem.spelling(paths.word, paths.way).len();
    let empty_cells = layout.empty_cells;
    paths.begin(start, layout, random);
    let cost = match paths.next(layout, meter.steps() + PROBE_STEPS_PER_LETTER * letters as u64, random, meter)? {
        Progress::Exhausted => return Ok(None),
        Progress::Found if !layout.is_nested(paths.word, &paths.path) => {
            NEW_TILE_COST * (empty_cells - layout.empty_cells) as u64
        }
        Progress::Found | Progress::Paused => LAST_RESORT_COST,
    };
    paths.abandon(layout);
    Ok(Some(cost))
}

/// For a straight word with a tile for each letter. It only compares tiles, which is several times as quick as writing them, so
/// it may keep a start that has no path.
#[inline]
fn cost_of_line(paths: &WordPaths, start: Start, layout: &Layout<'_>, meter: &mut Meter) -> Result<Option<u64>, Stop> {
    let problem = layout.problem;
    let spelling = problem.spelling(paths.word, paths.way);
    let move_set = problem.topology.move_sets()[start.direction as usize];
    let mut next = Some(start.cell);
    let mut cost = 0;
    for position in 0..spelling.len() {
        let fits = |&cell: &Cell| {
            let held = layout.tiles[cell as usize];
            (held == TileId::EMPTY || spelling.readings(position).iter().any(|reading| reading.tile == held))
                && (problem.may_share() || layout.is_vacant(cell))
        };
        let Some(cell) = next.take().filter(fits) else { return meter.spend(2 * position).map(|()| None) };
        cost += if problem.may_share() {
            NEW_TILE_COST * u64::from(layout.tiles[cell as usize] == TileId::EMPTY)
        } else {
            layout.vacant_neighbours(cell).count() as u64
        };
        problem.topology.for_each_neighbour(paths.way, move_set, cell, |to| next = Some(to));
    }
    meter.spend(2 * spelling.len())?;
    Ok(Some(cost))
}

/// Each of `0..count` once, without the cost of a shuffle: from a random one, by a random stride that is coprime to `count`.
pub(super) fn in_random_order(count: usize, random: &mut Random) -> impl Iterator<Item = usize> + use<> {
    let stride = coprime_at_least(1 + random.below(count as u64), count as u64) as usize % count;
    let next = move |&index: &usize| Some(if index + stride < count { index + stride } else { index + stride - count });
    std::iter::successors(Some(random.index(count)), next).take(count)
}
