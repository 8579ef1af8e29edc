//! The nodes that a search has visited: a bit set of cells for each state.
//!
//! A whole bit set for each of a million states would be mostly empty, and too large. So a new state starts *sparse*, with only its
//! non-empty words in a hash table. It becomes *dense* once the search has done enough work to pay for the room.

use hashbrown::HashTable;

use crate::compile::{Cell, Stop};
use crate::engine::Meter;
use crate::engine::support::reserve;
use crate::hash::fast_hash;

/// A state, by the order in which the search met it.
pub(super) type StateNumber = u32;

/// The dense sets may take this many words, and this many more for each visit.
const FREE_WORDS: usize = 1 << 12;
const WORDS_PER_VISIT: usize = 8;

/// A node that the search has reached by a cheapest path.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(super) state: StateNumber,
    /// The index of the visit before it on that path, or [`NO_VISIT`] for a start. In a [wide](super::wide) level, it is
    /// only the first index at which that visit could be.
    pub(super) parent: u32,
}

impl Visit {
    /// Its cell and state as one number.
    #[inline]
    pub(super) fn node(&self) -> u64 {
        u64::from(self.state) << 32 | u64::from(self.cell)
    }
}

pub(super) const NO_VISIT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct SparseWord {
    state: StateNumber,
    word_index: u32,
    bits: u64,
}

impl SparseWord {
    fn hash(&self) -> u64 {
        fast_hash(u64::from(self.state) << 32 | u64::from(self.word_index))
    }

    fn has_place_of(&self, other: &Self) -> bool {
        self.state == other.state && self.word_index == other.word_index
    }

    fn holding(state: StateNumber, cell: Cell) -> Self {
        Self { state, word_index: cell / 64, bits: 1 << (cell % 64) }
    }
}

#[derive(Default)]
pub(super) struct Visited {
    /// The sets of the dense states, end to end. Any words after them are 0, and between searches all are.
    words: Vec<u64>,
    words_per_state: usize,
    /// The states below this are dense.
    dense_states: StateNumber,
    sparse: HashTable<SparseWord>,
}

impl Visited {
    /// The set must be empty. State 0 is always dense.
    pub(super) fn begin(&mut self, cell_count: usize) {
        self.words_per_state = cell_count.div_ceil(64);
        self.dense_states = 1;
        if self.words.len() < self.words_per_state {
            self.words = vec![0; self.words_per_state];
        }
    }

    /// The bit set of state 0.
    pub(super) fn cells_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.words_per_state]
    }

    #[inline]
    pub(super) fn as_set(&mut self) -> NodeSet<'_> {
        let dense = &mut self.words[..self.dense_states as usize * self.words_per_state];
        NodeSet { dense, words_per_state: self.words_per_state as u64, sparse: &mut self.sparse }
    }

    /// Prepares for `more` nodes. If `visit_count` visits pay for it, all the states so far become dense.
    #[inline]
    pub(super) fn make_room(
        &mut self,
        state_count: usize,
        visit_count: usize,
        more: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if state_count <= self.dense_states as usize {
            return Ok(());
        }
        let affordable = visit_count.saturating_mul(WORDS_PER_VISIT).saturating_add(FREE_WORDS);
        let word_count = state_count.saturating_mul(self.words_per_state);
        // A quarter of the memory, at 8 bytes to a word.
        if word_count > affordable.min(meter.table_bytes() / 32) {
            return reserve(&mut self.sparse, more, SparseWord::hash, meter);
        }
        if self.words.len() < word_count {
            self.words.resize(word_count, 0);
        }
        self.dense_states = state_count as StateNumber;
        for word in std::mem::take(&mut self.sparse) {
            self.words[word.state as usize * self.words_per_state + word.word_index as usize] = word.bits;
        }
        Ok(())
    }

    /// What this search needs, whatever earlier ones have left allocated. It allows for the spare room that growing leaves.
    pub(super) fn bytes(&self) -> usize {
        16 * (self.dense_states as usize - 1) * self.words_per_state + 4 * size_of::<SparseWord>() * self.sparse.len()
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    /// Empties the set. Given all its nodes, that takes time in proportion to them, and not to the grid.
    pub(super) fn clear(&mut self, nodes: Option<&[Visit]>) {
        self.sparse = HashTable::new();
        let word_count = self.dense_states as usize * self.words_per_state;
        // Filling does about eight words in the time of one node.
        let Some(nodes) = nodes.filter(|nodes| nodes.len() < word_count / 8) else {
            return self.words[..word_count].fill(0);
        };
        for node in nodes.iter().filter(|node| node.state < self.dense_states) {
            self.words[node.state as usize * self.words_per_state + node.cell as usize / 64] = 0;
        }
    }
}

