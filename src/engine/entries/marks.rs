//! Merges the cells of an entry's paths, as two masks for each *block* of 64 cells that they touch.
//!
//! It is a hash table of its own. Half of all paths bring a new key, so a table that branches on that spends most of its
//! time on mispredictions. Here an empty place has empty masks, and merging into it is the same as into any other.

use crate::compile::{Interrupt, Stop, filled};
use crate::engine::Meter;
use crate::hash::fast_hash;
use crate::trie::NodeId;

/// A small board's marks then seldom collide.
const SMALLEST: usize = 1 << 12;
/// A table that has grown past this is let go when it is cleared.
const LARGEST_KEPT: usize = 1 << 14;

/// From the top: an entry's length, a block's number, and the entry's node. It is never 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct MarkKey(u64);

impl MarkKey {
    const NODE_BITS: u32 = 28;
    const BLOCK_BITS: u32 = 22;
    const VACANT: Self = Self(0);

    #[inline]
    pub(super) fn new(node: NodeId, block: u32, len: usize) -> Self {
        debug_assert!(node.0 >> Self::NODE_BITS == 0 && block >> Self::BLOCK_BITS == 0 && (1..1 << 14).contains(&len));
        Self(((len as u64) << Self::BLOCK_BITS | u64::from(block)) << Self::NODE_BITS | u64::from(node.0))
    }

    #[inline]
    pub(super) fn node(self) -> NodeId {
        NodeId(self.0 as u32 % (1 << Self::NODE_BITS))
    }

    #[inline]
    pub(super) fn block(self) -> usize {
        (self.0 >> Self::NODE_BITS) as usize % (1 << Self::BLOCK_BITS)
    }

    /// In symbols. No path of the entry has more cells.
    #[inline]
    pub(super) fn entry_len(self) -> usize {
        (self.0 >> (Self::NODE_BITS + Self::BLOCK_BITS)) as usize
    }
}

/// The cells of one block that one entry starts on, and uses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub(super) key: MarkKey,
    pub(super) starts: u64,
    pub(super) uses: u64,
}

#[derive(Debug, Default)]
pub(super) struct Marks {
    /// A mark is at the place that its hash gives, or at the next vacant one. At most half is filled.
    table: Vec<Mark>,
    /// Its first `len` are the places that are filled.
    filled: Vec<u32>,
    len: usize,
}

impl Marks {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        if self.table.len() > LARGEST_KEPT {
            *self = Self::default();
        }
        while self.len > 0 {
            self.pop();
        }
    }

    /// Takes out the newest mark. No older one was displaced by it, so the rest can still be found.
    #[inline]
    fn pop(&mut self) -> Mark {
        self.len -= 1;
        std::mem::take(&mut self.table[self.filled[self.len] as usize])
    }

    /// Replaces `taken` with up to `most` marks, which it takes out.
    pub(super) fn take(&mut self, most: usize, taken: &mut Vec<Mark>) {
        taken.clear();
        taken.extend((0..most.min(self.len)).map(|_| self.pop()));
    }

    /// Marks come and go in batches, since the cache misses of one short loop overlap.
    pub(super) fn merge_all(&mut self, marks: &[Mark], meter: &mut Meter) -> Result<(), Stop> {
        if 2 * (self.len + marks.len()) >= self.table.len() {
            let size = (2 * (self.len + marks.len()) + 2).next_power_of_two().max(SMALLEST);
            let mut larger = Self { table: filled(Mark::default(), size, meter)?, filled: vec![0; size / 2], len: 0 };
            for (turn, &mark) in self.table.iter().enumerate() {
                meter.poll_at(turn)?;
                if mark.key != MarkKey::VACANT {
                    larger.merge(mark);
                }
            }
            *self = larger;
        }
        marks.iter().for_each(|&mark| self.merge(mark));
        Ok(())
    }

    #[inline(always)]
    fn merge(&mut self, mark: Mark) {
        let mut place = (fast_hash(mark.key) >> (u64::BITS - self.table.len().trailing_zeros())) as usize;
        // The lesser of two numbers is 0 if either is: the place is vacant, or has this key. Testing each would branch on which.
        while self.table[place].key.0.min(self.table[place].key.0 ^ mark.key.0) != 0 {
            place = (place + 1) & (self.table.len() - 1);
        }
        let known = &mut self.table[place];
        self.filled[self.len] = place as u32;
        self.len += usize::from(known.key == MarkKey::VACANT);
        *known = Mark { key: mark.key, starts: known.starts | mark.starts, uses: known.uses | mark.uses };
    }
}
