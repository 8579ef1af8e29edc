//! Counts walks with swaps without listing them, by dynamic programming over the positions.

use super::limit::SwapLimit;
use crate::compile::{Automaton, Stop, Way, filled};
use crate::engine::Meter;
use crate::trie::Symbol;

/// Adds to `total` the walks that spell `sequence` on a grid whose slots are all cells.
pub(crate) fn add_walks_with_swaps(
    automaton: &Automaton,
    sequence: &[Symbol],
    swaps: &SwapLimit,
    total: &mut u64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let topology = automaton.topology();
    let swap_counts = swaps.most.min(sequence.len()) + 1;
    let size = topology.cell_count().saturating_mul(swap_counts);
    meter.hold(size.saturating_mul(2 * size_of::<u64>()))?;
    // By cell and then exact number of swaps, the walks that stand there at the last position, and at this one.
    let mut previous = filled(0_u64, size, meter)?;
    let mut current = filled(0_u64, size, meter)?;
    for &move_set in topology.move_sets() {
        for (position, &symbol) in sequence.iter().enumerate() {
            for (cell, counts) in (0..).zip(current.chunks_mut(swap_counts)) {
                meter.spend(8 * swap_counts)?;
                counts.fill(0);
                let is_swap = !automaton.matches(cell, automaton.symbols()[cell as usize], symbol);
                if is_swap && swaps.is_hole(cell) {
                    continue;
                }
                // A swap moves every walk up one count.
                let counts = &mut counts[usize::from(is_swap)..];
                if position == 0 {
                    counts[0] = automaton.can_start(cell).into();
                    continue;
                }
                topology.for_each_neighbour(Way::Backward, move_set, cell, |from| {
                    for (count, &more) in counts.iter_mut().zip(&previous[from as usize * swap_counts..]) {
                        *count = count.saturating_add(more);
                    }
                });
            }
            std::mem::swap(&mut previous, &mut current);
        }
        let ended = (0..).zip(previous.chunks(swap_counts)).filter(|&(cell, _)| automaton.can_end(cell));
        *total = ended.flat_map(|(_, counts)| counts).fold(*total, |total, &count| total.saturating_add(count));
    }
    Ok(())
}
