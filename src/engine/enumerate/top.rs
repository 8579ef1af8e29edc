//! Keeps a search to the few entries that score most, by a bound on the scores below each node of the trie.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::compile::{Interrupt, Stop, filled};
use crate::engine::Meter;
use crate::engine::sequence::{Ranking, ScoreModel, SymbolTotals};
use crate::trie::{EntryId, NodeId, PackedTrie};

/// Only the `count` entries that score most are wanted. Of equals, those with the lowest ids are.
#[derive(Clone, Copy)]
pub(crate) struct TopN<'a> {
    pub(crate) count: usize,
    pub(crate) bounds: &'a TrieBounds,
}

/// How many sets of letter values a cache serves at once. Each takes 8 bytes for each node.
const CACHED_VALUE_SETS: usize = 4;
/// An entry of this many symbols or more is not bounded.
const LONG_ENTRY: usize = 64;

/// A cache of [`NodeTotals`] for one trie, the latest last. They depend only on the symbols' values, so a game whose multipliers
/// change with every board makes them once.
#[derive(Default)]
pub(crate) struct TrieBounds(Mutex<Vec<Arc<NodeTotals>>>);

/// [`SymbolTotals`] in a third of the space. A field at its maximum stands for any greater number too.
#[derive(Clone, Copy, Debug, Default)]
struct PackedTotals {
    sum: u32,
    greatest: u16,
    len: u16,
}

impl PackedTotals {
    fn new(SymbolTotals { len, sum, greatest }: SymbolTotals) -> Self {
        Self {
            sum: sum.try_into().unwrap_or(u32::MAX),
            greatest: greatest.try_into().unwrap_or(u16::MAX),
            len: len.try_into().unwrap_or(u16::MAX),
        }
    }

    /// Each field is at least what was packed.
    #[inline]
    fn unpacked(self) -> SymbolTotals {
        let sum = if self.sum == u32::MAX { u64::MAX } else { self.sum.into() };
        let greatest = if self.greatest == u16::MAX { sum } else { self.greatest.into() };
        SymbolTotals { len: self.len.into(), sum, greatest }
    }

    fn max(self, other: Self) -> Self {
        Self { sum: self.sum.max(other.sum), greatest: self.greatest.max(other.greatest), len: self.len.max(other.len) }
    }
}

struct NodeTotals {
    /// The cache key: the value of each symbol.
    values: Vec<u64>,
    /// By node, the most that each total comes to for any entry there or below.
    by_node: Vec<PackedTotals>,
    /// Whether a depth-first search of the trie meets the entries in the order of their ids, so that a later one never wins a tie.
    is_in_id_order: bool,
}

impl TrieBounds {
    fn get(&self, trie: &PackedTrie, model: &ScoreModel<'_>, meter: &mut Meter) -> Result<Arc<NodeTotals>, Stop> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(totals) = lock().iter().find(|totals| totals.values == model.values) {
            return Ok(Arc::clone(totals));
        }
        // The lock is not held meanwhile, since another thread must be able to meet its own deadline.
        let totals = Arc::new(NodeTotals::new(trie, model, meter)?);
        let mut cached = lock();
        cached.retain(|other| other.values != totals.values);
        if cached.len() == CACHED_VALUE_SETS {
            cached.remove(0);
        }
        cached.push(Arc::clone(&totals));
        Ok(totals)
    }
}

impl NodeTotals {
    fn new(trie: &PackedTrie, model: &ScoreModel<'_>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut by_node = filled(PackedTotals::default(), trie.nodes().len(), meter)?;
        let mut stack = vec![(NodeId::ROOT, SymbolTotals::default())];
        let mut is_in_id_order = true;
        let mut last_entry = None;
        for turn in 0.. {
            let Some((node, totals)) = stack.pop() else { break };
            meter.poll_at(turn)?;
            if let Some(entry) = trie.entry_at(node) {
                is_in_id_order &= last_entry < Some(entry);
                last_entry = Some(entry);
                by_node[node.index()] = PackedTotals::new(totals);
            }
            let first_child = stack.len();
            trie.for_each_branch(node, |branch| stack.push((branch.node, model.add_symbol(totals, branch.symbol))));
            stack[first_child..].reverse();
        }
        // Children are stored after their parents, so going backward finishes them first.
        for (index, node) in trie.nodes().iter().enumerate().rev() {
            meter.poll_at(index)?;
            // A node links to its first child, and has a bit of `codes` for each.
            let children = by_node.iter().skip(node.link().node().index()).take(node.codes().count_ones() as usize);
            by_node[index] = children.fold(by_node[index], |bound, &child| bound.max(child));
        }
        Ok(Self { values: model.values.clone(), by_node, is_in_id_order })
    }
}

