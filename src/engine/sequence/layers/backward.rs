//! For each position, the slots from which the rest of the sequence can be walked: the layers, computed from
//! the far end.
//!
//! With revisits, a walker that follows the guide never backtracks. Without, it is a sound filter.
//!
//! If all the layers would take too much memory, they are cut into *stretches* of √length. Only the first layer
//! of each is kept, as a checkpoint, and a stretch is computed again from the checkpoint after it:
//!
//! ```text
//! position     0 1 2 | 3 4 5 | 6 7 8
//! checkpoint         | x     | x          the stretch 3 4 5 comes from checkpoint 6
//! ```

use super::layer::{Layer, first_layers};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::query::SequenceQuery;

/// Up to this many words of bits, which take 8 MB, every layer is kept.
const MOST_WORDS: usize = 1 << 20;

#[derive(Debug, Default)]
struct Stretch {
    /// Which stretch `layers` holds, if a whole one.
    number: Option<usize>,
    layers: Vec<Layer>,
}

#[derive(Debug, Default)]
pub(crate) struct BackwardLayers {
    /// Positions in a stretch.
    stride: usize,
    /// The first layer of each stretch after the first.
    checkpoints: Vec<Layer>,
    /// An even one and an odd one, so that backtracking across a boundary computes nothing again.
    stretches: [Stretch; 2],
}

impl BackwardLayers {
    /// How many layers of `words` words fit the memory allowed. Each has some words of overhead.
    pub(crate) fn layers_that_fit(words: usize) -> usize {
        MOST_WORDS / (words + 8)
    }

    /// Returns whether any walk spells the query. If none does, the guide must not be read.
    pub(crate) fn build(&mut self, query: &SequenceQuery<'_>, meter: &mut Meter) -> Result<bool, Stop> {
        let (index, len) = (query.automaton.symbol_index(meter)?, query.symbols.len());
        self.stride = if len <= Self::layers_that_fit(index.words()) { len } else { len.isqrt() };
        let stretches = len.div_ceil(self.stride);
        first_layers(&mut self.checkpoints, stretches - 1);
        for number in (0..stretches).rev() {
            if !self.compute(query, number, meter)? {
                return Ok(false);
            }
            if number > 0 {
                self.checkpoints[number - 1].copy_from(&self.stretches[number % 2].layers[0]);
            }
        }
        Ok(true)
    }

    /// Computes one stretch, and returns whether none of its layers is empty.
    fn compute(&mut self, query: &SequenceQuery<'_>, number: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let start = number * self.stride;
        let end = query.symbols.len().min(start + self.stride);
        let stretch = &mut self.stretches[number % 2];
        stretch.number = None;
        let mut after = (end <= query.last()).then(|| &self.checkpoints[number]);
        for (position, layer) in (start..end).zip(first_layers(&mut stretch.layers, end - start)).rev() {
            match after {
                None => layer.begin(query, query.way.opposite(), position, meter)?,
                Some(after) => layer.follow(after, query, query.way.opposite(), position, meter)?,
            }
            if position == 0 {
                layer.keep_origins(query.automaton, query.way, meter)?;
            }
            if layer.is_empty() {
                return Ok(false);
            }
            after = Some(layer);
        }
        stretch.number = Some(number);
        Ok(true)
    }

    #[inline]
    pub(crate) fn layer(
        &mut self,
        query: &SequenceQuery<'_>,
        position: usize,
        meter: &mut Meter,
    ) -> Result<&Layer, Stop> {
        // Most guides are one stretch, and a division costs as much as a step.
        let (number, place) =
            if position < self.stride { (0, position) } else { (position / self.stride, position % self.stride) };
        if self.stretches[number % 2].number != Some(number) {
            let has_walk = self.compute(query, number, meter)?;
            debug_assert!(has_walk, "it had one when the guide was built");
        }
        Ok(&self.stretches[number % 2].layers[place])
    }
}
