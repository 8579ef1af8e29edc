//! The strategies for breadth-first distances and connected regions.

use super::cheapest::costs_by_cell;
use super::{Cheapest, Context, IgnoresKeys, InputError, Searcher, Strategy};
use crate::engine::cheapest::{Labels, NO_REGION, label_regions};
use crate::grid::{Grid, Pos, Shape};

/// Which cells are within reach of the rules' starts, and in how few steps?
///
/// The answer has `None` for a cell that is out of reach. With no starts named, every cell that is not barred is one. The
/// rules' ends play no part. In a partial result, every number is right, and far cells have none yet.
///
/// ```
/// use gridseek::{Flood, Four, Grid, Pos, Rules};
///
/// let maze: Grid<char> = ".#.\n...".parse()?;
/// let rules = Rules::new(Four)
///     .starts([Pos::new(0, 0)])
///     .bar_cells_in(&maze, |_, &cell| cell == '#');
/// let steps = maze.search(rules, Flood::new())?;
/// assert_eq!((steps[Pos::new(0, 2)], steps[Pos::new(0, 1)]), (Some(4), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It is [`Cheapest::costs`] for unit steps, in half the memory, and treats the rules as that does. It takes O(cells × directions)
/// time, and 9 bytes for each cell.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Flood;

/// Answers with [`Regions`]. [`Flood::regions`] makes one.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[non_exhaustive]
pub struct FloodRegions;

impl Flood {
    /// Floods from the starts.
    pub fn new() -> Self {
        Self
    }

    /// Asks for the connected regions of the whole grid instead. A step joins its two cells, whichever way it goes. Only the
    /// neighbourhood and the bars play a part. A partial result has no regions.
    pub fn regions(self) -> FloodRegions {
        FloodRegions
    }
}

/// The connected regions of a grid, numbered from 0 in the order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    shape: Shape,
    labels: Labels,
}

impl Regions {
    /// The number of regions.
    pub fn len(&self) -> usize {
        self.labels.sizes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.labels.sizes.is_empty()
    }

    /// The number of cells in each region.
    pub fn sizes(&self) -> &[usize] {
        &self.labels.sizes
    }

    /// The number of the region that holds `pos`, or `None` if it is barred or off the grid.
    pub fn region_of(&self, pos: impl Into<Pos>) -> Option<usize> {
        let pos = pos.into();
        if !self.shape.contains(pos) {
            return None;
        }
        // A partial result has no labels.
        let &region = self.labels.regions.get(self.shape.index_of(pos))?;
        (region != NO_REGION).then_some(region as usize)
    }

    /// The cells of each region, in row-major order.
    pub fn to_cells(&self) -> Vec<Vec<Pos>> {
        let mut cells: Vec<Vec<Pos>> = self.sizes().iter().map(|&size| Vec::with_capacity(size)).collect();
        for (pos, &region) in self.shape.positions().zip(&self.labels.regions) {
            if region != NO_REGION {
                cells[region as usize].push(pos);
            }
        }
        cells
    }
}

impl<K> Strategy<K, IgnoresKeys> for Flood {
    type Output = Grid<Option<u32>>;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Self::Output, InputError> {
        // No shortest path has more steps than the grid has cells, so they fit.
        costs_by_cell(searcher, Cheapest::new(), context, |steps| steps as u32)
    }
}

impl<K> Strategy<K, IgnoresKeys> for FloodRegions {
    type Output = Regions;

    fn run(self, searcher: &Searcher<'_, K>, context: &mut Context<'_>) -> Result<Regions, InputError> {
        Ok(Regions {
            shape: searcher.shape(),
            labels: label_regions(searcher.automaton.topology(), context.meter).unwrap_or_default(),
        })
    }
}
