//! **Swaps**: matches in which up to `k` cells each stand for any one symbol.
//!
//! It is the memoized match with `k + 1` layers for each position: layer `j` holds the slots that a walk can reach with at
//! most `j` swaps. A step keeps its layer on a slot that matches, and goes up one on any cell. For `cot` with one swap:
//!
//! ```text
//! grid      position 0: c     position 1: o     position 2: t
//! c a t     x . .             . . .             . . .           no swap
//!           x x x             . x .             . . x           one: the `a` stands for `o`
//! ```
//!
//! A swapped cell is the slot of its own number, whatever its tile, so the automaton is the same as with no swaps.
//!
//! | Part | Does |
//! |---|---|
//! | [`Reach`] | Keeps those layers for a prefix |
//! | [`Retracer`] | Goes back through them, to find the walks that are paths |
//! | [`entries`] | Takes both down a trie, past the branches that cannot make the best few |
//! | [`Tariff`] | Prices a path, and bounds what an entry or a branch can score |

mod appraisal;
mod descent;
mod entries;
mod reach;
mod retracer;
mod tariff;

use std::collections::HashSet;
use std::sync::Arc;

use descent::Descent;
pub(crate) use entries::{Shortlist, Worth};
use reach::Reach;
use retracer::{Retracer, WildSwaps};
pub(crate) use tariff::{Ceilings, Tariff};

use super::parts::{Part, note};
use super::{Meter, choice};
use crate::bits;
use crate::compile::{Automaton, Cell, Slot, Stop, Way, filled};
use crate::trie::Symbol;

/// How many cells of a path may be swapped, and which may not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Swaps {
    pub(crate) most: usize,
    /// A row of cells. The automaton cannot tell a hole from a tile that no sequence uses.
    holes: Option<Arc<[u64]>>,
}

impl Swaps {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, holes: None }
    }

    /// With no swaps, the cells are not looked at.
    #[inline]
    pub(crate) fn avoiding<T>(most: usize, cells: &[T], is_hole: impl Fn(&T) -> bool) -> Self {
        let word = |cells: &[T]| cells.iter().rev().fold(0, |word, cell| 2 * word + u64::from(is_hole(cell)));
        Self { most, holes: (most > 0).then(|| cells.chunks(64).map(word).collect()) }
    }

    fn allows(&self, cell: Cell) -> bool {
        self.holes.as_ref().is_none_or(|holes| !bits::contains(holes, cell as usize))
    }
}

/// A path that spells a sequence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelled<'a> {
    /// One for each symbol.
    pub(crate) slots: &'a [Slot],
    /// The positions that are swapped, in order.
    pub(crate) swaps: &'a [u32],
}

impl<'a> Spelled<'a> {
    #[inline]
    pub(super) fn exact(slots: &'a [Slot]) -> Self {
        Self { slots, swaps: &[] }
    }
}

#[derive(Debug, Default)]
pub(super) struct Swapper {
    reach: Reach,
    retracer: Retracer,
    descent: Descent,
    /// The cells of the paths listed, if they can be spelled in several ways.
    listed: Option<HashSet<Vec<Cell>>>,
}

/// Whether one sequence of cells can be two walks: by other faces, or in two courses.
fn can_repeat(automaton: &Automaton, len: usize) -> bool {
    !automaton.is_plain() || choice::courses_may_share_a_path(automaton, len)
}

impl Swapper {
    /// Begins to list the paths of `sequence` that have at least `fewest` swaps, those with fewer first.
    pub(super) fn start(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &Swaps,
        fewest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        note(Part::Swapper);
        self.retracer.abandon();
        self.listed = can_repeat(automaton, sequence.len()).then(HashSet::new);
        self.reach.begin(automaton, swaps, sequence.len(), meter)?;
        let mut ahead = Vec::new();
        for &symbol in sequence {
            self.reach.look_ahead(automaton, &mut ahead, meter)?;
            if !self.reach.push(automaton, symbol, &ahead, meter)? {
                return Ok(());
            }
        }
        self.retracer.start(automaton, &self.reach, fewest, WildSwaps::Never);
        Ok(())
    }

    /// The next path whose cells have not come before.
    pub(super) fn next_path(&mut self, automaton: &Automaton, meter: &mut Meter) -> Result<Option<Spelled<'_>>, Stop> {
        while self.retracer.advance(automaton, &self.reach, None, meter)? {
            let Some(listed) = &mut self.listed else { return Ok(Some(self.retracer.path())) };
            let cells: Vec<Cell> = automaton.cells_along(self.retracer.path().slots).collect();
            meter.spend(32 + cells.len())?;
            meter.hold(listed.len() * (96 + size_of_val(&cells[..])))?;
            if listed.insert(cells) {
                return Ok(Some(self.retracer.path()));
            }
        }
        Ok(None)
    }

    pub(super) fn add_paths(
        &mut self,
        automaton: &Automaton,
        sequence: &[Symbol],
        swaps: &Swaps,
        total: &mut u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if automaton.topology().is_every_walk_a_path() && !can_repeat(automaton, sequence.len()) {
            return add_walks(automaton, sequence, swaps, total, meter);
        }
        self.start(automaton, sequence, swaps, 0, meter)?;
        while self.next_path(automaton, meter)?.is_some() {
            *total += 1;
        }
        Ok(())
    }
}

/// Counts walks on a plain grid with no listing: for each cell and number of swaps, those that end so.
fn add_walks(
    automaton: &Automaton,
    sequence: &[Symbol],
    swaps: &Swaps,
    total: &mut u64,
    meter: &mut Meter,
) -> Result<(), Stop> {
    note(Part::CountWithSwaps);
    let (topology, width) = (automaton.topology(), swaps.most.min(sequence.len()) + 1);
    let size = topology.cell_count().saturating_mul(width);
    meter.hold(size.saturating_mul(16))?;
    let (mut before, mut after) = (filled(0_u64, size, meter)?, filled(0_u64, size, meter)?);
    for &course in topology.courses() {
        for (position, &symbol) in sequence.iter().enumerate() {
            for (cell, counts) in (0..).zip(after.chunks_mut(width)) {
                meter.spend(8 * width)?;
                counts.fill(0);
                let is_swap = !automaton.matches(cell, automaton.symbols()[cell as usize], symbol);
                let counts = &mut counts[usize::from(is_swap)..];
                if is_swap && !swaps.allows(cell) {
                    continue;
                } else if position == 0 {
                    counts.iter_mut().take(1).for_each(|count| *count = automaton.can_start(cell).into());
                    continue;
                }
                topology.for_each_neighbour(Way::Backward, course, cell, |from| {
                    for (count, &more) in counts.iter_mut().zip(&before[from as usize * width..]) {
                        *count = count.saturating_add(more);
                    }
                });
            }
            std::mem::swap(&mut before, &mut after);
        }
        let ended = (0..).zip(before.chunks(width)).filter(|&(cell, _)| automaton.can_end(cell));
        *total = ended.flat_map(|(_, counts)| counts).fold(*total, |total, &count| total.saturating_add(count));
    }
    Ok(())
}
