//! Lets a test assert that the engine it meant to force really ran.

/// An engine, or a part of one that only hard cases reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Worklist,
    Levels,
    Remainder,
    EarlyUsage,
    Sweep,
    SweepHandingOver,
    Bounder,
    TrackedBounds,
    Coverage,
    PinnedCoverage,
    SparseLayer,
    DenseLayer,
    OneWordLayer,
    MaskedWalk,
    LineFilter,
    Guide,
    GuideCheckpoints,
    Lookahead,
    Rival,
    FailureMemo,
    CountBySlots,
    CountByEndings,
    CountByListing,
    Batched,
    Deep,
    Peeling,
    Acyclic,
    Walks,
    Corridor,
    Backtracker,
    Lister,
    Rotor,
    Memoized,
    WideMemoized,
    Frontier,
    Winder,
    CoverMasks,
    CoverTallies,
    Swapper,
    SwapDescent,
    CountWithSwaps,
}

/// Records that `part` is running. Outside tests it does nothing.
#[inline(always)]
pub(super) fn note(part: Part) {
    #[cfg(test)]
    PARTS_RUN.with_borrow_mut(|parts| parts.insert(part));
    #[cfg(not(test))]
    let _ = part;
}

#[cfg(test)]
thread_local! {
    pub(super) static PARTS_RUN: std::cell::RefCell<std::collections::BTreeSet<Part>> = Default::default();
}
