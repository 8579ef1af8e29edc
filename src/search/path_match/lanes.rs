//! Steps every cell of a layer at once, by shifting it along each lane.

use std::ops::Range;

use super::query::Query;
use crate::search::Stop;
use crate::search::bits::ones;
use crate::search::meter::Meter;
use crate::search::topology::Way;

/// Words spread at a time, so that every lane finds them in the nearest cache.
const CHUNK: usize = 256;

/// The lanes of a pass, seen from the cells that they arrive at.
pub(super) struct Lanes<'a> {
    open: u32,
    offsets: &'a [i32],
    rows: &'a [u64],
    words: usize,
}

impl<'a> Lanes<'a> {
    #[inline]
    pub(super) fn new(query: &Query<'a>, way: Way, meter: &mut Meter) -> Result<Self, Stop> {
        let topology = query.automaton.topology();
        Ok(Self {
            open: query.pass.lanes,
            offsets: &topology.links(way.opposite()).offsets,
            rows: topology.lane_cells(way.opposite(), meter)?,
            words: topology.cell_count().div_ceil(64),
        })
    }

    /// The cells one step from `cells`, on a grid that fits one word.
    #[inline]
    pub(super) fn spread_word(&self, cells: u64) -> u64 {
        let arrivals = |lane: usize| cells.rotate_right(self.offsets[lane] as u32) & self.rows[lane];
        ones(0, u64::from(self.open)).fold(0, |reached, lane| reached | arrivals(lane as usize))
    }

    /// Makes `row` the holders that are irregular or that a lane reaches, and returns how many they
    /// are. With no `holders`, they are in `row` already. `before` has a zero word at each end.
    #[inline(always)]
    pub(super) fn keep_reached(
        &self,
        before: &[u64],
        live: Range<usize>,
        irregular: &[u64],
        holders: Option<&[u64]>,
        row: &mut [u64],
    ) -> usize {
        let (mut buffer, mut count) = ([0; CHUNK], 0);
        for (start, chunk) in (0..).step_by(CHUNK).zip(row.chunks_mut(CHUNK)) {
            let reached = &mut buffer[..chunk.len()];
            if let Some(irregular) = irregular.get(start..start + chunk.len()) {
                reached.copy_from_slice(irregular);
            }
            for lane in ones(0, u64::from(self.open)) {
                let offset = self.offsets[lane as usize] as isize;
                let (skip, shift) = (offset.div_euclid(64), offset.rem_euclid(64));
                let first = (live.start as isize - 1 - skip).max(start as isize);
                let end = (live.end as isize - skip).min(self.words.min(start + chunk.len()) as isize);
                if first < end {
                    let sources = &before[(first + skip + 1) as usize..];
                    let (first, end) = (first as usize, end as usize);
                    let cells = &self.rows[lane as usize * self.words..][first..end];
                    let targets = reached[first - start..end - start].iter_mut().zip(cells);
                    for ((word, cells), (low, high)) in targets.zip(sources.iter().zip(&sources[1..])) {
                        *word |= (low >> shift | high << 1 << (63 - shift)) & cells;
                    }
                }
            }
            let mut keep = |word: &mut u64, holders: u64, reached: &mut u64| {
                *word = holders & std::mem::take(reached);
                count += word.count_ones() as usize;
            };
            match holders {
                Some(holders) => chunk
                    .iter_mut()
                    .zip(&holders[start..])
                    .zip(reached)
                    .for_each(|((word, &holders), reached)| keep(word, holders, reached)),
                None => chunk.iter_mut().zip(reached).for_each(|(word, reached)| keep(word, *word, reached)),
            }
        }
        count
    }
}
