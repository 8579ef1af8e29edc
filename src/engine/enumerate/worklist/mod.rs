//! The worklist kernel: a vectorized depth-first search for the entries of a trie that lie on a small grid, with no
//! recursion and no branch on the data.
//!
//! It is the fastest way to score a board, because a path's cells are one bitmask and the path itself is not kept. So it
//! cannot give paths back, and declines wildcards, straight-line rules and rules against crossing: those go to the
//! [level-by-level kernel](super::levels). It follows every path, so on a board of few letters it gives up (an
//! *overrun*), and the [sweep](super::sweep) takes over.
//!
//! The grid is turned into at most 64 [bits](bit_grid), each holding one *code* (the label of a trie edge, usually a
//! letter). An *item* of the worklist is a path so far, reduced to what decides its future:
//!
//! - its trie node, as the `codes` of the node's children and a `link` to the first of them;
//! - `free`, the bits that the path has not used;
//! - `to_try`, the free bits next to its end that hold one of the node's codes, and that it has not tried yet.
//!
//! Items wait on a stack. A *round* takes a batch from the top, and extends each by one step to make a *child*. It has three
//! stages. Each is a loop over vectors with one item in each lane, so what follows happens to 4, 8 or 16 items at once.
//!
//! Take eight neighbours, the entries `cat`, `cats` and `car`, and the item for the path `ca`:
//!
//! ```text
//! grid     bits                                 bit 3 2 1 0
//! c a      0 1        node `ca`, codes {r, t}       free     1 1 0 0
//! t r      2 3                                      to_try   1 1 0 0
//! ```
//!
//! 1. **Step.** The item tries its lowest bit, 2. That holds `t`, which has one lower code in the node, so the
//!    child node is the first child plus 1: `cat`. The child's `free` is `1000`. The item loses bit 2 from `to_try`,
//!    and stays on the stack since bit 3 is left.
//! 2. **Load.** The child node is read from the trie. This is the one cache miss, and those of the batch overlap.
//!    Its codes are `{s}`. [Tables](step_tables) give its `matching` neighbours: the bits next to bit 2 that hold an `s`.
//!    There are none.
//! 3. **Push.** An entry ends at `cat`, so it is recorded as a *hit*. The child's `to_try` is `matching & free`. That is
//!    empty, so the child is dropped; otherwise it would go on the stack.
//!
//! Keeping some lanes and dropping others is a vector *compress*, not a branch. It keeps the items in order, so the
//! steps taken do not depend on the vector width.

mod bit_grid;
mod columns;
mod kernel;
mod step_tables;

use bit_grid::BitGrid;
use columns::Columns;
use kernel::Kernel;
use step_tables::StepTables;

use super::hits::Hits;
use super::query::Outcome;
use crate::compile::{Automaton, Stop};
use crate::engine::Meter;
use crate::trie::PackedTrie;
use crate::vector::dispatch;

/// The working memory of the kernel.
#[derive(Default)]
pub(super) struct Worklist {
    grid: BitGrid,
    tables: StepTables,
    /// Backs the [`Columns`].
    memory: Vec<u32>,
}

impl Worklist {
    /// Adds the entries that are on the grid to `hits`.
    #[inline]
    pub(super) fn run(
        &mut self,
        automaton: &Automaton,
        trie: &PackedTrie,
        hits: &mut Hits,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let topology = automaton.topology();
        // An item does not record the steps taken, so it cannot tell whether a path crosses itself.
        if !topology.is_one_word() || topology.can_cross_itself() || self.grid.load(automaton, trie.codebook()).is_err()
        {
            return Ok(Outcome::DoesNotFit);
        }
        self.run_loaded(trie, hits, meter)
    }

    fn run_loaded(&mut self, trie: &PackedTrie, hits: &mut Hits, meter: &mut Meter) -> Result<Outcome, Stop> {
        let Self { grid, tables, memory } = self;
        let columns = Columns::within(memory);
        if grid.bit_count <= 32 {
            dispatch!(simd => Kernel::<_, 1>::new(simd, grid, tables, columns).run(trie.nodes(), hits, meter))
        } else {
            dispatch!(simd => Kernel::<_, 2>::new(simd, grid, tables, columns).run(trie.nodes(), hits, meter))
        }
    }
}
