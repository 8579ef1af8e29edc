//! How the steps of the portfolio are shared among its engines.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RouteEngine {
    Backtracker,
    Rotor,
    Memoized,
    Frontier,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RouteFacts {
    pub(super) nodes: usize,
    pub(super) links_per_node: usize,
    pub(super) is_counting: bool,
    /// Whether an engine with tables is still in the contest.
    pub(super) has_tables: bool,
}

/// An engine's part of a contest. After its head start, it gets steps in inverse proportion to its handicap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) head_start: u64,
    pub(super) handicap: u64,
}

pub(super) fn share(engine: RouteEngine, facts: RouteFacts) -> Share {
    let nodes = facts.nodes as u64;
    // With many links to a node, frontier states multiply faster than sets of free nodes do.
    let suits_memo = facts.nodes <= 36 && facts.links_per_node >= 4 && facts.nodes * facts.links_per_node <= 100;
    let (head_start, handicap) = match engine {
        // A few descents, or a few attempts.
        RouteEngine::Backtracker if facts.is_counting => (0, 64),
        RouteEngine::Backtracker => (32 * nodes, if facts.has_tables { 32 } else { 4 }),
        RouteEngine::Rotor => (256 * nodes, if facts.has_tables { 32 } else { 1 }),
        RouteEngine::Memoized => (0, if suits_memo { 1 } else { 8 }),
        RouteEngine::Frontier => (0, if suits_memo { 2 } else { 1 }),
    };
    Share { head_start, handicap }
}
