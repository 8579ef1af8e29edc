//! The heuristic search: greedy placement with min-conflicts repair.
//!
//! Each word takes its most promising place. If it has none, the words in the way of its least obstructed path are evicted, and
//! wait to be placed again. A word costs more to evict each time that it finds no place, so the hard ones settle and the easy
//! ones move around them (the breakout method). Each repair is local, so a large board needs no luck. It proves nothing.

use super::context::Context;
use super::finish::{Arrangement, finish};
use super::paths::Progress;
use super::placements::Placements;
use super::starts::in_random_order;
use super::word_order::WordOrder;
use crate::compile::{Cell, Stop, Way};
use crate::engine::Meter;
use crate::search::Scratch;
use crate::words::generate::Constraint;
use crate::words::generate::tiles::TileId;

/// The steps in which a word must find a place once its starts are ranked, for each of its letters.
const STEPS_PER_LETTER: u64 = 1 << 13;
/// How many paths are compared to choose the words to evict.
const PATHS_COMPARED: usize = 4096;

pub(super) struct Repairer<'p> {
    pub(super) context: Context<'p>,
    unplaced: WordOrder,
    placements: Placements<'p>,
    /// By word, the cost of evicting it.
    weights: Vec<u64>,
    /// By cell, the cost of evicting the words on it. It is all zeros between evictions.
    cell_weights: Vec<u64>,
    /// What last stood in the way.
    pub(super) obstacle: Option<Constraint>,
}

impl<'p> Repairer<'p> {
    pub(super) fn new(mut context: Context<'p>) -> Self {
        let unplaced = WordOrder::new(&context.layout, &mut context.random);
        let problem = context.layout.problem;
        let weights = (0..context.layout.answers.len()).map(|word| problem.tile_count(word).fewest as u64).collect();
        Self { context, unplaced, placements: Placements::default(), weights, cell_weights: Vec::new(), obstacle: None }
    }

    /// `None` if the layout is not finished after so many `repairs`.
    pub(super) fn run(
        &mut self,
        mut repairs: u64,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<Arrangement>, Stop> {
        let mut retried = None;
        loop {
            let at_fault = match retried.take().or_else(|| self.unplaced.take(&self.context.layout)) {
                Some(word) if self.try_place(word, meter)? => continue,
                Some(word) => {
                    self.obstacle = Some(self.placements.obstacle(&self.context.layout));
                    self.weights[word] += 2;
                    retried = Some(word);
                    self.least_obstruction(word, meter)?
                }
                None => match finish(&mut self.context, scratch, meter)? {
                    Ok(arrangement) => return Ok(Some(arrangement)),
                    Err(flaw) => {
                        self.obstacle = Some(flaw.constraint);
                        flaw.cells
                    }
                },
            };
            if repairs == 0 {
                return Ok(None);
            }
            repairs -= 1;
            self.evict(at_fault, meter)?;
        }
    }

    fn try_place(&mut self, word: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.placements.begin(word, &mut self.context, meter)?;
        let letters = self.context.layout.problem.plan.required[word].symbols.len() as u64;
        let progress = self.placements.next(&mut self.context, meter.steps() + STEPS_PER_LETTER * letters, meter)?;
        if progress == Progress::Found {
            self.placements.keep();
        } else {
            self.placements.abandon(&mut self.context.layout);
        }
        Ok(progress == Progress::Found)
    }

    /// Evicts the words on `cells`. Now and then, or if there are none, it evicts another nearby, or else the same layout could
    /// come back for ever.
    fn evict(&mut self, mut cells: Vec<Cell>, meter: &mut Meter) -> Result<(), Stop> {
        let Context { layout, random, .. } = &mut self.context;
        let topology = layout.problem.topology;
        let is_any_used = cells.iter().any(|&cell| !layout.is_vacant(cell));
        if !is_any_used || random.one_in(16) {
            let mut cell = random.pick(&cells).copied().unwrap_or_else(|| random.index(topology.cell_count()) as Cell);
            // A random walk, as far as the next word.
            for _ in 0..64 {
                cell = random.pick(layout.problem.adjacent(cell)).copied().unwrap_or(cell);
                if !layout.is_vacant(cell) {
                    break;
                }
            }
            cells.push(cell);
        }
        cells.sort_unstable();
        for word in 0..layout.answers.len() {
            meter.spend(1 + layout.answers[word].len())?;
            if layout.answers[word].iter().any(|cell| cells.binary_search(cell).is_ok()) {
                layout.remove(word);
                self.unplaced.put_back(word);
            }
        }
        Ok(())
    }

    /// The cells that are in the way of the best of some greedy paths for `word`, or all of that path if none is.
    fn least_obstruction(&mut self, word: usize, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
        let Context { layout, random, .. } = &mut self.context;
        let problem = layout.problem;
        self.cell_weights.resize(layout.tiles.len(), 0);
        for (answer, weight) in layout.answers.iter().zip(&self.weights) {
            for &cell in answer {
                self.cell_weights[cell as usize] += weight;
            }
        }
        let spelling = problem.spelling(word, Way::Forward);
        let mut tiles = Vec::new();
        let mut position = 0;
        while let Some(reading) = random.pick(spelling.readings(position)) {
            tiles.push(reading.tile);
            position = reading.end as usize;
        }
        // `None` if no eviction would free the cell for the tile.
        let cost_of = |cell: Cell, tile| {
            let fixed = problem.plan.tiles.on_template[cell as usize];
            let is_shared = problem.may_share() && layout.tiles[cell as usize] == tile;
            let is_possible = problem.is_usable[cell as usize] && (fixed == TileId::EMPTY || fixed == tile);
            is_possible.then(|| if is_shared { 0 } else { self.cell_weights[cell as usize] })
        };

        let move_sets = problem.topology.move_sets();
        let mut best = Vec::new();
        let mut best_cost = u64::MAX;
        let mut path = Vec::new();
        for index in in_random_order(layout.tiles.len() * move_sets.len(), random).take(PATHS_COMPARED) {
            let start = (index / move_sets.len()) as Cell;
            let mut next = cost_of(start, tiles[0]).map(|cost| (cost, 0, start));
            let mut total = 0;
            path.clear();
            while let Some((cost, _, cell)) = next.take()
                && total + cost < best_cost
            {
                total += cost;
                path.push(cell);
                let Some(&tile) = tiles.get(path.len()) else {
                    best.clone_from(&path);
                    best_cost = total;
                    break;
                };
                problem.topology.for_each_neighbour(Way::Forward, move_sets[index % move_sets.len()], cell, |to| {
                    if let Some(cost) =
                        cost_of(to, tile).filter(|_| problem.topology.may_reuse() || !path.contains(&to))
                    {
                        let choice = (cost, random.next(), to);
                        next = Some(next.map_or(choice, |best| choice.min(best)));
                    }
                });
            }
            meter.spend(4 + 16 * path.len())?;
        }
        let in_the_way = best.iter().zip(&tiles).filter(|&(&cell, &tile)| cost_of(cell, tile) != Some(0));
        let in_the_way: Vec<Cell> = in_the_way.map(|(&cell, _)| cell).collect();
        for &cell in layout.answers.iter().flatten() {
            self.cell_weights[cell as usize] = 0;
        }
        Ok(if in_the_way.is_empty() { best } else { in_the_way })
    }
}
