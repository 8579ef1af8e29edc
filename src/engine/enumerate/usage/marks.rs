//! Merges the cells of an entry's paths, as two masks for each *block* of 64 cells that they touch.

use hashbrown::HashTable;

use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::support::reserve;
use crate::hash::fast_hash;
use crate::trie::NodeId;

/// Clearing takes as long as the table is, so one that has grown past this is let go.
const LARGEST_KEPT: usize = 1 << 13;

/// An entry and a block, packed into one word. From the high bits down: the entry's length, the block's number, and the entry's node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct MarkKey(u64);

impl MarkKey {
    const NODE_BITS: u32 = 28;
    const BLOCK_BITS: u32 = 22;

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
pub(super) struct Marks(HashTable<Mark>);

impl Marks {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn clear(&mut self) {
        if self.0.capacity() > LARGEST_KEPT {
            *self = Self::default();
        }
        self.0.clear();
    }

    /// Marks come in batches, since the cache misses of one short loop overlap.
    pub(super) fn merge_all(&mut self, marks: &[Mark], meter: &mut Meter) -> Result<(), Stop> {
        let hash = |mark: &Mark| fast_hash(mark.key);
        reserve(&mut self.0, marks.len(), hash, meter)?;
        for mark in marks {
            match self.0.find_mut(hash(mark), |known| known.key == mark.key) {
                Some(known) => {
                    known.starts |= mark.starts;
                    known.uses |= mark.uses;
                }
                None => _ = self.0.insert_unique(hash(mark), *mark, hash),
            }
        }
        Ok(())
    }

    /// Takes out the marks whose keys pass `test`, as the iterator is read.
    pub(super) fn take(&mut self, test: impl Fn(MarkKey) -> bool) -> impl Iterator<Item = Mark> {
        self.0.extract_if(move |mark| test(mark.key))
    }
}
