//! Every engine against a naive search, under each vector width and each forced hand-over.

mod generic;
mod naive;
mod setting;
#[cfg(feature = "words")]
mod tiles;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::search::Tuning;

/// Runs `cases` seeded cases. `GRIDSEEK_SEED` picks others.
fn check(cases: u64, property: impl Testable) {
    let seed = std::env::var("GRIDSEEK_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"));
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed)).tests(cases).max_tests(cases).quickcheck(property);
}

fn under_every_tuning(mut test: impl FnMut(Tuning)) {
    Tuning::all().into_iter().for_each(|tuning| tuning.force(|| test(tuning)));
}

fn below(g: &mut Gen, bound: usize) -> usize {
    // Quickcheck's integers favour their extremes, so bits are drawn one by one.
    (0..20).fold(0, |bits, _| bits << 1 | usize::from(bool::arbitrary(g))) % bound
}

fn one_in(g: &mut Gen, odds: usize) -> bool {
    below(g, odds) == 0
}

fn pick<T: Clone>(g: &mut Gen, items: &[T]) -> T {
    items[below(g, items.len())].clone()
}
