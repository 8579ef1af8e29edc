//! Goes depth-first down a trie, and stops at each entry that some walk spells with few enough swaps.

use super::query::TrieQuery;
use crate::bits::ones;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::sequence::{NextSlots, PrefixLayers, SwapLimit};
use crate::trie::{Branch, EntryId, NodeId, Symbol};

/// No entry can use more swaps than it has symbols. But up to this many, keeping layers for them all costs less than finding the
/// longest entry.
const FEW_SWAPS: usize = 16;

/// A branch that is still to be taken.
#[derive(Clone, Copy, Debug)]
struct Pending {
    branch: Branch,
    /// The number of symbols above it.
    depth: usize,
}

#[derive(Default)]
pub(super) struct Descent {
    /// The next is the last.
    pending: Vec<Pending>,
    /// By depth, the slots that can follow the prefix of that many symbols.
    ahead: Vec<NextSlots>,
    /// The node that the prefix spells, if its branches are not yet pending. The caller may learn enough from the node's own entry
    /// to rule some of them out.
    unexpanded: Option<NodeId>,
}

impl Descent {
    pub(super) fn begin(
        &mut self,
        query: TrieQuery<'_>,
        swaps: &SwapLimit,
        layers: &mut PrefixLayers,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut longest = FEW_SWAPS;
        if swaps.most > FEW_SWAPS {
            for entry in 0..query.trie.entry_count() as u32 {
                meter.spend(1)?;
                longest = longest.max(query.trie.entry_len(EntryId(entry)));
            }
        }
        self.pending.clear();
        self.ahead.clear();
        self.unexpanded = Some(NodeId::ROOT);
        layers.begin(query.automaton, swaps, longest, meter)
    }

    /// The next entry, which is then the prefix of `layers`. It skips the nodes that fail `is_promising`, and all below them.
    #[inline]
    pub(super) fn next_entry(
        &mut self,
        query: TrieQuery<'_>,
        layers: &mut PrefixLayers,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<EntryId>, Stop> {
        loop {
            if let Some(node) = self.unexpanded.take() {
                self.expand(query, node, layers, &is_promising, meter)?;
            }
            let Some(Pending { branch, depth }) = self.pending.pop() else { return Ok(None) };
            while layers.prefix().len() > depth {
                layers.pop();
            }
            if layers.push(query.automaton, branch.symbol, &self.ahead[depth], meter)? {
                self.unexpanded = Some(branch.node);
                if let Some(entry) = query.trie.entry_at(branch.node)
                    && depth + 1 >= query.shortest
                {
                    return Ok(Some(entry));
                }
            }
        }
    }

    /// Makes the branches of `node`, which the prefix spells, pending.
    #[inline]
    fn expand(
        &mut self,
        query: TrieQuery<'_>,
        node: NodeId,
        layers: &PrefixLayers,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let parent = query.trie.nodes()[node.index()];
        if parent.codes() == 0 {
            return Ok(());
        }
        let depth = layers.prefix().len();
        if self.ahead.len() <= depth {
            self.ahead.push(NextSlots::default());
        }
        layers.look_ahead(query.automaton, &mut self.ahead[depth], meter)?;
        let first_new = self.pending.len();
        let mut add = |branch: Branch| {
            if is_promising(branch.node) {
                self.pending.push(Pending { branch, depth });
            }
        };
        if query.trie.codebook().has_escapes() {
            query.trie.for_each_branch(node, add);
        } else {
            // In a small alphabet a node's codes are its branches' symbols, so one mask drops those that cannot come next.
            let codes = parent.codes() & layers.symbols_ahead(query.automaton, &self.ahead[depth]);
            for code in ones(codes.into()) {
                add(Branch { symbol: Symbol(code), node: parent.child(code) });
            }
        }
        self.pending[first_new..].reverse();
        Ok(())
    }
}
