//! Keeps a search to the few entries that score most, by a bound on the scores below each node of the trie.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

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

/// A cache of [`NodeBounds`] for one trie and one scoring, with an entry for each [kind of bound](ScoreModel::bound_kind).
/// The kind depends on whether a grid has long tiles, and on whether its paths may reuse cells.
#[derive(Debug, Default)]
pub(crate) struct TrieBounds([OnceLock<NodeBounds>; ScoreModel::BOUND_KINDS]);

#[derive(Debug)]
struct NodeBounds {
    /// By node, a score that no entry there or below can beat.
    by_node: Vec<u64>,
    /// Whether a depth-first search of the trie meets the entries in the order of their ids, so that a later one never wins a tie.
    is_in_id_order: bool,
}

impl TrieBounds {
    fn get(&self, trie: &PackedTrie, model: &ScoreModel<'_>, meter: &mut Meter) -> Result<&NodeBounds, Stop> {
        let cached = &self.0[model.bound_kind()];
        match cached.get() {
            Some(bounds) => Ok(bounds),
            None => NodeBounds::new(trie, model, meter).map(|bounds| cached.get_or_init(|| bounds)),
        }
    }
}

impl NodeBounds {
    fn new(trie: &PackedTrie, model: &ScoreModel<'_>, meter: &mut Meter) -> Result<Self, Stop> {
        let mut by_node = filled(0, trie.nodes().len(), meter)?;
        let mut stack = vec![(NodeId::ROOT, SymbolTotals::default())];
        let mut is_in_id_order = true;
        let mut last_entry = None;
        for turn in 0.. {
            let Some((node, totals)) = stack.pop() else { break };
            meter.poll_at(turn)?;
            if let Some(entry) = trie.entry_at(node) {
                is_in_id_order &= last_entry < Some(entry);
                last_entry = Some(entry);
                by_node[node.index()] = model.upper_bound(totals);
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
        Ok(Self { by_node, is_in_id_order })
    }
}

/// The best entries so far, in a depth-first search of the trie.
pub(super) struct TopScores<'a> {
    /// How many are wanted. `None` for all, and none are then kept.
    count: Option<usize>,
    /// The one that is dropped next is on top.
    heap: BinaryHeap<(Reverse<u64>, EntryId)>,
    bounds: Option<&'a NodeBounds>,
}

impl<'a> TopScores<'a> {
    pub(super) fn new(
        trie: &PackedTrie,
        top: Option<TopN<'a>>,
        ranking: &Ranking<'_>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let bounds = match (top, ranking) {
            (Some(top), Ranking::Model(model)) => Some(top.bounds.get(trie, model, meter)?),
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
    pub(super) fn is_promising(&self) -> impl Fn(NodeId) -> bool + use<'a> {
        let is_in_id_order = self.bounds.is_some_and(|bounds| bounds.is_in_id_order);
        // A tie goes to the lower id. So assume the lowest id that can still come: any, unless they come in order.
        let to_beat = self.to_beat(EntryId(if is_in_id_order { u32::MAX } else { 0 }));
        let bounds = self.bounds.filter(|_| to_beat.is_some());
        move |node| bounds.is_none_or(|bounds| Some(bounds.by_node[node.index()]) > to_beat)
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
