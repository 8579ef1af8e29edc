use std::collections::BTreeSet;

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

/// Up to this length, looking back along the path is quicker than keeping a set.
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

    pub(crate) fn check_with_holes(
        &self,
        shape: Shape,
        path: &[Pos],
        is_hole: impl Fn(Pos) -> bool,
    ) -> Result<(), PathError> {
        let movement = self.movement();
        let excludes = |cells: Option<&[Pos]>, pos| cells.is_some_and(|cells| cells.binary_search(&pos).is_err());
        let directions = || (0..movement.neighbourhood.directions()).map(Direction::new);
        let mut headings: Vec<Direction> = if movement.is_straight { directions().collect() } else { Vec::new() };
        let (may_revisit, may_stay) = match movement.reuse {
            Reuse::Never => (false, false),
            Reuse::Revisit => (true, false),
            Reuse::Stay => (true, true),
        };
        let mut later_cells = BTreeSet::new();
        let mut is_new = |index: usize, pos| {
            !path[..index.min(SHORT_PATH)].contains(&pos) && (index < SHORT_PATH || later_cells.insert(pos))
        };
        let (blocks, mut diagonals) = (movement.blocks(shape), BTreeSet::new());
        let mut crosses = |from, to| {
            let diagonal = blocks.and_then(|blocks| blocks.between(from, to));
            diagonals.extend(diagonal);
            diagonal.is_some_and(|diagonal| diagonals.contains(&diagonal.crossed()))
        };
        for (index, &pos) in path.iter().enumerate() {
            let previous = index.checked_sub(1).map(|before| path[before]);
            let fault = if !shape.contains(pos) {
                PathError::OffGrid
            } else if is_hole(pos) || movement.bars_cell(pos) {
                PathError::Hole
            } else if let Some(from) = previous.filter(|&from| from != pos) {
                let leads_here =
                    |&direction: &Direction| movement.neighbourhood.step(shape, from, direction) == Some(pos);
                headings.retain(leads_here);
                if !directions().any(|direction| leads_here(&direction)) {
                    PathError::NotAdjacent
                } else if movement.bars_step(from, pos) {
                    PathError::BarredStep
                } else if !may_revisit && !is_new(index, pos) {
                    PathError::Reused
                } else if movement.is_straight && headings.is_empty() {
                    PathError::Bent
                } else if crosses(from, pos) {
                    PathError::Crosses
                } else {
                    continue;
                }
            } else if previous.is_some() && !may_stay {
                PathError::Reused
            } else if previous.is_none() && excludes(movement.starts.as_deref(), pos) {
                PathError::WrongStart
            } else {
                continue;
            };
            return Err(fault(pos));
        }
        match path.last() {
            Some(&end) if excludes(movement.ends.as_deref(), end) => Err(PathError::WrongEnd(end)),
            _ => Ok(()),
        }
    }
}
