//! The one place that names `fxhash`, which is unmaintained: replacing it is a one-line change.
//!
//! It is not collision-resistant. Text from strangers goes in the standard `HashMap` instead.

use std::hash::{BuildHasher, Hash};

type FastHasher = fxhash::FxBuildHasher;

pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, FastHasher>;

/// Only the high bits are well mixed.
#[inline]
pub(crate) fn fast_hash(value: impl Hash) -> u64 {
    // A 32-bit target's hasher fills only the low half.
    FastHasher::default().hash_one(value) << (u64::BITS - usize::BITS)
}
