//! Checks a given path against the rules, step by step, without compiling them.

use std::collections::HashSet;

use super::{Reuse, Rules};
use crate::grid::{Pos, Shape};
use crate::neighbourhood::Direction;

/// The first rule that a path breaks. Each variant holds the cell where it does, printed from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// The cell is not on the grid.
    #[error("{0} is off the grid")]
    OffGrid(Pos),
    /// The cell is barred, or a hole in a board.
    #[error("{0} is a hole")]
    Hole(Pos),
    /// Paths may not start on the cell.
    #[error("a path cannot start at {0}")]
    WrongStart(Pos),
    /// The cell is not a neighbour of the one before.
    #[error("{0} is not next to the cell before it")]
    NotAdjacent(Pos),
    /// The move to the cell is barred.
    #[error("the move to {0} is barred")]
    BarredStep(Pos),
    /// The move to the cell leaves the straight line.
    #[error("the move to {0} leaves the straight line")]
    Bent(Pos),
    /// The cell may not be used again here.
    #[error("{0} has been used already")]
    Reused(Pos),
    /// The path is legal so far, but may not end on the cell.
    #[error("a path cannot end at {0}")]
    WrongEnd(Pos),
    /// The move to the cell crosses an earlier one.
    #[error("the move to {0} crosses the path")]
    Crosses(Pos),
}

impl PathError {
    /// The cell where the rule is broken.
    pub fn pos(self) -> Pos {
        match self {
            Self::OffGrid(pos)
            | Self::Hole(pos)
            | Self::WrongStart(pos)
            | Self::NotAdjacent(pos)
            | Self::BarredStep(pos)
            | Self::Bent(pos)
            | Self::Reused(pos)
            | Self::WrongEnd(pos)
            | Self::Crosses(pos) => pos,
        }
    }
}

/// A repeat among this many first cells is found by a linear scan, which is quicker than a set. Only later cells go in one.
const SHORT_PATH: usize = 64;

impl Rules<'_> {
    /// Checks a path on a grid of `shape`. It compiles nothing, so the grid's size costs nothing.
    /// Whether the rules suit the shape at all is left to a search to say.
    ///
    /// ```
    /// use gridseek::{Four, PathError, Pos, Rules, Shape};
    ///
    /// let diagonal = [Pos::new(0, 0), Pos::new(1, 1)];
    /// let verdict = Rules::new(Four).check(Shape::new(2, 2)?, &diagonal);
    /// assert_eq!(verdict, Err(PathError::NotAdjacent(Pos::new(1, 1))));
    /// # Ok::<(), gridseek::GridError>(())
    /// ```
    ///
    /// # Errors
    /// With the first rule broken. An empty path breaks none.
    pub fn check(&self, shape: Shape, path: &[Pos]) -> Result<(), PathError> {
        self.check_with_holes(shape, path, |_| false)
    }

    /// [`Self::check`], with some further cells barred.
    pub(crate) fn check_with_holes(
        &self,
        shape: Shape,
        path: &[Pos],
        is_hole: impl Fn(Pos) -> bool,
    ) -> Result<(), PathError> {
        let movement = self.movement();
        let excludes = |cells: Option<&[Pos]>, pos| cells.is_some_and(|cells| cells.binary_search(&pos).is_err());
        let directions = || (0..movement.neighbourhood.directions()).map(Direction::new);
        // Under straight rules, the directions that every step so far has kept to. On a small torus there may be several.
        let mut line_directions: Vec<Direction> =
            if movement.is_straight { directions().collect() } else { Vec::new() };
        let mut later_cells = HashSet::new();
        let mut is_first_visit = |index: usize, pos| {
            !path[..index.min(SHORT_PATH)].contains(&pos)
                && (index < SHORT_PATH || later_cells.insert(shape.index_of(pos)))
        };
        // The 2x2 blocks whose diagonals must not both be taken. `None` if the path may cross itself.
        let blocks = movement.blocks(shape);
        let mut diagonals = HashSet::new();
        for (index, &pos) in path.iter().enumerate() {
            if !shape.contains(pos) {
                return Err(PathError::OffGrid(pos));
            }
            if is_hole(pos) || movement.bars_cell(pos) {
                return Err(PathError::Hole(pos));
            }
            if index == 0 {
                if excludes(movement.starts.as_deref(), pos) {
                    return Err(PathError::WrongStart(pos));
                }
                continue;
            }
            let from = path[index - 1];
            if from == pos {
                if movement.reuse != Reuse::Stay {
                    return Err(PathError::Reused(pos));
                }
                continue;
            }
            let leads_here = |&direction: &Direction| movement.neighbourhood.step(shape, from, direction) == Some(pos);
            line_directions.retain(leads_here);
            if !directions().any(|direction| leads_here(&direction)) {
                return Err(PathError::NotAdjacent(pos));
            }
            if movement.bars_step(from, pos) {
                return Err(PathError::BarredStep(pos));
            }
            if movement.reuse == Reuse::Never && !is_first_visit(index, pos) {
                return Err(PathError::Reused(pos));
            }
            if movement.is_straight && line_directions.is_empty() {
                return Err(PathError::Bent(pos));
            }
            if let Some(diagonal) = blocks.and_then(|blocks| blocks.between(from, pos)) {
                diagonals.insert(diagonal.index());
                if diagonals.contains(&diagonal.crossed().index()) {
                    return Err(PathError::Crosses(pos));
                }
            }
        }
        match path.last() {
            Some(&end) if excludes(movement.ends.as_deref(), end) => Err(PathError::WrongEnd(end)),
            _ => Ok(()),
        }
    }
}
