//! Which vector instructions to use.

use fearless_simd::Level;

/// The widest that this CPU has.
#[inline]
pub(crate) fn instruction_set() -> Level {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    Level::new()
}

#[cfg(test)]
thread_local! {
    static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `test` with each instruction set that this CPU has, scalar included.
#[cfg(test)]
pub(crate) fn with_each_instruction_set(mut test: impl FnMut(Level)) {
    let best = Level::new();
    let sets = [Level::fallback(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let sets = sets
        .chain(best.as_sse2().map(Level::Sse2))
        .chain(best.as_sse4_2().map(Level::Sse4_2))
        .chain(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
    for set in sets {
        FORCED.set(Some(set));
        test(set);
    }
    FORCED.set(None);
}
