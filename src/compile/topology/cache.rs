//! A thread-local cache of one topology: the last small one that was compiled from rules with no callbacks.
//!
//! Callers tend to ask one question each of many grids of one shape, and on a small grid compiling takes longer
//! than the answer.

use std::cell::RefCell;
use std::sync::Arc;

use super::Topology;
use crate::compile::{Interrupt, Movement, Stop};
use crate::grid::{Offset, Shape};
use crate::neighbourhood::RegularMoves;

/// Only a topology within both limits is cached. With every table that it builds on first use, it takes under 2 MB.
const MOST_CELLS: usize = 1 << 12;
const MOST_DIRECTIONS: usize = 32;

/// A topology, with the parts of the cache key that it does not itself record.
struct Cached {
    moves_by_row_parity: [Vec<Offset>; 2],
    wraps: bool,
    is_straight: bool,
    topology: Arc<Topology>,
}

thread_local! {
    static CACHE: RefCell<Option<Cached>> = const { RefCell::new(None) };
}

impl Cached {
    fn is_for(&self, movement: &Movement<'_>, moves: RegularMoves<'_>, shape: Shape) -> bool {
        self.topology.shape == shape
            && self.topology.reuse == movement.reuse
            && self.wraps == moves.wraps
            && self.is_straight == movement.is_straight
            && self.topology.blocks == movement.blocks(shape)
            && self.moves_by_row_parity == moves.by_row_parity
    }
}

impl Topology {
    /// The topology of `movement` on `shape`, from the cache if possible.
    pub(in crate::compile) fn of(
        movement: &Movement<'_>,
        shape: Shape,
        interrupt: &mut dyn Interrupt,
    ) -> Result<Arc<Self>, Stop> {
        let is_small = shape.cell_count() <= MOST_CELLS && movement.neighbourhood.directions() <= MOST_DIRECTIONS;
        let moves = match movement.neighbourhood.regular_moves() {
            Some(moves) if is_small && !movement.has_bars() => moves,
            _ => return Self::compile(movement, shape, interrupt).map(Arc::new),
        };
        // `try_with` fails while the thread is exiting. A search from a destructor then goes without the cache.
        let hit = CACHE.try_with(|cache| match &*cache.borrow() {
            Some(cached) if cached.is_for(movement, moves, shape) => Some(Arc::clone(&cached.topology)),
            _ => None,
        });
        if let Ok(Some(topology)) = hit {
            return Ok(topology);
        }
        let topology = Arc::new(Self::compile(movement, shape, interrupt)?);
        let cached = Cached {
            moves_by_row_parity: moves.by_row_parity.map(<[Offset]>::to_vec),
            wraps: moves.wraps,
            is_straight: movement.is_straight,
            topology: Arc::clone(&topology),
        };
        let _ = CACHE.try_with(|cache| cache.replace(Some(cached)));
        Ok(topology)
    }
}
