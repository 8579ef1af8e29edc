//! Goes down a trie in order, and stops at each entry that some walk spells with few enough swaps.

use super::Swaps;
use super::reach::Reach;
use crate::compile::Stop;
use crate::engine::{Meter, Quest};
use crate::trie::{Branch, EntryId, NodeId};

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
                let (first, depth) = (self.branches.len(), reach.prefix().len());
                quest.trie.for_each_branch(node, |branch| {
                    self.branches.extend(is_promising(branch.node).then_some((branch, depth)))
                });
                if self.branches.len() > first {
                    self.branches[first..].reverse();
                    self.ahead.resize_with(self.ahead.len().max(depth + 1), Vec::new);
                    reach.look_ahead(quest.automaton, &mut self.ahead[depth], meter)?;
                }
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
}
