//! Lists the paths of one word from one start, by backtracking. The path is written on the layout as it grows.

use smallvec::SmallVec;

use super::distances::Touched;
use super::layout::Layout;
use super::problem::Problem;
use crate::compile::{Cell, Stop, Way};
use crate::engine::Meter;
use crate::random::Random;
use crate::sort::sort_by_key;
use crate::words::generate::spelling::Reading;
use crate::words::generate::tiles::TileId;

/// How a search that may be paused has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Found,
    Exhausted,
    Paused,
}

/// Where a path begins. `direction` is an index into the topology's move sets, of which winding rules have just one.
#[derive(Clone, Copy, Default)]
pub(super) struct Start {
    pub(super) cell: Cell,
    pub(super) direction: u32,
}

/// Which empty cell a path tries first.
#[derive(Clone, Copy, Default)]
pub(super) enum StepOrder {
    #[default]
    Random,
    /// The one that is beside most of its letter's [partners](super::partners).
    Partners,
    /// Warnsdorff's rule: the one with the fewest vacant neighbours. The path then keeps close to the edges and the other
    /// words, and leaves the vacant cells in one piece. A cell with one more is worth 4 of the random `noise`.
    Warnsdorff { noise: u64 },
}

/// A step that is still to be tried.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    tile: TileId,
    /// The number of cells before it.
    depth: u32,
    /// The number of letters up to and including its own.
    letters: u32,
    touched: Touched,
    /// The highest is tried first.
    priority: u32,
}

#[derive(Default)]
pub(super) struct WordPaths {
    pub(super) word: usize,
    /// Going backward, the start takes the word's last tile.
    pub(super) way: Way,
    pub(super) order: StepOrder,
    pub(super) start: Start,
    /// The cells that are occupied, in the order written.
    pub(super) path: Vec<Cell>,
    /// The next is the last.
    pending: Vec<Step>,
}

impl WordPaths {
    /// No path may be written, and the rules must let one start there.
    #[inline]
    pub(super) fn begin(&mut self, start: Start, layout: &Layout<'_>, random: &mut Random) {
        self.start = start;
        self.push_steps(&[start.cell], 0, Touched::default(), layout, random);
    }

    /// Goes on to the next whole path, and leaves it written. It pauses once the meter is at `pause_at` steps.
    pub(super) fn next(
        &mut self,
        layout: &mut Layout<'_>,
        pause_at: u64,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        let problem = layout.problem;
        let len = problem.spelling(self.word, self.way).len();
        let move_set = problem.topology.move_sets()[self.start.direction as usize];
        let mut neighbours: SmallVec<[Cell; 8]> = SmallVec::new();
        while let Some(&step) = self.pending.last() {
            if meter.steps() >= pause_at {
                return Ok(Progress::Paused);
            }
            self.pending.pop();
            self.retract_to(step.depth as usize, layout);
            if !layout.occupy(step.cell, step.tile) {
                meter.spend(problem.plan.source.dice.len())?;
                continue;
            }
            layout.previous[step.cell as usize] = self.path.last().copied().unwrap_or(step.cell);
            self.path.push(step.cell);
            if step.letters as usize == len {
                return Ok(Progress::Found);
            }
            neighbours.clear();
            problem.topology.for_each_neighbour(self.way, move_set, step.cell, |next| neighbours.push(next));
            self.push_steps(&neighbours, step.letters as usize, step.touched, layout, random);
            meter.spend(12 + 2 * neighbours.len())?;
        }
        self.retract_to(0, layout);
        Ok(Progress::Exhausted)
    }

    /// Erases the path, and forgets the steps that were still to be tried.
    pub(super) fn abandon(&mut self, layout: &mut Layout<'_>) {
        self.pending.clear();
        self.retract_to(0, layout);
    }

    /// The same, but leaves the path written, for the layout to keep.
    pub(super) fn detach(&mut self) {
        self.pending.clear();
        self.path.clear();
    }

    #[inline]
    fn retract_to(&mut self, depth: usize, layout: &mut Layout<'_>) {
        for cell in self.path.drain(depth..) {
            layout.release(cell);
        }
    }

