#![allow(dead_code, reason = "each test file uses a part")]

use std::sync::LazyLock;

use gridseek::words::{Board, Dictionary};

pub(crate) fn english() -> &'static Dictionary {
    static ENGLISH: LazyLock<Dictionary> =
        LazyLock::new(|| include_str!("../../examples/data/english.txt").parse().unwrap());
    &ENGLISH
}

pub(crate) fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub(crate) fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Runs `cases` cases of `property`, the same ones each time.
pub(crate) fn check(cases: u64, property: impl quickcheck::Testable) {
    quickcheck::QuickCheck::new().rng(quickcheck::Gen::from_size_and_seed(30, 1)).tests(cases).quickcheck(property);
}
