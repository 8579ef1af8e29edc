//! Every public search against a naive one, on random grids and rules.
//!
//! Small grids do not reach every engine, so each engine also has tests of its own that call it directly. They take their
//! random cases and naive answers from here.

mod changes;
#[cfg(feature = "routes")]
mod cheapest;
mod covers;
mod generic;
mod large;
pub(crate) mod naive;
mod patterns;
#[cfg(feature = "routes")]
pub(crate) mod routes;
pub(crate) mod setting;
#[cfg(feature = "words")]
pub(crate) mod slots;
#[cfg(feature = "words")]
mod swaps;
#[cfg(feature = "words")]
mod tiles;

use std::cell::Cell;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

/// The share of its questions that the naive search may find too large.
const MOST_SKIPPED: f64 = 0.05;

thread_local! {
    /// How many questions the naive search has been asked in the current property, and how many it skipped.
    static ASKED: Cell<usize> = const { Cell::new(0) };
    static SKIPPED: Cell<usize> = const { Cell::new(0) };
    /// How often the engine under test has had real work to do.
    static APPLIED: Cell<u64> = const { Cell::new(0) };
}

/// Runs `cases` seeded cases. `GRIDSEEK_SEED` picks others.
pub(crate) fn check(cases: u64, property: impl Testable) {
    let seed = std::env::var("GRIDSEEK_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"));
    ASKED.set(0);
    SKIPPED.set(0);
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed)).tests(cases).max_tests(cases).quickcheck(property);
    let asked = ASKED.get();
    let skipped = SKIPPED.get();
    assert!(skipped as f64 <= MOST_SKIPPED * asked as f64, "the naive search skipped {skipped} of {asked}");
}

/// [`check`], for a property that calls [`note_applied`]. A test of an engine that declined nearly every case would prove
/// nothing, so it must have had real work to do at least once for every fourth case.
#[cfg(feature = "words")]
pub(crate) fn check_that_it_applies(cases: u64, property: impl Testable) {
    APPLIED.set(0);
    check(cases, property);
    assert!(4 * APPLIED.get() >= cases, "it applied {} times in {cases} cases", APPLIED.get());
}

#[cfg(feature = "words")]
pub(crate) fn note_applied(has_applied: bool) {
    APPLIED.set(APPLIED.get() + u64::from(has_applied));
}

/// Counts a question put to the naive search, which answers `None` if it is too large.
fn note_naive<T>(answer: Option<T>) -> Option<T> {
    ASKED.set(ASKED.get() + 1);
    SKIPPED.set(SKIPPED.get() + usize::from(answer.is_none()));
    answer
}

pub(crate) fn below(g: &mut Gen, bound: usize) -> usize {
    // Quickcheck's integers favour their extremes, so bits are drawn one by one.
    (0..20).fold(0, |bits, _| bits << 1 | usize::from(bool::arbitrary(g))) % bound
}

pub(crate) fn one_in(g: &mut Gen, odds: usize) -> bool {
    below(g, odds) == 0
}

pub(crate) fn pick<T: Clone>(g: &mut Gen, items: &[T]) -> T {
    items[below(g, items.len())].clone()
}

/// `items` with each one left out in turn, as long as one remains.
fn each_left_out<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).filter(|_| items.len() > 1).map(|place| [&items[..place], &items[place + 1..]].concat())
}
