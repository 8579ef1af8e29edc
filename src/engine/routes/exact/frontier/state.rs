//! How the edges taken so far meet the frontier: Simpath's mate table, extended to free endpoints and one-way edges.
//!
//! The edges form *fragments* of a path. A frontier node is unused, saturated (it can take no more edges), or a loose end of
//! a fragment. A loose end records its *mate*, the fragment's other end. That is either another frontier node, or a
//! *terminal*: a node that has left the frontier as the first or last of the whole path.
//!
//! A fragment has no direction until a one-way edge, or a terminal that can only start or only end, gives it one. So a
//! grid whose steps all go both ways pays nothing for direction.

use crate::engine::routes::graph::Role;

/// The most nodes that can be on the frontier at once. With a byte for each, a state is 128 bits.
pub(super) const MAX_WIDTH: usize = 16;

/// Which byte of a [`State`] a node has while it is on the frontier. It is below [`MAX_WIDTH`].
pub(super) type FrontierIndex = usize;

/// The direction that a further edge at a loose end must have. The values are bits of a [`NodeState`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextEdge {
    Either = 0,
    Outgoing = 0x20,
    Incoming = 0x40,
}

/// The directions in which an edge or a fragment may be walked. A completed path counts once for each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Directions {
    pub(super) forward: bool,
    pub(super) backward: bool,
}

impl Directions {
    /// What a fragment needs at its last node, and at its first. `None` if it cannot be walked at all.
    #[inline]
    fn next_edges(self) -> Option<[NextEdge; 2]> {
        match (self.forward, self.backward) {
            (true, true) => Some([NextEdge::Either, NextEdge::Either]),
            (true, false) => Some([NextEdge::Outgoing, NextEdge::Incoming]),
            (false, true) => Some([NextEdge::Incoming, NextEdge::Outgoing]),
            (false, false) => None,
        }
    }
}

/// One frontier node. Bits 5 and 6 are a [`NextEdge`], and the low five bits are:
///
/// | Value | Meaning |
/// |---|---|
/// | 0 | Unused |
/// | 1 to 16 | A loose end, whose mate has this frontier index plus 1 |
/// | 17 | A loose end, whose mate is a terminal |
/// | 18 | Saturated |
#[derive(Clone, Copy, PartialEq, Eq)]
struct NodeState(u8);

impl NodeState {
    const MATE_BITS: u8 = 0x1f;
    const NEXT_EDGE_BITS: u8 = 0x60;
    const TERMINAL_MATE: u8 = MAX_WIDTH as u8 + 1;
    const UNUSED: Self = Self(0);
    const SATURATED: Self = Self(MAX_WIDTH as u8 + 2);

    /// `mate` is `None` for a terminal.
    #[inline]
    fn loose_end(mate: Option<FrontierIndex>, next_edge: NextEdge) -> Self {
        Self(mate.map_or(Self::TERMINAL_MATE, |index| index as u8 + 1) | next_edge as u8)
    }

    #[inline]
    fn needs(self, next_edge: NextEdge) -> bool {
        self.0 & Self::NEXT_EDGE_BITS == next_edge as u8
    }

    #[inline]
    fn has_terminal_mate(self) -> bool {
        self.0 & Self::MATE_BITS == Self::TERMINAL_MATE
    }

    #[inline]
    fn is_loose_end(self) -> bool {
        self != Self::UNUSED && self != Self::SATURATED
    }

