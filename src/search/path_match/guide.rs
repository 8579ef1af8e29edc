//! For each position, the slots from which the rest of the sequence can be walked.
//!
//! With revisits, a walker that follows it never backtracks. Without, it is a sound filter. A long
//! sequence keeps a checkpoint every √length layers, and recomputes the stretches between.

use super::layer::Layer;
use super::query::Query;
use crate::search::Stop;
use crate::search::meter::Meter;
use crate::search::tuning::Tuning;

#[derive(Debug, Default)]
struct Stretch {
    number: Option<usize>,
    layers: Vec<Layer>,
}

#[derive(Debug, Default)]
pub(super) struct Guide {
    stride: usize,
    /// The first layer of each stretch after the first.
    checkpoints: Vec<Layer>,
    /// Even and odd, so that backtracking across a boundary recomputes nothing.
    stretches: [Stretch; 2],
}

/// The first `len` layers of a list that never shrinks, so that their memory is kept.
pub(super) fn first_layers(layers: &mut Vec<Layer>, len: usize) -> &mut [Layer] {
    if layers.len() < len {
        layers.resize_with(len, Layer::default);
    }
    &mut layers[..len]
}

impl Guide {
    /// Returns whether any walk spells the query. If none does, the guide must not be read.
    pub(super) fn build(&mut self, query: &Query<'_>, meter: &mut Meter) -> Result<bool, Stop> {
        let (index, len) = (query.automaton.index(meter)?, query.symbols.len());
        let fits = len.saturating_mul(index.words() + 8) <= Tuning::get().layer_words;
        self.stride = if fits { len } else { len.isqrt() };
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

    fn compute(&mut self, query: &Query<'_>, number: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let start = number * self.stride;
        let end = query.symbols.len().min(start + self.stride);
        let stretch = &mut self.stretches[number % 2];
        stretch.number = None;
        let mut after = (end <= query.last()).then(|| &self.checkpoints[number]);
        for (position, layer) in (start..end).zip(first_layers(&mut stretch.layers, end - start)).rev() {
            layer.compute(query, query.way.opposite(), position, after, meter)?;
            if position == 0 {
                let origins = query.automaton.index(meter)?.origins(query.way);
                layer.mask(|place| origins[place]);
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
    pub(super) fn layer(&mut self, query: &Query<'_>, position: usize, meter: &mut Meter) -> Result<&Layer, Stop> {
        let (number, place) =
            if position < self.stride { (0, position) } else { (position / self.stride, position % self.stride) };
        if self.stretches[number % 2].number != Some(number) {
            self.compute(query, number, meter)?;
        }
        Ok(&self.stretches[number % 2].layers[place])
    }
}
