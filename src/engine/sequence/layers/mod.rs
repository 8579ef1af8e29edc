//! The memo of the path match: dynamic programming over the positions of a sequence, with a bit for each slot.
//!
//! A *layer* is the set of slots on which a walk can stand at one position of a sequence. Each is the layer
//! before, moved one step in every direction by shifting its bits, less the slots that hold the wrong symbol. To find `aba` with four
//! neighbours:
//!
//! ```text
//! grid      layer 0: a     spread     layer 1: b     spread     layer 2: a
//! a b c     x . .          . x x      . x .          x . x      x . .
//! c c a     . . x          x x .      . . .          . x .      . . .
//! ```
//!
//! The last layer is not empty, so a walk exists. It comes back to its first cell, which layers cannot see:
//! with no cell twice, they are only a filter for the [backtracker](super::backtrack).

mod backward;
mod layer;
mod line;
mod spread;

pub(crate) use backward::BackwardLayers;
pub(crate) use layer::{Layer, first_layers};
pub(crate) use line::LineFilter;

use super::query::SequenceQuery;
use crate::compile::Stop;
use crate::engine::Meter;

/// Whether a walk spells the query. It keeps only two layers.
#[inline]
pub(super) fn has_walk(query: &SequenceQuery<'_>, layers: &mut [Layer; 2], meter: &mut Meter) -> Result<bool, Stop> {
    debug_assert!(query.pin.is_none());
    let automaton = query.automaton;
    if !automaton.is_one_word() {
        return has_walk_in_layers(query, layers, meter);
    }
    let index = automaton.symbol_index(meter)?;
    let tables = automaton.topology().neighbour_masks(query.way).spread_tables();
    // A layer is one word here, and a step is a look-up for each of its bytes.
    let mut cells = automaton.origin_mask(query.way) & index.matches_word(query.symbols[0]);
    // Most sequences are short, and a test for an empty layer at each symbol would cost more than it saves.
    for symbols in query.symbols[1..].chunks(16) {
        if cells == 0 {
            break;
        }
        meter.spend(symbols.len())?;
        for &symbol in symbols {
            cells = tables.spread(cells) & index.matches_word(symbol);
        }
    }
    Ok(cells & automaton.origin_mask(query.way.opposite()) != 0)
}

fn has_walk_in_layers(
    query: &SequenceQuery<'_>,
    [current, next]: &mut [Layer; 2],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    current.begin(query, query.way, 0, meter)?;
    for position in 1..query.symbols.len() {
        if current.is_empty() {
            break;
        }
        next.follow(current, query, query.way, position, meter)?;
        std::mem::swap(current, next);
    }
    current.keep_origins(query.automaton, query.way.opposite(), meter)?;
    Ok(!current.is_empty())
}
