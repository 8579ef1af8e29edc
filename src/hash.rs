//! The one place that names `fxhash`, which is unmaintained: replacing it is a small change.
//!
//! It is not collision-resistant. Text from strangers goes in the standard `HashMap` instead.

use std::hash::{BuildHasher, Hash};

type FastHasher = fxhash::FxBuildHasher;

pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, FastHasher>;

/// `fxhash` multiplies a number by a constant. Multiplying by this undoes that.
const FXHASH_INVERSE: u64 = 0x2040_003d_7809_70bd;
/// 2^64 over the golden ratio, the multiplier of Fibonacci hashing.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// For the engines' own states. Only the high bits are well mixed.
///
/// It is Fibonacci hashing, which spreads a run of numbers so evenly that they do not collide.
#[inline]
pub(crate) fn fast_hash(value: impl Hash) -> u64 {
    as_number(value).wrapping_mul(GOLDEN_RATIO)
}

/// For callers' keys, which may be anything. Only the high bits are well mixed.
///
/// [`fast_hash`] would pile up the multiples of a Fibonacci number, so all but the low byte is scrambled first. The
/// letters of an alphabet differ only in that byte, and are still spread evenly.
#[inline]
pub(crate) fn key_hash(key: impl Hash) -> u64 {
    let number = as_number(key);
    let product = u128::from(number >> 8) * 0xd6e8_feb8_6659_fd93;
    let scrambled = (product >> 64) as u64 ^ product as u64 ^ (product as u64 >> 32);
    scrambled.wrapping_add(number & 0xff).wrapping_mul(GOLDEN_RATIO)
}

/// A number is itself, at no cost once compiled. Any other value is its parts, combined by `fxhash`.
#[inline]
fn as_number(value: impl Hash) -> u64 {
    FastHasher::default().hash_one(value).wrapping_mul(FXHASH_INVERSE)
}
