//! How the [portfolio](super::portfolio) divides its steps among its engines: stride scheduling.
//!
//! Each engine has a *virtual time*, which is the steps that it has used times its stride. The engine with the least runs
//! next, so an engine with twice the stride gets half the steps. The numbers here affect speed, but never correctness.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EngineKind {
    /// Branch and bound, or when only a count is wanted perhaps the plain depth-first counter.
    Backtracking,
    PosaRotation,
    Memoized,
    Frontier,
}

/// What the shares depend on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Workload {
    pub(super) nodes: usize,
    pub(super) links_per_node: usize,
    pub(super) is_counting: bool,
    /// Whether an engine that [uses tables](EngineKind::uses_tables) is still running.
    pub(super) has_tables: bool,
}

impl EngineKind {
    /// Whether it is dynamic programming, and so can finish searches that have too many paths to list.
    pub(super) fn uses_tables(self) -> bool {
        matches!(self, Self::Memoized | Self::Frontier)
    }

    pub(super) fn virtual_time(self, steps_used: u64, workload: Workload) -> u64 {
        let Workload { nodes, links_per_node, is_counting, has_tables } = workload;
        // On a small, dense graph, frontier states multiply faster than sets of free nodes do.
        let suits_memo = nodes <= 36 && links_per_node >= 4 && nodes * links_per_node <= 100;
        // Steps that are not charged: enough for a few descents or attempts, which is all that an easy problem needs.
        let head_start = match self {
            Self::Backtracking if !is_counting => 32 * nodes as u64,
            Self::PosaRotation => 256 * nodes as u64,
            Self::Backtracking | Self::Memoized | Self::Frontier => 0,
        };
        let stride = match self {
            Self::Backtracking if is_counting => 64,
            Self::Backtracking | Self::PosaRotation if has_tables => 32,
            Self::Backtracking => 4,
            Self::PosaRotation => 1,
            Self::Memoized if suits_memo => 1,
            Self::Memoized => 8,
            Self::Frontier if suits_memo => 2,
            Self::Frontier => 1,
        };
        // The extra step makes the stride decide which engine starts first.
        (steps_used + 1).saturating_sub(head_start).saturating_mul(stride)
    }
}
