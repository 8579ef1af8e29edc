//! A seeded pseudo-random generator that is the same on every platform: SplitMix64 (Steele, Lea and Flood, 2014).

/// Users are promised that a seed rolls the same board in every version. So neither the generator nor the way in which these
/// methods draw from it may change.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number in `0..bound`, by Lemire's multiply-and-shift. It has no rejection step: the bias is at most `bound / 2^64`.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    /// A number in `0..len`, or 0 if that is empty.
    #[cfg(feature = "generate")]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub(crate) fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    #[cfg(feature = "generate")]
    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// The Fisher-Yates shuffle, from the last index down.
    #[cfg(feature = "generate")]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A roughly exponential variate: about −log2 of a uniform draw. It avoids `f64::log2`, which differs between platforms.
    #[cfg(feature = "generate")]
    pub(crate) fn exponential(&mut self) -> f64 {
        let bits = self.next();
        // The whole part is `n` with probability 2^-(n + 1), and the fraction is uniform.
        let whole = f64::from((bits as u32).trailing_zeros());
        let fraction = (bits >> 32) as f64 / (1_u64 << 32) as f64;
        whole + fraction
    }
}

/// The first number from `least` up that has no factor in common with `count`, which is not 0. Its multiples, modulo `count`, visit
/// each of `0..count` once.
#[cfg(feature = "generate")]
pub(crate) fn coprime_at_least(least: u64, count: u64) -> u64 {
    fn greatest_common_divisor(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { greatest_common_divisor(b, a % b) }
    }
    (least..).find(|&number| greatest_common_divisor(count, number) == 1).expect("`count + 1` would do")
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn draws_are_those_of_splitmix64() {
        let mut random = Random::new(1_234_567);
        assert_eq!([random.next(), random.next()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }
}
