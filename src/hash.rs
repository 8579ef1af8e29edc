//! The one place that names `fxhash`, which is unmaintained: replacing it is a small change.
//!
//! It is not collision-resistant. Text from strangers goes in the standard `HashMap` instead.

use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

use fxhash::{FxBuildHasher, FxHasher};

pub(crate) type FastMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<MixedHasher>>;

/// 2^64 over the golden ratio: an odd number with no pattern in its bits.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// `fxhash` ends by multiplying by a constant. Multiplying by this undoes that.
const FXHASH_INVERSE: u64 = 0x2040_003d_7809_70bd;

/// `fxhash`, with both the high and the low bits of its result well mixed.
#[derive(Clone, Default)]
pub(crate) struct MixedHasher(FxHasher);

impl Hasher for MixedHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0.finish())
    }
}

/// The low bits of a product depend only on the low bits of its factors, so the high half of a wider one is folded in.
#[inline]
fn mix(hash: u64) -> u64 {
    let product = u128::from(hash) * u128::from(GOLDEN_RATIO);
    (product >> 64) as u64 ^ product as u64
}

/// For the engines' own states. Its high and low bits are both well mixed.
#[inline]
pub(crate) fn fast_hash(value: impl Hash) -> u64 {
    mix(FxBuildHasher::default().hash_one(value))
}

/// The cheapest hash, for a small cache in which a collision costs only a miss.
#[inline]
#[cfg(feature = "routes")]
pub(crate) fn quick_hash_byte(value: impl Hash) -> u8 {
    // `fxhash` gives a `usize`, and its highest bits are the best mixed.
    (FxBuildHasher::default().hash_one(value) >> (usize::BITS - 8)) as u8
}

/// For callers' keys, which may be anything. Only the high bits are well mixed.
///
/// It is Fibonacci hashing, which spreads a run of numbers so evenly that the letters of an alphabet never collide. That alone
/// would pile up the multiples of a Fibonacci number, so all but the low byte is scrambled first.
#[inline]
pub(crate) fn key_hash(key: impl Hash) -> u64 {
    // A key that is one number is itself again here, at no cost once compiled.
    let number = FxBuildHasher::default().hash_one(key).wrapping_mul(FXHASH_INVERSE);
    let product = u128::from(number >> 8) * 0xd6e8_feb8_6659_fd93;
    let scrambled = (product >> 64) as u64 ^ product as u64 ^ (product as u64 >> 32);
    scrambled.wrapping_add(number & 0xff).wrapping_mul(GOLDEN_RATIO)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most of 8,000 keys that share their low 14 bits, or their high 14.
    fn largest_pile<K: Hash>(key: impl Fn(u64) -> K) -> usize {
        let mut by_low_bits = vec![0; 1 << 14];
        let mut by_high_bits = vec![0; 1 << 14];
        for hash in (0..8000).map(|turn| fast_hash(key(turn))) {
            by_low_bits[hash as usize % (1 << 14)] += 1;
            by_high_bits[(hash >> 50) as usize] += 1;
        }
        by_low_bits.into_iter().chain(by_high_bits).max().unwrap()
    }

    #[test]
    fn no_stride_piles_keys_up() {
        let fibonacci = std::iter::successors(Some((1_u64, 2)), |&(a, b)| Some((b, a + b))).map(|(a, _)| a).take(70);
        let powers = (0..50).map(|power| 1 << power).chain((1..15).map(|power| 10_u64.pow(power)));
        for stride in fibonacci.chain(powers) {
            let numbers = largest_pile(|turn| turn * stride);
            let pairs = largest_pile(|turn| (turn / 90 * stride, turn % 90 * stride));
            assert!(numbers.max(pairs) < 30, "stride {stride}: {numbers}, {pairs}");
        }
    }
}
