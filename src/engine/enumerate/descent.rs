//! Goes down a trie in order, and stops at each entry that some walk spells with few enough swaps.

use crate::bits::ones;
use crate::compile::Stop;
use crate::engine::Meter;
use crate::engine::enumerate::query::TrieQuery;
use crate::engine::sequence::{PrefixLayers, SwapLimit};
use crate::trie::{Branch, EntryId, NodeId, Symbol};

/// Up to this many swaps, their layers cost less than finding out whether any entry is as long.
const FEW_SWAPS: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Descent {
    /// The branches still to take, each with the symbols above it. The next is the last.
    branches: Vec<(Branch, usize)>,
    /// By depth, the frame of slots that can follow the prefix of that many symbols.
    ahead: Vec<Vec<u64>>,
    /// The node of the last entry, whose branches have not been listed yet.
    unopened: Option<NodeId>,
}

impl Descent {
    pub(crate) fn begin(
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
        self.branches.clear();
        self.unopened = Some(NodeId::ROOT);
        layers.begin(query.automaton, swaps, longest, meter)
    }

    /// The next entry, which is then the prefix of `layers`. It takes only branches that are `is_promising`.
    #[inline]
    pub(crate) fn next_entry(
        &mut self,
        query: TrieQuery<'_>,
        layers: &mut PrefixLayers,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<EntryId>, Stop> {
        loop {
            if let Some(node) = self.unopened.take() {
                self.open(query, node, layers, &is_promising, meter)?;
            }
            let Some((Branch { symbol, node }, depth)) = self.branches.pop() else { return Ok(None) };
            (depth..layers.prefix().len()).for_each(|_| layers.pop());
            if layers.push(query.automaton, symbol, &self.ahead[depth], meter)? {
                self.unopened = Some(node);
                if let Some(entry) = query.trie.entry_at(node).filter(|_| depth + 1 >= query.shortest) {
                    return Ok(Some(entry));
                }
            }
        }
    }

    /// Lists the branches of `node`, which the prefix spells.
    #[inline]
    fn open(
        &mut self,
        query: TrieQuery<'_>,
        node: NodeId,
        layers: &PrefixLayers,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (first, depth, parent) = (self.branches.len(), layers.prefix().len(), query.trie.nodes()[node.index()]);
        if parent.codes() == 0 {
            return Ok(());
        } else if self.ahead.len() <= depth {
            self.ahead.push(Vec::new());
        }
        layers.look_ahead(query.automaton, &mut self.ahead[depth], meter)?;
        let mut list = |branch: Branch| {
            if is_promising(branch.node) {
                self.branches.push((branch, depth));
            }
        };
        if query.trie.codebook().has_escapes() {
            query.trie.for_each_branch(node, list);
        } else {
            for code in ones((parent.codes() & layers.symbols_ahead(query.automaton, &self.ahead[depth])).into()) {
                list(Branch { symbol: Symbol(code), node: parent.child(code) });
            }
        }
        self.branches[first..].reverse();
        Ok(())
    }
}