/// Upper bounds on the scores below each node, on one grid.
struct NodeBounds<'a> {
    totals: Arc<NodeTotals>,
    model: &'a ScoreModel<'a>,
    /// By length, the greatest bonus for that length or less.
    best_bonuses: [u64; LONG_ENTRY],
}

impl<'a> NodeBounds<'a> {
    fn new(totals: Arc<NodeTotals>, model: &'a ScoreModel<'a>) -> Self {
        let mut best_bonuses = [0; LONG_ENTRY];
        for len in 1..LONG_ENTRY.min(usize::from(totals.by_node[0].len) + 1) {
            best_bonuses[len] = best_bonuses[len - 1].max((model.bonus)(len));
        }
        Self { totals, model, best_bonuses }
    }

    /// A score that no entry at `node` or below it can beat.
    #[inline]
    fn at(&self, node: NodeId) -> u64 {
        let totals = self.totals.by_node[node.index()].unpacked();
        let bonus = self.best_bonuses.get(totals.len).copied().unwrap_or(u64::MAX);
        self.model.upper_bound_before_bonus(totals).saturating_add(bonus)
    }
}

/// The best entries so far, in a depth-first search of the trie.
pub(super) struct TopScores<'a> {
    /// How many are wanted. `None` for all, and none are then kept.
    count: Option<usize>,
    /// The one that is dropped next is on top.
    heap: BinaryHeap<(Reverse<u64>, EntryId)>,
    bounds: Option<NodeBounds<'a>>,
}

impl<'a> TopScores<'a> {
    pub(super) fn new(
        trie: &PackedTrie,
        top: Option<TopN<'_>>,
        ranking: &Ranking<'a>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let bounds = match (top, ranking) {
            (Some(top), &Ranking::Model(model)) => Some(NodeBounds::new(top.bounds.get(trie, model, meter)?, model)),
            (None, _) | (_, Ranking::Custom(_)) => None,
        };
        Ok(Self { count: top.map(|top| top.count), heap: BinaryHeap::new(), bounds })
    }

    /// The score that `entry` must exceed to be among the best, or `None` if any will do.
    #[inline]
    pub(super) fn to_beat(&self, entry: EntryId) -> Option<u64> {
        if self.count != Some(self.heap.len()) {
            return None;
        }
        let Some(&(Reverse(score), last)) = self.heap.peek() else { return Some(u64::MAX) };
        if entry < last { score.checked_sub(1) } else { Some(score) }
    }

    /// A test of whether any entry that is still to come, at a node or below it, could be among the best.
    #[inline]
    pub(super) fn is_promising(&self) -> impl Fn(NodeId) -> bool {
        let is_in_id_order = self.bounds.as_ref().is_some_and(|bounds| bounds.totals.is_in_id_order);
        // A tie goes to the lower id. So assume the lowest id that can still come: any, unless they come in order.
        let to_beat = self.to_beat(EntryId(if is_in_id_order { u32::MAX } else { 0 }));
        let bounds = self.bounds.as_ref().filter(|_| to_beat.is_some());
        move |node| bounds.is_none_or(|bounds| Some(bounds.at(node)) > to_beat)
    }

    pub(super) fn add(&mut self, entry: EntryId, score: u64) {
        if let Some(count) = self.count {
            self.heap.push((Reverse(score), entry));
            if self.heap.len() > count {
                self.heap.pop();
            }
        }
    }
}