    /// `None` for a terminal. An unused node is a fragment of one node, and so its own mate.
    #[inline]
    fn mate(self, own_index: FrontierIndex) -> Option<FrontierIndex> {
        match self.0 & Self::MATE_BITS {
            0 => Some(own_index),
            Self::TERMINAL_MATE => None,
            code => Some(usize::from(code - 1) % MAX_WIDTH),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State([NodeState; MAX_WIDTH]);

/// What a change to a state leads to.
pub(super) enum Outcome {
    Partial(State),
    /// A fragment has terminals at both ends, so it is a whole path. The state holds whatever else was chosen.
    Complete(State, Directions),
}

impl State {
    pub(super) const EMPTY: Self = Self([NodeState::UNUSED; MAX_WIDTH]);

    /// The `%` changes no index, but removes the bounds check.
    #[inline]
    fn get(&self, index: FrontierIndex) -> NodeState {
        self.0[index % MAX_WIDTH]
    }

    #[inline]
    fn set(&mut self, index: FrontierIndex, node: NodeState) {
        self.0[index % MAX_WIDTH] = node;
    }

    #[inline]
    pub(super) fn bits(self) -> u128 {
        u128::from_le_bytes(self.0.map(|node| node.0))
    }

    #[inline]
    pub(super) fn is_unused(self, index: FrontierIndex) -> bool {
        self.get(index) == NodeState::UNUSED
    }

    pub(super) fn has_fragments(self) -> bool {
        self.0.iter().any(|node| node.is_loose_end())
    }

    pub(super) fn saturated_count(self) -> usize {
        self.0.iter().filter(|&&node| node == NodeState::SATURATED).count()
    }

    /// Makes `index` ready for another node.
    #[inline]
    pub(super) fn clear(&mut self, index: FrontierIndex) {
        self.set(index, NodeState::UNUSED);
    }

    /// Whether its terminals can give the path a start, an end, or both, as `needed` says.
    pub(super) fn has_terminals_for(self, needed: Role) -> bool {
        let has_mate_of_terminal = |next_edge| {
            self.0
                .iter()
                .any(|node| node.has_terminal_mate() && (node.needs(next_edge) || node.needs(NextEdge::Either)))
        };
        (!needed.is_start || has_mate_of_terminal(NextEdge::Outgoing))
            && (!needed.is_end || has_mate_of_terminal(NextEdge::Incoming))
    }

    /// Takes an edge, for which forward is from `a` to `b`. `None` if that would make a branch or a cycle, or a fragment that
    /// cannot be walked in either direction.
    #[inline]
    pub(super) fn join(mut self, [a, b]: [FrontierIndex; 2], edge: Directions) -> Option<Outcome> {
        let at_a = self.get(a);
        let at_b = self.get(b);
        // The joined fragment is `first ... a b ... last`.
        let (first, last) = (at_a.mate(a), at_b.mate(b));
        if at_a == NodeState::SATURATED || at_b == NodeState::SATURATED || first == Some(b) {
            return None;
        }
        let directions = Directions {
            forward: edge.forward && !at_a.needs(NextEdge::Incoming) && !at_b.needs(NextEdge::Outgoing),
            backward: edge.backward && !at_a.needs(NextEdge::Outgoing) && !at_b.needs(NextEdge::Incoming),
        };
        let [last_needs, first_needs] = directions.next_edges()?;
        // A node that was unused is its own mate, so it is made a loose end again just below.
        self.set(a, NodeState::SATURATED);
        self.set(b, NodeState::SATURATED);
        if let Some(index) = first {
            self.set(index, NodeState::loose_end(last, first_needs));
        }
        if let Some(index) = last {
            self.set(index, NodeState::loose_end(first, last_needs));
        }
        Some(if first.or(last).is_none() { Outcome::Complete(self, directions) } else { Outcome::Partial(self) })
    }

    /// The node at `index` has no more edges. If it is a loose end, it must become a terminal. `None` if its `role` does not
    /// allow that, or the path has two terminals already.
    #[inline]
    pub(super) fn retire(mut self, index: FrontierIndex, role: Role) -> Option<Outcome> {
        let node = self.get(index);
        if !node.is_loose_end() {
            return Some(Outcome::Partial(self));
        }
        // Forward is from this node to its mate.
        let directions = Directions {
            forward: role.is_start && !node.needs(NextEdge::Outgoing),
            backward: role.is_end && !node.needs(NextEdge::Incoming),
        };
        let [mate_needs, _] = directions.next_edges()?;
        self.set(index, NodeState::SATURATED);
        let Some(mate) = node.mate(index) else { return Some(Outcome::Complete(self, directions)) };
        let other_terminals = self.0.iter().filter(|node| node.has_terminal_mate()).count();
        self.set(mate, NodeState::loose_end(None, mate_needs));
        (other_terminals < 2).then_some(Outcome::Partial(self))
    }
}