    /// Makes a step pending for each of `cells` and each tile that could stand there, after so many `letters`.
    #[inline(always)]
    fn push_steps(
        &mut self,
        cells: &[Cell],
        letters: usize,
        touched: Touched,
        layout: &Layout<'_>,
        random: &mut Random,
    ) {
        let problem = layout.problem;
        let spelling = problem.spelling(self.word, self.way);
        let first_new = self.pending.len();
        for (rank, &Reading { tile, end }) in spelling.readings(letters).iter().enumerate() {
            let rest_of_word = spelling.tiles_from(end as usize);
            let tiles_after = layout.unplaced_tiles - spelling.tiles_from(0) + rest_of_word;
            // A quick filter, since on a crowded board most cells have another tile.
            let blank = if layout.has_room_for(tile) { TileId::EMPTY } else { tile };
            for &cell in cells {
                let held = layout.tiles[cell as usize];
                if (held != tile) & (held != blank)
                    || !layout.may_use(cell, tile, tiles_after)
                    || !self.may_step_to(cell, layout)
                {
                    continue;
                }
                let Some(touched) = self.can_finish_from(cell, rest_of_word.most, touched, problem) else { continue };
                // A cell that has the tile already comes first, then the plainest tile, and then the order of cells decides.
                let tile_cost = if held == tile { 0 } else { 1 + rank.min(254) as u32 };
                let priority = !(tile_cost << 24 | self.cost_of(cell, tile, layout, random));
                self.pending.push(Step { cell, tile, depth: self.path.len() as u32, letters: end, touched, priority });
            }
        }
        sort_by_key(&mut self.pending[first_new..], |step| u64::from(step.priority));
    }

    /// The sides that the path has touched once it is on `cell`. `None` if, with at most `tiles_left` more, it cannot end where the
    /// rules say, or cannot span the board and must.
    #[inline]
    fn can_finish_from(
        &self,
        cell: Cell,
        tiles_left: usize,
        touched: Touched,
        problem: &Problem<'_>,
    ) -> Option<Touched> {
        if problem.steps_to_end(cell, self.way) > tiles_left {
            return None;
        }
        let Some(sides) = problem.sides.as_ref().filter(|_| problem.plan.spanning == Some(self.word)) else {
            return Some(touched);
        };
        Some(sides.after(touched, cell)).filter(|&touched| sides.steps_needed(touched, cell) <= tiles_left)
    }

    /// Below 2^24.
    #[inline]
    fn cost_of(&self, cell: Cell, tile: TileId, layout: &Layout<'_>, random: &mut Random) -> u32 {
        let tie_break = random.next() as u8;
        let cost = match self.order {
            StepOrder::Random => 0,
            StepOrder::Partners if layout.tiles[cell as usize] == tile => 0,
            StepOrder::Partners => {
                let problem = layout.problem;
                problem.partners.cost(tile, problem.adjacent(cell), &layout.tiles) + random.below(8)
            }
            StepOrder::Warnsdorff { noise } => 4 * layout.vacant_neighbours(cell).count() as u64 + random.below(noise),
        };
        (cost.min(0xffff) as u32) << 8 | u32::from(tie_break)
    }

    /// Whether the rules on reuse and crossing let the path go on to `cell`.
    #[inline]
    fn may_step_to(&self, cell: Cell, layout: &Layout<'_>) -> bool {
        let topology = layout.problem.topology;
        if !layout.is_vacant(cell) && !topology.may_reuse() && self.path.iter().rev().any(|&earlier| earlier == cell) {
            return false;
        }
        let (Some(blocks), Some(&end)) = (topology.blocks(), self.path.last()) else { return true };
        let Some([a, b]) = blocks.diagonal(end, cell).map(|diagonal| blocks.ends(diagonal.crossed())) else {
            return true;
        };
        if layout.is_vacant(a) || layout.is_vacant(b) {
            true
        } else if layout.problem.may_share() {
            !self.path.windows(2).any(|step| step == [a, b] || step == [b, a])
        } else {
            // In a cover it may cross no other word either. Each cell is on one path, so `previous` has every step.
            layout.previous[a as usize] != b && layout.previous[b as usize] != a
        }
    }
}
