use std::sync::LazyLock;

use gridseek::words::{Board, Dictionary};

pub(crate) fn english() -> &'static Dictionary {
    static ENGLISH: LazyLock<Dictionary> =
        LazyLock::new(|| include_str!("../examples/data/english.txt").parse().unwrap());
    &ENGLISH
}

pub(crate) fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub(crate) fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Runs `cases` cases of `property`, the same ones each time. Set `GRIDSEEK_SEED` for others.
pub(crate) fn check(cases: u64, property: impl quickcheck::Testable) {
    let seed = std::env::var("GRIDSEEK_SEED").map_or(1, |seed| seed.parse().unwrap());
    let generator = quickcheck::Gen::from_size_and_seed(30, seed);
    quickcheck::QuickCheck::new().rng(generator).tests(cases).max_tests(cases).quickcheck(property);
}
