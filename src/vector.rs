//! Which vector instructions to use.

use fearless_simd::Level;

/// Runs `$body` with `$simd` bound to the widest vectors that the CPU has. The body is compiled once for each choice.
///
/// It is `fearless_simd::dispatch!` with one choice fewer on x86-64. CPUs with SSE4.2 but no AVX2 are rare, and get SSE2.
macro_rules! dispatch {
    ($simd:pat => $body:expr) => {{
        let level = $crate::vector::instruction_set();
        #[cfg(target_arch = "x86_64")]
        let output = if let Some(avx512) = level.as_avx512() {
            dispatch!(@with avx512, $simd => $body)
        } else if let Some(avx2) = level.as_avx2() {
            dispatch!(@with avx2, $simd => $body)
        } else {
            dispatch!(@with level.as_sse2().expect("every x86-64 CPU has SSE2"), $simd => $body)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let output = fearless_simd::dispatch!(level, $simd => $body);
        output
    }};
    (@with $token:expr, $simd:pat => $body:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || $body)
    }};
}

pub(crate) use dispatch;

/// The widest that this CPU has.
#[cfg(not(test))]
#[inline]
pub(crate) fn instruction_set() -> Level {
    Level::new()
}

#[cfg(test)]
pub(crate) use tests::{instruction_set, with_each_instruction_set};

/// Lets the tests run each kernel with the narrower vectors too.
#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::Level;

    thread_local! {
        static CHOSEN: Cell<Level> = Cell::new(Level::new());
    }

    pub(crate) fn instruction_set() -> Level {
        CHOSEN.get()
    }

    /// Runs `test` with each instruction set that [`dispatch`] can choose and this CPU has.
    pub(crate) fn with_each_instruction_set(mut test: impl FnMut(Level)) {
        let widest = Level::new();
        #[cfg(target_arch = "x86_64")]
        let narrower = [widest.as_sse2().map(Level::Sse2), widest.as_avx512().and(widest.as_avx2()).map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let narrower: [Option<Level>; 0] = [];
        for level in narrower.into_iter().flatten().chain([widest]) {
            CHOSEN.set(level);
            test(level);
        }
    }
}
