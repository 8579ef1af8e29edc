//! Prunes a cover that has cut off a region of vacant cells which no choice of the remaining words can fill.

use super::layout::Layout;
use crate::compile::{Cell, Stop};
use crate::engine::Meter;

/// A region of this many cells is taken to be fillable, so that the smaller sizes are the bits of a `u64`.
const LARGE_REGION: usize = 64;

/// Whether each vacant region that touches `path` has as many cells as some of the unplaced words have together.
pub(super) fn can_fill_regions_beside(path: &[Cell], layout: &Layout<'_>, meter: &mut Meter) -> Result<bool, Stop> {
    // Subset sum: bit n is set if the tiles of some unplaced words add up to n.
    let mut sums = 1_u64;
    for word in (0..layout.answers.len()).filter(|&word| layout.answers[word].is_empty()) {
        let tiles = layout.problem.tile_count(word);
        sums = (tiles.fewest..=tiles.most.min(LARGE_REGION - 1)).fold(sums, |with, tiles| with | sums << tiles);
    }
    meter.spend(layout.answers.len())?;
    let mut seen: Vec<Cell> = Vec::new();
    for first in path.iter().flat_map(|&cell| layout.vacant_neighbours(cell)) {
        if seen.contains(&first) {
            continue;
        }
        // Breadth-first flood fill, until the region proves large.
        let mut region = vec![first];
        let mut expanded = 0;
        while expanded < region.len() && region.len() < LARGE_REGION {
            for other in layout.vacant_neighbours(region[expanded]) {
                if !region.contains(&other) {
                    region.push(other);
                }
            }
            expanded += 1;
        }
        meter.spend(16 * region.len())?;
        if region.len() < LARGE_REGION && sums >> region.len() & 1 == 0 {
            return Ok(false);
        }
        seen.extend(region);
    }
    Ok(true)
}
