//! **The worklist**: which entries of a trie lie on a small grid, with no recursion and no branch on the data.
//!
//! The grid is at most 64 [bits](masks). An *item* is a path so far, reduced to what decides its future:
//!
//! - its trie node, as the node's `codes` and `link`;
//! - `free`, the bits that the path has not used;
//! - `to_try`, the free bits next to its end that hold one of the node's codes, and that it has not tried yet.
//!
//! Items wait on a stack. A *round* takes a batch from the top, makes a child of each, and keeps the children in a buffer
//! called the *brood* while it works on them. It has three stages. Each stage is
//! a loop over vectors with one item in each lane, so what follows happens to 4, 8 or 16 items at once.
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
//!    Its codes are `{s}`. [Tables](planes) give its `reach`: the bits next to bit 2 that hold an `s`. There are none.
//! 3. **Push.** An entry ends at `cat`, so it is a hit. The child's `to_try` is `reach & free`. That is empty, so
//!    it is dropped; otherwise it would go on the stack.
//!
//! Keeping some lanes and dropping others is a vector *compress*, not a branch. It keeps the items in order, so the
//! steps taken do not depend on the vector width.

mod columns;
mod kernel;
mod masks;
mod planes;

use columns::Columns;
use kernel::Kernel;
use masks::Masks;
use planes::Planes;

use crate::compile::{Automaton, Stop};
use crate::engine::Meter;
use crate::engine::enumerate::hits::Hits;
use crate::engine::enumerate::query::Outcome;
use crate::trie::PackedTrie;
use crate::vector::dispatch;

#[derive(Debug, Default)]
pub(super) struct Worklist {
    masks: Masks,
    planes: Planes,
    memory: Vec<u32>,
}

impl Worklist {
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
        if !topology.is_one_word()
            || topology.can_cross_itself()
            || self.masks.load(automaton, trie.codebook()).is_err()
        {
            return Ok(Outcome::DoesNotFit);
        }
        self.run_loaded(trie, hits, meter)
    }

    fn run_loaded(&mut self, trie: &PackedTrie, hits: &mut Hits, meter: &mut Meter) -> Result<Outcome, Stop> {
        let (masks, planes, columns) = (&self.masks, &mut self.planes, Columns::within(&mut self.memory));
        if masks.bit_count <= 32 {
            dispatch!(simd => Kernel::<_, 1>::new(simd, masks, planes, columns).run(trie.nodes(), hits, meter))
        } else {
            dispatch!(simd => Kernel::<_, 2>::new(simd, masks, planes, columns).run(trie.nodes(), hits, meter))
        }
    }
}