/// [`Visited`] in the form that an inner loop wants. One bounds check both finds a node's word and tells whether its state is dense.
pub(super) struct NodeSet<'a> {
    dense: &'a mut [u64],
    words_per_state: u64,
    sparse: &'a mut HashTable<SparseWord>,
}

impl NodeSet<'_> {
    #[inline]
    fn dense_index(&self, state: StateNumber, cell: Cell) -> usize {
        usize::try_from(u64::from(state) * self.words_per_state + u64::from(cell / 64)).unwrap_or(usize::MAX)
    }

    #[inline]
    pub(super) fn contains(&self, state: StateNumber, cell: Cell) -> bool {
        match self.dense.get(self.dense_index(state, cell)) {
            Some(word) => word >> (cell % 64) & 1 != 0,
            None => contains_sparse(self.sparse, state, cell),
        }
    }

    /// Returns whether the node is new.
    #[inline]
    pub(super) fn insert(&mut self, state: StateNumber, cell: Cell) -> bool {
        let Some(word) = self.dense.get_mut(self.dense_index(state, cell)) else {
            return insert_sparse(self.sparse, state, cell);
        };
        let before = *word;
        *word |= 1 << (cell % 64);
        *word != before
    }
}

#[cold]
fn contains_sparse(sparse: &HashTable<SparseWord>, state: StateNumber, cell: Cell) -> bool {
    let wanted = SparseWord::holding(state, cell);
    sparse.find(wanted.hash(), |word| word.has_place_of(&wanted)).is_some_and(|word| word.bits & wanted.bits != 0)
}

#[cold]
fn insert_sparse(sparse: &mut HashTable<SparseWord>, state: StateNumber, cell: Cell) -> bool {
    let new = SparseWord::holding(state, cell);
    let entry = sparse.entry(new.hash(), |word| word.has_place_of(&new), SparseWord::hash);
    let word = entry.or_insert(SparseWord { bits: 0, ..new }).into_mut();
    let is_new = word.bits & new.bits == 0;
    word.bits |= new.bits;
    is_new
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::BudgetLimits;
    use crate::random::Random;

    #[test]
    fn states_keep_their_cells_as_they_turn_dense_and_are_cleared() {
        let mut visited = Visited::default();
        let meter = &mut Meter::new(&BudgetLimits::default());
        let mut random = Random::new(1);
        for turns in [50, 20_000, 3000] {
            visited.begin(64_000);
            let mut nodes = Vec::new();
            let mut wanted = BTreeSet::new();
            let mut has_been_sparse = false;
            for _ in 0..turns {
                visited.make_room(40, nodes.len(), 1, meter).unwrap();
                let visit = Visit { cell: random.below(300) as Cell * 211, state: random.below(40) as u32, parent: 0 };
                let mut set = visited.as_set();
                assert_eq!(set.contains(visit.state, visit.cell), wanted.contains(&visit.node()));
                assert_eq!(set.insert(visit.state, visit.cell), wanted.insert(visit.node()));
                nodes.push(visit);
                has_been_sparse |= !visited.sparse.is_empty();
            }
            assert!(has_been_sparse && visited.sparse.is_empty() == (turns == 20_000));
            visited.clear(Some(&nodes));
            assert!(visited.words.iter().all(|&word| word == 0));
        }
    }
}
