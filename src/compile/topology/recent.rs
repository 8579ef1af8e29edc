//! Each thread remembers the last small topology that it compiled from built-in rules.
//!
//! Callers tend to ask one question each of many grids of one shape, and on a small grid compiling takes longer
//! than the answer.

use std::cell::RefCell;
use std::sync::Arc;

use super::Topology;
use crate::compile::{Interrupt, Movement, Stop};
use crate::grid::{Offset, Shape};

/// Only a topology within both limits is cached. With every table that it builds on first use, it takes under 2 MB.
const MOST_CELLS: usize = 1 << 12;
const MOST_DIRECTIONS: usize = 32;

/// A topology, and all that it depends on besides its own shape, reuse and blocks.
struct Recent {
    moves: [Vec<Offset>; 2],
    wraps: bool,
    is_straight: bool,
    topology: Arc<Topology>,
}

thread_local! {
    static RECENT: RefCell<Option<Recent>> = const { RefCell::new(None) };
}

impl Topology {
    pub(in crate::compile) fn of(
        movement: &Movement<'_>,
        shape: Shape,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Arc<Self>, Stop> {
        let is_small = shape.cell_count() <= MOST_CELLS && movement.neighbourhood.directions() <= MOST_DIRECTIONS;
        let Some(pattern) = movement.neighbourhood.regular_moves().filter(|_| is_small && !movement.has_bars()) else {
            return Self::compile(movement, shape, interrupt).map(Arc::new);
        };
        let is_same = |recent: &&Recent| {
            (recent.topology.shape, recent.topology.reuse) == (shape, movement.reuse)
                && (recent.wraps, recent.is_straight) == (pattern.wraps, movement.is_straight)
                && recent.topology.blocks == movement.blocks(shape)
                && recent.moves == pattern.by_row_parity
        };
        // The memory is out of reach while its thread is ending.
        let known = RECENT
            .try_with(|recent| recent.borrow().as_ref().filter(is_same).map(|recent| Arc::clone(&recent.topology)));
        if let Ok(Some(topology)) = known {
            return Ok(topology);
        }
        let topology = Arc::new(Self::compile(movement, shape, interrupt)?);
        let (moves, is_straight) = (pattern.by_row_parity.map(<[Offset]>::to_vec), movement.is_straight);
        let recent = Recent { moves, wraps: pattern.wraps, is_straight, topology: Arc::clone(&topology) };
        let _thread_is_ending = RECENT.try_with(|kept| kept.replace(Some(recent)));
        Ok(topology)
    }
}
