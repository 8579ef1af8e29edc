//! Takes the crossings out of a path, and keeps its cells and its ends.
//!
//! It is the 2-opt move. Reversing the part between two steps that cross makes them two sides of their 2x2 block of cells:
//!
//! ```text
//! 1 3       1 2
//! 4 2  ->   4 3
//! ```
//!
//! So with eight neighbours and no barred step, the best path that may cross gives the best one that may not.

use super::meter::Meter;
use crate::compile::{Cell, Diagonals, Stop, Topology};

/// Returns whether `path` is now free of crossings. If not, it is still a path under the other rules. After a stop it
/// gets a few more steps, so that a partial result is not lost.
pub(crate) fn uncross(topology: &Topology, path: &mut [Cell], meter: &mut Meter) -> bool {
    let outcome = match meter.stop() {
        None => reverse_between_crossings(topology, path, meter),
        Some(_) => reverse_between_crossings(topology, path, &mut meter.grace()),
    };
    outcome.is_ok() && Diagonals::new(topology.self_crossing_blocks()).allows_path(path)
}

fn reverse_between_crossings(topology: &Topology, path: &mut [Cell], meter: &mut Meter) -> Result<(), Stop> {
    let (Some(blocks), &[move_set]) = (topology.self_crossing_blocks(), topology.move_sets()) else { return Ok(()) };
    // By diagonal, the index of the last step seen on it. A reversal makes some stale, so each is checked before use.
    let mut steps = vec![0_u32; 2 * topology.cell_count()];
    let mut step = 0;
    while step + 1 < path.len() {
        meter.spend(2)?;
        if let Some(diagonal) = blocks.diagonal(path[step], path[step + 1]) {
            steps[diagonal.index()] = step as u32;
            let earlier = steps[diagonal.crossed().index()] as usize;
            if earlier < step && blocks.diagonal(path[earlier], path[earlier + 1]) == Some(diagonal.crossed()) {
                meter.spend(8 * (step - earlier))?;
                path[earlier + 1..=step].reverse();
                // A barred or one-way step may forbid the reversal, which is then undone.
                if !path[earlier..=step + 1].windows(2).all(|pair| topology.has_step(move_set, pair[0], pair[1])) {
                    path[earlier + 1..=step].reverse();
                    return Ok(());
                }
                step = earlier;
            }
        }
        step += 1;
    }
    Ok(())
}
