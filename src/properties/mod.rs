//! Every engine against a naive search, with each set of vector instructions and each way of forcing the engines.

mod covers;
mod generic;
mod large;
mod naive;
mod routes;
mod setting;
#[cfg(feature = "words")]
mod swaps;
#[cfg(feature = "words")]
mod tiles;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::engine::{Forcing, Part};
use crate::vector::with_each_instruction_set;

/// The share of its questions that the naive search may find too large.
const MOST_SKIPPED: f64 = 0.05;

/// One way of running the engines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Variant {
    instructions: String,
    forcing: Forcing,
}

/// What one property has really tested.
#[derive(Default)]
struct Ledger {
    parts_run: BTreeMap<Variant, BTreeSet<Part>>,
    asked: usize,
    skipped: usize,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

/// Runs `cases` seeded cases; `GRIDSEEK_SEED` picks others. With every set of instructions, each forcing in `expected`
/// must have run the parts beside it.
fn check(cases: u64, expected: &[(Forcing, &[Part])], property: impl Testable) {
    let seed = std::env::var("GRIDSEEK_SEED").map_or(1, |seed| seed.parse().expect("the seed is a number"));
    LEDGER.take();
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed)).tests(cases).max_tests(cases).quickcheck(property);
    let Ledger { parts_run, asked, skipped } = LEDGER.take();
    assert!(skipped as f64 <= MOST_SKIPPED * asked as f64, "the naive search skipped {skipped} of {asked}");
    assert_eq!(parts_run.is_empty(), expected.is_empty(), "name the parts that the property forces");
    for (variant, run) in &parts_run {
        let wanted = expected.iter().filter(|(forcing, _)| *forcing == variant.forcing).flat_map(|(_, parts)| *parts);
        let missing: Vec<_> = wanted.filter(|part| !run.contains(part)).collect();
        assert!(missing.is_empty(), "{missing:?} never ran under {variant:?}");
    }
}

fn under_every_variant(mut test: impl FnMut(&Variant)) {
    with_each_instruction_set(|instructions| with_each_forcing(&format!("{instructions:?}"), &mut test));
}

/// For engines that use no vectors.
fn under_every_forcing(test: impl FnMut(&Variant)) {
    with_each_forcing("any", test);
}

fn with_each_forcing(instructions: &str, mut test: impl FnMut(&Variant)) {
    for forcing in Forcing::ALL {
        let variant = Variant { instructions: instructions.to_owned(), forcing };
        let parts = forcing.run(|| test(&variant));
        LEDGER.with_borrow_mut(|ledger| ledger.parts_run.entry(variant).or_default().extend(parts));
    }
}

/// Counts a question put to the naive search, which answers `None` if it is too large.
fn note_naive<T>(answer: Option<T>) -> Option<T> {
    LEDGER.with_borrow_mut(|ledger| {
        ledger.asked += 1;
        ledger.skipped += usize::from(answer.is_none());
    });
    answer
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

/// `items` with each one left out in turn, as long as one remains.
fn each_left_out<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..items.len()).filter(|_| items.len() > 1).map(|place| [&items[..place], &items[place + 1..]].concat())
}
