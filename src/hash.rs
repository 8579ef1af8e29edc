//! The one place that names `fxhash`, which is unmaintained: replacing it is a small change.
//!
//! It is not collision-resistant. Text from strangers goes in the standard `HashMap` instead.

use std::hash::{BuildHasher, Hash};

type FastHasher = fxhash::FxBuildHasher;

pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, FastHasher>;

/// Times `fxhash`'s own multiplier, this is 2^64 over the golden ratio. That spreads a run of small numbers,
/// such as an alphabet, so evenly that they do not collide.
const TO_GOLDEN_RATIO: u64 = 0x4965_fa6c_c503_cb81;

/// Only the high bits are well mixed.
#[inline]
pub(crate) fn fast_hash(value: impl Hash) -> u64 {
    FastHasher::default().hash_one(value).wrapping_mul(TO_GOLDEN_RATIO)
}
