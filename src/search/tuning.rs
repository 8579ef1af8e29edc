//! Where the engines hand over to one another. Tests move these to reach every engine on small grids.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Steps after which the worklist gives a board up to the sweep. The densest 5x5 boards take
    /// under 20,000; a board that takes this many is repeating itself.
    pub(crate) worklist_steps: u64,
    /// Start slots in the sweep's first batch. Small batches find the common words early.
    pub(crate) first_batch: usize,
    /// Trie depth past which the sweep asks the matcher, whose memory does not grow with depth.
    pub(crate) sweep_depth: usize,
    /// Steps for each symbol that a walk may take before it pays for a guide: about one descent.
    pub(crate) blind_steps: u64,
    /// Words of bits that a guide or a lookahead may hold whole: 8 MB.
    pub(crate) layer_words: usize,
    /// A layer is stepped slot by slot when it has this many words for each slot in it past two.
    pub(crate) sparse_ratio: usize,
    /// States that an exact count of walks may hold before it lists them instead.
    pub(crate) count_states: usize,
    /// Reachable cells up to which the longest path is searched in batches.
    pub(crate) batched_cells: usize,
    #[cfg(test)]
    level: Option<Level>,
}

impl Tuning {
    const DEFAULT: Self = Self {
        worklist_steps: 1 << 19,
        first_batch: 1 << 13,
        sweep_depth: 64,
        blind_steps: 96,
        layer_words: 1 << 20,
        sparse_ratio: 48,
        count_states: 1 << 18,
        batched_cells: 1 << 16,
        #[cfg(test)]
        level: None,
    };

    #[inline]
    pub(crate) fn get() -> Self {
        #[cfg(test)]
        return FORCED.get();
        #[cfg(not(test))]
        Self::DEFAULT
    }

    /// The widest vectors that this CPU has.
    #[inline]
    pub(crate) fn level() -> Level {
        #[cfg(test)]
        if let Some(level) = Self::get().level {
            return level;
        }
        Level::new()
    }
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Tuning> = const { std::cell::Cell::new(Tuning::DEFAULT) };
}

#[cfg(test)]
impl Tuning {
    /// Each vector width that this CPU has, scalar included, with each way of forcing the engines.
    pub(crate) fn all() -> Vec<Self> {
        let best = Level::new();
        let levels = [Level::fallback(), best].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = levels
            .chain(best.as_sse2().map(Level::Sse2))
            .chain(best.as_sse4_2().map(Level::Sse4_2))
            .chain(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        let eager = Self { worklist_steps: 0, first_batch: 3, blind_steps: 0, sparse_ratio: 0, ..Self::DEFAULT };
        let cramped = Self {
            worklist_steps: 40,
            sweep_depth: 2,
            blind_steps: 1,
            layer_words: 3,
            sparse_ratio: usize::MAX,
            count_states: 4,
            batched_cells: 0,
            ..Self::DEFAULT
        };
        let at = |level| [Self::DEFAULT, eager, cramped].map(|tuning| Self { level: Some(level), ..tuning });
        levels.flat_map(at).collect()
    }

    /// Runs `test` with this tuning on this thread.
    pub(crate) fn force<T>(self, test: impl FnOnce() -> T) -> T {
        let before = FORCED.replace(self);
        let result = test();
        FORCED.set(before);
        result
    }
}
