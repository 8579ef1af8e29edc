//! For each position, the slots from which the rest of the sequence can be walked: the layers, computed from the far end.
//!
//! With revisits, a search that keeps within them never backtracks. Without, they only rule slots out.
//!
//! If all the layers would take too much memory, it uses checkpointing. The positions are cut into segments of √length. Only the
//! first layer of each is kept, and a segment is computed again, when it is needed, from the checkpoint after it:
//!
//! ```text
//! position     0 1 2 | 3 4 5 | 6 7 8
//! checkpoint         | x     | x          the segment 3 4 5 comes from checkpoint 6
//! ```

use super::layer::{Layer, first_layers};
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::SequenceQuery;

/// Up to this many words of bits, which take 8 MB, every layer is kept.
const MOST_WORDS: usize = 1 << 20;
/// What a layer takes besides its bits.
const OVERHEAD_WORDS: usize = 8;

#[derive(Default)]
struct Segment {
    /// Which segment `layers` holds, if they are complete.
    index: Option<usize>,
    layers: Vec<Layer>,
}

#[derive(Default)]
pub(crate) struct BackwardLayers {
    segment_len: usize,
    /// The first layer of each segment after the first.
    checkpoints: Vec<Layer>,
    /// An even one and an odd one, so that backtracking across a boundary computes nothing again.
    segments: [Segment; 2],
}

impl BackwardLayers {
    /// How many layers of `words` words each may be kept at once.
    pub(crate) fn layers_that_fit(words: usize) -> usize {
        MOST_WORDS / (words + OVERHEAD_WORDS)
    }

    /// Returns whether any walk spells the query. If none does, the layers must not be read.
    pub(crate) fn build(&mut self, query: &SequenceQuery<'_>, meter: &mut Meter) -> Result<bool, Stop> {
        let words = query.automaton.symbol_index(meter)?.words();
        let len = query.symbols.len();
        self.build_in_segments(query, if len <= Self::layers_that_fit(words) { len } else { len.isqrt() }, meter)
    }

    /// [`Self::build`], with a checkpoint after each `segment_len` positions.
    pub(crate) fn build_in_segments(
        &mut self,
        query: &SequenceQuery<'_>,
        segment_len: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.segment_len = segment_len;
        let segment_count = query.symbols.len().div_ceil(segment_len);
        first_layers(&mut self.checkpoints, segment_count - 1);
        for index in (0..segment_count).rev() {
            if !self.compute(query, index, meter)? {
                return Ok(false);
            }
            if index > 0 {
                self.checkpoints[index - 1].copy_from(&self.segments[index % 2].layers[0]);
            }
        }
        Ok(true)
    }

    /// Computes one segment, and returns whether none of its layers is empty.
    fn compute(&mut self, query: &SequenceQuery<'_>, index: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let start = index * self.segment_len;
        let end = query.symbols.len().min(start + self.segment_len);
        let segment = &mut self.segments[index % 2];
        segment.index = None;
        let mut after = (end <= query.last()).then(|| &self.checkpoints[index]);
        for (position, layer) in (start..end).zip(first_layers(&mut segment.layers, end - start)).rev() {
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
        segment.index = Some(index);
        Ok(true)
    }

    #[inline]
    pub(crate) fn layer(
        &mut self,
        query: &SequenceQuery<'_>,
        position: usize,
        meter: &mut Meter,
    ) -> Result<&Layer, Stop> {
        // There is mostly one segment, and a division costs as much as a step of the search.
        let index = if position < self.segment_len { 0 } else { position / self.segment_len };
        if self.segments[index % 2].index != Some(index) {
            let has_walk = self.compute(query, index, meter)?;
            debug_assert!(has_walk, "it had one when the layers were built");
        }
        Ok(&self.segments[index % 2].layers[position - index * self.segment_len])
    }
}
