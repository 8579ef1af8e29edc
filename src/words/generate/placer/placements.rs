//! Lists the places where one word can go on a layout: each [path](super::paths) from each [start](super::starts), the most
//! promising first.

use super::context::Context;
use super::layout::Layout;
use super::paths::{Progress, Start, StepOrder, WordPaths};
use super::regions::can_fill_regions_beside;
use super::starts::rank_starts;
use crate::compile::{Origins, Stop, Way};
use crate::engine::Meter;
use crate::words::generate::Constraint;

#[derive(Default)]
pub(super) struct Placements<'p> {
    paths: WordPaths,
    /// Those that are still to be tried. The next is the last.
    pub(super) starts: Vec<Start>,
    is_placed: bool,
    empty_cells_before: usize,
    /// The constraint that a path would have broken, if one was refused for making an unwanted path.
    broken: Option<&'p Constraint>,
}

impl<'p> Placements<'p> {
    pub(super) fn word(&self) -> usize {
        self.paths.word
    }

    /// The constraint to blame if there was no place.
    pub(super) fn obstacle(&self, layout: &Layout<'_>) -> Constraint {
        self.broken.cloned().unwrap_or_else(|| layout.problem.constraint_of(self.word()))
    }

    pub(super) fn begin(&mut self, word: usize, context: &mut Context<'p>, meter: &mut Meter) -> Result<(), Stop> {
        let Context { layout, settings, random, .. } = context;
        let problem = layout.problem;
        // It is written from the end that the rules fix, if they do.
        let fixed_end = Way::BOTH.into_iter().find(|&way| matches!(problem.plan.rules.origins(way), Origins::Only(_)));
        let fills_the_board = 4 * problem.tile_count(word).fewest > 3 * (layout.empty_cells + layout.used_cells);
        self.paths.word = word;
        self.paths.way = fixed_end.unwrap_or_else(|| Way::BOTH[random.index(2)]);
        self.paths.order = if problem.hugs_edges(word) || fills_the_board {
            StepOrder::Warnsdorff { noise: settings.noise }
        } else if !problem.plan.is_word_search() && layout.unplaced_tiles.fewest > layout.empty_cells {
            StepOrder::Partners
        } else {
            StepOrder::Random
        };
        self.empty_cells_before = layout.empty_cells;
        self.broken = None;
        rank_starts(&mut self.paths, &mut self.starts, context, meter)
    }

    /// Moves the word to its next place.
    pub(super) fn next(
        &mut self,
        context: &mut Context<'p>,
        pause_at: u64,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        if std::mem::take(&mut self.is_placed) {
            context.layout.clear_answer(self.word());
            if self.is_dominant(&context.layout) {
                self.abandon(&mut context.layout);
            }
        }
        loop {
            match self.paths.next(&mut context.layout, pause_at, &mut context.random, meter)? {
                Progress::Paused => return Ok(Progress::Paused),
                Progress::Exhausted => match self.starts.pop() {
                    Some(start) => self.paths.begin(start, &context.layout, &mut context.random),
                    None => return Ok(Progress::Exhausted),
                },
                Progress::Found => {
                    let WordPaths { word, way, start, ref path, .. } = self.paths;
                    context.layout.set_answer(word, path, way, start.direction as usize);
                    if self.is_acceptable(context, meter)? {
                        self.is_placed = true;
                        return Ok(Progress::Found);
                    }
                    context.layout.clear_answer(word);
                }
            }
        }
    }

    /// Forgets the places that are left. The word must not be placed.
    pub(super) fn abandon(&mut self, layout: &mut Layout<'_>) {
        self.paths.abandon(layout);
        self.starts.clear();
    }

    /// Leaves the word where it is placed, until [`Layout::remove`].
    pub(super) fn keep(&mut self) {
        self.paths.detach();
        self.is_placed = false;
    }

    /// Whether no other path can do better than the current one. That holds if it wrote no new tile, unless some constraint
    /// cares which cells the answers take.
    fn is_dominant(&self, layout: &Layout<'_>) -> bool {
        layout.empty_cells == self.empty_cells_before
            && layout.problem.plan.forbidden.is_empty()
            && layout.problem.message.is_empty()
            && *layout.problem.used_cells.start() == 0
    }

    /// The checks that need a whole path.
    fn is_acceptable(&mut self, context: &mut Context<'p>, meter: &mut Meter) -> Result<bool, Stop> {
        let layout = &context.layout;
        let path = &self.paths.path;
        meter.spend(16 + 2 * path.len())?;
        if !context.settings.may_nest && layout.is_nested(self.word(), path) {
            context.has_refused_nesting = true;
            return Ok(false);
        }
        if !layout.problem.may_share() && !can_fill_regions_beside(path, layout, meter)? {
            return Ok(false);
        }
        let broken = context.unwanted.any_through(path, layout.view(), meter)?;
        self.broken = broken.or(self.broken);
        Ok(broken.is_none())
    }
}
