//! Goes down a trie in order, and stops at each entry that some walk spells with few enough swaps.

use super::Swaps;
use super::reach::Reach;
use crate::bits::ones;
use crate::compile::Stop;
use crate::engine::{Meter, Quest};
use crate::trie::{Branch, EntryId, NodeId, Symbol};

/// Up to this many swaps, their layers cost less than finding out whether any entry is as long.
const FEW_SWAPS: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Descent {
    /// The branches still to take, each with the symbols above it. The next is the last.
    branches: Vec<(Branch, usize)>,
    /// By depth, the frame of slots that can follow the prefix of that many symbols.
    ahead: Vec<Vec<u64>>,
    /// The node of the last entry, whose branches have not been listed yet.
    unopened: Option<NodeId>,
}

impl Descent {
    pub(super) fn begin(
        &mut self,
        quest: Quest<'_>,
        swaps: &Swaps,
        reach: &mut Reach,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut longest = FEW_SWAPS;
        for entry in (0..quest.trie.entry_count() as u32).take_while(|_| swaps.most > FEW_SWAPS) {
            meter.spend(1)?;
            longest = longest.max(quest.trie.entry_len(EntryId(entry)));
        }
        self.branches.clear();
        self.unopened = Some(NodeId::ROOT);
        reach.begin(quest.automaton, swaps, longest, meter)
    }

    /// The next entry, which is then the prefix of `reach`. It takes only branches that are `is_promising`.
    #[inline]
    pub(super) fn next_entry(
        &mut self,
        quest: Quest<'_>,
        reach: &mut Reach,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<EntryId>, Stop> {
        loop {
            if let Some(node) = self.unopened.take() {
                self.open(quest, node, reach, &is_promising, meter)?;
            }
            let Some((Branch { symbol, node }, depth)) = self.branches.pop() else { return Ok(None) };
            (depth..reach.prefix().len()).for_each(|_| reach.pop());
            if reach.push(quest.automaton, symbol, &self.ahead[depth], meter)? {
                self.unopened = Some(node);
                if let Some(entry) = quest.trie.entry_at(node).filter(|_| depth + 1 >= quest.shortest) {
                    return Ok(Some(entry));
                }
            }
        }
    }

    /// Lists the branches of `node`, which the prefix spells.
    #[inline]
    fn open(
        &mut self,
        quest: Quest<'_>,
        node: NodeId,
        reach: &Reach,
        is_promising: impl Fn(NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (first, depth, parent) = (self.branches.len(), reach.prefix().len(), quest.trie.nodes()[node.index()]);
        if parent.codes() == 0 {
            return Ok(());
        } else if self.ahead.len() <= depth {
            self.ahead.push(Vec::new());
        }
        reach.look_ahead(quest.automaton, &mut self.ahead[depth], meter)?;
        let mut list = |branch: Branch| {
            if is_promising(branch.node) {
                self.branches.push((branch, depth));
            }
        };
        if quest.trie.codebook().has_escapes() {
            quest.trie.for_each_branch(node, list);
        } else {
            for code in ones((parent.codes() & reach.symbols_ahead(quest.automaton, &self.ahead[depth])).into()) {
                list(Branch { symbol: Symbol(code), node: parent.child(code) });
            }
        }
        self.branches[first..].reverse();
        Ok(())
    }
}
