//! Merges the cells of an entry's paths, as two masks for each *block* of 64 cells that they touch.

use std::hint::select_unpredictable;

use hashbrown::HashTable;

use crate::bits::zero;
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

/// A search uses either `table` or `list`.
#[derive(Debug, Default)]
pub(super) struct Marks {
    table: HashTable<Mark>,
    list: Vec<Mark>,
    /// By node, the index of its mark in `list`. It is never cleared, so an index is valid only if the mark there has that node.
    indexes: Vec<u32>,
}

impl Marks {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.table.len() + self.list.len()
    }

    pub(super) fn clear(&mut self) {
        if self.table.capacity() > LARGEST_KEPT {
            self.table = HashTable::new();
        }
        self.table.clear();
        self.list.clear();
    }

    /// [`Self::merge_all`] on a grid of one block, where an entry has only one mark and so needs no hashing.
    pub(super) fn merge_all_by_node(&mut self, marks: &[Mark], node_count: usize) {
        if self.indexes.len() < node_count {
            zero(&mut self.indexes, node_count);
        }
        let mut len = self.list.len();
        self.list.resize(len + marks.len(), Mark::default());
        for mark in marks {
            // Branch-free: a new entry takes the empty mark after the last, and every entry is then merged alike.
            let index = &mut self.indexes[mark.key.node().index()];
            let is_new = self.list[len.min(*index as usize)].key != mark.key;
            *index = select_unpredictable(is_new, len as u32, *index);
            len += usize::from(is_new);
            let known = &mut self.list[*index as usize];
            *known = Mark { key: mark.key, starts: known.starts | mark.starts, uses: known.uses | mark.uses };
        }
        self.list.truncate(len);
    }

    /// Marks come in batches, since the cache misses of one short loop overlap.
    pub(super) fn merge_all(&mut self, marks: &[Mark], meter: &mut Meter) -> Result<(), Stop> {
        let hash = |mark: &Mark| fast_hash(mark.key);
        reserve(&mut self.table, marks.len(), hash, meter)?;
        for mark in marks {
            match self.table.find_mut(hash(mark), |known| known.key == mark.key) {
                Some(known) => {
                    known.starts |= mark.starts;
                    known.uses |= mark.uses;
                }
                None => _ = self.table.insert_unique(hash(mark), *mark, hash),
            }
        }
        Ok(())
    }

    /// Takes out the marks whose keys pass `test`, as the iterator is read.
    pub(super) fn take(&mut self, test: impl Fn(MarkKey) -> bool + Copy) -> impl Iterator<Item = Mark> {
        let passes = move |mark: &mut Mark| test(mark.key);
        self.list.extract_if(.., passes).chain(self.table.extract_if(passes))
    }
}
