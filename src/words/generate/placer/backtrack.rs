//! The exact search: backtracking over every place of every word. If it runs out of places, there is no layout.

use super::context::Context;
use super::finish::{Arrangement, finish};
use super::paths::Progress;
use super::placements::Placements;
use super::problem::Problem;
use super::word_order::WordOrder;
use crate::compile::{Stop, Symmetry};
use crate::engine::Meter;
use crate::search::Scratch;
use crate::words::generate::Constraint;

pub(super) enum Outcome {
    Found(Arrangement),
    /// With what stopped the search when it had placed the most words.
    Exhausted(Constraint),
    Paused,
}

pub(super) struct Backtracker<'p> {
    pub(super) context: Context<'p>,
    unplaced: WordOrder,
    /// The first `depth` are for the words that are placed or being placed. The rest are kept for their memory.
    levels: Vec<Placements<'p>>,
    depth: usize,
    /// Whether each of those words is placed, so that the next thing to do is to take another.
    is_settled: bool,
    /// The most words that have been placed, and what stopped the search there.
    furthest: Option<(usize, Constraint)>,
}

impl<'p> Backtracker<'p> {
    pub(super) fn new(mut context: Context<'p>) -> Self {
        let unplaced = WordOrder::new(&context.layout, &mut context.random);
        Self { context, unplaced, levels: Vec::new(), depth: 0, is_settled: true, furthest: None }
    }

    /// Goes on from where it paused, until the meter is at `pause_at` steps.
    pub(super) fn run(&mut self, pause_at: u64, scratch: &mut Scratch, meter: &mut Meter) -> Result<Outcome, Stop> {
        loop {
            if std::mem::take(&mut self.is_settled) {
                if let Some(word) = self.unplaced.take(&self.context.layout) {
                    if self.levels.len() == self.depth {
                        self.levels.push(Placements::default());
                    }
                    self.levels[self.depth].begin(word, &mut self.context, meter)?;
                    if self.depth == 0 {
                        self.break_symmetry(meter)?;
                    }
                    self.depth += 1;
                } else {
                    match finish(&mut self.context, scratch, meter)? {
                        Ok(arrangement) => return Ok(Outcome::Found(arrangement)),
                        Err(flaw) => self.furthest = Some((self.depth, flaw.constraint)),
                    }
                }
            }
            let Some(level) = self.levels[..self.depth].last_mut() else {
                let (_, obstacle) = self.furthest.take().expect("something was tried");
                return Ok(Outcome::Exhausted(obstacle));
            };
            match level.next(&mut self.context, pause_at, meter)? {
                Progress::Found => self.is_settled = true,
                Progress::Paused => return Ok(Outcome::Paused),
                Progress::Exhausted => {
                    self.depth -= 1;
                    self.unplaced.put_back(level.word());
                    if self.furthest.as_ref().is_none_or(|&(placed, _)| placed < self.depth) {
                        self.furthest = Some((self.depth, level.obstacle(&self.context.layout)));
                    }
                }
            }
        }
    }

    /// A layout that is turned or reflected is a layout too. So of the cells that a symmetry exchanges, the first word need start
    /// on only one, which makes a proof on a square board about five times as quick.
    fn break_symmetry(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let problem = self.context.layout.problem;
        if self.context.has_skipped_starts || !problem.message.is_empty() {
            return Ok(());
        }
        for symmetry in Symmetry::all(problem.topology.shape()) {
            meter.spend(64 * problem.topology.cell_count())?;
            if has_symmetry(problem, &symmetry) {
                self.levels[0].starts.retain(|start| start.cell <= symmetry.image(start.cell));
            }
        }
        Ok(())
    }
}

fn has_symmetry(problem: &Problem<'_>, symmetry: &Symmetry) -> bool {
    let plan = problem.plan;
    symmetry.preserves(&plan.tiles.on_template)
        && plan.rules.rules_have(symmetry)
        && plan.forbidden.iter().all(|forbidden| forbidden.rules.rules_have(symmetry))
}
